//! A console with a cartridge in it, for any game.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use vectrex_harness::emulator::FRAME_CYCLES;
use vectrex_harness::{Controller, Options, Session};

/// A bundled game's image.
pub fn rom(game: &str) -> Result<Vec<u8>> {
    if let Some(folder) = std::env::var_os("ROTOR_TEST_ROMS") {
        return Ok(rotor_rom::files::read(&Path::new(&folder).join(format!("{game}.bin")))?);
    }
    Ok(rotor_cart::GAMES.iter().find(|bundled| bundled.name == game).context("no such game")?.rom.to_vec())
}

pub fn bios() -> Result<Vec<u8>> {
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
}

impl Cabinet {
    /// Powers on with noise in RAM, and runs to the cartridge's first picture.
    pub fn start(rom: &[u8], mut options: Options) -> Result<Self> {
        options.ram_seed = options.ram_seed.or(Some(1));
        let mut cabinet = Self { session: Session::with_options(rom, &bios()?, &options)?, worst_frame: 0 };
        cabinet.boot()?;
        Ok(cabinet)
    }

    /// Runs through the BIOS's title, after power-on or a reset.
    pub fn boot(&mut self) -> Result<()> {
        self.session.boot()?;
        self.wait(2);
        Ok(())
    }

    /// Only the last frame's picture is kept.
    pub fn wait(&mut self, frames: u32) {
        let busiest = self.session.skip_frames(frames);
        if busiest.booted {
            self.worst_frame = self.worst_frame.max(busiest.busy_cycles);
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
        self.session.texts().map(|line| line.text.trim().to_owned()).collect()
    }

    pub fn shows(&self, line: &str) -> bool {
        self.session.texts().any(|printed| printed.text.trim() == line)
    }

    /// Returns the frames that it took.
    pub fn wait_until(&mut self, most_frames: u32, what: &str, test: impl Fn(&Self) -> bool) -> Result<u32> {
        for frames in 0..=most_frames {
            if test(self) {
                return Ok(frames);
            }
            self.wait(1);
        }
        bail!("no {what} within {most_frames} frames; the screen says {:?}", self.lines())
    }

    pub fn wait_for_line(&mut self, most_frames: u32, line: &str) -> Result<u32> {
        self.wait_until(most_frames, &format!("{line:?}"), |cabinet| cabinet.shows(line))
    }

    pub fn check_frames(&self) -> Result<()> {
        let most = std::env::var("ROTOR_TEST_FRAME").map_or(Ok(FRAME_CYCLES), |cycles| cycles.parse())?;
        ensure!(self.worst_frame <= most, "a frame took {} cycles, of {most}", self.worst_frame);
        Ok(())
    }
}
