//! The sizes of numbers, and the two ways to read their bits.

/// The type of every value in the IR. A value has no sign of its own: operators and conditions say
/// how they read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Width {
    Byte,
    Word,
    Long,
}

/// Whether a top bit that is set makes a number negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sign {
    Unsigned,
    Signed,
}

impl Sign {
    /// In order of preference: extending without a sign is the cheaper on the 6809.
    pub const BOTH: [Sign; 2] = [Sign::Unsigned, Sign::Signed];
}

impl Width {
    pub const ALL: [Width; 3] = [Width::Byte, Width::Word, Width::Long];

    /// In bytes.
    pub fn size(self) -> i32 {
        match self {
            Width::Byte => 1,
            Width::Word => 2,
            Width::Long => 4,
        }
    }

    pub fn bits(self) -> u32 {
        8 * self.size() as u32
    }

    /// The next narrower width. A byte stays a byte.
    pub fn half(self) -> Width {
        match self {
            Width::Byte | Width::Word => Width::Byte,
            Width::Long => Width::Word,
        }
    }

    /// The next wider width. A long stays a long.
    pub fn double(self) -> Width {
        match self {
            Width::Byte => Width::Word,
            Width::Word | Width::Long => Width::Long,
        }
    }

    /// The number that has every bit of this width set.
    pub fn mask(self) -> u32 {
        u32::MAX >> (u32::BITS - self.bits())
    }

    pub fn sign_bit(self) -> u32 {
        1 << (self.bits() - 1)
    }

    /// The bits of `value` that fit in this width.
    pub fn wrap(self, value: i64) -> u32 {
        value as u32 & self.mask()
    }

    /// The number that `bits` stand for in two's complement.
    pub fn signed(self, bits: u32) -> i64 {
        let unsigned = i64::from(bits & self.mask());
        if bits & self.sign_bit() == 0 {
            unsigned
        } else {
            unsigned - (1 << self.bits())
        }
    }

    /// The number that `bits` stand for.
    pub fn read(self, bits: u32, sign: Sign) -> i64 {
        match sign {
            Sign::Unsigned => i64::from(bits & self.mask()),
            Sign::Signed => self.signed(bits),
        }
    }

    /// The bytes of a number of this width, in the 6809's order.
    pub fn bytes_of(self, bits: u32) -> Vec<u8> {
        let unused = (Width::Long.size() - self.size()) as usize;
        bits.to_be_bytes()[unused..].to_vec()
    }

    /// The least and the greatest number.
    pub fn bounds(self, sign: Sign) -> (i64, i64) {
        let least = match sign {
            Sign::Unsigned => 0,
            Sign::Signed => -i64::from(self.sign_bit()),
        };
        (least, least + i64::from(self.mask()))
    }
}

/// The number that up to four bytes hold, in the 6809's order.
pub fn big_endian(bytes: &[u8]) -> u32 {
    let mut number = 0;
    for &byte in bytes {
        number = number << 8 | u32::from(byte);
    }
    number
}
