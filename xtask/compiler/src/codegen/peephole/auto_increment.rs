//! The peephole rule that lets a load or a store move its own pointer.
//!
//! ```text
//! ldb ,x / leax 1,x      or    leax 1,x / ldb -1,x     becomes    ldb ,x+
//! leax -1,x / ldb ,x     or    ldb -1,x / leax -1,x    becomes    ldb ,-x
//! ```
//!
//! Other instructions may lie between the two, if they leave the pointer alone.

use super::patterns::{Entry, Window, find_earlier};
use crate::codegen::machine::{Addressing, Instruction, Opcode};
use crate::register::Register;

/// Tries the rule on the last instruction of the window. Gives whether it has changed anything.
pub fn apply(window: &mut Window) -> bool {
    let Some(merge) = find_merge(window) else {
        return false;
    };
    window[merge.access].instruction.mode = merge.mode;

    // The pointer now moves at another point, so it may be live where it was not.
    let earlier = merge.access.min(merge.increment);
    for entry in &mut window[earlier..] {
        entry.live_after.registers |= merge.mode.registers();
    }
    window.remove(merge.increment);
    true
}

struct Merge {
    /// The index in the window of the load or store.
    access: usize,
    /// That of the `lea`.
    increment: usize,
    /// The new mode for the access.
    mode: Addressing,
}

fn find_merge(window: &Window) -> Option<Merge> {
    let last = window.len().checked_sub(1)?;
    let Addressing::Indexed(pointer, _) = window[last].instruction.mode else {
        return None;
    };
    let earlier = find_earlier(window, |instruction| instruction.reads_or_changes(pointer))?;

    // Either of the two may be the increment.
    let (increment, access) = match step_size(&window[last], pointer) {
        Some(_) => (last, earlier),
        None => (earlier, last),
    };
    let step = step_size(&window[increment], pointer)?;

    // Where the access points, measured from the pointer before it moves.
    let mut offset = access_offset(&window[access].instruction, pointer)?;
    if increment < access {
        offset = offset.wrapping_add(step);
    }

    let mode = if step > 0 && offset == 0 {
        Addressing::PostIncrement(pointer, step)
    } else if step < 0 && offset == step {
        Addressing::PreDecrement(pointer, -step)
    } else {
        return None;
    };
    Some(Merge {
        access,
        increment,
        mode,
    })
}

/// The `n` of `leax n,x`, if an addressing mode can do as much and no branch needs its flag.
fn step_size(entry: &Entry, pointer: Register) -> Option<i16> {
    let instruction = &entry.instruction;
    if instruction.opcode != Opcode::LoadAddress(pointer)
        || !entry.live_after.flags_are_dead(instruction.flags_changed())
    {
        return None;
    }
    offset_from(pointer, instruction.mode).filter(|step| matches!(step, -2 | -1 | 1 | 2))
}

/// The `n` of an access to `n,x` that has no other use for X.
fn access_offset(instruction: &Instruction, pointer: Register) -> Option<i16> {
    match instruction.opcode {
        Opcode::Alu(_, register) | Opcode::Store(register) if register != pointer => {}
        Opcode::UnaryMemory(_) => {}
        _ => return None,
    }
    offset_from(pointer, instruction.mode)
}

fn offset_from(pointer: Register, mode: Addressing) -> Option<i16> {
    match mode {
        Addressing::Indexed(base, offset) if base == pointer => offset.as_number(),
        _ => None,
    }
}
