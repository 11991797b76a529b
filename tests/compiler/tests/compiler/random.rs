//! Random programs must print the same as when another C compiler builds them.
//!
//! `VXCC_SEEDS=FIRST..END` chooses the seeds of the ignored tests. `VXCC_PROGRAM=PATH` tries
//! another build of vxcc, to show that a generator finds a fault that is known to be in it.

use rayon::prelude::*;
use rotor_compiler_tests::generate::{self, PRELUDE, csmith, loops, operands};
use rotor_compiler_tests::oracle::{on_avr, on_host};
use rotor_compiler_tests::{DIALECTS, LEVELS, build_texts, options, run};
use std::ffi::OsStr;
use std::ops::Range;
use std::process::Command;
use vectrex_compiler::{Dialect, Optimisation};

#[derive(Clone, Copy, Debug)]
enum Generator {
    Expressions,
    Loops,
    Operands,
    Csmith,
}

impl Generator {
    fn program(self, seed: u64, dialect: Dialect) -> String {
        match self {
            Generator::Expressions => generate::program(seed, dialect, false),
            Generator::Loops => loops::program(seed, dialect),
            Generator::Operands => operands::program(seed),
            Generator::Csmith => csmith::program(seed),
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Oracle {
    Host,
    Avr,
    /// The same two, for programs with an `int` of 8 bits.
    HostForByteInt,
    AvrWithByteInt,
}

impl Oracle {
    /// How many programs it builds at once. The AVR has little memory.
    fn batch_size(self) -> usize {
        match self {
            Oracle::Host | Oracle::HostForByteInt => 50,
            Oracle::Avr | Oracle::AvrWithByteInt => 8,
        }
    }

    /// Each has programs of its own, so that a run with both repeats none.
    fn own_seed(self, seed: u64) -> u64 {
        match self {
            Oracle::Host => seed,
            Oracle::Avr => seed + 1_000_000,
            Oracle::HostForByteInt => seed + 2_000_000,
            Oracle::AvrWithByteInt => seed + 3_000_000,
        }
    }

    /// The host is told the type of each operation, so it can stand for any dialect.
    fn dialect(self, seed: u64) -> Dialect {
        match self {
            Oracle::Host => DIALECTS[seed as usize % 2],
            Oracle::Avr => Dialect::C99,
            Oracle::HostForByteInt | Oracle::AvrWithByteInt => Dialect::Gcc6809,
        }
    }

    fn outputs(self, programs: &[(u64, String)]) -> Vec<Option<String>> {
        match self {
            Oracle::Host | Oracle::HostForByteInt => {
                on_host(programs).into_iter().map(Some).collect()
            }
            Oracle::Avr => on_avr(programs, Dialect::C99),
            Oracle::AvrWithByteInt => on_avr(programs, Dialect::Gcc6809),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Agrees,
    Differs,
    /// The oracle gave up on it.
    Endless,
}

pub fn with_main(seed: u64, text: &str) -> String {
    format!("{PRELUDE}{text}int main(void) {{ run_{seed}(); return 0; }}\n")
}

pub fn printed_by(image: &[u8]) -> Result<String, String> {
    Ok(run(image)?
        .output
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect())
}

/// Most programs get full optimisation, which has the most to get wrong.
fn level(seed: u64) -> Optimisation {
    LEVELS[(seed as usize / 2 % 6).min(2)]
}

fn build(source: &str, dialect: Dialect, level: Optimisation) -> Result<Vec<u8>, String> {
    if let Some(program) = std::env::var_os("VXCC_PROGRAM") {
        return build_with(&program, source, dialect, level);
    }
    let attempt = || build_texts(&[("random.c", source)], &options(dialect, level));
    match std::panic::catch_unwind(attempt) {
        Ok(Ok(cartridge)) => Ok(cartridge.image),
        Ok(Err(failure)) => Err(failure.to_string()),
        Err(_) => Err("the compiler panicked".to_owned()),
    }
}

fn build_with(
    program: &OsStr,
    source: &str,
    dialect: Dialect,
    level: Optimisation,
) -> Result<Vec<u8>, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("random.c");
    let rom = folder.path().join("random.bin");
    std::fs::write(&path, source).unwrap();

    let level = LEVELS.iter().position(|&known| known == level).unwrap();
    let output = Command::new(program)
        .arg(format!("-std={dialect:?}").to_lowercase())
        .arg(format!("-O{level}"))
        .args(["-w", "-o"])
        .args([&rom, &path])
        .output()
        .expect("VXCC_PROGRAM runs");
    std::fs::read(rom).map_err(|_| String::from_utf8_lossy(&output.stderr).into_owned())
}

fn compare_batch(generator: Generator, oracle: Oracle, seeds: &[u64]) -> Vec<Verdict> {
    let programs: Vec<_> = seeds
        .iter()
        .map(|&seed| (seed, generator.program(seed, oracle.dialect(seed))))
        .collect();
    let outputs = oracle.outputs(&programs);
    assert_eq!(outputs.len(), programs.len(), "with seeds {seeds:?}");

    let mut verdicts = Vec::new();
    for ((seed, text), expected) in programs.into_iter().zip(outputs) {
        let Some(expected) = expected else {
            verdicts.push(Verdict::Endless);
            continue;
        };
        let source = with_main(seed, &text);
        let dialect = oracle.dialect(seed);
        let level = level(seed);

        let fault = match build(&source, dialect, level).and_then(|image| printed_by(&image)) {
            Ok(printed) if printed == expected => {
                verdicts.push(Verdict::Agrees);
                continue;
            }
            Ok(printed) => format!("printed {printed}, not {expected}"),
            Err(fault) => fault,
        };
        let kept = format!("{}/{generator:?}_{seed}.c", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&kept, source).unwrap();
        eprintln!("{kept} ({dialect:?}, {level:?}): {fault}");
        verdicts.push(Verdict::Differs);
    }
    verdicts
}

fn compare(generator: Generator, oracle: Oracle, seeds: Range<u64>) {
    let seeds: Vec<_> = seeds.map(|seed| oracle.own_seed(seed)).collect();
    let verdicts: Vec<_> = seeds
        .par_chunks(oracle.batch_size())
        .flat_map_iter(|batch| compare_batch(generator, oracle, batch))
        .collect();

    let count = |wanted| verdicts.iter().filter(|&&one| one == wanted).count();
    let agreeing = count(Verdict::Agrees);
    let differing = count(Verdict::Differs);
    let endless = count(Verdict::Endless);
    println!(
        "{generator:?} against {oracle:?}: {agreeing} agree, {differing} differ, {endless} do not \
         end"
    );
    assert_eq!(differing, 0, "the programs named above differ");
    assert!(agreeing > 3 * endless, "too few programs were compared");
}

/// VXCC_SEEDS, as FIRST..END, chooses the seeds of an ignored test.
pub fn seeds_or(usual: Range<u64>) -> Range<u64> {
    std::env::var("VXCC_SEEDS").map_or(usual, |seeds| {
        let (first, end) = seeds.split_once("..").expect("FIRST..END");
        first.parse().unwrap()..end.parse().unwrap()
    })
}

#[test]
fn expressions_agree_with_the_host() {
    compare(Generator::Expressions, Oracle::Host, 0..36);
}

#[test]
fn expressions_with_a_byte_int_agree_with_the_host() {
    compare(Generator::Expressions, Oracle::HostForByteInt, 0..20);
}

#[test]
fn loops_agree_with_the_host() {
    compare(Generator::Loops, Oracle::Host, 0..24);
}

/// These are the products of bytes, which need both accumulators at once.
#[test]
fn pairs_of_operands_agree_with_the_host() {
    compare(Generator::Operands, Oracle::Host, 5..7);
}

#[test]
#[ignore = "takes a while"]
fn slow_pairs_of_operands_agree_with_the_host() {
    let seeds = seeds_or(0..operands::PROGRAMS);
    compare(Generator::Operands, Oracle::Host, seeds);
}

#[test]
#[ignore = "takes a while"]
fn slow_expressions_agree_with_the_host() {
    compare(Generator::Expressions, Oracle::Host, seeds_or(36..700));
}

#[test]
#[ignore = "takes a while"]
fn slow_loops_agree_with_the_host() {
    compare(Generator::Loops, Oracle::Host, seeds_or(24..500));
}

#[test]
#[ignore = "needs avr-gcc and simavr"]
fn avr_agrees_on_expressions() {
    compare(Generator::Expressions, Oracle::Avr, seeds_or(0..120));
}

#[test]
#[ignore = "needs avr-gcc and simavr"]
fn avr_agrees_on_loops() {
    compare(Generator::Loops, Oracle::Avr, seeds_or(0..120));
}

#[test]
#[ignore = "needs avr-gcc and simavr"]
fn avr_agrees_on_expressions_with_a_byte_int() {
    compare(
        Generator::Expressions,
        Oracle::AvrWithByteInt,
        seeds_or(0..64),
    );
}

#[test]
#[ignore = "needs avr-gcc, simavr and csmith"]
fn avr_agrees_on_csmith() {
    compare(Generator::Csmith, Oracle::Avr, seeds_or(0..240));
}
