//! The compiler's own time and memory, on random programs of one and of ten times ROTOR's size.

use rotor_compiler_tests::generate::{PRELUDE, program};
use std::time::Instant;
use vectrex_compiler::{Dialect, Options, Stage};

/// These give about as much code as ROTOR has.
const PROGRAMS_IN_ROTOR: u64 = 24;

/// Only Linux says. It never falls, so the sizes are measured in rising order.
fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .map_or("unknown", str::trim)
        .to_owned()
}

pub fn report() {
    let work = tempfile::tempdir().unwrap();
    let path = work.path().join("large.c");
    println!(
        "\n{:<8}{:<10}{:<14}{:<10}peak memory of this process",
        "size", "lines", "instructions", "seconds"
    );
    for times in [1, 10] {
        let source: String = std::iter::once(PRELUDE.to_owned())
            .chain((0..PROGRAMS_IN_ROTOR * times).map(|seed| program(seed, Dialect::Cmoc, false)))
            .collect();
        std::fs::write(&path, &source).unwrap();
        let start = Instant::now();
        let assembly = vectrex_compiler::translate(
            &path,
            Stage::Assembly,
            &Options::default(),
            &rotor_files::Disk,
        )
        .unwrap()
        .text;
        let seconds = start.elapsed().as_secs_f64();
        let instructions = assembly
            .lines()
            .filter(|line| line.starts_with(' ') && !line.trim_start().starts_with('.'))
            .count();
        println!(
            "{times:<8}{:<10}{instructions:<14}{seconds:<10.2}{}",
            source.lines().count(),
            peak_memory()
        );
    }
}
