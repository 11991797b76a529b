//! Sinking: moves work down to the first block that needs it.
//!
//! ```text
//! dy = y[i] - y[j];                               if (dx < 8) {
//! if (dx < 8)                         becomes         dy = y[i] - y[j];
//!     use(dy);                                        use(dy); }
//! ```
//!
//! Other paths then skip the work, and its result need not wait in a register. But its operands
//! must, so the pass is speculative. It relies on alias analysis to show that nothing on the way
//! changes what a load reads.

use super::aliases::{Access, Aliases};
use crate::ir::{BlockId, Flow, Function, Instruction, Module, Op, Operand, Table, Value};

/// Work does not move past more blocks than this, which bounds the time.
const MOST_BLOCKS_PASSED: usize = 16;

pub fn sink(function: &mut Function, _: &Module) -> bool {
    let flow = Flow::of(function);
    let aliases = Aliases::of(function);
    let mut needs = Needs {
        flow: &flow,
        blocks: function.widths.alike(None),
    };
    for &block in &flow.order {
        needs.note_phis_and_exit(function, block);
    }

    // Going backwards settles every use of a value before the value itself.
    let mut has_moved_work = false;
    for &block in flow.order.iter().rev() {
        let mut kept = Vec::new();
        for mut instruction in function.take_instructions(block).into_iter().rev() {
            let mut home = block;
            if let Some(value) = instruction.result
                && let Some(later) = needs.blocks[value]
                && later != block
                && let Some(passed) = blocks_between(&flow, block, later)
                && may_move(function, &aliases, &instruction, &kept, &passed)
            {
                home = later;
            }

            if !instruction.op.is_phi() {
                instruction.op.operands(|operand| needs.note(operand, home));
            }
            if home == block {
                kept.push(instruction);
                continue;
            }

            has_moved_work |= matches!(instruction.op, Op::Binary(..) | Op::Load { .. });
            instruction.span.mark.make_vague();
            let start = function.blocks[home].phi_count();
            function.blocks[home]
                .instructions
                .insert(start, instruction);
        }

        kept.reverse();
        function.blocks[block].instructions = kept;
    }
    has_moved_work
}

struct Needs<'a> {
    flow: &'a Flow,
    /// For each value, the last block that dominates all the uses seen so far.
    blocks: Table<Value, Option<BlockId>>,
}

impl Needs<'_> {
    fn note(&mut self, operand: Operand, user: BlockId) {
        let Some(value) = operand.value() else {
            return;
        };
        let mut common = self.blocks[value].unwrap_or(user);
        while !self.flow.dominates(common, user) {
            common = self.flow.dominator(common);
        }
        self.blocks[value] = Some(common);
    }

    /// A phi uses each input at the end of the block that it comes from.
    fn note_phis_and_exit(&mut self, function: &Function, id: BlockId) {
        let block = &function.blocks[id];
        for instruction in &block.instructions {
            if let Op::Phi(inputs) = &instruction.op {
                for &(source, input) in inputs {
                    self.note(input, source);
                }
            }
        }
        block.exit.operands(|operand| self.note(operand, id));
    }
}

/// Whether an instruction may move past the `rest_of_block`, and the `passed` blocks.
fn may_move(
    function: &Function,
    aliases: &Aliases,
    instruction: &Instruction,
    rest_of_block: &[Instruction],
    passed: &[BlockId],
) -> bool {
    let address = instruction.op.plain_load_address();
    let (Some(address), Some(width)) = (address, function.result_width(instruction)) else {
        return instruction.op.is_arithmetic();
    };

    let read = Access::new(address, width);
    let is_harmless = |other: &Instruction| match other.op {
        Op::Store { address, width, .. } => !aliases.overlap(Access::new(address, width), read),
        _ => !other.op.has_effect(),
    };
    let can_pass = |instructions: &[Instruction]| instructions.iter().all(is_harmless);
    let can_pass_block = |&block: &BlockId| can_pass(&function.blocks[block].instructions);
    can_pass(rest_of_block) && passed.iter().all(can_pass_block)
}

/// The blocks on the paths from one block to another that it dominates. `None` if they are many, or
/// if `to` can run again without `from`, so that work there might be done more often.
fn blocks_between(flow: &Flow, from: BlockId, to: BlockId) -> Option<Vec<BlockId>> {
    let mut between = Vec::new();
    let mut pending = flow.predecessors[to].clone();
    while let Some(block) = pending.pop() {
        if block == to || between.len() > MOST_BLOCKS_PASSED {
            return None;
        }
        if block != from && !between.contains(&block) {
            between.push(block);
            pending.extend(&flow.predecessors[block]);
        }
    }
    Some(between)
}
