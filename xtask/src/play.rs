//! `cargo xtask play`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rotor_levels::Proof;

use crate::cargo::Rotor;
use crate::files::{self, project};
use crate::{Verdict, build, checkout};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask play mine.toml")]
pub struct Arguments {
    /// Level files, or folders of them
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Verdict> {
    let proofs = rotor_designer::prove(&arguments.files, &checkout::Checkout)?;
    write!(out, "{}", rotor_levels::table(&proofs))?;
    if !proofs.iter().all(Proof::is_fine) {
        return Ok(Verdict::Failed);
    }

    let game = proofs[0].game;
    ensure!(
        proofs.iter().all(|proof| proof.game == game),
        "some levels are ROTOR's and some Labyrinth's: give one game's"
    );
    let name = game.name();
    let rom = build::store(
        &format!("{name}-trial"),
        &checkout::trial(game, &Vec::from_iter(&proofs))?,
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
