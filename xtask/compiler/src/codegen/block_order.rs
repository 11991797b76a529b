//! Chooses the order in which a function's blocks are printed. A jump to the next block costs
//! nothing, so each loop is kept in one piece, with its test at the bottom.
//!
//! ```text
//! test  cmpb #9                         bra test
//!       bhs done       becomes    body  ...
//! body  ...                       test  cmpb #9
//!       bra test                        blo body
//! done                            done
//! ```
//!
//! Any order that starts at the entry is correct, since `print` adds the jumps that it needs.

use super::machine::{Blocks, Exit, flow_of};
use crate::ir::{BlockId, ENTRY, Flow, Loop};
use crate::sorted::sort_by_key;
use std::cmp::Reverse;

/// Gives only the reachable blocks.
pub fn order(blocks: &Blocks) -> Vec<BlockId> {
    let flow = flow_of(blocks);
    let loop_depths = flow.loop_depths();

    // In reverse postorder, a block's first successor comes next. That should be the one that stays
    // in the loop, or else the one that only this block leads to.
    let mut successors = flow.successors.clone();
    for targets in successors.values_mut() {
        sort_by_key(targets, |&target| {
            let is_join = flow.predecessors[target].len() > 1;
            (Reverse(loop_depths[target]), is_join)
        });
    }
    let mut order = Flow::new(successors).order;

    for loop_ in flow.loops() {
        move_test_to_bottom(&loop_, blocks, &mut order);
    }
    order
}

fn move_test_to_bottom(loop_: &Loop, blocks: &Blocks, order: &mut [BlockId]) {
    let Exit::Branch { yes, no, .. } = blocks[loop_.header].exit else {
        return;
    };
    let header_can_leave = loop_.contains(yes) != loop_.contains(no);
    if !header_can_leave || loop_.header == ENTRY {
        return;
    }

    let Some(start) = order.iter().position(|&block| block == loop_.header) else {
        return;
    };
    let length = order[start..]
        .iter()
        .take_while(|&&block| loop_.contains(block))
        .count();
    let body = &mut order[start..start + length];

    // The jump back to the header then falls through.
    if blocks[body[length - 1]].exit == Exit::Jump(loop_.header) {
        body.rotate_left(1);
    }
}
