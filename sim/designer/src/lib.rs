//! The level designer's commands: `levels`, `solve` and `pack`. Both `rotor` and `cargo xtask` have
//! them, and differ only in where the [`Games`] come from.
//!
//! Internal to Rotor: only the commands, their flags and their JSON are a stable interface.

mod invent;
mod level_files;
pub mod levels;
mod outputs;
pub mod pack;
pub mod solve;

use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use rotor_levels::{Game, LevelFile, Prebuilt};
use rotor_puzzle::{Budget, Yardstick};

pub use level_files::{paths, read_any};
pub use outputs::claim_rom;

/// The bundled games: built into the program, or in a checkout.
pub trait Games: Sync {
    fn prebuilt(&self, game: Game) -> Result<Prebuilt>;

    fn levels(&self, game: Game) -> Result<Vec<LevelFile>>;

    fn bios(&self) -> Result<Vec<u8>>;
}

/// The verdict on input that could be read. What could not be read is an `Err`, and exits with 2.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Fine,
    Failed,
}

impl Verdict {
    pub fn of(fine: bool) -> Self {
        if fine { Self::Fine } else { Self::Failed }
    }
}

impl From<Verdict> for ExitCode {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Fine => Self::SUCCESS,
            Verdict::Failed => Self::FAILURE,
        }
    }
}

/// Levels that were read, and make no cartridge. Unlike other errors, it exits with 1.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Refused(String);

/// The usual budget for a search, timed by this machine's clock.
fn budget() -> Budget {
    let started = Instant::now();
    Budget::timed_by(move || started.elapsed())
}

fn yardstick(games: &dyn Games) -> Result<Yardstick> {
    let mut yardstick = Yardstick::default();
    for file in games.levels(Game::Rotor)? {
        // In a checkout, a level that is being edited may lack its findings. Proving it says so.
        yardstick.add(&file.bytes).ok();
    }
    Ok(yardstick)
}
