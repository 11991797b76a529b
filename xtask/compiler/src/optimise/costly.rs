//! Goes through the operations that the 6809 may have no instruction for, and lets a rule replace
//! each. Strength reduction and the calling of routines are such rules.

use super::ranges::{Range, Ranges};
use crate::ir::Operator::{Divide, Multiply, Remainder, ShiftLeft, ShiftRight};
use crate::ir::{BlockId, Builder, Flow, Function, Instruction, Op, Operand, Operator, Width};

/// A multiplication, a division or a shift.
#[derive(Clone, Copy)]
pub struct Costly {
    pub operator: Operator,
    pub width: Width,
    pub left: Operand,
    pub right: Operand,
    pub left_range: Range,
    pub right_range: Range,
}

/// `rule` gives the operation to put in place of a costly one, having built what that needs. Says
/// whether it ever did.
pub fn replace_costly(
    function: &mut Function,
    rule: impl Fn(&mut Builder, Costly) -> Option<Op>,
) -> bool {
    // Finding the ranges takes most of the time.
    if !function.instructions().any(is_costly) {
        return false;
    }
    let flow = Flow::of(function);
    let ranges = Ranges::of(function, &flow);

    let mut changed = false;
    for &block in &flow.order {
        for mut instruction in function.take_instructions(block) {
            let costly = as_costly(function, &ranges, block, &instruction);

            let mut builder = Builder::new(function, block, instruction.span);
            if let Some(costly) = costly
                && let Some(op) = rule(&mut builder, costly)
            {
                instruction.op = op;
                changed = true;
            }
            builder.push(instruction);
        }
    }
    changed
}

fn is_costly(instruction: &Instruction) -> bool {
    let Op::Binary(operator, ..) = instruction.op else {
        return false;
    };
    matches!(
        operator,
        Multiply | Divide(_) | Remainder(_) | ShiftLeft | ShiftRight(_)
    )
}

fn as_costly(
    function: &Function,
    ranges: &Ranges,
    block: BlockId,
    instruction: &Instruction,
) -> Option<Costly> {
    let width = function.result_width(instruction)?;
    match instruction.op {
        Op::Binary(operator, left, right) if is_costly(instruction) => Some(Costly {
            operator,
            width,
            left,
            right,
            left_range: ranges.at(left, width, block),
            right_range: ranges.at(right, operator.right_width(width), block),
        }),
        _ => None,
    }
}
