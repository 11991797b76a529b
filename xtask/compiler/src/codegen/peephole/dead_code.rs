//! Dead code elimination: removes instructions whose results nothing reads, and swaps others for
//! shorter ones that differ only in what is dead.
//!
//! ```text
//! stb 1,s      the slot is never read again    becomes    clra
//! lda #0       nor is the carry
//! ```
//!
//! It relies on `liveness`.

use super::liveness::{Live, Liveness};
use crate::codegen::machine::{Addressing, Alu, Instruction, MachineCode, Opcode, Unary, flag};
use crate::register::Register::{A, B, D};

/// How to compare D with something when D is dead afterwards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WordComparison {
    /// With `cmpd`, since a later pass may yet find that it can use D instead of loading it again.
    KeepD,
    /// With `subd`, which is a byte shorter.
    Shortest,
}

pub fn remove(code: &mut MachineCode, word_comparison: WordComparison) {
    let liveness = Liveness::of(code);
    for id in code.blocks.ids() {
        let instructions = std::mem::take(&mut code.blocks[id].instructions);

        // Going backwards also removes what only a removed instruction would have read.
        let mut live = liveness.at_end[id];
        let mut kept = Vec::new();
        for mut instruction in instructions.into_iter().rev() {
            if is_needed(&instruction, live, &liveness) {
                shorten(&mut instruction, live, word_comparison);
                liveness.step_back(&mut live, &instruction, code);
                kept.push(instruction);
            }
        }

        kept.reverse();
        code.blocks[id].instructions = kept;
    }
}

fn is_needed(instruction: &Instruction, live: Live, liveness: &Liveness) -> bool {
    let has_other_effects = instruction.is_volatile
        || instruction.is_call()
        || instruction.is_assembly()
        || instruction.stack_growth() != 0;
    let names_dead_slot =
        matches!(instruction.mode, Addressing::Frame(slot, _) if liveness.is_slot_dead(slot, live));
    let writes_live_memory = instruction.bytes_written() > 0 && !names_dead_slot;

    has_other_effects
        || writes_live_memory
        || !live.is_dead(instruction.changes())
        || !live.flags_are_dead(instruction.flags_changed())
}

fn shorten(instruction: &mut Instruction, live: Live, word_comparison: WordComparison) {
    match instruction.opcode {
        Opcode::Alu(Alu::Compare | Alu::Subtract, D) if live.is_dead(D) => {
            instruction.opcode = match word_comparison {
                WordComparison::KeepD => Opcode::Alu(Alu::Compare, D),
                WordComparison::Shortest => Opcode::Alu(Alu::Subtract, D),
            };
        }
        // `clrb` is shorter than `ldb #0`, but clears the carry.
        Opcode::Alu(Alu::Load, register @ (A | B))
            if instruction.mode == Addressing::ZERO && live.flags_are_dead(flag::CARRY) =>
        {
            instruction.opcode = Opcode::UnaryRegister(Unary::Clear, register);
            instruction.mode = Addressing::Inherent;
        }
        _ => {}
    }
}
