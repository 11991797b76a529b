//! ROTOR's puzzles away from the console: level files, permutation groups, search, deals and proofs.
//!
//! Internal to Rotor: nothing here is a stable interface. It reads no file and prints nothing, and it knows the
//! cartridge only by its limits and by the generator that turns a seed into a deal.

mod board;
mod coach;
mod deals;
mod group;
mod layout;
mod level;
mod navigation;
mod position;
mod problem;
mod proof;
mod search;
mod sheet;

pub use board::{Board, Turn};
pub use coach::{Coach, Stage};
pub use deals::Deals;
pub use layout::{Layout, Point};
pub use level::{Found, Level, MAX_FILE_BYTES, Numerals, with_findings};
pub use navigation::{Direction, Navigation};
pub use position::{Position, PositionError};
pub use problem::{Kind, Problem};
pub use proof::{Playable, Report, Search, find_twins, prove};
pub use search::{Budget, Solution, Solver, Unsolvable};
pub use sheet::sheet;
