//! Learns how large an index can be from the size of the array that it is used on.
//!
//! ```text
//! int table[4];
//! x = table[i];    reads at &table + 2 * i, so 2 * i is below 8, or the program is wrong
//! ```
//!
//! Only a load or a store is sure to lie within its object. A sum on the way to one is not:
//! simplifying turns `table[i - 200]` into `(2 * i + &table) - 400`, and a program may do what it
//! likes with an address that it has cast to a number. So this follows each sum to the accesses
//! that it ends in, and says nothing of one that is used in any other way.

use super::ranges::{Interval, Ranges};
use crate::ir::{BlockId, Flow, Function, Op, Operand, Operator, Sign, Table, Value, Width};

/// With an index and an offset both up to this, their sum cannot wrap round.
const LARGEST_TERM: i64 = 0x7FFF;

/// What a function does with a word that may be an address.
#[derive(Clone, Copy)]
enum Usage {
    Unused,
    /// It is only loaded from or stored to, after an offset in this range has been added.
    Accessed(Interval),
    Other,
}

impl Usage {
    const ACCESSED_DIRECTLY: Usage = Usage::Accessed(Interval::new(0, 0));

    fn union(self, other: Usage) -> Usage {
        match (self, other) {
            (Usage::Unused, only) | (only, Usage::Unused) => only,
            (Usage::Other, _) | (_, Usage::Other) => Usage::Other,
            (Usage::Accessed(first), Usage::Accessed(second)) => {
                Usage::Accessed(first.hull(second))
            }
        }
    }

    /// The usage of one term of a sum, given that of the sum and the bounds of the other term.
    fn before_adding(self, term: Interval) -> Usage {
        let Usage::Accessed(offsets) = self else {
            return self;
        };

        let low = offsets.low.saturating_add(term.low);
        let high = offsets.high.saturating_add(term.high);
        Usage::Accessed(Interval { low, high })
    }
}

/// The loads and stores that each value leads to.
pub struct Accesses {
    usages: Table<Value, Usage>,
}

impl Accesses {
    pub fn of(function: &Function, flow: &Flow, ranges: &Ranges) -> Accesses {
        let mut accesses = Accesses {
            usages: function.widths.alike(Usage::Unused),
        };

        for block in function.blocks.values() {
            for instruction in &block.instructions {
                accesses.note_direct_uses(&instruction.op);
            }

            let exit = &block.exit;
            exit.operands(|operand| accesses.note(operand, Usage::Other));
        }

        // Going backwards meets every sum that uses a value before the value's own definition.
        for &block in flow.order.iter().rev() {
            for instruction in function.blocks[block].instructions.iter().rev() {
                let Op::Binary(Operator::Add, left, right) = instruction.op else {
                    continue;
                };
                let Some(sum) = instruction.result else {
                    continue;
                };

                let usage = accesses.usages[sum];
                let width = function.widths[sum];
                let bounds = |term| ranges.at(term, width, block).read(Sign::Signed);
                accesses.note(left, usage.before_adding(bounds(right)));
                accesses.note(right, usage.before_adding(bounds(left)));
            }
        }
        accesses
    }

    /// Notes every use but those by sums, which depend on how the sum is used.
    fn note_direct_uses(&mut self, op: &Op) {
        match *op {
            Op::Binary(Operator::Add, ..) => {}
            Op::Load { address, .. } => self.note(address, Usage::ACCESSED_DIRECTLY),
            Op::Store { address, value, .. } => {
                self.note(address, Usage::ACCESSED_DIRECTLY);
                self.note(value, Usage::Other);
            }
            _ => op.operands(|operand| self.note(operand, Usage::Other)),
        }
    }

    fn note(&mut self, operand: Operand, usage: Usage) {
        if let Some(value) = operand.value() {
            self.usages[value] = self.usages[value].union(usage);
        }
    }

    /// Whether `index` is below the size of the object wherever the sum matters.
    pub fn prove_index_in_bounds(&self, sum: &IndexedObject, ranges: &Ranges) -> bool {
        let Usage::Accessed(added) = self.usages[sum.value] else {
            return false;
        };
        let offset = i64::from(sum.offset);

        // If nothing negative is added, the index is no larger than the distance of the access.
        let offset_is_forwards = offset + added.low >= 0 && offset + added.high <= LARGEST_TERM;
        let index = ranges.at(sum.index, Width::Word, sum.block);
        offset_is_forwards && index.lies_within(0, LARGEST_TERM)
    }
}

/// `value = index + &object + offset`, computed in `block`.
pub struct IndexedObject {
    pub value: Value,
    pub index: Operand,
    pub offset: i16,
    pub block: BlockId,
}
