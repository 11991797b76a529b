//! Decides where each slot lies in the stack frame.
//!
//! ```text
//! higher addresses    arguments on the stack
//!                     return address
//!                     saved registers          <- U, if it is the frame pointer, at its saved self
//!                     pushed parameters           (they arrived in registers, and are spilled)
//! lower addresses     locals                   <- S
//! ```

use crate::codegen::machine::{
    Addressing, Block, Exit, MachineCode, Opcode, RETURN_ADDRESS_SIZE, flag,
};
use crate::ir::{BlockId, ENTRY, Frame, Function, Object, SlotId, Table, named_objects};
use crate::register::{Register, Registers};
use crate::sorted::{SortedSet, sort_by_key};

pub struct FrameLayout {
    /// From S, once the frame is made.
    pub offsets: Table<SlotId, i32>,
    pub local_bytes: i32,
    pub pushed_parameters: Registers,
    pub saved: Registers,
    /// The slots that the function has made room for.
    pub in_frame: Vec<SlotId>,
}

impl FrameLayout {
    /// The bytes below the saved registers.
    pub fn size(&self) -> i32 {
        self.local_bytes + self.pushed_parameters.size()
    }

    pub fn bytes_saved_below_u(&self) -> i32 {
        (self.saved - Register::U).size()
    }

    pub fn offset_from_u(&self, slot: SlotId) -> i32 {
        self.offsets[slot] - self.size() - self.bytes_saved_below_u()
    }
}

/// A register that the prologue pushes, and the slot that it thereby fills.
struct PushedParameter {
    register: Register,
    slot: SlotId,
}

/// Makes room for `slots`. Also removes from `code` the stores that the prologue's push will do
/// instead.
pub fn lay_out(
    code: &mut MachineCode,
    slots: &SortedSet<SlotId>,
    function: &Function,
    must_save: Registers,
) -> FrameLayout {
    let pushed = match function.frame {
        Frame::Pointer => Vec::new(),
        _ => take_opening_stores(code),
    };

    let mut locals = Vec::new();
    for &slot in slots {
        let is_argument = code.slots[slot].argument_offset.is_some();
        let is_pushed = pushed.iter().any(|parameter| parameter.slot == slot);
        if !is_argument && !is_pushed {
            locals.push(slot);
        }
    }
    // The small ones go within reach of a 5-bit offset.
    sort_by_key(&mut locals, |&slot| code.slots[slot].size);

    let mut offsets = code.slots.alike(0);
    let mut size = 0;
    for &slot in &locals {
        offsets[slot] = size;
        size += i32::from(code.slots[slot].size);
    }
    let local_bytes = size;
    let mut in_frame = locals;

    let mut pushed_parameters = Registers::NONE;
    for parameter in pushed {
        offsets[parameter.slot] = size;
        in_frame.push(parameter.slot);
        size += parameter.register.size();
        pushed_parameters |= parameter.register;
    }

    // As in CMOC, a frame pointer is set up only if there is something for it to point at.
    let mut saved = must_save;
    let has_contents = size > 0 || !function.parameters.is_empty() || !saved.is_empty();
    if function.frame == Frame::Pointer && has_contents {
        saved |= Register::U;
    }

    let first_argument = size + saved.size() + RETURN_ADDRESS_SIZE;
    for (id, slot) in code.slots.iter() {
        if let Some(offset) = slot.argument_offset {
            offsets[id] = first_argument + i32::from(offset);
        }
    }

    FrameLayout {
        offsets,
        local_bytes,
        pushed_parameters,
        saved,
        in_frame,
    }
}

/// Removes the stores to slots that open the function, since one `pshs` can both make those slots
/// and fill them. Gives them in the order that `pshs` leaves them in memory.
fn take_opening_stores(code: &mut MachineCode) -> Vec<PushedParameter> {
    let mut pushed: Vec<PushedParameter> = Vec::new();
    while let Some(next) = pushable_first_store(code) {
        let clashes = pushed.iter().any(|earlier| {
            earlier.slot == next.slot || earlier.register.set().overlaps(next.register)
        });
        if clashes {
            break;
        }
        pushed.push(next);
        code.blocks[ENTRY].instructions.remove(0);
    }
    sort_by_key(&mut pushed, |parameter| parameter.register);
    pushed
}

fn pushable_first_store(code: &MachineCode) -> Option<PushedParameter> {
    let entry = &code.blocks[ENTRY];
    let first = entry.instructions.first()?;
    let (&Opcode::Store(register), Addressing::Frame(slot, 0)) = (&first.opcode, first.mode) else {
        return None;
    };

    let fills_slot = i32::from(code.slots[slot].size) == register.size();
    let is_argument = code.slots[slot].argument_offset.is_some();
    // A store sets the flags, and a push does not.
    if !fills_slot || is_argument || branches_on_first_instruction(entry) {
        return None;
    }
    Some(PushedParameter { register, slot })
}

fn branches_on_first_instruction(block: &Block) -> bool {
    let later = &block.instructions[1..];
    matches!(block.exit, Exit::Branch { .. })
        && later
            .iter()
            .all(|instruction| instruction.flags_changed() == flag::NONE)
}

pub fn slots_in_use(code: &MachineCode, reachable: &[BlockId]) -> SortedSet<SlotId> {
    let mut used = SortedSet::new();
    for &id in reachable {
        for instruction in &code.blocks[id].instructions {
            if let Addressing::Frame(slot, _) | Addressing::FrameIndirect(slot) = instruction.mode {
                used.insert(slot);
            }
            if let Opcode::Assembly(assembly) = &instruction.opcode {
                for object in named_objects(&assembly.lines) {
                    if let Object::Slot(slot) = object {
                        used.insert(slot);
                    }
                }
            }
        }
    }
    used
}
