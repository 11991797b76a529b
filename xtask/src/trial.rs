//! A trial cartridge: ROTOR or Labyrinth with a designer's own levels.

use anyhow::Result;
use rotor_levels::{Game, Proof};
use rotor_rom::{DataFile, Rom, Style};

use crate::files::project;

/// Its name among the folders of `cart`.
pub fn folder(game: Game) -> &'static str {
    match game {
        Game::Rotor => "rotor",
        Game::Labyrinth => "labyrinth",
    }
}

/// Builds a game with these proved levels alone.
pub fn build<'a>(game: Game, proofs: impl Iterator<Item = &'a Proof>) -> Result<Rom> {
    let mut levels = Vec::new();
    for proof in proofs {
        let bytes = proof
            .completed_file()
            .unwrap_or_else(|| proof.bytes.clone());
        let name = proof.name.clone();
        levels.push(DataFile { name, bytes });
    }

    let cart = project("cart");
    let sources = crate::build::gather(&cart, folder(game), Some(&levels))?;
    Ok(rotor_rom::build_game(&sources, Style::default())?)
}
