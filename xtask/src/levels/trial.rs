//! A trial cartridge: ROTOR or Labyrinth with a designer's own levels.

use std::path::PathBuf;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use rotor_puzzle::{Kind, Problem};
use rotor_rom::{Recipe, Toolchain, files};

use super::proof::Proof;
use crate::build::store;
use crate::{cargo, project};

pub struct Trial {
    pub game: &'static str,
    pub rom: PathBuf,
    /// Copies of the level files. ROTOR's have their deals.
    levels: Vec<PathBuf>,
}

/// Builds a game with these proved levels alone.
pub fn build(proofs: &[&Proof]) -> Result<Trial> {
    let labyrinths = proofs.iter().filter(|proof| proof.is_labyrinth).count();
    ensure!(
        labyrinths == 0 || labyrinths == proofs.len(),
        "some levels are ROTOR's and some Labyrinth's: give one game's"
    );
    let game = if labyrinths == 0 {
        "rotor"
    } else {
        "labyrinth"
    };
    let work = project(&format!("target/cart/generated/{game}-trial"));
    let mut levels = Vec::new();
    for (number, proof) in (1..).zip(proofs) {
        let copy = work.join(format!("level-{number}.toml"));
        files::write(
            &copy,
            proof
                .completed_file()
                .map_or_else(|| proof.bytes.clone(), String::into_bytes),
        )?;
        levels.push(copy);
    }
    let (cart, toolchain) = (&project("cart"), Toolchain::default());
    let rom = rotor_rom::build_game(&Recipe {
        cart,
        game,
        toolchain,
        work: &work,
        trial_levels: Some(&levels),
    })?;
    Ok(Trial {
        game,
        rom: store(&format!("{game}-trial"), &rom)?,
        levels,
    })
}

/// The player is a program of the game's tests, which prints each level's worst frame or what went
/// wrong.
pub fn play_every_deal(proofs: &mut [Proof]) -> Result<()> {
    let mut proved = Vec::from_iter(
        proofs
            .iter_mut()
            .filter(|proof| proof.completed_file().is_some()),
    );
    if proved.is_empty() {
        return Ok(());
    }
    let Trial { rom, levels, .. } = build(&Vec::from_iter(proved.iter().map(|proof| &**proof)))?;
    let mut player = cargo::command(&[
        "run",
        "--package",
        "rotor-game-tests",
        "--bin",
        "play-deals",
        "--",
    ]);
    let output = player
        .arg(rom)
        .args(levels)
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(
        output.status.success(),
        "the program that plays the deals failed"
    );
    let outcomes: Vec<Result<u64, String>> = serde_json::from_slice(&output.stdout)?;
    for (proof, outcome) in proved.iter_mut().zip(outcomes) {
        match outcome {
            Ok(cycles) => proof.report.worst_frame = Some(cycles),
            Err(message) => proof
                .report
                .problems
                .push(Problem::new(Kind::OnRom, message)),
        }
    }
    Ok(())
}
