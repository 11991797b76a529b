//! Proving a set of level files, of either game.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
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

pub fn prove_all(paths: &[PathBuf], budget: &Budget, search: Search) -> Result<Vec<Proof>> {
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
    let outcome = proofs
        .par_iter_mut()
        .zip(&levels)
        .with_max_len(1)
        .try_for_each(|(proof, level)| -> Result<()> {
            match level {
                Err(_) if Labyrinth::claims(&proof.bytes) => {
                    proof.is_labyrinth = true;
                    proof.report = Labyrinth::prove(&proof.bytes, budget)
                        .with_context(|| files::shown(&proof.path))?;
                }
                Err(problem) => proof.report.problems.push(problem.clone()),
                Ok(level) => {
                    proof.report = prove_board(level, budget, search, &bar)
                        .with_context(|| files::shown(&proof.path))?;
                }
            }
            Ok(())
        });
    bar.finish_and_clear();
    outcome?;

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

fn prove_board(
    level: &Level,
    budget: &Budget,
    search: Search,
    bar: &ProgressBar,
) -> Result<Report> {
    let mut solver = Solver::new(&level.board, budget.clone());
    if solver.can_tabulate() {
        let order = solver.order();
        bar.inc_length(order as u64);
        solver
            .tabulate(&|positions| bar.inc(positions))
            .map_err(|reason| {
                anyhow!("{reason} of all {order} positions; lower --max-positions")
            })?;
    }
    Ok(rotor_puzzle::prove(level, &mut solver, search)?)
}
