//! Proving a set of level files, of either game.

use anyhow::{Context, Result, anyhow};
use rayon::prelude::*;
use rotor_puzzle::labyrinth::Labyrinth;
use rotor_puzzle::{
    AdviceKind, Board, Budget, Level, Problem, ProblemKind, Report, Search, Solver, Yardstick,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    Rotor,
    Labyrinth,
    /// Its levels are settings, which need no proof.
    TimeWaste,
}

impl Game {
    /// Among the folders of `cart`, and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rotor => "rotor",
            Self::Labyrinth => "labyrinth",
            Self::TimeWaste => "timewaste",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        let games = [Self::Rotor, Self::Labyrinth, Self::TimeWaste];
        games.into_iter().find(|game| game.name() == name)
    }

    /// Of button 4, from the title to the first level.
    pub fn presses_to_start(self) -> usize {
        match self {
            Self::Rotor | Self::Labyrinth => 2,
            Self::TimeWaste => 1,
        }
    }
}

#[derive(Clone, Debug)]
pub struct LevelFile {
    /// As messages show it.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl LevelFile {
    /// Whether it is meant for ROTOR or Labyrinth, even if it is broken.
    pub fn is_level(&self) -> bool {
        rotor_puzzle::is_level_file(&self.bytes)
    }

    /// Whether it is meant for TimeWaste, by its first line or else by its name.
    pub fn is_settings(&self) -> bool {
        let is_named_so = self.name.to_lowercase().ends_with("twcfg.txt");
        is_named_so || rotor_tables::timewaste::claims(&self.bytes)
    }
}

/// A level file and what was proved of it.
pub struct Proof {
    /// The file's, as messages show it.
    pub name: String,
    pub bytes: Vec<u8>,
    pub game: Game,
    pub report: Report,
    /// Of a ROTOR level that could be read.
    board: Option<Board>,
}

/// Hears how far the distance tables have come, which is most of the work.
pub trait Progress: Sync {
    fn expect(&self, positions: u64);
    fn reach(&self, positions: u64);
}

impl Progress for () {
    fn expect(&self, _: u64) {}
    fn reach(&self, _: u64) {}
}

impl Proof {
    pub fn is_fine(&self) -> bool {
        self.report.problems.is_empty()
    }

    /// The level's file with its par, and ROTOR's deals and coach, if it has no problem.
    pub fn completed_file(&self) -> Option<Vec<u8>> {
        if let Some(findings) = self.report.labyrinth.as_ref().filter(|_| self.is_fine()) {
            return findings.level.with_par(&self.bytes);
        }
        let level = self.report.playable.as_ref().filter(|_| self.is_fine())?;
        rotor_puzzle::with_findings(&self.bytes, level)
    }

    pub(crate) fn has_advice(&self, kind: AdviceKind) -> bool {
        self.report.advice.iter().any(|advice| advice.kind == kind)
    }

    /// Each starts with `file:line:column:`.
    pub fn problem_lines(&self) -> impl Iterator<Item = String> {
        self.report
            .problems
            .iter()
            .map(|problem| problem.in_file(&self.name))
    }

    pub fn advice_lines(&self) -> impl Iterator<Item = String> {
        self.report
            .advice
            .iter()
            .map(|advice| advice.in_file(&self.name))
    }
}

#[derive(Clone, Copy)]
pub struct Prover<'a> {
    pub budget: &'a Budget,
    pub search: Search,
    pub yardstick: &'a Yardstick,
    pub progress: &'a dyn Progress,
}

impl Prover<'_> {
    /// It fails only if a search had to give up: what is wrong with a level is in its report.
    pub fn prove_all(&self, files: Vec<LevelFile>) -> Result<Vec<Proof>> {
        // Levels differ a thousandfold in their work, so each is a job of its own.
        let mut proofs: Vec<Proof> = files
            .into_par_iter()
            .with_max_len(1)
            .map(|file| {
                let name = file.name.clone();
                self.prove(file).context(name)
            })
            .collect::<Result<_>>()?;

        report_twins(&mut proofs);
        for proof in &mut proofs {
            proof.report.file = proof.name.clone();
            proof.report.locate(&proof.bytes);
        }
        Ok(proofs)
    }

    pub(crate) fn prove(&self, LevelFile { name, bytes }: LevelFile) -> Result<Proof> {
        let mut proof = Proof {
            name,
            bytes,
            game: Game::Rotor,
            report: Report::default(),
            board: None,
        };
        match Level::parse(&proof.bytes) {
            Ok(level) => {
                proof.report = self.prove_board(&level)?;
                self.yardstick.measure(&level.board, &mut proof.report);
                proof.board = Some(level.board);
            }
            Err(_) if Labyrinth::claims(&proof.bytes) => {
                proof.game = Game::Labyrinth;
                proof.report = Labyrinth::prove(&proof.bytes, self.budget)?;
            }
            Err(problem) => proof.report.problems.push(problem),
        }
        Ok(proof)
    }

    fn prove_board(&self, level: &Level) -> Result<Report> {
        let mut solver = Solver::new(&level.board, self.budget.clone());
        if solver.can_tabulate() {
            let order = solver.order();
            self.progress.expect(order as u64);
            solver
                .tabulate(&|positions| self.progress.reach(positions))
                .map_err(|reason| {
                    anyhow!("{reason} of all {order} positions; lower --max-positions")
                })?;
        }
        Ok(rotor_puzzle::prove(level, &mut solver, self.search)?)
    }
}

fn report_twins(proofs: &mut [Proof]) {
    let boards: Vec<Option<&Board>> = proofs.iter().map(|proof| proof.board.as_ref()).collect();
    for (later, earlier) in rotor_puzzle::find_twins(&boards) {
        let original = &proofs[earlier].name;
        let message = format!(
            "this is {original} turned, mirrored or renumbered; change how its rotors join"
        );
        let problem = Problem::new(ProblemKind::Duplicate, message);
        proofs[later].report.problems.push(problem);
    }
}
