//! Running the workspace's other programs.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{Verdict, project};

/// `cargo`, in the checkout, with these arguments so far.
pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(project("")).args(arguments);
    command
}

/// Builds the `rotor` program as a player does, with cargo's progress: the first time takes
/// minutes.
pub fn build_rotor() -> Result<()> {
    let status = command(&["build", "--release", "--package", "rotor-sim"])
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "the simulator did not build");
    Ok(())
}

/// The `rotor` program, without cargo's own messages.
pub fn rotor() -> Command {
    command(&[
        "run",
        "--quiet",
        "--release",
        "--package",
        "rotor-sim",
        "--",
    ])
}

pub fn bench(names: &[String]) -> Result<Verdict> {
    let names = if names.is_empty() {
        &["*".to_owned()]
    } else {
        names
    };
    let mut command = command(&["bench", "--workspace"]);
    command.args(names.iter().flat_map(|name| ["--bench", name]));
    Ok(Verdict::of(
        command.status().context("cannot run cargo")?.success(),
    ))
}
