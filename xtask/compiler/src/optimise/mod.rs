//! The passes over the IR, and the order in which they run. Each keeps the IR valid, which debug
//! builds check.

mod aliases;
mod arguments;
mod bounds;
mod clean;
mod duplicate;
mod indexing;
mod induction;
mod inline;
mod invariants;
mod legalise;
mod loads;
mod longs;
mod narrow;
mod promote;
mod ranges;
mod side_entries;
mod simplify;
mod switches;

pub use aliases::Aliases;
pub use ranges::Ranges;

use crate::Optimisation;
use crate::ir::{Function, Module, validate};

/// Gives whether it changed anything.
pub type Pass = fn(&mut Function, &Module) -> bool;

/// Passes that pay only where registers allow. The code generator tries each, and keeps what makes
/// the code cheaper.
pub const SPECULATIVE_PASSES: [Pass; 7] = [
    loads::reuse_all,
    induction::walk_pointers,
    induction::walk_offsets,
    induction::count_down,
    invariants::hoist,
    indexing::add_twice,
    duplicate::split_returns,
];

fn run(pass: Pass, function: &mut Function, module: &Module) -> bool {
    let changed = pass(function, module);
    if changed {
        clean::clean(function);
        simplify::simplify(function, module);
        clean::clean(function);
    }
    if cfg!(debug_assertions)
        && let Err(fault) = validate(function)
    {
        panic!(
            "a pass broke the IR: {fault}\n{}",
            module.function_text("", function)
        );
    }
    changed
}

/// Does what follows every pass, after a change that was not one.
fn tidy(function: &mut Function, module: &Module) {
    run(|_, _| true, function, module);
}

/// What is done with the whole program in view.
pub fn optimise(module: &mut Module, level: Optimisation) {
    side_entries::drop_unnamed_labels(module);
    for symbol in module.reachable() {
        module.edit_function(symbol, |function, module| {
            tidy(function, module);
            if level != Optimisation::None {
                run(promote::promote, function, module);
                refine(function, module);
            }
        });
    }
    if level == Optimisation::None {
        return;
    }
    if level == Optimisation::Full {
        let order = module.reachable();
        let inliner = inline::Inliner::new(module, &order);
        for symbol in order {
            module.edit_function(symbol, |function, module| {
                if inliner.inline_calls(function, module) {
                    tidy(function, module);
                    run(promote::promote, function, module);
                    refine(function, module);
                }
            });
        }
    }
    arguments::specialise(module);
    for symbol in module.reachable() {
        module.edit_function(symbol, |function, module| {
            tidy(function, module);
            run(duplicate::rotate_loops, function, module);
            refine(function, module);
        });
    }
}

fn refine(function: &mut Function, module: &Module) {
    run(loads::reuse_cheaply, function, module);
    for _ in 0..3 {
        if !(run(duplicate::thread_jumps, function, module) | run(narrow::narrow, function, module))
        {
            break;
        }
    }
}

/// The function after one of the `SPECULATIVE_PASSES`, unless that finds nothing to do.
pub fn speculate(pass: Pass, function: &Function, module: &Module) -> Option<Function> {
    let mut changed = function.clone();
    (!function.has_assembly() && run(pass, &mut changed, module)).then_some(changed)
}

/// Leaves only what the 6809 can do.
pub fn legalise(function: &mut Function, module: &Module, level: Optimisation) {
    run(switches::lower, function, module);
    if run(longs::split, function, module) && level != Optimisation::None {
        refine(function, module);
    }
    run(legalise::strengthen, function, module);
    legalise::call_routines(function, module);
    clean::clean(function);
}
