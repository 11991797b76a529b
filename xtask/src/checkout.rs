//! The bundled games, as this checkout's sources make them.

use anyhow::Result;
use rotor_designer::Games;
use rotor_files::{Disk, Reader};
use rotor_levels::{Game, LevelFile, Proof};
use rotor_rom::{DataFile, Rom, Style};

use crate::files::{self, project};

pub struct Checkout;

impl Games for Checkout {
    fn trial(&self, game: Game, proofs: &[&Proof]) -> Result<Vec<u8>> {
        Ok(trial(game, proofs)?.image)
    }

    fn levels(&self, game: Game) -> Result<Vec<LevelFile>> {
        let folder = project(&format!("cart/{}/levels", game.name()));
        let mut levels = Vec::new();
        for path in Disk.list_by_ending(&folder, ".toml")? {
            levels.push(LevelFile {
                name: files::shown(&path),
                bytes: files::read(&path)?,
            });
        }
        Ok(levels)
    }

    fn bios(&self) -> Result<Vec<u8>> {
        Ok(rotor_rom::build_bios(&Disk, &project("cart"))?.image)
    }
}

/// Builds a game with these proved levels alone.
pub fn trial(game: Game, proofs: &[&Proof]) -> Result<Rom> {
    let mut levels = Vec::new();
    for proof in proofs {
        let bytes = proof
            .completed_file()
            .unwrap_or_else(|| proof.bytes.clone());
        let name = proof.name.clone();
        levels.push(DataFile { name, bytes });
    }

    let cart = project("cart");
    let sources = crate::build::gather(&cart, game.name(), Some(&levels))?;
    Ok(rotor_rom::build_game(&sources, Style::default())?)
}
