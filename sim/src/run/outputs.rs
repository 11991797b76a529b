//! The files that `rotor run` is asked to write.

use std::path::Path;

use anyhow::Result;
use vectrex_display::{Image, Tube};

use super::Args;
use crate::cartridge::{Cartridge, Machine};
use crate::files::{self, FileKind, Guard};
use crate::overlay;

pub struct Outputs<'a> {
    args: &'a Args,
    guard: Guard,
}

impl<'a> Outputs<'a> {
    /// Refuses, before anything has run, to write over a file that should be kept.
    pub fn claim(args: &'a Args, cartridge: &Cartridge) -> Result<Self> {
        let mut inputs = Vec::from_iter(args.hardware.inputs());
        inputs.extend(args.script.clone());
        inputs.extend(args.saves.clone());
        inputs.extend(overlay::file(&args.overlay, cartridge));
        // The game's own overlay is kept even by a run that does not show it.
        inputs.extend(overlay::named_alike(cartridge));
        // `run a.state --state a.state` runs a state on in place. A ROM is still safe by its kind.
        if args.state.as_ref() != Some(&args.cart) {
            inputs.extend(cartridge.origin.path().map(Path::to_owned));
        }

        let mut guard = Guard::new(inputs);
        for (path, kind) in [
            (&args.png, FileKind::Png),
            (&args.svg, FileKind::Svg),
            (&args.gif, FileKind::Gif),
            (&args.wav, FileKind::Wav),
            (&args.ram, FileKind::Ram),
            (&args.state, FileKind::State),
        ] {
            if let Some(path) = path {
                guard.claim(path, kind)?;
            }
        }
        Ok(Outputs { args, guard })
    }

    /// For a script's `screenshot`.
    pub fn write_screenshot(&mut self, path: &Path, image: &Image) -> Result<()> {
        Ok(self.guard.write(path, FileKind::Png, image.to_png())?)
    }

    /// Writes the files that show how the run ended.
    pub fn write_final(&self, machine: &Machine, tube: impl Fn() -> Tube) -> Result<()> {
        let strokes = machine.session.strokes();
        if let Some(path) = &self.args.png {
            files::write(path, tube().draw(strokes).to_png())?;
        }
        if let Some(path) = &self.args.svg {
            files::write(path, vectrex_display::strokes_to_svg(strokes))?;
        }
        if let Some(path) = &self.args.ram {
            files::write(path, machine.session.console().ram())?;
        }
        if let Some(path) = &self.args.state {
            files::write(path, machine.snapshot().to_text()?)?;
        }
        Ok(())
    }
}
