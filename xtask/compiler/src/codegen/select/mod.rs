//! Instruction selection: turns a function of the IR into a plan of steps.
//!
//! ```text
//! v1 = add p, 3
//! v2 = load v1       become the one step    v3 = n + [p + 3]    and in the end    addb 3,x
//! v3 = add n, v2
//! ```
//!
//! `schedule` first orders each block, and `folding` decides which values, like `v1` and `v2`, are
//! folded into the step that uses them. Each other value becomes the variable of the same number.
//! A phi becomes copies, which `coalesce` mostly removes.
//!
//! It relies on the optimiser's last passes: no longs, no switches, and only those operators that
//! the 6809 has.

mod addresses;
mod calls;
mod carries;
mod exits;
mod folding;
mod late_steps;
mod operands;
mod schedule;

use super::linkage::{Callees, Linkage, LinkageChoice, Passing, pushed_size};
use super::machine::frequencies;
use super::operand::{Place, Source, Variable};
use super::steps::{Action, Arrival, BinaryStep, Parameter, Plan, Step, StepBlock};
use crate::ir::{
    Assembly, BlockId, ENTRY, Exit, Flow, Function, Instruction, Module, Op, Operand, Operator,
    Style, Table, Value, Width,
};
use crate::optimise::Ranges;
use crate::register::{Register, Registers};
use crate::source::Span;
use operands::LoadLimit;
use std::rc::Rc;

struct Selector<'a> {
    module: &'a Module,
    function: &'a Function,
    callees: &'a Callees,
    result_register: Option<Register>,
    definitions: Table<Value, Option<Op>>,
    is_folded: Table<Value, bool>,
    ranges: Ranges<'a>,
    /// For each phi, the variable that its block's predecessors assign, and for each parameter, the
    /// one that it arrives in. Were they to assign the phi's own variable, one phi could overwrite
    /// the input of another.
    incoming: Table<Value, Variable>,
    plan: Plan,
    /// Where new steps go, and the C that they come from.
    block: BlockId,
    span: Span,
}

/// `linkage` is the standard one. If the function may have a custom one, only its result counts.
pub fn select(
    mut function: Function,
    module: &Module,
    callees: &Callees,
    linkage: &Linkage,
    choice: LinkageChoice,
) -> Plan {
    if !function.has_assembly() {
        late_steps::step_pointers_late(&mut function);
    }
    split_edges_into_phis(&mut function);
    schedule::schedule(&mut function);
    carries::branch_on_carries(&mut function);

    let flow = Flow::of(&function);
    let definitions = function.definitions();
    let mut plan = plan_without_steps(&function, &flow, linkage, choice);
    let mut incoming = Table::default();
    for &width in function.widths.values() {
        incoming.push(plan.widths.push(width));
    }

    let mut selector = Selector {
        module,
        function: &function,
        callees,
        result_register: linkage.result,
        is_folded: folding::folded_values(&function, &flow, &definitions),
        definitions,
        ranges: Ranges::of(&function, &flow),
        incoming,
        plan,
        block: ENTRY,
        span: function.span,
    };
    for &id in &flow.order {
        selector.block = id;
        for instruction in &function.blocks[id].instructions {
            selector.instruction(instruction);
        }
        selector.exit();
    }

    let Selector {
        mut plan,
        is_folded,
        ..
    } = selector;
    function.unbind(|value| is_folded[value]);
    for id in function.blocks.ids() {
        plan.blocks[id].notes = std::mem::take(&mut function.blocks[id].notes);
    }
    plan.outline = function.outline;
    plan
}

/// The copies for a phi go at the end of its block's predecessors. One that can also go elsewhere
/// needs a new block on the edge for them.
fn split_edges_into_phis(function: &mut Function) {
    for from in function.blocks.ids() {
        if matches!(function.blocks[from].exit, Exit::Jump(_)) {
            continue;
        }
        for to in function.blocks[from].exit.targets() {
            if function.blocks[to].phi_count() > 0 {
                function.split_edge(from, to);
            }
        }
    }
}

fn plan_without_steps(
    function: &Function,
    flow: &Flow,
    linkage: &Linkage,
    choice: LinkageChoice,
) -> Plan {
    let mut blocks = Table::default();
    for &frequency in frequencies(flow).values() {
        blocks.push(StepBlock {
            frequency,
            ..StepBlock::default()
        });
    }

    // Inline assembly expects the frame pointer in U.
    let reserved = if function.has_assembly() {
        Register::U.set()
    } else {
        Registers::NONE
    };

    // A custom linkage tells callers what it changes, and an interrupt saves every register itself.
    let callee_saved = if choice == LinkageChoice::Custom || function.is_interrupt {
        Registers::NONE
    } else {
        Registers::KEPT
    };

    Plan {
        blocks,
        widths: function.widths.values().copied().collect(),
        slots: function.slots.clone(),
        parameters: parameters(linkage, choice),
        reserved,
        callee_saved,
        outline: None,
    }
}

fn parameters(linkage: &Linkage, choice: LinkageChoice) -> Vec<Parameter> {
    let mut parameters = Vec::new();
    let mut stack_bytes = 0u16;
    for &passing in &linkage.parameters {
        let arrival = match (choice, passing) {
            (LinkageChoice::Custom, _) | (_, Passing::Dropped) => Arrival::Anywhere,
            (_, Passing::Register(register)) => Arrival::Register(register),
            (_, Passing::Stack(piece)) => {
                // A byte that was pushed as a word is in the second of its two bytes.
                stack_bytes = stack_bytes.wrapping_add(pushed_size(piece));
                Arrival::Stack(stack_bytes.wrapping_sub(piece.width().size() as u16))
            }
        };
        // It gets a variable if an instruction turns out to read it.
        parameters.push(Parameter {
            variable: None,
            arrival,
        });
    }
    parameters
}

/// The variable of a value that is not folded.
pub fn variable_of(value: Value) -> Variable {
    Variable(value.0)
}

impl Selector<'_> {
    fn add_step(&mut self, action: Action) {
        let step = Step {
            action,
            span: self.span,
        };
        self.plan.blocks[self.block].steps.push(step);
    }

    fn add_move(&mut self, width: Width, to: Place, from: Source) {
        self.add_step(Action::Move { width, to, from });
    }

    fn new_variable(&mut self, width: Width) -> Variable {
        self.plan.widths.push(width)
    }

    fn instruction(&mut self, instruction: &Instruction) {
        self.span = instruction.span;
        match instruction.op {
            Op::Call(ref call) => self.call(call, instruction.result),
            Op::Assembly(ref assembly) => self.assembly(assembly),
            Op::Nop => self.add_step(Action::Nop),
            Op::Store {
                width,
                address,
                value,
                is_volatile,
            } => {
                let mut address = self.address(address);
                address.is_volatile = is_volatile;
                self.store(value, width, Place::Memory(address));
            }
            ref op => {
                if let Some(value) = instruction.result
                    && !self.is_folded[value]
                {
                    self.define(value, op);
                }
            }
        }
    }

    /// Like a callee, assembly can only be trusted to keep the frame pointer.
    fn assembly(&mut self, assembly: &Rc<Assembly>) {
        let mut assembly = assembly.clone();
        if let Style::Gnu(mut registers) = assembly.style
            && registers.unreliable.overlaps(self.plan.reserved)
        {
            registers.unreliable = registers.unreliable - self.plan.reserved;
            Rc::make_mut(&mut assembly).style = Style::Gnu(registers);
        }
        self.add_step(Action::Assembly(assembly));
    }

    fn store(&mut self, value: Operand, width: Width, to: Place) {
        match self.folded(value) {
            // Such as `*p += 1`, which may be done in place.
            Some(update @ Op::Binary(..)) => self.compute(&update, width, to),
            _ => self.compute(&Op::Copy(value), width, to),
        }
    }

    fn define(&mut self, value: Value, op: &Op) {
        let width = self.function.widths[value];
        let to = Place::whole(variable_of(value));
        let incoming = self.incoming[value];
        if matches!(op, Op::Parameter(_) | Op::Phi(_)) {
            self.span.mark.make_vague();
        }

        match *op {
            Op::Parameter(index) => {
                self.plan.parameters[index].variable = Some(incoming);
                self.add_move(width, to, Source::variable(incoming));
            }
            Op::Phi(_) => self.add_move(width, to, Source::variable(incoming)),
            _ => self.compute(op, width, to),
        }
    }

    /// Adds the steps for `to = op`.
    fn compute(&mut self, op: &Op, width: Width, to: Place) {
        let Op::Binary(operator, left, right) = *op else {
            let from = self.source_for_op(op, width, LoadLimit::Indexed);
            self.add_move(width, to, from);
            return;
        };

        // D is busy with the left operand of a word operation, so it cannot hold an index for the
        // right. The operands of a sum can change places.
        let right_limit = if width == Width::Word && operator != Operator::Add {
            LoadLimit::Pointer
        } else {
            LoadLimit::Indexed
        };
        let right_width = if operator.is_shift() {
            Width::Byte
        } else {
            width
        };
        let right = self.source(right, right_width, right_limit);
        let left = self.source(left, width, LoadLimit::Indexed);

        let mut step = BinaryStep {
            operator,
            width,
            to,
            left,
            right,
            sets_carry: false,
        };
        self.arrange_operands(&mut step);

        // Memory is a destination only for an update in place. Any other result goes there from a
        // variable, so that no step has three addresses to work out.
        let is_update = step.left == Source::Plain(to) || step.right == Source::Plain(to);
        if to.is_memory() && !is_update {
            let result = self.new_variable(width);
            step.to = Place::whole(result);
            self.add_step(Action::Binary(step));
            self.add_move(width, to, Source::variable(result));
        } else {
            self.add_step(Action::Binary(step));
        }
    }

    /// The left operand is loaded into an accumulator, so it can be anything. This sees to it that
    /// the right is something that instructions can name.
    fn arrange_operands(&mut self, step: &mut BinaryStep) {
        let right_fits = fits_on_the_right(step.right, step);
        let can_swap = step.operator.commutes() && fits_on_the_right(step.left, step);
        let is_negation = step.operator == Operator::Subtract && step.left.as_number() == Some(0);

        // What the last step computed may still be in its accumulator, even if it is spilled.
        if can_swap && (!right_fits || self.was_just_computed(step.right)) {
            std::mem::swap(&mut step.left, &mut step.right);
        } else if !right_fits && !is_negation {
            step.right = Source::variable(self.in_variable(step.right, step.width));
        }
    }

    fn was_just_computed(&self, source: Source) -> bool {
        let Some(last) = self.plan.blocks[self.block].steps.last() else {
            return false;
        };
        last.action.destination().map(Source::Plain) == Some(source)
    }
}

/// Whether `expand` can take `source` as the right operand of such a step.
fn fits_on_the_right(source: Source, step: &BinaryStep) -> bool {
    let is_plain = source.plain().is_some();
    let has_halves = source.halves().is_some();
    match step.operator {
        Operator::Carry | Operator::Borrow => is_plain,
        Operator::Add | Operator::Subtract => is_plain || has_halves,
        other => step.width == Width::Byte || other.is_shift() || has_halves,
    }
}
