//! Drops the loads, stores and tests that would change nothing, since the register, the memory or
//! the flags already hold what they would put there.
//!
//! ```text
//! decb                      decb
//! stb 1,s      becomes      stb 1,s
//! ldb 1,s                   bne loop
//! tstb
//! bne loop
//! ```
//!
//! It relies on `known_values` for what each instruction leaves behind, which it carries forward
//! from block to block, and on `liveness` for which flags matter.

use super::known_values::{Content, KnownValues};
use super::liveness::{Live, Liveness};
use crate::codegen::machine::{
    Addressing, Alu, Blocks, Instruction, MachineCode, Opcode, Unary, flag, flow_of,
};
use crate::ir::{BlockId, ENTRY, Flow, Table};
use crate::register::Register::{self, A, B, D};

/// `None` for a block that the analysis has not come to.
type KnownAtEnds = Table<BlockId, Option<KnownValues>>;

pub fn remove(code: &mut MachineCode) {
    let flow = flow_of(&code.blocks);
    let liveness = Liveness::of(code);
    let at_ends = known_at_ends(code, &flow);

    for &id in &flow.order {
        let mut known = known_at_start(id, &at_ends, &code.blocks, &flow);
        let live_after_each = liveness.after_each(code, id);
        let instructions = std::mem::take(&mut code.blocks[id].instructions);

        for (mut instruction, live) in instructions.into_iter().zip(live_after_each) {
            match judge(&instruction, &known, live) {
                Verdict::Keep => {}
                Verdict::Drop => continue,
                Verdict::Replace(opcode, mode) => {
                    instruction.opcode = opcode;
                    instruction.mode = mode;
                }
            }
            known.step_over(&instruction, code.first_spill_slot);
            code.blocks[id].instructions.push(instruction);
        }
    }
}

/// A forward data-flow analysis, repeated until nothing changes.
fn known_at_ends(code: &MachineCode, flow: &Flow) -> KnownAtEnds {
    let mut at_ends: KnownAtEnds = code.blocks.alike(None);
    let mut changed = true;
    while changed {
        changed = false;
        for &id in &flow.order {
            let mut known = known_at_start(id, &at_ends, &code.blocks, flow);
            for instruction in &code.blocks[id].instructions {
                known.step_over(instruction, code.first_spill_slot);
            }

            // What is known may only shrink from round to round, which makes sure that this ends.
            if let Some(before) = &at_ends[id] {
                known = before.clone().intersection(&known);
            }
            changed |= at_ends[id].as_ref() != Some(&known);
            at_ends[id] = Some(known);
        }
    }
    at_ends
}

/// What holds along every way into a block.
fn known_at_start(id: BlockId, at_ends: &KnownAtEnds, blocks: &Blocks, flow: &Flow) -> KnownValues {
    if id == ENTRY {
        return KnownValues::default();
    }
    let mut common: Option<KnownValues> = None;
    for &predecessor in &flow.predecessors[id] {
        let Some(mut known) = at_ends[predecessor].clone() else {
            continue;
        };
        known.step_over_exit(&blocks[predecessor].exit);
        common = match common {
            Some(so_far) => Some(so_far.intersection(&known)),
            None => Some(known),
        };
    }
    common.unwrap_or_default()
}

enum Verdict {
    Keep,
    Drop,
    Replace(Opcode, Addressing),
}

impl Verdict {
    fn drop_if(is_redundant: bool) -> Verdict {
        if is_redundant {
            Verdict::Drop
        } else {
            Verdict::Keep
        }
    }

    fn test_instead(accumulator: Register) -> Verdict {
        Verdict::Replace(
            Opcode::UnaryRegister(Unary::Test, accumulator),
            Addressing::Inherent,
        )
    }
}

/// `known` holds before the instruction, and `live` after it.
fn judge(instruction: &Instruction, known: &KnownValues, live: Live) -> Verdict {
    let mode = instruction.mode;
    if instruction.is_volatile || mode.has_side_effect() {
        return Verdict::Keep;
    }
    let operand = Content::Operand(mode);
    let flags_are_dead = live.flags_are_dead(flag::ALL);

    match instruction.opcode {
        // All that such a load or store still does is to set the flags.
        Opcode::Alu(Alu::Load, register) | Opcode::Store(register)
            if known.holds(register, operand) =>
        {
            if known.is_register_tested(register, live) {
                Verdict::Drop
            } else if register.size() == 2 {
                // There is no `tst` for a word.
                Verdict::Keep
            } else {
                Verdict::test_instead(register)
            }
        }
        Opcode::Alu(Alu::Load, D) if flags_are_dead => load_missing_half(mode, known),
        Opcode::UnaryRegister(Unary::Clear, register) => {
            Verdict::drop_if(flags_are_dead && known.holds(register, Content::ZERO))
        }
        Opcode::UnaryRegister(Unary::Test, register) => {
            Verdict::drop_if(known.is_register_tested(register, live))
        }
        // Unlike a test, a comparison also sets the carry.
        Opcode::Alu(Alu::Compare, register) if mode == Addressing::ZERO => {
            let carry_is_dead = live.flags_are_dead(flag::CARRY);
            Verdict::drop_if(carry_is_dead && known.is_register_tested(register, live))
        }
        Opcode::UnaryMemory(Unary::Test) => {
            if known.is_tested(operand, 1, live) {
                return Verdict::Drop;
            }

            let holds_operand = |&register: &Register| known.holds(register, operand);
            match [B, A].into_iter().find(holds_operand) {
                Some(accumulator) => Verdict::test_instead(accumulator),
                None => Verdict::Keep,
            }
        }
        Opcode::LoadAddress(register) => {
            Verdict::drop_if(flags_are_dead && known.holds(register, Content::AddressOf(mode)))
        }
        Opcode::Transfer { from, to } => Verdict::drop_if(known.holds(to, Content::Register(from))),
        _ => Verdict::Keep,
    }
}

/// `ldd #5` is `ldb #5` if A is zero already.
fn load_missing_half(word: Addressing, known: &KnownValues) -> Verdict {
    let Some([high, low]) = word.halves() else {
        return Verdict::Keep;
    };
    let has_high = known.holds(A, Content::Operand(high));
    let has_low = known.holds(B, Content::Operand(low));
    match (has_high, has_low) {
        (true, false) => Verdict::Replace(Opcode::Alu(Alu::Load, B), low),
        (false, true) => Verdict::Replace(Opcode::Alu(Alu::Load, A), high),
        _ => Verdict::Keep,
    }
}
