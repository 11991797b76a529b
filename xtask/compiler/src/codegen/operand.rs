//! The operands of steps.
//!
//! A `Place` is what one instruction can name: a constant, a variable, or memory at an `Address`.
//! A `Source` may also be something that is put together on its way into a register, such as a byte
//! widened to a word.

use super::machine::Immediate;
use crate::ir::{SlotId, id};

id!(
    /// A virtual register, which holds a byte or a word.
    Variable
);

/// All of a variable, or one byte of a word.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    Whole,
    High,
    Low,
}

/// How a byte is widened to a word.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Extension {
    Signed,
    Unsigned,
    /// The byte is below 128, so both give the same and the cheaper will do.
    Either,
}

/// `base + index + displacement`
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Address {
    pub base: Base,
    pub index: Option<Index>,
    pub displacement: Immediate,
    pub is_volatile: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Base {
    #[default]
    None,
    /// The pointer that a variable holds.
    Variable(Variable),
    /// The address of a slot.
    Slot(SlotId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Index {
    Word(Variable),
    Byte(Variable, Extension),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    /// A byte constant is kept from 0 to 255.
    Constant(Immediate),
    Variable(Variable, Part),
    Memory(Address),
}

/// The two bytes of a word.
#[derive(Clone, Copy)]
pub struct Halves {
    pub high: Place,
    pub low: Place,
}

impl Halves {
    pub fn of_variable(variable: Variable) -> Halves {
        Halves {
            high: Place::Variable(variable, Part::High),
            low: Place::Variable(variable, Part::Low),
        }
    }
}

impl Place {
    pub const ZERO: Place = Place::number(0);

    pub const fn number(value: i16) -> Place {
        Place::Constant(Immediate::number(value))
    }

    pub fn whole(variable: Variable) -> Place {
        Place::Variable(variable, Part::Whole)
    }

    pub fn as_number(self) -> Option<i16> {
        match self {
            Place::Constant(immediate) => immediate.as_number(),
            _ => None,
        }
    }

    pub fn is_constant(self) -> bool {
        matches!(self, Place::Constant(_))
    }

    pub fn is_memory(self) -> bool {
        matches!(self, Place::Memory(_))
    }

    /// `None` for the address of a symbol, whose bytes only the linker knows.
    pub fn halves(self) -> Option<Halves> {
        match self {
            Place::Constant(word) => {
                let [high, low] = word.as_number()?.to_be_bytes();
                Some(Halves {
                    high: Place::number(high.into()),
                    low: Place::number(low.into()),
                })
            }
            Place::Variable(variable, _) => Some(Halves::of_variable(variable)),
            Place::Memory(address) => {
                // The 6809 is big-endian.
                let mut next_byte = address;
                next_byte.displacement = address.displacement.plus(1);
                Some(Halves {
                    high: self,
                    low: Place::Memory(next_byte),
                })
            }
        }
    }

    pub fn variables_mut(&mut self, visit: &mut impl FnMut(&mut Variable)) {
        match self {
            Place::Constant(_) => {}
            Place::Variable(variable, _) => visit(variable),
            Place::Memory(address) => {
                if let Base::Variable(base) = &mut address.base {
                    visit(base);
                }
                if let Some(Index::Word(index) | Index::Byte(index, _)) = &mut address.index {
                    visit(index);
                }
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    Plain(Place),
    /// A word from two bytes.
    Pair {
        high: Place,
        low: Place,
    },
    /// A word from one byte.
    Extended(Extension, Place),
    /// The address of a slot, plus an offset.
    SlotAddress(SlotId, i16),
}

impl Source {
    pub fn variable(variable: Variable) -> Source {
        Source::Plain(Place::whole(variable))
    }

    pub fn constant(immediate: Immediate) -> Source {
        Source::Plain(Place::Constant(immediate))
    }

    pub fn plain(self) -> Option<Place> {
        match self {
            Source::Plain(place) => Some(place),
            _ => None,
        }
    }

    pub fn whole_variable(self) -> Option<Variable> {
        match self {
            Source::Plain(Place::Variable(variable, Part::Whole)) => Some(variable),
            _ => None,
        }
    }

    pub fn as_number(self) -> Option<i16> {
        self.plain()?.as_number()
    }

    /// `None` if it would take instructions to get at the bytes.
    pub fn halves(self) -> Option<Halves> {
        match self {
            Source::Plain(word) => word.halves(),
            Source::Pair { high, low } => Some(Halves { high, low }),
            Source::Extended(Extension::Unsigned | Extension::Either, low) => Some(Halves {
                high: Place::ZERO,
                low,
            }),
            Source::Extended(Extension::Signed, _) | Source::SlotAddress(..) => None,
        }
    }

    pub fn places_mut(&mut self, mut visit: impl FnMut(&mut Place)) {
        match self {
            Source::Plain(only) | Source::Extended(_, only) => visit(only),
            Source::Pair { high, low } => {
                visit(high);
                visit(low);
            }
            Source::SlotAddress(..) => {}
        }
    }
}
