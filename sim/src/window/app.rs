//! One turn of the window's loop: take the input, run the game, draw it.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use rotor_designer::Refused;
use rotor_player::Buzz;
use vectrex_display::Overlay;
use vectrex_emulator::{FRAME_CYCLES, Stroke};

use super::Args;
use super::audio::Audio;
use super::controls::Controls;
use super::gallery::{Gallery, Scene};
use super::game::{Destination, Game};
use super::hud::Hud;
use super::in_menu::OpenMenu;
use super::level_watch::Repacking;
use super::menu::{Painter, Picture};
use super::mouse::Mouse;
use super::screen::Screen;
use super::watch::FileWatch;
use crate::archive::full_path;
use crate::capture::{Gif, Screenshot, Wav};
use crate::cartridge::Origin;
use crate::library::number_capture;
use crate::overlay::{self, Chosen};
use crate::settings::{Action, Alignment, Remembered, Settings, SettingsFile};
use crate::tell;

const FAST_FORWARD: usize = 5;
/// Dragging the window's edge changes the settings in every frame.
const REMEMBERING_INTERVAL: Duration = Duration::from_secs(1);

/// The game and all that is being written from it, apart from the window, the sound and the pads.
pub struct App {
    pub args: Args,
    pub settings: Settings,
    pub remembered: Remembered,
    remembered_at: Instant,
    pub game: Game,
    pub overlay: Option<Arc<Overlay>>,
    /// What `overlay` is, unless one of the collection's games is running.
    pub cartridge_overlay: Option<Arc<Overlay>>,
    /// The program of the collection that `overlay` was chosen for.
    pub overlaid_program: Option<String>,
    watch: Option<FileWatch>,
    pub repacking: Option<Repacking>,
    pub hud: Hud,
    pub menu: Option<OpenMenu>,
    painter: Painter,
    pub gallery: Gallery,
    pub controls: Controls,
    pub mouse: Mouse,
    buzz: Buzz,
    pub screenshot: Option<Screenshot>,
    pub gif: Option<Gif>,
    pub wav: Option<Wav>,
    pub slot: u8,
    pub muted: bool,
    pub paused: bool,
    /// The player has gone to another window.
    pub is_left: bool,
    /// One frame is to run although the game is paused.
    pub stepping: bool,
    pub quitting: bool,
}

impl App {
    pub fn open(args: Args, file: SettingsFile, origin: Origin) -> Result<Self> {
        let watch = match &origin {
            Origin::File(path) | Origin::Levels(path) if args.watch => Some(FileWatch::new(path)),
            Origin::Bundled(_) if args.watch => bail!(
                "--watch needs a ROM file or a level file, and {} is built in",
                args.cart.display()
            ),
            _ => None,
        };

        let mut hud = Hud::default();
        let mut remembered = Remembered::new(file);
        hud.report(remembered.load());
        let settings = remembered.settings().clone();

        let machine = match args.hardware.start(origin, args.script.as_deref()) {
            // A first draft seldom proves. The bundled game stands in until it does.
            Err(error) if args.watch && error.is::<Refused>() => {
                hud.show_problem(&error);
                args.hardware.start(Origin::Bundled(0), None)?
            }
            started => started?,
        };
        let Chosen { overlay, warning } =
            overlay::choose_for_play(&args.overlay, &machine.cartridge)?;
        if let Some(warning) = warning {
            hud.warn(&warning);
        }
        let mut game = Game::new(machine, &mut hud);
        if let Some(path) = &args.record {
            game.start_recording(Destination::Named(path.clone()))?;
        }

        let mut app = App {
            args,
            settings,
            remembered,
            remembered_at: Instant::now(),
            game,
            cartridge_overlay: overlay.clone(),
            overlaid_program: None,
            overlay,
            watch,
            repacking: None,
            hud,
            menu: None,
            painter: Painter::default(),
            gallery: Gallery::default(),
            controls: Controls::default(),
            mouse: Mouse::default(),
            buzz: Buzz::default(),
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
        app.mention_pen();
        app.mention_menu();
        Ok(app)
    }

    fn mention_menu(&mut self) {
        let keys = self.settings.keys.names_for(Action::Menu);
        let key = keys.first().map_or("A middle click", String::as_str);
        self.hud
            .hint(&format!("{key} opens the menu: games, settings and keys"));
    }

    fn follow_files(&mut self) {
        if self.watch.as_mut().is_some_and(FileWatch::has_changed) {
            let outcome = self.reload();
            self.hud.report(outcome);
        }
        self.take_up_new_levels();
    }

    /// Whether the game waits for the player. Someone who is editing it, or watching a replay,
    /// wants it to run on beside their other windows.
    pub fn is_paused(&self) -> bool {
        let runs_alone = self.watch.is_some() || self.game.play.is_replaying();
        self.paused || (self.is_left && self.settings.pause_without_focus && !runs_alone)
    }

    /// Moves the game on, or back, and returns the cycles that the picture should stay for.
    pub fn advance(&mut self, audio: &Audio) -> u64 {
        self.follow_files();
        self.refresh_status();
        let volume = if self.muted {
            0.0
        } else {
            self.settings.volume
        };
        audio.set_volume(volume);

        if self.controls.is_held(Action::Rewind) {
            let outcome = self.game.play.rewind();
            self.hud.report(outcome);
            return FRAME_CYCLES;
        }
        if (self.is_paused() || self.menu.is_some()) && !std::mem::take(&mut self.stepping) {
            return FRAME_CYCLES;
        }

        let is_hurried = self.controls.is_held(Action::FastForward);
        let turns = if is_hurried { FAST_FORWARD } else { 1 };
        let mut cycles = FRAME_CYCLES;
        for _ in 0..turns {
            let pen = self.next_pen();
            self.game.play.set_pen(pen);
            cycles = self.game.advance(self.controls.next_frame(), &mut self.hud);

            let samples = self.take_sound();
            if !is_hurried {
                audio.play(&samples);
            }
            self.add_to_wav(&samples);
            self.add_to_gif();
        }
        cycles
    }

    fn take_sound(&mut self) -> Vec<i16> {
        let console = self.game.play.machine.session.console_mut();
        let mut samples = console.take_samples();
        if self.settings.buzz {
            self.buzz.add_to(&mut samples, &console.picture().strokes);
        }
        samples
    }

    /// An error ends the recording, and keeps what it has.
    fn add_to_wav(&mut self, samples: &[i16]) {
        if let Some(wav) = &mut self.wav
            && let Err(error) = wav.add(samples)
        {
            self.hud.report(Err(error));
            let finished = self.wav.take().map(Wav::finish);
            self.announce_capture(finished);
        }
    }

    fn add_to_gif(&mut self) {
        let alignment = self.alignment();
        if let Some(gif) = &mut self.gif {
            let mut picture = self.game.play.console().picture().clone();
            picture.strokes = alignment.strokes(&picture.strokes);
            gif.add(&picture);
        }
    }

    fn follow_running_game(&mut self) {
        let machine = &self.game.play.machine;
        let running = machine.session.program();
        if running == self.overlaid_program.as_deref() {
            return;
        }

        self.overlaid_program = running.map(str::to_owned);
        let of_game =
            overlay::of_running_game(self.overlay_choice(&machine.cartridge.origin), machine);
        self.overlay = of_game.map(Arc::new).or(self.cartridge_overlay.clone());
    }

    /// Whether it is the cartridge on the command line, by whatever path.
    pub fn is_first(&self, origin: &Origin) -> bool {
        match (Origin::of(&self.args.cart), origin) {
            (Ok(Origin::File(first)), Origin::File(path)) => full_path(&first) == full_path(path),
            (first, _) => first.is_ok_and(|first| first == *origin),
        }
    }

    /// `--overlay` is for the cartridge on the command line.
    pub fn overlay_choice(&self, origin: &Origin) -> &Path {
        if self.is_first(origin) {
            &self.args.overlay
        } else {
            Path::new("auto")
        }
    }

    pub fn shown_overlay(&self) -> Option<&Arc<Overlay>> {
        self.overlay.as_ref().filter(|_| self.settings.overlay)
    }

    /// A picture is moved only to suit an overlay.
    pub fn alignment(&self) -> Alignment {
        match self.shown_overlay() {
            Some(_) => self.remembered.alignment(self.game.shelf.name()),
            None => Alignment::default(),
        }
    }

    /// A picture of this game's, as the player has chosen to see it.
    pub fn scene(&self, strokes: &[Stroke]) -> Scene {
        Scene {
            strokes: self.alignment().strokes(strokes),
            look: self.settings.look,
            overlay: self.shown_overlay().cloned(),
        }
    }

    pub fn draw(&mut self, screen: &mut Screen, cycles: u64) {
        self.follow_running_game();
        let session = &self.game.play.machine.session;
        let scene = self.scene(session.strokes());

        if let Some(open) = &self.menu {
            self.gallery.set(Picture::Playing, scene);
            if self.gallery.take_changes() {
                self.painter.forget();
            }
            let image = |picture, height| self.gallery.image(picture, height);
            let painting = self
                .painter
                .paint(&open.menu, screen.picture_height(), image);
            screen.draw_menu(painting);
            screen.draw_messages(self.hud.message_picture());
        } else {
            screen.draw_game(&scene, cycles);
            screen.draw_messages(self.hud.picture(session));
            if self.hud.budget {
                screen.draw_budget(session, self.alignment());
            }
        }
        screen.finish();
    }

    /// Does what has fallen due.
    pub fn tidy_up(&mut self) {
        if let Some(screenshot) = self.screenshot.take_if(|screenshot| screenshot.is_ready()) {
            self.announce_capture(Some(screenshot.finish()));
        }
        let outcome = self.game.write_saves_when_due(&mut self.hud);
        self.hud.report(outcome);
        if self.remembered_at.elapsed() > REMEMBERING_INTERVAL {
            self.remembered_at = Instant::now();
            self.remember_settings();
        }
        self.hud.tick();
    }

    fn remember_settings(&mut self) {
        let outcome = self.remembered.keep_settings(&self.settings);
        self.hud.report(outcome);
    }

    /// Tries all of these, even if one fails.
    pub fn close(mut self) -> Result<()> {
        let mut outcome = self.game.close(&mut self.hud);
        self.remember_settings();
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
