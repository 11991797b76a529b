//! Calls, and the agreements between a caller and its callee.

use super::{Object, Operand, Sign, SymbolId, Width};
use crate::register::{Register, Registers};
use std::rc::Rc;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Call {
    /// The address of the function.
    pub target: Operand,
    pub arguments: Vec<(Piece, Operand)>,
    pub convention: Convention,
}

impl Call {
    /// The function that it calls by name, if it does.
    pub fn named_target(&self) -> Option<SymbolId> {
        match self.target {
            Operand::Address(Object::Symbol(symbol), 0) => Some(symbol),
            _ => None,
        }
    }
}

/// How a function takes its arguments and what it may change.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Convention {
    /// CMOC's, with arguments on the stack. The code generator may choose a better one for a
    /// function whose every call it sees.
    Cmoc,
    /// gcc6809's: the first byte in B, the first word in X, a word result in X.
    Gcc,
    /// gcc6809's for a function with `...`, all of whose arguments are pushed.
    GccVariadic,
    /// That of a BIOS entry or a routine of the runtime, each of which names its own registers.
    Registers(Rc<RegisterConvention>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RegisterConvention {
    pub parameters: Vec<Register>,
    pub result: Option<Register>,
    /// The registers that a caller cannot keep anything in.
    pub changes: Registers,
    /// The parameters that may point at something which it writes.
    pub writes_through: Registers,
}

/// A byte or a word of a function's arguments. A long or a struct travels as several pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    /// On the stack, it is extended to two bytes.
    Byte(Sign),
    /// The odd byte of a struct, which takes only one byte of the stack.
    PackedByte,
    Word,
    /// A word that is part of a long or a struct.
    InnerWord,
}

impl Piece {
    pub fn width(self) -> Width {
        match self {
            Piece::Byte(_) | Piece::PackedByte => Width::Byte,
            Piece::Word | Piece::InnerWord => Width::Word,
        }
    }
}
