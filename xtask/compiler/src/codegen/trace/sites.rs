//! Finds the instructions that give each variable of a plan its bytes.
//!
//! A *site* is an instruction or an exit as it was emitted. The peephole passes may then drop or
//! change it. One that is left computes what it always did, so it can be believed.

use super::contents::{Cell, cells_of};
use super::moments::{Holder, Moment};
use crate::codegen::allocate::Allocation;
use crate::codegen::emit::Emitted;
use crate::codegen::linkage::Passing;
use crate::codegen::machine::{Addressing, Blocks, Instruction, Opcode, flow_of};
use crate::codegen::operand::Variable;
use crate::codegen::steps::{Plan, Step};
use crate::ir::{Id, SlotId};
use crate::register::Register;
use crate::sorted::{SortedMap, SortedSet};
use crate::source::{Mark, Span};
use std::collections::HashMap;

#[derive(Default)]
pub struct Sites {
    pub all: Vec<Site>,
    /// By the moment of their step.
    pub assignments: SortedMap<usize, Assignment>,
    pub arrivals: Vec<Arrival>,
    /// The variables that are assigned where no instruction is left to show it.
    untraceable: SortedSet<Variable>,
}

#[derive(Default)]
pub struct Site {
    pub moment: usize,
    pub span: Span,
    /// The bytes of its step's variable that it gives.
    pub gives: Vec<Gift>,
    /// An earlier instruction of its step may have given some.
    is_mid_assignment: bool,
    /// These are assigned just before it, or just after, by instructions that are gone.
    pub lost_before: Vec<Variable>,
    pub lost_after: Vec<Variable>,
    /// The other code that it has been merged with.
    pub twins: Vec<Mark>,
}

pub struct Assignment {
    pub variable: Variable,
    size: usize,
    pub reads: Vec<Variable>,
}

#[derive(Clone, Copy)]
pub struct Gift {
    /// Counted from the lowest.
    pub byte: u8,
    pub way: Way,
}

#[derive(Clone, Copy)]
pub enum Way {
    /// The instruction leaves the byte in this part of a register.
    Computed(Register, Cell),
    /// The byte is this far into the `size` that the instruction writes.
    Stored { offset: i16, size: i16 },
    /// The step has found the byte in its place already.
    Found(Cell),
}

/// Where a parameter is as the function starts.
pub struct Arrival {
    pub variable: Variable,
    pub register: Option<Register>,
    pub slot: SlotId,
}

impl Gift {
    fn is_made_by(self, instruction: &Instruction) -> bool {
        match self.way {
            Way::Computed(register, _) => instruction.changes().contains(register),
            Way::Stored { size, .. } => instruction.bytes_written() == size,
            Way::Found(_) => true,
        }
    }
}

impl Sites {
    /// Gives each instruction and exit the mark of a site, in place of that of its moment.
    pub fn mark(plan: &Plan, allocation: &Allocation, emitted: &mut Emitted) -> Sites {
        let mut sites = Sites::default();
        for (parameter, passing) in plan.parameters.iter().zip(&emitted.parameters) {
            let register = match *passing {
                Passing::Register(register) => Some(register),
                _ => None,
            };
            sites
                .arrivals
                .extend(parameter.variable.map(|variable| Arrival {
                    variable,
                    register,
                    slot: plan.spill_slot(variable),
                }));
        }

        for id in plan.flow().order {
            let block = &mut emitted.code.blocks[id];
            let same_step = |one: &Instruction, next: &Instruction| one.span.mark == next.span.mark;
            let mut runs = HashMap::new();
            for run in block.instructions.chunk_by_mut(same_step) {
                runs.insert(run[0].span.mark, run);
            }

            for step in &plan.blocks[id].steps {
                let run = runs.remove(&step.span.mark).unwrap_or_default();
                sites.add_step(step, run, plan, allocation);
            }
            sites.add(&mut block.exit_span);
        }
        sites
    }

    fn add(&mut self, span: &mut Span) {
        let moment = span.mark.index().expect("the tracer has marked the plan");
        span.mark = Mark::new(self.all.len());
        self.all.push(Site {
            moment,
            span: *span,
            ..Site::default()
        });
    }

    fn add_step(
        &mut self,
        step: &Step,
        run: &mut [Instruction],
        plan: &Plan,
        allocation: &Allocation,
    ) {
        let first = self.all.len();
        for instruction in run.iter_mut() {
            self.add(&mut instruction.span);
        }
        let (Some(variable), Some(moment)) = (step.action.assigned(), step.span.mark.index())
        else {
            return;
        };

        let size = plan.widths[variable].size() as usize;
        for byte in 0..size {
            let ways = match allocation.registers[variable] {
                Some(register) => Vec::from_iter(way_into(register, byte, run)),
                None => ways_into_slot((size - 1 - byte) as i16, run, plan),
            };
            for (index, way) in ways {
                let byte = byte as u8;
                self.all[first + index].gives.push(Gift { byte, way });
                for later in &mut self.all[first + index + 1..] {
                    later.is_mid_assignment = true;
                }
            }
        }

        let assignment = Assignment {
            variable,
            size,
            reads: step.action.variables_read(),
        };
        self.assignments.insert(moment, assignment);
    }

    /// Where the instructions for some byte are gone, old copies of the variable must be forgotten
    /// some other way.
    pub fn drop_lost_assignments(&mut self, blocks: &Blocks, moments: &[Moment]) {
        let mut left = SortedSet::new();
        let mut given = SortedSet::new();
        for id in flow_of(blocks).order {
            for instruction in &blocks[id].instructions {
                let Some(index) = instruction.span.mark.exact_index() else {
                    continue;
                };
                let site = &mut self.all[index];
                site.gives.retain(|gift| gift.is_made_by(instruction));
                given.extend(site.gives.iter().map(|gift| (site.moment, gift.byte)));
                left.insert((site.moment, index));
            }
            if let Some(index) = blocks[id].exit_span.mark.exact_index() {
                left.insert((self.all[index].moment, index));
            }
        }

        for (&moment, assignment) in self.assignments.iter() {
            if (0..assignment.size as u8).all(|byte| given.contains(&(moment, byte))) {
                continue;
            }

            let is_near = |found: &&(usize, usize)| moments[found.0].block == moments[moment].block;
            let (earlier, later) = left.split_at(left.count_below(&(moment + 1, 0)));
            if let Some(&(_, index)) = earlier.last().filter(is_near) {
                self.all[index].lost_after.push(assignment.variable);
            } else if let Some(&(_, index)) = later.first().filter(is_near) {
                self.all[index].lost_before.push(assignment.variable);
            } else {
                self.untraceable.insert(assignment.variable);
            }
        }
    }

    /// Whether the holder's bytes cannot be trusted at a site.
    pub fn hides(&self, site: &Site, holder: Holder) -> bool {
        let Holder::Variable(variable) = holder else {
            return false;
        };
        let is_half_done =
            site.is_mid_assignment && self.assignments[&site.moment].variable == variable;
        is_half_done || self.untraceable.contains(&variable)
    }
}

/// How a run of instructions puts a byte in a register, and which of them does.
fn way_into(register: Register, byte: usize, run: &[Instruction]) -> Option<(usize, Way)> {
    let cell = *cells_of(register).iter().rev().nth(byte)?;
    let Cell::Register(part, _) = cell else {
        return None;
    };
    match run
        .iter()
        .rposition(|instruction| instruction.changes().overlaps(part))
    {
        Some(index) => Some((index, Way::Computed(part, cell))),
        None => Some((run.len().checked_sub(1)?, Way::Found(cell))),
    }
}

/// The same for the byte at `position` in a spill slot. Its store may be dropped if the register
/// that it is stored from will do, so that counts too.
fn ways_into_slot(position: i16, run: &[Instruction], plan: &Plan) -> Vec<(usize, Way)> {
    for (index, instruction) in run.iter().enumerate().rev() {
        let Addressing::Frame(slot, start) = instruction.mode else {
            continue;
        };
        let size = instruction.bytes_written();
        let offset = position.wrapping_sub(start);
        if slot.index() < plan.slots.len() || !(0..size).contains(&offset) {
            continue;
        }

        let mut ways = vec![(index, Way::Stored { offset, size })];
        if let Opcode::Store(register) = instruction.opcode {
            ways.extend(way_into(
                register,
                (size - 1 - offset) as usize,
                &run[..index],
            ));
        }
        return ways;
    }
    Vec::new()
}
