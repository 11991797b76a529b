//! Which variables of a plan are live at each step, and which of them interfere.

use super::operand::Variable;
use super::steps::{Action, Plan};
use crate::ir::{BlockId, ENTRY, Flow, Table};
use crate::sorted::SortedSet;

pub type Variables = SortedSet<Variable>;

#[derive(Clone, Copy)]
pub struct StepPosition {
    pub block: BlockId,
    pub index: usize,
}

/// Calls `visit` for each step, last first within a block, with the variables that are live after
/// it. Gives those that are live on entry to the function.
pub fn walk<'a>(
    plan: &'a Plan,
    mut visit: impl FnMut(StepPosition, &'a Action, &Variables),
) -> Variables {
    let flow = plan.flow();
    let mut live_sets = live_at_block_ends(plan, &flow);

    for &block in &flow.order {
        let live = &mut live_sets[block];
        for (index, step) in plan.blocks[block].steps.iter().enumerate().rev() {
            visit(StepPosition { block, index }, &step.action, live);

            if let Some(variable) = step.action.assigned() {
                live.remove(&variable);
            }
            live.extend(step.action.variables_read());
        }
    }

    // Each set has been carried back to the start of its block.
    std::mem::take(&mut live_sets[ENTRY])
}

fn live_at_block_ends(plan: &Plan, flow: &Flow) -> Table<BlockId, Variables> {
    // A variable is live on entry to a block that reads it before assigning it.
    let mut live_on_entry = Vec::new();
    let mut assignments = plan.blocks.alike(Variables::new());
    for &block in &flow.order {
        for step in &plan.blocks[block].steps {
            for variable in step.action.variables_read() {
                if !assignments[block].contains(&variable) {
                    live_on_entry.push((block, variable));
                }
            }
            if let Some(variable) = step.action.assigned() {
                assignments[block].insert(variable);
            }
        }
    }

    // From there it is live backwards along every path, as far as a block that assigns it.
    let mut live_at_end = plan.blocks.alike(Variables::new());
    while let Some((block, variable)) = live_on_entry.pop() {
        for &predecessor in &flow.predecessors[block] {
            let is_new = live_at_end[predecessor].insert(variable);
            if is_new && !assignments[predecessor].contains(&variable) {
                live_on_entry.push((predecessor, variable));
            }
        }
    }
    live_at_end
}

/// The interference graph: for each variable, those that cannot share its register or slot.
pub type Interference = Table<Variable, Variables>;

/// Whether `a = b` makes the two interfere if `b` lives on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Copies {
    Interfere,
    /// They hold the same value, so they could become one variable.
    MayMerge,
}

pub fn interference(plan: &Plan, copies: Copies) -> Interference {
    let mut graph = plan.widths.alike(Variables::new());

    let live_on_entry = walk(plan, |_, action, live| {
        let Some(assigned) = action.assigned() else {
            return;
        };
        let exempt = match copies {
            Copies::Interfere => None,
            Copies::MayMerge => action.as_copy().map(|copy| copy.from),
        };
        for &other in live {
            if Some(other) != exempt {
                add_edge(&mut graph, assigned, other);
            }
        }
    });

    // No step assigns the parameters: they all get their values at once, on entry.
    let mut arriving = live_on_entry;
    for (parameter, _) in plan.parameters_read() {
        arriving.insert(parameter);
    }
    for &first in &arriving {
        for &second in &arriving {
            add_edge(&mut graph, first, second);
        }
    }
    graph
}

fn add_edge(graph: &mut Interference, first: Variable, second: Variable) {
    if first != second {
        graph[first].insert(second);
        graph[second].insert(first);
    }
}
