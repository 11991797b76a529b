//! Removes needless jumps between blocks of instructions.
//!
//! ```text
//!       beq one                       beq two
//!       ...           becomes         ...
//! one   jmp two
//! ```
//!
//! Such empty blocks are mostly what is left of the copies for a phi. Blocks that can no longer be
//! reached stay in the table, and later stages pass over them.

use super::machine::{Blocks, Exit, Instruction, flow_of};
use crate::ir::{BlockId, Table};

pub fn simplify(blocks: &mut Blocks) {
    bypass_empty_blocks(blocks);
    return_straight_after_calls(blocks);
    merge_chains(blocks);
}

fn bypass_empty_blocks(blocks: &mut Blocks) {
    // Going backwards settles a jump's target first, so a whole chain is bypassed at once.
    let mut destinations: Table<BlockId, BlockId> = blocks.ids().collect();
    for id in flow_of(blocks).order.into_iter().rev() {
        if let Exit::Jump(target) = blocks[id].exit
            && blocks[id].instructions.is_empty()
        {
            destinations[id] = destinations[target];
        }
    }

    for block in blocks.values_mut() {
        for target in block.exit.targets_mut() {
            *target = destinations[*target];
        }
        if let Exit::Branch { yes, no, .. } = block.exit
            && yes == no
        {
            block.exit = Exit::Jump(yes);
        }
    }
}

/// With a return in its own block, the call can become a tail call when the frame is built.
fn return_straight_after_calls(blocks: &mut Blocks) {
    for id in blocks.ids() {
        let Exit::Jump(next) = blocks[id].exit else {
            continue;
        };
        let ends_in_call = blocks[id]
            .instructions
            .last()
            .is_some_and(Instruction::is_call);
        let only_returns =
            blocks[next].instructions.is_empty() && matches!(blocks[next].exit, Exit::Return(_));
        if ends_in_call && only_returns {
            blocks[id].exit = blocks[next].exit.clone();
        }
    }
}

/// Joins each block to the one that it jumps to, if nothing else leads there.
fn merge_chains(blocks: &mut Blocks) {
    let flow = flow_of(blocks);
    for &id in &flow.order {
        while let Exit::Jump(next) = blocks[id].exit
            && flow.predecessors[next].len() == 1
            && next != id
        {
            let absorbed = std::mem::take(&mut blocks[next]);
            let block = &mut blocks[id];
            block.instructions.extend(absorbed.instructions);
            block.exit = absorbed.exit;
            block.exit_span = absorbed.exit_span;
        }
    }
}
