//! `cargo xtask play`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rotor_levels::Proof;
use rotor_puzzle::Search;

use crate::cargo::Rotor;
use crate::files::{self, project};
use crate::{Verdict, build, levels, trial};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask play mine.toml")]
pub struct Arguments {
    /// Level files, or folders of them
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Verdict> {
    let paths = levels::level_paths(&arguments.files)?;
    let proofs = levels::prove(&paths, &crate::budget(), Search::IfOutdated)?;
    write!(out, "{}", rotor_levels::table(&proofs))?;
    if !proofs.iter().all(Proof::is_fine) {
        return Ok(Verdict::Failed);
    }

    let game = proofs[0].game;
    ensure!(
        proofs.iter().all(|proof| proof.game == game),
        "some levels are ROTOR's and some Labyrinth's: give one game's"
    );
    let name = trial::folder(game);
    let rom = build::store(
        &format!("{name}-trial"),
        &trial::build(game, proofs.iter())?,
    )?;
    writeln!(out, "built {}", files::shown(&rom))?;

    Rotor::Release.build()?;
    let mut rotor = Rotor::Release.command();
    rotor.arg(rom);
    rotor
        .arg("--overlay")
        .arg(project(&format!("cart/{name}/overlay.toml")));
    let status = rotor.status().context("cannot run cargo")?;
    ensure!(status.success(), "the simulator failed");
    Ok(Verdict::Fine)
}
