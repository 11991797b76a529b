//! The optimiser: passes that change the IR, and the analyses that they share.
//!
//! `pipeline.rs` lists the passes in the order in which they run. Each has a file of its own, and
//! examples in `tests/compiler/passes`. `docs/optimiser.md` says how to add one.

mod pass;
mod pipeline;

// Analyses, which change nothing.
mod aliases;
mod bounds;
mod counters;
mod demand;
mod linear;
mod profile;
mod ranges;

// Changes that several passes make.
mod clean;
mod copies;
mod costly;
mod demote;
mod duplicate;
mod preheaders;

// Passes.
mod arguments;
mod bare_reads;
mod chain_pointers;
mod count_down;
mod divisions;
mod indexing;
mod induction;
mod inline;
mod invariants;
mod loads;
mod long_updates;
mod longs;
mod narrow;
mod promote;
mod rotate_loops;
mod routines;
mod side_entries;
mod simplify;
mod single_bits;
mod sink;
mod split_returns;
mod stores;
mod strength;
mod switches;
mod tables;
mod thread_jumps;
mod unwritten;

// Running passes by name, for dumps and tests.
mod by_name;

pub use aliases::Aliases;
pub use by_name::{optimise_until, pass_names, run_alone};
pub use pass::Pass;
pub use pipeline::{SPECULATIVE_PASSES, followers_of, legalise, optimise, speculate, with_values};
pub use ranges::Ranges;
pub use unwritten::return_to_ram;
