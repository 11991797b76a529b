//! What the keys that are not a controller's do.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rotor_cart::GAMES;
use vectrex_display::Tube;
use vectrex_emulator::Drawing;

use super::{App, Game};
use crate::capture::{Gif, Screenshot, Wav};
use crate::cartridge::{Bios, Origin};
use crate::settings::{Action, BRIGHTNESS};
use crate::stored::{Snapshot, file_stem};
use crate::{files, overlay};

const SLOTS: u8 = 9;
const SCREENSHOT_HEIGHT: usize = 1254;
const GIF_HEIGHT: usize = 522;
const BRIGHTNESS_STEP: f32 = 1.25;

impl App {
    pub(super) fn command(&mut self, action: Action) -> Result<()> {
        let App { settings, hud, .. } = self;
        match action {
            Action::Help => hud.toggle_help(settings),
            Action::Quit if hud.shows_help() => hud.toggle_help(settings),
            Action::Quit => self.quitting = true,
            Action::Pause => self.paused = !self.paused,
            Action::Step => (self.paused, self.stepping) = (true, true),
            Action::Reset => self.game.reset(),
            Action::SaveState => self.save_state()?,
            Action::LoadState => self.load_state()?,
            Action::NextSlot => {
                self.slot = self.slot % SLOTS + 1;
                hud.say(format!("Slot {}", self.slot));
            }
            Action::Screenshot | Action::RecordGif | Action::RecordWav | Action::RecordInput => {
                self.capture(action)?
            }
            Action::FrameBudget => hud.budget = !hud.budget,
            Action::Plain => settings.look.plain = !settings.look.plain,
            Action::Overlay if self.overlay.is_none() => hud.say("This cartridge has no overlay"),
            Action::Overlay => settings.overlay = !settings.overlay,
            Action::Dimmer | Action::Brighter => {
                let factor = if action == Action::Brighter {
                    BRIGHTNESS_STEP
                } else {
                    1.0 / BRIGHTNESS_STEP
                };
                settings.look.brightness = (settings.look.brightness * factor)
                    .clamp(*BRIGHTNESS.start(), *BRIGHTNESS.end());
                hud.say(format!("Brightness {:.2}", settings.look.brightness));
            }
            Action::Quieter | Action::Louder => {
                settings.volume = (settings.volume
                    + if action == Action::Louder { 0.1 } else { -0.1 })
                .clamp(0.0, 1.0);
                self.muted = false;
                hud.say(format!("Volume {:.1}", settings.volume));
            }
            Action::Mute => {
                self.muted = !self.muted;
                hud.say(if self.muted { "Sound off" } else { "Sound on" });
            }
            Action::NextGame | Action::PreviousGame => {
                self.switch_game(action == Action::NextGame)?
            }
            // The rest act for as long as they are held.
            _ => {}
        }
        self.refresh_status();
        Ok(())
    }

    fn refresh_status(&mut self) {
        let drawing = if self.hud.budget {
            Drawing::WithDarkMoves
        } else {
            Drawing::Lit
        };
        self.game.set_drawing(drawing);
        let states = [
            (self.paused, "Paused"),
            (self.gif.is_some(), "GIF"),
            (self.wav.is_some(), "WAV"),
            (self.game.is_recording(), "Rec"),
        ];
        self.hud.status = states
            .iter()
            .filter(|state| state.0)
            .map(|state| state.1)
            .collect::<Vec<_>>()
            .join("  ");
    }

    pub(super) fn game_changed(&mut self) {
        self.screen.new_game(&self.game.machine.title);
        self.refresh_status();
    }

    fn switch_game(&mut self, forward: bool) -> Result<()> {
        let mut origins: Vec<_> = (0..GAMES.len()).map(Origin::Bundled).collect();
        // The file that was given on the command line stays in the round.
        origins.extend(
            Origin::of(&self.args.cart)
                .ok()
                .filter(|origin| matches!(origin, Origin::File(_))),
        );
        let present = origins
            .iter()
            .position(|origin| *origin == self.game.machine.cartridge.origin)
            .unwrap_or(0);
        let next = (present + if forward { 1 } else { origins.len() - 1 }) % origins.len();
        self.insert(origins.swap_remove(next))
    }

    pub(super) fn reload(&mut self) -> Result<()> {
        self.insert(Origin::of(&self.args.cart)?)
    }

    /// If the new cartridge cannot be loaded, the old one plays on.
    fn insert(&mut self, origin: Origin) -> Result<()> {
        let is_first = Origin::of(&self.args.cart).is_ok_and(|first| first == origin);
        let hardware = if is_first {
            self.args.hardware.clone()
        } else {
            self.args.hardware.for_another_cartridge()
        };
        let machine = hardware.start(origin, self.args.script.as_deref().filter(|_| is_first))?;
        let choice = if is_first {
            &self.args.overlay
        } else {
            Path::new("auto")
        };
        self.overlay = overlay::choose(choice, &machine.cartridge)?.map(Arc::new);
        self.hud.say(format!("Loaded {}", machine.title));
        let closed = self.game.close(&mut self.hud);
        self.game = Game::new(machine, &mut self.hud);
        self.paused = false;
        self.game_changed();
        closed
    }

    fn state_path(&self) -> Result<PathBuf> {
        files::data_path(
            "states",
            &format!("{}.{}.state", file_stem(&self.game.machine), self.slot),
        )
    }

    /// The state in the present slot, which must be this cartridge's.
    fn read_state(&self) -> Result<Snapshot> {
        let path = self.state_path()?;
        let name = path.display();
        let snapshot = Snapshot::parse(&path, &files::read(&path)?)?
            .with_context(|| format!("{name} is damaged: it is not a state"))?;
        ensure!(
            snapshot.title == self.game.machine.title,
            "{name} belongs to another cartridge, {:?}",
            snapshot.title
        );
        Ok(snapshot)
    }

    fn save_state(&mut self) -> Result<()> {
        let path = self.state_path()?;
        if path.exists() {
            self.read_state()
                .context("not saved: choose another slot")?;
        }
        files::create_parent(&path)?;
        Snapshot::of(&self.game.machine).write(&path)?;
        self.hud.say(format!("Saved slot {}", self.slot));
        Ok(())
    }

    fn load_state(&mut self) -> Result<()> {
        let path = self.state_path()?;
        ensure!(path.exists(), "slot {} is empty", self.slot);
        let hardware = &self.args.hardware;
        let mut machine = hardware.resume(
            &path,
            self.read_state()?,
            &Bios::load(hardware.bios.as_deref())?,
        )?;
        let older = if machine.cartridge.rom == self.game.machine.cartridge.rom {
            ""
        } else {
            ", with its own ROM"
        };
        machine.cartridge.origin = self.game.machine.cartridge.origin.clone();
        let closed = self.game.close(&mut self.hud);
        self.hud.say(format!("Loaded slot {}{older}", self.slot));
        self.game = Game::new(machine, &mut self.hud);
        closed
    }

    fn capture(&mut self, action: Action) -> Result<()> {
        let finished = match action {
            Action::RecordGif => self.gif.take().map(Gif::finish),
            Action::RecordWav => self.wav.take().map(Wav::finish),
            Action::RecordInput => self.game.finish_recording(),
            _ => None,
        };
        if let Some(outcome) = finished {
            self.refresh_status();
            return outcome.map(|path| self.hud.wrote(&path));
        }
        match action {
            Action::RecordGif => {
                self.gif = Some(Gif::create(
                    &self.capture_path("gif")?,
                    self.tube(GIF_HEIGHT),
                )?)
            }
            Action::RecordWav => self.wav = Some(Wav::create(&self.capture_path("wav")?)?),
            Action::RecordInput => self.game.start_recording(self.capture_path("rec")?)?,
            _ => {
                self.finish_screenshot();
                let strokes = self.game.machine.session.strokes().into();
                self.screenshot = Some(Screenshot::take(
                    self.capture_path("png")?,
                    strokes,
                    self.tube(SCREENSHOT_HEIGHT),
                ));
            }
        }
        Ok(())
    }

    pub(super) fn finish_screenshot(&mut self) {
        let outcome = self.screenshot.take().map_or(Ok(()), |shot| {
            shot.finish().map(|path| self.hud.wrote(&path))
        });
        self.hud.report(outcome);
    }

    /// Fitting an overlay is slow, so a capture's own thread does it.
    fn tube(&self, height: usize) -> impl FnOnce() -> Tube + use<> {
        let (look, overlay) = (
            self.settings.look,
            self.overlay.clone().filter(|_| self.settings.overlay),
        );
        move || Tube::with(height, look, overlay.as_deref())
    }

    /// The first numbered name that is free.
    fn capture_path(&self, extension: &str) -> Result<PathBuf> {
        let (folder, stem) = (
            files::data_path("captures", "")?,
            file_stem(&self.game.machine),
        );
        let mut paths =
            (1..u32::MAX).map(|number| folder.join(format!("{stem}.{number:03}.{extension}")));
        let path = paths
            .find(|path| !path.exists())
            .context("the folder of captures is full")?;
        files::create_parent(&path)?;
        Ok(path)
    }
}
