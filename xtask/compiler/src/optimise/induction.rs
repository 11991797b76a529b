//! Loop counters: walks arrays with pointers in place of indexing them, and counts down to zero
//! where that is all.

use super::Ranges;
use super::invariants::{add_preheaders, preheader};
use crate::ir::{
    BlockId, Condition, Exit, Flow, Function, Instruction, Loop, Module, Op, Operand, Operator,
    Sign, Table, Test, Value, Width, input_from,
};
use std::collections::HashMap;

/// The 6809 has three registers for pointers.
const MOST_POINTERS: usize = 3;

/// A variable that changes by a constant in each round.
#[derive(Clone, Copy, PartialEq)]
struct Counter {
    phi: Value,
    next: Value,
    width: Width,
    start: Operand,
    step: i64,
    before: BlockId,
    latch: BlockId,
}

fn counters(
    function: &Function,
    flow: &Flow,
    found: &Loop,
    definitions: &Table<Value, Option<Op>>,
) -> Vec<Counter> {
    let (Some(before), &[latch]) = (preheader(flow, found), &found.latches[..]) else {
        return Vec::new();
    };
    let counter = |instruction: &Instruction| {
        let (Op::Phi(inputs), Some(phi)) = (&instruction.op, instruction.result) else {
            return None;
        };
        let (next, width) = (input_from(inputs, latch).value()?, function.widths[phi]);
        let Some(Op::Binary(Operator::Add, Operand::Value(stepped), Operand::Constant(step))) =
            definitions[next]
        else {
            return None;
        };
        (stepped == phi).then(|| Counter {
            phi,
            next,
            width,
            start: input_from(inputs, before),
            step: width.signed(step),
            before,
            latch,
        })
    };
    function.blocks[found.header]
        .instructions
        .iter()
        .filter_map(counter)
        .collect()
}

/// Whether `value` is computed before the loop. One that is newer than `homes` may not be.
fn is_from_outside(value: Value, found: &Loop, homes: &Table<Value, BlockId>) -> bool {
    homes.get(value).is_some_and(|&home| !found.contains(home))
}

/// Adds a variable to the loop of `like`. Gives it, and its value for the next round.
fn add_counter(
    function: &mut Function,
    header: BlockId,
    like: &Counter,
    width: Width,
    start: Operand,
    step: i64,
) -> (Operand, Operand) {
    let phi = function.widths.push(width);
    let next = function.append(
        like.latch,
        width,
        Op::Binary(
            Operator::Add,
            Operand::Value(phi),
            Operand::Constant(width.wrap(step)),
        ),
    );
    let op = Op::Phi(vec![(like.before, start), (like.latch, next)]);
    let span = function.blocks[header].exit_span;
    function.blocks[header].instructions.insert(
        0,
        Instruction {
            result: Some(phi),
            op,
            span,
        },
    );
    (Operand::Value(phi), next)
}

/// `scale * counter + base + offset`, where `base` does not change in the loop.
#[derive(Clone, Copy)]
struct Linear {
    scale: i64,
    base: Option<Operand>,
    offset: i64,
}

pub fn walk_pointers(function: &mut Function, _: &Module) -> bool {
    walk(function, true)
}

/// One word serves as the index of several global arrays.
pub fn walk_offsets(function: &mut Function, _: &Module) -> bool {
    walk(function, false)
}

fn walk(function: &mut Function, takes_in_globals: bool) -> bool {
    add_preheaders(function);
    let flow = Flow::of(function);
    let (ranges, definitions, homes) = (
        Ranges::of(function, &flow),
        function.definitions(),
        function.defining_blocks(),
    );
    let mut changed = false;
    for found in flow.loops() {
        for counter in counters(function, &flow, &found, &definitions) {
            let Some(sign) = reading(&counter, &ranges, found.header) else {
                continue;
            };
            let forms = linear_forms(function, &found, &counter, sign, &ranges, &homes);
            // Addresses, as the sums that bring in their base.
            let instructions = found.blocks.iter().flat_map(|&id| {
                function.blocks[id]
                    .instructions
                    .iter()
                    .map(move |one| (id, one))
            });
            let is_base = |side: Operand| match side {
                Operand::Value(value) => is_from_outside(value, &found, &homes),
                Operand::Address(..) => true,
                Operand::Constant(_) => false,
            };
            let brings_base = |op: &Op| matches!(*op, Op::Binary(Operator::Add, left, right) if is_base(left) || is_base(right));
            let addresses: Vec<_> = instructions
                .filter(|(_, one)| brings_base(&one.op))
                .filter_map(|(id, one)| Some((id, one.result?, *forms.get(&one.result?)?)))
                .collect();
            let split = |form: Linear| match form.base {
                Some(Operand::Address(object, offset)) if takes_in_globals => (
                    Some(Operand::Address(object, 0)),
                    Operand::Constant(Width::Word.wrap(form.offset + i64::from(offset))),
                ),
                Some(Operand::Address(object, offset)) => (
                    None,
                    Operand::Address(object, offset.wrapping_add(form.offset as i16)),
                ),
                base => (base, Operand::Constant(Width::Word.wrap(form.offset))),
            };
            let mut pointers: Vec<_> = addresses
                .iter()
                .map(|&(.., form)| (form.scale, split(form).0))
                .collect();
            pointers.sort();
            pointers.dedup();
            let shares_an_offset = addresses
                .iter()
                .filter(|&&(.., form)| split(form).0.is_none())
                .count()
                > 1;
            if pointers.len() > MOST_POINTERS || !takes_in_globals && !shares_an_offset {
                continue;
            }
            for (scale, base) in pointers {
                let mut start = counter.start;
                if counter.width == Width::Byte {
                    start = function.append(
                        counter.before,
                        Width::Word,
                        Op::Extend(sign, Width::Byte, start),
                    );
                }
                start = function.append(
                    counter.before,
                    Width::Word,
                    Op::Binary(
                        Operator::Multiply,
                        start,
                        Operand::Constant(Width::Word.wrap(scale)),
                    ),
                );
                start = function.append(
                    counter.before,
                    Width::Word,
                    Op::Binary(Operator::Add, start, base.unwrap_or(Operand::Constant(0))),
                );
                let (pointer, _) = add_counter(
                    function,
                    found.header,
                    &counter,
                    Width::Word,
                    start,
                    scale * counter.step,
                );
                for &(id, value, form) in addresses
                    .iter()
                    .filter(|&&(.., form)| (form.scale, split(form).0) == (scale, base))
                {
                    let sum = function.blocks[id]
                        .instructions
                        .iter_mut()
                        .filter(|one| one.result == Some(value));
                    sum.for_each(|one| one.op = Op::Binary(Operator::Add, pointer, split(form).1));
                }
                changed = true;
            }
        }
    }
    changed
}

/// The sign with which a counter never wraps round. A word may, since addresses do.
fn reading(counter: &Counter, ranges: &Ranges, header: BlockId) -> Option<Sign> {
    let never_wraps = |&sign: &Sign| {
        let (low, high) = ranges
            .at(Operand::Value(counter.phi), counter.width, header)
            .read(sign);
        counter.width == Width::Word
            || counter.width == Width::Byte && high - low + counter.step.abs() < 256
    };
    [Sign::Unsigned, Sign::Signed].into_iter().find(never_wraps)
}

/// The words of the loop that are linear in the counter.
fn linear_forms(
    function: &Function,
    found: &Loop,
    counter: &Counter,
    sign: Sign,
    ranges: &Ranges,
    homes: &Table<Value, BlockId>,
) -> HashMap<Value, Linear> {
    let mut forms = HashMap::from([(
        counter.phi,
        Linear {
            scale: 1,
            base: None,
            offset: 0,
        },
    )]);
    for (id, instruction) in found.blocks.iter().flat_map(|&id| {
        function.blocks[id]
            .instructions
            .iter()
            .map(move |one| (id, one))
    }) {
        let Some((value, width)) = instruction
            .result
            .map(|value| (value, function.widths[value]))
        else {
            continue;
        };
        let form_of = |operand: Operand| forms.get(&operand.value()?).copied();
        let is_steady = |operand: Operand| {
            width == Width::Word
                && operand
                    .value()
                    .is_none_or(|value| is_from_outside(value, found, homes))
        };
        let scaled = |form: Linear, factor: i64| {
            form.base.is_none().then_some(Linear {
                scale: form.scale * factor,
                base: None,
                offset: form.offset * factor,
            })
        };
        let form = match instruction.op {
            Op::Binary(Operator::Add, left, Operand::Constant(bits)) => {
                form_of(left).map(|form| Linear {
                    offset: form.offset + width.signed(bits),
                    ..form
                })
            }
            Op::Binary(Operator::Multiply, left, Operand::Constant(bits)) => {
                form_of(left).and_then(|form| scaled(form, width.signed(bits)))
            }
            Op::Binary(Operator::ShiftLeft, left, Operand::Constant(count)) => {
                form_of(left).and_then(|form| scaled(form, 1 << count.min(16)))
            }
            Op::Binary(Operator::Add, left, right) => [(left, right), (right, left)]
                .into_iter()
                .find_map(|(moving, base)| {
                    form_of(moving)
                        .filter(|form| form.base.is_none() && is_steady(base))
                        .map(|form| Linear {
                            base: Some(base),
                            ..form
                        })
                }),
            // The byte is its form modulo 256, so the two agree where the form stays within the
            // byte.
            Op::Extend(extension, Width::Byte, byte) => form_of(byte).filter(|form| {
                let ((low, high), (least, greatest)) = (
                    ranges
                        .at(Operand::Value(counter.phi), Width::Byte, id)
                        .read(sign),
                    Width::Byte.bounds(extension),
                );
                [low, high]
                    .iter()
                    .all(|end| (least..=greatest).contains(&(form.scale * end + form.offset)))
            }),
            _ => None,
        };
        forms.extend(
            form.filter(|form| {
                width < Width::Long && form.scale.abs() < 0x8000 && form.offset.abs() < 0x10000
            })
            .map(|form| (value, form)),
        );
    }
    forms
}

/// A counter that only ends its loop is replaced by one that runs down to zero, which needs no
/// comparison.
pub fn count_down(function: &mut Function, _: &Module) -> bool {
    add_preheaders(function);
    let flow = Flow::of(function);
    let (ranges, definitions, homes, use_counts) = (
        Ranges::of(function, &flow),
        function.definitions(),
        function.defining_blocks(),
        function.use_counts(),
    );
    let mut changed = false;
    for found in flow.loops() {
        for counter in counters(function, &flow, &found, &definitions) {
            let Exit::Branch { test, yes, no } = function.blocks[counter.latch].exit else {
                continue;
            };
            let (goes_on, done) = if yes == found.header {
                (test.condition, no)
            } else {
                (test.condition.negated(), yes)
            };
            let sides = [
                (test.left, goes_on, test.right),
                (test.right, goes_on.swapped(), test.left),
            ];
            let is_own = |side: Operand| {
                side == Operand::Value(counter.next) || side == Operand::Value(counter.phi)
            };
            let Some((tested, goes_on, bound)) = sides.into_iter().find(|&(side, ..)| is_own(side))
            else {
                continue;
            };
            let (width, tests_next) = (counter.width, tested == Operand::Value(counter.next));
            let is_steady = bound
                .value()
                .is_none_or(|value| is_from_outside(value, &found, &homes));
            let is_done_already = tests_next
                && counter.step == -1
                && (goes_on, bound) == (Condition::NotEqual, Operand::Constant(0));
            let starts_short = |condition| {
                ranges.decide(
                    Test {
                        condition,
                        width,
                        left: counter.start,
                        right: bound,
                    },
                    counter.before,
                ) == Some(true)
            };
            let meets_bound = match (goes_on, counter.step) {
                (Condition::NotEqual, 1 | -1) => true,
                (Condition::Less(_), 1) | (Condition::Greater(_), -1) => starts_short(goes_on),
                _ => false,
            };
            // The phi, the step and the test.
            let only_counts = use_counts[counter.phi] + use_counts[counter.next] == 3;
            if !only_counts || !is_steady || !meets_bound || is_done_already {
                continue;
            }
            let (high, low) = if counter.step == 1 {
                (bound, counter.start)
            } else {
                (counter.start, bound)
            };
            let distance = function.append(
                counter.before,
                width,
                Op::Binary(Operator::Subtract, high, low),
            );
            let rounds = function.append(
                counter.before,
                width,
                Op::Binary(
                    Operator::Add,
                    distance,
                    Operand::Constant((!tests_next).into()),
                ),
            );
            let (_, left) = add_counter(function, found.header, &counter, width, rounds, -1);
            let test = Test {
                condition: Condition::NotEqual,
                width,
                left,
                right: Operand::Constant(0),
            };
            (function.blocks[counter.latch].exit, changed) = (
                Exit::Branch {
                    test,
                    yes: found.header,
                    no: done,
                },
                true,
            );
        }
    }
    changed
}
