//! Turns slots into values, by the method of Cytron et al. Each member of a struct becomes a
//! variable of its own.

use crate::ir::{
    BlockId, ENTRY, Flow, Function, Instruction, Module, Object, Op, Operand, SlotId, Table, Value,
    Width,
};
use std::collections::{BTreeMap, HashMap};

/// A slot, and an offset in it.
type Variable = (SlotId, i16);

fn access(instruction: &Instruction, function: &Function) -> Option<(Variable, Width)> {
    let (address, width) = match instruction.op {
        Op::Load {
            address,
            is_volatile: false,
        } => (address, function.widths[instruction.result?]),
        Op::Store {
            address,
            width,
            is_volatile: false,
            ..
        } => (address, width),
        _ => return None,
    };
    if let Operand::Address(Object::Slot(slot), offset) = address {
        Some(((slot, offset), width))
    } else {
        None
    }
}

pub fn promote(function: &mut Function, _: &Module) -> bool {
    let variables = promotable(function);
    if variables.is_empty() || function.has_assembly() {
        return false;
    }
    let flow = Flow::of(function);
    let phis = place_phis(function, &flow, &variables);
    let mut latest: HashMap<(Variable, BlockId), Operand> = phis
        .iter()
        .map(|&(variable, block, value)| ((variable, block), Operand::Value(value)))
        .collect();
    for &id in &flow.order {
        let mut instructions = std::mem::take(&mut function.blocks[id].instructions);
        instructions.retain_mut(|instruction| {
            let Some((variable, _)) = access(instruction, function)
                .filter(|(variable, _)| variables.contains_key(variable))
            else {
                return true;
            };
            if let Op::Store { value, .. } = instruction.op {
                latest.insert((variable, id), value);
                return false;
            }
            instruction.op = Op::Copy(reaching(&mut latest, &flow, variable, id));
            true
        });
        function.blocks[id].instructions = instructions;
    }
    let mut new_phis = function.blocks.alike(Vec::new());
    for (variable, block, value) in phis {
        let inputs = flow.predecessors[block]
            .iter()
            .map(|&source| (source, reaching(&mut latest, &flow, variable, source)))
            .collect();
        new_phis[block].push(Instruction {
            result: Some(value),
            op: Op::Phi(inputs),
            span: function.blocks[block].exit_span,
        });
    }
    for &id in flow.order.iter() {
        function.blocks[id]
            .instructions
            .splice(..0, std::mem::take(&mut new_phis[id]));
    }
    true
}

/// What the variable holds at the end of what has been read of `block`. One that was never set
/// reads as zero.
fn reaching(
    latest: &mut HashMap<(Variable, BlockId), Operand>,
    flow: &Flow,
    variable: Variable,
    block: BlockId,
) -> Operand {
    let mut dominators = std::iter::successors(Some(block), |&below| {
        (below != ENTRY).then(|| flow.dominator[below])
    });
    let found = dominators
        .find_map(|above| latest.get(&(variable, above)).copied())
        .unwrap_or(Operand::Constant(0));
    latest.insert((variable, block), found);
    found
}

/// The parts of those slots that are only ever loaded and stored, always in the same pieces.
fn promotable(function: &Function) -> BTreeMap<Variable, Width> {
    let mut other_uses: Table<SlotId, i32> = function
        .slots
        .values()
        .map(|slot| slot.argument_offset.is_some().into())
        .collect();
    function.operands(|operand| {
        if let Operand::Address(Object::Slot(slot), _) = operand {
            other_uses[slot] += 1;
        }
    });
    let mut variables = BTreeMap::new();
    for (variable, width) in function
        .instructions()
        .filter_map(|instruction| access(instruction, function))
    {
        other_uses[variable.0] -= i32::from(*variables.entry(variable).or_insert(width) == width);
    }
    for ((&(slot, offset), width), &(next_slot, next_offset)) in
        variables.iter().zip(variables.keys().skip(1))
    {
        other_uses[slot] +=
            i32::from(slot == next_slot && i32::from(offset) + width.size() > next_offset.into());
    }
    variables.retain(|&(slot, _), _| other_uses[slot] == 0);
    variables
}

fn place_phis(
    function: &mut Function,
    flow: &Flow,
    variables: &BTreeMap<Variable, Width>,
) -> Vec<(Variable, BlockId, Value)> {
    let mut frontiers: Table<BlockId, Vec<BlockId>> = function.blocks.alike(Vec::new());
    for &join in flow
        .order
        .iter()
        .filter(|&&block| flow.predecessors[block].len() > 1)
    {
        for mut runner in flow.predecessors[join].iter().copied() {
            while runner != flow.dominator[join] && frontiers[runner].last() != Some(&join) {
                frontiers[runner].push(join);
                runner = flow.dominator[runner];
            }
        }
    }
    // For each variable, the blocks that store to it, and whether any block reads what another
    // stored.
    let mut stores: BTreeMap<Variable, (Vec<BlockId>, bool)> = variables
        .keys()
        .map(|&variable| (variable, (Vec::new(), false)))
        .collect();
    for &id in &flow.order {
        for instruction in &function.blocks[id].instructions {
            match (
                access(instruction, function).and_then(|(variable, _)| stores.get_mut(&variable)),
                &instruction.op,
            ) {
                (Some((blocks, _)), Op::Store { .. }) => blocks.push(id),
                (Some((blocks, crosses_blocks)), _) => {
                    *crosses_blocks |= blocks.last() != Some(&id)
                }
                (None, _) => {}
            }
        }
    }
    let (mut phis, mut has_phi_for) = (Vec::new(), function.blocks.alike(None));
    for (variable, (mut pending, _)) in stores
        .into_iter()
        .filter(|(_, (_, crosses_blocks))| *crosses_blocks)
    {
        while let Some(block) = pending.pop() {
            for &join in frontiers[block]
                .iter()
                .filter(|&&join| has_phi_for[join].replace(variable) != Some(variable))
            {
                phis.push((variable, join, function.widths.push(variables[&variable])));
                pending.push(join);
            }
        }
    }
    phis
}
