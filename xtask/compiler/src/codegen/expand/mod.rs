//! Finds the cheapest instructions for one step, given where its variables are.
//!
//! ```text
//! v1 = v2 + 4, with v2 in X and v1 in U       leau 4,x
//!              with both spilled              ldd 0,s / addd #4 / std 2,s
//!              and with D and X in use too    ldu 0,s / leau 4,u / stu 2,s
//! ```
//!
//! It is a backtracking search, but the methods of `Emitter` are written as if they could guess
//! right. `choose` and `maybe` pick one of several ways to go on, and `Err(Abandoned)` gives up on
//! a way that has turned out wrong or too dear. `expand` runs them once for each sequence of
//! choices. Of two ways that cost the same, the earlier wins.
//!
//! A way may use any register. One that holds something live is pushed and pulled around the step,
//! at that cost. But the step's own operands are not saved, so a way must check with
//! `require_unchanged` that it has not overwritten a register before it reads it.

mod addresses;
mod arithmetic;
mod bytes;
mod calls;
mod choices;
mod compare;
mod moves;
mod words;

use super::machine::{Addressing, Alu, BranchCondition, Instruction, Opcode, Unary};
use super::operand::{Part, Place, Source, Variable};
use super::steps::{Action, Plan};
use crate::ir::Table;
use crate::register::{Register, Registers};
use crate::source::Span;
use addresses::KnownAddress;
use choices::Choices;

/// The register of each variable, or `None` if it is spilled.
pub type Assignment = Table<Variable, Option<Register>>;

/// All that a step's instructions depend on, besides the step itself.
pub struct StepContext<'a> {
    pub plan: &'a Plan,
    pub registers: &'a Assignment,
    /// The registers whose contents must survive the step.
    pub live_across: Registers,
    pub frequency: u32,
}

pub struct Expansion {
    pub instructions: Vec<Instruction>,
    pub cost: i64,
    pub changes: Registers,
    /// After a comparison, what the flags show if its condition holds.
    pub branch_condition: Option<BranchCondition>,
}

/// The way being tried cannot work, or already costs as much as the best so far.
struct Abandoned;

type Attempt<T = ()> = Result<T, Abandoned>;

fn require(condition: bool) -> Attempt {
    if condition { Ok(()) } else { Err(Abandoned) }
}

/// `None` if no way works with these registers.
pub fn expand(action: &Action, context: &StepContext) -> Option<Expansion> {
    let mut operand_registers = Registers::NONE;
    for variable in action.variables_read() {
        if let Some(register) = context.registers[variable] {
            operand_registers |= register;
        }
    }

    let mut emitter = Emitter::new(context);
    let mut best = None;
    loop {
        emitter.start_again(operand_registers);
        if emitter.attempt(action).is_ok() {
            emitter.cost_to_beat = emitter.cost;
            best = Some(Expansion {
                instructions: emitter.instructions.clone(),
                cost: emitter.cost,
                changes: emitter.changes,
                branch_condition: emitter.branch_condition,
            });
        }
        if !emitter.choices.advance() {
            return best;
        }
    }
}

/// Collects the instructions of the way that is being tried.
struct Emitter<'a> {
    context: &'a StepContext<'a>,
    choices: Choices,
    cost_to_beat: i64,

    instructions: Vec<Instruction>,
    cost: i64,
    changes: Registers,
    /// Registers that hold operands or addresses of this step.
    busy: Registers,
    /// An update in place needs the same address twice, perhaps with another in between.
    known_addresses: Vec<KnownAddress>,
    branch_condition: Option<BranchCondition>,
}

/// A point in the instructions: the number that had been emitted by then.
#[derive(Clone, Copy)]
struct Mark(usize);

const START_OF_STEP: Mark = Mark(0);

impl<'a> Emitter<'a> {
    fn new(context: &'a StepContext<'a>) -> Self {
        Emitter {
            context,
            choices: Choices::default(),
            cost_to_beat: i64::MAX,
            instructions: Vec::new(),
            cost: 0,
            changes: Registers::NONE,
            busy: Registers::NONE,
            known_addresses: Vec::new(),
            branch_condition: None,
        }
    }

    fn start_again(&mut self, operand_registers: Registers) {
        self.instructions.clear();
        self.cost = 0;
        self.changes = Registers::NONE;
        self.busy = operand_registers;
        self.known_addresses.clear();
    }

    fn attempt(&mut self, action: &Action) -> Attempt {
        match *action {
            Action::Move { width, to, from } => self.copy(width, to, from)?,
            Action::Binary(step) => self.binary(step)?,
            Action::Push(piece, source) => self.push_argument(piece, source)?,
            Action::Call(ref call) => self.call(call)?,
            Action::Assembly(ref assembly) => {
                self.emit_inherent(Opcode::Assembly(assembly.clone()))?
            }
            Action::Nop => self.emit_inherent(Opcode::Nop)?,
            Action::Compare(step) => self.compare(step)?,
            Action::TableIndex(index) => self.table_index(index)?,
            Action::SetResult(result) => self.load_source(result.register, result.source)?,
        }
        self.save_live_registers(action)?;
        require(self.cost < self.cost_to_beat)
    }

    /// Puts a push and a pull around the step, if it has changed registers that must survive it.
    fn save_live_registers(&mut self, action: &Action) -> Attempt {
        let saved = self.changes & self.must_survive();
        if saved.is_empty() {
            return Ok(());
        }
        require(can_be_wrapped_in_push_and_pull(action))?;

        self.emit_inherent(Opcode::Push(saved))?;
        // The push belongs at the front.
        self.instructions.rotate_right(1);
        self.emit_inherent(Opcode::Pull(saved))?;
        self.changes = self.changes - saved;
        Ok(())
    }

    fn must_survive(&self) -> Registers {
        self.context.live_across | self.context.plan.reserved
    }

    // Emitting instructions.

    fn add(&mut self, instruction: Instruction) -> Attempt {
        self.cost += instruction.cost().weighed(self.context.frequency);
        self.changes |= instruction.changes();
        self.instructions.push(instruction);
        require(self.cost < self.cost_to_beat)
    }

    fn emit(&mut self, opcode: Opcode, mode: Addressing) -> Attempt {
        self.add(Instruction::new(opcode, mode, Span::default()))
    }

    fn emit_inherent(&mut self, opcode: Opcode) -> Attempt {
        self.emit(opcode, Addressing::Inherent)
    }

    fn emit_immediate(&mut self, alu: Alu, register: Register, value: i16) -> Attempt {
        self.emit(Opcode::Alu(alu, register), Addressing::number(value))
    }

    fn emit_unary(&mut self, unary: Unary, accumulator: Register) -> Attempt {
        self.emit_inherent(Opcode::UnaryRegister(unary, accumulator))
    }

    // Keeping track of registers.

    fn mark(&self) -> Mark {
        Mark(self.instructions.len())
    }

    fn is_unchanged(&self, registers: Registers, Mark(since): Mark) -> bool {
        if !self.changes.overlaps(registers) {
            return true;
        }
        self.instructions[since..]
            .iter()
            .all(|later| !later.changes().overlaps(registers))
    }

    fn require_unchanged(&self, registers: impl Into<Registers>, since: Mark) -> Attempt {
        require(self.is_unchanged(registers.into(), since))
    }

    /// The register in which a place lives. For a byte of an index register, that is the whole.
    fn register_of(&self, place: Place) -> Option<Register> {
        let Place::Variable(variable, part) = place else {
            return None;
        };
        match (self.context.registers[variable]?, part) {
            (Register::D, Part::High) => Some(Register::A),
            (Register::D, Part::Low) => Some(Register::B),
            (register, _) => Some(register),
        }
    }

    fn register_of_source(&self, source: Source) -> Option<Register> {
        self.register_of(source.plain()?)
    }

    fn is_in_register(&self, place: Place) -> bool {
        self.register_of(place).is_some()
    }
}

fn can_be_wrapped_in_push_and_pull(action: &Action) -> bool {
    match action {
        // The saved registers would get in among the arguments.
        Action::Push(..) => false,
        Action::Call(call) => call.stack_bytes == 0,
        // The jump needs B and X after the pull, and assembly may jump away before it.
        Action::TableIndex(_) | Action::Assembly(_) | Action::Nop => false,
        _ => true,
    }
}
