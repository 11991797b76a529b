//! Widths, operators and conditions, and what they give for constants.

/// The type of every value in the IR. Signedness belongs to operators.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Width {
    Byte,
    Word,
    Long,
}

impl Width {
    pub fn size(self) -> i32 {
        1 << self as i32
    }

    pub fn bits(self) -> u32 {
        8 << self as u32
    }

    pub fn half(self) -> Width {
        if self == Width::Long {
            Width::Word
        } else {
            Width::Byte
        }
    }

    pub fn double(self) -> Width {
        if self == Width::Byte {
            Width::Word
        } else {
            Width::Long
        }
    }

    pub fn mask(self) -> u32 {
        u32::MAX >> (32 - self.bits())
    }

    pub fn sign_bit(self) -> u32 {
        1 << (self.bits() - 1)
    }

    pub fn wrap(self, value: i64) -> u32 {
        value as u32 & self.mask()
    }

    pub fn signed(self, bits: u32) -> i64 {
        i64::from((bits & self.mask()) ^ self.sign_bit()) - i64::from(self.sign_bit())
    }

    /// The number that `bits` stand for.
    pub fn read(self, bits: u32, sign: Sign) -> i64 {
        if sign == Sign::Signed {
            self.signed(bits)
        } else {
            i64::from(bits & self.mask())
        }
    }

    /// The least and the greatest number.
    pub fn bounds(self, sign: Sign) -> (i64, i64) {
        let low = if sign == Sign::Signed {
            -i64::from(self.sign_bit())
        } else {
            0
        };
        (low, low + i64::from(self.mask()))
    }
}

pub fn big_endian(bytes: &[u8]) -> u32 {
    bytes
        .iter()
        .fold(0, |value, &byte| value << 8 | u32::from(byte))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sign {
    Unsigned,
    Signed,
}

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
    /// Of a byte, by a constant.
    RotateLeft,
    /// 1 if the sum of two words does not fit in one, else 0.
    Carry,
    /// 1 if the right word is above the left, else 0.
    Borrow,
}

impl Operator {
    pub fn commutes(self) -> bool {
        use Operator::*;
        matches!(self, Add | Multiply | And | Or | Xor | Carry)
    }

    pub fn is_shift(self) -> bool {
        matches!(
            self,
            Operator::ShiftLeft | Operator::ShiftRight(_) | Operator::RotateLeft
        )
    }

    pub fn without_sign(self) -> Operator {
        match self {
            Operator::Divide(_) => Operator::Divide(Sign::Unsigned),
            Operator::Remainder(_) => Operator::Remainder(Sign::Unsigned),
            Operator::ShiftRight(_) => Operator::ShiftRight(Sign::Unsigned),
            other => other,
        }
    }

    /// The low bits of the result depend only on the low bits of the operands.
    pub fn is_modular(self) -> bool {
        use Operator::*;
        matches!(self, Add | Subtract | Multiply | And | Or | Xor | ShiftLeft)
    }

    /// `None` for a division by zero.
    pub fn evaluate(self, width: Width, left: u32, right: u32) -> Option<u32> {
        let (a, b) = (i64::from(left), i64::from(right));
        Some(
            width.wrap(match self {
                Operator::Add => a + b,
                Operator::Subtract => a - b,
                Operator::Multiply => a.wrapping_mul(b),
                Operator::Divide(sign) => width
                    .read(left, sign)
                    .checked_div(width.read(right, sign))?,
                Operator::Remainder(sign) => width
                    .read(left, sign)
                    .checked_rem(width.read(right, sign))?,
                Operator::And => a & b,
                Operator::Or => a | b,
                Operator::Xor => a ^ b,
                Operator::ShiftLeft => a << b.min(32),
                Operator::ShiftRight(sign) => width.read(left, sign) >> b.min(32),
                Operator::RotateLeft => i64::from((left as u8).rotate_left(right)),
                Operator::Carry => (a + b) >> width.bits(),
                Operator::Borrow => i64::from(a < b),
            }),
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Equal,
    NotEqual,
    Less(Sign),
    LessOrEqual(Sign),
    Greater(Sign),
    GreaterOrEqual(Sign),
}

impl Condition {
    pub fn negated(self) -> Condition {
        use Condition::*;
        match self {
            Equal => NotEqual,
            NotEqual => Equal,
            Less(sign) => GreaterOrEqual(sign),
            LessOrEqual(sign) => Greater(sign),
            Greater(sign) => LessOrEqual(sign),
            GreaterOrEqual(sign) => Less(sign),
        }
    }

    /// The same test with its operands exchanged.
    pub fn swapped(self) -> Condition {
        use Condition::*;
        match self {
            Equal | NotEqual => self,
            Less(sign) => Greater(sign),
            LessOrEqual(sign) => GreaterOrEqual(sign),
            Greater(sign) => Less(sign),
            GreaterOrEqual(sign) => LessOrEqual(sign),
        }
    }

    /// `None` for a test of equality.
    pub fn sign(self) -> Option<Sign> {
        use Condition::*;
        match self {
            Equal | NotEqual => None,
            Less(sign) | LessOrEqual(sign) | Greater(sign) | GreaterOrEqual(sign) => Some(sign),
        }
    }

    pub fn with_sign(self, sign: Sign) -> Condition {
        use Condition::*;
        match self {
            Equal | NotEqual => self,
            Less(_) => Less(sign),
            LessOrEqual(_) => LessOrEqual(sign),
            Greater(_) => Greater(sign),
            GreaterOrEqual(_) => GreaterOrEqual(sign),
        }
    }

    pub fn orders(self, left: i64, right: i64) -> bool {
        match self {
            Condition::Equal => left == right,
            Condition::NotEqual => left != right,
            Condition::Less(_) => left < right,
            Condition::LessOrEqual(_) => left <= right,
            Condition::Greater(_) => left > right,
            Condition::GreaterOrEqual(_) => left >= right,
        }
    }

    pub fn holds(self, width: Width, left: u32, right: u32) -> bool {
        let sign = self.sign().unwrap_or(Sign::Unsigned);
        self.orders(width.read(left, sign), width.read(right, sign))
    }
}
