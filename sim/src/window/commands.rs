//! What the keys that are not a controller's do.

use std::path::PathBuf;

use anyhow::Result;
use rotor_cart::GAMES;
use rotor_player::is_a_bios;
use vectrex_display::Tube;
use vectrex_emulator::{Accessory, Drawing};

use super::app::App;
use super::game::{Destination, Game};
use super::level_watch::Repacking;
use super::menu::{Knob, Place};
use super::slots::SLOTS;
use crate::capture::{Gif, Screenshot, Wav};
use crate::cartridge::{Machine, Origin};
use crate::hardware::Hardware;
use crate::library::number_capture;
use crate::overlay::{self, Chosen};
use crate::settings::{Action, Alignment};

const SCREENSHOT_HEIGHT: usize = 1254;
const GIF_HEIGHT: usize = 522;

impl App {
    pub(super) fn command(&mut self, action: Action) -> Result<()> {
        let App { settings, hud, .. } = self;
        match action {
            Action::Menu => self.toggle_menu(Place::Home),
            Action::Help => self.toggle_menu(Place::Keys),
            Action::FullScreen => settings.full_screen = !settings.full_screen,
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
                let step = if action == Action::Brighter { 1 } else { -1 };
                Knob::Brightness.turn(step, settings, &mut Alignment::default());
                hud.say(format!("Brightness {:.2}", settings.look.brightness));
            }
            Action::Quieter | Action::Louder => {
                let step = if action == Action::Louder { 1 } else { -1 };
                Knob::Volume.turn(step, settings, &mut Alignment::default());
                self.muted = false;
                hud.say(format!("Volume {:.1}", settings.volume));
            }
            Action::Mute => {
                self.muted = !self.muted;
                hud.say(if self.muted { "Sound off" } else { "Sound on" });
            }
            Action::NextGame => self.switch_game(1)?,
            Action::PreviousGame => self.switch_game(-1)?,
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
            (self.game.play.is_replaying(), "Replay"),
        ];
        let mut words = Vec::new();
        for (holds, word) in states {
            if holds {
                words.push(word);
            }
        }
        self.hud.status = words.join("  ");
    }

    /// `step` is 1 or -1.
    fn switch_game(&mut self, step: isize) -> Result<()> {
        let mut origins: Vec<_> = (0..GAMES.len()).map(Origin::Bundled).collect();
        // The file or the collection that was given on the command line stays in the round.
        if let Ok(first) = Origin::of(&self.args.cart)
            && !origins.contains(&first)
        {
            origins.push(first);
        }

        let playing = &self.game.play.machine.cartridge.origin;
        let present = origins.iter().position(|origin| origin == playing);
        let next = (present.unwrap_or(0) as isize + step).rem_euclid(origins.len() as isize);
        self.load(origins.swap_remove(next as usize))
    }

    pub(super) fn reload(&mut self) -> Result<()> {
        match Origin::of(&self.args.cart)? {
            Origin::Levels(path) => self.repacking = Some(Repacking::start(&path)),
            origin => self.load(origin)?,
        }
        Ok(())
    }

    pub(super) fn load(&mut self, origin: Origin) -> Result<()> {
        let contents = origin.read()?;
        self.insert(origin, contents)
    }

    /// If the new cartridge cannot be loaded, the old one plays on.
    pub(super) fn insert(&mut self, origin: Origin, contents: Vec<u8>) -> Result<()> {
        let mut hardware = self.hardware_for(&origin);
        if let Origin::File(path) = &origin
            && path.is_file()
            && is_a_bios(&contents)
        {
            hardware.bios = Some(path.clone());
            return self.start(hardware.start(Origin::NoCartridge, None)?);
        }

        let script = self
            .args
            .script
            .as_deref()
            .filter(|_| self.is_first(&origin));
        self.start(hardware.start_with(origin, contents, script)?)
    }

    fn hardware_for(&self, origin: &Origin) -> Hardware {
        if self.is_first(origin) {
            self.args.hardware.clone()
        } else {
            self.args.hardware.for_another_cartridge()
        }
    }

    /// Starts the cartridge again, with this in the second socket.
    pub(super) fn plug_in(&mut self, device: Accessory) -> Result<()> {
        let Machine {
            cartridge, bios, ..
        } = &self.game.play.machine;
        let mut options = self.hardware_for(&cartridge.origin).options(cartridge);
        options.accessory = Some(device);
        self.start(Machine::power_on(
            cartridge.clone(),
            bios.clone(),
            &options,
        )?)
    }

    fn start(&mut self, machine: Machine) -> Result<()> {
        let choice = self.overlay_choice(&machine.cartridge.origin);
        let Chosen { overlay, warning } = overlay::choose_for_play(choice, &machine.cartridge)?;
        self.overlay = overlay;
        self.cartridge_overlay = self.overlay.clone();
        self.overlaid_program = None;

        self.hud.clear_message();
        if let Some(warning) = warning {
            self.hud.warn(&warning);
        }

        let loaded = format!("Loaded {}", machine.title);
        let closed = self.game.close(&mut self.hud);
        self.game = Game::new(machine, &mut self.hud);
        self.paused = false;

        self.note_recent();
        self.mention_pen();
        self.hud.hint(&loaded);
        self.refresh_menu();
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
                let strokes = self.scene(self.game.play.machine.session.strokes()).strokes;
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
        let look = self.settings.look;
        let overlay = self.shown_overlay().cloned();
        move || Tube::with(height, look, overlay.as_deref())
    }
}
