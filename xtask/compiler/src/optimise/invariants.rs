//! Moves work that is the same in every round out of its loop.

use super::Aliases;
use crate::ir::{
    BlockId, Exit, Flow, Function, Instruction, Loop, Module, Op, Operand, Operator, Table, Value,
};

/// Gives each loop that has one entry a block before it that leads nowhere else.
pub fn add_preheaders(function: &mut Function) {
    let flow = Flow::of(function);
    for found in flow.loops() {
        if let Some(entry) = preheader(&flow, &found)
            .filter(|&entry| !matches!(function.blocks[entry].exit, Exit::Jump(_)))
        {
            function.split_edge(entry, found.header);
        }
    }
}

pub fn preheader(flow: &Flow, found: &Loop) -> Option<BlockId> {
    let mut entries = flow.predecessors[found.header]
        .iter()
        .copied()
        .filter(|&from| !found.contains(from));
    entries.next().filter(|_| entries.next().is_none())
}

pub fn hoist(function: &mut Function, _: &Module) -> bool {
    add_preheaders(function);
    let (flow, memory, definitions) = (
        Flow::of(function),
        Aliases::of(function),
        function.definitions(),
    );
    let (mut homes, mut is_worthwhile) = (function.defining_blocks(), false);
    for found in flow.loops() {
        let Some(before) = preheader(&flow, &found) else {
            continue;
        };
        let effects: Vec<Op> = found
            .blocks
            .iter()
            .flat_map(|&id| &function.blocks[id].instructions)
            .map(|one| one.op.clone())
            .filter(Op::has_effect)
            .collect();
        for &id in &found.blocks {
            for instruction in std::mem::take(&mut function.blocks[id].instructions) {
                let is_steady = match (&instruction.op, instruction.result) {
                    (
                        &Op::Load {
                            address,
                            is_volatile: false,
                        },
                        Some(value),
                    ) => {
                        let leaves_it = |effect: &Op| match *effect {
                            Op::Store {
                                address: written,
                                width,
                                ..
                            } => {
                                !memory.overlap((written, width), (address, function.widths[value]))
                            }
                            _ => matches!(effect, Op::Load { .. }),
                        };
                        // A read that some rounds skip stays, lest the console checks see one that
                        // the source lacks.
                        let always_runs =
                            found.latches.iter().all(|&latch| flow.dominates(id, latch));
                        let is_table_entry = address.value().is_some_and(|address| {
                            matches!(
                                definitions[address],
                                Some(Op::Binary(Operator::Add, _, Operand::Address(..)))
                            )
                        });
                        always_runs
                            && (is_table_entry || !memory.is_direct(address, &definitions))
                            && effects.iter().all(leaves_it)
                    }
                    (
                        Op::Binary(Operator::Add, _, Operand::Constant(_) | Operand::Address(..)),
                        _,
                    ) => false,
                    (op, _) => op.is_arithmetic(),
                };
                if is_steady
                    && lift_operands(
                        function,
                        &instruction.op,
                        &found,
                        before,
                        &mut homes,
                        &definitions,
                    )
                {
                    is_worthwhile |= matches!(instruction.op, Op::Binary(..) | Op::Load { .. });
                    move_out(function, instruction, before, &mut homes);
                } else {
                    function.blocks[id].instructions.push(instruction);
                }
            }
        }
    }
    is_worthwhile
}

fn move_out(
    function: &mut Function,
    instruction: Instruction,
    before: BlockId,
    homes: &mut Table<Value, BlockId>,
) {
    if let Some(value) = instruction.result {
        homes[value] = before;
    }
    function.blocks[before].instructions.push(instruction);
}

/// Whether the operands are the same in every round. Additions of constants are free in an address,
/// so they were left in the loop; those that `op` needs are fetched now.
fn lift_operands(
    function: &mut Function,
    op: &Op,
    found: &Loop,
    before: BlockId,
    homes: &mut Table<Value, BlockId>,
    definitions: &Table<Value, Option<Op>>,
) -> bool {
    let mut inside = Vec::new();
    op.operands(|operand| {
        inside.extend(
            operand
                .value()
                .filter(|&value| found.contains(homes[value])),
        )
    });
    let mut next = 0;
    while let Some(&value) = inside.get(next) {
        let Some(Op::Binary(Operator::Add, rest, Operand::Constant(_) | Operand::Address(..))) =
            definitions[value]
        else {
            return false;
        };
        inside.extend(rest.value().filter(|&value| found.contains(homes[value])));
        next += 1;
    }
    for value in inside.into_iter().rev() {
        let instructions = &mut function.blocks[homes[value]].instructions;
        if let Some(position) = instructions
            .iter()
            .position(|one| one.result == Some(value))
            .filter(|_| homes[value] != before)
        {
            let instruction = instructions.remove(position);
            move_out(function, instruction, before, homes);
        }
    }
    true
}
