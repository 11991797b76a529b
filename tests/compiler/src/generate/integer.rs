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

pub const U8: Integer = integer(8, false);
pub const S8: Integer = integer(8, true);
pub const S16: Integer = integer(16, true);
pub const U16: Integer = integer(16, false);
pub const S32: Integer = integer(32, true);
pub const U32: Integer = integer(32, false);

/// The narrowest come first.
pub const TYPES: [Integer; 6] = [U8, S8, S16, U16, S32, U32];
pub const BYTES_AND_WORDS: [Integer; 4] = [U8, S8, S16, U16];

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
        let suffix = if S16.holds(number.abs()) { "" } else { "L" };
        format!("({self}){number}{suffix}")
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.is_signed { 's' } else { 'u' };
        write!(out, "{sign}{}", self.bits)
    }
}
