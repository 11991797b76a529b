//! Addressing modes.

use crate::ir::{SlotId, SymbolId};
use crate::register::{Register, Registers};

/// A number, or a symbol's address plus a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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

    pub fn plus(self, more: i16) -> Immediate {
        Immediate {
            offset: self.offset.wrapping_add(more),
            ..self
        }
    }

    pub fn as_number(self) -> Option<i16> {
        self.symbol.is_none().then_some(self.offset)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    /// The instruction acts on its register alone.
    Inherent,
    Immediate(Immediate),
    Absolute(Immediate),
    /// A place in the frame, whose distance from S is settled last.
    Frame(SlotId, i16),
    /// Through the pointer that a slot holds.
    FrameIndirect(SlotId),
    Stack(i16),
    StackIndirect(i16),
    /// `,s+` or `,s++`
    Pop(i16),
    Indexed(Register, Immediate),
    /// The accumulator, then the index register.
    Accumulator(Register, Register),
    PostIncrement(Register, i16),
    PreDecrement(Register, i16),
}

impl Mode {
    pub fn number(value: i16) -> Mode {
        Mode::Immediate(Immediate::number(value))
    }

    pub fn registers(self) -> Registers {
        match self {
            Mode::Indexed(base, _) | Mode::PostIncrement(base, _) | Mode::PreDecrement(base, _) => {
                base.set()
            }
            Mode::Accumulator(offset, base) => offset.set() | base,
            _ => Registers::NONE,
        }
    }

    /// The mode that reaches `bytes` further on, if there is one.
    pub fn plus(self, bytes: i16) -> Option<Mode> {
        match self {
            Mode::Absolute(address) => Some(Mode::Absolute(address.plus(bytes))),
            Mode::Frame(slot, offset) => Some(Mode::Frame(slot, offset.wrapping_add(bytes))),
            Mode::Indexed(base, offset) => Some(Mode::Indexed(base, offset.plus(bytes))),
            _ => (bytes == 0).then_some(self),
        }
    }

    pub fn is_memory(self) -> bool {
        !matches!(self, Mode::Inherent | Mode::Immediate(_))
    }

    pub fn has_side_effect(self) -> bool {
        matches!(
            self,
            Mode::Pop(_) | Mode::PostIncrement(..) | Mode::PreDecrement(..)
        )
    }
}
