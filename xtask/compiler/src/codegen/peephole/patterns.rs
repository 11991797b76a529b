//! The peephole optimiser proper: replaces a few neighbouring instructions by fewer.
//!
//! ```text
//! lda 2,x / ldb 3,x            becomes    ldd 2,x
//! ldb 1,s / decb / stb 1,s     becomes    dec 1,s
//! ldb ,x / leax 1,x            becomes    ldb ,x+
//! ```
//!
//! A block's instructions are added to a window one at a time, and after each, the rules are tried
//! on the end of the window until none applies. Most rules rely on `liveness` to show that some
//! register or flag in which the two versions differ is not read afterwards.

use super::auto_increment;
use super::liveness::{Live, Liveness};
use crate::codegen::machine::{Addressing, Alu, Instruction, MachineCode, Opcode, Unary, flag};
use crate::register::Register::{self, A, B, D};
use crate::register::Registers;

/// How far apart two instructions may be and still be combined.
const MAX_DISTANCE: usize = 12;

pub struct Entry {
    pub instruction: Instruction,
    pub live_after: Live,
}

/// The instructions of a block so far.
pub type Window = Vec<Entry>;

pub fn combine(code: &mut MachineCode) {
    let liveness = Liveness::of(code);
    for id in code.blocks.ids() {
        let live_after_each = liveness.after_each(code, id);
        let instructions = std::mem::take(&mut code.blocks[id].instructions);

        let mut window = Window::new();
        for (instruction, live_after) in instructions.into_iter().zip(live_after_each) {
            window.push(Entry {
                instruction,
                live_after,
            });
            // One replacement may make another possible.
            while apply_a_rule(&mut window) {}
        }
        code.blocks[id].instructions = window.into_iter().map(|entry| entry.instruction).collect();
    }
}

/// Like each rule, this gives whether it has changed the window.
fn apply_a_rule(window: &mut Window) -> bool {
    join_last_two(window)
        || update_in_place(window)
        || auto_increment::apply(window)
        || cancel_pull_and_push(window)
}

/// The index of the nearest instruction before the last that `is_wanted` picks.
pub fn find_earlier(window: &Window, is_wanted: impl Fn(&Instruction) -> bool) -> Option<usize> {
    let last = window.len().checked_sub(1)?;
    let first = last.saturating_sub(MAX_DISTANCE);
    (first..last)
        .rev()
        .find(|&index| is_wanted(&window[index].instruction))
}

fn replace_last(window: &mut Window, count: usize, instruction: Instruction, live_after: Live) {
    window.truncate(window.len() - count);
    window.push(Entry {
        instruction,
        live_after,
    });
}

fn join_last_two(window: &mut Window) -> bool {
    let [.., first, second] = &window[..] else {
        return false;
    };
    let live = second.live_after;
    let first = &first.instruction;
    let second = &second.instruction;
    if first.is_volatile || second.is_volatile {
        return false;
    }

    let pair = Pair {
        first,
        second,
        live,
    };
    let Some(joined) = pair.join() else {
        return false;
    };
    // `ldd #0` is longer than `clra / clrb`.
    if joined.cost().bytes > first.cost().bytes + second.cost().bytes {
        return false;
    }
    replace_last(window, 2, joined, live);
    true
}

/// Two instructions in a row, and what is live after them.
struct Pair<'a> {
    first: &'a Instruction,
    second: &'a Instruction,
    live: Live,
}

impl Pair<'_> {
    /// One instruction that does the work of both.
    fn join(&self) -> Option<Instruction> {
        match (&self.first.opcode, &self.second.opcode) {
            (&Opcode::MoveStack(first), &Opcode::MoveStack(second)) => {
                let total = first.checked_add(second)?;
                Some(self.joined(Opcode::MoveStack(total), Addressing::Inherent))
            }
            (&Opcode::Push(first), &Opcode::Push(second)) => self.one_push(first, second),
            (&Opcode::Store(first), &Opcode::Store(second)) => self.word_store(first, second),
            (&Opcode::Alu(Alu::Load, loaded), &Opcode::Transfer { from, to }) if loaded == from => {
                self.direct_load(from, to)
            }
            (Opcode::UnaryMemory(_), &Opcode::Alu(Alu::Load, loaded @ (A | B))) => {
                self.without_reload(loaded)
            }
            (&Opcode::LoadAddress(pointer), _) => self.direct_access(pointer),
            _ => self.word_load(),
        }
    }

    fn joined(&self, opcode: Opcode, mode: Addressing) -> Instruction {
        // A debugger must not take a statement to begin before the last one's write is done.
        let writes_for_first =
            self.first.bytes_written() > 0 && self.first.span.mark != self.second.span.mark;
        let owner = if writes_for_first {
            self.first
        } else {
            self.second
        };
        Instruction {
            absorbed: owner.absorbed,
            ..Instruction::new(opcode, mode, owner.span)
        }
    }

    /// `pshs x / pshs b` is `pshs b,x`, but one `pshs` has a fixed order.
    fn one_push(&self, first: Registers, second: Registers) -> Option<Instruction> {
        let is_in_order = first.iter().next() > second.iter().last();
        if !is_in_order {
            return None;
        }
        Some(self.joined(Opcode::Push(first | second), Addressing::Inherent))
    }

    /// `ldd 2,s / tfr d,x` is `ldx 2,s`.
    fn direct_load(&self, through: Register, to: Register) -> Option<Instruction> {
        if !self.live.is_dead(through) || self.first.mode.has_side_effect() {
            return None;
        }
        Some(self.joined(Opcode::Alu(Alu::Load, to), self.first.mode))
    }

    /// `dec 1,s / ldb 1,s` is `dec 1,s` if the load is only for the flags. They differ in overflow.
    fn without_reload(&self, loaded: Register) -> Option<Instruction> {
        let is_same_byte =
            self.first.mode == self.second.mode && !self.first.mode.has_side_effect();
        if !is_same_byte || !self.live.is_dead(loaded) || !self.live.flags_are_dead(flag::OVERFLOW)
        {
            return None;
        }
        Some(self.joined(self.first.opcode.clone(), self.first.mode))
    }

    /// `leax b,u / lda ,x` is `lda b,u`.
    fn direct_access(&self, pointer: Register) -> Option<Instruction> {
        let can_take_mode = match self.second.opcode {
            Opcode::Alu(Alu::Load, _) | Opcode::Store(A | B | D) => true,
            // `leau` sets no flag, so a branch may be reading that of the first.
            Opcode::LoadAddress(_) => self.live.flags_are_dead(flag::ALL),
            _ => false,
        };
        let is_last_use = self.live.is_dead(pointer) || self.second.changes().overlaps(pointer);
        if !can_take_mode || self.second.mode != Addressing::at(pointer) || !is_last_use {
            return None;
        }
        Some(self.joined(self.second.opcode.clone(), self.first.mode))
    }

    /// `sta 2,x / stb 3,x` is `std 2,x`.
    fn word_store(&self, first: Register, second: Register) -> Option<Instruction> {
        let first = ByteAccess {
            register: first,
            mode: self.first.mode,
        };
        let second = ByteAccess {
            register: second,
            mode: self.second.mode,
        };
        let mut store = self.word_access(Opcode::Store(D), first, second)?;
        store.absorbed = self.second.span.mark;
        Some(store)
    }

    /// `lda 2,x / ldb 3,x` is `ldd 2,x`, and `lda #1 / clrb` is `ldd #$100`.
    fn word_load(&self) -> Option<Instruction> {
        let first = ByteAccess::of_load(self.first)?;
        let second = ByteAccess::of_load(self.second)?;
        self.word_access(Opcode::Alu(Alu::Load, D), first, second)
    }

    fn word_access(
        &self,
        opcode: Opcode,
        first: ByteAccess,
        second: ByteAccess,
    ) -> Option<Instruction> {
        // The flags would describe the word, and not the second byte.
        if !self.live.flags_are_dead(flag::ALL) {
            return None;
        }
        let (high, low) = match (first.register, second.register) {
            (A, B) => (first.mode, second.mode),
            (B, A) => (second.mode, first.mode),
            _ => return None,
        };

        let word = match (high, low) {
            (Addressing::Immediate(high), Addressing::Immediate(low)) => {
                let bytes = [high.as_number()? as u8, low.as_number()? as u8];
                Addressing::number(i16::from_be_bytes(bytes))
            }
            (Addressing::PostIncrement(base, 1), _) if high == low && first.register == A => {
                Addressing::PostIncrement(base, 2)
            }
            _ if high.plus(1) == Some(low) => high,
            _ => return None,
        };
        Some(self.joined(opcode, word))
    }
}

/// A load or a store that may be half of one of D.
struct ByteAccess {
    register: Register,
    mode: Addressing,
}

impl ByteAccess {
    fn of_load(instruction: &Instruction) -> Option<ByteAccess> {
        match instruction.opcode {
            Opcode::Alu(Alu::Load, register) => Some(ByteAccess {
                register,
                mode: instruction.mode,
            }),
            Opcode::UnaryRegister(Unary::Clear, register) => Some(ByteAccess {
                register,
                mode: Addressing::ZERO,
            }),
            _ => None,
        }
    }
}

/// `ldb 1,x / decb / stb 1,x` is `dec 1,x`, if B is dead afterwards.
fn update_in_place(window: &mut Window) -> bool {
    let [.., load, change, store] = &window[..] else {
        return false;
    };
    let Opcode::UnaryRegister(unary, register) = change.instruction.opcode else {
        return false;
    };
    let live = store.live_after;
    let load = &load.instruction;
    let store = &store.instruction;

    let is_round_trip = load.opcode == Opcode::Alu(Alu::Load, register)
        && store.opcode == Opcode::Store(register)
        && load.mode == store.mode;
    // With `,x+` or `b,x`, the same mode would not be the same byte.
    let address_changes = load.mode.has_side_effect() || load.mode.registers().overlaps(register);
    if !is_round_trip || address_changes || load.is_volatile || store.is_volatile {
        return false;
    }
    // The store would have cleared the overflow flag.
    if !live.is_dead(register) || !live.flags_are_dead(flag::OVERFLOW) {
        return false;
    }

    let in_place = Instruction::new(Opcode::UnaryMemory(unary), store.mode, store.span);
    replace_last(window, 3, in_place, live);
    true
}

/// `puls b / ... / pshs b`: what is pulled only to be pushed again can stay on the stack.
fn cancel_pull_and_push(window: &mut Window) -> bool {
    let Some(last) = window.last() else {
        return false;
    };
    let Opcode::Push(registers) = last.instruction.opcode else {
        return false;
    };
    if !last.live_after.is_dead(registers) {
        return false;
    }

    // Nothing in between may use the registers or move the stack.
    let is_involved =
        |earlier: &Instruction| earlier.stack_growth() != 0 || earlier.reads_or_changes(registers);
    let Some(pull) = find_earlier(window, is_involved) else {
        return false;
    };
    if window[pull].instruction.opcode != Opcode::Pull(registers) {
        return false;
    }

    window.pop();
    window.remove(pull);
    true
}
