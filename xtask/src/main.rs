//! `cargo xtask`: builds, proves and packages the cartridges.
//!
//! It must not depend on the window, the sound or the embedded cartridges, so that it stays quick
//! to compile, and so that editing a game does not recompile it. Where it needs `rotor`, it runs it
//! as a program.

mod build;
mod cargo;
mod cmoc;
mod dist;
mod files;
mod levels;
mod play;
mod solve;
mod trial;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;
use rotor_puzzle::Budget;

#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask", version, about)]
enum Command {
    /// Build the cartridges and the BIOS into target/cart
    Build(build::Arguments),
    /// Prove level files: well formed, fair, and playable in time
    Levels(levels::Arguments),
    /// Prove level files, build a cartridge of them, and open it
    Play(play::Arguments),
    /// Find the shortest solution of a position
    Solve(solve::Arguments),
    /// Run the benchmarks
    Bench {
        /// Only these, such as `solver` [default: all]
        names: Vec<String>,
    },
    /// Write ROMs, chip images, checks, overlays, labels and manuals to target/dist
    Dist,
}

/// The verdict on input that could be read. What could not be read is an `Err`, and exits with 2.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Fine,
    Failed,
}

impl Verdict {
    fn of(fine: bool) -> Self {
        if fine { Self::Fine } else { Self::Failed }
    }
}

/// The usual budget for a search, timed by this machine's clock.
fn budget() -> Budget {
    let started = Instant::now();
    Budget::timed_by(move || started.elapsed())
}

fn main() -> ExitCode {
    let out = &mut io::stdout();
    let result = match Command::parse() {
        Command::Build(arguments) => build::run(&arguments, out),
        Command::Play(arguments) => play::run(&arguments, out),
        Command::Levels(arguments) => levels::run(&arguments, out),
        Command::Solve(arguments) => solve::run(&arguments, out),
        Command::Bench { names } => cargo::bench(&names),
        Command::Dist => dist::run(out),
    };
    match result {
        Ok(Verdict::Fine) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::FAILURE,
        Err(error) => {
            let message = format!("{error:#}");
            let message = message.trim_start_matches("error: ").trim_end();
            // With standard error closed too, the status is all that is left to say it with.
            let _ = writeln!(io::stderr(), "error: {message}");

            let was_read = matches!(error.downcast_ref(), Some(rotor_rom::Error::Source(_)));
            ExitCode::from(if was_read { 1 } else { 2 })
        }
    }
}
