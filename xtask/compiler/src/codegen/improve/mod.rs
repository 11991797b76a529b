//! Passes over finished instructions, which see what single steps could not.

mod dead;
mod hoist;
mod patterns;
mod remember;

use super::layout::straighten;
use super::realise::Code;

pub fn improve(code: &mut Code) {
    straighten(&mut code.blocks);
    dead::remove(code, false);
    hoist::hoist_constants(code);
    for is_last in [false, true] {
        remember::remove_repeats(code);
        dead::remove(code, is_last);
        straighten(&mut code.blocks);
        patterns::combine(code);
    }
}
