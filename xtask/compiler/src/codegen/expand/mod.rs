//! Finds the cheapest instructions for one step, given the homes of its variables.
//!
//! The functions here are written as if they could guess: `choose` picks one of several ways, and
//! `None` gives up on a way that would read a register after overwriting it. `expand` runs them
//! once for each run of choices. A live register that a way needs is pushed and pulled around it,
//! at that cost.

mod access;
mod arithmetic;
mod control;

use super::machine::{Instruction, Mode, Opcode, When};
use super::steps::{Action, Address, Plan, Variable};
use crate::ir::{Id, SlotId, Table};
use crate::register::{Register, Registers};
use crate::source::Span;

/// `None` is the stack.
pub type Homes = Table<Variable, Option<Register>>;

pub struct Surroundings<'a> {
    pub plan: &'a Plan,
    pub homes: &'a Homes,
    pub live: Registers,
    pub frequency: u32,
}

pub struct Expansion {
    pub instructions: Vec<Instruction>,
    pub cost: i64,
    pub changes: Registers,
    /// After a comparison, when its condition holds.
    pub when: Option<When>,
}

/// The slots of variables are numbered after the function's own.
pub fn spill_slot(plan: &Plan, variable: Variable) -> SlotId {
    SlotId::new(plan.slots.len() + variable.index())
}

struct Emitter<'a> {
    surroundings: &'a Surroundings<'a>,
    instructions: Vec<Instruction>,
    cost: i64,
    cost_to_beat: i64,
    /// For each choice of this run, the way taken and how many there are.
    choices: Vec<(usize, usize)>,
    choices_made: usize,
    /// Registers that hold operands or addresses of this step.
    busy: Registers,
    changes: Registers,
    /// The last address worked out, which an update in place needs twice.
    prepared: Option<(Address, access::Located)>,
    when: Option<When>,
}

pub fn expand(action: &Action, surroundings: &Surroundings) -> Option<Expansion> {
    let operands: Registers = action
        .variables_read()
        .into_iter()
        .filter_map(|variable| surroundings.homes[variable])
        .collect();
    let can_save = match action {
        Action::Push(..) | Action::Dispatch(_) | Action::Assembly(_) => false,
        Action::Call(call) => call.stack_bytes == 0,
        _ => true,
    };
    let mut emitter = Emitter {
        surroundings,
        instructions: Vec::new(),
        cost: 0,
        cost_to_beat: i64::MAX,
        choices: Vec::new(),
        choices_made: 0,
        busy: operands,
        changes: Registers::NONE,
        prepared: None,
        when: None,
    };
    let mut best = None;
    loop {
        if emitter
            .action(action)
            .and_then(|()| emitter.save_live_registers(can_save))
            .is_some()
        {
            emitter.cost_to_beat = emitter.cost;
            best = Some(Expansion {
                instructions: emitter.instructions.clone(),
                cost: emitter.cost,
                changes: emitter.changes,
                when: emitter.when,
            });
        }
        if !emitter.take_next_way() {
            return best;
        }
        emitter.instructions.clear();
        (
            emitter.cost,
            emitter.busy,
            emitter.changes,
            emitter.prepared,
        ) = (0, operands, Registers::NONE, None);
    }
}

impl Emitter<'_> {
    fn action(&mut self, action: &Action) -> Option<()> {
        match *action {
            Action::Move { width, to, from } => self.copy(width, to, from),
            Action::Binary {
                operator,
                width,
                to,
                left,
                right,
            } => self.binary(operator, width, to, left, right),
            Action::Push(piece, source) => self.push(piece, source),
            Action::Call(ref call) => self.call(call),
            Action::Assembly(ref lines) => self.inherent(Opcode::Assembly(lines.clone())),
            Action::Compare {
                condition,
                width,
                left,
                right,
                is_mask,
            } => self.compare(condition, width, left, right, is_mask),
            Action::Dispatch(index) => self.dispatch(index),
            Action::Give(register, source) => self.load_source(register, source),
        }
    }

    fn choose<T: Copy>(&mut self, ways: &[T]) -> T {
        if ways.len() == 1 {
            return ways[0];
        }
        if self.choices_made == self.choices.len() {
            self.choices.push((0, ways.len()));
        }
        self.choices_made += 1;
        ways[self.choices[self.choices_made - 1].0]
    }

    fn maybe(&mut self) -> bool {
        self.choose(&[false, true])
    }

    fn take_next_way(&mut self) -> bool {
        self.choices
            .truncate(std::mem::take(&mut self.choices_made));
        while let Some((taken, count)) = self.choices.pop() {
            if taken + 1 < count {
                self.choices.push((taken + 1, count));
                return true;
            }
        }
        false
    }

    fn add(&mut self, instruction: Instruction) -> Option<()> {
        self.cost += instruction.cost().weighed(self.surroundings.frequency);
        self.changes |= instruction.changes();
        self.instructions.push(instruction);
        (self.cost < self.cost_to_beat).then_some(())
    }

    fn emit(&mut self, opcode: Opcode, mode: Mode) -> Option<()> {
        self.add(Instruction::new(opcode, mode, Span::default()))
    }

    fn inherent(&mut self, opcode: Opcode) -> Option<()> {
        self.emit(opcode, Mode::Inherent)
    }

    fn save_live_registers(&mut self, can_save: bool) -> Option<()> {
        let saved = self.changes & (self.surroundings.live | self.surroundings.plan.reserved);
        if saved.is_empty() {
            return (self.cost < self.cost_to_beat).then_some(());
        }
        can_save.then_some(())?;
        self.inherent(Opcode::Push(saved))?;
        self.instructions.rotate_right(1);
        self.inherent(Opcode::Pull(saved))?;
        self.changes = self.changes - saved;
        Some(())
    }

    /// An index register to work in: the first that is free, or one whose operand this step may
    /// have finished with.
    fn scratch(&mut self) -> Register {
        let taken = self.surroundings.live | self.surroundings.plan.reserved;
        let (mut ways, mut count, mut has_free) = ([Register::X; 3], 0, false);
        for register in Register::INDEX
            .into_iter()
            .filter(|&register| !taken.overlaps(register))
        {
            if self.busy.overlaps(register) || !std::mem::replace(&mut has_free, true) {
                (ways[count], count) = (register, count + 1);
            }
        }
        let chosen = if count > 0 {
            self.choose(&ways[..count])
        } else {
            self.choose(&[Register::X, Register::Y])
        };
        self.busy |= chosen;
        chosen
    }

    fn accumulator(&mut self) -> Register {
        self.choose(&[Register::B, Register::A])
    }
}
