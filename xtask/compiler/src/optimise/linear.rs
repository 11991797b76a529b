//! Finds the values of a loop that are linear in one of its counters, which textbooks call derived
//! induction variables.
//!
//! ```text
//! v1:Word = Extend(Unsigned):Byte v0      1 * v0
//! v2:Word = ShiftLeft v1, 1               2 * v0
//! v3:Word = Add v2, &_table+0             2 * v0 + &table
//! v4:Word = Add v3, 6                     2 * v0 + &table + 6
//! ```
//!
//! It relies on simplifying to have put constants on the right, and on value ranges to show that a
//! byte does not wrap round before it is extended.

use super::counters::{Counter, LoopAnalysis};
use crate::ir::Operand::Constant;
use crate::ir::Operator::{Add, Multiply, ShiftLeft};
use crate::ir::{BlockId, Function, Loop, Op, Operand, Sign, Value, Width};
use crate::sorted::SortedMap;

/// No array in 64 KiB has a use for more than these, and they keep the arithmetic here from
/// overflowing.
const SCALE_LIMIT: i64 = 0x8000;
const OFFSET_LIMIT: i64 = 0x10000;

/// `scale * counter + base + offset`, where `base` does not change in the loop.
#[derive(Clone, Copy)]
pub struct Linear {
    pub scale: i64,
    pub base: Option<Operand>,
    pub offset: i64,
}

impl Linear {
    const COUNTER: Linear = Linear {
        scale: 1,
        base: None,
        offset: 0,
    };

    fn plus(self, constant: i64) -> Linear {
        let offset = self.offset + constant;
        Linear { offset, ..self }
    }

    /// `None` if it has a base, which would have to be multiplied too.
    fn times(self, factor: i64) -> Option<Linear> {
        if self.base.is_some() {
            return None;
        }
        Some(Linear {
            scale: self.scale * factor,
            base: None,
            offset: self.offset * factor,
        })
    }

    fn is_within_limits(self) -> bool {
        self.scale.abs() < SCALE_LIMIT && self.offset.abs() < OFFSET_LIMIT
    }
}

/// The form of each byte and word in the loop that has one. The counter is read with `sign`.
pub fn linear_forms(
    function: &Function,
    analysis: &LoopAnalysis,
    loop_: &Loop,
    counter: &Counter,
    sign: Sign,
) -> SortedMap<Value, Linear> {
    let mut finder = FormFinder {
        analysis,
        loop_,
        counter,
        sign,
        forms: SortedMap::of(counter.phi, Linear::COUNTER),
    };

    for &block in &loop_.blocks {
        for instruction in &function.blocks[block].instructions {
            let Some(value) = instruction.result else {
                continue;
            };

            let width = function.widths[value];
            if width < Width::Long
                && let Some(form) = finder.form_of_result(&instruction.op, width, block)
                && form.is_within_limits()
            {
                finder.forms.insert(value, form);
            }
        }
    }
    finder.forms
}

struct FormFinder<'a> {
    analysis: &'a LoopAnalysis<'a>,
    loop_: &'a Loop,
    counter: &'a Counter,
    sign: Sign,
    forms: SortedMap<Value, Linear>,
}

impl FormFinder<'_> {
    fn form_of(&self, operand: Operand) -> Option<Linear> {
        self.forms.get(&operand.value()?).copied()
    }

    fn form_of_result(&self, op: &Op, width: Width, block: BlockId) -> Option<Linear> {
        match *op {
            Op::Binary(Add, left, Constant(term)) => {
                Some(self.form_of(left)?.plus(width.signed(term)))
            }
            Op::Binary(Add, left, right) if width == Width::Word => self
                .with_base(left, right)
                .or_else(|| self.with_base(right, left)),
            Op::Binary(Multiply, left, Constant(factor)) => {
                self.form_of(left)?.times(width.signed(factor))
            }
            Op::Binary(ShiftLeft, left, Constant(count)) => {
                let factor = 1 << count.min(Width::Word.bits());
                self.form_of(left)?.times(factor)
            }
            Op::Extend(extension, Width::Byte, byte) => self.extended(extension, byte, block),
            _ => None,
        }
    }

    /// The form of `moving + base`.
    fn with_base(&self, moving: Operand, base: Operand) -> Option<Linear> {
        let form = self.form_of(moving)?;
        if form.base.is_some() || !self.analysis.is_invariant(base, self.loop_) {
            return None;
        }

        let base = Some(base);
        Some(Linear { base, ..form })
    }

    /// A byte is its form modulo 256. So its extension has the same form only if that stays within
    /// a byte for every value that the counter can have here.
    fn extended(&self, extension: Sign, byte: Operand, block: BlockId) -> Option<Linear> {
        let form = self.form_of(byte)?;

        let counter = Operand::Value(self.counter.phi);
        let range = self.analysis.ranges.at(counter, Width::Byte, block);
        let counts = range.read(self.sign);

        // The form is a straight line, so it is enough to try both ends.
        let (least, greatest) = Width::Byte.bounds(extension);
        let fits_at = |count| (least..=greatest).contains(&(form.scale * count + form.offset));
        if fits_at(counts.low) && fits_at(counts.high) {
            Some(form)
        } else {
            None
        }
    }
}
