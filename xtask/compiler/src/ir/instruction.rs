//! The steps that a block is made of.

use super::{
    Assembly, AssemblyLine, Call, Operand, Operator, PhiInputs, Sign, Value, Width, named_objects,
};
use crate::source::Span;
use std::rc::Rc;

#[derive(Clone, PartialEq)]
pub struct Instruction {
    /// `None` for a store, assembly or a nop, and for a call whose result is not wanted. The result's
    /// width is in the function's table of widths.
    pub result: Option<Value>,
    pub op: Op,
    /// The C that it comes from.
    pub span: Span,
}

impl Instruction {
    pub fn defining(result: Value, op: Op, span: Span) -> Instruction {
        let result = Some(result);
        Instruction { result, op, span }
    }
}

/// What an instruction does.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Op {
    /// The function's parameter at this position.
    Parameter(usize),
    Copy(Operand),
    Binary(Operator, Operand, Operand),
    /// Widens an operand of the given width.
    Extend(Sign, Width, Operand),
    /// The low bits of an operand of the given width.
    Truncate(Width, Operand),
    /// The upper half of an operand that is twice as wide as the result.
    High(Operand),
    /// Puts an upper and a lower half together.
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
    /// Picks the input for the block that control came from. Phis come first in their block.
    Phi(PhiInputs),
    Assembly(Rc<Assembly>),
    /// Does nothing, but gives a debugger a place to stop. Only `-O0` has it.
    Nop,
}

impl Op {
    /// One that is not volatile.
    pub fn load(address: Operand) -> Op {
        Op::Load {
            address,
            is_volatile: false,
        }
    }

    /// One that is not volatile.
    pub fn store(width: Width, address: Operand, value: Operand) -> Op {
        Op::Store {
            width,
            address,
            value,
            is_volatile: false,
        }
    }

    /// Visits each operand in order. Those of assembly are the objects that it names.
    pub fn operands(&self, mut visit: impl FnMut(Operand)) {
        match self {
            Op::Parameter(_) | Op::Nop => {}
            Op::Copy(source)
            | Op::Extend(_, _, source)
            | Op::Truncate(_, source)
            | Op::High(source) => visit(*source),
            Op::Binary(_, first, second) | Op::Join(first, second) => {
                visit(*first);
                visit(*second);
            }
            Op::Load { address, .. } => visit(*address),
            Op::Store { address, value, .. } => {
                visit(*address);
                visit(*value);
            }
            Op::Call(call) => {
                visit(call.target);
                for (_, argument) in &call.arguments {
                    visit(*argument);
                }
            }
            Op::Phi(inputs) => {
                for (_, input) in inputs {
                    visit(*input);
                }
            }
            Op::Assembly(assembly) => {
                for object in named_objects(&assembly.lines) {
                    visit(Operand::Address(object, 0));
                }
            }
        }
    }

    /// Visits each operand that can be replaced, which those of assembly cannot.
    pub fn operands_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
        match self {
            Op::Parameter(_) | Op::Assembly(_) | Op::Nop => {}
            Op::Copy(source)
            | Op::Extend(_, _, source)
            | Op::Truncate(_, source)
            | Op::High(source) => visit(source),
            Op::Binary(_, first, second) | Op::Join(first, second) => {
                visit(first);
                visit(second);
            }
            Op::Load { address, .. } => visit(address),
            Op::Store { address, value, .. } => {
                visit(address);
                visit(value);
            }
            Op::Call(call) => {
                visit(&mut call.target);
                for (_, argument) in &mut call.arguments {
                    visit(argument);
                }
            }
            Op::Phi(inputs) => {
                for (_, input) in inputs {
                    visit(input);
                }
            }
        }
    }

    /// Adds the values among its operands to a list.
    pub fn push_used_values(&self, values: &mut Vec<Value>) {
        self.operands(|operand| values.extend(operand.value()));
    }

    /// Whether it must happen even if nothing uses its result.
    pub fn has_effect(&self) -> bool {
        match self {
            Op::Store { .. } | Op::Call(_) | Op::Assembly(_) | Op::Nop => true,
            Op::Load { is_volatile, .. } => *is_volatile,
            _ => false,
        }
    }

    /// Whether its result depends on its operands alone.
    pub fn is_arithmetic(&self) -> bool {
        use Op::*;
        matches!(
            self,
            Copy(_) | Binary(..) | Extend(..) | Truncate(..) | High(_) | Join(..)
        )
    }

    pub fn is_phi(&self) -> bool {
        matches!(self, Op::Phi(_))
    }

    /// The address that it reads, if it is a load that is not volatile.
    pub fn plain_load_address(&self) -> Option<Operand> {
        match *self {
            Op::Load {
                address,
                is_volatile: false,
            } => Some(address),
            _ => None,
        }
    }

    /// Its lines, if it is inline assembly.
    pub fn assembly(&self) -> Option<&[AssemblyLine]> {
        match self {
            Op::Assembly(assembly) => Some(&assembly.lines),
            _ => None,
        }
    }
}
