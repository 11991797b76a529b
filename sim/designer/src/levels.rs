//! `levels`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rotor_files::Guard;
use rotor_levels::{Credits, Game, Proof};
use rotor_puzzle::{Budget, Report, Search};

use crate::{Games, Refused, Verdict, invent, level_files, outputs};

const EXAMPLES: &str = "\
Examples:
  rotor levels mine.toml --fix
  rotor levels my-levels --on-rom --sheet sheet.svg
  rotor levels --invent 12 --cells 8 --difficulty 30 -o ideas";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Level files, or folders of them [default: ROTOR's, and without --json Labyrinth's too]
    files: Vec<PathBuf>,
    /// Also play every deal, or the way out, on a cartridge of these levels
    #[arg(long)]
    on_rom: bool,
    /// Store par, deals and the coach in each file that lacks them or whose own are outdated
    #[arg(long)]
    write: bool,
    /// Make the corrections that the messages offer, keeping each file's comments
    #[arg(long)]
    fix: bool,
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
    #[command(flatten)]
    invention: invent::Arguments,
}

/// `checkout` is the folder of ROTOR's bundled levels, if they are on the disk.
pub fn run(
    arguments: &Arguments,
    games: &dyn Games,
    checkout: Option<&Path>,
    out: &mut impl Write,
) -> Result<Verdict> {
    let budget = Budget {
        table_positions: arguments.max_positions,
        ..crate::budget()
    };
    let invention = &arguments.invention;
    // If clap knew of this conflict, it would let `--seed` and its like pass beside a file.
    ensure!(
        arguments.files.is_empty() || !invention.is_wanted(),
        "--invent cannot be used with level files: name its folder with -o"
    );
    let is_bundled = arguments.files.is_empty() && !invention.is_wanted();
    let mut paths = match checkout {
        Some(folder) if is_bundled => level_files::paths(&[folder.into()])?,
        _ => level_files::paths(&arguments.files)?,
    };

    let sheet = arguments.sheet.clone().or(invention.usual_sheet());
    if let Some(sheet) = &sheet {
        outputs::claim_svg(Guard::new(&paths), sheet)?;
    }
    if invention.is_wanted() {
        paths = invention.write_levels(games, &budget)?;
    }
    if arguments.fix {
        fix(&paths, &budget)?;
    }

    let files = if paths.is_empty() {
        ensure!(
            !arguments.write && !arguments.fix,
            "name the level files to change: the bundled ones are built in"
        );
        games.levels(Game::Rotor)?
    } else {
        level_files::read_all(&paths)?
    };
    let search = if arguments.write {
        Search::IfOutdated
    } else {
        Search::IfMissing
    };
    let mut proofs = level_files::prove(files, &budget, search, games)?;
    if arguments.write {
        store_findings(&paths, &proofs)?;
    }
    if let Some(sheet) = &sheet {
        rotor_files::update(sheet, rotor_puzzle::sheet(&reports(&proofs)))?;
    }

    if is_bundled && !arguments.json {
        let labyrinths = games.levels(Game::Labyrinth)?;
        proofs.extend(level_files::prove(
            labyrinths,
            &budget,
            Search::IfMissing,
            games,
        )?);
    }
    if arguments.on_rom {
        play_on_rom(&mut proofs, games)?;
    }

    if arguments.json {
        writeln!(out, "{}", serde_json::to_string(&reports(&proofs))?)?;
    } else {
        write!(out, "{}", rotor_levels::table(&proofs))?;
        if let Some(sheet) = sheet.filter(|_| invention.is_wanted()) {
            writeln!(out, "choose from {}", rotor_files::shown(&sheet))?;
        }
    }
    let are_enough = invention.is_met_by(proofs.len());
    Ok(Verdict::of(are_enough && proofs.iter().all(Proof::is_fine)))
}

pub(crate) fn reports(proofs: &[Proof]) -> Vec<Report> {
    proofs.iter().map(|proof| proof.report.clone()).collect()
}

fn fix(paths: &[PathBuf], budget: &Budget) -> Result<()> {
    for path in paths {
        let mut file = level_files::read(path)?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let changes = rotor_levels::mend(&mut file, &stem, budget)?;
        if !changes.is_empty() {
            rotor_files::write(path, &file.bytes)?;
            writeln!(io::stderr(), "fixed {}: {}", file.name, changes.join("; "))?;
        }
    }
    Ok(())
}

fn store_findings(paths: &[PathBuf], proofs: &[Proof]) -> Result<()> {
    for (path, proof) in paths.iter().zip(proofs) {
        if let Some(bytes) = proof.completed_file() {
            rotor_files::update(path, bytes)?;
        }
    }
    Ok(())
}

/// Leaves out the levels that have a problem already.
fn play_on_rom(proofs: &mut [Proof], games: &dyn Games) -> Result<()> {
    for game in [Game::Rotor, Game::Labyrinth] {
        let is_playable = |proof: &&mut Proof| proof.game == game && proof.is_fine();
        let mut fine = Vec::from_iter(proofs.iter_mut().filter(is_playable));
        if fine.is_empty() {
            continue;
        }

        let credits = Credits::new("On trial", "")?;
        let levels = Vec::from_iter(fine.iter().map(|proof| &**proof));
        let rom = games.prebuilt(game)?.with_levels(&levels, &credits);
        let rom = rom.map_err(|error| Refused(error.to_string()))?;

        let bios = games.bios()?;
        match game {
            Game::Labyrinth => {
                rotor_levels::labyrinth::play_every_solution(&rom.image, &bios, &mut fine)?
            }
            _ => rotor_levels::play_every_deal(&rom.image, &bios, &mut fine)?,
        }
    }
    Ok(())
}
