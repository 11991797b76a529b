//! The puzzles away from the console: ROTOR's level files, permutation groups, search, deals and
//! proofs, and Labyrinth's levels and their solver.
//!
//! Internal to Rotor: nothing here is a stable interface. It reads no file and no clock, and
//! it knows the cartridge only by its limits and by the generator that turns a seed into a deal.

mod advice;
mod board;
mod budget;
mod coach;
mod deals;
mod editing;
mod game;
mod group;
mod invention;
pub mod labyrinth;
mod layout;
mod level;
mod navigation;
mod place;
mod point;
mod position;
mod problem;
mod proof;
mod reader;
mod search;
mod sheet;
mod sorting;
mod yardstick;

pub use advice::{Advice, AdviceKind};
pub use board::{Board, Turn};
pub use budget::{Budget, Clock, GaveUp};
pub use coach::{Coach, Stage};
pub use deals::Deals;
pub use game::is_level_file;
pub use invention::{Inventor, Wish};
pub use layout::ScreenLayout;
pub use level::{Fix, Found, Level, Numerals, with_findings};
pub use navigation::{Direction, Navigation};
pub use place::{Place, Subject};
pub use point::Point;
pub use position::{Position, PositionError};
pub use problem::{Problem, ProblemKind};
pub use proof::{Effort, Playable, Report, Search, find_twins, printable, problems_of_form, prove};
pub use search::{NoSolution, Solution, Solver, Unsolvable};
pub use sheet::sheet;
pub use yardstick::Yardstick;
