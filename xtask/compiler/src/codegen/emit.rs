//! Turns a plan into instructions, once its variables have been allocated.
//!
//! ```text
//! v1 = v2 + 3, with v1 in B and v2 spilled    becomes    ldb <slot of v2> / addb #3
//! ```
//!
//! `expand` gives the instructions of each step, and the allocator has made sure that it can. This
//! adds what belongs to the function as a whole: receiving the parameters, and the spill slots.

use super::allocate::Allocation;
use super::expand::{StepContext, expand};
use super::linkage::Passing;
use super::machine::{Addressing, Alu, Block, Exit, Instruction, MachineCode, Opcode};
use super::operand::Variable;
use super::steps::{Action, Arrival, Plan, Step};
use crate::ir::{BlockId, ENTRY, Id, Piece, Slot, SlotId, Table, Width};
use crate::register::Register::{self, A, B, D, U, X};
use crate::register::Registers;
use crate::source::{Problem, Result, Span};

pub struct Emitted {
    pub code: MachineCode,
    /// How callers are to pass each argument, if the function has a custom linkage.
    pub parameters: Vec<Passing>,
}

/// `span` is that of the function's head.
pub fn emit(plan: &Plan, allocation: &Allocation, span: Span) -> Result<Emitted> {
    let mut code = MachineCode {
        blocks: plan.blocks.alike(Block::default()),
        slots: plan.slots.clone(),
        first_spill_slot: SlotId::new(plan.slots.len()),
    };
    // Every variable gets a spill slot. Only those that instructions name take room in the frame.
    for width in plan.widths.values() {
        code.slots.push(Slot {
            size: width.size() as u16,
            argument_offset: None,
        });
    }

    let parameters = receive_parameters(plan, allocation, &mut code, span);
    let shared_slots = share_spill_slots(plan, allocation, &code);

    for id in plan.flow().order {
        let block = &mut code.blocks[id];
        emit_block(plan, allocation, id, block)?;

        for instruction in &mut block.instructions {
            if let Addressing::Frame(slot, _) | Addressing::FrameIndirect(slot) =
                &mut instruction.mode
            {
                *slot = shared_slots[*slot];
            }
        }
    }
    Ok(Emitted { code, parameters })
}

fn emit_block(plan: &Plan, allocation: &Allocation, id: BlockId, block: &mut Block) -> Result<()> {
    let planned = &plan.blocks[id];
    block.exit = planned.exit.clone();
    block.exit_span = planned.exit_span;

    for (step, &live_across) in planned.steps.iter().zip(&allocation.live_across[id]) {
        let context = StepContext {
            plan,
            registers: &allocation.registers,
            live_across,
            frequency: planned.frequency,
        };
        let Some(expansion) = expand(&step.action, &context) else {
            return Err(no_instructions_for(step));
        };

        for mut instruction in expansion.instructions {
            instruction.span = step.span;
            block.instructions.push(instruction);
        }

        // A comparison may have swapped its operands, or tested only the sign.
        if let Some(chosen) = expansion.branch_condition
            && let Exit::Branch { condition, .. } = &mut block.exit
        {
            *condition = chosen;
        }
    }
    Ok(())
}

fn no_instructions_for(step: &Step) -> Problem {
    let message = match step.action {
        Action::Assembly(_) => {
            "this needs U, which is the frame pointer of a function that calls `setjmp` or holds \
             CMOC's assembly"
        }
        _ => "internal error: vxcc found no instructions for this",
    };
    Problem::new(step.span, message)
}

/// Settles how each argument is passed, and opens the function with the loads and stores that bring
/// it to where its variable lives.
fn receive_parameters(
    plan: &Plan,
    allocation: &Allocation,
    code: &mut MachineCode,
    span: Span,
) -> Vec<Passing> {
    let mut taken = Registers::NONE;
    for (variable, _) in plan.parameters_read() {
        if let Some(register) = allocation.registers[variable] {
            taken |= register;
        }
    }

    let entry = &mut code.blocks[ENTRY].instructions;
    let mut passings = Vec::new();
    let mut next_stack_offset = 0;
    for parameter in &plan.parameters {
        let Some(variable) = parameter.variable else {
            passings.push(Passing::Dropped);
            continue;
        };
        let width = plan.widths[variable];
        let slot = plan.spill_slot(variable);
        let in_slot = Addressing::Frame(slot, 0);

        let passing = if let Arrival::Stack(offset) = parameter.arrival {
            // The argument itself serves as the spill slot.
            code.slots[slot].argument_offset = Some(offset);
            if let Some(register) = allocation.registers[variable] {
                entry.push(Instruction::new(
                    Opcode::Alu(Alu::Load, register),
                    in_slot,
                    span,
                ));
            }
            on_stack(width)
        } else if let Some(register) = allocation.registers[variable] {
            Passing::Register(register)
        } else if let Some(register) = spare_register(width, taken) {
            // One store here is shorter than a push and its removal at every call.
            taken |= register;
            entry.push(Instruction::new(Opcode::Store(register), in_slot, span));
            Passing::Register(register)
        } else {
            code.slots[slot].argument_offset = Some(next_stack_offset);
            next_stack_offset += width.size() as u16;
            on_stack(width)
        };
        passings.push(passing);
    }
    passings
}

fn on_stack(width: Width) -> Passing {
    match width {
        Width::Byte => Passing::Stack(Piece::PackedByte),
        _ => Passing::Stack(Piece::Word),
    }
}

fn spare_register(width: Width, taken: Registers) -> Option<Register> {
    let candidates: &[Register] = match width {
        Width::Byte => &[B, A],
        _ => &[X, D, U],
    };
    candidates
        .iter()
        .copied()
        .find(|&register| !taken.overlaps(register))
}

/// Lets spilled variables that do not interfere share a slot, which keeps the frame small. Gives
/// the slot to use in place of each.
fn share_spill_slots(
    plan: &Plan,
    allocation: &Allocation,
    code: &MachineCode,
) -> Table<SlotId, SlotId> {
    let is_spilled = |variable: Variable| allocation.registers[variable].is_none();

    let mut needs_slot = plan.widths.alike(false);
    for block in plan.blocks.values() {
        for step in &block.steps {
            if let Some(variable) = step.action.assigned() {
                needs_slot[variable] = is_spilled(variable);
            }
        }
    }

    // An owner is a variable that keeps its own slot, as a spilled parameter has to.
    let mut owners = Vec::new();
    for (parameter, _) in plan.parameters_read() {
        needs_slot[parameter] = false;
        if is_spilled(parameter) {
            owners.push(parameter);
        }
    }

    let mut shared: Table<SlotId, SlotId> = code.slots.ids().collect();
    for variable in plan.widths.ids() {
        if !needs_slot[variable] {
            continue;
        }
        let mut occupied = Vec::new();
        for &neighbour in &allocation.interference[variable] {
            occupied.push(shared[plan.spill_slot(neighbour)]);
        }

        let can_share = |owner: Variable| {
            plan.widths[owner] == plan.widths[variable]
                && !occupied.contains(&plan.spill_slot(owner))
        };
        match owners.iter().find(|&&owner| can_share(owner)) {
            Some(&owner) => shared[plan.spill_slot(variable)] = plan.spill_slot(owner),
            None => owners.push(variable),
        }
    }
    shared
}
