//! The bundled games, as this checkout's sources make them.

use anyhow::Result;
use rotor_designer::Games;
use rotor_files::{Disk, Reader};
use rotor_levels::{Game, LevelFile, Prebuilt};
use rotor_rom::{Rom, Style};

use crate::files::{self, project};

pub struct Checkout;

impl Games for Checkout {
    fn prebuilt(&self, game: Game) -> Result<Prebuilt> {
        let cart = project("cart");
        let sources = crate::build::gather(&cart, game.name())?;
        let Rom { image, symbols, .. } = rotor_rom::build_game(&sources, Style::default())?;
        Ok(Prebuilt { image, symbols })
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
