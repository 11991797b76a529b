//! Which variables are live where, and the merging of those that are only copies of each other.

use super::steps::{Action, Arrival, Plan, Variable};
use crate::ir::{BlockId, ENTRY, Table};
use std::collections::{BTreeSet, HashSet};

/// Calls `visit` for each step, last first within a block, with the variables that are live after
/// it. Gives those that are live on entry.
pub fn walk(
    plan: &Plan,
    mut visit: impl FnMut(BlockId, usize, &Action, &BTreeSet<Variable>),
) -> BTreeSet<Variable> {
    let flow = plan.flow();
    let mut pending = Vec::new();
    let mut assigned_in = HashSet::new();
    for &block in &flow.order {
        for step in &plan.blocks[block].steps {
            let read = step.action.variables_read().into_iter();
            pending.extend(
                read.filter(|&variable| !assigned_in.contains(&(block, variable)))
                    .map(|variable| (block, variable)),
            );
            assigned_in.extend(step.action.assigned().map(|variable| (block, variable)));
        }
    }
    let mut live_out: Table<BlockId, BTreeSet<Variable>> = plan.blocks.alike(BTreeSet::new());
    while let Some((block, variable)) = pending.pop() {
        for &earlier in &flow.predecessors[block] {
            if live_out[earlier].insert(variable) && !assigned_in.contains(&(earlier, variable)) {
                pending.push((earlier, variable));
            }
        }
    }
    for &block in &flow.order {
        let live = &mut live_out[block];
        for (position, step) in plan.blocks[block].steps.iter().enumerate().rev() {
            visit(block, position, &step.action, live);
            if let Some(variable) = step.action.assigned() {
                live.remove(&variable);
            }
            live.extend(step.action.variables_read());
        }
    }
    std::mem::take(&mut live_out[ENTRY])
}

pub type Conflicts = Table<Variable, BTreeSet<Variable>>;

/// For each variable, those that cannot share its home. A copy may share that of its source if
/// `spare_copies`.
pub fn conflicts(plan: &Plan, spare_copies: bool) -> Conflicts {
    let mut conflicts = plan.widths.alike(BTreeSet::new());
    let mut separate = |a: Variable, b: Variable| {
        if a != b {
            conflicts[a].insert(b);
            conflicts[b].insert(a);
        }
    };
    let on_entry = walk(plan, |_, _, action, live| {
        let Some(assigned) = action.assigned() else {
            return;
        };
        let source = action
            .copied()
            .filter(|_| spare_copies)
            .map(|(_, from)| from);
        live.iter()
            .filter(|&&other| Some(other) != source)
            .for_each(|&other| separate(assigned, other));
    });
    let arriving: Vec<_> = plan
        .parameters_read()
        .map(|(variable, _)| variable)
        .chain(on_entry)
        .collect();
    arriving
        .iter()
        .for_each(|&a| arriving.iter().for_each(|&b| separate(a, b)));
    conflicts
}

/// Merges the two ends of each copy that can share a home, in the busiest blocks first.
pub fn coalesce(plan: &mut Plan) {
    let mut conflicts = conflicts(plan, true);
    let mut is_pinned = plan.widths.alike(false);
    for (variable, arrival) in plan.parameters_read() {
        is_pinned[variable] = matches!(arrival, Arrival::Register(_));
    }
    let mut copies: Vec<_> = plan
        .blocks
        .values()
        .flat_map(|block| {
            block
                .steps
                .iter()
                .filter_map(|step| Some((block.frequency, step.action.copied()?)))
        })
        .collect();
    copies.sort_by_key(|&(frequency, _)| std::cmp::Reverse(frequency));
    let mut merged_into: Table<Variable, Variable> = plan.widths.ids().collect();
    for (_, (to, from)) in copies {
        let (mut kept, mut dropped) =
            (leader(&mut merged_into, to), leader(&mut merged_into, from));
        if kept == dropped
            || conflicts[kept].contains(&dropped)
            || is_pinned[kept]
            || is_pinned[dropped]
        {
            continue;
        }
        if conflicts[kept].len() < conflicts[dropped].len() {
            (kept, dropped) = (dropped, kept);
        }
        merged_into[dropped] = kept;
        for other in std::mem::take(&mut conflicts[dropped]) {
            conflicts[other].remove(&dropped);
            conflicts[other].insert(kept);
            conflicts[kept].insert(other);
        }
    }
    let mut rename = |variable: &mut Variable| *variable = leader(&mut merged_into, *variable);
    plan.parameters
        .iter_mut()
        .filter_map(|(variable, _)| variable.as_mut())
        .for_each(&mut rename);
    for block in plan.blocks.values_mut() {
        block
            .steps
            .iter_mut()
            .for_each(|step| step.action.variables_mut(&mut rename));
        block
            .steps
            .retain(|step| step.action.copied().is_none_or(|(to, from)| to != from));
    }
}

fn leader(merged_into: &mut Table<Variable, Variable>, mut variable: Variable) -> Variable {
    while merged_into[variable] != variable {
        merged_into[variable] = merged_into[merged_into[variable]];
        variable = merged_into[variable];
    }
    variable
}
