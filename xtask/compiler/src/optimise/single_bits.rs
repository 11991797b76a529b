//! Reads `1 << n` from a table, since the 6809 shifts only one place at a time.
//!
//! ```text
//! mask = 1 << (n & 7);        becomes     mask = bits[n & 7];
//! mask = 1 << n;              becomes     mask = bits[n <= 8 ? n : 8];
//! ```
//!
//! The runtime has the tables, for bytes and words. Each ends with the 0 that a shift by the width
//! or more gives. It relies on value ranges to show where the count needs no such limit.

use super::Ranges;
use crate::ir::Condition::LessOrEqual;
use crate::ir::Operand::Constant;
use crate::ir::Operator::{Add, Multiply, ShiftLeft};
use crate::ir::Sign::Unsigned;
use crate::ir::Width::{Byte, Word};
use crate::ir::{
    Block, BlockId, Builder, Exit, Flow, Function, Instruction, Module, Op, Operand, Test,
};
use crate::library::bit_table;
use crate::source::Span;

pub fn look_up(function: &mut Function, module: &Module) -> bool {
    // Finding the ranges takes most of the time.
    let has_shifts = function.instructions().any(|one| count_of(one).is_some());
    if !has_shifts || function.has_any_assembly() {
        return false;
    }

    let flow = Flow::of(function);
    let ranges = Ranges::of(function, &flow);
    let mut changed = false;
    for &original in &flow.order {
        let mut block = original;
        for mut instruction in function.take_instructions(original) {
            if let Some(mut count) = count_of(&instruction)
                && let Some(width) = function.result_width(&instruction)
                && let Some(table) = bit_table(width, module)
            {
                let counts = ranges.at(count, Byte, original);
                if !counts.lies_within(0, width.bits().into()) {
                    (block, count) = limit(function, block, count, width.bits(), instruction.span);
                }

                let mut builder = Builder::new(function, block, instruction.span);
                let offset = builder.binary(Multiply, Byte, count, Constant(width.size() as u32));
                let offset = builder.extend_byte(Unsigned, offset);
                let address = builder.binary(Add, Word, offset, table);
                instruction.op = Op::load(address);
                changed = true;
            }
            function.blocks[block].instructions.push(instruction);
        }
    }
    changed
}

/// The `n` of `1 << n`.
fn count_of(instruction: &Instruction) -> Option<Operand> {
    match instruction.op {
        Op::Binary(ShiftLeft, Constant(1), count @ Operand::Value(_)) => Some(count),
        _ => None,
    }
}

/// Ends `block` with a test of the count. Gives the block that carries on, and the count there,
/// which is at most `most`.
fn limit(
    function: &mut Function,
    block: BlockId,
    count: Operand,
    most: u32,
    span: Span,
) -> (BlockId, Operand) {
    let rest = function.split_at_end(block);
    let too_large = function.blocks.push(Block::empty(Exit::Jump(rest), span));

    function.blocks[block].exit_span = span;
    function.blocks[block].exit = Exit::Branch {
        test: Test::new(LessOrEqual(Unsigned), Byte, count, Constant(most)),
        yes: rest,
        no: too_large,
    };

    let inputs = vec![(block, count), (too_large, Constant(most))];
    let limited = Builder::new(function, rest, span).compute(Byte, Op::Phi(inputs));
    (rest, limited)
}
