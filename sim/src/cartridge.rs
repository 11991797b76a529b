//! Cartridges and BIOSes, bundled or from files.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use rotor_cart::{CARTRIDGES, COLLECTION};
use rotor_files::{Disk, Reader};
use rotor_player::Bios;
use vectrex_emulator::BIOS_SIZE;

use crate::{archive, files, packs};

const NO_CARTRIDGE: &str = "none";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// An index into [`CARTRIDGES`].
    Bundled(usize),
    File(PathBuf),
    /// A level file or a folder of them, to be proved and packed.
    Levels(PathBuf),
    /// The slot is empty, so the BIOS starts its own game.
    NoCartridge,
}

impl Origin {
    /// What `CART` on the command line names. A bundled game comes first, so `./rotor` names a
    /// file.
    pub fn of(cart: &Path) -> Result<Self> {
        if let Some(index) = CARTRIDGES
            .iter()
            .position(|game| cart.as_os_str().eq_ignore_ascii_case(game.name))
        {
            return Ok(Origin::Bundled(index));
        }
        if !archive::exists(cart) {
            if cart.as_os_str().eq_ignore_ascii_case(NO_CARTRIDGE) {
                return Ok(Origin::NoCartridge);
            }
            let names: Vec<_> = CARTRIDGES.iter().map(|game| game.name).collect();
            bail!(
                "{}: no such file, and no such bundled game ({})",
                cart.display(),
                names.join(", ")
            );
        }
        refuse_project(cart)?;
        if packs::holds_levels(cart) {
            return Ok(Origin::Levels(cart.into()));
        }
        Ok(Origin::File(cart.into()))
    }

    /// The file or the folder on the disk.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Origin::Bundled(_) | Origin::NoCartridge => None,
            Origin::File(path) | Origin::Levels(path) => Some(archive::file_of(path)),
        }
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        match self {
            Origin::Bundled(index) => Ok(CARTRIDGES[*index].rom.into()),
            Origin::File(path) => archive::read(path),
            Origin::Levels(path) => packs::pack(path),
            Origin::NoCartridge => Ok(Vec::new()),
        }
    }
}

/// A project's folder has TOML files too, which would be taken for levels.
fn refuse_project(cart: &Path) -> Result<()> {
    let is_source = |path: &Path| path.is_file() && files::has_extension(path, &["c", "asm"]);
    let entries = Disk.list(cart).unwrap_or_default();
    let has_sources = entries.iter().any(|path| is_source(path)) || cart.join("source").is_dir();

    let what = if is_source(cart) {
        "a source file"
    } else if has_sources && !has_only_levels(cart) {
        "a project's folder"
    } else {
        return Ok(());
    };
    let cart = cart.display();
    bail!(
        "`{cart}` is {what}, and this takes a ROM: build it with `vxcc {cart} -o game.bin`, \
         and name game.bin in its place"
    )
}

fn has_only_levels(folder: &Path) -> bool {
    let files = Disk.list_by_ending(folder, ".toml").unwrap_or_default();
    !files.is_empty() && files.iter().all(|path| packs::is_level_file(path))
}

pub type Cartridge = rotor_player::Cartridge<Origin>;
pub type Machine = rotor_player::Machine<Origin>;

pub fn load(origin: Origin) -> Result<Cartridge> {
    ensure!(
        origin != Origin::NoCartridge,
        "`{NO_CARTRIDGE}` stands for no cartridge, and this takes a ROM"
    );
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
            CARTRIDGES[*index].name.into(),
            Some(CARTRIDGES[*index].symbols.into()),
        ),
        Origin::File(path) => {
            // The collection's names tell which game is running, and so which overlay to show.
            let built_in = (rom == COLLECTION.rom).then(|| COLLECTION.symbols.into());
            (
                path.display().to_string(),
                built_in.or(symbols_beside(path)?),
            )
        }
        Origin::Levels(path) => (
            path.display().to_string(),
            packs::family(&rom).map(|game| game.symbols.into()),
        ),
        Origin::NoCartridge => (NO_CARTRIDGE.into(), None),
    };
    let cartridge = Cartridge {
        name,
        origin,
        rom,
        symbols,
    };
    if cartridge.origin != Origin::NoCartridge {
        cartridge.check_size()?;
    }
    Ok(cartridge)
}

/// A debug file has all that the symbol file has, and the other banks too.
fn symbols_beside(rom: &Path) -> Result<Option<String>> {
    for (extension, mark) in [("dbg", "vectrex-debug"), ("sym", "vectrex-symbols")] {
        let Some(path) = beside(rom, "", extension) else {
            continue;
        };

        // Other toolchains give files these names too, in formats of their own.
        let text = files::read_text(&path)?;
        if text.contains(mark) {
            return Ok(Some(text));
        }
        ensure!(
            extension != "dbg" || !mark.starts_with(&text),
            "cannot use {}: the debug file is cut short",
            path.display()
        );
    }
    Ok(None)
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
