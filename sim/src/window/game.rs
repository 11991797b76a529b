//! One cartridge being played: its past, its saves, and any input that is being recorded or
//! replayed.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use vectrex_emulator::{CLOCK_HZ, Console, Controller, Drawing, State};
use vectrex_harness::{Player, Step};

use super::hud::Hud;
use crate::files;
use crate::library::{Shelf, number_capture};
use crate::machine::Machine;
use crate::save_file::SaveFile;
use crate::stored::{Recorder, Snapshot};

const REWIND_CYCLES: u64 = 40 * CLOCK_HZ;
/// Pictures shorter than this are run several at a time: no screen could show each.
const SHORTEST_TURN: u64 = CLOCK_HZ / 120;
const SAVE_INTERVAL: Duration = Duration::from_secs(2);

/// The console before a turn, and what the turn then took.
struct Moment {
    state: State,
    cycle: u64,
    frames: u32,
}

/// Where a recording goes.
pub enum Destination {
    Named(PathBuf),
    /// Among the captures, where it gets a number once it is complete.
    Draft(PathBuf),
}

impl Destination {
    fn path(&self) -> &Path {
        let (Destination::Named(path) | Destination::Draft(path)) = self;
        path
    }

    fn write(self, snapshot: &Snapshot) -> Result<PathBuf> {
        files::write(self.path(), snapshot.to_text()?)?;
        match self {
            Destination::Named(path) => Ok(path),
            Destination::Draft(path) => number_capture(path),
        }
    }
}

struct Recording {
    destination: Destination,
    start: Snapshot,
    input: Recorder,
}

pub struct Game {
    pub machine: Machine,
    pub shelf: Shelf,
    past: VecDeque<Moment>,
    drawing: Drawing,
    saves: Option<SaveFile>,
    replay: Option<Player>,
    recording: Option<Recording>,
    saved_at: Instant,
    locked_up: bool,
}

impl Game {
    pub fn new(mut machine: Machine, hud: &mut Hud) -> Self {
        let shelf = Shelf::find(&machine).unwrap_or_else(|error| {
            hud.report(Err(error.context("going by the game's title alone")));
            Shelf::by_title(&machine)
        });
        // What a script or someone else's recording scores is not the player's.
        let replay = machine.script.take().map(Player::new);
        let saves = replay
            .is_none()
            .then(|| SaveFile::open(shelf.save_path()?, &mut machine));
        let saves = saves.transpose().unwrap_or_else(|error| {
            hud.report(Err(error.context("playing without saves")));
            None
        });
        machine.session.console_mut().set_sound(true);
        let game = Game {
            machine,
            shelf,
            past: VecDeque::new(),
            drawing: Drawing::Lit,
            saves,
            replay,
            recording: None,
            saved_at: Instant::now(),
            locked_up: false,
        };
        game.warn_if_cut_off(hud);
        game
    }

    /// Goes on from a state of the same game. That ends a recording or a replay.
    pub fn load(&mut self, machine: Machine, hud: &mut Hud) -> Result<()> {
        let closed = self.close(hud);
        self.machine = machine;
        self.machine.session.console_mut().set_sound(true);
        self.past.clear();
        self.replay = None;

        if let Some(mut saves) = self.saves.take() {
            saves
                .resume(self.machine.session.console())
                .context("playing without saves")?;
            self.saves = Some(saves);
        }
        self.warn_if_cut_off(hud);
        closed
    }

    fn warn_if_cut_off(&self, hud: &mut Hud) {
        let console = self.machine.session.console();
        if self
            .saves
            .as_ref()
            .is_some_and(|saves| saves.is_cut_off(console))
        {
            hud.warn("this state lacks your latest records, so it will not replace them; start the game afresh to add to them");
        }
    }

    pub fn is_replaying(&self) -> bool {
        self.replay.is_some()
    }

    pub fn set_drawing(&mut self, drawing: Drawing) {
        self.drawing = drawing;
        self.machine.session.console_mut().set_drawing(drawing);
        self.machine.session.record_calls(self.replay.is_some());
    }

    /// Runs one picture, or a few short ones, and returns their cycles.
    pub fn advance(&mut self, controllers: [Controller; 2], hud: &mut Hud) -> u64 {
        let console = self.machine.session.console();
        let mut moment = Moment {
            state: console.state(),
            cycle: console.cycle(),
            frames: 0,
        };
        let mut cycles = 0;
        while cycles < SHORTEST_TURN {
            if !self.replay_input(hud) {
                self.machine
                    .session
                    .console_mut()
                    .set_controllers(controllers);
            }
            let session = &mut self.machine.session;
            if let Some(recording) = &mut self.recording {
                recording.input.frame(session.console().controllers());
            }
            session.next_frame();
            cycles = session.console().cycle() - moment.cycle;
            moment.frames += 1;
        }
        while self
            .past
            .pop_front_if(|old| old.cycle + REWIND_CYCLES < moment.cycle)
            .is_some()
        {}
        self.past.push_back(moment);

        if let Some(saves) = &mut self.saves {
            saves.ledger.notice(self.machine.session.console());
        }
        let lock_up = self.machine.lock_up();
        let was_locked_up = std::mem::replace(&mut self.locked_up, lock_up.is_some());
        if let Some(message) = lock_up.filter(|_| !was_locked_up) {
            hud.report(Err(anyhow!(message)));
        }
        cycles
    }

    /// This goes by the clock and not by frames, so that a pause does not hold a save back.
    pub fn write_saves_when_due(&mut self, hud: &mut Hud) -> Result<()> {
        if self.saved_at.elapsed() < SAVE_INTERVAL {
            return Ok(());
        }
        self.saved_at = Instant::now();
        self.write_saves(hud)
    }

    fn write_saves(&mut self, hud: &mut Hud) -> Result<()> {
        if let Some(saves) = &mut self.saves
            && let Some(note) = saves.flush(self.machine.session.console())?
        {
            hud.warn(&note);
        }
        Ok(())
    }

    /// Lets a script set the controllers for the next frame, and says whether it did.
    fn replay_input(&mut self, hud: &mut Hud) -> bool {
        while let Some(player) = &mut self.replay {
            match player.advance(&mut self.machine.session) {
                Ok(Step::Frame) => return true,
                Ok(Step::Screenshot(_)) => continue,
                Ok(_) => hud.say("The replay has ended: you have control"),
                Err(error) => hud.report(Err(error.into())),
            }
            self.replay = None;
        }
        false
    }

    /// Goes back one turn. That takes control from a replay, and takes the turn out of a recording.
    pub fn rewind(&mut self) -> Result<()> {
        let Some(moment) = self.past.pop_back() else {
            return Ok(());
        };
        let Machine {
            cartridge,
            bios,
            session,
            ..
        } = &mut self.machine;
        *session.console_mut() = Console::from_state(&cartridge.rom, &bios.image, moment.state)?;
        if let Some(saves) = &mut self.saves {
            saves.ledger.ignore_jump(session.console());
        }
        if let Some(recording) = &mut self.recording {
            (0..moment.frames).for_each(|_| recording.input.take_back_frame());
        }
        self.replay = None;
        self.set_drawing(self.drawing);
        Ok(())
    }

    pub fn reset(&mut self) {
        self.replay = None;
        self.machine.session.reset();
        if let Some(recording) = &mut self.recording {
            recording.input.reset();
        }
    }

    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    pub fn start_recording(&mut self, destination: Destination) -> Result<()> {
        ensure!(
            self.replay.is_none(),
            "input cannot be recorded during a replay"
        );
        // Better to learn now than after the game that the file cannot be written.
        files::Output::create(destination.path())?;
        // A recording cannot be rewound past its start.
        self.past.clear();
        self.recording = Some(Recording {
            destination,
            start: Snapshot::of(&self.machine),
            input: Recorder::default(),
        });
        Ok(())
    }

    pub fn finish_recording(&mut self) -> Option<Result<PathBuf>> {
        let Recording {
            destination,
            mut start,
            input,
        } = self.recording.take()?;
        start.script = Some(input.to_string());
        Some(destination.write(&start))
    }

    /// Writes what is not on disk yet.
    pub fn close(&mut self, hud: &mut Hud) -> Result<()> {
        if let Some(saves) = &mut self.saves {
            saves.ledger.notice_end(self.machine.session.console());
        }
        let saved = self.write_saves(hud);
        if let Some(path) = self.finish_recording() {
            hud.wrote(&path?);
        }
        saved
    }
}
