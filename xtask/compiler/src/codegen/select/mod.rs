//! From the IR to steps. Relies on the optimiser's last passes: no longs, no switches, and only
//! those operators that the 6809 has.

mod folding;
mod operands;
mod schedule;

use super::linkage::{Linkage, Passing, pushed_size};
use super::machine::{Exit as MachineExit, When, frequencies};
use super::steps::{
    Action, Address, Arrival, CallStep, Place, Plan, Source, Step, StepBlock, Variable,
};
use super::unreliable::Unreliable;
use crate::ir::{
    BlockId, Call, Exit, Flow, Frame, Function, Instruction, Module, Object, Op, Operand, Operator,
    SymbolId, Table, Value, Width, input_from,
};
use crate::optimise::Ranges;
use crate::register::{Register, Registers};
use crate::source::Span;
use operands::Reach;

struct Selector<'a> {
    module: &'a Module,
    function: &'a Function,
    linkages: &'a Table<SymbolId, Option<Linkage>>,
    unreliable: &'a Unreliable,
    linkage: &'a Linkage,
    definitions: Table<Value, Option<Op>>,
    is_folded: Table<Value, bool>,
    ranges: Ranges<'a>,
    /// For each phi, the variable that its block's predecessors assign.
    incoming: Table<Value, Variable>,
    plan: Plan,
    block: BlockId,
    span: Span,
}

/// With `is_free`, the parameters of `linkage` are only a proposal.
pub fn select(
    mut function: Function,
    module: &Module,
    linkages: &Table<SymbolId, Option<Linkage>>,
    unreliable: &Unreliable,
    linkage: &Linkage,
    is_free: bool,
) -> Plan {
    split_edges_into_phis(&mut function);
    schedule::schedule(&mut function);
    let (flow, definitions) = (Flow::of(&function), function.definitions());
    let mut plan = Plan {
        blocks: frequencies(&flow)
            .values()
            .map(|&frequency| StepBlock {
                frequency,
                ..StepBlock::default()
            })
            .collect(),
        widths: function.widths.values().copied().collect(),
        slots: function.slots.clone(),
        parameters: arrivals(linkage, is_free)
            .into_iter()
            .map(|arrival| (None, arrival))
            .collect(),
        reserved: if function.has_assembly() {
            Register::U.set()
        } else {
            Registers::NONE
        },
        kept: if is_free || function.is_interrupt {
            Registers::NONE
        } else {
            Registers::KEPT
        },
    };
    let incoming = function
        .widths
        .values()
        .map(|&width| plan.widths.push(width))
        .collect();
    let is_folded = folding::folded_values(&function, &flow, &definitions);
    let (function, ranges, span) = (&function, Ranges::of(&function, &flow), function.span);
    let mut selector = Selector {
        module,
        function,
        linkages,
        unreliable,
        linkage,
        definitions,
        is_folded,
        ranges,
        incoming,
        plan,
        block: flow.order[0],
        span,
    };
    for &id in &flow.order {
        selector.block = id;
        function.blocks[id]
            .instructions
            .iter()
            .for_each(|instruction| selector.instruction(instruction));
        selector.exit();
    }
    selector.plan
}

/// Gives the copies for each phi a block of their own to stand in.
fn split_edges_into_phis(function: &mut Function) {
    for from in function.blocks.ids() {
        if !matches!(function.blocks[from].exit, Exit::Jump(_)) {
            for to in function.blocks[from].exit.targets() {
                if function.blocks[to].phi_count() > 0 {
                    function.split_edge(from, to);
                }
            }
        }
    }
}

fn arrivals(linkage: &Linkage, is_free: bool) -> Vec<Arrival> {
    let mut offset = 0u16;
    let arrive = |passing: &Passing| match *passing {
        Passing::Register(register) if !is_free => Arrival::Register(register),
        Passing::Stack(piece) if !is_free => {
            offset = offset.wrapping_add(pushed_size(piece));
            Arrival::Stack(offset.wrapping_sub(piece.width().size() as u16))
        }
        _ => Arrival::Free,
    };
    linkage.parameters.iter().map(arrive).collect()
}

impl Selector<'_> {
    fn add(&mut self, action: Action) {
        self.plan.blocks[self.block].steps.push(Step {
            action,
            span: self.span,
        });
    }

    fn instruction(&mut self, instruction: &Instruction) {
        self.span = instruction.span;
        let result = instruction.result.map(|value| {
            (
                value,
                self.function.widths[value],
                Place::whole(Variable(value.0)),
            )
        });
        match (&instruction.op, result) {
            (_, Some((value, ..))) if self.is_folded[value] => {}
            (Op::Call(call), _) => self.call(call, result.map(|(_, width, to)| (width, to))),
            (Op::Assembly(lines), _) => self.add(Action::Assembly(lines.clone())),
            (
                &Op::Store {
                    width,
                    address,
                    value,
                    is_volatile,
                },
                _,
            ) => {
                let to = Place::Memory(Address {
                    is_volatile,
                    ..self.address(address)
                });
                match self.folded(value) {
                    Some(update @ Op::Binary(..)) => self.compute(&update, width, to),
                    _ => self.compute(&Op::Copy(value), width, to),
                }
            }
            (&Op::Parameter(index), Some((value, width, to))) => {
                self.plan.parameters[index].0 = Some(self.incoming[value]);
                self.add(Action::Move {
                    width,
                    to,
                    from: Source::Plain(Place::whole(self.incoming[value])),
                });
            }
            (Op::Phi(_), Some((value, width, to))) => self.add(Action::Move {
                width,
                to,
                from: Source::Plain(Place::whole(self.incoming[value])),
            }),
            (op, Some((_, width, to))) => self.compute(op, width, to),
            (_, None) => {}
        }
    }

    fn compute(&mut self, op: &Op, width: Width, mut to: Place) {
        let Op::Binary(operator, left, right) = *op else {
            let from = self.view(op, width, Reach::Indexed);
            return self.add(Action::Move { width, to, from });
        };
        let reach = if width == Width::Word && operator != Operator::Add {
            Reach::Pointer
        } else {
            Reach::Indexed
        };
        let mut right = self.source(
            right,
            if operator.is_shift() {
                Width::Byte
            } else {
                width
            },
            reach,
        );
        let mut left = self.source(left, width, Reach::Indexed);
        let is_operand = |side: Source| match operator {
            Operator::Carry | Operator::Borrow => side.plain().is_some(),
            Operator::Add | Operator::Subtract => side.plain().is_some() || side.halves().is_some(),
            _ => width == Width::Byte || operator.is_shift() || side.halves().is_some(),
        };
        // What the last step computed may still be in its accumulator, even if its home is the
        // stack.
        let is_fresh = self.plan.blocks[self.block]
            .steps
            .last()
            .and_then(|last| last.action.destination())
            .map(Source::Plain)
            == Some(right);
        if (is_fresh || !is_operand(right)) && operator.commutes() && is_operand(left) {
            (left, right) = (right, left);
        } else if !is_operand(right) && (operator, left.number()) != (Operator::Subtract, Some(0)) {
            right = Source::Plain(Place::whole(self.in_variable(right, width)));
        }
        // Memory is a destination only for an update in place.
        let stored = Some(to).filter(|to| {
            matches!(to, Place::Memory(_)) && ![left, right].contains(&Source::Plain(*to))
        });
        if stored.is_some() {
            to = Place::whole(self.plan.widths.push(width));
        }
        self.add(Action::Binary {
            operator,
            width,
            to,
            left,
            right,
        });
        if let Some(memory) = stored {
            self.add(Action::Move {
                width,
                to: memory,
                from: Source::Plain(to),
            });
        }
    }

    fn call(&mut self, call: &Call, result: Option<(Width, Place)>) {
        let known = if let Operand::Address(Object::Symbol(symbol), 0) = call.target {
            self.linkages[symbol].clone()
        } else {
            None
        };
        let pieces: Vec<_> = call.arguments.iter().map(|(piece, _)| *piece).collect();
        let linkage = known.unwrap_or_else(|| {
            Linkage::of(&call.convention, &pieces, result.map(|(width, _)| width))
        });
        let (mut arguments, mut stack_bytes) = (Vec::new(), 0i16);
        for (&(piece, operand), passing) in call.arguments.iter().zip(&linkage.parameters).rev() {
            match *passing {
                Passing::Register(register) => {
                    let mut source = self.source(operand, piece.width(), Reach::Fixed);
                    // The way to D is through an index register, and other arguments may fill them
                    // all.
                    if register == Register::D && matches!(source, Source::SlotAddress(..)) {
                        source = Source::Plain(Place::whole(self.in_variable(source, Width::Word)));
                    }
                    arguments.push((register, source));
                }
                Passing::Stack(pushed) => {
                    let source = self.source(operand, piece.width(), Reach::Indexed);
                    self.push_early(Action::Push(pushed, source));
                    stack_bytes = stack_bytes.wrapping_add(pushed_size(pushed) as i16);
                }
                Passing::Dropped => {}
            }
        }
        let target = match self.source(call.target, Width::Word, Reach::Indexed) {
            Source::Plain(fixed @ Place::Constant(_)) => fixed,
            pointer => Place::whole(self.in_variable(pointer, Width::Word)),
        };
        let result = linkage.result.zip(result.map(|(_, to)| to));
        self.add(Action::Call(Box::new(CallStep {
            target,
            arguments,
            stack_bytes,
            result,
            changes: linkage.changes,
            // A function with a frame pointer can only trust its callees to keep that.
            unreliable: self.unreliable.after(call) - self.plan.reserved,
        })));
    }

    /// Pushes an argument as soon as it is known, so that it need not wait in a variable.
    fn push_early(&mut self, push: Action) {
        let needed = push.variables_read();
        let steps = &mut self.plan.blocks[self.block].steps;
        let can_pass = |step: &&Step| {
            step.action
                .assigned()
                .is_some_and(|assigned| !needed.contains(&assigned))
                && !matches!(step.action, Action::Call(_))
        };
        let position = steps.len() - steps.iter().rev().take_while(can_pass).count();
        let follows_its_cause = position > 0
            && (!needed.is_empty() || matches!(steps[position - 1].action, Action::Push(..)));
        steps.insert(
            if follows_its_cause {
                position
            } else {
                steps.len()
            },
            Step {
                action: push,
                span: self.span,
            },
        );
    }

    fn exit(&mut self) {
        let block = &self.function.blocks[self.block];
        self.span = block.exit_span;
        let exit = match block.exit {
            Exit::Jump(target) => {
                self.assign_phis(target);
                MachineExit::Jump(target)
            }
            Exit::Branch { test, yes, no } => {
                let mask = match self.folded(test.left) {
                    Some(Op::Binary(Operator::And, left, right)) => Some((left, right)),
                    _ => None,
                };
                let (left, right) = mask.unwrap_or((test.left, test.right));
                let (right, left) = (
                    self.place(right, test.width, Reach::Indexed),
                    self.source(left, test.width, Reach::Indexed),
                );
                self.add(Action::Compare {
                    condition: test.condition,
                    width: test.width,
                    left,
                    right,
                    is_mask: mask.is_some(),
                });
                MachineExit::Branch(When::Ordered(test.condition), yes, no)
            }
            Exit::Table { index, ref targets } => {
                let index = self.place(index, Width::Byte, Reach::Indexed);
                self.add(Action::Dispatch(index));
                MachineExit::Table(targets.clone())
            }
            Exit::Fork {
                next,
                ref side_entries,
            } => MachineExit::Fork(next, side_entries.clone()),
            Exit::Return(value) => match value.zip(self.linkage.result).zip(self.function.result) {
                Some(((value, register), width)) => {
                    let source = self.source(value, width, Reach::Indexed);
                    self.add(Action::Give(register, source));
                    MachineExit::Return(register.set())
                }
                // Assembly may have left a result in any register.
                None => MachineExit::Return(if self.function.frame == Frame::Pointer {
                    Registers::SCRATCH
                } else {
                    Registers::NONE
                }),
            },
            Exit::Switch { .. } | Exit::Unreachable => MachineExit::None,
        };
        let planned = &mut self.plan.blocks[self.block];
        (planned.exit, planned.exit_span) = (exit, self.span);
    }

    fn assign_phis(&mut self, target: BlockId) {
        for instruction in &self.function.blocks[target].instructions {
            let (Op::Phi(inputs), Some(value)) = (&instruction.op, instruction.result) else {
                break;
            };
            self.compute(
                &Op::Copy(input_from(inputs, self.block)),
                self.function.widths[value],
                Place::whole(self.incoming[value]),
            );
        }
    }
}
