//! Random programs must print the same as when the host's C compiler builds them.

use rotor_compiler_tests::generate::{PRELUDE, program};
use rotor_compiler_tests::{DIALECTS, LEVELS, build_texts, options, run};
use std::ops::Range;
use std::process::Command;
use vectrex_cc::{Dialect, Optimisation};

const BATCH: u64 = 100;

/// What each program prints on the host, in hexadecimal.
pub fn on_host(programs: &[(u64, String)]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let (source, binary) = (folder.path().join("batch.c"), folder.path().join("batch"));
    let texts: String = programs.iter().map(|(_, text)| text.as_str()).collect();
    let calls: String = programs
        .iter()
        .map(|(seed, _)| format!("run_{seed}(); puts(\"\");\n"))
        .collect();
    std::fs::write(
        &source,
        format!("{PRELUDE}{texts}int main(void) {{\n{calls}return 0; }}\n"),
    )
    .unwrap();
    let built = Command::new("cc")
        .args(["-w", "-fwrapv", "-o"])
        .args([&binary, &source])
        .output()
        .expect("cc runs");
    assert!(
        built.status.success(),
        "{}",
        String::from_utf8_lossy(&built.stderr)
    );
    let printed = Command::new(&binary).output().unwrap();
    assert!(printed.status.success());
    String::from_utf8(printed.stdout)
        .unwrap()
        .lines()
        .map(str::to_owned)
        .collect()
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

/// The dialects take turns. Most programs get full optimisation, which has the most to get wrong.
fn settings(seed: u64) -> (Dialect, Optimisation) {
    (
        DIALECTS[seed as usize % 2],
        LEVELS[(seed as usize / 2 % 6).min(2)],
    )
}

fn compare(seeds: Range<u64>) {
    let mut failures = Vec::new();
    for start in seeds.clone().step_by(BATCH as usize) {
        let batch: Vec<_> = (start..seeds.end.min(start + BATCH))
            .map(|seed| (seed, program(seed, settings(seed).0, false)))
            .collect();
        let expected = on_host(&batch);
        assert_eq!(expected.len(), batch.len());
        for ((seed, text), expected) in batch.iter().zip(expected) {
            let (source, (dialect, level)) = (with_main(*seed, text), settings(*seed));
            let built = std::panic::catch_unwind(|| {
                build_texts(&[("random.c", &source)], &options(dialect, level))
                    .map_err(|failure| failure.to_string())
            });
            let fault = match built
                .unwrap_or(Err("the compiler panicked".to_owned()))
                .and_then(|cartridge| printed_by(&cartridge.image))
            {
                Ok(printed) if printed == expected => continue,
                Ok(printed) => format!("printed {printed}, not {expected}"),
                Err(fault) => fault,
            };
            let kept = format!("{}/random_{seed}.c", env!("CARGO_TARGET_TMPDIR"));
            std::fs::write(&kept, source).unwrap();
            eprintln!("{kept} ({dialect:?}, {level:?}): {fault}");
            failures.push(*seed);
        }
    }
    assert_eq!(failures, [0u64; 0], "these seeds differ from the host");
}

#[test]
fn programs_agree_with_the_host() {
    compare(0..100);
}

/// VXCC_SEEDS, as FIRST..END, chooses the seeds of a slow test.
pub fn seeds_or(usual: Range<u64>) -> Range<u64> {
    std::env::var("VXCC_SEEDS").map_or(usual, |seeds| {
        let (first, end) = seeds.split_once("..").expect("FIRST..END");
        first.parse().unwrap()..end.parse().unwrap()
    })
}

#[test]
#[ignore = "takes about a minute"]
fn slow_programs_agree_with_the_host() {
    compare(seeds_or(100..1600));
}
