//! The comparisons that a branch can make.

use super::{Sign, Width};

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
    /// The condition that holds exactly when this one does not.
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

    /// How it reads its operands, or `None` for a test of equality, where that does not matter.
    pub fn sign(self) -> Option<Sign> {
        use Condition::*;
        match self {
            Equal | NotEqual => None,
            Less(sign) | LessOrEqual(sign) | Greater(sign) | GreaterOrEqual(sign) => Some(sign),
        }
    }

    pub fn is_equality(self) -> bool {
        self.sign().is_none()
    }

    /// The same comparison, reading its operands with `sign`.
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

    /// Whether it holds of two numbers that have already been read with its sign.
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

    /// Whether it holds of two constants.
    pub fn holds(self, width: Width, left: u32, right: u32) -> bool {
        let sign = self.sign().unwrap_or(Sign::Unsigned);
        self.orders(width.read(left, sign), width.read(right, sign))
    }
}
