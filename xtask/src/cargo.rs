//! Running the workspace's other programs.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::Verdict;
use crate::files::project;

/// `cargo`, in the checkout, with these arguments so far.
pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(project("")).args(arguments);
    command
}

/// A build of the `rotor` program.
#[derive(Clone, Copy)]
pub enum Rotor {
    /// The one that a player has.
    Release,
    /// The one that `cargo test` makes, with which `cargo xtask` shares its libraries.
    Development,
}

impl Rotor {
    fn cargo(self, verb: &str) -> Command {
        let profile = match self {
            Self::Release => "release",
            Self::Development => "dev",
        };
        command(&[verb, "--profile", profile, "--package", "rotor-sim"])
    }

    /// Shows cargo's progress: the first time takes minutes.
    pub fn build(self) -> Result<()> {
        let status = self.cargo("build").status().context("cannot run cargo")?;
        ensure!(status.success(), "the simulator did not build");
        Ok(())
    }

    /// The program, without cargo's own messages.
    pub fn command(self) -> Command {
        let mut command = self.cargo("run");
        command.args(["--quiet", "--"]);
        command
    }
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
