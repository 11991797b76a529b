//! What the keys that are not a controller's do.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use rotor_cart::GAMES;
use vectrex_display::Tube;
use vectrex_emulator::Drawing;

use super::app::App;
use super::game::{Destination, Game};
use super::level_watch::Repacking;
use crate::capture::{Gif, Screenshot, Wav};
use crate::cartridge::Origin;
use crate::library::number_capture;
use crate::overlay;
use crate::settings::{Action, BRIGHTNESS};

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
            Action::Reset => self.game.play.reset(),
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
        Ok(())
    }

    pub(super) fn refresh_status(&mut self) {
        let drawing = if self.hud.budget {
            Drawing::WithDarkMoves
        } else {
            Drawing::Lit
        };
        self.game.play.set_drawing(drawing);
        let states = [
            (self.is_paused(), "Paused"),
            (self.gif.is_some(), "GIF"),
            (self.wav.is_some(), "WAV"),
            (self.game.play.is_recording(), "Rec"),
        ];
        self.hud.status = states
            .iter()
            .filter(|state| state.0)
            .map(|state| state.1)
            .collect::<Vec<_>>()
            .join("  ");
    }

    fn switch_game(&mut self, forward: bool) -> Result<()> {
        let mut origins: Vec<_> = (0..GAMES.len()).map(Origin::Bundled).collect();
        // The file that was given on the command line stays in the round.
        origins.extend(
            Origin::of(&self.args.cart)
                .ok()
                .filter(|origin| origin.path().is_some()),
        );
        let present = origins
            .iter()
            .position(|origin| *origin == self.game.play.machine.cartridge.origin)
            .unwrap_or(0);
        let next = (present + if forward { 1 } else { origins.len() - 1 }) % origins.len();
        self.load(origins.swap_remove(next))
    }

    pub(super) fn reload(&mut self) -> Result<()> {
        match Origin::of(&self.args.cart)? {
            Origin::Levels(path) => self.repacking = Some(Repacking::start(&path)),
            origin => self.load(origin)?,
        }
        Ok(())
    }

    fn load(&mut self, origin: Origin) -> Result<()> {
        let contents = origin.read()?;
        self.insert(origin, contents)
    }

    /// If the new cartridge cannot be loaded, the old one plays on.
    pub(super) fn insert(&mut self, origin: Origin, contents: Vec<u8>) -> Result<()> {
        let is_first = Origin::of(&self.args.cart).is_ok_and(|first| first == origin);
        let hardware = if is_first {
            self.args.hardware.clone()
        } else {
            self.args.hardware.for_another_cartridge()
        };
        let script = self.args.script.as_deref().filter(|_| is_first);
        let machine = hardware.start_with(origin, contents, script)?;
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
        self.overlay_changed = true;
        closed.and(self.go_into_the_level())
    }

    /// Starts a capture, or finishes the one of that kind that is running.
    fn capture(&mut self, action: Action) -> Result<()> {
        match action {
            Action::RecordGif if self.gif.is_some() => {
                let finished = self.gif.take().map(Gif::finish);
                self.announce_capture(finished);
            }
            Action::RecordGif => {
                let path = self.game.shelf.draft_path("gif")?;
                self.gif = Some(Gif::create(&path, self.tube(GIF_HEIGHT))?);
            }
            Action::RecordWav if self.wav.is_some() => {
                let finished = self.wav.take().map(Wav::finish);
                self.announce_capture(finished);
            }
            Action::RecordWav => self.wav = Some(Wav::create(&self.game.shelf.draft_path("wav")?)?),
            Action::RecordInput => match self.game.finish_recording() {
                Some(path) => self.hud.wrote(&path?),
                None => {
                    let path = self.game.shelf.draft_path("rec")?;
                    self.game.start_recording(Destination::Draft(path))?;
                }
            },
            _ => {
                let earlier = self.screenshot.take().map(Screenshot::finish);
                self.announce_capture(earlier);
                let path = self.game.shelf.draft_path("png")?;
                let strokes = self.game.play.machine.session.strokes().into();
                self.screenshot = Some(Screenshot::take(
                    path,
                    strokes,
                    self.tube(SCREENSHOT_HEIGHT),
                ));
            }
        }
        Ok(())
    }

    /// Gives a finished draft its number, and tells the player how that went.
    pub(super) fn announce_capture(&mut self, draft: Option<Result<PathBuf>>) {
        match draft.map(|draft| draft.and_then(number_capture)) {
            Some(Ok(path)) => self.hud.wrote(&path),
            Some(Err(error)) => self.hud.report(Err(error)),
            None => {}
        }
    }

    /// Fitting an overlay is slow, so a capture's own thread does it.
    fn tube(&self, height: usize) -> impl FnOnce() -> Tube + use<> {
        let (look, overlay) = (
            self.settings.look,
            self.overlay.clone().filter(|_| self.settings.overlay),
        );
        move || Tube::with(height, look, overlay.as_deref())
    }
}
