//! What a pass over one function is, and what is done after each.
//!
//! A pass may leave copies, unused values and unreachable blocks behind, since tidying follows it.
//! In turn it may rely on finding none. Debug builds also validate the IR after every pass.

use super::{clean, simplify};
use crate::ir::{Function, Module, validate};

/// A pass that repeats others stops after this many rounds, to bound the time that it takes.
const MOST_ROUNDS: usize = 3;

/// Changes a function, and says whether it found anything to do. The module is the rest of the
/// program.
type Transform = fn(&mut Function, &Module) -> bool;

#[derive(Clone, Copy)]
pub struct Pass {
    /// As `--dump-ir` takes it.
    pub name: &'static str,
    action: Action,
}

#[derive(Clone, Copy)]
enum Action {
    /// Transforms, then cleans and simplifies.
    Tidied(Transform),
    /// Transforms, then only cleans.
    Unsimplified(Transform),
    /// Runs these in turn until none finds anything to do.
    Repeated(&'static [Pass]),
}

impl Pass {
    pub const fn new(name: &'static str, transform: Transform) -> Pass {
        let action = Action::Tidied(transform);
        Pass { name, action }
    }

    /// A pass whose work simplifying would undo.
    pub const fn unsimplified(name: &'static str, transform: Transform) -> Pass {
        let action = Action::Unsimplified(transform);
        Pass { name, action }
    }

    /// A pass made of others, each of which can make work for the rest.
    pub const fn repeating(name: &'static str, parts: &'static [Pass]) -> Pass {
        let action = Action::Repeated(parts);
        Pass { name, action }
    }

    /// The passes that it repeats, if any.
    pub fn parts(self) -> &'static [Pass] {
        match self.action {
            Action::Repeated(parts) => parts,
            Action::Tidied(_) | Action::Unsimplified(_) => &[],
        }
    }

    /// Says whether it found anything to do.
    pub fn run(self, function: &mut Function, module: &Module) -> bool {
        let changed = match self.action {
            Action::Tidied(transform) => {
                let changed = transform(function, module);
                if changed {
                    tidy(function, module);
                }
                changed
            }
            Action::Unsimplified(transform) => {
                let changed = transform(function, module);
                clean::clean(function);
                changed
            }
            Action::Repeated(parts) => return repeat(parts, function, module),
        };

        if cfg!(debug_assertions)
            && let Err(fault) = validate(function)
        {
            let text = module.function_text("", function);
            panic!("`{}` broke the IR: {}\n{text}", self.name, fault.message);
        }
        changed
    }
}

fn tidy(function: &mut Function, module: &Module) {
    // Simplifying needs a clean function, and leaves dead values and blocks of its own.
    clean::clean(function);
    simplify::simplify(function, module);
    clean::clean(function);
}

fn repeat(passes: &[Pass], function: &mut Function, module: &Module) -> bool {
    let mut ever_changed = false;
    for _ in 0..MOST_ROUNDS {
        let mut changed = false;
        for pass in passes {
            changed |= pass.run(function, module);
        }

        if !changed {
            break;
        }
        ever_changed = true;
    }
    ever_changed
}
