//! `cargo xtask`: builds, proves and packages the cartridges.
//!
//! It must not depend on the window, the sound or the embedded cartridges, so that it stays quick
//! to compile and editing a game recompiles no Rust. Where it needs the simulator, it runs it as a
//! program.

mod build;
mod cargo;
mod dist;
mod levels;
mod play;
mod solve;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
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

/// A path within the checkout.
fn project(path: &str) -> PathBuf {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    here.parent().unwrap_or(here).join(path)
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
            // With standard error closed too, the status is all that is left to say it with.
            let message = format!("{error:#}");
            let _ = writeln!(
                io::stderr(),
                "error: {}",
                message.trim_start_matches("error: ").trim_end()
            );
            ExitCode::from(
                if matches!(error.downcast_ref(), Some(rotor_rom::Error::Source(_))) {
                    1
                } else {
                    2
                },
            )
        }
    }
}
