//! Running the workspace's other programs.

use std::process::Command;

use anyhow::{Context, Result};

use crate::{Verdict, project};

/// `cargo`, in the checkout, with these arguments so far.
pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(project("")).args(arguments);
    command
}

/// The `rotor` program, built as a player builds it.
pub fn rotor() -> Command {
    command(&["run", "--release", "--package", "rotor-sim", "--"])
}

pub fn bench(names: &[String]) -> Result<Verdict> {
    let names = if names.is_empty() { &["*".to_owned()] } else { names };
    let mut command = command(&["bench", "--workspace"]);
    command.args(names.iter().flat_map(|name| ["--bench", name]));
    Ok(Verdict::of(command.status().context("cannot run cargo")?.success()))
}
