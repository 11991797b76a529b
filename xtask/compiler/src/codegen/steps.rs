//! A function as steps, each about what the 6809 does with one accumulator and one addressing mode.
//!
//! Steps name variables, which may be assigned many times. Where each lives is decided later.

use super::machine::{Exit, Immediate};
use crate::ir::{
    AssemblyLine, BlockId, Condition, Flow, Operator, Piece, Slot, SlotId, Table, Width, id,
};
use crate::register::{Register, Registers};
use crate::source::Span;
use std::rc::Rc;

id!(Variable);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Whole,
    High,
    Low,
}

/// How a byte is widened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Signed,
    Unsigned,
    /// It is below 128.
    Either,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Base {
    #[default]
    None,
    Variable(Variable),
    Slot(SlotId),
}

/// The sum of its parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Address {
    pub base: Base,
    /// A word, or a byte with its reading.
    pub index: Option<(Variable, Option<Reading>)>,
    pub displacement: Immediate,
    pub is_volatile: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// A byte constant is kept from 0 to 255.
    Constant(Immediate),
    Variable(Variable, Part),
    Memory(Address),
}

impl Place {
    pub const ZERO: Place = Place::Constant(Immediate::ZERO);

    pub fn whole(variable: Variable) -> Place {
        Place::Variable(variable, Part::Whole)
    }

    pub fn number(self) -> Option<i16> {
        if let Place::Constant(immediate) = self {
            immediate.as_number()
        } else {
            None
        }
    }

    /// The high and the low byte of a word, unless it is the address of a symbol.
    pub fn halves(self) -> Option<(Place, Place)> {
        Some(match self {
            Place::Constant(word) => word
                .as_number()?
                .to_be_bytes()
                .map(|byte| Place::Constant(Immediate::number(byte.into())))
                .into(),
            Place::Variable(variable, _) => (
                Place::Variable(variable, Part::High),
                Place::Variable(variable, Part::Low),
            ),
            Place::Memory(address) => (
                self,
                Place::Memory(Address {
                    displacement: address.displacement.plus(1),
                    ..address
                }),
            ),
        })
    }

    fn variables_mut(&mut self, visit: &mut impl FnMut(&mut Variable)) {
        match self {
            Place::Constant(_) => {}
            Place::Variable(variable, _) => visit(variable),
            Place::Memory(address) => {
                if let Base::Variable(base) = &mut address.base {
                    visit(base);
                }
                if let Some((index, _)) = &mut address.index {
                    visit(index);
                }
            }
        }
    }
}

/// A value that can be put together on the way into a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Plain(Place),
    /// A word from its high and its low byte.
    Pair(Place, Place),
    Extended(Reading, Place),
    SlotAddress(SlotId, i16),
}

impl Source {
    pub fn plain(self) -> Option<Place> {
        if let Source::Plain(place) = self {
            Some(place)
        } else {
            None
        }
    }

    pub fn number(self) -> Option<i16> {
        self.plain()?.number()
    }

    pub fn halves(self) -> Option<(Place, Place)> {
        match self {
            Source::Plain(word) => word.halves(),
            Source::Pair(high, low) => Some((high, low)),
            Source::Extended(Reading::Unsigned | Reading::Either, low) => Some((Place::ZERO, low)),
            Source::Extended(Reading::Signed, _) | Source::SlotAddress(..) => None,
        }
    }

    pub fn places_mut(&mut self, mut visit: impl FnMut(&mut Place)) {
        match self {
            Source::Plain(only) | Source::Extended(_, only) => visit(only),
            Source::Pair(high, low) => [high, low].into_iter().for_each(visit),
            Source::SlotAddress(..) => {}
        }
    }
}

#[derive(Clone, Debug)]
pub struct CallStep {
    pub target: Place,
    pub arguments: Vec<(Register, Source)>,
    /// Taken by the `Push` steps before it.
    pub stack_bytes: i16,
    pub result: Option<(Register, Place)>,
    pub changes: Registers,
    /// Assembly in the callee may change these too.
    pub unreliable: Registers,
}

#[derive(Clone, Debug)]
pub enum Action {
    Move {
        width: Width,
        to: Place,
        from: Source,
    },
    Binary {
        operator: Operator,
        width: Width,
        to: Place,
        left: Source,
        right: Source,
    },
    Push(Piece, Source),
    Call(Box<CallStep>),
    Assembly(Rc<[AssemblyLine]>),
    /// Sets the flags for the block's branch. With `is_mask`, it compares `left & right` with zero.
    Compare {
        condition: Condition,
        width: Width,
        left: Source,
        right: Place,
        is_mask: bool,
    },
    /// Prepares for the block's jump table.
    Dispatch(Place),
    /// Puts the result where the caller expects it.
    Give(Register, Source),
}

impl Action {
    fn destination_mut(&mut self) -> Option<&mut Place> {
        match self {
            Action::Move { to, .. } | Action::Binary { to, .. } => Some(to),
            Action::Call(call) => call.result.as_mut().map(|(_, to)| to),
            _ => None,
        }
    }

    pub fn destination(&self) -> Option<Place> {
        match self {
            Action::Move { to, .. } | Action::Binary { to, .. } => Some(*to),
            Action::Call(call) => call.result.map(|(_, to)| to),
            _ => None,
        }
    }

    pub fn assigned(&self) -> Option<Variable> {
        if let Some(Place::Variable(variable, _)) = self.destination() {
            Some(variable)
        } else {
            None
        }
    }

    fn sources_mut(&mut self, mut visit: impl FnMut(&mut Place)) {
        match self {
            Action::Move { from, .. } | Action::Push(_, from) | Action::Give(_, from) => {
                from.places_mut(visit)
            }
            Action::Binary { left, right, .. } => [left, right]
                .into_iter()
                .for_each(|side| side.places_mut(&mut visit)),
            Action::Call(call) => {
                visit(&mut call.target);
                call.arguments
                    .iter_mut()
                    .for_each(|(_, argument)| argument.places_mut(&mut visit));
            }
            Action::Compare { left, right, .. } => {
                visit(right);
                left.places_mut(visit);
            }
            Action::Dispatch(index) => visit(index),
            Action::Assembly(_) => {}
        }
    }

    pub fn variables_mut(&mut self, mut visit: impl FnMut(&mut Variable)) {
        self.sources_mut(|place| place.variables_mut(&mut visit));
        if let Some(place) = self.destination_mut() {
            place.variables_mut(&mut visit);
        }
    }

    /// With repeats.
    pub fn variables_read(&self) -> Vec<Variable> {
        let mut variables = Vec::new();
        self.clone()
            .variables_mut(|variable| variables.push(*variable));
        variables.truncate(variables.len() - usize::from(self.assigned().is_some()));
        variables
    }

    /// The two ends of a plain copy between variables.
    pub fn copied(&self) -> Option<(Variable, Variable)> {
        match *self {
            Action::Move {
                to: Place::Variable(to, _),
                from: Source::Plain(Place::Variable(from, Part::Whole)),
                ..
            } => Some((to, from)),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Step {
    pub action: Action,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct StepBlock {
    pub steps: Vec<Step>,
    pub exit: Exit,
    pub exit_span: Span,
    /// How often it runs, as `Cost::weighed` counts.
    pub frequency: u32,
}

/// Where the caller leaves an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// Wherever suits this function.
    Free,
    Register(Register),
    Stack(u16),
}

pub struct Plan {
    pub blocks: Table<BlockId, StepBlock>,
    pub widths: Table<Variable, Width>,
    pub slots: Table<SlotId, Slot>,
    /// `None` for a parameter that is never read.
    pub parameters: Vec<(Option<Variable>, Arrival)>,
    /// Neither variables nor steps may use these.
    pub reserved: Registers,
    /// The function must save these if it changes them.
    pub kept: Registers,
}

impl Plan {
    pub fn parameters_read(&self) -> impl Iterator<Item = (Variable, Arrival)> {
        self.parameters
            .iter()
            .filter_map(|&(variable, arrival)| Some((variable?, arrival)))
    }

    pub fn flow(&self) -> Flow {
        Flow::new(
            self.blocks
                .values()
                .map(|block| block.exit.targets())
                .collect(),
        )
    }
}
