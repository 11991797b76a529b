//! The intermediate representation: a whole program of functions in static single assignment form.
//!
//! Lowering keeps every variable in a stack slot, and the optimiser turns slots into values.
//! Constants and addresses are operands, not values, because the 6809 takes them in the
//! instruction.

mod arithmetic;
mod assembly;
mod flow;
mod function;
mod module;
mod table;
mod text;
mod validate;

pub use arithmetic::{Condition, Operator, Sign, Width, big_endian};
pub use assembly::{AssemblyLine, Fragment, named_objects};
pub use flow::{Flow, Loop};
pub use function::{Block, Exit, Frame, Function, Slot, Test, input_from};
pub use module::{Data, Definition, Module, Pointer, Symbol, SymbolId};
pub(crate) use table::id;
pub use table::{Id, Table};
pub use validate::validate;

use crate::register::{Register, Registers};
use crate::source::Span;
use std::rc::Rc;

id!(Value);
id!(BlockId);
id!(SlotId);

pub const ENTRY: BlockId = BlockId(0);

/// Something that has an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Object {
    Symbol(SymbolId),
    Slot(SlotId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Operand {
    Value(Value),
    /// The address of an object, plus an offset.
    Address(Object, i16),
    /// Holds no bits beyond the width at which it is used.
    Constant(u32),
}

impl Operand {
    pub fn value(self) -> Option<Value> {
        if let Operand::Value(value) = self {
            Some(value)
        } else {
            None
        }
    }

    pub fn constant(self) -> Option<u32> {
        if let Operand::Constant(bits) = self {
            Some(bits)
        } else {
            None
        }
    }

    pub fn symbol(symbol: SymbolId) -> Operand {
        Operand::Address(Object::Symbol(symbol), 0)
    }

    pub fn slot(slot: SlotId) -> Operand {
        Operand::Address(Object::Slot(slot), 0)
    }
}

/// How a function takes its arguments and what it may change.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Convention {
    /// CMOC's. The code generator may choose a better one for a function whose every call it sees.
    Cmoc,
    /// gcc6809's: the first byte in B, the first word in X, a word result in X.
    Gcc,
    /// That of a BIOS entry or a routine of the runtime.
    Registers(Rc<RegisterConvention>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RegisterConvention {
    pub parameters: Vec<Register>,
    pub result: Option<Register>,
    pub changes: Registers,
}

/// What an argument is. Longs and structs travel as several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    /// On the stack, it is extended to two bytes.
    Byte(Sign),
    /// The odd byte of a struct, which takes one.
    PackedByte,
    Word,
    /// Of a long or a struct.
    InnerWord,
}

impl Piece {
    pub fn width(self) -> Width {
        if matches!(self, Piece::Word | Piece::InnerWord) {
            Width::Word
        } else {
            Width::Byte
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    pub target: Operand,
    pub arguments: Vec<(Piece, Operand)>,
    pub convention: Convention,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Parameter(usize),
    Copy(Operand),
    Binary(Operator, Operand, Operand),
    /// From the given narrower width.
    Extend(Sign, Width, Operand),
    /// From the given wider width.
    Truncate(Width, Operand),
    /// The upper half of something twice as wide.
    High(Operand),
    /// From an upper and a lower half.
    Join(Operand, Operand),
    Load {
        address: Operand,
        is_volatile: bool,
    },
    Store {
        width: Width,
        address: Operand,
        value: Operand,
        is_volatile: bool,
    },
    Call(Box<Call>),
    /// One operand for each predecessor. Phis come first in their block.
    Phi(Vec<(BlockId, Operand)>),
    Assembly(Rc<[AssemblyLine]>),
}

impl Op {
    pub fn operands_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
        match self {
            Op::Parameter(_) | Op::Assembly(_) => {}
            Op::Copy(only)
            | Op::Extend(_, _, only)
            | Op::Truncate(_, only)
            | Op::High(only)
            | Op::Load { address: only, .. } => visit(only),
            Op::Binary(_, first, second)
            | Op::Join(first, second)
            | Op::Store {
                address: first,
                value: second,
                ..
            } => {
                visit(first);
                visit(second);
            }
            Op::Call(call) => {
                visit(&mut call.target);
                call.arguments
                    .iter_mut()
                    .for_each(|(_, argument)| visit(argument));
            }
            Op::Phi(inputs) => inputs.iter_mut().for_each(|(_, input)| visit(input)),
        }
    }

    pub fn operands(&self, mut visit: impl FnMut(Operand)) {
        match self {
            Op::Parameter(_) => {}
            Op::Assembly(lines) => {
                named_objects(lines).for_each(|object| visit(Operand::Address(object, 0)))
            }
            Op::Copy(only)
            | Op::Extend(_, _, only)
            | Op::Truncate(_, only)
            | Op::High(only)
            | Op::Load { address: only, .. } => visit(*only),
            Op::Binary(_, first, second)
            | Op::Join(first, second)
            | Op::Store {
                address: first,
                value: second,
                ..
            } => {
                visit(*first);
                visit(*second);
            }
            Op::Call(call) => {
                visit(call.target);
                call.arguments
                    .iter()
                    .for_each(|(_, argument)| visit(*argument));
            }
            Op::Phi(inputs) => inputs.iter().for_each(|(_, input)| visit(*input)),
        }
    }

    /// It must happen even if nothing uses its result.
    pub fn has_effect(&self) -> bool {
        matches!(
            self,
            Op::Store { .. }
                | Op::Call(_)
                | Op::Assembly(_)
                | Op::Load {
                    is_volatile: true,
                    ..
                }
        )
    }

    /// Its result depends on its operands alone.
    pub fn is_arithmetic(&self) -> bool {
        matches!(
            self,
            Op::Copy(_)
                | Op::Binary(..)
                | Op::Extend(..)
                | Op::Truncate(..)
                | Op::High(_)
                | Op::Join(..)
        )
    }

    pub fn is_phi(&self) -> bool {
        matches!(self, Op::Phi(_))
    }

    pub fn assembly(&self) -> Option<&[AssemblyLine]> {
        match self {
            Op::Assembly(lines) => Some(lines),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Instruction {
    pub result: Option<Value>,
    pub op: Op,
    pub span: Span,
}
