//! Playing in a window.

mod audio;
mod commands;
mod controls;
mod game;
mod hud;
mod pace;
mod pads;
mod screen;
mod watch;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use vectrex_display::Overlay;
use vectrex_emulator::FRAME_CYCLES;

use crate::capture::{Gif, Screenshot, Wav};
use crate::cartridge::Origin;
use crate::files::{Guard, Kind};
use crate::hardware::Hardware;
use crate::interrupt::Interrupt;
use crate::settings::{Action, Settings};
use crate::{overlay, tell};
use audio::Audio;
use controls::Controls;
use game::Game;
use hud::Hud;
use pace::Pace;
use pads::Pads;
use screen::Screen;
use watch::FileWatch;

const FAST_FORWARD: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    /// A bundled game's name, a .bin or .vec file, a state or a recording
    #[arg(default_value = "rotor")]
    cart: PathBuf,
    /// none, auto, or a PNG or TOML file
    #[arg(long, value_name = "WHICH", default_value = "auto")]
    overlay: PathBuf,
    /// Start again whenever the ROM file changes
    #[arg(long)]
    watch: bool,
    /// Record the input from the start, to replay with `rotor FILE`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Let a script play first
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Use these settings; `rotor settings` shows them all
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    /// On closing, say how steady the frame rate was
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    hardware: Hardware,
}

/// Everything that is open while a game is played.
struct App {
    args: Args,
    settings: Settings,
    game: Game,
    overlay: Option<Arc<Overlay>>,
    watch: Option<FileWatch>,
    screen: Screen,
    hud: Hud,
    audio: Audio,
    controls: Controls,
    pads: Pads,
    screenshot: Option<Screenshot>,
    gif: Option<Gif>,
    wav: Option<Wav>,
    slot: u8,
    muted: bool,
    paused: bool,
    /// One frame is to run although the game is paused.
    stepping: bool,
    quitting: bool,
}

pub fn play(args: Args) -> Result<()> {
    let settings = Settings::load(args.settings.as_deref())?;
    let origin = Origin::of(&args.cart)?;
    let watch = match &origin {
        Origin::File(path) if args.watch => Some(FileWatch::new(path)),
        Origin::Bundled(_) if args.watch => bail!(
            "--watch needs a ROM file, and {} is built in",
            args.cart.display()
        ),
        _ => None,
    };
    if let Some(path) = &args.record {
        let mut inputs = Vec::from_iter(args.hardware.inputs());
        inputs.extend(origin.path().map(Path::to_owned));
        inputs.extend(args.script.clone());
        inputs.extend(args.settings.clone());
        Guard::new(inputs).claim(path, Kind::Recording)?;
    }
    let machine = args.hardware.start(origin, args.script.as_deref())?;
    let overlay = overlay::choose(&args.overlay, &machine.cartridge)?.map(Arc::new);
    let controls = Controls::default();
    let screen = Screen::open(settings.height, controls.key_listener())?;
    let mut hud = Hud::default();
    let mut app = App {
        game: Game::new(machine, &mut hud),
        args,
        settings,
        overlay,
        watch,
        screen,
        hud,
        audio: Audio::open(),
        controls,
        pads: Pads::open(),
        screenshot: None,
        gif: None,
        wav: None,
        slot: 1,
        muted: false,
        paused: false,
        stepping: false,
        quitting: false,
    };
    if let Some(path) = app.args.record.clone() {
        app.game.start_recording(path)?;
    }
    app.game_changed();
    app.hud.hint(&app.settings);
    let outcome = app.run(&Interrupt::catch()?);
    outcome.and(app.close())
}

impl App {
    fn run(&mut self, interrupt: &Interrupt) -> Result<()> {
        let mut pace = Pace::new();
        while self.screen.is_open() && !self.quitting && interrupt.check().is_ok() {
            self.take_input();
            let cycles = self.advance();
            if pace.has_time_to_draw() {
                let overlay = self.overlay.as_deref().filter(|_| self.settings.overlay);
                self.screen.show(
                    &self.game.machine.session,
                    cycles,
                    self.settings.look,
                    overlay,
                    &self.hud,
                )?;
                pace.shown();
            }
            if self.screenshot.as_ref().is_some_and(Screenshot::is_ready) {
                self.finish_screenshot();
            }
            self.hud.report(self.game.write_saves_when_due());
            self.hud.tick();
            pace.wait(cycles);
        }
        if self.args.stats {
            tell(pace);
        }
        Ok(())
    }

    fn take_input(&mut self) {
        let focus_changed = self.screen.poll();
        self.controls.read_keys(&self.settings);
        if focus_changed {
            self.controls.release_keys();
        }
        self.pads
            .read(&self.settings, &mut self.controls, &mut self.hud);
        for action in self.controls.take_commands() {
            let outcome = self.command(action);
            self.hud.report(outcome);
        }
        if self.watch.as_mut().is_some_and(FileWatch::has_changed) {
            let outcome = self.reload();
            self.hud.report(outcome);
        }
    }

    /// Moves the game on, or back, and returns the cycles that the picture should stay for.
    fn advance(&mut self) -> u64 {
        self.audio.set_volume(if self.muted {
            0.0
        } else {
            self.settings.volume
        });
        if self.controls.is_held(Action::Rewind) {
            let outcome = self.game.rewind();
            self.hud.report(outcome);
            return FRAME_CYCLES;
        }
        if (self.paused || self.hud.shows_help()) && !std::mem::take(&mut self.stepping) {
            return FRAME_CYCLES;
        }
        let hurried = self.controls.is_held(Action::FastForward);
        let mut cycles = FRAME_CYCLES;
        for _ in 0..if hurried { FAST_FORWARD } else { 1 } {
            cycles = self.game.advance(self.controls.next_frame(), &mut self.hud);
            let console = self.game.machine.session.console_mut();
            let samples = console.take_samples();
            if !hurried {
                self.audio.play(&samples);
            }
            if let Some(gif) = &mut self.gif {
                gif.add(console.picture());
            }
            if let Some(Err(error)) = self.wav.as_mut().map(|wav| wav.add(&samples)) {
                self.hud.report(Err(error));
                self.hud
                    .report(self.wav.take().map(Wav::finish).transpose().map(drop));
            }
        }
        cycles
    }

    /// Tries all of these, even if one fails.
    fn close(mut self) -> Result<()> {
        let game = self.game.close(&mut self.hud);
        let captures = [
            self.screenshot.map(Screenshot::finish),
            self.gif.map(Gif::finish),
            self.wav.map(Wav::finish),
        ];
        for path in captures.into_iter().flatten() {
            self.hud.wrote(&path?);
        }
        game
    }
}
