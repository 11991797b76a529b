//! A function as steps: the form between the IR and instructions.
//!
//! A step is about what the 6809 does with one accumulator and one addressing mode. It names
//! variables, which may be assigned many times and have not been given registers yet.
//!
//! ```text
//! total += table[i];    is the one step    total = total + [table + i]
//!                       which may become   ldx #table / addb a,x
//! ```

use super::machine::Exit;
use super::operand::{Place, Source, Variable};
use crate::ir::{
    Assembly, BlockId, Condition, Flow, Id, Note, Operator, Outline, Piece, Slot, SlotId, Table,
    Width,
};
use crate::register::{Register, Registers};
use crate::source::Span;
use std::rc::Rc;

/// A function as steps.
pub struct Plan {
    pub blocks: Table<BlockId, StepBlock>,
    /// It has an entry for every variable.
    pub widths: Table<Variable, Width>,
    /// The slots that the IR had, which do not include spill slots.
    pub slots: Table<SlotId, Slot>,
    pub parameters: Vec<Parameter>,
    /// Neither variables nor steps may use these.
    pub reserved: Registers,
    /// The function must save these if it changes them.
    pub callee_saved: Registers,
    /// Only with `-g`. It may have gained marks while the function was legalised.
    pub outline: Option<Box<Outline>>,
}

impl Plan {
    /// The parameters that the function reads.
    pub fn parameters_read(&self) -> impl Iterator<Item = (Variable, Arrival)> {
        self.parameters
            .iter()
            .filter_map(|parameter| Some((parameter.variable?, parameter.arrival)))
    }

    /// Where a variable lives if it gets no register. These come after the function's own slots.
    pub fn spill_slot(&self, variable: Variable) -> SlotId {
        SlotId::new(self.slots.len() + variable.index())
    }

    /// The control-flow graph.
    pub fn flow(&self) -> Flow {
        let successors = self.blocks.values().map(|block| block.exit.targets());
        Flow::new(successors.collect())
    }
}

pub struct Parameter {
    /// `None` if it is never read.
    pub variable: Option<Variable>,
    pub arrival: Arrival,
}

/// Where the caller leaves an argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrival {
    /// Wherever suits this function, which has a custom linkage.
    Anywhere,
    Register(Register),
    /// So many bytes above the return address.
    Stack(u16),
}

#[derive(Clone, Default)]
pub struct StepBlock {
    pub steps: Vec<Step>,
    pub exit: Exit,
    pub exit_span: Span,
    /// How often it runs, as `Cost::weighed` counts.
    pub frequency: u32,
    /// Only with `-g`.
    pub notes: Vec<Note>,
}

#[derive(Clone)]
pub struct Step {
    pub action: Action,
    pub span: Span,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Action {
    Move {
        width: Width,
        to: Place,
        from: Source,
    },
    Binary(BinaryStep),
    /// Pushes an argument for the next call.
    Push(Piece, Source),
    Call(Box<CallStep>),
    Assembly(Rc<Assembly>),
    Nop,
    /// Sets the flags for the block's branch.
    Compare(CompareStep),
    /// Loads the index for the block's jump table.
    TableIndex(Place),
    /// Puts the function's result where the caller expects it.
    SetResult(RegisterLoad),
}

/// `to = left operator right`
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BinaryStep {
    pub operator: Operator,
    pub width: Width,
    pub to: Place,
    pub left: Source,
    pub right: Source,
    /// The block's branch reads the carry that it leaves.
    pub sets_carry: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CompareStep {
    pub comparison: Comparison,
    pub condition: Condition,
    pub width: Width,
    pub left: Source,
    pub right: Place,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Comparison {
    /// Of `left` with `right`.
    Values,
    /// Of `left & right` with zero.
    MaskedBits,
}

/// A value, and the register that it has to get into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RegisterLoad {
    pub register: Register,
    pub source: Source,
}

impl RegisterLoad {
    pub fn new(register: Register, source: Source) -> Self {
        RegisterLoad { register, source }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct CallStep {
    pub target: Place,
    /// Those that go in registers.
    pub arguments: Vec<RegisterLoad>,
    /// The size of the other arguments, which `Push` steps have put on the stack.
    pub stack_bytes: i16,
    pub result: Option<CallResult>,
    pub changes: Registers,
    /// Assembly in the callee may change these too.
    pub unreliable: Registers,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CallResult {
    /// Where the callee leaves it.
    pub register: Register,
    pub to: Place,
}

/// A step that only copies one whole variable to another.
#[derive(Clone, Copy)]
pub struct VariableCopy {
    pub to: Variable,
    pub from: Variable,
}

impl Action {
    pub fn destination(&self) -> Option<Place> {
        match self {
            Action::Move { to, .. } => Some(*to),
            Action::Binary(binary) => Some(binary.to),
            Action::Call(call) => call.result.map(|result| result.to),
            _ => None,
        }
    }

    fn destination_mut(&mut self) -> Option<&mut Place> {
        match self {
            Action::Move { to, .. } => Some(to),
            Action::Binary(binary) => Some(&mut binary.to),
            Action::Call(call) => call.result.as_mut().map(|result| &mut result.to),
            _ => None,
        }
    }

    /// The variable that it assigns.
    pub fn assigned(&self) -> Option<Variable> {
        match self.destination() {
            Some(Place::Variable(variable, _)) => Some(variable),
            _ => None,
        }
    }

    fn sources_mut(&mut self, mut visit: impl FnMut(&mut Place)) {
        match self {
            Action::Move { from, .. } | Action::Push(_, from) => from.places_mut(visit),
            Action::SetResult(result) => result.source.places_mut(visit),
            Action::Binary(binary) => {
                binary.left.places_mut(&mut visit);
                binary.right.places_mut(&mut visit);
            }
            Action::Call(call) => {
                visit(&mut call.target);
                for argument in &mut call.arguments {
                    argument.source.places_mut(&mut visit);
                }
            }
            Action::Compare(compare) => {
                visit(&mut compare.right);
                compare.left.places_mut(visit);
            }
            Action::TableIndex(index) => visit(index),
            Action::Assembly(_) | Action::Nop => {}
        }
    }

    /// Visits every variable that it names. The one that it assigns comes last.
    pub fn variables_mut(&mut self, mut visit: impl FnMut(&mut Variable)) {
        self.sources_mut(|place| place.variables_mut(&mut visit));
        if let Some(place) = self.destination_mut() {
            place.variables_mut(&mut visit);
        }
    }

    /// Those in the address of its destination are among them. One that is read twice is listed
    /// twice.
    pub fn variables_read(&self) -> Vec<Variable> {
        let mut variables = Vec::new();
        self.clone()
            .variables_mut(|variable| variables.push(*variable));
        if self.assigned().is_some() {
            variables.pop();
        }
        variables
    }

    pub fn as_copy(&self) -> Option<VariableCopy> {
        let Action::Move {
            to: Place::Variable(to, _),
            from,
            ..
        } = *self
        else {
            return None;
        };
        let from = from.whole_variable()?;
        Some(VariableCopy { to, from })
    }
}
