//! Replaces a load by what is known to be in memory there.

use super::Aliases;
use crate::ir::{BlockId, Flow, Function, Module, Op, Operand, Table, Width};

/// How many places are followed at once.
const MOST_KNOWN: usize = 32;

/// An address, a width, and what is there.
type Known = Vec<(Operand, Width, Operand)>;

/// Only where that surely pays: the value is a constant, or its address takes work.
pub fn reuse_cheaply(function: &mut Function, _: &Module) -> bool {
    reuse(function, false)
}

pub fn reuse_all(function: &mut Function, _: &Module) -> bool {
    reuse(function, true)
}

fn reuse(function: &mut Function, is_eager: bool) -> bool {
    let (flow, memory, definitions) = (
        Flow::of(function),
        Aliases::of(function),
        function.definitions(),
    );
    let mut at_end: Table<BlockId, Known> = function.blocks.alike(Known::new());
    let mut changed = false;
    for &id in &flow.order {
        // A predecessor that closes a loop has not been seen yet, and so knows nothing.
        let mut known = flow.predecessors[id]
            .first()
            .map(|&first| at_end[first].clone())
            .unwrap_or_default();
        known.retain(|fact| {
            flow.predecessors[id]
                .iter()
                .all(|&source| at_end[source].contains(fact))
        });
        for instruction in &mut function.blocks[id].instructions {
            match (&instruction.op, instruction.result) {
                (
                    &Op::Load {
                        address,
                        is_volatile: false,
                    },
                    Some(value),
                ) => {
                    let width = function.widths[value];
                    match known
                        .iter()
                        .find(|fact| (fact.0, fact.1) == (address, width))
                    {
                        Some(&(.., held))
                            if is_eager
                                || held.value().is_none()
                                || !memory.is_direct(address, &definitions) =>
                        {
                            (instruction.op, changed) = (Op::Copy(held), true);
                        }
                        Some(_) => {}
                        None => known.push((address, width, Operand::Value(value))),
                    }
                }
                (
                    &Op::Store {
                        width,
                        address,
                        value,
                        is_volatile,
                    },
                    _,
                ) => {
                    known.retain(|fact| !memory.overlap((address, width), (fact.0, fact.1)));
                    known.extend((!is_volatile).then_some((address, width, value)));
                }
                (Op::Call(_) | Op::Assembly(_), _) => known.clear(),
                _ => {}
            }
            known.drain(..known.len().saturating_sub(MOST_KNOWN));
        }
        if !function.has_assembly() {
            at_end[id] = known;
        }
    }
    changed
}
