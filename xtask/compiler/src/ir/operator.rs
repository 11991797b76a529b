//! The operators of two operands, and what they give for constants.

use super::{Sign, Width};

/// Both operands have the width of the result, except that a shift's count is a byte. All
/// arithmetic wraps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide(Sign),
    Remainder(Sign),
    And,
    Or,
    Xor,
    /// A count of the width or more shifts everything out, as in CMOC.
    ShiftLeft,
    ShiftRight(Sign),
    /// Only of a byte, and only by a constant.
    RotateLeft,
    /// 1 if the sum of two words does not fit in one, else 0.
    Carry,
    /// 1 if the right word is above the left, else 0.
    Borrow,
}

impl Operator {
    /// Whether its operands can be exchanged.
    pub fn commutes(self) -> bool {
        use Operator::*;
        matches!(self, Add | Multiply | And | Or | Xor | Carry)
    }

    /// Whether its right operand is a count of bits.
    pub fn is_shift(self) -> bool {
        use Operator::*;
        matches!(self, ShiftLeft | ShiftRight(_) | RotateLeft)
    }

    /// The width of its right operand, given that of its result.
    pub fn right_width(self, result: Width) -> Width {
        if self.is_shift() { Width::Byte } else { result }
    }

    /// The same operator for operands that have no sign.
    pub fn without_sign(self) -> Operator {
        match self {
            Operator::Divide(_) => Operator::Divide(Sign::Unsigned),
            Operator::Remainder(_) => Operator::Remainder(Sign::Unsigned),
            Operator::ShiftRight(_) => Operator::ShiftRight(Sign::Unsigned),
            other => other,
        }
    }

    /// Whether the low bits of the result depend only on the low bits of the operands.
    pub fn is_modular(self) -> bool {
        use Operator::*;
        matches!(self, Add | Subtract | Multiply | And | Or | Xor | ShiftLeft)
    }

    /// The result for two constants, or `None` for a division by zero.
    pub fn evaluate(self, width: Width, left_bits: u32, right_bits: u32) -> Option<u32> {
        let sign = match self {
            Operator::Divide(sign) | Operator::Remainder(sign) | Operator::ShiftRight(sign) => sign,
            _ => Sign::Unsigned,
        };
        let left = width.read(left_bits, sign);
        let right = width.read(right_bits, sign);

        // No width has more bits than this, so a longer shift gives the same.
        let count = right_bits.min(Width::Long.bits());

        let exact = match self {
            Operator::Add => left + right,
            Operator::Subtract => left - right,
            Operator::Multiply => left.wrapping_mul(right),
            Operator::Divide(_) => left.checked_div(right)?,
            Operator::Remainder(_) => left.checked_rem(right)?,
            Operator::And => left & right,
            Operator::Or => left | right,
            Operator::Xor => left ^ right,
            Operator::ShiftLeft => left << count,
            Operator::ShiftRight(_) => left >> count,
            Operator::RotateLeft => i64::from((left as u8).rotate_left(right_bits)),
            Operator::Carry => (left + right) >> width.bits(),
            Operator::Borrow => i64::from(left < right),
        };
        Some(width.wrap(exact))
    }
}
