//! How long a level designer waits for `rotor`, from its start to its end.

use std::process::Command;
use std::time::{Duration, Instant};

const LEVEL: &str = "name = 'Nine'\nseconds = 90\nshapes = [{ size = 4 }, \
                     { size = 4, edge = 'right' }, { size = 5, edge = 'bottom' }]\n";
const RUNS: usize = 5;

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    std::fs::write(folder.path().join("nine.toml"), LEVEL).expect("room for a level");

    for (job, arguments) in [
        (
            "proving and packing one level of 9 cells",
            "pack nine.toml -o nine.bin",
        ),
        (
            "inventing 20 boards of 8 cells",
            "levels --invent 20 --cells 8",
        ),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rotor"));
        command
            .args(arguments.split(' '))
            .current_dir(folder.path());

        let mut times: Vec<Duration> = (0..RUNS).map(|_| time(&mut command)).collect();
        times.sort();
        println!("{job}: {:.2} s", times[RUNS / 2].as_secs_f64());
    }
}

fn time(command: &mut Command) -> Duration {
    let started = Instant::now();
    let output = command.output().expect("rotor runs");
    assert!(output.status.success(), "{output:?}");
    started.elapsed()
}
