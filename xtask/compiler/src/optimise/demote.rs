//! Demotion, the opposite of promotion: sends the values that pass into and out of some blocks
//! through stack slots.
//!
//! ```text
//! b1: v1:Byte = Phi[0] v0                     b0: StoreByte &s0+0, v0
//!     Jump b2                     becomes     b1: v1:Byte = Load &s0+0
//! b2: Return v1                                   StoreByte &s1+0, v1
//!                                                 Jump b2
//!                                             b2: v2:Byte = Load &s1+0
//!                                                 Return v2
//! ```
//!
//! No other block then names such a block or its values, so it can be copied freely.

use crate::ir::{
    BlockId, Builder, Function, Holder, Instruction, Object, Op, Operand, Table, Value, Width,
};
use crate::source::Span;

pub fn demote_around(function: &mut Function, blocks: &[BlockId]) {
    let mut is_chosen = function.blocks.alike(false);
    let mut loses_phis = function.blocks.alike(false);
    for &block in blocks {
        is_chosen[block] = true;
        loses_phis[block] = true;

        // A successor's phis would need an input for each copy.
        for successor in function.blocks[block].exit.targets() {
            loses_phis[successor] = true;
        }
    }

    for block in function.blocks.ids() {
        if loses_phis[block] {
            demote_phis(function, block);
        }
    }

    let mut demoted = function.widths.alike(None);
    for block in function.blocks.ids() {
        if is_chosen[block] {
            store_results(function, block, &mut demoted);
        }
    }
    reload_in_other_blocks(function, &demoted);
    rebind_in_other_blocks(function, &demoted);
}

/// Where a value has been stored, and by which block.
#[derive(Clone, Copy)]
struct Demoted {
    address: Operand,
    defining_block: BlockId,
}

type DemotedValues = Table<Value, Option<Demoted>>;

/// Each phi becomes a load of a new slot, which every predecessor stores its input in.
fn demote_phis(function: &mut Function, block: BlockId) {
    for position in 0..function.blocks[block].phi_count() {
        let phi = function.blocks[block].instructions[position].clone();
        let (Op::Phi(inputs), Some(width)) = (&phi.op, function.result_width(&phi)) else {
            continue;
        };

        let address = function.add_temporary(width.size() as u16);
        function.blocks[block].instructions[position].op = Op::load(address);
        for &(source, input) in inputs {
            let span = phi.span.marked(function.note_end_of(source));
            Builder::new(function, source, span).perform(Op::store(width, address, input));
        }
    }
}

/// Stores each value that a block defines in a new slot, at the end of the block.
fn store_results(function: &mut Function, block: BlockId, demoted: &mut DemotedValues) {
    for instruction in function.blocks[block].instructions.clone() {
        let Some(value) = instruction.result else {
            continue;
        };

        let width = function.widths[value];
        let address = function.add_temporary(width.size() as u16);
        let span = instruction.span.marked(function.note_end_of(block));
        let mut builder = Builder::new(function, block, span);
        builder.perform(Op::store(width, address, Operand::Value(value)));

        demoted[value] = Some(Demoted {
            address,
            defining_block: block,
        });
    }
}

/// Gives each use of a demoted value, outside the block that defines it, a load of its own.
fn reload_in_other_blocks(function: &mut Function, demoted: &DemotedValues) {
    // A phi uses its input at the end of a predecessor, so its load goes there. Those loads wait
    // until the end, since that may be any block.
    let mut loads_for_phis = Vec::new();

    for id in function.blocks.ids() {
        let block = &mut function.blocks[id];
        let mut reloader = Reloader {
            demoted,
            widths: &mut function.widths,
            span: block.exit_span,
        };

        for (source, input) in block.phis_mut().flatten() {
            if let Some(load) = reloader.reload(input, *source) {
                loads_for_phis.push((*source, load));
            }
        }

        // All other loads go at the start of the block, after its phis.
        let start = block.phi_count();
        let mut loads = Vec::new();
        let mut reload = |operand: &mut Operand| loads.extend(reloader.reload(operand, id));
        for instruction in &mut block.instructions[start..] {
            instruction.op.operands_mut(&mut reload);
        }
        block.exit.operands_mut(&mut reload);
        block.instructions.splice(start..start, loads);
    }

    for (source, load) in loads_for_phis {
        function.blocks[source].instructions.push(load);
    }
}

/// Notes look in the slots too, and promotion will tell them what is there.
fn rebind_in_other_blocks(function: &mut Function, demoted: &DemotedValues) {
    for id in function.blocks.ids() {
        for binding in function.blocks[id].bindings_mut() {
            if let Some(demoted) = binding.value().and_then(|value| demoted[value])
                && demoted.defining_block != id
                && let Operand::Address(Object::Slot(slot), _) = demoted.address
            {
                binding.holder = Holder::Demoted(slot);
            }
        }
    }
}

struct Reloader<'a> {
    demoted: &'a DemotedValues,
    widths: &'a mut Table<Value, Width>,
    span: Span,
}

impl Reloader<'_> {
    /// If an operand of `user` is a demoted value from another block, replaces it by a new value
    /// and gives the load that defines that.
    fn reload(&mut self, operand: &mut Operand, user: BlockId) -> Option<Instruction> {
        let value = operand.value()?;
        let demoted = self.demoted[value]?;
        if demoted.defining_block == user {
            return None;
        }

        let reloaded = self.widths.push(self.widths[value]);
        *operand = Operand::Value(reloaded);

        let op = Op::load(demoted.address);
        Some(Instruction::defining(reloaded, op, self.span))
    }
}
