//! The laws of the operators. Constants come on the right of those that commute, and sums carry
//! them outermost.

use super::Simplifier;
use crate::ir::Operand::{self, Address, Constant};
use crate::ir::Operator::{
    self, Add, And, Borrow, Carry, Divide, Multiply, Or, Remainder, RotateLeft, ShiftLeft,
    ShiftRight, Subtract, Xor,
};
use crate::ir::Sign::{Signed, Unsigned};
use crate::ir::{Op, Width};

impl Simplifier<'_> {
    pub(super) fn algebra(
        &mut self,
        operator: Operator,
        width: Width,
        left: Operand,
        right: Operand,
    ) -> Option<Operand> {
        match (left, right) {
            (Constant(a), Constant(b)) => operator.evaluate(width, a, b).map(Constant),
            (_, Constant(count)) if operator.is_shift() => self.shift(operator, width, left, count),
            (_, Constant(constant)) => self.with_constant(operator, width, left, constant),
            (Address(first, a), Address(second, b)) if first == second && operator == Subtract => {
                Some(Constant(width.wrap(a.wrapping_sub(b).into())))
            }
            _ if left == right && matches!(operator, And | Or) => Some(left),
            _ if left == right && matches!(operator, Subtract | Xor | Borrow) => Some(Constant(0)),
            _ if left == right && operator == Add => {
                Some(self.binary(ShiftLeft, width, left, Constant(1)))
            }
            _ if operator.commutes() => self
                .with_value(operator, width, left, right)
                .or_else(|| self.with_value(operator, width, right, left)),
            _ => None,
        }
    }

    fn with_constant(
        &mut self,
        operator: Operator,
        width: Width,
        left: Operand,
        constant: u32,
    ) -> Option<Operand> {
        let (half, is_power) = (width.half(), constant.is_power_of_two());
        Some(match (operator, constant, self.definition(left)) {
            (Add | Subtract | Or | Xor, 0, _) | (Multiply | Divide(_), 1, _) => left,
            (And | Multiply | Carry | Borrow, 0, _) | (Remainder(_), 1, _) => Constant(0),
            (And, ..) if constant == width.mask() => left,
            (Or, ..) if constant == width.mask() => Constant(constant),
            (Multiply, ..) if constant == width.mask() => {
                self.binary(Subtract, width, Constant(0), left)
            }
            (Subtract, ..) => {
                self.binary(Add, width, left, Constant(width.wrap(-i64::from(constant))))
            }
            (Multiply, ..) if is_power => {
                self.binary(ShiftLeft, width, left, Constant(constant.ilog2()))
            }
            (Divide(Unsigned), ..) if is_power => self.binary(
                ShiftRight(Unsigned),
                width,
                left,
                Constant(constant.ilog2()),
            ),
            (Remainder(Unsigned), ..) if is_power => {
                self.binary(And, width, left, Constant(constant - 1))
            }
            (Add, _, None) => match left {
                Address(object, offset) => Address(object, offset.wrapping_add(constant as i16)),
                _ => return None,
            },
            (
                Add | Multiply | And | Or | Xor,
                _,
                Some(Op::Binary(inner, original, Constant(first))),
            ) if inner == operator => self.binary(
                operator,
                width,
                original,
                Constant(operator.evaluate(width, first, constant)?),
            ),
            (Add, _, Some(Op::Binary(Subtract, Constant(first), subtracted))) => self.binary(
                Subtract,
                width,
                Constant(Add.evaluate(width, first, constant)?),
                subtracted,
            ),
            (Multiply, _, Some(Op::Binary(Add, original, Constant(added))))
                if self.is_used_once(left) && width == Width::Word =>
            {
                let product = self.binary(Multiply, width, original, Constant(constant));
                self.binary(
                    Add,
                    width,
                    product,
                    Constant(Multiply.evaluate(width, added, constant)?),
                )
            }
            (And, ..) if width > Width::Byte && constant <= half.mask() => {
                self.in_lower_half(And, width, left, Constant(constant))
            }
            (And, _, Some(Op::Extend(Unsigned, ..))) => {
                self.in_lower_half(And, width, left, Constant(constant))
            }
            (Or | Xor, _, Some(Op::Extend(Unsigned, ..))) if constant <= half.mask() => {
                self.in_lower_half(operator, width, left, Constant(constant))
            }
            _ => return None,
        })
    }

    /// Does an operation whose result has an upper half of zero.
    fn in_lower_half(
        &mut self,
        operator: Operator,
        width: Width,
        left: Operand,
        right: Operand,
    ) -> Operand {
        let [left, right] =
            [left, right].map(|side| self.resize(Unsigned, width, width.half(), side));
        let low = self.binary(operator, width.half(), left, right);
        self.resize(Unsigned, width.half(), width, low)
    }

    fn shift(
        &mut self,
        operator: Operator,
        width: Width,
        left: Operand,
        count: u32,
    ) -> Option<Operand> {
        let half = width.half();
        Some(match (operator, self.definition(left)) {
            _ if count == 0 => left,
            (RotateLeft, _) => return None,
            (ShiftRight(Signed), _) if count >= width.bits() => {
                self.binary(operator, width, left, Constant(width.bits() - 1))
            }
            _ if count >= width.bits() => Constant(0),
            (_, Some(Op::Binary(inner, original, Constant(first))))
                if inner == operator && self.is_used_once(left) =>
            {
                self.binary(operator, width, original, Constant(first + count))
            }
            (ShiftLeft, Some(Op::Binary(Add, original, Constant(added))))
                if self.is_used_once(left) && width == Width::Word =>
            {
                let shifted = self.binary(ShiftLeft, width, original, Constant(count));
                self.binary(Add, width, shifted, Constant(added << count & width.mask()))
            }
            (ShiftRight(sign), Some(Op::Extend(own, from, original)))
                if own == sign || own == Unsigned =>
            {
                let shifted = self.binary(ShiftRight(own), from, original, Constant(count));
                self.resize(own, from, width, shifted)
            }
            _ if width == Width::Byte || count < half.bits() => return None,
            (ShiftRight(sign), _) => {
                let high = self.make(half, Op::High(left));
                let shifted = self.binary(operator, half, high, Constant(count - half.bits()));
                self.resize(sign, half, width, shifted)
            }
            _ => {
                let low = self.resize(Unsigned, width, half, left);
                let shifted = self.binary(ShiftLeft, half, low, Constant(count - half.bits()));
                self.make(width, Op::Join(shifted, Constant(0)))
            }
        })
    }

    /// The laws of two operands that are not constant, which are tried both ways round.
    fn with_value(
        &mut self,
        operator: Operator,
        width: Width,
        left: Operand,
        right: Operand,
    ) -> Option<Operand> {
        Some(
            match (operator, self.definition(left), self.definition(right)) {
                (Add, Some(Op::Binary(Add, original, constant @ Constant(_))), _)
                    if width == Width::Word
                        && (self.is_used_once(left) || matches!(right, Address(..))) =>
                {
                    let sum = self.binary(Add, width, original, right);
                    self.binary(Add, width, sum, constant)
                }
                (Add, Some(Op::Binary(Subtract, Constant(0), negated)), _) => {
                    self.binary(Subtract, width, right, negated)
                }
                (And, Some(Op::Extend(Unsigned, ..)), _)
                | (Or | Xor, Some(Op::Extend(Unsigned, ..)), Some(Op::Extend(Unsigned, ..))) => {
                    self.in_lower_half(operator, width, left, right)
                }
                (
                    Add | Or | Xor,
                    Some(Op::Join(high, Constant(0))),
                    Some(Op::Extend(Unsigned, from, low)),
                ) => {
                    let low = self.resize(Unsigned, from, width.half(), low);
                    self.make(width, Op::Join(high, low))
                }
                (
                    Add | Or | Xor,
                    Some(Op::Binary(ShiftLeft, a, Constant(up @ 1..=3))),
                    Some(Op::Binary(ShiftRight(Unsigned), b, Constant(down))),
                ) if width == Width::Byte && a == b && up + down == 8 => {
                    self.binary(RotateLeft, width, a, Constant(up))
                }
                _ => return None,
            },
        )
    }
}
