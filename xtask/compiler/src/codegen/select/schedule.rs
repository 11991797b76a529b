//! Orders each block so that values are computed just before they are used, which keeps them in an
//! accumulator.

use crate::ir::{Function, Instruction, Op, Operand, Operator, Table, Value};
use crate::optimise::Aliases;

struct Scheduler {
    /// Instructions held back, each with the number of operations in its tree.
    waiting: Table<Value, Option<(Instruction, u32)>>,
    waiting_order: Vec<Value>,
    output: Vec<Instruction>,
}

pub fn schedule(function: &mut Function) {
    let (use_counts, memory) = (function.use_counts(), Aliases::of(function));
    let mut scheduler = Scheduler {
        waiting: function.widths.alike(None),
        waiting_order: Vec::new(),
        output: Vec::new(),
    };
    let mut last_used_in = function.widths.alike(None);
    for id in function.blocks.ids() {
        let block = &mut function.blocks[id];
        let mut note_use = |operand: Operand| {
            if let Some(value) = operand.value() {
                last_used_in[value] = Some(id);
            }
        };
        block.instructions[block.phi_count()..]
            .iter()
            .for_each(|instruction| instruction.op.operands(&mut note_use));
        block.exit.operands(note_use);
        for instruction in std::mem::take(&mut block.instructions) {
            let can_move = instruction.op.is_arithmetic()
                || matches!(
                    instruction.op,
                    Op::Load {
                        is_volatile: false,
                        ..
                    }
                );
            let is_in_tree =
                |value: Value| use_counts[value] == 1 && last_used_in[value] == Some(id);
            match instruction
                .result
                .filter(|&value| can_move && (is_in_tree(value) || is_increment(&instruction.op)))
            {
                Some(value) => scheduler.hold(value, instruction),
                None if instruction.op.is_phi() => scheduler.output.push(instruction),
                None => {
                    let must_precede = |held: &Op| match (&instruction.op, held) {
                        (Op::Call(_) | Op::Assembly(_), _) => !is_increment(held),
                        (&Op::Store { address, width, .. }, &Op::Load { address: read, .. }) => {
                            memory.may_overlap(address, width, read)
                        }
                        _ => false,
                    };
                    let operands = scheduler.held_operands(&instruction.op);
                    scheduler.release_where(&operands, must_precede);
                    scheduler.release(instruction);
                }
            }
        }
        let mut for_exit = Vec::new();
        block
            .exit
            .operands(|operand| for_exit.extend(operand.value()));
        scheduler.release_where(&for_exit, |_| true);
        for_exit
            .into_iter()
            .rev()
            .for_each(|value| scheduler.release_value(value));
        block.instructions = std::mem::take(&mut scheduler.output);
    }
}

/// Such an addition waits as long as it can, so that `i + 1` can take the place of `i`.
fn is_increment(op: &Op) -> bool {
    matches!(op, Op::Binary(Operator::Add, _, Operand::Constant(_)))
}

impl Scheduler {
    fn size(&self, value: Value) -> u32 {
        self.waiting[value].as_ref().map_or(0, |(_, size)| *size)
    }

    fn hold(&mut self, value: Value, instruction: Instruction) {
        /// Bounds the recursion over trees, and the time spent looking through them.
        const MOST_HELD: usize = 64;
        let own = u32::from(matches!(instruction.op, Op::Binary(..)));
        let size = self
            .held_operands(&instruction.op)
            .iter()
            .fold(own, |size, &operand| {
                size.saturating_add(self.size(operand))
            });
        self.waiting[value] = Some((instruction, size));
        self.waiting_order.push(value);
        if self.waiting_order.len() > MOST_HELD {
            let oldest = self.waiting_order.remove(0);
            self.release_value(oldest);
        }
    }

    /// In the order in which to compute them: an address before what is stored there, else the
    /// largest or last first.
    fn held_operands(&self, op: &Op) -> Vec<Value> {
        let mut values = Vec::new();
        op.operands(|operand| {
            values.extend(
                operand
                    .value()
                    .filter(|&value| self.waiting[value].is_some()),
            )
        });
        if !matches!(op, Op::Store { .. }) {
            values.reverse();
        }
        if matches!(
            op,
            Op::Binary(
                Operator::Add | Operator::And | Operator::Or | Operator::Xor,
                ..
            )
        ) {
            values.sort_by_key(|&value| std::cmp::Reverse(self.size(value)));
        }
        values
    }

    fn release(&mut self, instruction: Instruction) {
        self.held_operands(&instruction.op)
            .into_iter()
            .for_each(|operand| self.release_value(operand));
        self.output.push(instruction);
    }

    fn release_value(&mut self, value: Value) {
        if let Some((instruction, _)) = self.waiting[value].take() {
            self.release(instruction);
        }
    }

    /// Releases what `is_due` picks, apart from the trees of `spared`, which the caller releases
    /// next.
    fn release_where(&mut self, spared: &[Value], is_due: impl Fn(&Op) -> bool) {
        self.waiting_order
            .retain(|&value| self.waiting[value].is_some());
        let mut spared = spared.to_vec();
        let mut due = Vec::new();
        for &value in self.waiting_order.iter().rev() {
            let Some((held, _)) = &self.waiting[value] else {
                continue;
            };
            if spared.contains(&value) || is_due(&held.op) {
                due.extend((!spared.contains(&value)).then_some(value));
                spared.extend(self.held_operands(&held.op));
            }
        }
        due.into_iter()
            .rev()
            .for_each(|value| self.release_value(value));
    }
}
