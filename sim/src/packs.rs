//! The bundled games as the level designer's commands need them, and level files as cartridges.

use std::path::Path;

use anyhow::{Context, Result};
use rotor_cart::GAMES;
use rotor_designer::Games;
use rotor_designer::pack::{Packing, usual_title};
use rotor_levels::{Credits, Game, LevelFile, Prebuilt};

use crate::tell;

pub struct BuiltIn;

impl Games for BuiltIn {
    fn prebuilt(&self, game: Game) -> Result<Prebuilt> {
        let bundled = bundled(game)?;
        Ok(Prebuilt {
            image: bundled.rom.into(),
            symbols: bundled.symbols.into(),
        })
    }

    fn levels(&self, game: Game) -> Result<Vec<LevelFile>> {
        let file = |&(name, bytes): &(&str, &[u8])| LevelFile {
            name: name.into(),
            bytes: bytes.into(),
        };
        Ok(bundled(game)?.levels.iter().map(file).collect())
    }

    fn bios(&self) -> Result<Vec<u8>> {
        Ok(rotor_cart::BIOS.into())
    }
}

fn bundled(game: Game) -> Result<&'static rotor_cart::Game> {
    let found = GAMES.iter().find(|bundled| bundled.name == game.name());
    found.with_context(|| format!("this build of rotor lacks {}", game.name()))
}

/// Whether `CART` on the command line names levels, and not a ROM, a state or a recording.
pub fn holds_levels(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.to_lowercase();
    if path.is_dir() || name.ends_with(".toml") || name.ends_with("twcfg.txt") {
        return true;
    }
    name.ends_with(".txt") && is_level_file(path)
}

/// By what it holds, since overlays, print files and much else are TOML or text too.
pub fn is_level_file(path: &Path) -> bool {
    path.is_file()
        && rotor_designer::read_any(path).is_ok_and(|file| file.is_settings() || file.is_level())
}

/// Proves the levels and gives their ROM. Advice goes to the terminal.
pub fn pack(path: &Path) -> Result<Vec<u8>> {
    let paths = rotor_designer::paths(&[path.into()])?;
    let credits = Credits::new(&usual_title(path), "")?;
    let packing = Packing::of(&paths, &credits, &BuiltIn)?;
    for note in packing.notes() {
        tell(note);
    }
    Ok(packing.rom?.image)
}

/// The bundled game that this ROM is a build or a pack of.
pub fn family(rom: &[u8]) -> Option<&'static rotor_cart::Game> {
    GAMES
        .iter()
        .find(|game| rotor_levels::is_same_game(game.rom, rom))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_game_is_of_its_own_family_and_the_collection_of_none() {
        for game in GAMES {
            assert_eq!(family(game.rom).unwrap().name, game.name);
        }
        assert!(family(rotor_cart::COLLECTION.rom).is_none());
    }
}
