//! Follows what the registers and flags hold, and drops the loads, stores and tests that would
//! change nothing.

use super::dead::{Live, Liveness};
use crate::codegen::machine::{
    Alu, Exit, Immediate, Instruction, Mode, Opcode, Unary, flag, flow_of,
};
use crate::codegen::realise::Code;
use crate::ir::{BlockId, ENTRY, SlotId, Table};
use crate::register::Register::{self, A, B, D};
use crate::register::Registers;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Content {
    /// A constant, or what memory holds there.
    Operand(Mode),
    AddressOf(Mode),
    Register(Register),
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Knowledge {
    /// D is known by its halves where it can be.
    holds: Vec<(Register, Content)>,
    /// What the flags describe, with its size.
    flags: Vec<(Content, i32)>,
    /// Those that are as a test of it would leave them.
    valid_flags: u8,
}

pub fn remove_repeats(code: &mut Code) {
    let (flow, liveness) = (flow_of(&code.blocks), Liveness::of(code));
    let mut at_end: Table<BlockId, Option<Knowledge>> = code.blocks.alike(None);
    let at_start = |id: BlockId, at_end: &Table<BlockId, Option<Knowledge>>, code: &Code| {
        let along = |&from: &BlockId| {
            at_end[from]
                .clone()
                .map(|known| known.past(&code.blocks[from].exit))
        };
        flow.predecessors[id]
            .iter()
            .filter_map(along)
            .reduce(Knowledge::common)
            .filter(|_| id != ENTRY)
            .unwrap_or_default()
    };
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &id in &flow.order {
            let mut known = at_start(id, &at_end, code);
            code.blocks[id]
                .instructions
                .iter()
                .for_each(|instruction| known.learn(instruction, code.first_spill));
            // Only ever shrinking makes sure that this ends.
            let known = at_end[id]
                .clone()
                .into_iter()
                .chain([known])
                .reduce(Knowledge::common);
            changed |= std::mem::replace(&mut at_end[id], known) != at_end[id];
        }
    }
    for &id in &flow.order {
        let (mut known, lives) = (at_start(id, &at_end, code), liveness.after_each(code, id));
        let mut kept = Vec::new();
        for (instruction, live) in std::mem::take(&mut code.blocks[id].instructions)
            .into_iter()
            .zip(lives)
        {
            if let Some(needed) = known.cheapen(instruction, live) {
                known.learn(&needed, code.first_spill);
                kept.push(needed);
            }
        }
        code.blocks[id].instructions = kept;
    }
}

/// The same fact about D, as facts about A and B.
fn halves(content: Content) -> Option<[(Register, Content); 2]> {
    let Content::Operand(mode) = content else {
        return None;
    };
    let [high, low] = match mode {
        Mode::Immediate(word) => word
            .as_number()?
            .to_be_bytes()
            .map(|byte| Mode::number(byte.into())),
        _ => [mode, mode.plus(1)?],
    };
    Some([(A, Content::Operand(high)), (B, Content::Operand(low))])
}

impl Content {
    fn registers(self) -> Registers {
        match self {
            Content::Operand(mode) | Content::AddressOf(mode) => mode.registers(),
            Content::Register(register) => register.set(),
        }
    }

    /// `write` is `None` for a call, which may write anywhere that a pointer can reach.
    fn survives(self, size: i32, write: Option<(Mode, i16)>, first_spill: SlotId) -> bool {
        let Content::Operand(mode) = self else {
            return true;
        };
        let is_private = |mode: Mode| matches!(mode, Mode::Frame(slot, _) if slot >= first_spill);
        let Some((written, length)) = write.filter(|_| mode.is_memory()) else {
            return !mode.is_memory() || is_private(mode);
        };
        let apart = |own: i16, other: i16| {
            !(1 - i32::from(length)..size).contains(&other.wrapping_sub(own).into())
        };
        let apart_from = |own: Immediate, other: Immediate| {
            own.symbol == other.symbol && apart(own.offset, other.offset)
        };
        match (mode, written) {
            (Mode::Frame(slot, own), Mode::Frame(other_slot, other)) => {
                slot != other_slot || apart(own, other)
            }
            (Mode::Absolute(own), Mode::Absolute(other)) => {
                own.symbol != other.symbol || apart(own.offset, other.offset)
            }
            (Mode::Frame(..), Mode::Absolute(_)) | (Mode::Absolute(_), Mode::Frame(..)) => true,
            (Mode::Indexed(base, own), Mode::Indexed(other_base, other)) => {
                base == other_base && apart_from(own, other)
            }
            _ => is_private(mode) || is_private(written),
        }
    }
}

impl Knowledge {
    fn common(mut self, other: Knowledge) -> Knowledge {
        self.holds.retain(|fact| other.holds.contains(fact));
        self.flags.retain(|fact| other.flags.contains(fact));
        self.valid_flags &= other.valid_flags;
        self
    }

    /// A jump table changes X. Flags are not followed between blocks, since what sets them may be
    /// dropped.
    fn past(mut self, exit: &Exit) -> Knowledge {
        if let Exit::Table(_) = exit {
            self.forget(Register::X.set());
        }
        self.flags.clear();
        self
    }

    fn forget(&mut self, changed: Registers) {
        self.holds
            .retain(|&(register, content)| !changed.overlaps(content.registers() | register));
        self.flags
            .retain(|(content, _)| !changed.overlaps(content.registers()));
    }

    fn knows(&self, register: Register, content: Content) -> bool {
        self.holds.contains(&(register, content))
            || register == D
                && halves(content)
                    .is_some_and(|both| both.iter().all(|half| self.holds.contains(half)))
    }

    fn add(&mut self, register: Register, content: Content) {
        match halves(content).filter(|_| register == D) {
            Some(both) => both
                .into_iter()
                .for_each(|(half, content)| self.add(half, content)),
            None if !self.holds.contains(&(register, content)) => {
                self.holds.push((register, content))
            }
            None => {}
        }
    }

    fn learn(&mut self, instruction: &Instruction, first_spill: SlotId) {
        let (mode, changes) = (instruction.mode, instruction.changes());
        let is_steady = !instruction.is_volatile
            && !mode.has_side_effect()
            && !matches!(mode, Mode::FrameIndirect(_));
        let operand = Some(Content::Operand(mode))
            .filter(|_| is_steady && !changes.overlaps(mode.registers()));
        let copied: Vec<Content> = match instruction.opcode {
            Opcode::Transfer { from, .. } => self
                .holds
                .iter()
                .filter(|fact| fact.0 == from && !changes.overlaps(fact.1.registers()))
                .map(|fact| fact.1)
                .collect(),
            _ => Vec::new(),
        };
        self.forget(changes);
        if instruction.bytes_written() > 0 || matches!(instruction.opcode, Opcode::Call { .. }) {
            let write = Some((mode, instruction.bytes_written())).filter(|(_, length)| *length > 0);
            self.holds.retain(|(register, content)| {
                content.survives(register.size(), write, first_spill)
            });
            self.flags
                .retain(|(content, size)| content.survives(*size, write, first_spill));
        }
        if instruction.flags_changed() != 0 {
            self.flags.clear();
            self.valid_flags = flag::ZERO | flag::NEGATIVE;
        }
        match instruction.opcode {
            Opcode::Alu(Alu::Load, register) | Opcode::Store(register) => {
                if let Some(content) = operand {
                    self.add(register, content);
                }
                self.describe(register, true);
            }
            Opcode::Alu(Alu::Compare, register) if mode == Mode::number(0) => {
                self.describe(register, true)
            }
            Opcode::Alu(Alu::Compare | Alu::Bit, _) => {}
            Opcode::Alu(alu, register) => {
                self.describe(register, matches!(alu, Alu::And | Alu::Or | Alu::Xor))
            }
            Opcode::Accumulator(unary, register) => {
                if unary == Unary::Clear {
                    self.add(register, Content::Operand(Mode::number(0)));
                }
                self.describe(
                    register,
                    matches!(unary, Unary::Clear | Unary::Test | Unary::Complement),
                );
            }
            Opcode::Memory(_) => self.flags.extend(operand.map(|content| (content, 1))),
            Opcode::LoadAddress(register) => {
                if operand.is_some() {
                    self.add(register, Content::AddressOf(mode));
                }
                if register != Register::U {
                    self.flags.push((Content::Register(register), 2));
                    self.valid_flags = flag::ZERO;
                }
            }
            Opcode::Transfer { from, to } => {
                self.add(from, Content::Register(to));
                copied
                    .into_iter()
                    .chain([Content::Register(from)])
                    .for_each(|content| self.add(to, content));
            }
            _ => {}
        }
    }

    fn describe(&mut self, register: Register, is_overflow_clear: bool) {
        self.flags
            .push((Content::Register(register), register.size()));
        self.valid_flags |= if is_overflow_clear { flag::OVERFLOW } else { 0 };
    }

    /// Whether the live flags are already as a test of `content` would leave them.
    fn flags_fit(&self, content: Content, size: i32, live: Live) -> bool {
        let describes = |&(known, known_size): &(Content, i32)| {
            known_size == size
                && (known == content
                    || matches!(known, Content::Register(register) if self.knows(register, content)))
        };
        let wanted = live.flags & !flag::CARRY;
        wanted == 0 || self.flags.iter().any(describes) && wanted & !self.valid_flags == 0
    }

    /// `None` if the instruction can go.
    fn cheapen(&self, instruction: Instruction, live: Live) -> Option<Instruction> {
        let (operand, keeps_carry) = (
            Content::Operand(instruction.mode),
            live.flags & flag::CARRY == 0,
        );
        let replaced = |opcode, mode| {
            Some(Instruction {
                opcode,
                mode,
                ..instruction.clone()
            })
        };
        let tested =
            |register: Register| self.flags_fit(Content::Register(register), register.size(), live);
        let holder = [B, A]
            .into_iter()
            .find(|&register| self.knows(register, operand));
        match instruction.opcode {
            _ if instruction.is_volatile || instruction.mode.has_side_effect() => {}
            Opcode::Alu(Alu::Load, register) | Opcode::Store(register)
                if self.knows(register, operand) =>
            {
                match register {
                    _ if tested(register) => return None,
                    A | B => {
                        return replaced(
                            Opcode::Accumulator(Unary::Test, register),
                            Mode::Inherent,
                        );
                    }
                    _ => {}
                }
            }
            Opcode::Alu(Alu::Load, D) if live.flags == 0 => {
                let unknown: Vec<_> = halves(operand)
                    .into_iter()
                    .flatten()
                    .filter(|&(half, content)| !self.knows(half, content))
                    .collect();
                if let [(register, Content::Operand(mode))] = unknown[..] {
                    return replaced(Opcode::Alu(Alu::Load, register), mode);
                }
            }
            Opcode::Accumulator(Unary::Clear, register)
                if self.knows(register, Content::Operand(Mode::number(0))) && live.flags == 0 =>
            {
                return None;
            }
            Opcode::Accumulator(Unary::Test, register) if tested(register) => return None,
            Opcode::Alu(Alu::Compare, register)
                if instruction.mode == Mode::number(0) && keeps_carry && tested(register) =>
            {
                return None;
            }
            Opcode::Memory(Unary::Test) if self.flags_fit(operand, 1, live) => return None,
            Opcode::Memory(Unary::Test) if holder.is_some() => {
                return replaced(Opcode::Accumulator(Unary::Test, holder?), Mode::Inherent);
            }
            Opcode::LoadAddress(register)
                if live.flags == 0
                    && self.knows(register, Content::AddressOf(instruction.mode)) =>
            {
                return None;
            }
            Opcode::Transfer { from, to } if self.knows(to, Content::Register(from)) => {
                return None;
            }
            _ => {}
        }
        Some(instruction)
    }
}
