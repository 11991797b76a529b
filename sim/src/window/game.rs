//! One cartridge being played: its past, its saves, and any input that is being recorded or replayed.

use std::collections::VecDeque;
use std::path::PathBuf;

use anyhow::Result;
use vectrex_emulator::{CLOCK_HZ, Console, Controller, Drawing, State};
use vectrex_harness::{Player, Recorder, Step};

use super::hud::Hud;
use crate::files;
use crate::machine::Machine;
use crate::stored::{Saves, Snapshot, file_stem};

const REWIND_CYCLES: u64 = 40 * CLOCK_HZ;
/// Pictures shorter than this are run several at a time: no screen could show each.
const SHORTEST_TURN: u64 = CLOCK_HZ / 120;
const TURNS_BETWEEN_SAVES: u32 = 100;

/// The console before a turn, and what the turn then took.
struct Moment {
    state: State,
    cycle: u64,
    frames: u32,
}

struct Recording {
    path: PathBuf,
    start: Snapshot,
    input: Recorder,
}

pub struct Game {
    pub machine: Machine,
    past: VecDeque<Moment>,
    drawing: Drawing,
    saves: Option<Saves>,
    replay: Option<Player>,
    recording: Option<Recording>,
    turns: u32,
    locked_up: bool,
}

impl Game {
    pub fn new(mut machine: Machine, hud: &mut Hud) -> Self {
        // What a script or someone else's recording scores is not the player's.
        let replay = machine.recording.take().map(Player::new);
        let saves = replay.is_none().then(|| {
            let path = files::data_path("saves", &format!("{}.json", file_stem(&machine)))?;
            Saves::open(path, &mut machine)
        });
        let saves = saves.transpose().unwrap_or_else(|error| {
            hud.report(Err(error.context("playing without saves")));
            None
        });
        machine.session.console_mut().set_sound(true);
        let (past, drawing) = Default::default();
        Game { machine, past, drawing, saves, replay, recording: None, turns: 0, locked_up: false }
    }

    pub fn set_drawing(&mut self, drawing: Drawing) {
        self.drawing = drawing;
        self.machine.session.console_mut().set_drawing(drawing);
        self.machine.session.record_calls(self.replay.is_some());
    }

    /// Runs one picture, or a few short ones, and returns their cycles.
    pub fn advance(&mut self, controllers: [Controller; 2], hud: &mut Hud) -> u64 {
        let console = self.machine.session.console();
        let mut moment = Moment { state: console.state(), cycle: console.cycle(), frames: 0 };
        let mut cycles = 0;
        while cycles < SHORTEST_TURN {
            if !self.replay_input(hud) {
                self.machine.session.console_mut().set_controllers(controllers);
            }
            let session = &mut self.machine.session;
            self.recording.iter_mut().for_each(|recording| recording.input.frame(session.console().controllers()));
            session.next_frame();
            (cycles, moment.frames) = (session.console().cycle() - moment.cycle, moment.frames + 1);
        }
        while self.past.pop_front_if(|old| old.cycle + REWIND_CYCLES < moment.cycle).is_some() {}
        self.past.push_back(moment);

        self.turns = (self.turns + 1) % TURNS_BETWEEN_SAVES;
        if let Some(saves) = &mut self.saves {
            saves.notice(self.machine.session.console());
            hud.report(if self.turns == 0 { saves.flush() } else { Ok(()) });
        }
        let lock_up = self.machine.lock_up();
        if !std::mem::replace(&mut self.locked_up, lock_up.is_some()) {
            hud.report(lock_up.map_or(Ok(()), |message| Err(anyhow::anyhow!(message))));
        }
        cycles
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
        let Some(moment) = self.past.pop_back() else { return Ok(()) };
        let Machine { cartridge, bios, session, .. } = &mut self.machine;
        *session.console_mut() = Console::from_state(&cartridge.rom, &bios.image, moment.state)?;
        self.saves.iter_mut().for_each(|saves| saves.ignore_jump(session.console()));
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
        self.recording.iter_mut().for_each(|recording| recording.input.reset());
    }

    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    pub fn start_recording(&mut self, path: PathBuf) -> Result<()> {
        anyhow::ensure!(self.replay.is_none(), "input cannot be recorded during a replay");
        // Better to learn now than after the game that the file cannot be written.
        files::Output::create(&path)?;
        // A recording cannot be rewound past its start.
        self.past.clear();
        self.recording = Some(Recording { path, start: Snapshot::of(&self.machine), input: Recorder::default() });
        Ok(())
    }

    pub fn finish_recording(&mut self) -> Option<Result<PathBuf>> {
        let Recording { path, mut start, input } = self.recording.take()?;
        start.script = Some(input.to_string());
        Some(start.write(&path).map(|()| path))
    }

    /// Writes what is not on disk yet.
    pub fn close(&mut self, hud: &mut Hud) -> Result<()> {
        let saved = self.saves.as_mut().map_or(Ok(()), Saves::flush);
        self.finish_recording().transpose()?.inspect(|path| hud.wrote(path));
        saved
    }
}
