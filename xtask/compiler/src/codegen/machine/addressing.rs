//! Addressing modes: the ways in which an instruction names its operand.

use crate::ir::{SlotId, SymbolId};
use crate::register::{Register, Registers};

/// A number, or a symbol's address plus a number.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Immediate {
    pub symbol: Option<SymbolId>,
    pub offset: i16,
}

impl Immediate {
    pub const ZERO: Immediate = Immediate::number(0);

    pub const fn number(offset: i16) -> Immediate {
        Immediate {
            symbol: None,
            offset,
        }
    }

    pub fn address(symbol: SymbolId, offset: i16) -> Immediate {
        Immediate {
            symbol: Some(symbol),
            offset,
        }
    }

    pub fn plus(self, more: i16) -> Immediate {
        Immediate {
            offset: self.offset.wrapping_add(more),
            ..self
        }
    }

    /// `None` for an address, which only the linker knows.
    pub fn as_number(self) -> Option<i16> {
        match self.symbol {
            None => Some(self.offset),
            Some(_) => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Addressing {
    /// There is no operand, as in `incb`.
    Inherent,
    /// `#5` or `#table`
    Immediate(Immediate),
    /// `>table+2`
    Absolute(Immediate),
    /// So many bytes into a slot. It becomes `Stack` once the frame has been laid out.
    Frame(SlotId, i16),
    /// Through the pointer that a slot holds. It becomes `StackIndirect`.
    FrameIndirect(SlotId),
    /// `3,s`
    Stack(i16),
    /// `[3,s]`
    StackIndirect(i16),
    /// `,s+` or `,s++`, by the number of bytes
    Pop(i16),
    /// `3,x` or `table,x`
    Indexed(Register, Immediate),
    /// `b,x`. An offset in A or B is signed.
    AccumulatorOffset { offset: Register, base: Register },
    /// `,x+` or `,x++`
    PostIncrement(Register, i16),
    /// `,-x` or `,--x`
    PreDecrement(Register, i16),
}

impl Addressing {
    /// `#0`
    pub const ZERO: Addressing = Addressing::number(0);

    /// `#value`
    pub const fn number(value: i16) -> Addressing {
        Addressing::Immediate(Immediate::number(value))
    }

    /// `,base`
    pub fn at(base: Register) -> Addressing {
        Addressing::Indexed(base, Immediate::ZERO)
    }

    /// The registers that go into the address, apart from S.
    pub fn registers(self) -> Registers {
        match self {
            Addressing::Indexed(base, _)
            | Addressing::PostIncrement(base, _)
            | Addressing::PreDecrement(base, _) => base.set(),
            Addressing::AccumulatorOffset { offset, base } => offset.set() | base,
            _ => Registers::NONE,
        }
    }

    /// The mode that reaches `bytes` further on, if there is one.
    pub fn plus(self, bytes: i16) -> Option<Addressing> {
        match self {
            Addressing::Absolute(address) => Some(Addressing::Absolute(address.plus(bytes))),
            Addressing::Frame(slot, offset) => {
                Some(Addressing::Frame(slot, offset.wrapping_add(bytes)))
            }
            Addressing::Indexed(base, offset) => {
                Some(Addressing::Indexed(base, offset.plus(bytes)))
            }
            _ if bytes == 0 => Some(self),
            _ => None,
        }
    }

    /// The modes for the high and the low byte of a word, if there are such.
    pub fn halves(self) -> Option<[Addressing; 2]> {
        match self {
            Addressing::Immediate(word) => {
                let bytes = word.as_number()?.to_be_bytes();
                Some(bytes.map(|byte| Addressing::number(byte.into())))
            }
            _ => Some([self, self.plus(1)?]),
        }
    }

    pub fn is_memory(self) -> bool {
        !matches!(self, Addressing::Inherent | Addressing::Immediate(_))
    }

    /// Whether it moves the register that it addresses through.
    pub fn has_side_effect(self) -> bool {
        matches!(
            self,
            Addressing::Pop(_) | Addressing::PostIncrement(..) | Addressing::PreDecrement(..)
        )
    }
}
