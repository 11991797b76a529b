//! The steps that prepare for a block's exit: setting the flags for a branch, and loading the index
//! for a jump table.

use super::{Attempt, Emitter};
use crate::codegen::machine::{Addressing, Alu, BranchCondition, Opcode, Unary};
use crate::codegen::operand::{Place, Source};
use crate::codegen::steps::{CompareStep, Comparison};
use crate::ir::{Condition, Sign, Width};
use crate::register::Register::{A, B, D, X, Y};

impl Emitter<'_> {
    pub(super) fn compare(&mut self, mut step: CompareStep) -> Attempt {
        // A load or a `tst` compares with zero, but does not set the carry, which the unsigned
        // conditions read.
        let is_with_zero = step.comparison == Comparison::Values && step.right == Place::ZERO;
        if is_with_zero && step.condition.sign() != Some(Sign::Unsigned) {
            return self.compare_with_zero(step);
        }

        // Either side can go in the register, but a constant is best as an immediate operand.
        if let Some(left) = step.left.plain()
            && !step.right.is_constant()
            && self.maybe()
        {
            step.condition = step.condition.swapped();
            step.left = Source::Plain(step.right);
            step.right = left;
        }
        self.branch_condition = Some(BranchCondition::Compared(step.condition));

        let register = self.register_for(step.left, step.width);
        let right = self.prepare_operand(step.right, step.width)?;
        self.load_source(register, step.left)?;

        let alu = match step.comparison {
            Comparison::MaskedBits => Alu::Bit,
            // `subd` is a byte shorter than `cmpd`, but changes D.
            Comparison::Values if register == D => self.choose(&[Alu::Compare, Alu::Subtract]),
            Comparison::Values => Alu::Compare,
        };
        self.apply(alu, register, right)
    }

    fn compare_with_zero(&mut self, step: CompareStep) -> Attempt {
        self.branch_condition = Some(match step.condition {
            Condition::Less(_) => BranchCondition::Negative,
            Condition::GreaterOrEqual(_) => BranchCondition::NotNegative,
            other => BranchCondition::Compared(other),
        });

        if let Some(place) = step.left.plain()
            && !place.is_constant()
            && !self.is_in_register(place)
        {
            return self.test_memory(place, step.width);
        }

        let register = self.register_for(step.left, step.width);
        self.load_source(register, step.left)?;

        let needs_only_zero_flag = step.condition.sign().is_none();
        match register {
            A | B => self.emit_unary(Unary::Test, register),
            // `leax ,x` is the shortest way to set the zero flag, but counts as changing X.
            X | Y if needs_only_zero_flag && !self.context.live_across.overlaps(register) => {
                self.emit(Opcode::LoadAddress(register), Addressing::at(register))
            }
            _ => self.emit_immediate(Alu::Compare, register, 0),
        }
    }

    fn test_memory(&mut self, place: Place, width: Width) -> Attempt {
        // `tst` is slower than a load, but needs no register.
        if width == Width::Byte && self.maybe() {
            let operand = self.locate(place)?;
            return self.emit_located(Opcode::UnaryMemory(Unary::Test), operand);
        }
        let register = self.choose_register(width);
        self.load(register, place)
    }

    pub(super) fn table_index(&mut self, index: Place) -> Attempt {
        self.load(B, index)?;
        // The jump will need X for the table's address.
        self.changes |= X;
        // Each entry takes two bytes.
        self.emit_unary(Unary::ShiftLeft, B)
    }
}
