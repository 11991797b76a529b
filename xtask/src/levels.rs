//! `cargo xtask levels`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rotor_files::{Disk, FileKind, Guard, Reader};
use rotor_levels::{Game, Progress, Proof};
use rotor_puzzle::{Budget, Report, Search};

use crate::files::{self, project};
use crate::{Verdict, trial};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cargo xtask levels\n  cargo xtask levels mine.toml --on-rom")]
pub struct Arguments {
    /// Level files, or folders of them [default: ROTOR's, and without --json Labyrinth's too]
    files: Vec<PathBuf>,
    /// Also play every deal on a cartridge built with these levels
    #[arg(long)]
    on_rom: bool,
    /// Store par, deals and the coach in each file that lacks them or whose own are outdated
    #[arg(long)]
    write: bool,
    /// Draw the levels to this SVG file
    #[arg(long, value_name = "FILE")]
    sheet: Option<PathBuf>,
    /// Give exact distances and the diameter for boards of up to this many positions
    #[arg(long, value_name = "COUNT", default_value_t = Budget::USUAL_TABLE_POSITIONS)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=Budget::MAX_TABLE_POSITIONS))]
    max_positions: u64,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Verdict> {
    let is_bundled = arguments.files.is_empty();
    let paths = if is_bundled {
        level_paths(&[project("cart/rotor/levels")])?
    } else {
        level_paths(&arguments.files)?
    };
    if let Some(sheet) = &arguments.sheet {
        Guard::new(&paths).claim(sheet, FileKind::Svg)?;
    }

    let budget = Budget {
        table_positions: arguments.max_positions,
        ..crate::budget()
    };
    let search = if arguments.write {
        Search::IfOutdated
    } else {
        Search::IfMissing
    };
    let mut proofs = prove(&paths, &budget, search)?;

    let labyrinth = proofs.iter().find(|proof| proof.game == Game::Labyrinth);
    if arguments.on_rom
        && let Some(Proof { name, .. }) = labyrinth
    {
        bail!("--on-rom plays only ROTOR's levels; try {name} with `cargo xtask play`");
    }
    if arguments.write {
        store_findings(&paths, &proofs)?;
    }
    if arguments.on_rom {
        play_on_rom(&mut proofs)?;
    }

    let reports: Vec<Report> = proofs.iter().map(|proof| proof.report.clone()).collect();
    if let Some(sheet) = &arguments.sheet {
        files::update(sheet, rotor_puzzle::sheet(&reports))?;
    }

    if arguments.json {
        writeln!(out, "{}", serde_json::to_string(&reports)?)?;
    } else {
        if is_bundled {
            let labyrinths = level_paths(&[project("cart/labyrinth/levels")])?;
            proofs.extend(prove(&labyrinths, &budget, Search::IfMissing)?);
        }
        write!(out, "{}", rotor_levels::table(&proofs))?;
    }
    Ok(Verdict::of(proofs.iter().all(Proof::is_fine)))
}

/// Each folder among these stands for its level files.
pub fn level_paths(named: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for path in named {
        if path.is_dir() {
            let found = Disk.list_by_ending(path, ".toml")?;
            ensure!(
                !found.is_empty(),
                "{} holds no .toml file",
                files::shown(path)
            );
            paths.extend(found);
        } else {
            paths.push(path.clone());
        }
    }
    Ok(paths)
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

pub fn prove(paths: &[PathBuf], budget: &Budget, search: Search) -> Result<Vec<Proof>> {
    let mut level_files = Vec::new();
    for path in paths {
        level_files.push((files::shown(path), files::read(path)?));
    }

    let template = "proving {wide_bar} {human_pos} of {human_len} positions, {elapsed}";
    let bar = Bar(ProgressBar::new(0).with_style(ProgressStyle::with_template(template)?));
    let proofs = rotor_levels::prove_all(level_files, budget, search, &bar);
    bar.0.finish_and_clear();
    proofs
}

fn store_findings(paths: &[PathBuf], proofs: &[Proof]) -> Result<()> {
    for (path, proof) in paths.iter().zip(proofs) {
        if let Some(bytes) = proof.completed_file() {
            files::update(path, bytes)?;
        }
    }
    Ok(())
}

/// Leaves out the levels that have a problem already.
fn play_on_rom(proofs: &mut [Proof]) -> Result<()> {
    let mut fine: Vec<&mut Proof> = proofs.iter_mut().filter(|proof| proof.is_fine()).collect();
    if fine.is_empty() {
        return Ok(());
    }

    let rom = trial::build(Game::Rotor, fine.iter().map(|proof| &**proof))?;
    let bios = rotor_rom::build_bios(&Disk, &project("cart"))?;
    rotor_levels::play_every_deal(&rom.image, &bios.image, &mut fine)
}
