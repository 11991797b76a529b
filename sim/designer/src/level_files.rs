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

pub(crate) fn read(path: &Path) -> Result<LevelFile> {
    Ok(LevelFile {
        name: rotor_files::shown(path),
        bytes: rotor_files::read(path, MOST_MIB)?,
    })
}

pub(crate) fn read_all(paths: &[PathBuf]) -> Result<Vec<LevelFile>> {
    paths.iter().map(|path| read(path)).collect()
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
