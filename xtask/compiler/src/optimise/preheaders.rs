//! Gives loops a place for work that is done once, before the first round.
//!
//! A *preheader* is the only block outside a loop that leads to it, and it leads nowhere else. So
//! what is put there runs exactly when the loop is entered.

use crate::ir::{Exit, Flow, Function};

/// After this, a loop's `only_entry` is its preheader. A loop with several entries gets none.
///
/// Cleaning removes the preheaders that stay empty.
pub fn add_preheaders(function: &mut Function) {
    let flow = Flow::of(function);
    for loop_ in flow.loops() {
        let Some(entry) = loop_.only_entry(&flow) else {
            continue;
        };

        let leads_nowhere_else = matches!(function.blocks[entry].exit, Exit::Jump(_));
        if !leads_nowhere_else {
            function.split_edge(entry, loop_.header);
        }
    }
}
