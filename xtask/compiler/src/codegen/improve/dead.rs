//! Which registers, flags and slots will still be read, and the removal of instructions that set
//! none of them.

use crate::codegen::machine::{Alu, Instruction, Mode, Opcode, Unary, flag, flow_of};
use crate::codegen::realise::Code;
use crate::ir::{BlockId, SlotId, Table};
use crate::register::{Register, Registers};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Live {
    pub registers: Registers,
    pub flags: u8,
    /// One bit for each of the first slots that hold variables. The rest count as always live.
    slots: u128,
}

pub struct Liveness {
    at_end: Table<BlockId, Live>,
    pub at_start: Table<BlockId, Live>,
    slot_bits: Table<SlotId, u128>,
}

impl Liveness {
    pub fn of(code: &Code) -> Liveness {
        let flow = flow_of(&code.blocks);
        let (mut slot_bits, mut next_bit) = (code.slots.alike(0), 1u128);
        for instruction in code.blocks.values().flat_map(|block| &block.instructions) {
            if let Mode::Frame(slot, _) = instruction.mode
                && slot >= code.first_spill
                && slot_bits[slot] == 0
            {
                (slot_bits[slot], next_bit) = (next_bit, next_bit << 1);
            }
        }
        let mut liveness = Liveness {
            at_end: code.blocks.alike(Live::default()),
            at_start: code.blocks.alike(Live::default()),
            slot_bits,
        };
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &id in flow.order.iter().rev() {
                let (registers, flags) = code.blocks[id].exit.reads();
                let mut live = flow.successors[id]
                    .iter()
                    .map(|&next| liveness.at_start[next])
                    .fold(
                        Live {
                            registers,
                            flags,
                            slots: 0,
                        },
                        |a, b| Live {
                            registers: a.registers | b.registers,
                            flags: a.flags | b.flags,
                            slots: a.slots | b.slots,
                        },
                    );
                liveness.at_end[id] = live;
                for instruction in code.blocks[id].instructions.iter().rev() {
                    liveness.step_back(&mut live, instruction, code);
                }
                changed |= std::mem::replace(&mut liveness.at_start[id], live) != live;
            }
        }
        liveness
    }

    /// What is live after each instruction of a block.
    pub fn after_each(&self, code: &Code, id: BlockId) -> Vec<Live> {
        let mut live = self.at_end[id];
        let step = |instruction| {
            let after = live;
            self.step_back(&mut live, instruction, code);
            after
        };
        let mut all: Vec<_> = code.blocks[id]
            .instructions
            .iter()
            .rev()
            .map(step)
            .collect();
        all.reverse();
        all
    }

    fn step_back(&self, live: &mut Live, instruction: &Instruction, code: &Code) {
        live.registers = (live.registers - instruction.changes()) | instruction.reads();
        live.flags = live.flags & !instruction.flags_changed() | instruction.flags_read();
        if let Mode::Frame(slot, _) | Mode::FrameIndirect(slot) = instruction.mode {
            let only_writes = matches!(
                (&instruction.opcode, instruction.mode),
                (
                    Opcode::Store(_) | Opcode::Memory(Unary::Clear),
                    Mode::Frame(..)
                )
            );
            if !only_writes {
                live.slots |= self.slot_bits[slot];
            } else if instruction.bytes_written() as u16 == code.slots[slot].size {
                live.slots &= !self.slot_bits[slot];
            }
        }
    }

    fn is_needed(&self, instruction: &Instruction, live: Live) -> bool {
        let is_dead = |slot| self.slot_bits[slot] != 0 && live.slots & self.slot_bits[slot] == 0;
        let writes_live_memory = instruction.bytes_written() > 0
            && !matches!(instruction.mode, Mode::Frame(slot, _) if is_dead(slot));
        writes_live_memory
            || instruction.is_volatile
            || instruction.stack_growth() != 0
            || matches!(
                instruction.opcode,
                Opcode::Call { .. } | Opcode::Assembly(_)
            )
            || live.registers.overlaps(instruction.changes())
            || live.flags & instruction.flags_changed() != 0
    }
}

pub fn remove(code: &mut Code, is_last: bool) {
    let liveness = Liveness::of(code);
    for id in code.blocks.ids() {
        let (mut live, mut kept) = (liveness.at_end[id], Vec::new());
        for mut instruction in std::mem::take(&mut code.blocks[id].instructions)
            .into_iter()
            .rev()
        {
            if liveness.is_needed(&instruction, live) {
                shorten(&mut instruction, live, is_last);
                liveness.step_back(&mut live, &instruction, code);
                kept.push(instruction);
            }
        }
        code.blocks[id].instructions = kept.into_iter().rev().collect();
    }
}

/// Takes a cheaper instruction that differs only in what is dead. Until the last round, D is kept
/// in case it is of use.
fn shorten(instruction: &mut Instruction, live: Live, is_last: bool) {
    let is_zero = instruction.mode == Mode::number(0) && live.flags & flag::CARRY == 0;
    match instruction.opcode {
        Opcode::Alu(Alu::Compare, Register::D)
            if is_last && !live.registers.overlaps(Register::D) =>
        {
            instruction.opcode = Opcode::Alu(Alu::Subtract, Register::D)
        }
        Opcode::Alu(Alu::Subtract, Register::D)
            if !is_last && !live.registers.overlaps(Register::D) =>
        {
            instruction.opcode = Opcode::Alu(Alu::Compare, Register::D)
        }
        Opcode::Alu(Alu::Load, register) if is_zero && register.size() == 1 => {
            (instruction.opcode, instruction.mode) =
                (Opcode::Accumulator(Unary::Clear, register), Mode::Inherent);
        }
        _ => {}
    }
}
