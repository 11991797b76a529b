//! Cabinets with the bundled games in them, or with whatever the switches name.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rotor_levels::Cabinet;
use rotor_tables::Pack;
use vectrex_harness::emulator::SaveChip;
use vectrex_harness::{Options, Session};
use vectrex_spec::symbols::SymbolFile;

/// The part of a DS2431 that holds data.
const SAVE_BYTES: usize = 128;
/// The digits of `Vec_High_Score`, within RAM.
const HIGH_SCORE: std::ops::Range<usize> = 0x3EB..0x3F1;

/// A bundled game's image and symbols.
pub(crate) fn bundled(name: &str) -> Result<(Vec<u8>, String)> {
    if let Some(folder) = std::env::var_os("ROTOR_TEST_ROMS") {
        let read = |ending| crate::read(&Path::new(&folder).join(name).with_extension(ending));
        return Ok((read("bin")?, String::from_utf8(read("sym")?)?));
    }
    embedded(name)
}

pub(crate) fn embedded(name: &str) -> Result<(Vec<u8>, String)> {
    let game = rotor_cart::GAMES.iter().find(|game| game.name == name);
    let game = game.context("no such game")?;
    Ok((game.rom.to_vec(), game.symbols.to_owned()))
}

/// A bundled game's image.
pub fn rom(name: &str) -> Result<Vec<u8>> {
    Ok(bundled(name)?.0)
}

/// The BIOS that the tests run under.
pub fn bios() -> Result<Vec<u8>> {
    match std::env::var_os("ROTOR_TEST_BIOS") {
        Some(path) => crate::read(Path::new(&path)),
        None => Ok(rotor_cart::BIOS.to_vec()),
    }
}

fn power_on(rom: &[u8], options: Options) -> Result<Cabinet> {
    let session = Session::with_options(rom, &bios()?, &Cabinet::with_noise(options))?;
    let mut cabinet = Cabinet::new(session);
    if let Ok(cycles) = std::env::var("ROTOR_TEST_FRAME") {
        cabinet.frame_limit = cycles.parse()?;
    }
    Ok(cabinet)
}

fn power_on_game((rom, symbols): (Vec<u8>, String), options: Options) -> Result<Cabinet> {
    let mut cabinet = power_on(&rom, options)?;
    cabinet.session.add_symbols(&symbols)?;
    Ok(cabinet)
}

fn power_on_with_chip(game: (Vec<u8>, String), memory: &[u8]) -> Result<Cabinet> {
    let mut options = Options::default();
    options.save_chip = Some(SaveChip::Ds2431);
    let mut cabinet = power_on_game(game, options)?;

    let chip = cabinet.session.console_mut().save_memory_mut();
    chip.context("no chip")?[..memory.len()].copy_from_slice(memory);
    Ok(cabinet)
}

/// What only tests do with a cabinet.
pub trait TestCabinet: Sized {
    /// Powers on with any cartridge. Nothing has run yet.
    fn before_boot(rom: &[u8], options: Options) -> Result<Self>;

    /// Runs any cartridge to its first line of text.
    fn start(rom: &[u8], options: Options) -> Result<Self>;

    /// The same for a bundled game, whose C variables then have their names.
    fn with_game(name: &str, options: Options) -> Result<Self>;

    /// The same with a save chip, which is blank past these bytes.
    fn with_saves(name: &str, memory: &[u8]) -> Result<Self>;

    /// The same with a blank chip, and with the checks of `rotor check` watching every frame.
    fn with_checks(name: &str) -> Result<Self>;

    /// As `with_saves`, with this pack in place of the embedded game's own.
    fn with_pack(name: &str, pack: &Pack, memory: &[u8]) -> Result<Self>;

    /// Agrees to replace the records that the game has found in the chip, and waits for its title.
    fn replacing_records(self) -> Result<Self>;

    /// What the save chip holds.
    fn saves(&self) -> Vec<u8>;

    fn bios_high_score(&self) -> String;

    /// Whether each of these words is on the screen in the stroke font.
    fn reads(&self, words: &str) -> bool;
}

impl TestCabinet for Cabinet {
    fn before_boot(rom: &[u8], options: Options) -> Result<Self> {
        power_on(rom, options)
    }

    fn start(rom: &[u8], options: Options) -> Result<Self> {
        power_on(rom, options)?.booted()
    }

    fn with_game(name: &str, options: Options) -> Result<Self> {
        power_on_game(bundled(name)?, options)?.booted()
    }

    fn with_saves(name: &str, memory: &[u8]) -> Result<Self> {
        power_on_with_chip(bundled(name)?, memory)?.booted()
    }

    fn with_pack(name: &str, pack: &Pack, memory: &[u8]) -> Result<Self> {
        // Only in vxcc's build does the table lie last, and so only that takes a pack.
        let (mut rom, symbols) = embedded(name)?;
        let file: SymbolFile = symbols.parse()?;
        let table = file.get("_pack").context("the game has no pack")?;

        rom.truncate(table.address.into());
        rom.extend(pack.bytes());
        power_on_with_chip((rom, symbols), memory)?.booted()
    }

    fn with_checks(name: &str) -> Result<Self> {
        let mut cabinet = power_on_with_chip(bundled(name)?, &[])?;
        cabinet.start_checks();
        cabinet.booted()
    }

    fn replacing_records(mut self) -> Result<Self> {
        ensure!(
            self.shows(rotor_levels::SAVE_QUESTION),
            "the game asks nothing"
        );
        self.press(4);
        self.booted()
    }

    fn saves(&self) -> Vec<u8> {
        let chip = self.session.console().save_memory();
        chip.map_or(Vec::new(), |memory| memory[..SAVE_BYTES].to_vec())
    }

    fn reads(&self, words: &str) -> bool {
        let shown = crate::words::words(self.session.strokes());
        let is_shown = |word: &str| shown.iter().any(|shown| shown == word);
        words.split(' ').all(is_shown)
    }

    fn bios_high_score(&self) -> String {
        let digits = &self.session.console().ram()[HIGH_SCORE];
        String::from_utf8_lossy(digits).trim().to_owned()
    }
}

/// Bytes written in hex, with white space between them.
pub fn from_hex(text: &str) -> Result<Vec<u8>> {
    Ok(text
        .split_whitespace()
        .map(|byte| u8::from_str_radix(byte, 16))
        .collect::<Result<_, _>>()?)
}
