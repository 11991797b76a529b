//! Reading the level files that the user names, and proving them with a progress bar.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rotor_files::{Disk, Reader};
use rotor_levels::{LevelFile, Progress, Proof, Prover};
use rotor_puzzle::{Budget, Search};

use crate::Games;

const MOST_MIB: u64 = 1;

/// Each folder among these stands for its level files.
pub fn paths(named: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for path in named {
        if path.is_dir() {
            let found = Disk.list_by_ending(path, ".toml")?;
            let folder = rotor_files::shown(path);
            ensure!(!found.is_empty(), "{folder} holds no .toml file");
            paths.extend(found);
        } else {
            paths.push(path.clone());
        }
    }
    Ok(paths)
}

/// A file of any game's levels.
pub fn read_any(path: &Path) -> Result<LevelFile> {
    let name = rotor_files::shown(path);
    let bytes = rotor_files::read(path, MOST_MIB)?;
    ensure!(
        !bytes.starts_with(b"g GCE"),
        "{name} is a ROM, and this takes level files: `rotor check` tests a ROM"
    );
    ensure!(
        !bytes.starts_with(b"# Rotor state ") && !bytes.starts_with(b"# Rotor recording "),
        "{name} is a state or a recording, and this takes level files"
    );
    Ok(LevelFile { name, bytes })
}

/// A level of ROTOR or Labyrinth.
pub(crate) fn read(path: &Path) -> Result<LevelFile> {
    let file = read_any(path)?;
    ensure!(
        !file.is_settings(),
        "{} holds TimeWaste's levels, which need no proof: `rotor pack` checks and packs them",
        file.name
    );
    Ok(file)
}

pub(crate) fn read_all(paths: &[PathBuf]) -> Result<Vec<LevelFile>> {
    paths.iter().map(|path| read(path)).collect()
}

/// Names sort by their characters, which puts 10 before 2.
pub(crate) fn advice_on_order(files: &[LevelFile]) -> Option<String> {
    let pair = files
        .windows(2)
        .find(|pair| is_missorted(&pair[0].name, &pair[1].name))?;
    Some(format!(
        "{}:1:1: advice: this comes after {}; give the numbers in the names equally many digits, \
         as in 02 and 10",
        pair[1].name, pair[0].name
    ))
}

/// Whether the names are in order, and the numbers at which they first differ are not.
fn is_missorted(first: &str, second: &str) -> bool {
    let pairs = first.chars().zip(second.chars());
    let shared: String = pairs.take_while(|(a, b)| a == b).map(|(a, _)| a).collect();
    let start = shared
        .trim_end_matches(|sign: char| sign.is_ascii_digit())
        .len();
    let number = |name: &str| {
        let digits = name[start..]
            .split(|sign: char| !sign.is_ascii_digit())
            .next()?;
        digits.parse::<u64>().ok()
    };
    first < second
        && number(first)
            .zip(number(second))
            .is_some_and(|(a, b)| a > b)
}

struct Bar(ProgressBar);

impl Progress for Bar {
    fn expect(&self, positions: u64) {
        self.0.inc_length(positions);
    }

    fn reach(&self, positions: u64) {
        self.0.inc(positions);
    }
}

pub(crate) fn prove(
    files: Vec<LevelFile>,
    budget: &Budget,
    search: Search,
    games: &dyn Games,
) -> Result<Vec<Proof>> {
    let template = "proving {wide_bar} {human_pos} of {human_len} positions, {elapsed}";
    let bar = Bar(ProgressBar::new(0).with_style(ProgressStyle::with_template(template)?));
    let prover = Prover {
        budget,
        search,
        yardstick: &crate::yardstick(games)?,
        progress: &bar,
    };
    let proofs = prover.prove_all(files);
    bar.0.finish_and_clear();
    proofs
}
