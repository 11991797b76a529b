//! `cargo xtask levels`.

pub mod proof;
pub mod table;
pub mod trial;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use rotor_puzzle::{Budget, Search};
use rotor_rom::files;

use self::proof::prove_all;
use crate::{Verdict, project};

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
    /// Draw the levels to this SVG file [default for ROTOR's: docs/images/levels.svg]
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
    let bundled = arguments.files.is_empty();
    let paths = if bundled {
        &[project("cart/rotor/levels")]
    } else {
        &arguments.files[..]
    };
    if let Some(sheet) = &arguments.sheet {
        files::Guard::new(paths).claim(sheet, files::Kind::Svg)?;
    }
    let budget = Budget {
        table_positions: arguments.max_positions,
        ..crate::budget()
    };
    let mut proofs = prove_all(
        paths,
        &budget,
        if arguments.write {
            Search::IfOutdated
        } else {
            Search::IfMissing
        },
    )?;
    if let Some(labyrinth) = proofs
        .iter()
        .find(|proof| arguments.on_rom && proof.is_labyrinth)
    {
        bail!(
            "--on-rom plays only ROTOR's levels; try {} with `cargo xtask play`",
            files::shown(&labyrinth.path)
        );
    }
    for proof in proofs.iter().filter(|_| arguments.write) {
        proof
            .completed_file()
            .map_or(Ok(()), |text| files::write(&proof.path, text))?;
    }
    if arguments.on_rom {
        trial::play_every_deal(&mut proofs)?;
    }

    let reports = Vec::from_iter(proofs.iter().map(|proof| proof.report.clone()));
    let fine = reports.iter().all(|report| report.problems.is_empty());
    let as_documented = bundled && fine && arguments.max_positions == Budget::USUAL_TABLE_POSITIONS;
    if let Some(path) = arguments
        .sheet
        .clone()
        .or(as_documented.then(|| project("docs/images/levels.svg")))
    {
        files::write(&path, rotor_puzzle::sheet(&reports))?;
    }
    if arguments.json {
        writeln!(out, "{}", serde_json::to_string(&reports)?)?;
    } else {
        if bundled {
            proofs.extend(prove_all(
                &[project("cart/labyrinth/levels")],
                &budget,
                Search::IfMissing,
            )?);
        }
        table::print(&proofs, out)?;
    }
    Ok(Verdict::of(
        proofs.iter().all(|proof| proof.report.problems.is_empty()),
    ))
}
