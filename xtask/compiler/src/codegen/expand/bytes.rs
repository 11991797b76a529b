//! The ways to do an operator on bytes.

use super::arithmetic::{Repeated, alu_for};
use super::{Abandoned, Attempt, Emitter};
use crate::codegen::machine::{Alu, Opcode, Unary};
use crate::codegen::operand::{Place, Source};
use crate::ir::{Operator, Sign, Width};
use crate::register::Register::{self, A, B};

const BITS: i16 = 8;
/// A signed shift by this many places leaves only copies of the sign.
const SIGN_BIT: i16 = BITS - 1;

impl Emitter<'_> {
    pub(super) fn byte_operation(
        &mut self,
        operator: Operator,
        to: Place,
        left: Place,
        right: Place,
    ) -> Attempt {
        // First try without an operand: `negb`, `incb`, `lslb` and the like.
        if operator == Operator::Subtract && left == Place::ZERO {
            if !self.maybe() {
                return self.unary_operation(Repeated::new(Unary::Negate, 1), to, right);
            }
        } else if let Some(shortcut) = Repeated::shortcut(operator, right)
            && !self.maybe()
        {
            return self.unary_operation(shortcut, to, left);
        }

        let spreads_sign =
            operator == Operator::ShiftRight(Sign::Signed) && right.as_number() == Some(SIGN_BIT);
        if spreads_sign && self.maybe() {
            self.load(B, left)?;
            self.emit_inherent(Opcode::SignExtend)?;
            return self.store(A, to);
        }

        let register = self.choose_accumulator();
        let holds_only_right =
            self.register_of(right) == Some(register) && !self.is_in_register(left);
        if operator.is_shift() {
            let count = right.as_number().ok_or(Abandoned)?;
            self.load(register, left)?;
            self.shift_through_carry(operator, register, count)?;
        } else if operator == Operator::Subtract && holds_only_right {
            // `-right + left` saves pushing `right` out of the way.
            let left = self.prepare_operand(left, Width::Byte)?;
            self.load(register, right)?;
            self.emit_unary(Unary::Negate, register)?;
            self.apply(Alu::Add, register, left)?;
        } else {
            self.load_and_apply(alu_for(operator)?, register, Source::Plain(left), right)?;
        }
        self.store(register, to)
    }

    fn unary_operation(&mut self, repeated: Repeated, to: Place, operand: Place) -> Attempt {
        // In place, as in `inc 1,s`.
        if to == operand && !self.is_in_register(to) && self.maybe() {
            let destination = self.locate(to)?;
            for _ in 0..repeated.times {
                self.emit_located(Opcode::UnaryMemory(repeated.unary), destination)?;
            }
            return Ok(());
        }

        let register = self.choose_accumulator();
        self.load(register, operand)?;
        self.emit_repeated(repeated, register)?;
        self.store(register, to)
    }

    /// A shift by most of a byte is shorter as a rotation the other way, through the carry, and a
    /// mask: `x >> 6` is `lslb / rolb / rolb / andb #3`.
    fn shift_through_carry(
        &mut self,
        operator: Operator,
        register: Register,
        count: i16,
    ) -> Attempt {
        match operator {
            Operator::ShiftLeft => {
                self.emit_unary(Unary::ShiftRight, register)?;
                self.emit_repeated(Repeated::new(Unary::RotateRight, BITS - count), register)?;
                self.emit_immediate(Alu::And, register, (0xFF << count) & 0xFF)
            }
            Operator::ShiftRight(Sign::Unsigned) => {
                self.emit_unary(Unary::ShiftLeft, register)?;
                self.emit_repeated(Repeated::new(Unary::RotateLeft, BITS - count), register)?;
                self.emit_immediate(Alu::And, register, 0xFF >> count)
            }
            // The sign goes into the carry, and 0 less the carry is 0 or -1. Unlike `clr`, a load
            // leaves the carry alone.
            Operator::ShiftRight(Sign::Signed) if count == SIGN_BIT => {
                self.emit_unary(Unary::ShiftLeft, register)?;
                self.emit_immediate(Alu::Load, register, 0)?;
                self.emit_immediate(Alu::SubtractWithCarry, register, 0)
            }
            // `rol` rotates nine bits. For eight, the one shifted out is added back at the bottom.
            Operator::RotateLeft => {
                for _ in 0..count {
                    self.emit_unary(Unary::ShiftLeft, register)?;
                    self.emit_immediate(Alu::AddWithCarry, register, 0)?;
                }
                Ok(())
            }
            _ => Err(Abandoned),
        }
    }
}
