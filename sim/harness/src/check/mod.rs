//! Checks for what works in an emulator and fails on a console.
//!
//! [`check()`] plays a cartridge by a [`Plan`]. A test that plays by itself runs its frames through
//! a [`Checker`].

// Playing, watching and reporting, and what the checks share.
mod checker;
mod fault_watch;
mod known_code;
mod log;
mod monitor;
mod parallel;
mod plan;
mod ram;
mod report;
mod via;

// The checks.
mod beam;
mod bios_calls;
mod cartridge_line;
mod consoles;
mod header;
mod memory;
mod opcodes;
mod pictures;
mod stack;
mod text;
mod timing;

pub use checker::Checker;
#[doc(hidden)]
pub use fault_watch::{FaultWatch, Trouble};
pub use plan::{Plan, check};
pub use report::{Comparison, Consoles, Finding, HardwareAccess, Kind, Report, Severity};
