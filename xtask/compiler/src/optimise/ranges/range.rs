//! A range of numbers that may wrap round, and what comparisons say about it.
//!
//! The IR's values have no sign, so a range is a stretch of a circle. The bytes from 254 to 257 are
//! 254, 255, 0 and 1. Read with a sign they are -2 to 1. Read without, they may be anything.

use crate::ir::{Condition, Sign, Width};

/// The ordinary numbers from `low` to `high`, both included.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Interval {
    pub low: i64,
    pub high: i64,
}

impl Interval {
    pub const fn new(low: i64, high: i64) -> Interval {
        Interval { low, high }
    }

    /// All the numbers of a type.
    pub fn of_type(width: Width, sign: Sign) -> Interval {
        let (low, high) = width.bounds(sign);
        Interval { low, high }
    }

    /// How far it is from one end to the other.
    pub fn spread(self) -> i64 {
        self.high.saturating_sub(self.low)
    }

    /// The smallest interval that holds both.
    pub fn hull(self, other: Interval) -> Interval {
        Interval::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// The numbers in it of which `condition` holds with some number of `other` on its right.
    fn satisfying(self, condition: Condition, other: Interval) -> Option<Interval> {
        let Interval { mut low, mut high } = self;
        match condition {
            Condition::Equal => {
                low = low.max(other.low);
                high = high.min(other.high);
            }
            // An interval has no holes, so it can lose a single number only at an end.
            Condition::NotEqual if other.spread() == 0 => {
                if low == other.low {
                    low += 1;
                }
                if high == other.low {
                    high -= 1;
                }
            }
            Condition::NotEqual => {}
            Condition::Less(_) => high = high.min(other.high - 1),
            Condition::LessOrEqual(_) => high = high.min(other.high),
            Condition::Greater(_) => low = low.max(other.low + 1),
            Condition::GreaterOrEqual(_) => low = low.max(other.low),
        }

        if low <= high {
            Some(Interval { low, high })
        } else {
            None
        }
    }
}

/// The numbers from `low` to `high`, taken modulo the size of the width.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Range {
    /// Within the width, and never negative.
    pub(super) low: i64,
    /// Beyond the width if the range wraps round.
    pub(super) high: i64,
    pub(super) width: Width,
}

impl Range {
    pub(super) fn new(low: i64, high: i64, width: Width) -> Range {
        Range::of(Interval { low, high }, width)
    }

    pub(super) fn of(numbers: Interval, width: Width) -> Range {
        if numbers.spread() >= i64::from(width.mask()) {
            return Range::full(width);
        }

        let low = i64::from(width.wrap(numbers.low));
        let high = low + numbers.spread();
        Range { low, high, width }
    }

    pub(super) fn full(width: Width) -> Range {
        Range {
            low: 0,
            high: width.mask().into(),
            width,
        }
    }

    fn spread(self) -> i64 {
        self.high - self.low
    }

    /// Its bounds when read with `sign`. If it wraps round in that reading, it may be anything.
    pub fn read(self, sign: Sign) -> Interval {
        let everything = Interval::of_type(self.width, sign);
        let low = self.width.read(self.low as u32, sign);
        let high = low + self.spread();

        if high <= everything.high {
            Interval { low, high }
        } else {
            everything
        }
    }

    /// It is read with a sign if `least` is negative.
    pub fn lies_within(self, least: i64, greatest: i64) -> bool {
        let numbers = match least {
            ..0 => self.read(Sign::Signed),
            0.. => self.read(Sign::Unsigned),
        };
        least <= numbers.low && numbers.high <= greatest
    }

    /// Whether it is the extension, with this sign, of something narrower.
    pub fn fits(self, narrower: Width, sign: Sign) -> bool {
        let (least, greatest) = narrower.bounds(sign);
        self.lies_within(least, greatest)
    }

    /// Whether its top bit is clear, so that it reads the same with either sign.
    pub fn is_non_negative(self) -> bool {
        self.lies_within(0, i64::from(self.width.sign_bit()) - 1)
    }

    /// Its only number, if it has only one.
    pub fn constant(self) -> Option<u32> {
        match self.spread() {
            0 => Some(self.low as u32),
            _ => None,
        }
    }

    /// Of two ranges that are both true of a value, the one that says more. A tie goes to `self`.
    pub(super) fn or_narrower(self, other: Range) -> Range {
        if other.spread() < self.spread() {
            other
        } else {
            self
        }
    }

    /// Works a range out under both readings, and keeps the narrower.
    pub(super) fn by_better_sign(range_for: impl Fn(Sign) -> Range) -> Range {
        range_for(Sign::Unsigned).or_narrower(range_for(Sign::Signed))
    }

    /// A range that holds both.
    pub(super) fn union(self, other: Range) -> Range {
        Range::by_better_sign(|sign| {
            let both = self.read(sign).hull(other.read(sign));
            Range::of(both, self.width)
        })
    }

    /// What is left of it if `self condition other` holds, or `None` if that cannot hold.
    pub(super) fn given(self, condition: Condition, other: Range) -> Option<Range> {
        let read_with = |sign| {
            let left = self.read(sign).satisfying(condition, other.read(sign))?;

            // Reading a range that wraps round loses what was known of it.
            Some(Range::of(left, self.width).or_narrower(self))
        };

        match condition.sign() {
            Some(sign) => read_with(sign),
            None => {
                let unsigned = read_with(Sign::Unsigned)?;
                let signed = read_with(Sign::Signed)?;
                Some(unsigned.or_narrower(signed))
            }
        }
    }
}

/// Whether a comparison of numbers from two ranges is sure to hold, or sure to fail.
pub fn decide(condition: Condition, left: Range, right: Range) -> Option<bool> {
    let can_hold = left.given(condition, right).is_some();
    let can_fail = left.given(condition.negated(), right).is_some();

    if can_hold == can_fail {
        None
    } else {
        Some(can_hold)
    }
}
