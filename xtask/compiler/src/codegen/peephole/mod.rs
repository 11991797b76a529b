//! Passes over a function's instructions. `expand` sees one step at a time, so these clean up what
//! shows only across steps, such as a load of what was just stored.
//!
//! They run before the frame is built, while slots still have their identity, and never on a
//! function with CMOC's assembly.

mod auto_increment;
mod dead_code;
mod hoist;
mod known_values;
mod liveness;
mod patterns;
mod redundant;

use super::jumps;
use super::machine::MachineCode;
use dead_code::WordComparison;

pub fn optimise(code: &mut MachineCode) {
    jumps::simplify(&mut code.blocks);
    dead_code::remove(code, WordComparison::KeepD);
    hoist::hoist_constants(code);

    // Each of these passes makes work for the others, so they run twice.
    for word_comparison in [WordComparison::KeepD, WordComparison::Shortest] {
        redundant::remove(code);
        dead_code::remove(code, word_comparison);
        jumps::simplify(&mut code.blocks);
        patterns::combine(code);
    }
}
