//! `cargo xtask play`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rotor_puzzle::Search;

use crate::levels::trial::{self, Trial};
use crate::levels::{proof, table};
use crate::{Verdict, cargo, project};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask play mine.toml")]
pub struct Arguments {
    /// Level files, or folders of them
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Verdict> {
    let proofs = proof::prove_all(&arguments.files, &crate::budget(), Search::IfOutdated)?;
    table::print(&proofs, out)?;
    if proofs.iter().any(|proof| !proof.report.problems.is_empty()) {
        return Ok(Verdict::Failed);
    }
    let Trial { game, rom, .. } = trial::build(&Vec::from_iter(&proofs))?;
    writeln!(out, "built {}", rotor_rom::files::shown(&rom))?;
    cargo::build_rotor()?;
    let overlay = project(&format!("cart/{game}/overlay.toml"));
    let status = cargo::rotor()
        .arg(rom)
        .arg("--overlay")
        .arg(overlay)
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "the simulator failed");
    Ok(Verdict::Fine)
}
