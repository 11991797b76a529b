//! Strength reduction of induction variables: replaces an index that grows by a constant with a
//! pointer that does.
//!
//! ```text
//! for (i = 0; i < n; i++)        becomes      for (i = 0, p = a; i < n; i++, p++)
//!     sum += a[i];                                sum += *p;
//! ```
//!
//! A loop over several global arrays can instead keep one offset in bytes, since the 6809 adds an
//! array's address to an index register within the instruction:
//!
//! ```text
//! for (i = 0; i < n; i++)        becomes      for (i = 0, k = 0; i < n; i++, k += 2)
//!     a[i] = b[i];                                the word at a + k = the word at b + k;
//! ```
//!
//! Either takes an index register for the whole loop, so both passes are speculative. They need
//! loops with one entry and one latch, and value ranges to show that the index does not wrap round.

use super::Ranges;
use super::counters::{Counter, LoopAnalysis};
use super::linear::{Linear, linear_forms};
use super::preheaders::add_preheaders;
use crate::ir::Operand::{Address, Constant};
use crate::ir::Operator::{Add, Multiply};
use crate::ir::Width::{Byte, Long, Word};
use crate::ir::{BlockId, Builder, Flow, Function, Loop, Module, Op, Operand, Sign, Value};
use crate::sorted::{SortedMap, SortedSet};

/// The 6809 has three index registers: more pointers than that would spill.
const MOST_POINTERS: usize = 3;
/// An offset that serves only one address is no better than a pointer.
const FEWEST_SHARERS: usize = 2;

/// How to walk an array whose address is a constant.
#[derive(Clone, Copy, PartialEq)]
enum Strategy {
    PointerEach,
    SharedOffset,
}

/// A new counter for the loop, which always holds `scale * counter + base`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pointer {
    scale: i64,
    /// `None` for an offset that arrays share.
    base: Option<Operand>,
}

/// An address that the loop computes from its counter, and that could be `pointer + displacement`.
struct IndexedAddress {
    block: BlockId,
    value: Value,
    pointer: Pointer,
    displacement: Operand,
}

pub fn walk_pointers(function: &mut Function, _: &Module) -> bool {
    walk_arrays(function, Strategy::PointerEach)
}

pub fn walk_offsets(function: &mut Function, _: &Module) -> bool {
    walk_arrays(function, Strategy::SharedOffset)
}

fn walk_arrays(function: &mut Function, strategy: Strategy) -> bool {
    add_preheaders(function);
    let flow = Flow::of(function);
    let analysis = LoopAnalysis::of(function, &flow);

    let mut changed = false;
    for loop_ in flow.loops() {
        for counter in analysis.counters(function, &loop_) {
            let Some(sign) = sign_without_wrapping(&counter, &analysis.ranges) else {
                continue;
            };

            let forms = linear_forms(function, &analysis, &loop_, &counter, sign);
            let addresses = indexed_addresses(function, &analysis, &loop_, &forms, strategy);

            for pointer in pointers_worth_adding(&addresses, strategy) {
                let current = add_pointer(function, &counter, sign, pointer);
                for address in &addresses {
                    if address.pointer == pointer {
                        compute_from_pointer(function, address, current);
                    }
                }
                changed = true;
            }
        }
    }
    changed
}

/// A pointer keeps going where a byte would wrap round from 255 to 0, or from 127 to -128. This
/// gives a way to read the counter in which it never does.
fn sign_without_wrapping(counter: &Counter, ranges: &Ranges) -> Option<Sign> {
    match counter.width {
        Byte => {
            let range = ranges.at(Operand::Value(counter.phi), Byte, counter.blocks.header);

            // A step that wrapped would join two values that are 256 less the step apart.
            let never_wraps = |&sign: &Sign| {
                let spread = range.read(sign).spread();
                spread + counter.step.abs() <= i64::from(Byte.mask())
            };
            Sign::BOTH.into_iter().find(never_wraps)
        }
        // A word may wrap, since addresses wrap with it.
        Word => Some(Sign::Unsigned),
        Long => None,
    }
}

/// The sums in the loop that add the start of an array to something linear in the counter.
fn indexed_addresses(
    function: &Function,
    analysis: &LoopAnalysis,
    loop_: &Loop,
    forms: &SortedMap<Value, Linear>,
    strategy: Strategy,
) -> Vec<IndexedAddress> {
    // A constant term is only a displacement, such as that of a struct's member.
    let is_base = |term: Operand| term.constant().is_none() && analysis.is_invariant(term, loop_);

    let mut addresses = Vec::new();
    for &block in &loop_.blocks {
        for instruction in &function.blocks[block].instructions {
            if let Op::Binary(Add, left, right) = instruction.op
                && (is_base(left) || is_base(right))
                && let Some(value) = instruction.result
                && let Some(&form) = forms.get(&value)
            {
                addresses.push(IndexedAddress::new(block, value, form, strategy));
            }
        }
    }
    addresses
}

impl IndexedAddress {
    /// Shares out a linear form between a pointer and a displacement.
    fn new(block: BlockId, value: Value, form: Linear, strategy: Strategy) -> IndexedAddress {
        let base;
        let displacement;
        match (form.base, strategy) {
            // With the whole offset in the displacement, `a[i]` and `a[i + 1]` share a pointer.
            (Some(Address(array, offset)), Strategy::PointerEach) => {
                base = Some(Address(array, 0));
                displacement = Constant(Word.wrap(form.offset + i64::from(offset)));
            }
            (Some(Address(array, offset)), Strategy::SharedOffset) => {
                base = None;
                displacement = Address(array, offset.wrapping_add(form.offset as i16));
            }
            // An array that is reached through a variable needs a pointer of its own.
            _ => {
                base = form.base;
                displacement = Constant(Word.wrap(form.offset));
            }
        }

        let scale = form.scale;
        IndexedAddress {
            block,
            value,
            pointer: Pointer { scale, base },
            displacement,
        }
    }
}

/// All the pointers that the addresses need, or none.
fn pointers_worth_adding(addresses: &[IndexedAddress], strategy: Strategy) -> SortedSet<Pointer> {
    let pointers: SortedSet<_> = addresses.iter().map(|address| address.pointer).collect();
    if pointers.len() > MOST_POINTERS {
        return SortedSet::new();
    }

    let uses_offset = |address: &&IndexedAddress| address.pointer.base.is_none();
    let sharers = addresses.iter().filter(uses_offset).count();
    if strategy == Strategy::SharedOffset && sharers < FEWEST_SHARERS {
        return SortedSet::new();
    }
    pointers
}

/// Sets a pointer up before the loop, and steps it in each round. Gives its value within a round.
fn add_pointer(
    function: &mut Function,
    counter: &Counter,
    sign: Sign,
    pointer: Pointer,
) -> Operand {
    let mut preheader = Builder::before_exit(function, counter.blocks.preheader);
    let first_index = match counter.width {
        Byte => preheader.extend_byte(sign, counter.start),
        Word | Long => counter.start,
    };

    let scale = Constant(Word.wrap(pointer.scale));
    let base = pointer.base.unwrap_or(Constant(0));
    let first_offset = preheader.binary(Multiply, Word, first_index, scale);
    let start = preheader.binary(Add, Word, first_offset, base);

    let step = pointer.scale * counter.step;
    let added = counter.blocks.add_counter(function, Word, start, step);
    added.current
}

/// The scaling that the address used to need is left for cleaning to remove.
fn compute_from_pointer(function: &mut Function, address: &IndexedAddress, pointer: Operand) {
    for instruction in &mut function.blocks[address.block].instructions {
        if instruction.result == Some(address.value) {
            instruction.op = Op::Binary(Add, pointer, address.displacement);
        }
    }
}
