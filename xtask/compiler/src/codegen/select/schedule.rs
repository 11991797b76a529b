//! Orders each block so that values are computed just before they are used, which keeps them in an
//! accumulator.
//!
//! ```text
//! a = x & 7     ldb x / andb #7 / stb ,s                   b = y ^ 1    ldb y / eorb #1
//! b = y ^ 1     ldb y / eorb #1                 becomes    store p, b   stb p
//! store p, b    stb p                                      a = x & 7    ldb x / andb #7
//! store q, a    ldb ,s / stb q                             store q, a   stb q
//! ```
//!
//! An instruction with no effect and one use is *held* back, and *released* when its user is. The
//! held instructions thus form expression trees. This relies on alias analysis to tell which stores
//! a held load must not pass.

use crate::ir::{Block, BlockId, Function, Instruction, Op, Operand, Operator, Table, Value};
use crate::optimise::Aliases;
use crate::sorted::sort_by_key;
use std::cmp::Reverse;

/// Bounds the recursion over trees, and the time spent looking through them.
const MOST_HELD: usize = 64;

struct Scheduler {
    aliases: Aliases,
    use_counts: Table<Value, u32>,
    /// Of the blocks seen so far, the last that uses each value other than in a phi.
    last_used_in: Table<Value, Option<BlockId>>,
    held: Table<Value, Option<Held>>,
    /// Oldest first. It may still list values that have been released.
    held_order: Vec<Value>,
    output: Vec<Instruction>,
}

#[derive(Clone)]
struct Held {
    instruction: Instruction,
    /// The number of binary operations in its tree.
    tree_size: u32,
}

pub fn schedule(function: &mut Function) {
    let mut scheduler = Scheduler {
        aliases: Aliases::of(function),
        use_counts: function.use_counts(),
        last_used_in: function.widths.alike(None),
        held: function.widths.alike(None),
        held_order: Vec::new(),
        output: Vec::new(),
    };
    for id in function.blocks.ids() {
        scheduler.schedule_block(id, &mut function.blocks[id]);
    }
}

/// Such an addition waits as long as it can, so that `i + 1` can take the place of `i`.
fn is_increment(op: &Op) -> bool {
    matches!(op, Op::Binary(Operator::Add, _, Operand::Constant(_)))
}

/// Whether a held operation has to be released before `next`.
fn must_precede(held: &Op, next: &Op, aliases: &Aliases) -> bool {
    match (held, next) {
        // A call may change any memory, and most registers that would hold the operands.
        (_, Op::Call(_) | Op::Assembly(_)) => !is_increment(held),
        (&Op::Load { address: read, .. }, &Op::Store { address, width, .. }) => {
            aliases.may_overlap(address, width, read)
        }
        _ => false,
    }
}

impl Scheduler {
    fn schedule_block(&mut self, id: BlockId, block: &mut Block) {
        self.note_uses(id, block);

        for instruction in std::mem::take(&mut block.instructions) {
            if let Some(value) = instruction.result
                && self.can_hold(value, &instruction.op, id)
            {
                self.hold(value, instruction);
            } else if instruction.op.is_phi() {
                self.output.push(instruction);
            } else {
                let operands = self.held_operands(&instruction.op);
                self.release_others(operands, |held, aliases| {
                    must_precede(held, &instruction.op, aliases)
                });
                self.release(instruction);
            }
        }

        // Nothing stays held past the block. What the exit needs comes last of all.
        let mut exit_operands = Vec::new();
        block
            .exit
            .operands(|operand| exit_operands.extend(operand.value()));
        self.release_others(exit_operands.clone(), |_, _| true);
        for &value in exit_operands.iter().rev() {
            self.release_value(value);
        }

        block.instructions = std::mem::take(&mut self.output);
    }

    fn note_uses(&mut self, id: BlockId, block: &Block) {
        let mut note_use = |operand: Operand| {
            if let Some(value) = operand.value() {
                self.last_used_in[value] = Some(id);
            }
        };
        for instruction in &block.instructions[block.phi_count()..] {
            instruction.op.operands(&mut note_use);
        }
        block.exit.operands(note_use);
    }

    fn can_hold(&self, value: Value, op: &Op, block: BlockId) -> bool {
        let can_move = op.is_arithmetic() || op.plain_load_address().is_some();
        let has_one_use_here =
            self.use_counts[value] == 1 && self.last_used_in[value] == Some(block);
        can_move && (has_one_use_here || is_increment(op))
    }

    fn hold(&mut self, value: Value, instruction: Instruction) {
        let mut tree_size = u32::from(matches!(instruction.op, Op::Binary(..)));
        for operand in self.held_operands(&instruction.op) {
            tree_size = tree_size.saturating_add(self.tree_size(operand));
        }
        self.held[value] = Some(Held {
            instruction,
            tree_size,
        });
        self.held_order.push(value);

        if self.held_order.len() > MOST_HELD {
            let oldest = self.held_order.remove(0);
            self.release_value(oldest);
        }
    }

    fn tree_size(&self, value: Value) -> u32 {
        self.held[value].as_ref().map_or(0, |held| held.tree_size)
    }

    /// In the order in which to compute them.
    fn held_operands(&self, op: &Op) -> Vec<Value> {
        let mut values = Vec::new();
        op.operands(|operand| values.extend(operand.value()));
        values.retain(|&value| self.held[value].is_some());

        // The operand that is computed last stays in the accumulator. That should be the left one,
        // or for a store the value, which follows the address.
        if !matches!(op, Op::Store { .. }) {
            values.reverse();
        }
        // If either side will do, the larger goes first, while more registers are free.
        if let Op::Binary(Operator::Add | Operator::And | Operator::Or | Operator::Xor, ..) = op {
            sort_by_key(&mut values, |&value| Reverse(self.tree_size(value)));
        }
        values
    }

    /// Puts an instruction in the output, after the trees of its operands.
    fn release(&mut self, instruction: Instruction) {
        for operand in self.held_operands(&instruction.op) {
            self.release_value(operand);
        }
        self.output.push(instruction);
    }

    fn release_value(&mut self, value: Value) {
        if let Some(held) = self.held[value].take() {
            self.release(held.instruction);
        }
    }

    /// Releases what `is_due` picks, apart from the trees of `coming`, which the caller is about to
    /// release.
    fn release_others(&mut self, mut coming: Vec<Value>, is_due: impl Fn(&Op, &Aliases) -> bool) {
        self.held_order.retain(|&value| self.held[value].is_some());

        // Going from the newest meets the root of each tree before its operands, which will be
        // released along with it.
        let mut roots = Vec::new();
        for &value in self.held_order.iter().rev() {
            let Some(held) = &self.held[value] else {
                continue;
            };
            if !coming.contains(&value) {
                if !is_due(&held.instruction.op, &self.aliases) {
                    continue;
                }
                roots.push(value);
            }
            coming.extend(self.held_operands(&held.instruction.op));
        }

        for &root in roots.iter().rev() {
            self.release_value(root);
        }
    }
}
