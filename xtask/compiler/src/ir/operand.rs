//! What instructions work on.

use super::{SlotId, SymbolId, id};

id! {
    /// The result of one instruction. The text form writes it as `v3`.
    Value
}

/// Something that has an address.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Object {
    Symbol(SymbolId),
    Slot(SlotId),
}

/// Constants and addresses are operands, not values, because the 6809 takes them in the
/// instruction.
///
/// The order of the variants matters: simplifying sorts the operands of an operator that commutes,
/// so that constants come on the right.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Operand {
    Value(Value),
    /// The address of an object, plus an offset.
    Address(Object, i16),
    /// Holds no bits beyond the width at which it is used.
    Constant(u32),
}

impl Operand {
    /// The address of a symbol.
    pub fn symbol(symbol: SymbolId) -> Operand {
        Operand::Address(Object::Symbol(symbol), 0)
    }

    /// The address of a slot.
    pub fn slot(slot: SlotId) -> Operand {
        Operand::Address(Object::Slot(slot), 0)
    }

    pub fn value(self) -> Option<Value> {
        match self {
            Operand::Value(value) => Some(value),
            _ => None,
        }
    }

    pub fn constant(self) -> Option<u32> {
        match self {
            Operand::Constant(bits) => Some(bits),
            _ => None,
        }
    }

    pub fn is_address(self) -> bool {
        matches!(self, Operand::Address(..))
    }
}
