//! What `-g` says must be true, and must cost the ROM nothing.

mod files;
mod stops;

use crate::random::{seeds_or, with_main};
use rayon::prelude::*;
use rotor_compiler_tests::generate::{self, loops};
use rotor_compiler_tests::{DIALECTS, LEVELS, build_texts, options};
use std::ops::Range;
use stops::{Shown, Stop, globals_of, is_cut_short, stops};
use vectrex_compiler::{Cartridge, Dialect, Optimisation, Options};

#[derive(Clone, Copy, Default)]
struct Tally {
    stops: usize,
    /// Those that -O0 makes in the same time.
    all_stops: usize,
    /// Of the local variables at each stop.
    values: usize,
    available: usize,
}

/// It is checked to be the ROM that there is without `-g`.
fn build(source: &str, dialect: Dialect, level: Optimisation) -> Cartridge {
    let files = [("random.c", source)];
    let plain = options(dialect, level);
    let with_info = Options {
        debug_info: true,
        ..plain.clone()
    };

    let cartridge = build_texts(&files, &with_info).unwrap();
    assert!(
        cartridge.image == build_texts(&files, &plain).unwrap().image,
        "-g changed {source}"
    );
    cartridge
}

fn agrees(optimised: &Stop, plain: &Stop) -> bool {
    let place = |stop: &Stop| (stop.line, stop.bytes_printed, stop.globals);
    let is_right = |(name, value): (&(String, String), &Shown)| match plain.locals.get(name) {
        _ if *value == Shown::OptimisedOut => true,
        Some(expected) => value == expected,
        None => false,
    };
    place(optimised) == place(plain)
        && optimised.function == plain.function
        && optimised.locals.iter().all(is_right)
}

/// The optimised build may skip statements. But each of its stops must show what one at -O0 does,
/// and in the same order.
fn compare(source: &str, dialect: Dialect, level: Optimisation) -> Result<Tally, String> {
    let optimised = build(source, dialect, level);
    let globals = globals_of(&optimised);
    let expected = stops(&build(source, dialect, Optimisation::None), &globals);

    for stop in &expected {
        let mut locals = stop.locals.iter();
        if let Some((name, _)) = locals.find(|(_, value)| **value == Shown::OptimisedOut) {
            return Err(format!("-O0 cannot show {name:?} at line {}", stop.line));
        }
    }

    let mut tally = Tally::default();
    for stop in stops(&optimised, &globals) {
        let rest = &expected[tally.all_stops..];
        let Some(skipped) = rest.iter().position(|plain| agrees(&stop, plain)) else {
            if is_cut_short(&expected) && rest.len() < 1000 {
                return Ok(tally);
            }
            let nearest = rest.iter().find(|plain| plain.line == stop.line);
            return Err(format!(
                "at ${:04X} it shows\n{stop:?}\nand not\n{nearest:?}",
                stop.address
            ));
        };

        tally.all_stops += skipped + 1;
        tally.stops += 1;
        let own = stop
            .locals
            .iter()
            .filter(|((function, _), _)| *function == stop.function);
        for (_, value) in own {
            tally.values += 1;
            tally.available += usize::from(*value != Shown::OptimisedOut);
        }
    }
    tally.all_stops = expected.len();
    Ok(tally)
}

/// Gives the shares of the statements and of the values that are left, as percentages.
fn compare_random(level: Optimisation, seeds: Range<u64>) -> (usize, usize) {
    let compare_seed = |seed: u64| {
        let dialect = DIALECTS[seed as usize / 2 % 2];
        let text = match seed % 2 {
            0 => generate::program(seed, dialect, false),
            _ => loops::program(seed, dialect),
        };
        let source = with_main(seed, &text);
        let outcome = std::panic::catch_unwind(|| compare(&source, dialect, level));
        outcome
            .unwrap_or(Err("it panicked".into()))
            .map_err(|fault| {
                let kept = format!("{}/debug_{seed}.c", env!("CARGO_TARGET_TMPDIR"));
                std::fs::write(&kept, source).unwrap();
                format!("{kept} ({dialect:?}, {level:?}): {fault}")
            })
    };

    let outcomes: Vec<_> = seeds.into_par_iter().map(compare_seed).collect();
    let faults: Vec<_> = outcomes
        .iter()
        .filter_map(|outcome| outcome.clone().err())
        .collect();
    assert!(
        faults.is_empty(),
        "{} differ:\n{}",
        faults.len(),
        faults.join("\n\n")
    );

    let sum = |part: fn(&Tally) -> usize| outcomes.iter().flatten().map(part).sum::<usize>();
    let stops = sum(|tally| tally.stops);
    let values = sum(|tally| tally.values);
    let share_of_stops = 100 * stops / sum(|tally| tally.all_stops);
    let share_of_values = 100 * sum(|tally| tally.available) / values;
    println!(
        "{level:?}: {stops} stops, {share_of_stops}% of those at -O0; \
         {values} values of locals, {share_of_values}% available"
    );
    (share_of_stops, share_of_values)
}

#[test]
fn optimised_values_are_right_or_optimised_out() {
    for (level, seeds) in [(LEVELS[1], 0..2), (LEVELS[2], 2..8)] {
        let (statements, values) = compare_random(level, seeds);
        assert!(statements > 40 && values > 30);
    }
}

#[test]
fn an_assignment_that_is_put_off_to_a_break_does_not_stop_there() {
    let source = "volatile char port = 1;
        int main(void) {
            char kept = port;
            switch (port) {
            case 1:
                port = 2;
                kept = 7;
                break;
            case 2:
                port = 3;
            }
            return kept;
        }";
    compare(source, Dialect::C99, Optimisation::Full).unwrap();
}

#[test]
fn unoptimised_code_keeps_every_caller_variable_and_jump() {
    let source = "volatile char port;
        void inner(void) { port++; }
        void outer(char unused_parameter) { int unused; long unused_too[3]; inner(); }
        int main(void) {
            for (;;) {
                outer(1);
                if (port == 1)
                    continue;
                if (port == 2)
                    break;
            }
            goto out;
        out:
            return 0;
        }";
    let stops = stops(&build(source, Dialect::C99, Optimisation::None), &[]);

    let mut lines: Vec<_> = stops.iter().map(|stop| stop.line).collect();
    lines.retain(|&line| line > 3);
    assert_eq!(lines, [6, 7, 8, 6, 7, 9, 10, 12, 14]);

    let in_inner = stops.iter().find(|stop| stop.function == "inner").unwrap();
    let names: Vec<_> = in_inner.locals.keys().map(|(_, name)| name).collect();
    assert_eq!(names, ["unused", "unused_parameter", "unused_too"]);
    assert!(
        !in_inner
            .locals
            .values()
            .any(|value| *value == Shown::OptimisedOut)
    );
}

#[test]
#[ignore = "takes a while"]
fn slow_optimised_values_are_right_or_optimised_out() {
    let seeds = seeds_or(8..108);
    compare_random(Optimisation::Full, seeds.clone());
    compare_random(
        Optimisation::Basic,
        seeds.start..seeds.start + (seeds.end - seeds.start) / 4,
    );
}
