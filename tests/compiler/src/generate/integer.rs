//! The integer types of random programs, under the names that the prelude gives them.

use std::fmt;

#[derive(Clone, Copy, PartialEq)]
pub struct Integer {
    pub bits: u32,
    pub is_signed: bool,
}

pub const fn integer(bits: u32, is_signed: bool) -> Integer {
    Integer { bits, is_signed }
}

pub const INT: Integer = integer(16, true);
pub const LONG: Integer = integer(32, true);

pub const TYPES: [Integer; 6] = [
    integer(8, false),
    integer(8, true),
    INT,
    integer(16, false),
    LONG,
    integer(32, false),
];

impl Integer {
    pub fn bytes(self) -> i64 {
        (self.bits / 8).into()
    }

    /// What a cast to this type makes of a number.
    pub fn wrap(self, number: i64) -> i64 {
        let count = 1 << self.bits;
        let least = if self.is_signed { -count / 2 } else { 0 };
        (number - least).rem_euclid(count) + least
    }

    pub fn holds(self, number: i64) -> bool {
        self.wrap(number) == number
    }

    /// A constant that has this type for every compiler.
    pub fn literal(self, number: i64) -> String {
        let suffix = if INT.holds(number.abs()) { "" } else { "L" };
        format!("({self}){number}{suffix}")
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.is_signed { 's' } else { 'u' };
        write!(out, "{sign}{}", self.bits)
    }
}
