//! Lays out the stack frame, adds the code that makes and removes it, and turns slots into
//! distances from S.
//!
//! From S upwards: slots, parameters that arrived in registers, saved registers, the return
//! address, arguments.

use super::machine::{Block, Blocks, Exit, Immediate, Instruction, Mode, Opcode, flow_of};
use super::realise::Code;
use crate::ir::{
    BlockId, ENTRY, Fragment, Frame, Function, Object, Slot, SlotId, Table, named_objects,
};
use crate::register::{Register, Registers};
use std::collections::BTreeSet;

pub struct Framed {
    pub blocks: Blocks,
    /// The registers that a call of it changes.
    pub changes: Registers,
}

struct Layout {
    /// From S, once the frame is made.
    offsets: Table<SlotId, i32>,
    /// The parameters that are pushed into place.
    pushed: Registers,
    other_bytes: i32,
    saved: Registers,
}

impl Layout {
    fn size(&self) -> i32 {
        self.other_bytes + self.pushed.size()
    }
}

pub fn build(mut code: Code, function: &Function, kept: Registers) -> Framed {
    let order = flow_of(&code.blocks).order;
    let instructions = || {
        order
            .iter()
            .flat_map(|&block| &code.blocks[block].instructions)
    };
    let has_table = order
        .iter()
        .any(|&block| matches!(code.blocks[block].exit, Exit::Table(_)));
    let changes = instructions()
        .map(changes_by_compiled_code)
        .chain(has_table.then_some(Register::X.set()))
        .collect::<Registers>();
    let lends_slots = instructions().any(|one| {
        matches!(
            (&one.opcode, one.mode),
            (Opcode::LoadAddress(_), Mode::Frame(..))
        )
    });
    let layout = lay_out(&mut code, &order, function, changes & kept);
    for &id in &order {
        let mut depth = 0;
        for instruction in &mut code.blocks[id].instructions {
            place_slots(instruction, &layout, depth, function.frame);
            depth += instruction.stack_growth();
        }
        if let Exit::Return(result) = code.blocks[id].exit {
            leave(
                &mut code.blocks[id],
                &layout,
                function,
                (changes - result) & Registers::SCRATCH,
                lends_slots,
            );
        }
    }
    // Pushing a register or two more makes a little room sooner than `leas` does.
    let is_below_the_rest = |room: &Registers| room.iter().last() < layout.pushed.iter().next();
    let room = [Register::A, Register::D]
        .map(Register::set)
        .into_iter()
        .filter(is_below_the_rest)
        .find(|room| room.size() == layout.other_bytes)
        .unwrap_or_default();
    let mut entry = vec![
        Opcode::Push(layout.saved),
        Opcode::Push(layout.pushed | room),
        Opcode::MoveStack((room.size() - layout.other_bytes) as i16),
    ];
    entry.retain(|opcode| !matches!(opcode, Opcode::Push(Registers::NONE) | Opcode::MoveStack(0)));
    let mut entry: Vec<_> = entry
        .into_iter()
        .map(|opcode| Instruction::new(opcode, Mode::Inherent, function.span))
        .collect();
    if function.frame == Frame::Pointer && layout.saved.overlaps(Register::U) {
        entry.insert(
            1,
            Instruction::new(
                Opcode::LoadAddress(Register::U),
                Mode::Stack(layout.saved.size() as i16 - 2),
                function.span,
            ),
        );
    }
    code.blocks[ENTRY].instructions.splice(..0, entry);
    Framed {
        blocks: code.blocks,
        changes: if function.has_assembly() {
            Registers::SCRATCH
        } else {
            changes - layout.saved
        },
    }
}

/// Leaves out what assembly may change, which callers look after themselves.
fn changes_by_compiled_code(instruction: &Instruction) -> Registers {
    match instruction.opcode {
        Opcode::Assembly(_) => Registers::NONE,
        Opcode::Call { changes, .. } => changes,
        _ => instruction.changes(),
    }
}

fn lay_out(
    code: &mut Code,
    order: &[BlockId],
    function: &Function,
    mut saved: Registers,
) -> Layout {
    // Stores that open the function become one push.
    let mut pushes: Vec<(Register, SlotId)> = Vec::new();
    while let Some(&Instruction {
        opcode: Opcode::Store(register),
        mode: Mode::Frame(slot, 0),
        ..
    }) = code.blocks[ENTRY].instructions.first()
        && code.slots[slot]
            == (Slot {
                size: register.size() as u16,
                argument_offset: None,
            })
        && pushes
            .iter()
            .all(|&(earlier, its_slot)| !earlier.set().overlaps(register) && its_slot != slot)
        && function.frame != Frame::Pointer
        && !branches_on_first_instruction(&code.blocks[ENTRY])
    {
        pushes.push((register, slot));
        code.blocks[ENTRY].instructions.remove(0);
    }
    pushes.sort();
    let mut used = BTreeSet::new();
    for instruction in order
        .iter()
        .flat_map(|&block| &code.blocks[block].instructions)
    {
        match (&instruction.opcode, instruction.mode) {
            (_, Mode::Frame(slot, _) | Mode::FrameIndirect(slot)) => drop(used.insert(slot)),
            (Opcode::Assembly(lines), _) => {
                used.extend(named_objects(lines).filter_map(|object| {
                    if let Object::Slot(slot) = object {
                        Some(slot)
                    } else {
                        None
                    }
                }))
            }
            _ => {}
        }
    }
    let is_own = |slot: &SlotId| {
        code.slots[*slot].argument_offset.is_none()
            && pushes.iter().all(|(_, pushed)| pushed != slot)
    };
    let mut own: Vec<_> = used.iter().copied().filter(is_own).collect();
    // The small ones go within reach of a 5-bit offset.
    own.sort_by_key(|&slot| code.slots[slot].size);
    let (mut offsets, mut size) = (code.slots.alike(0), 0);
    for &slot in own.iter().chain(pushes.iter().map(|(_, slot)| slot)) {
        offsets[slot] = size;
        size += i32::from(code.slots[slot].size);
    }
    if function.frame == Frame::Pointer {
        // As in CMOC, U points just below the return address, and is saved only if there is
        // something to point at.
        let has_frame = size > 0 || !function.parameters.is_empty() || !saved.is_empty();
        saved = if has_frame {
            (saved & Register::Y) | Register::U
        } else {
            Registers::NONE
        };
    }
    for (slot, details) in code.slots.iter() {
        if let Some(offset) = details.argument_offset {
            offsets[slot] = size + saved.size() + 2 + i32::from(offset);
        }
    }
    let pushed: Registers = pushes.iter().map(|&(register, _)| register).collect();
    Layout {
        offsets,
        pushed,
        other_bytes: size - pushed.size(),
        saved,
    }
}

/// A store sets the flags, and a push does not.
fn branches_on_first_instruction(block: &Block) -> bool {
    matches!(block.exit, Exit::Branch(..))
        && block.instructions[1..]
            .iter()
            .all(|later| later.flags_changed() == 0)
}

fn place_slots(instruction: &mut Instruction, layout: &Layout, depth: i32, frame: Frame) {
    // Assembly may move S, so its function reaches the frame through U.
    let from_u =
        |slot: SlotId| layout.offsets[slot] - layout.size() - (layout.saved - Register::U).size();
    let uses_u =
        frame == Frame::Pointer && !instruction.changes().overlaps(Register::U) && depth == 0;
    match instruction.mode {
        Mode::Frame(slot, offset) if uses_u => {
            instruction.mode = Mode::Indexed(
                Register::U,
                Immediate::number(from_u(slot) as i16).plus(offset),
            )
        }
        Mode::Frame(slot, offset) => {
            instruction.mode =
                Mode::Stack(((layout.offsets[slot] + depth) as i16).wrapping_add(offset))
        }
        Mode::FrameIndirect(slot) => {
            instruction.mode = Mode::StackIndirect((layout.offsets[slot] + depth) as i16)
        }
        _ => {}
    }
    if let Opcode::Assembly(lines) = &mut instruction.opcode {
        let mut placed = lines.to_vec();
        for fragment in placed.iter_mut().flat_map(|line| &mut line.fragments) {
            if let Fragment::Object(Object::Slot(slot), offset) = *fragment {
                let text = if frame == Frame::Pointer {
                    format!("{},u", from_u(slot) + offset)
                } else {
                    format!("{},s", layout.offsets[slot] + offset)
                };
                *fragment = Fragment::Text(text);
            }
        }
        *lines = placed.into();
    }
}

/// `spare` are registers into which a small frame can be pulled, to save the `leas`.
fn leave(
    block: &mut Block,
    layout: &Layout,
    function: &Function,
    spare: Registers,
    lends_slots: bool,
) {
    let mut size = layout.size();
    let add = |block: &mut Block, opcode| {
        block
            .instructions
            .push(Instruction::new(opcode, Mode::Inherent, block.exit_span))
    };
    if let Frame::Naked { returns: false } = function.frame {
        block.exit = Exit::None;
        return;
    }
    if function.frame == Frame::Pointer && !layout.saved.is_empty() {
        // Assembly may have left things on the stack, as CMOC lets it.
        block.instructions.push(Instruction::new(
            Opcode::ResetStack,
            Mode::Indexed(
                Register::U,
                Immediate::number(2 - layout.saved.size() as i16),
            ),
            block.exit_span,
        ));
        size = 0;
    } else if let Some(Instruction {
        opcode: Opcode::MoveStack(bytes),
        ..
    }) = block
        .instructions
        .pop_if(|last| matches!(last.opcode, Opcode::MoveStack(_)))
    {
        size += i32::from(bytes);
    } else if layout.saved.is_empty()
        && !lends_slots
        && !function.is_interrupt
        && let Some(call) = block.instructions.pop_if(|last| {
            matches!(
                (&last.opcode, last.mode),
                (Opcode::Call { .. }, Mode::Absolute(_) | Mode::Indexed(..))
            )
        })
    {
        if size > 0 {
            add(block, Opcode::MoveStack(size as i16));
        }
        (block.exit, block.exit_span) = (Exit::TailCall(call.mode), call.span);
        return;
    }
    let subsets = [
        Register::A.set(),
        Register::B.set(),
        Register::X.set(),
        Register::D.set(),
        Register::A.set() | Register::X,
        Register::D.set() | Register::X,
    ];
    let pulled = subsets
        .into_iter()
        .find(|&set| set.size() == size && spare.contains(set) && !function.is_interrupt)
        .unwrap_or_default();
    if size > pulled.size() {
        add(block, Opcode::MoveStack(size as i16));
    }
    if function.is_interrupt && !layout.saved.is_empty() {
        add(block, Opcode::Pull(layout.saved));
    }
    block.exit = if function.is_interrupt {
        Exit::ReturnFromInterrupt
    } else {
        Exit::PullAndReturn(pulled | layout.saved)
    };
}
