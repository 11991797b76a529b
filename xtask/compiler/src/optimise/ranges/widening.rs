//! Widening: makes a range that keeps growing grow in jumps.
//!
//! The range of a loop's counter would otherwise gain one step in each sweep over the function:
//! 0 to 1, then 0 to 2, and so on for up to 65,536 sweeps.

use super::{Interval, Range};
use crate::ir::Sign::{Signed, Unsigned};

/// Where loops tend to stop: round zero, at the ends of types, and one short of those ends, so that
/// adding 1 is seen not to wrap round.
const STOPS: [i64; 13] = [
    -0x8000_0000,
    -0x8000,
    -128,
    -1,
    0,
    1,
    126,
    127,
    254,
    255,
    0x7FFE,
    0x7FFF,
    0xFFFE,
];

/// A range that has grown more often than this is given up on, so that the analysis ends.
const MOST_GROWTHS: u32 = 16;

/// Moves each end of `new` that lies beyond `old` on to the next of the [`STOPS`].
pub fn widen(old: Range, new: Range, growths: u32) -> Range {
    let width = new.width;
    if growths > MOST_GROWTHS {
        return Range::full(width);
    }

    // A range that crosses zero says nothing unless it is read with a sign.
    let needs_sign = new.read(Unsigned) == Interval::of_type(width, Unsigned);
    let sign = if needs_sign { Signed } else { Unsigned };
    let limits = Interval::of_type(width, sign);

    let before = old.read(sign);
    let Interval { mut low, mut high } = new.read(sign);
    if low < before.low {
        let stop_below = STOPS.into_iter().rfind(|&stop| stop <= low);
        low = stop_below.unwrap_or(limits.low).max(limits.low);
    }
    if high > before.high {
        let stop_above = STOPS.into_iter().find(|&stop| stop >= high);
        high = stop_above.unwrap_or(limits.high).min(limits.high);
    }
    Range::new(low, high, width)
}
