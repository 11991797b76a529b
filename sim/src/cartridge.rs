//! Cartridges and BIOSes, bundled or from files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rotor_cart::GAMES;
use vectrex_emulator::{BIOS_SIZE, Banking, MAX_ROM_SIZE};
use vectrex_harness::Header;

use crate::files;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// An index into [`GAMES`].
    Bundled(usize),
    File(PathBuf),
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
        Ok(Origin::File(cart.into()))
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Origin::Bundled(_) => None,
            Origin::File(path) => Some(path),
        }
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        match self {
            Origin::Bundled(index) => Ok(GAMES[*index].rom.into()),
            Origin::File(path) => files::read(path),
        }
    }
}

#[derive(Clone)]
pub struct Cartridge {
    /// For messages: a game's name or a file's path.
    pub name: String,
    pub origin: Origin,
    pub rom: Vec<u8>,
    pub symbols: Option<String>,
}

impl Cartridge {
    pub fn load(origin: Origin) -> Result<Self> {
        let cartridge = Self::new(origin.clone(), origin.read()?)?;
        let name = &cartridge.name;
        ensure!(
            !cartridge.rom.starts_with(b"# Rotor "),
            "{name} is a state or a recording, and this takes a ROM"
        );
        Ok(cartridge)
    }

    /// Finds the ROM's symbols, and checks its size but not its header.
    pub fn new(origin: Origin, rom: Vec<u8>) -> Result<Self> {
        let (name, symbols) = match &origin {
            Origin::Bundled(index) => (
                GAMES[*index].name.into(),
                Some(GAMES[*index].symbols.into()),
            ),
            Origin::File(path) => {
                let symbols = beside(path, "", "sym")
                    .map(|path| files::read_text(&path))
                    .transpose()?;
                // Other toolchains write .sym files too, in formats of their own.
                (
                    path.display().to_string(),
                    symbols.filter(|text| text.contains("vectrex-symbols")),
                )
            }
        };
        let size = rom.len();
        ensure!(size > 0, "{name} is empty");
        ensure!(
            size <= MAX_ROM_SIZE,
            "{name} is too large: it has {size} bytes, and the largest cartridge has {MAX_ROM_SIZE}"
        );
        Ok(Cartridge {
            name,
            origin,
            rom,
            symbols,
        })
    }

    /// Without a header, the BIOS would ignore the cartridge and say nothing.
    pub fn header(&self, banking: Option<Banking>) -> Result<Header> {
        let banking = banking.unwrap_or_else(|| Banking::detect(&self.rom));
        Header::parse(banking.boot_bank(&self.rom)).with_context(|| {
            if self.rom.starts_with(b"PK\x03\x04") {
                format!("{} is a ZIP archive, to be unpacked first", self.name)
            } else if banking != Banking::Flat && Header::parse(&self.rom).is_ok() {
                format!(
                    "{} is banked, so it starts in its last bank (or try --banking flat)",
                    self.name
                )
            } else {
                format!("{} is not a Vectrex cartridge", self.name)
            }
        })
    }
}

/// The file that is named like `rom` but for its extension, in `folder` under the ROM's own.
pub fn beside(rom: &Path, folder: &str, extension: &str) -> Option<PathBuf> {
    files::find(
        &rom.parent()?.join(folder),
        &format!("{}.{extension}", rom.file_stem()?.to_string_lossy()),
    )
}

#[derive(Clone)]
pub struct Bios {
    pub image: Vec<u8>,
    /// Whether it is the free one, of this release or another. Only that may be copied into a file.
    pub is_ours: bool,
}

impl Bios {
    pub fn load(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else {
            return Ok(Bios {
                image: rotor_cart::BIOS.into(),
                is_ours: true,
            });
        };
        let image = files::read(path)?;
        let (name, size) = (path.display(), image.len());
        ensure!(
            size == BIOS_SIZE,
            "{name} has the wrong size for a BIOS: {size} bytes, not {BIOS_SIZE}"
        );
        Ok(Bios {
            is_ours: image == rotor_cart::BIOS,
            image,
        })
    }
}
