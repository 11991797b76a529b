//! `cargo xtask play`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rotor_puzzle::{Budget, Search};

use crate::{Verdict, build, cargo, levels};

#[derive(clap::Args)]
pub struct Arguments {
    /// Level files, or folders of them
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Verdict> {
    let proofs = levels::prove_all(&arguments.files, Budget::default(), Search::IfOutdated)?;
    levels::print(&proofs, out)?;
    if proofs.iter().any(|proof| !proof.report.problems.is_empty()) {
        return Ok(Verdict::Failed);
    }
    ensure!(proofs.iter().all(|proof| proof.report.playable.is_some()), "`play` takes only ROTOR's levels");
    let (rom, _) = build::trial(&Vec::from_iter(&proofs))?;
    writeln!(out, "built {}", rotor_rom::files::shown(&rom))?;
    ensure!(cargo::rotor().arg(rom).status().context("cannot run cargo")?.success(), "the simulator failed");
    Ok(Verdict::Fine)
}
