//! Adds instructions to the end of a block.
//!
//! A pass that turns one instruction into several takes all the instructions out of the block, and
//! puts them back one by one. What it builds in between then lands in the right place.

use super::{BlockId, Function, Instruction, Op, Operand, Operator, Sign, Width};
use crate::source::Span;

pub struct Builder<'a> {
    pub function: &'a mut Function,
    pub block: BlockId,
    /// The C that the new instructions are said to come from.
    span: Span,
}

impl<'a> Builder<'a> {
    pub fn new(function: &'a mut Function, block: BlockId, span: Span) -> Builder<'a> {
        Builder {
            function,
            block,
            span,
        }
    }

    /// For instructions that come from the same C as the block's exit.
    pub fn before_exit(function: &'a mut Function, block: BlockId) -> Builder<'a> {
        let span = function.blocks[block].exit_span;
        Builder::new(function, block, span)
    }

    /// Adds an instruction, and gives its result.
    pub fn compute(&mut self, width: Width, op: Op) -> Operand {
        let value = self.function.widths.push(width);
        self.push(Instruction::defining(value, op, self.span));
        Operand::Value(value)
    }

    /// Adds an instruction that has no result.
    pub fn perform(&mut self, op: Op) {
        self.push(Instruction {
            result: None,
            op,
            span: self.span,
        });
    }

    pub fn push(&mut self, instruction: Instruction) {
        let block = &mut self.function.blocks[self.block];
        block.instructions.push(instruction);
    }

    pub fn binary(
        &mut self,
        operator: Operator,
        width: Width,
        left: Operand,
        right: Operand,
    ) -> Operand {
        self.compute(width, Op::Binary(operator, left, right))
    }

    /// The lower half of an operand of the given width.
    pub fn lower_half(&mut self, width: Width, whole: Operand) -> Operand {
        self.compute(width.half(), Op::Truncate(width, whole))
    }

    /// The upper half of an operand of the given width.
    pub fn upper_half(&mut self, width: Width, whole: Operand) -> Operand {
        self.compute(width.half(), Op::High(whole))
    }

    /// Widens a byte to a word.
    pub fn extend_byte(&mut self, sign: Sign, byte: Operand) -> Operand {
        self.compute(Width::Word, Op::Extend(sign, Width::Byte, byte))
    }
}
