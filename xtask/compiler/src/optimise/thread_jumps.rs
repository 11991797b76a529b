//! Jump threading: lets a path skip a test whose outcome it has already settled.
//!
//! ```text
//! if (a < b) less = 1; else less = 0;
//! if (less) beep();                           becomes     if (a < b) beep();
//! ```
//!
//! That is common where a comparison is used as a number, or where an inlined function returns a
//! truth value. It relies on value ranges to settle the test for each edge.

use super::Ranges;
use super::duplicate::{Duplication, duplicate, outcome_on_entry, size};
use crate::ir::{BlockId, Exit, Flow, Function, Module};

pub fn thread_jumps(function: &mut Function, module: &Module) -> bool {
    let flow = Flow::of(function);
    let mut candidates = flow.order.clone();
    candidates.retain(|&block| is_candidate(function, &flow, block));

    // Finding the ranges takes most of the time.
    if candidates.is_empty() {
        return false;
    }
    let ranges = Ranges::of(function, &flow);

    let mut duplications = Vec::new();
    for block in candidates {
        for &from in &flow.predecessors[block] {
            let outcome = outcome_on_entry(function, &ranges, from, block);
            if outcome.is_some() {
                duplications.push(Duplication {
                    from,
                    block,
                    outcome,
                });
            }
        }
    }
    duplicate(function, module, &duplications)
}

/// Whether paths meet at a block only to be tested, so that a copy of it costs nothing.
fn is_candidate(function: &Function, flow: &Flow, id: BlockId) -> bool {
    let block = &function.blocks[id];
    let only_tests = size(block) == 0 && matches!(block.exit, Exit::Branch { .. });

    // A jump past a loop's header could give the loop a second entry, and hide it from the passes
    // over loops.
    let sources = &flow.predecessors[id];
    let is_loop_header = sources.iter().any(|&source| flow.dominates(id, source));

    only_tests && sources.len() > 1 && !is_loop_header
}
