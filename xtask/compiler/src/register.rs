//! The 6809's registers, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Register {
    A,
    B,
    D,
    X,
    Y,
    U,
}

impl Register {
    /// In order of preference: most instructions on Y take a byte and a cycle more.
    pub const INDEX: [Register; 3] = [Register::X, Register::U, Register::Y];

    pub fn named(name: &str) -> Option<Register> {
        use Register::*;
        [A, B, D, X, Y, U]
            .into_iter()
            .find(|register| name.eq_ignore_ascii_case(register.name()))
    }

    pub fn name(self) -> &'static str {
        ["a", "b", "d", "x", "y", "u"][self as usize]
    }

    pub fn size(self) -> i32 {
        if matches!(self, Register::A | Register::B) {
            1
        } else {
            2
        }
    }

    pub fn is_index(self) -> bool {
        self >= Register::X
    }

    pub const fn set(self) -> Registers {
        Registers([1, 2, 3, 4, 8, 16][self as usize])
    }
}

/// D is the set of A and B.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Registers(u8);

impl Registers {
    pub const NONE: Registers = Registers(0);
    pub const ALL: Registers = Registers(31);
    /// What a function in CMOC's convention may change.
    pub const SCRATCH: Registers = Registers(7);
    /// What it must keep.
    pub const KEPT: Registers = Registers(24);

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn overlaps(self, other: impl Into<Registers>) -> bool {
        self.0 & other.into().0 != 0
    }

    pub fn contains(self, other: impl Into<Registers>) -> bool {
        (other.into() - self).is_empty()
    }

    /// In the order that `pshs` leaves them in memory.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Register> {
        use Register::*;
        [A, B, X, Y, U]
            .into_iter()
            .filter(move |&register| self.overlaps(register))
    }

    /// Bytes that they take on the stack.
    pub fn size(self) -> i32 {
        (self.0.count_ones() + (self.0 >> 2).count_ones()) as i32
    }

    pub fn bits(self) -> u8 {
        self.0
    }
}

impl From<Register> for Registers {
    fn from(register: Register) -> Self {
        register.set()
    }
}

impl<T: Into<Registers>> BitOr<T> for Registers {
    type Output = Registers;
    fn bitor(self, other: T) -> Registers {
        Registers(self.0 | other.into().0)
    }
}

impl<T: Into<Registers>> BitOrAssign<T> for Registers {
    fn bitor_assign(&mut self, other: T) {
        *self = *self | other;
    }
}

impl<T: Into<Registers>> BitAnd<T> for Registers {
    type Output = Registers;
    fn bitand(self, other: T) -> Registers {
        Registers(self.0 & other.into().0)
    }
}

impl<T: Into<Registers>> Sub<T> for Registers {
    type Output = Registers;
    fn sub(self, other: T) -> Registers {
        Registers(self.0 & !other.into().0)
    }
}

impl<T: Into<Registers>> FromIterator<T> for Registers {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        items
            .into_iter()
            .fold(Registers::NONE, |all, item| all | item)
    }
}

impl fmt::Display for Registers {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(
            &self
                .iter()
                .map(Register::name)
                .collect::<Vec<_>>()
                .join(","),
        )
    }
}
