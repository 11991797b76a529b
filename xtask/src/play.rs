//! `cargo xtask play`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rotor_designer::pack::Packing;
use rotor_levels::Credits;

use crate::Verdict;
use crate::cargo::Rotor;
use crate::checkout::Checkout;
use crate::files::{self, project};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask play mine.toml")]
pub struct Arguments {
    /// Level files, or folders of them
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Verdict> {
    let paths = rotor_designer::paths(&arguments.files)?;
    let packing = Packing::of(&paths, &Credits::new("Trial", "")?, &Checkout)?;
    write!(out, "{}", packing.account())?;
    if packing.has_unproved_level() {
        return Ok(Verdict::Failed);
    }

    // The image comes last, so that a simulator watching it finds the new symbols.
    let path = project(&format!("target/cart/{}-trial.bin", packing.game.name()));
    let rom = packing.rom?;
    files::update(&path.with_extension("sym"), &rom.symbols)?;
    files::update(&path, &rom.image)?;
    writeln!(out, "built {}", files::shown(&path))?;

    Rotor::Release.build()?;
    let status = Rotor::Release.command().arg(path).status();
    ensure!(
        status.context("cannot run cargo")?.success(),
        "the simulator failed"
    );
    Ok(Verdict::Fine)
}
