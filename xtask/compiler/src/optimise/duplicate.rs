//! Passes that give an edge its own copy of the block that it leads to.

use super::promote::promote;
use super::ranges::{Ranges, decide};
use crate::ir::{
    Block, BlockId, Exit, Flow, Function, Instruction, Module, Op, Operand, Slot, Value, input_from,
};
use std::collections::HashMap;

/// What it costs to copy a block, in operations that take instructions.
fn size(block: &Block) -> usize {
    let weight = |instruction: &Instruction| match instruction.op {
        Op::Phi(_) | Op::Extend(..) | Op::Truncate(..) => 0,
        Op::Call(_) | Op::Assembly(_) => 4,
        _ => 1,
    };
    block.instructions.iter().map(weight).sum()
}

/// The way that a block's branch must go when it is entered from `from`.
fn outcome(function: &Function, ranges: &Ranges, from: BlockId, id: BlockId) -> Option<bool> {
    let block = &function.blocks[id];
    let Exit::Branch { test, .. } = block.exit else {
        return None;
    };
    let definition = |value: Value| {
        block
            .instructions
            .iter()
            .find(|one| one.result == Some(value))
            .map(|one| &one.op)
    };
    let range = |operand: Operand| match operand.value().and_then(definition) {
        Some(Op::Phi(inputs)) => {
            ranges.along(function, input_from(inputs, from), test.width, (from, id))
        }
        Some(_) => ranges.at(operand, test.width, id),
        None => ranges.along(function, operand, test.width, (from, id)),
    };
    decide(test.condition, range(test.left), range(test.right))
}

/// Lets a path skip a test whose result it has settled, as after `a < b` is used as a number.
pub fn thread_jumps(function: &mut Function, module: &Module) -> bool {
    let flow = Flow::of(function);
    let is_candidate = |&id: &BlockId| {
        let (block, sources) = (&function.blocks[id], &flow.predecessors[id]);
        sources.len() > 1
            && size(block) == 0
            && matches!(block.exit, Exit::Branch { .. })
            && !sources.iter().any(|&from| flow.dominates(id, from))
    };
    let candidates: Vec<_> = flow.order.iter().copied().filter(is_candidate).collect();
    if candidates.is_empty() {
        return false;
    }
    let ranges = Ranges::of(function, &flow);
    let edges = candidates
        .iter()
        .flat_map(|&id| flow.predecessors[id].iter().map(move |&from| (from, id)));
    let copies = edges
        .filter_map(|(from, id)| Some((from, id, Some(outcome(function, &ranges, from, id)?))))
        .collect();
    duplicate(function, module, copies)
}

/// Turns `while` into `if` and `do`, so that a round takes one branch and the body knows that the
/// test held.
pub fn rotate_loops(function: &mut Function, module: &Module) -> bool {
    let flow = Flow::of(function);
    let (ranges, mut copies) = (Ranges::of(function, &flow), Vec::new());
    for found in flow.loops() {
        let (id, header) = (found.header, &function.blocks[found.header]);
        let entries: Vec<_> = flow.predecessors[id]
            .iter()
            .copied()
            .filter(|&from| !found.contains(from))
            .collect();
        let leaves = |block: BlockId| {
            flow.successors[block]
                .iter()
                .any(|&next| !found.contains(next))
        };
        if let (&[entry], Exit::Branch { .. }) = (&entries[..], &header.exit)
            && leaves(id)
            && !found.latches.contains(&id)
        {
            let known = outcome(function, &ranges, entry, id);
            let reads_memory = header
                .instructions
                .iter()
                .any(|one| matches!(one.op, Op::Load { .. }));
            let tests_a_counter = header.phi_count() > 0 && !reads_memory;
            if size(header) <= 1 && (known.is_some() || tests_a_counter) {
                copies.push((entry, id, known));
            }
        }
    }
    duplicate(function, module, copies)
}

/// Lets each path return its own result, rather than bring it to a common variable.
pub fn split_returns(function: &mut Function, module: &Module) -> bool {
    let flow = Flow::of(function);
    let is_bare_return = |&&id: &&BlockId| {
        matches!(function.blocks[id].exit, Exit::Return(Some(_)))
            && function.blocks[id].phi_count() > 0
            && size(&function.blocks[id]) == 0
    };
    let copies = flow
        .order
        .iter()
        .filter(is_bare_return)
        .flat_map(|&id| {
            flow.predecessors[id]
                .iter()
                .map(move |&from| (from, id, None))
        })
        .collect();
    duplicate(function, module, copies)
}

/// Each copy is an edge, and the way that the copied block's branch goes, if that is known.
fn duplicate(
    function: &mut Function,
    module: &Module,
    copies: Vec<(BlockId, BlockId, Option<bool>)>,
) -> bool {
    if copies.is_empty() || function.has_assembly() {
        return false;
    }
    isolate(function, copies.iter().map(|&(_, id, _)| id));
    let originals: Vec<Block> = copies
        .iter()
        .map(|&(_, id, _)| function.blocks[id].clone())
        .collect();
    for ((from, id, known), mut copy) in copies.into_iter().zip(originals) {
        let mut renamed: HashMap<Value, Value> = HashMap::new();
        for result in copy
            .instructions
            .iter_mut()
            .filter_map(|instruction| instruction.result.as_mut())
        {
            *result = *renamed
                .entry(*result)
                .or_insert(function.widths.push(function.widths[*result]));
        }
        copy.operands_mut(|operand| {
            *operand = operand
                .value()
                .and_then(|old| renamed.get(&old))
                .map_or(*operand, |&new| Operand::Value(new))
        });
        if let (&Exit::Branch { yes, no, .. }, Some(holds)) = (&copy.exit, known) {
            copy.exit = Exit::Jump(if holds { yes } else { no });
        }
        let copy = function.blocks.push(copy);
        function.blocks[from].exit.retarget(id, copy);
    }
    // Phis of blocks that can no longer be reached must go before new ones are placed.
    super::clean::clean(function);
    promote(function, module);
    true
}

/// Sends all that passes into and out of these blocks through slots, so that they can be copied
/// freely.
fn isolate(function: &mut Function, blocks: impl Iterator<Item = BlockId>) {
    let (mut is_chosen, mut loses_phis) =
        (function.blocks.alike(false), function.blocks.alike(false));
    for id in blocks {
        is_chosen[id] = true;
        function.blocks[id]
            .exit
            .targets()
            .into_iter()
            .chain([id])
            .for_each(|block| loses_phis[block] = true);
    }
    let new_slot = |function: &mut Function, value: Value| {
        Operand::slot(function.slots.push(Slot {
            size: function.widths[value].size() as u16,
            argument_offset: None,
        }))
    };
    let store = |function: &Function, address, value: Operand, like: Value, span| Instruction {
        result: None,
        op: Op::Store {
            width: function.widths[like],
            address,
            value,
            is_volatile: false,
        },
        span,
    };
    for id in function.blocks.ids().filter(|&id| loses_phis[id]) {
        for position in 0..function.blocks[id].phi_count() {
            let Instruction {
                result: Some(value),
                op: Op::Phi(inputs),
                span,
            } = function.blocks[id].instructions[position].clone()
            else {
                continue;
            };
            let address = new_slot(function, value);
            function.blocks[id].instructions[position].op = Op::Load {
                address,
                is_volatile: false,
            };
            for (source, input) in inputs {
                let stored = store(function, address, input, value, span);
                function.blocks[source].instructions.push(stored);
            }
        }
    }
    let (homes, mut slots) = (function.defining_blocks(), function.widths.alike(None));
    for id in function.blocks.ids().filter(|&id| is_chosen[id]) {
        for instruction in function.blocks[id].instructions.clone() {
            let Some(value) = instruction.result else {
                continue;
            };
            let address = *slots[value].insert(new_slot(function, value));
            let stored = store(
                function,
                address,
                Operand::Value(value),
                value,
                instruction.span,
            );
            function.blocks[id].instructions.push(stored);
        }
    }
    // Each use in another block gets a load: at the start of that block, or for a phi at the end of
    // its source.
    let mut late_loads = Vec::new();
    for id in function.blocks.ids() {
        let mut block = std::mem::take(&mut function.blocks[id]);
        let span = block.exit_span;
        let mut reload = |operand: &mut Operand, at: BlockId| {
            let value = operand
                .value()
                .filter(|&value| homes.get(value).is_some_and(|&home| home != at))?;
            let (address, copy) = (slots[value]?, function.widths.push(function.widths[value]));
            *operand = Operand::Value(copy);
            Some(Instruction {
                result: Some(copy),
                op: Op::Load {
                    address,
                    is_volatile: false,
                },
                span,
            })
        };
        for (source, input) in block.phis_mut().flatten() {
            late_loads.extend(reload(input, *source).map(|load| (*source, load)));
        }
        let (phi_count, mut loads) = (block.phi_count(), Vec::new());
        for one in block.instructions[phi_count..].iter_mut() {
            one.op
                .operands_mut(|operand| loads.extend(reload(operand, id)));
        }
        block
            .exit
            .operands_mut(|operand| loads.extend(reload(operand, id)));
        block.instructions.splice(phi_count..phi_count, loads);
        function.blocks[id] = block;
    }
    late_loads
        .into_iter()
        .for_each(|(source, load)| function.blocks[source].instructions.push(load));
}
