//! The ways to do each operator.

use super::Emitter;
use crate::codegen::machine::{Alu, Mode, Opcode, Unary};
use crate::codegen::steps::{Place, Source};
use crate::ir::{Operator, Sign, Width};
use crate::register::Register::{self, A, B, D};

fn alu_for(operator: Operator) -> Option<Alu> {
    Some(match operator {
        Operator::Add | Operator::Carry => Alu::Add,
        Operator::Subtract | Operator::Borrow => Alu::Subtract,
        Operator::And => Alu::And,
        Operator::Or => Alu::Or,
        Operator::Xor => Alu::Xor,
        _ => return None,
    })
}

/// The one-operand instruction that does a byte operation with this constant, and how many times it
/// is needed.
fn unary_for(operator: Operator, constant: i16) -> Option<(Unary, i16)> {
    Some(match (operator, constant) {
        (Operator::Add, 1 | 2) => (Unary::Increment, constant),
        (Operator::Add, 254 | 255) => (Unary::Decrement, 256 - constant),
        (Operator::Xor, 255) => (Unary::Complement, 1),
        (Operator::And, 0) => (Unary::Clear, 1),
        (Operator::And, 255) | (Operator::Or | Operator::Xor, 0) => (Unary::Test, 0),
        (Operator::ShiftLeft, count) => (Unary::ShiftLeft, count),
        (Operator::ShiftRight(Sign::Unsigned), count) => (Unary::ShiftRight, count),
        (Operator::ShiftRight(Sign::Signed), count) => (Unary::ShiftRightSigned, count),
        _ => return None,
    })
}

impl Emitter<'_> {
    pub(super) fn binary(
        &mut self,
        operator: Operator,
        width: Width,
        to: Place,
        mut left: Source,
        mut right: Source,
    ) -> Option<()> {
        if operator == Operator::Multiply {
            let byte = |side: Source| {
                if width == Width::Byte {
                    side.plain()
                } else {
                    side.halves().map(|(_, low)| low)
                }
            };
            let (for_a, for_b) = self.choose(&[(right, left), (left, right)]);
            self.load_accumulators(byte(for_a)?, byte(for_b)?)?;
            self.inherent(Opcode::Multiply)?;
            return self.store(if width == Width::Byte { B } else { D }, to);
        }
        if operator.commutes() && right.number().is_none() && self.maybe() {
            (left, right) = (right, left);
        }
        match operator {
            _ if width == Width::Byte => {
                self.byte_operation(operator, to, left.plain()?, right.plain()?)
            }
            Operator::Add if self.maybe() => {
                let mode = self.sum(left, right)?;
                let register = self
                    .home(to)
                    .filter(|home| home.is_index())
                    .unwrap_or_else(|| self.scratch());
                if mode != Mode::Indexed(register, Default::default()) {
                    self.emit(Opcode::LoadAddress(register), mode)?;
                }
                self.store(register, to)
            }
            Operator::Subtract if left.number() == Some(0) => {
                self.load_source(D, right)?;
                self.on_accumulator(Unary::Negate, A, 1)?;
                self.on_accumulator(Unary::Negate, B, 1)?;
                self.emit(Opcode::Alu(Alu::SubtractWithCarry, A), Mode::number(0))?;
                self.store(D, to)
            }
            Operator::Add | Operator::Subtract | Operator::Carry | Operator::Borrow => {
                self.word_sum(operator, to, left, right)
            }
            Operator::And | Operator::Or | Operator::Xor => {
                self.word_logic(operator, to, left, right)
            }
            _ => self.word_shift(operator, to, left, right.number()?),
        }
    }

    pub(super) fn on_accumulator(
        &mut self,
        unary: Unary,
        register: Register,
        times: i16,
    ) -> Option<()> {
        (0..times).try_for_each(|_| self.inherent(Opcode::Accumulator(unary, register)))
    }

    fn byte_operation(
        &mut self,
        operator: Operator,
        to: Place,
        left: Place,
        right: Place,
    ) -> Option<()> {
        let negation = (operator == Operator::Subtract && left == Place::ZERO)
            .then_some((right, (Unary::Negate, 1)));
        if let Some((operand, (unary, times))) =
            negation.or_else(|| Some((left, unary_for(operator, right.number()?)?)))
            && !self.maybe()
        {
            if to == operand && self.home(to).is_none() && self.maybe() {
                let destination = self.locate(to)?;
                return (0..times).try_for_each(|_| self.apply(Opcode::Memory(unary), destination));
            }
            let register = self.accumulator();
            self.load(register, operand)?;
            self.on_accumulator(unary, register, times)?;
            return self.store(register, to);
        }
        if (operator, right.number()) == (Operator::ShiftRight(Sign::Signed), Some(7))
            && self.maybe()
        {
            self.load(B, left)?;
            self.inherent(Opcode::SignExtend)?;
            return self.store(A, to);
        }
        let register = self.accumulator();
        if operator.is_shift() {
            self.load(register, left)?;
            self.long_byte_shift(operator, register, right.number()?)?;
        } else if operator == Operator::Subtract
            && self.home(right) == Some(register)
            && self.home(left).is_none()
        {
            let early = self.ready_early(left, Width::Byte)?;
            self.load(register, right)?;
            self.on_accumulator(Unary::Negate, register, 1)?;
            self.combine(Alu::Add, register, left, early)?;
        } else {
            let early = self.ready_early(right, Width::Byte)?;
            self.load(register, left)?;
            self.combine(alu_for(operator)?, register, right, early)?;
        }
        self.store(register, to)
    }

    /// A shift by most of a byte is shorter as a rotation the other way, through the carry, and a
    /// mask.
    fn long_byte_shift(
        &mut self,
        operator: Operator,
        register: Register,
        count: i16,
    ) -> Option<()> {
        let (rotation, mask) = match operator {
            Operator::ShiftLeft => (Unary::RotateRight, 0xFF << count & 0xFF),
            Operator::ShiftRight(Sign::Unsigned) => (Unary::RotateLeft, 0xFF >> count),
            Operator::ShiftRight(Sign::Signed) if count == 7 => {
                self.on_accumulator(Unary::ShiftLeft, register, 1)?;
                self.emit(Opcode::Alu(Alu::Load, register), Mode::number(0))?;
                return self.emit(
                    Opcode::Alu(Alu::SubtractWithCarry, register),
                    Mode::number(0),
                );
            }
            Operator::RotateLeft => {
                return (0..count).try_for_each(|_| {
                    self.on_accumulator(Unary::ShiftLeft, register, 1)?;
                    self.emit(Opcode::Alu(Alu::AddWithCarry, register), Mode::number(0))
                });
            }
            _ => return None,
        };
        let first = if rotation == Unary::RotateLeft {
            Unary::ShiftLeft
        } else {
            Unary::ShiftRight
        };
        self.on_accumulator(first, register, 1)?;
        self.on_accumulator(rotation, register, 8 - count)?;
        self.emit(Opcode::Alu(Alu::And, register), Mode::number(mask))
    }

    fn word_sum(
        &mut self,
        operator: Operator,
        to: Place,
        left: Source,
        right: Source,
    ) -> Option<()> {
        let alu = alu_for(operator)?;
        if let Some(word) = right.plain() {
            let early = self.ready_early(word, Width::Word)?;
            self.load_source(D, left)?;
            self.combine(alu, D, word, early)?;
        } else {
            let (high, low) = right
                .halves()
                .filter(|_| matches!(operator, Operator::Add | Operator::Subtract))?;
            let (early_high, early_low) = (
                self.ready_early(high, Width::Byte)?,
                self.ready_early(low, Width::Byte)?,
            );
            // Both are located before the first addition, since nothing may disturb the carry.
            let (early_high, early_low) = (
                early_high.or_else(|| self.locate(high))?,
                early_low.or_else(|| self.locate(low))?,
            );
            self.load_source(D, left)?;
            if low == Place::ZERO {
                self.apply(Opcode::Alu(alu, A), early_high)?;
            } else {
                self.apply(Opcode::Alu(alu, B), early_low)?;
                self.apply(
                    Opcode::Alu(
                        if alu == Alu::Add {
                            Alu::AddWithCarry
                        } else {
                            Alu::SubtractWithCarry
                        },
                        A,
                    ),
                    early_high,
                )?;
            }
        }
        if matches!(operator, Operator::Carry | Operator::Borrow) {
            self.emit(Opcode::Alu(Alu::Load, D), Mode::number(0))?;
            self.on_accumulator(Unary::RotateLeft, B, 1)?;
        }
        self.store(D, to)
    }

    fn word_logic(
        &mut self,
        operator: Operator,
        to: Place,
        left: Source,
        right: Source,
    ) -> Option<()> {
        let (high, low) = right.halves()?;
        let shortcut = |half: Place| unary_for(operator, half.number()?);
        let [keeps_high, keeps_low] =
            [high, low].map(|half| shortcut(half).is_some_and(|(_, times)| times == 0));
        if left == Source::Plain(to)
            && self.home(to).is_none()
            && (keeps_high || keeps_low)
            && self.maybe()
        {
            let (to_high, to_low) = to.halves()?;
            let (half, operand) = if keeps_high {
                (to_low, low)
            } else {
                (to_high, high)
            };
            return self.byte_operation(operator, half, half, operand);
        }
        let (early_high, early_low) = match right.plain().filter(|&word| self.home(word).is_some())
        {
            Some(word) => self
                .ready_early(word, Width::Word)
                .map(|_| (self.now(Mode::Pop(1)), self.now(Mode::Pop(1))))?,
            None => {
                let early_low = self
                    .ready_early(low, Width::Byte)?
                    .or_else(|| self.locate(low))?;
                (
                    self.ready_early(high, Width::Byte)?
                        .or_else(|| self.locate(high))?,
                    early_low,
                )
            }
        };
        self.load_source(D, left)?;
        for (register, half, early) in [(A, high, early_high), (B, low, early_low)] {
            match shortcut(half) {
                Some((unary, times)) => self.on_accumulator(unary, register, times)?,
                None => self.apply(Opcode::Alu(alu_for(operator)?, register), early)?,
            }
        }
        self.store(D, to)
    }

    fn word_shift(
        &mut self,
        operator: Operator,
        to: Place,
        left: Source,
        count: i16,
    ) -> Option<()> {
        let (first, _) = unary_for(operator, count)?;
        let is_left = operator == Operator::ShiftLeft;
        let second = if is_left {
            Unary::RotateLeft
        } else {
            Unary::RotateRight
        };
        if left == Source::Plain(to) && self.home(to).is_none() && self.maybe() {
            let high = self.locate(to)?;
            let (leading, trailing) = if is_left {
                (high.plus(1)?, high)
            } else {
                (high, high.plus(1)?)
            };
            return (0..count).try_for_each(|_| {
                self.apply(Opcode::Memory(first), leading)
                    .and(self.apply(Opcode::Memory(second), trailing))
            });
        }
        self.load_source(D, left)?;
        let (leading, trailing) = if is_left { (B, A) } else { (A, B) };
        if count == 7 && first != Unary::ShiftRightSigned {
            // One place back the other way, then a whole byte on.
            let (back, back_through_carry) = if is_left {
                (Unary::ShiftRight, Unary::RotateRight)
            } else {
                (Unary::ShiftLeft, Unary::RotateLeft)
            };
            self.on_accumulator(back, trailing, 1)?;
            self.on_accumulator(back_through_carry, leading, 1)?;
            self.transfer(leading, trailing)?;
            self.emit(Opcode::Alu(Alu::Load, leading), Mode::number(0))?;
            self.on_accumulator(back_through_carry, leading, 1)?;
        } else {
            (0..count).try_for_each(|_| {
                self.on_accumulator(first, leading, 1)
                    .and(self.on_accumulator(second, trailing, 1))
            })?;
        }
        self.store(D, to)
    }
}
