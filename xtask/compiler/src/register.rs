//! The 6809's registers that can hold a value, and sets of them.
//!
//! A and B are the byte accumulators. D is the two together, with A as its high byte. X, Y and U
//! are the index registers, which can address memory but do little arithmetic.

use crate::ir::Width;
use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// They are ordered as `pshs` leaves them in memory, lowest address first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Register {
    A,
    B,
    D,
    X,
    Y,
    U,
}

use Register::{A, B, D, U, X, Y};

impl Register {
    /// In order of preference: most instructions on Y take a byte and a cycle more.
    pub const INDEX: [Register; 3] = [X, U, Y];

    /// The register of that name, in either case.
    pub fn named(name: &str) -> Option<Register> {
        [A, B, D, X, Y, U]
            .into_iter()
            .find(|register| name.eq_ignore_ascii_case(register.name()))
    }

    pub fn name(self) -> &'static str {
        match self {
            A => "a",
            B => "b",
            D => "d",
            X => "x",
            Y => "y",
            U => "u",
        }
    }

    /// In bytes.
    pub fn size(self) -> i32 {
        match self {
            A | B => 1,
            D | X | Y | U => 2,
        }
    }

    pub fn width(self) -> Width {
        match self {
            A | B => Width::Byte,
            D | X | Y | U => Width::Word,
        }
    }

    pub fn is_index(self) -> bool {
        matches!(self, X | Y | U)
    }

    /// The set that holds only this register.
    pub const fn set(self) -> Registers {
        Registers(match self {
            A => A_BIT,
            B => B_BIT,
            D => A_BIT | B_BIT,
            X => X_BIT,
            Y => Y_BIT,
            U => U_BIT,
        })
    }
}

const A_BIT: u8 = 1 << 0;
const B_BIT: u8 = 1 << 1;
const X_BIT: u8 = 1 << 2;
const Y_BIT: u8 = 1 << 3;
const U_BIT: u8 = 1 << 4;

/// A set of registers, with `|`, `&` and `-` for union, intersection and difference. D is not a
/// member of its own: it is the set of A and B.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Registers(u8);

impl Registers {
    pub const NONE: Registers = Registers(0);
    pub const ALL: Registers = Registers(A_BIT | B_BIT | X_BIT | Y_BIT | U_BIT);
    /// What a function in CMOC's convention may change: the caller-saved registers.
    pub const SCRATCH: Registers = Registers(A_BIT | B_BIT | X_BIT);
    /// What it must keep: the callee-saved registers.
    pub const KEPT: Registers = Registers(Y_BIT | U_BIT);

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
        [A, B, X, Y, U]
            .into_iter()
            .filter(move |&register| self.overlaps(register))
    }

    /// Bytes that they take on the stack.
    pub fn size(self) -> i32 {
        let accumulators = self.0 & (A_BIT | B_BIT);
        let index_registers = self.0 & (X_BIT | Y_BIT | U_BIT);
        (accumulators.count_ones() + 2 * index_registers.count_ones()) as i32
    }

    /// A number that differs for each set.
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
        let mut all = Registers::NONE;
        for item in items {
            all |= item;
        }
        all
    }
}

/// As the operand of `pshs`, such as `a,b,x`.
impl fmt::Display for Registers {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = self.iter().map(Register::name).collect();
        out.write_str(&names.join(","))
    }
}
