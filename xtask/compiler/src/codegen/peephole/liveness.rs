//! Which registers, flags and spill slots are live at each instruction: those whose present
//! contents may still be read. It is the usual backward data-flow analysis.

use crate::codegen::machine::{Addressing, Instruction, MachineCode, Opcode, Unary, flag, flow_of};
use crate::ir::{BlockId, SlotId, Table};
use crate::register::Registers;

/// One bit for each spill slot that is tracked.
type SlotSet = u128;

/// What is live at one point.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Live {
    pub registers: Registers,
    pub flags: u8,
    slots: SlotSet,
}

impl Live {
    pub fn is_dead(self, registers: impl Into<Registers>) -> bool {
        !self.registers.overlaps(registers)
    }

    pub fn flags_are_dead(self, flags: u8) -> bool {
        self.flags & flags == flag::NONE
    }

    fn include(&mut self, other: Live) {
        self.registers |= other.registers;
        self.flags |= other.flags;
        self.slots |= other.slots;
    }
}

pub struct Liveness {
    pub at_start: Table<BlockId, Live>,
    pub at_end: Table<BlockId, Live>,
    /// Zero for a slot that is not tracked, which counts as always live.
    slot_bits: Table<SlotId, SlotSet>,
}

impl Liveness {
    pub fn of(code: &MachineCode) -> Liveness {
        let flow = flow_of(&code.blocks);
        let mut liveness = Liveness {
            at_start: code.blocks.alike(Live::default()),
            at_end: code.blocks.alike(Live::default()),
            slot_bits: assign_slot_bits(code),
        };

        let mut changed = true;
        while changed {
            changed = false;
            for &id in flow.order.iter().rev() {
                let block = &code.blocks[id];
                let mut live = Live {
                    registers: block.exit.registers_read(),
                    flags: block.exit.flags_read(),
                    slots: 0,
                };
                for &successor in &flow.successors[id] {
                    live.include(liveness.at_start[successor]);
                }
                liveness.at_end[id] = live;

                for instruction in block.instructions.iter().rev() {
                    liveness.step_back(&mut live, instruction, code);
                }
                changed |= live != liveness.at_start[id];
                liveness.at_start[id] = live;
            }
        }
        liveness
    }

    /// What is live after each instruction of a block.
    pub fn after_each(&self, code: &MachineCode, id: BlockId) -> Vec<Live> {
        let instructions = &code.blocks[id].instructions;
        let mut all = Vec::with_capacity(instructions.len());
        let mut live = self.at_end[id];
        for instruction in instructions.iter().rev() {
            all.push(live);
            self.step_back(&mut live, instruction, code);
        }
        all.reverse();
        all
    }

    /// Turns what is live after an instruction into what is live before it.
    pub fn step_back(&self, live: &mut Live, instruction: &Instruction, code: &MachineCode) {
        live.registers = (live.registers - instruction.changes()) | instruction.reads();
        live.flags = (live.flags & !instruction.flags_changed()) | instruction.flags_read();

        let only_writes = matches!(
            instruction.opcode,
            Opcode::Store(_) | Opcode::UnaryMemory(Unary::Clear)
        );
        match instruction.mode {
            Addressing::Frame(slot, _) if only_writes => {
                // Writing one byte of a word leaves the other as live as it was.
                let fills_slot = instruction.bytes_written() as u16 == code.slots[slot].size;
                if fills_slot {
                    live.slots &= !self.slot_bits[slot];
                }
            }
            Addressing::Frame(slot, _) | Addressing::FrameIndirect(slot) => {
                live.slots |= self.slot_bits[slot];
            }
            _ => {}
        }
    }

    pub fn is_slot_dead(&self, slot: SlotId, live: Live) -> bool {
        let bit = self.slot_bits[slot];
        bit != 0 && live.slots & bit == 0
    }
}

/// Only spill slots are tracked, since a pointer may reach any other, and only as many as there are
/// bits.
fn assign_slot_bits(code: &MachineCode) -> Table<SlotId, SlotSet> {
    let mut bits = code.slots.alike(0);
    let mut next_bit: SlotSet = 1;
    for block in code.blocks.values() {
        for instruction in &block.instructions {
            if let Addressing::Frame(slot, _) = instruction.mode
                && slot >= code.first_spill_slot
                && bits[slot] == 0
            {
                bits[slot] = next_bit;
                // This becomes zero when the bits run out.
                next_bit <<= 1;
            }
        }
    }
    bits
}
