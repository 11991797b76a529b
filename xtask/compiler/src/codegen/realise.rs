//! Turns steps into instructions, once their variables have homes. This also settles how parameters
//! arrive.

use super::allocate::Allocation;
use super::expand::{Surroundings, expand, spill_slot};
use super::linkage::Passing;
use super::machine::{Alu, Block, Blocks, Exit, Instruction, Mode, Opcode};
use super::steps::{Arrival, Plan, Variable};
use crate::ir::{ENTRY, Id, Piece, Slot, SlotId, Table, Width};
use crate::register::{Register, Registers};
use crate::source::{Problem, Result, Span};

/// A function's instructions, before its frame is laid out.
#[derive(Clone)]
pub struct Code {
    pub blocks: Blocks,
    pub slots: Table<SlotId, Slot>,
    /// The slots from here on hold variables, so no pointer reaches them.
    pub first_spill: SlotId,
}

/// Also gives the passing of each parameter that was free to choose.
pub fn realise(plan: &Plan, allocation: &Allocation, span: Span) -> Result<(Code, Vec<Passing>)> {
    let mut slots = plan.slots.clone();
    for width in plan.widths.values() {
        slots.push(Slot {
            size: width.size() as u16,
            argument_offset: None,
        });
    }
    let mut code = Code {
        blocks: plan.blocks.alike(Block::default()),
        slots,
        first_spill: SlotId::new(plan.slots.len()),
    };
    let passings = receive_parameters(plan, allocation, &mut code, span);
    let shared = share_slots(plan, allocation, &code);
    for id in plan.flow().order {
        let (planned, block) = (&plan.blocks[id], &mut code.blocks[id]);
        (block.exit, block.exit_span) = (planned.exit.clone(), planned.exit_span);
        for (step, &live) in planned.steps.iter().zip(&allocation.live[id]) {
            let surroundings = Surroundings {
                plan,
                homes: &allocation.homes,
                live,
                frequency: planned.frequency,
            };
            let failure = || {
                Problem::new(
                    step.span,
                    format!(
                        "internal error: vxcc found no instructions for {:?}",
                        step.action
                    ),
                )
            };
            let expansion = expand(&step.action, &surroundings).ok_or_else(failure)?;
            block
                .instructions
                .extend(
                    expansion
                        .instructions
                        .into_iter()
                        .map(|instruction| Instruction {
                            span: step.span,
                            ..instruction
                        }),
                );
            if let (Some(found), Exit::Branch(when, ..)) = (expansion.when, &mut block.exit) {
                *when = found;
            }
        }
        for instruction in &mut block.instructions {
            if let Mode::Frame(slot, _) | Mode::FrameIndirect(slot) = &mut instruction.mode {
                *slot = shared[*slot];
            }
        }
    }
    Ok((code, passings))
}

fn receive_parameters(
    plan: &Plan,
    allocation: &Allocation,
    code: &mut Code,
    span: Span,
) -> Vec<Passing> {
    let mut taken: Registers = plan
        .parameters_read()
        .filter_map(|(variable, _)| allocation.homes[variable])
        .collect();
    let mut next_offset = 0;
    let entry = &mut code.blocks[ENTRY].instructions;
    let mut receive = |variable: Variable, arrival: Arrival| {
        let (slot, width) = (spill_slot(plan, variable), plan.widths[variable]);
        let piece = if width == Width::Byte {
            Piece::PackedByte
        } else {
            Piece::Word
        };
        let choices: &[Register] = if width == Width::Byte {
            &[Register::B, Register::A]
        } else {
            &[Register::X, Register::D, Register::U]
        };
        match (
            arrival,
            allocation.homes[variable],
            choices.iter().find(|&&register| !taken.overlaps(register)),
        ) {
            (Arrival::Stack(offset), home, _) => {
                code.slots[slot].argument_offset = Some(offset);
                entry.extend(home.map(|home| {
                    Instruction::new(Opcode::Alu(Alu::Load, home), Mode::Frame(slot, 0), span)
                }));
                Passing::Stack(piece)
            }
            (_, Some(home), _) => Passing::Register(home),
            (_, None, Some(&spare)) => {
                taken |= spare;
                entry.push(Instruction::new(
                    Opcode::Store(spare),
                    Mode::Frame(slot, 0),
                    span,
                ));
                Passing::Register(spare)
            }
            (_, None, None) => {
                code.slots[slot].argument_offset = Some(next_offset);
                next_offset += width.size() as u16;
                Passing::Stack(piece)
            }
        }
    };
    plan.parameters
        .iter()
        .map(|&(variable, arrival)| {
            variable.map_or(Passing::Dropped, |variable| receive(variable, arrival))
        })
        .collect()
}

/// Lets variables that are never live together share a slot.
fn share_slots(plan: &Plan, allocation: &Allocation, code: &Code) -> Table<SlotId, SlotId> {
    let mut shared: Table<SlotId, SlotId> = code.slots.ids().collect();
    let mut is_named = plan.widths.alike(false);
    let actions = plan
        .blocks
        .values()
        .flat_map(|block| &block.steps)
        .map(|step| &step.action);
    actions
        .flat_map(|action| action.assigned())
        .for_each(|variable| is_named[variable] = true);
    let mut owners: Vec<Variable> = plan
        .parameters_read()
        .map(|(variable, _)| variable)
        .collect();
    owners
        .iter()
        .for_each(|&parameter| is_named[parameter] = false);
    owners.retain(|&parameter| allocation.homes[parameter].is_none());
    for variable in plan
        .widths
        .ids()
        .filter(|&variable| is_named[variable] && allocation.homes[variable].is_none())
    {
        let in_use: Vec<SlotId> = allocation.conflicts[variable]
            .iter()
            .map(|&other| shared[spill_slot(plan, other)])
            .collect();
        let is_vacant = |&&owner: &&Variable| {
            plan.widths[owner] == plan.widths[variable]
                && !in_use.contains(&spill_slot(plan, owner))
        };
        match owners.iter().find(is_vacant) {
            Some(&owner) => shared[spill_slot(plan, variable)] = spill_slot(plan, owner),
            None => owners.push(variable),
        }
    }
    shared
}
