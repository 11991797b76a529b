//! Moves `ldx #table` out of a loop in which X holds nothing else.

use super::dead::Liveness;
use crate::codegen::machine::{Alu, Block, Exit, Mode, Opcode, flow_of};
use crate::codegen::realise::Code;
use crate::register::Register;

/// Only adds the load before the loop. Those inside then change nothing, and the next pass drops
/// them.
pub fn hoist_constants(code: &mut Code) {
    let (flow, liveness) = (flow_of(&code.blocks), Liveness::of(code));
    for found in flow.loops() {
        let live = liveness.at_start[found.header];
        let entries: Vec<_> = flow.predecessors[found.header]
            .iter()
            .copied()
            .filter(|&from| !found.contains(from))
            .collect();
        let has_table = found
            .blocks
            .iter()
            .any(|&id| matches!(code.blocks[id].exit, Exit::Table(_)));
        let mut loads = Vec::new();
        for register in Register::INDEX
            .into_iter()
            .filter(|&register| !live.registers.overlaps(register))
        {
            let mut writers = found
                .blocks
                .iter()
                .flat_map(|&id| &code.blocks[id].instructions)
                .filter(|one| one.changes().overlaps(register));
            let first = writers.next().filter(|first| {
                matches!(
                    (&first.opcode, first.mode),
                    (Opcode::Alu(Alu::Load, _), Mode::Immediate(_))
                )
            });
            loads.extend(
                first
                    .filter(|first| writers.all(|other| other.does_the_same_as(first)))
                    .cloned(),
            );
        }
        if !loads.is_empty() && live.flags == 0 && !has_table {
            let before = code.blocks.push(Block {
                exit_span: loads[0].span,
                instructions: loads,
                exit: Exit::Jump(found.header),
            });
            for entry in entries {
                for target in code.blocks[entry].exit.targets_mut() {
                    if *target == found.header {
                        *target = before;
                    }
                }
            }
        }
    }
}
