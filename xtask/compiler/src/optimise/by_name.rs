//! Runs passes by their names, for `--dump-ir=PASS` and for the tests of single passes.

use super::pass::Pass;
use super::pipeline::{
    LEGALISING_PASSES, SPECULATIVE_PASSES, for_each_function, run_legalising_pass, speculate,
    steps_at,
};
use crate::Optimisation;
use crate::ir::Module;

/// Names the IR as the front end makes it, before any pass.
const LOWER: &str = "lower";

/// The passes that run at a level, in the order in which each first ends.
pub fn pass_names(level: Optimisation) -> Vec<&'static str> {
    let mut names = vec![LOWER];
    for step in steps_at(level) {
        if !names.contains(&step.name) {
            names.extend(step.parts().iter().map(|part| part.name));
            names.push(step.name);
        }
    }

    if level == Optimisation::Full {
        names.extend(SPECULATIVE_PASSES.map(|pass| pass.name));
    }
    names.extend(LEGALISING_PASSES.map(|pass| pass.name));
    names
}

/// Optimises as usual, but stops after the first run of `last`, which is one of the
/// [`pass_names`].
///
/// Only the code generator can tell which speculative passes pay. So one that is named is applied
/// wherever it can be, and the others are left out.
pub fn optimise_until(module: &mut Module, level: Optimisation, last: &str) {
    if last == LOWER {
        return;
    }

    for step in steps_at(level) {
        let parts = step.parts();
        if let Some(position) = parts.iter().position(|part| part.name == last) {
            for part in &parts[..=position] {
                part.run(module);
            }
            return;
        }

        step.run(module);
        if step.name == last {
            return;
        }
    }

    if let Some(pass) = named(last, &SPECULATIVE_PASSES) {
        apply_speculative(pass, module);
        return;
    }

    for pass in LEGALISING_PASSES {
        for_each_function(module, |function, module| {
            run_legalising_pass(pass, function, module, level);
        });
        if pass.name == last {
            return;
        }
    }
}

/// Runs one pass, with the tidying that follows it.
pub fn run_alone(module: &mut Module, name: &str) -> Result<(), String> {
    let mut steps = Vec::new();
    for step in steps_at(Optimisation::Full) {
        steps.push(step);
        steps.extend(step.parts());
    }

    if let Some(step) = steps.iter().find(|step| step.name == name) {
        step.run(module);
    } else if let Some(pass) = named(name, &SPECULATIVE_PASSES) {
        apply_speculative(pass, module);
    } else if let Some(pass) = named(name, &LEGALISING_PASSES) {
        for_each_function(module, |function, module| {
            pass.run(function, module);
        });
    } else {
        return Err(format!("there is no pass called `{name}`"));
    }
    Ok(())
}

fn named(name: &str, passes: &[Pass]) -> Option<Pass> {
    passes.iter().copied().find(|pass| pass.name == name)
}

fn apply_speculative(pass: Pass, module: &mut Module) {
    for_each_function(module, |function, module| {
        if let Some(changed) = speculate(pass, function, module) {
            *function = changed;
        }
    });
}
