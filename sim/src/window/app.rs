//! One turn of the window's loop: take the input, run the game, draw it.

use std::sync::Arc;

use anyhow::{Result, bail};
use rotor_designer::Refused;
use vectrex_display::Overlay;
use vectrex_emulator::FRAME_CYCLES;

use super::Args;
use super::audio::Audio;
use super::controls::Controls;
use super::desktop::Events;
use super::game::{Destination, Game};
use super::hud::Hud;
use super::level_watch::Repacking;
use super::pads::Pads;
use super::screen::Screen;
use super::watch::FileWatch;
use crate::capture::{Gif, Screenshot, Wav};
use crate::cartridge::Origin;
use crate::library::number_capture;
use crate::settings::{Action, Settings};
use crate::{overlay, tell};

const FAST_FORWARD: usize = 5;

/// The game and all that is being written from it, apart from the window, the sound and the pads.
pub struct App {
    pub args: Args,
    pub settings: Settings,
    pub game: Game,
    pub overlay: Option<Arc<Overlay>>,
    /// Whether the screen has yet to hear of a new overlay.
    pub overlay_changed: bool,
    watch: Option<FileWatch>,
    pub repacking: Option<Repacking>,
    pub hud: Hud,
    controls: Controls,
    pub screenshot: Option<Screenshot>,
    pub gif: Option<Gif>,
    pub wav: Option<Wav>,
    pub slot: u8,
    pub muted: bool,
    pub paused: bool,
    /// The player has gone to another window.
    is_left: bool,
    /// One frame is to run although the game is paused.
    pub stepping: bool,
    pub quitting: bool,
}

impl App {
    pub fn open(args: Args, settings: Settings, origin: Origin) -> Result<Self> {
        let watch = match &origin {
            Origin::File(path) | Origin::Levels(path) if args.watch => Some(FileWatch::new(path)),
            Origin::Bundled(_) if args.watch => bail!(
                "--watch needs a ROM file or a level file, and {} is built in",
                args.cart.display()
            ),
            _ => None,
        };

        let mut hud = Hud::default();
        let machine = match args.hardware.start(origin, args.script.as_deref()) {
            // A first draft seldom proves. The bundled game stands in until it does.
            Err(error) if args.watch && error.is::<Refused>() => {
                hud.show_problem(&error);
                args.hardware.start(Origin::Bundled(0), None)?
            }
            started => started?,
        };
        let overlay = overlay::choose(&args.overlay, &machine.cartridge)?.map(Arc::new);
        let mut game = Game::new(machine, &mut hud);
        if let Some(path) = &args.record {
            game.start_recording(Destination::Named(path.clone()))?;
        }
        hud.hint(&settings);

        let mut app = App {
            args,
            settings,
            game,
            overlay,
            overlay_changed: true,
            watch,
            repacking: None,
            hud,
            controls: Controls::default(),
            screenshot: None,
            gif: None,
            wav: None,
            slot: 1,
            muted: false,
            paused: false,
            is_left: false,
            stepping: false,
            quitting: false,
        };
        app.go_into_the_level()?;
        Ok(app)
    }

    pub fn take_input(&mut self, events: &Events, pads: &mut Pads) {
        for &event in &events.keys {
            self.controls.key(event, &self.settings);
        }
        if events.is_left && !self.is_left {
            self.controls.release_keys();
        }
        self.is_left = events.is_left;
        pads.read(&self.settings, &mut self.controls, &mut self.hud);

        for action in self.controls.take_commands() {
            let outcome = self.command(action);
            self.hud.report(outcome);
        }
        if self.watch.as_mut().is_some_and(FileWatch::has_changed) {
            let outcome = self.reload();
            self.hud.report(outcome);
        }
        self.take_up_new_levels();
        self.refresh_status();
    }

    /// Whether the game waits for the player. Someone who is editing it, or watching a replay,
    /// wants it to run on beside their other windows.
    pub fn is_paused(&self) -> bool {
        let runs_alone = self.watch.is_some() || self.game.play.is_replaying();
        self.paused || (self.is_left && self.settings.pause_without_focus && !runs_alone)
    }

    /// Moves the game on, or back, and returns the cycles that the picture should stay for.
    pub fn advance(&mut self, audio: &Audio) -> u64 {
        audio.set_volume(if self.muted {
            0.0
        } else {
            self.settings.volume
        });
        if self.controls.is_held(Action::Rewind) {
            let outcome = self.game.play.rewind();
            self.hud.report(outcome);
            return FRAME_CYCLES;
        }
        if (self.is_paused() || self.hud.shows_help()) && !std::mem::take(&mut self.stepping) {
            return FRAME_CYCLES;
        }
        let hurried = self.controls.is_held(Action::FastForward);
        let mut cycles = FRAME_CYCLES;
        for _ in 0..if hurried { FAST_FORWARD } else { 1 } {
            cycles = self.game.advance(self.controls.next_frame(), &mut self.hud);
            let console = self.game.play.machine.session.console_mut();
            let samples = console.take_samples();
            if !hurried {
                audio.play(&samples);
            }
            if let Some(gif) = &mut self.gif {
                gif.add(console.picture());
            }
            if let Some(Err(error)) = self.wav.as_mut().map(|wav| wav.add(&samples)) {
                self.hud.report(Err(error));
                let finished = self.wav.take().map(Wav::finish);
                self.announce_capture(finished);
            }
        }
        cycles
    }

    pub fn draw(&mut self, screen: &mut Screen, cycles: u64) {
        if std::mem::take(&mut self.overlay_changed) {
            screen.overlay_changed();
        }
        let overlay = self.overlay.as_deref().filter(|_| self.settings.overlay);
        let session = &self.game.play.machine.session;
        screen.draw(session, cycles, self.settings.look, overlay, &self.hud);
    }

    /// Does what has fallen due.
    pub fn tidy_up(&mut self) {
        if let Some(screenshot) = self.screenshot.take_if(|screenshot| screenshot.is_ready()) {
            self.announce_capture(Some(screenshot.finish()));
        }
        let outcome = self.game.write_saves_when_due(&mut self.hud);
        self.hud.report(outcome);
        self.hud.tick();
    }

    /// Tries all of these, even if one fails.
    pub fn close(mut self) -> Result<()> {
        let mut outcome = self.game.close(&mut self.hud);
        if self.gif.is_some() {
            // Its encoder may be many seconds behind.
            tell("Finishing the GIF...");
        }

        let drafts = [
            self.screenshot.map(Screenshot::finish),
            self.gif.map(Gif::finish),
            self.wav.map(Wav::finish),
        ];
        for draft in drafts.into_iter().flatten() {
            match draft.and_then(number_capture) {
                Ok(path) => self.hud.wrote(&path),
                Err(error) => outcome = outcome.and(Err(error)),
            }
        }
        outcome
    }
}
