//! What the tests of the four games share.
//!
//! Variables aim the same tests elsewhere: `ROTOR_TEST_ROMS` names a folder of `GAME.bin` files to
//! play in place of the embedded ones, `ROTOR_TEST_BIOS` names a BIOS, and `ROTOR_TEST_FRAME`
//! allows a slower build's frames more cycles.

mod cabinet;
pub mod mame;
pub mod rotor;
mod words;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
pub use cabinet::{TestCabinet, bios, from_hex, rom};
use rotor_files::{Disk, Reader};
pub use rotor_levels::{Cabinet, glyphs};
use rotor_levels::{Credits, LevelFile, Prebuilt, Proof, Prover};
use rotor_puzzle::{Budget, Search, Yardstick};
use rotor_rom::{DataFile, Edition, Recipe, Rom, Sources, Style};

fn read(path: &Path) -> Result<Vec<u8>> {
    Ok(rotor_files::read(path, DataFile::MOST_MIB)?)
}

/// A bundled game's level files, in order.
pub fn level_files(game: &str) -> Result<Vec<DataFile>> {
    files_in(&format!("cart/{game}/levels"))
}

fn files_in(folder: &str) -> Result<Vec<DataFile>> {
    let mut files = Vec::new();
    for path in Disk.list_by_ending(&project(folder), ".toml")? {
        files.push(DataFile {
            name: path.display().to_string(),
            bytes: read(&path)?,
        });
    }
    Ok(files)
}

/// Another build of a bundled game.
pub fn build(game: &str, style: Style, edition: Edition) -> Result<Prebuilt> {
    let cart = &project("cart");
    let sources = Sources::gather(Recipe {
        reader: &Disk,
        cart,
        game,
    })?;
    let Rom { image, symbols, .. } = rotor_rom::build_edition(&sources, style, edition)?;
    Ok(Prebuilt { image, symbols })
}

pub fn prove(files: Vec<DataFile>) -> Result<Vec<Proof>> {
    let prover = Prover {
        budget: &Budget::untimed(),
        search: Search::IfMissing,
        yardstick: &Yardstick::default(),
        progress: &(),
    };
    let level_file = |DataFile { name, bytes }| LevelFile { name, bytes };
    prover.prove_all(files.into_iter().map(level_file).collect())
}

/// A pack of these level files on the embedded game, and what was proved of them.
pub fn pack(texts: &[&str]) -> Result<(Prebuilt, Vec<Proof>)> {
    let file = |text: &&str| DataFile {
        name: "level.toml".into(),
        bytes: text.as_bytes().into(),
    };
    let proofs = prove(texts.iter().map(file).collect())?;
    for proof in &proofs {
        ensure!(proof.is_fine(), "{:?}", proof.report.problems);
    }

    let (image, symbols) = cabinet::embedded(proofs[0].game.name())?;
    let prebuilt = Prebuilt { image, symbols };
    let rom = prebuilt.with_levels(&Vec::from_iter(&proofs), &Credits::new("Mine", "Me")?)?;
    Ok((rom, proofs))
}

/// A path within the checkout.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}
