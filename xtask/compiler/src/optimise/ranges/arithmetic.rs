//! The range of an operation's result, given those of its operands.
//!
//! Each rule may give too large a range, but never too small a one.

use super::{Interval, Range};
use crate::ir::Sign::Unsigned;
use crate::ir::{Operator, Sign, Width};

/// A shift by this many bits leaves nothing of any width.
const LONGEST_SHIFT: i64 = 32;

impl Range {
    /// The range of `self operator other`.
    pub(super) fn apply(self, operator: Operator, other: Range) -> Range {
        let width = self.width;
        let left = self.read(Unsigned);
        let right = other.read(Unsigned);

        match operator {
            // Sums wrap round just as ranges do, so they need no sign.
            Operator::Add => Range::new(self.low + other.low, self.high + other.high, width),
            Operator::Subtract => Range::new(self.low - other.high, self.high - other.low, width),

            Operator::Multiply => Range::by_better_sign(|sign| self.times(other.read(sign))),
            Operator::Divide(sign) => self.quotient(other, sign),
            Operator::Remainder(sign) => self.remainder(other, sign),

            // `&` can only clear bits, and `|` can only set them.
            Operator::And => Range::new(0, left.high.min(right.high), width),
            Operator::Or => {
                let greatest = fill_lower_bits(left.high | right.high);
                Range::new(left.low.max(right.low), greatest, width)
            }
            Operator::Xor => Range::new(0, fill_lower_bits(left.high | right.high), width),

            Operator::ShiftLeft if right.high < LONGEST_SHIFT => {
                self.times(Interval::new(1 << right.low, 1 << right.high))
            }
            Operator::ShiftRight(sign) => {
                let shift = |number: i64, count: i64| Some(number >> count.min(LONGEST_SHIFT));
                between_corners(self.read(sign), right, width, shift)
            }
            Operator::ShiftLeft | Operator::RotateLeft => Range::full(width),

            Operator::Carry | Operator::Borrow => Range::new(0, 1, width),
        }
    }

    /// The bits of a product are the same whichever sign its factors are read with.
    fn times(self, factor: Interval) -> Range {
        Range::by_better_sign(|sign| {
            between_corners(self.read(sign), factor, self.width, i64::checked_mul)
        })
    }

    fn quotient(self, divisor: Range, sign: Sign) -> Range {
        match positive_divisors(divisor.read(sign)) {
            Some(divisors) => {
                between_corners(self.read(sign), divisors, self.width, i64::checked_div)
            }
            None => Range::full(self.width),
        }
    }

    /// A remainder has the sign of the dividend, and is nearer to zero than the divisor is.
    fn remainder(self, divisor: Range, sign: Sign) -> Range {
        let Some(divisors) = positive_divisors(divisor.read(sign)) else {
            return Range::full(self.width);
        };

        let dividend = self.read(sign);
        let largest = divisors.high - 1;
        let low = dividend.low.clamp(-largest, 0);
        let high = dividend.high.clamp(0, largest);
        Range::new(low, high, self.width)
    }

    pub(super) fn extended(self, sign: Sign, wider: Width) -> Range {
        Range::of(self.read(sign), wider)
    }

    pub(super) fn truncated(self, narrower: Width) -> Range {
        Range::new(self.low, self.high, narrower)
    }

    pub(super) fn upper_half(self, half: Width) -> Range {
        Range::new(self.low >> half.bits(), self.high >> half.bits(), half)
    }

    pub(super) fn joined(upper: Range, lower: Range, whole: Width) -> Range {
        let shift = whole.half().bits();
        let lower = lower.read(Unsigned);

        let low = (upper.low << shift) + lower.low;
        let high = (upper.high << shift) + lower.high;
        Range::new(low, high, whole)
    }
}

/// The range of an operation that only rises or only falls with each operand, so that its extremes
/// are where both operands are at an end. `operation` gives `None` if it overflows.
fn between_corners(
    left: Interval,
    right: Interval,
    width: Width,
    operation: impl Fn(i64, i64) -> Option<i64>,
) -> Range {
    let mut least = i64::MAX;
    let mut greatest = i64::MIN;
    for left_end in [left.low, left.high] {
        for right_end in [right.low, right.high] {
            let Some(corner) = operation(left_end, right_end) else {
                return Range::full(width);
            };
            least = least.min(corner);
            greatest = greatest.max(corner);
        }
    }
    Range::new(least, greatest, width)
}

/// Leaves out zero, by which a sound program does not divide. `None` if that leaves nothing, or
/// something negative.
fn positive_divisors(divisors: Interval) -> Option<Interval> {
    if divisors.low < 0 || divisors.high == 0 {
        return None;
    }
    Some(Interval::new(divisors.low.max(1), divisors.high))
}

/// Sets every bit below the highest that is set: 0b10010 becomes 0b11111.
fn fill_lower_bits(number: i64) -> i64 {
    let next_power = (number as u64 + 1).next_power_of_two();
    next_power as i64 - 1
}
