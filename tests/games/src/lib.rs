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

use anyhow::Result;
pub use cabinet::{TestCabinet, bios, from_hex, rom};
use rotor_files::{Disk, Reader};
pub use rotor_levels::{Cabinet, glyphs};
use rotor_rom::{DataFile, Recipe, Sources, Style};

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

/// The image of another build of a bundled game.
pub fn build(game: &str, style: Style, trial_levels: Option<&[DataFile]>) -> Result<Vec<u8>> {
    let cart = &project("cart");
    let sources = Sources::gather(Recipe {
        reader: &Disk,
        cart,
        game,
        trial_levels,
    })?;
    Ok(rotor_rom::build_game(&sources, style)?.image)
}

/// A path within the checkout.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}
