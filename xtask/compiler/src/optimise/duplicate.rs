//! Tail duplication: gives an edge its own copy of the block that it leads to. Jump threading, loop
//! rotation and the splitting of returns differ only in the edges that they choose.
//!
//! ```text
//! a   b                   a    b
//!  \ /       becomes      |    |
//!   c                     c'   c
//! ```
//!
//! A copy defines the block's values a second time, which SSA does not allow. So those values are
//! first demoted to slots, and promoted again afterwards, which places the phis that are needed.

use super::clean::clean;
use super::demote::demote_around;
use super::promote::promote;
use super::ranges::{Ranges, decide};
use crate::ir::{Assembly, Block, BlockId, Exit, Function, Module, Op, Operand, input_from};
use crate::sorted::SortedMap;

/// A call takes about as much room as this many other operations.
const CALL_SIZE: usize = 4;

/// An edge that is to get its own copy of `block`.
pub struct Duplication {
    pub from: BlockId,
    pub block: BlockId,
    /// Whether the test that ends the block holds on this edge, if that is known.
    pub outcome: Option<bool>,
}

/// What it costs to copy a block, in operations that take machine instructions.
pub fn size(block: &Block) -> usize {
    let mut size = 0;
    for instruction in &block.instructions {
        size += match instruction.op {
            Op::Phi(_) | Op::Extend(..) | Op::Truncate(..) => 0,
            Op::Call(_) | Op::Assembly(_) => CALL_SIZE,
            _ => 1,
        };
    }
    size
}

/// Whether the test that ends `block` must hold, or must fail, when it is entered from `from`.
pub fn outcome_on_entry(
    function: &Function,
    ranges: &Ranges,
    from: BlockId,
    block: BlockId,
) -> Option<bool> {
    let Exit::Branch { test, .. } = function.blocks[block].exit else {
        return None;
    };

    let on_edge = |operand| ranges.on_edge(function, operand, test.width, from, block);
    let range_of = |operand| match definition_in(&function.blocks[block], operand) {
        Some(Op::Phi(inputs)) => on_edge(input_from(inputs, from)),
        Some(_) => ranges.at(operand, test.width, block),
        None => on_edge(operand),
    };
    decide(test.condition, range_of(test.left), range_of(test.right))
}

fn definition_in(block: &Block, operand: Operand) -> Option<&Op> {
    let value = operand.value()?;
    let mut instructions = block.instructions.iter();
    let definition = instructions.find(|instruction| instruction.result == Some(value))?;
    Some(&definition.op)
}

/// Makes the copies, and says whether there were any.
pub fn duplicate(function: &mut Function, module: &Module, duplications: &[Duplication]) -> bool {
    // A copy of assembly would define its labels twice, and its slots cannot be promoted.
    let has_label = function.assemblies().any(Assembly::has_label);
    if duplications.is_empty() || function.has_assembly() || has_label {
        return false;
    }

    let blocks: Vec<_> = duplications.iter().map(|edge| edge.block).collect();
    demote_around(function, &blocks);

    // All copies are made before any edge moves, since one of these blocks may lead to another.
    let mut copies = Vec::new();
    for duplication in duplications {
        copies.push(copy_block(function, duplication));
    }
    for (duplication, copy) in duplications.iter().zip(copies) {
        let exit = &mut function.blocks[duplication.from].exit;
        exit.retarget(duplication.block, copy);
    }

    // Phis of blocks that can no longer be reached must go before new ones are placed.
    clean(function);
    promote(function, module);
    true
}

/// Adds a copy that defines values of its own, and gives its number.
fn copy_block(function: &mut Function, duplication: &Duplication) -> BlockId {
    let mut copy = function.blocks[duplication.block].clone();

    let mut new_values = SortedMap::new();
    for instruction in &mut copy.instructions {
        if let Some(old) = instruction.result {
            let new = function.widths.push(function.widths[old]);
            new_values.insert(old, new);
            instruction.result = Some(new);
        }
    }
    let rename = |operand: &mut Operand| {
        if let Operand::Value(old) = *operand
            && let Some(&new) = new_values.get(&old)
        {
            *operand = Operand::Value(new);
        }
    };
    copy.operands_mut(rename);
    copy.noted_operands_mut(rename);
    function.mark_afresh(&mut copy);

    if let Exit::Branch { yes, no, .. } = copy.exit
        && let Some(holds) = duplication.outcome
    {
        copy.exit = Exit::decided(holds, yes, no);
    }
    function.blocks.push(copy)
}
