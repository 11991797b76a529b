//! `cargo xtask levels`.

use std::io::Write;
use std::path::PathBuf;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use rotor_puzzle::labyrinth::Labyrinth;
use rotor_puzzle::{Budget, Kind, Level, Problem, Report, Search, Solver};
use rotor_rom::files;

use crate::{Verdict, build, cargo, project};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cargo xtask levels\n  cargo xtask levels house.toml --on-rom")]
pub struct Arguments {
    /// Level files, or folders of them [default: ROTOR's, and without --json Labyrinth's too]
    files: Vec<PathBuf>,
    /// Also play every deal on a cartridge built with these levels
    #[arg(long)]
    on_rom: bool,
    /// Store par, deals and the coach in each file that lacks them or whose own are outdated
    #[arg(long)]
    write: bool,
    /// Draw the levels to this SVG file [default for ROTOR's: docs/images/levels.svg]
    #[arg(long, value_name = "FILE")]
    sheet: Option<PathBuf>,
    /// Give exact distances and the diameter for boards of up to this many positions
    #[arg(long, value_name = "COUNT", default_value_t = Budget::default().table_positions)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=Budget::MAX_TABLE_POSITIONS))]
    max_positions: u64,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

/// A level file and what was proved of it.
pub struct Proof {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub report: Report,
}

impl Proof {
    /// The file with its par, deals and coach, if it has no problem.
    pub fn completed_file(&self) -> Option<String> {
        let level = self.report.playable.as_ref().filter(|_| self.report.problems.is_empty())?;
        rotor_puzzle::with_findings(&self.bytes, level)
    }
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Verdict> {
    let bundled = arguments.files.is_empty();
    let paths = if bundled { &[project("cart/rotor/levels")] } else { &arguments.files[..] };
    let budget = Budget { table_positions: arguments.max_positions, ..Budget::default() };
    let mut proofs = prove_all(paths, budget, if arguments.write { Search::IfOutdated } else { Search::IfMissing })?;
    for proof in proofs.iter().filter(|_| arguments.write) {
        proof.completed_file().map_or(Ok(()), |text| files::write(&proof.path, text))?;
    }
    if arguments.on_rom {
        play_on_rom(&mut proofs)?;
    }

    let reports = Vec::from_iter(proofs.iter().map(|proof| proof.report.clone()));
    let fine = reports.iter().all(|report| report.problems.is_empty());
    let as_documented = bundled && fine && arguments.max_positions == Budget::default().table_positions;
    if let Some(path) = arguments.sheet.clone().or(as_documented.then(|| project("docs/images/levels.svg"))) {
        files::write(&path, rotor_puzzle::sheet(&reports))?;
    }
    if arguments.json {
        writeln!(out, "{}", serde_json::to_string(&reports)?)?;
    } else {
        if bundled {
            proofs.extend(prove_all(&[project("cart/labyrinth/levels")], budget, Search::IfMissing)?);
        }
        print(&proofs, out)?;
    }
    Ok(Verdict::of(proofs.iter().all(|proof| proof.report.problems.is_empty())))
}

pub fn prove_all(paths: &[PathBuf], budget: Budget, search: Search) -> Result<Vec<Proof>> {
    let mut proofs = Vec::new();
    for path in paths {
        let found = if path.is_dir() { files::list(path, ".toml")? } else { vec![path.clone()] };
        ensure!(!found.is_empty(), "{} holds no .toml file", files::shown(path));
        for path in found {
            proofs.push(Proof { bytes: files::read(&path)?, path, report: Report::default() });
        }
    }
    let levels = Vec::from_iter(proofs.iter().map(|proof| Level::parse(&proof.bytes)));

    let style = ProgressStyle::with_template("proving {wide_bar} {human_pos} of {human_len} positions, {elapsed}")?;
    let bar = ProgressBar::new(0).with_style(style);
    proofs.par_iter_mut().zip(&levels).with_max_len(1).for_each(|(proof, level)| match level {
        Err(problem) => match Labyrinth::prove(&proof.bytes) {
            Some(report) => proof.report = report,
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

    let boards = Vec::from_iter(levels.iter().map(|level| level.as_ref().ok().map(|level| &level.board)));
    for (later, earlier) in rotor_puzzle::find_twins(&boards) {
        let earlier = files::shown(&proofs[earlier].path);
        let message = format!("this is {earlier} turned, mirrored or renumbered; change how its rotors join");
        proofs[later].report.problems.push(Problem::new(Kind::Duplicate, message));
    }
    Ok(proofs)
}

/// The player is a program of the game's tests, which prints each level's worst frame or what went wrong.
fn play_on_rom(proofs: &mut [Proof]) -> Result<()> {
    let mut proved = Vec::from_iter(proofs.iter_mut().filter(|proof| proof.completed_file().is_some()));
    if proved.is_empty() {
        return Ok(());
    }
    let (rom, levels) = build::trial(&Vec::from_iter(proved.iter().map(|proof| &**proof)))?;
    let mut player = cargo::command(&["run", "--package", "rotor-game-tests", "--bin", "play-deals", "--"]);
    let output = player.arg(rom).args(levels).stderr(Stdio::inherit()).output().context("cannot run cargo")?;
    ensure!(output.status.success(), "the program that plays the deals failed");
    let outcomes: Vec<Result<u64, String>> = serde_json::from_slice(&output.stdout)?;
    for (proof, outcome) in proved.iter_mut().zip(outcomes) {
        match outcome {
            Ok(cycles) => proof.report.worst_frame = Some(cycles),
            Err(message) => proof.report.problems.push(Problem::new(Kind::OnRom, message)),
        }
    }
    Ok(())
}

pub fn print(proofs: &[Proof], out: &mut impl Write) -> Result<()> {
    fn cell(value: Option<impl ToString>) -> String {
        value.map_or("-".to_owned(), |value| value.to_string())
    }
    let played = proofs.iter().any(|proof| proof.report.worst_frame.is_some());
    let last_heading = if played { " worst frame" } else { "" };
    let (labyrinths, boards): (Vec<_>, Vec<_>) = proofs.iter().partition(|proof| proof.report.optimal.is_some());
    if !boards.is_empty() {
        writeln!(out, "    {:<20} {:>14} diameter par deals seconds margin{last_heading}", "level", "order")?;
    }
    for (index, Proof { report, .. }) in boards.into_iter().enumerate() {
        writeln!(
            out,
            "{:>3} {:<20} {:>14} {:>8} {:>3} {:>5} {:>7} {:>6}{}",
            index + 1,
            cell(report.name.as_ref().map(|name| name.replace(char::is_control, " "))),
            cell(report.order.as_ref()),
            cell(report.diameter),
            cell(report.par),
            cell(report.deals),
            cell(report.playable.as_ref().map(|level| level.seconds)),
            cell(report.margin.map(|margin| format!("{margin:.1}"))),
            if played { format!(" {:>11}", cell(report.worst_frame)) } else { String::new() },
        )?;
    }
    for Proof { path, report, .. } in labyrinths {
        let quality = if report.optimal == Some(true) { "the fewest possible" } else { "perhaps not the fewest" };
        writeln!(
            out,
            "{}: out with every diamond in {} tile move{}, {quality}",
            files::shown(path),
            cell(report.par),
            if report.par == Some(1) { "" } else { "s" }
        )?;
    }
    for proof in proofs {
        for problem in &proof.report.problems {
            writeln!(out, "{}: {problem}", files::shown(&proof.path))?;
        }
    }
    let proved = proofs.iter().filter(|proof| proof.report.problems.is_empty()).count();
    Ok(writeln!(out, "{proved} of {} proved", proofs.len())?)
}
