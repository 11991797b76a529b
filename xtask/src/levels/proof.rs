//! Proving a set of level files, of either game.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use rotor_puzzle::labyrinth::Labyrinth;
use rotor_puzzle::{Budget, Kind, Level, Problem, Report, Search, Solver};
use rotor_rom::files;

/// A level file and what was proved of it.
pub struct Proof {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub is_labyrinth: bool,
    pub report: Report,
}

impl Proof {
    /// The file with its par, deals and coach, if it has no problem.
    pub fn completed_file(&self) -> Option<String> {
        let level = self
            .report
            .playable
            .as_ref()
            .filter(|_| self.report.problems.is_empty())?;
        rotor_puzzle::with_findings(&self.bytes, level)
    }
}

pub fn prove_all(paths: &[PathBuf], budget: Budget, search: Search) -> Result<Vec<Proof>> {
    let mut proofs = Vec::new();
    for path in paths {
        let found = if path.is_dir() {
            files::list(path, ".toml")?
        } else {
            vec![path.clone()]
        };
        ensure!(
            !found.is_empty(),
            "{} holds no .toml file",
            files::shown(path)
        );
        for path in found {
            proofs.push(Proof {
                bytes: files::read(&path)?,
                path,
                is_labyrinth: false,
                report: Report::default(),
            });
        }
    }
    let levels = Vec::from_iter(proofs.iter().map(|proof| Level::parse(&proof.bytes)));

    let style = ProgressStyle::with_template(
        "proving {wide_bar} {human_pos} of {human_len} positions, {elapsed}",
    )?;
    let bar = ProgressBar::new(0).with_style(style);
    proofs
        .par_iter_mut()
        .zip(&levels)
        .with_max_len(1)
        .for_each(|(proof, level)| match level {
            Err(problem) => match Labyrinth::prove(&proof.bytes) {
                Some(report) => (proof.is_labyrinth, proof.report) = (true, report),
                None => proof.report.problems.push(problem.clone()),
            },
            Ok(level) => {
                let mut solver = Solver::new(&level.board, budget);
                if solver.can_tabulate() {
                    bar.inc_length(solver.order() as u64);
                    solver.distance_counts(&|positions| bar.inc(positions));
                }
                proof.report = rotor_puzzle::prove(level, &mut solver, search);
            }
        });
    bar.finish_and_clear();

    let boards = Vec::from_iter(
        levels
            .iter()
            .map(|level| level.as_ref().ok().map(|level| &level.board)),
    );
    for (later, earlier) in rotor_puzzle::find_twins(&boards) {
        let earlier = files::shown(&proofs[earlier].path);
        let message =
            format!("this is {earlier} turned, mirrored or renumbered; change how its rotors join");
        proofs[later]
            .report
            .problems
            .push(Problem::new(Kind::Duplicate, message));
    }
    Ok(proofs)
}
