//! Each file in programs/ checks itself, in both dialects with a 16-bit `int` and at every level.
//!
//! `dialect: NAME` in a file keeps it to one dialect, and `In every dialect` adds gcc6809's.
//! `prints: TEXT` gives what it must write to the port. A line may give only the warning that its
//! comment announces.

use rayon::prelude::*;
use rotor_compiler_tests::{DIALECTS, build_files, c_files, folder, options, run, usual_dialect};
use std::path::Path;
use vectrex_asm::Severity;
use vectrex_compiler::{Diagnostic, Dialect, Optimisation, Options, StackBound};

fn is_announced(warning: &Diagnostic) -> bool {
    // These programs try the language's corners on purpose, which is what advice points out.
    if warning.severity == Severity::Advice {
        return true;
    }
    warning.place.as_ref().is_some_and(|place| {
        place
            .text
            .ends_with(&format!("// warning: {}", warning.message))
    })
}

fn dialects_of(source: &str) -> Vec<Dialect> {
    if source.contains("dialect: ") {
        return vec![usual_dialect(source)];
    }
    let mut dialects = DIALECTS.to_vec();
    if source.contains("In every dialect") {
        dialects.push(Dialect::Gcc6809);
    }
    dialects
}

fn expected_output(source: &str) -> &str {
    let (_, rest) = source.split_once("prints: ").unwrap_or_default();
    let mut words = rest.split(|end: char| !end.is_alphanumeric());
    words.next().unwrap_or_default()
}

fn check(path: &Path, source: &str, options: &Options) -> Result<(), String> {
    let built = build_files(&[path.to_owned()], options);
    let cartridge = built.map_err(|failure| failure.to_string())?;
    if let Some(warning) = cartridge.warnings.iter().find(|one| !is_announced(one)) {
        return Err(warning.to_string());
    }

    let ran = run(&cartridge.image)?;
    if ran.result != 0 {
        return Err(format!("the check on line {} failed", ran.result));
    }
    if ran.output != expected_output(source).as_bytes() {
        return Err(format!("printed {:?}", ran.output));
    }

    let used = u32::from(ran.deepest_stack);
    match cartridge.stack {
        StackBound::Bytes(bound) if bound < used => {
            Err(format!("used {used} bytes of stack, over {bound}"))
        }
        _ => Ok(()),
    }
}

fn check_all(level: Optimisation) {
    c_files(&folder("programs")).par_iter().for_each(|path| {
        let source = std::fs::read_to_string(path).unwrap();
        for dialect in dialects_of(&source) {
            if let Err(fault) = check(path, &source, &options(dialect, level)) {
                panic!("{} ({dialect:?}, {level:?}): {fault}", path.display());
            }
        }
    });
}

#[test]
fn programs_pass_their_own_checks() {
    check_all(Optimisation::Full);
}

#[test]
#[ignore = "takes a while"]
fn slow_programs_pass_their_own_checks_at_lower_levels() {
    check_all(Optimisation::None);
    check_all(Optimisation::Basic);
}
