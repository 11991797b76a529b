//! The time that one picture took.

/// The time that one picture took. It runs from one restart of the frame timer, inside
/// `Wait_Recal`, to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// Counted from 1 at power-on.
    pub number: u64,
    /// Its whole length.
    pub cycles: u64,
    /// Cycles until `Wait_Recal` was called, recalibration included. Over 30,000, the frame is
    /// late. For a program that waits in its own way, this is the whole length.
    pub busy_cycles: u64,
    /// False until the BIOS has started the cartridge, and for the frame in which it does.
    pub booted: bool,
}

/// The first, if they are equally busy.
pub(crate) fn busier(first: Frame, second: Frame) -> Frame {
    if second.busy_cycles > first.busy_cycles {
        second
    } else {
        first
    }
}
