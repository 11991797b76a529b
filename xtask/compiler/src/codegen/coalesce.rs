//! Copy coalescing: makes one variable of the two ends of a copy, so that the copy can go.
//!
//! Selection makes a copy for every input of a phi. In a loop that counts:
//!
//! ```text
//! i2 = i1 + 1    ldb 1,s / incb / stb 2,s    becomes    i1 = i1 + 1    inc 1,s
//! i1 = i2        ldb 2,s / stb 1,s
//! ```
//!
//! It relies on `liveness` to show that the two never hold different values at once.

use super::liveness::{self, Copies, Interference};
use super::operand::Variable;
use super::steps::{Arrival, Plan, VariableCopy};
use crate::ir::Table;
use crate::sorted::sort_by_key;
use std::cmp::Reverse;

/// Gives the variable that each has become.
pub fn coalesce(plan: &mut Plan) -> Table<Variable, Variable> {
    let mut groups = Groups {
        merged_into: plan.widths.ids().collect(),
        interference: liveness::interference(plan, Copies::MayMerge),
    };

    // Merging such a parameter would tie the whole group to the register that it arrives in.
    let mut is_pinned = plan.widths.alike(false);
    for (parameter, arrival) in plan.parameters_read() {
        is_pinned[parameter] = matches!(arrival, Arrival::Register(_));
    }

    for copy in copies_busiest_first(plan) {
        let to = groups.leader(copy.to);
        let from = groups.leader(copy.from);
        let interfere = groups.interference[to].contains(&from);
        if to != from && !interfere && !is_pinned[to] && !is_pinned[from] {
            groups.merge(to, from);
        }
    }

    rename_to_leaders(plan, &mut groups);
    plan.widths
        .ids()
        .map(|variable| groups.leader(variable))
        .collect()
}

/// One merge can rule out another, so the copies that run most often get the first chance.
fn copies_busiest_first(plan: &Plan) -> Vec<VariableCopy> {
    let mut blocks: Vec<_> = plan.blocks.values().collect();
    sort_by_key(&mut blocks, |block| Reverse(block.frequency));

    let mut copies = Vec::new();
    for block in blocks {
        for step in &block.steps {
            copies.extend(step.action.as_copy());
        }
    }
    copies
}

fn rename_to_leaders(plan: &mut Plan, groups: &mut Groups) {
    for parameter in &mut plan.parameters {
        if let Some(variable) = &mut parameter.variable {
            *variable = groups.leader(*variable);
        }
    }

    for block in plan.blocks.values_mut() {
        for step in &mut block.steps {
            step.action
                .variables_mut(|variable| *variable = groups.leader(*variable));
        }
        // A copy within a group now copies a variable to itself.
        block.steps.retain(|step| {
            step.action
                .as_copy()
                .is_none_or(|copy| copy.to != copy.from)
        });
    }
}

/// The groups of merged variables, as a union-find structure.
struct Groups {
    /// A group's leader points to itself.
    merged_into: Table<Variable, Variable>,
    /// Between the leaders.
    interference: Interference,
}

impl Groups {
    fn leader(&mut self, mut variable: Variable) -> Variable {
        while self.merged_into[variable] != variable {
            // Halving the path keeps later searches short.
            let grandparent = self.merged_into[self.merged_into[variable]];
            self.merged_into[variable] = grandparent;
            variable = grandparent;
        }
        variable
    }

    fn merge(&mut self, mut leader: Variable, mut absorbed: Variable) {
        // Move the smaller set of edges.
        if self.interference[leader].len() < self.interference[absorbed].len() {
            std::mem::swap(&mut leader, &mut absorbed);
        }
        self.merged_into[absorbed] = leader;

        for neighbour in std::mem::take(&mut self.interference[absorbed]) {
            self.interference[neighbour].remove(&absorbed);
            self.interference[neighbour].insert(leader);
            self.interference[leader].insert(neighbour);
        }
    }
}
