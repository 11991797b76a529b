//! Cartridges and BIOSes, bundled or from files.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use rotor_cart::GAMES;
use rotor_player::Bios;
use vectrex_emulator::BIOS_SIZE;

use crate::{files, packs};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// An index into [`GAMES`].
    Bundled(usize),
    File(PathBuf),
    /// A level file or a folder of them, to be proved and packed.
    Levels(PathBuf),
}

impl Origin {
    /// What `CART` on the command line names. A bundled game comes first, so `./rotor` names a
    /// file.
    pub fn of(cart: &Path) -> Result<Self> {
        if let Some(index) = GAMES
            .iter()
            .position(|game| cart.as_os_str().eq_ignore_ascii_case(game.name))
        {
            return Ok(Origin::Bundled(index));
        }
        if !cart.exists() {
            let names: Vec<_> = GAMES.iter().map(|game| game.name).collect();
            bail!(
                "{}: no such file, and no such bundled game ({})",
                cart.display(),
                names.join(", ")
            );
        }
        if packs::holds_levels(cart) {
            return Ok(Origin::Levels(cart.into()));
        }
        Ok(Origin::File(cart.into()))
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Origin::Bundled(_) => None,
            Origin::File(path) | Origin::Levels(path) => Some(path),
        }
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        match self {
            Origin::Bundled(index) => Ok(GAMES[*index].rom.into()),
            Origin::File(path) => files::read(path),
            Origin::Levels(path) => packs::pack(path),
        }
    }
}

pub type Cartridge = rotor_player::Cartridge<Origin>;
pub type Machine = rotor_player::Machine<Origin>;

pub fn load(origin: Origin) -> Result<Cartridge> {
    let rom = origin.read()?;
    let cartridge = with_rom(origin, rom)?;
    ensure!(
        !cartridge.rom.starts_with(b"# Rotor "),
        "{} is a state or a recording, and this takes a ROM",
        cartridge.name
    );
    Ok(cartridge)
}

/// Finds the ROM's symbols, and checks its size but not its header.
pub fn with_rom(origin: Origin, rom: Vec<u8>) -> Result<Cartridge> {
    let (name, symbols) = match &origin {
        Origin::Bundled(index) => (
            GAMES[*index].name.into(),
            Some(GAMES[*index].symbols.into()),
        ),
        Origin::File(path) => (path.display().to_string(), symbols_beside(path)?),
        Origin::Levels(path) => (
            path.display().to_string(),
            packs::family(&rom).map(|game| game.symbols.into()),
        ),
    };
    let cartridge = Cartridge {
        name,
        origin,
        rom,
        symbols,
    };
    cartridge.check_size()?;
    Ok(cartridge)
}

fn symbols_beside(rom: &Path) -> Result<Option<String>> {
    let Some(path) = beside(rom, "", "sym") else {
        return Ok(None);
    };

    // Other toolchains write .sym files too, in formats of their own.
    let text = files::read_text(&path)?;
    Ok(text.contains("vectrex-symbols").then_some(text))
}

/// The file that is named like `rom` but for its extension, in `folder` under the ROM's own.
pub fn beside(rom: &Path, folder: &str, extension: &str) -> Option<PathBuf> {
    files::find(
        &rom.parent()?.join(folder),
        &format!("{}.{extension}", rom.file_stem()?.to_string_lossy()),
    )
}

/// The BIOS in this file, or else the free one.
pub fn load_bios(path: Option<&Path>) -> Result<Bios> {
    let mut image = rotor_cart::BIOS.to_vec();
    if let Some(path) = path {
        image = files::read(path)?;
        ensure!(
            image.len() == BIOS_SIZE,
            "{} has the wrong size for a BIOS: {} bytes, not {BIOS_SIZE}",
            path.display(),
            image.len()
        );
    }

    Ok(Bios {
        is_ours: image == rotor_cart::BIOS,
        symbols: bios_symbols(&image),
        image,
    })
}

/// Only the free BIOS of this release has any.
pub fn bios_symbols(image: &[u8]) -> Option<&'static str> {
    (image == rotor_cart::BIOS).then_some(rotor_cart::BIOS_SYMBOLS)
}
