//! A console with a cartridge in it, for any game.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use vectrex_harness::check::{Checker, Kind};
use vectrex_harness::emulator::{FRAME_CYCLES, SaveChip};
use vectrex_harness::{Controller, Options, Session};

/// A bundled game's image and symbols.
pub(crate) fn bundled(name: &str) -> Result<(Vec<u8>, String)> {
    if let Some(folder) = std::env::var_os("ROTOR_TEST_ROMS") {
        let read =
            |ending| rotor_rom::files::read(&Path::new(&folder).join(name).with_extension(ending));
        return Ok((read("bin")?, String::from_utf8(read("sym")?)?));
    }
    let game = rotor_cart::GAMES
        .iter()
        .find(|game| game.name == name)
        .context("no such game")?;
    Ok((game.rom.to_vec(), game.symbols.to_owned()))
}

pub(crate) fn bios() -> Result<Vec<u8>> {
    match std::env::var_os("ROTOR_TEST_BIOS") {
        Some(path) => Ok(rotor_rom::files::read(Path::new(&path))?),
        None => Ok(rotor_cart::BIOS.to_vec()),
    }
}

#[derive(Clone)]
pub struct Cabinet {
    pub session: Session,
    /// The most cycles that a frame has taken since the cartridge started.
    pub worst_frame: u64,
    /// The text on the screen at about that time.
    worst_lines: Vec<String>,
    checker: Option<Checker>,
}

impl Cabinet {
    /// With noise in RAM. Nothing has run yet.
    fn power_on(rom: &[u8], symbols: Option<&str>, mut options: Options) -> Result<Self> {
        options.ram_seed = options.ram_seed.or(Some(1));
        let mut session = Session::with_options(rom, &bios()?, &options)?;
        symbols.map_or(Ok(()), |symbols| session.add_symbols(symbols))?;
        Ok(Self {
            session,
            worst_frame: 0,
            worst_lines: Vec::new(),
            checker: None,
        })
    }

    fn booted(mut self) -> Result<Self> {
        self.boot().map(|()| self)
    }

    /// Runs any cartridge to its first line of text.
    pub fn start(rom: &[u8], options: Options) -> Result<Self> {
        Self::power_on(rom, None, options)?.booted()
    }

    /// The same for a bundled game, whose C variables then have their names.
    pub fn with_game(name: &str, options: Options) -> Result<Self> {
        let (rom, symbols) = bundled(name)?;
        Self::power_on(&rom, Some(&symbols), options)?.booted()
    }

    fn power_on_with_chip(name: &str) -> Result<Self> {
        let (rom, symbols) = bundled(name)?;
        let mut options = Options::default();
        options.save_chip = Some(SaveChip::Ds2431);
        Self::power_on(&rom, Some(&symbols), options)
    }

    /// The same with a save chip, which is blank past these bytes.
    pub fn with_saves(name: &str, memory: &[u8]) -> Result<Self> {
        let mut cabinet = Self::power_on_with_chip(name)?;
        cabinet
            .session
            .console_mut()
            .save_memory_mut()
            .context("no chip")?[..memory.len()]
            .copy_from_slice(memory);
        cabinet.booted()
    }

    /// The same with a blank chip, and with the checks of `rotor check` watching every frame.
    pub fn with_checks(name: &str) -> Result<Self> {
        let mut cabinet = Self::power_on_with_chip(name)?;
        cabinet.checker = Some(Checker::new(&cabinet.session));
        cabinet.booted()
    }

    /// Fails on advice as well as on faults. Late frames are judged as by `check_frames`.
    pub fn check_findings(&self) -> Result<()> {
        let mut findings = self
            .checker
            .as_ref()
            .context("no checks were asked for")?
            .report(&self.session)
            .findings;
        findings.retain(|finding| finding.kind != Kind::FrameOverrun);
        ensure!(findings.is_empty(), "{findings:#?}");
        self.check_frames()
    }

    /// What the save chip holds.
    pub fn saves(&self) -> Vec<u8> {
        self.session
            .console()
            .save_memory()
            .map_or(Vec::new(), |memory| memory[..128].to_vec())
    }

    pub fn bios_high_score(&self) -> String {
        String::from_utf8_lossy(&self.session.console().ram()[0x3EB..0x3F1])
            .trim()
            .to_owned()
    }

    /// Moves down a menu and picks.
    pub fn pick(&mut self, item: usize) {
        (0..item).for_each(|_| self.tap(Controller::DOWN));
        self.press(2);
        self.wait(2);
    }

    /// Runs through the BIOS's title, after power-on or a reset.
    pub fn boot(&mut self) -> Result<()> {
        self.wait(1);
        self.wait_until(3000, "first line of text", |cabinet| {
            cabinet.session.frame().booted && !cabinet.lines().is_empty()
        })?;
        self.wait(1);
        Ok(())
    }

    /// Only the last frame's picture is kept.
    pub fn wait(&mut self, frames: u32) {
        let busiest = match &mut self.checker {
            Some(checker) => (0..frames)
                .map(|_| checker.next_frame(&mut self.session))
                .max_by_key(|frame| frame.busy_cycles),
            None => Some(self.session.skip_frames(frames)),
        };
        if let Some(frame) =
            busiest.filter(|frame| frame.booted && frame.busy_cycles > self.worst_frame)
        {
            (self.worst_frame, self.worst_lines) = (frame.busy_cycles, self.lines());
        }
    }

    pub fn hold(&mut self, controller: Controller, frames: u32) {
        self.session.hold(controller);
        self.wait(frames);
    }

    /// As fast as the game can tell presses apart: down for a frame, and up for one.
    pub fn tap(&mut self, controller: Controller) {
        self.hold(controller, 1);
        self.hold(Controller::REST, 1);
    }

    pub fn press(&mut self, button: u8) {
        self.tap(Controller::button(button));
    }

    /// The lines that the BIOS printed in the last frame.
    pub fn lines(&self) -> Vec<String> {
        self.session
            .texts()
            .map(|line| line.text.trim().to_owned())
            .collect()
    }

    pub fn shows(&self, line: &str) -> bool {
        self.session
            .texts()
            .any(|printed| printed.text.trim() == line)
    }

    /// Returns the frames that it took.
    pub fn wait_until(
        &mut self,
        most_frames: u32,
        what: &str,
        test: impl Fn(&Self) -> bool,
    ) -> Result<u32> {
        for frames in 0..=most_frames {
            if test(self) {
                return Ok(frames);
            }
            self.wait(1);
        }
        bail!(
            "no {what} within {most_frames} frames; the screen says {:?}",
            self.lines()
        )
    }

    pub fn wait_for_line(&mut self, most_frames: u32, line: &str) -> Result<u32> {
        self.wait_until(most_frames, &format!("{line:?}"), |cabinet| {
            cabinet.shows(line)
        })
    }

    pub fn check_frames(&self) -> Result<()> {
        let most =
            std::env::var("ROTOR_TEST_FRAME").map_or(Ok(FRAME_CYCLES), |cycles| cycles.parse())?;
        ensure!(
            self.worst_frame <= most,
            "a frame took {} cycles, of {most}, near {:?}",
            self.worst_frame,
            self.worst_lines
        );
        Ok(())
    }
}

/// Bytes written in hex, with white space between them.
pub fn from_hex(text: &str) -> Result<Vec<u8>> {
    Ok(text
        .split_whitespace()
        .map(|byte| u8::from_str_radix(byte, 16))
        .collect::<Result<_, _>>()?)
}
