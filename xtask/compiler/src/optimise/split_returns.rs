//! Lets each path return its own result, rather than bring it to a common variable.
//!
//! ```text
//! if (a < b) r = b; else r = a;
//! return r;                                   becomes     if (a < b) return b; else return a;
//! ```
//!
//! Each result can then be computed straight into the register that it is returned in. But each
//! return needs its own code to leave the frame, so the pass is speculative.
//!
//! It relies on promotion to have made the common variable a phi.

use super::duplicate::{Duplication, duplicate, size};
use crate::ir::{Block, Exit, Flow, Function, Module};

pub fn split_returns(function: &mut Function, module: &Module) -> bool {
    let flow = Flow::of(function);

    let mut duplications = Vec::new();
    for &block in &flow.order {
        if !only_picks_a_result(&function.blocks[block]) {
            continue;
        }
        for &from in &flow.predecessors[block] {
            duplications.push(Duplication {
                from,
                block,
                outcome: None,
            });
        }
    }
    duplicate(function, module, &duplications)
}

fn only_picks_a_result(block: &Block) -> bool {
    let returns_a_result = matches!(block.exit, Exit::Return(Some(_)));
    returns_a_result && block.phi_count() > 0 && size(block) == 0
}
