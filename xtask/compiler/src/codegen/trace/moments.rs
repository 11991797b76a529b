//! Finds what the source would say at each step of a plan.
//!
//! A statement may begin at one of its own steps if every write of the statements before it is
//! done, and none of its own or of those after it. Memory is then just as the source has it.

use crate::codegen::operand::{Place, Variable};
use crate::codegen::select::variable_of;
use crate::codegen::steps::{Action, Plan, StepBlock};
use crate::ir::{self, BlockId, ENTRY, Operand, Outline, ScopeId, Table};
use crate::sorted::{SortedMap, SortedSet};
use crate::source::Mark;

/// What has a byte of one of the source's variables.
#[derive(Clone, Copy, PartialEq)]
pub enum Holder {
    /// As coalescing has left it.
    Variable(Variable),
    /// A constant or an address.
    Fixed(Operand),
}

pub type Binding = ir::Binding<Holder>;

/// The time just before a step or an exit.
pub struct Moment {
    pub block: BlockId,
    pub scope: ScopeId,
    /// The one that begins here, unless it has at an earlier step.
    pub statement: Option<Mark>,
    pub bindings: Vec<Binding>,
}

/// The variables whose values coalescing has not let another overwrite.
type Intact = SortedSet<Variable>;

/// `blocks` and `parameters` are the plan's from before coalescing, which made `leaders` of their
/// variables.
pub fn find(
    outline: &Outline,
    plan: &Plan,
    blocks: &Table<BlockId, StepBlock>,
    parameters: &[Variable],
    leaders: &Table<Variable, Variable>,
) -> Vec<Moment> {
    let mut finder = Finder {
        outline,
        leaders,
        noted: SortedSet::new(),
        moments: Vec::new(),
    };
    for note in blocks.values().flat_map(|block| &block.notes) {
        let values = note.bindings.iter().filter_map(ir::Binding::value);
        finder.noted.extend(values.map(variable_of));
    }

    let at_starts = finder.intact_at_starts(plan, blocks, parameters);
    for (id, block) in blocks.iter() {
        finder.add_moments(id, block, at_starts[id].clone().unwrap_or_default());
    }
    finder.moments
}

struct Finder<'a> {
    outline: &'a Outline,
    leaders: &'a Table<Variable, Variable>,
    /// Only the variables that some note names are followed.
    noted: SortedSet<Variable>,
    moments: Vec<Moment>,
}

fn may_write_memory(action: &Action) -> bool {
    matches!(action, Action::Call(_) | Action::Assembly(_))
        || action.destination().is_some_and(Place::is_memory)
}

impl Finder<'_> {
    fn step_over(&self, intact: &mut Intact, action: &Action) {
        let Some(assigned) = action.assigned() else {
            return;
        };
        let leader = self.leaders[assigned];
        let is_dropped = action
            .as_copy()
            .is_some_and(|copy| self.leaders[copy.from] == leader);
        if !is_dropped {
            intact.retain(|&other| self.leaders[other] != leader);
        }
        if self.noted.contains(&assigned) {
            intact.insert(assigned);
        }
    }

    fn intact_at_starts(
        &self,
        plan: &Plan,
        blocks: &Table<BlockId, StepBlock>,
        parameters: &[Variable],
    ) -> Table<BlockId, Option<Intact>> {
        let mut at_starts = blocks.alike(None);
        at_starts[ENTRY] = Some(parameters.iter().copied().collect());

        let order = plan.flow().order;
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &id in &order {
                let mut intact: Intact = at_starts[id].clone().unwrap_or_default();
                for step in &blocks[id].steps {
                    self.step_over(&mut intact, &step.action);
                }

                for target in blocks[id].exit.targets() {
                    let mut common = at_starts[target].clone().unwrap_or(intact.clone());
                    common.retain(|variable| intact.contains(variable));
                    changed |= at_starts[target].as_ref() != Some(&common);
                    at_starts[target] = Some(common);
                }
            }
        }
        at_starts
    }

    fn add_moments(&mut self, id: BlockId, block: &StepBlock, mut intact: Intact) {
        let notes = &block.notes;
        let mut positions = SortedMap::new();
        for (position, note) in notes.iter().enumerate() {
            positions.insert(note.mark, position);
        }
        let position_of = |mark| positions.get(&mark).copied();

        // For each step and for the exit, the earliest note that still has a write to make.
        let mut unwritten = vec![usize::MAX; block.steps.len() + 1];
        for (index, step) in block.steps.iter().enumerate().rev() {
            let own = position_of(step.span.mark).filter(|_| may_write_memory(&step.action));
            unwritten[index] = unwritten[index + 1].min(own.unwrap_or(usize::MAX));
        }

        let mut last_written = None;
        let mut last_begun = None;
        let mut furthest = None;
        for (index, &first_unwritten) in unwritten.iter().enumerate() {
            let step = block.steps.get(index);
            let mark = step.map_or(block.exit_span, |step| step.span).mark;
            let own = position_of(mark);

            let statement = own.and_then(|own| position_of(notes[own].statement));
            let beginning = statement.filter(|&statement| {
                let memory_agrees = last_written < Some(statement) && statement <= first_unwritten;
                memory_agrees && last_begun <= Some(statement)
            });
            last_begun = beginning.or(last_begun);
            furthest = furthest.max(own);

            let mut bindings = self.bindings(block, beginning.or(furthest), &intact);
            if step.is_some_and(|step| matches!(step.action, Action::Call(_))) {
                // They must also hold while the callee runs.
                let at_call = self.bindings(block, own, &intact);
                bindings.retain(|binding| at_call.contains(binding));
            }
            self.moments.push(Moment {
                block: id,
                scope: self.outline.scope_of(mark),
                statement: beginning.map(|statement| notes[statement].mark),
                bindings,
            });

            if let Some(step) = step {
                self.step_over(&mut intact, &step.action);
                if may_write_memory(&step.action) {
                    last_written = last_written.max(own);
                }
            }
        }
    }

    fn bindings(&self, block: &StepBlock, note: Option<usize>, intact: &Intact) -> Vec<Binding> {
        let mut bindings = Vec::new();
        for binding in note.iter().flat_map(|&note| &block.notes[note].bindings) {
            let holder = match binding.holder {
                ir::Holder::Operand(Operand::Value(value)) => {
                    let variable = variable_of(value);
                    if !intact.contains(&variable) {
                        continue;
                    }
                    Holder::Variable(self.leaders[variable])
                }
                ir::Holder::Operand(fixed) => Holder::Fixed(fixed),
                ir::Holder::Demoted(_) => continue,
            };
            bindings.push(binding.held_by(holder));
        }
        bindings
    }
}
