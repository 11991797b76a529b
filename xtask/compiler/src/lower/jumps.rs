//! Refuses a jump into a statement expression that would skip the rest of the expression.
//!
//! ```text
//! goto inside;
//! x = ({ inside: n++; 3; }) + y;    y is read first, so after the jump it has no value
//! ```

use crate::ir::{Flow, Function, Operand};
use crate::source::{Result, error};

/// A jump does no harm unless it lets a value be used where it may not have been made.
pub fn check_nothing_is_skipped(function: &Function) -> Result<()> {
    let flow = Flow::of(function);
    let defining_blocks = function.defining_blocks();

    for &id in &flow.order {
        let block = &function.blocks[id];
        let mut uses_skipped_value = false;
        block.operands(|operand| {
            if let Operand::Value(value) = operand {
                uses_skipped_value |= !flow.dominates(defining_blocks[value], id);
            }
        });

        if uses_skipped_value {
            let first = block.instructions.first();
            let span = first.map_or(block.exit_span, |instruction| instruction.span);
            let message = "a `goto` or a `case` jumps into the middle of this expression";
            return error(span, message);
        }
    }
    Ok(())
}
