//! The present moment, and moving from it in either direction.

use rotor_player::lock_up_message;
use vectrex_emulator::Point;
use vectrex_harness::inspect::{Change, InlinedCall, ScopeId, StackFrame};
use vectrex_harness::{Player, Session};
use vectrex_spec::memory::SYSTEM_ROM;

use crate::breakpoints::Breakpoints;
use crate::code::Code;
use crate::drawing;
use crate::search::{Depth, Goal, Previous, Quest, Reason, Search, Stop};
use crate::timeline::{Input, Timeline, World};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    ToEntry,
    Continue,
    In(Stride),
    Over(Stride),
    Out,
    Back(Stride),
    ContinueBackwards,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stride {
    Instruction,
    Line,
}

pub struct Debugger {
    pub code: Code,
    pub breakpoints: Breakpoints,
    pub timeline: Timeline,
    pub now: World,
    /// When the stop that led here was noticed. It is not told again.
    noticed: u64,
    /// How many inlined calls a step has come to without going into them. Their frames are not
    /// shown, so that a line with no code of its own is still a place to stop.
    hidden_frames: usize,
    /// None while it is stopped.
    quest: Option<Quest>,
    /// Going backwards, the cycle from which on all has been searched.
    searched_from: u64,
    is_from_power_on: bool,
}

impl Debugger {
    pub fn new(session: Session, script: Option<Player>, is_from_power_on: bool) -> Self {
        let mut timeline = Timeline::new(World::new(session, script, is_from_power_on));
        let now = timeline.seek(0);
        Debugger {
            code: Code::new(&now.session),
            breakpoints: Breakpoints::default(),
            timeline,
            now,
            noticed: 0,
            hidden_frames: 0,
            quest: None,
            searched_from: 0,
            is_from_power_on,
        }
    }

    pub fn is_moving(&self) -> bool {
        self.quest.is_some()
    }

    pub fn is_moving_forwards(&self) -> bool {
        self.quest.as_ref().is_some_and(|quest| !quest.is_backwards)
    }

    pub fn frames(&self) -> Vec<StackFrame> {
        self.all_frames().split_off(self.hidden_frames)
    }

    fn all_frames(&self) -> Vec<StackFrame> {
        self.code.names.frames(&self.now.stack)
    }

    fn inlined_calls(&self) -> Vec<InlinedCall> {
        let probe = self.now.console().probe();
        let names = &self.code.names;
        names.inlined_calls(probe.bank(), probe.registers().pc)
    }

    /// [`work`](Self::work) then carries it out.
    pub fn begin(&mut self, motion: Motion) {
        let frames = self.frames();
        let calls = self.now.stack.depth();
        let inlined = self.inlined_calls().len() - self.hidden_frames;

        // From the BIOS or the library, a step by line is one of the function that called it.
        let has_lines = frames.iter().any(StackFrame::has_own_source);
        let by = |stride: Stride| match stride {
            Stride::Line if has_lines => Goal::Line,
            _ => Goal::Instruction,
        };

        let mut quest = Quest::new(Goal::Nothing, self.noticed + 1..u64::MAX);
        quest.previous = frames[0].line.clone().map(|line| Previous {
            line,
            depth: (calls, inlined),
            address: frames[0].registers.pc,
        });
        match motion {
            Motion::Continue | Motion::ContinueBackwards => {}
            Motion::ToEntry => self.aim_at_entry(&mut quest),
            Motion::In(Stride::Line) if self.hidden_frames > 0 => quest.goal = Goal::InlinedCallee,
            Motion::In(stride) => quest.goal = by(stride),
            Motion::Back(Stride::Instruction) => quest.goal = Goal::Instruction,
            Motion::Over(stride) | Motion::Back(stride) => {
                quest.goal = by(stride);
                quest.deepest = calls;
                quest.entered = Some(scopes_of(&frames));
                quest.follows_returns = true;
            }
            Motion::Out => aim_at_caller(&mut quest, &frames, (calls, inlined)),
        }

        if matches!(motion, Motion::Back(_) | Motion::ContinueBackwards) {
            quest.is_backwards = true;
            quest.cycles = 0..self.noticed;
            quest.previous = None;
            self.searched_from = self.now.cycle();
        }
        self.quest = Some(quest);
    }

    /// The first line of the programmer's own, or with no source the cartridge's first instruction.
    fn aim_at_entry(&self, quest: &mut Quest) {
        quest.previous = None;
        quest.cycles.start = 0;
        quest.goal = if self.code.files().is_empty() {
            Goal::FirstInstruction
        } else {
            Goal::Line
        };
    }

    /// Goes on for a short while: a picture forwards, or a checkpoint backwards.
    pub fn work(&mut self, live: Input) -> Option<Reason> {
        let mut quest = self.quest.take()?;
        if quest.goal == Goal::InlinedCallee {
            let hidden = &self.all_frames()[..self.hidden_frames];
            let callee = hidden.iter().rposition(StackFrame::has_own_source);
            self.hidden_frames = callee.unwrap_or(0);
            return Some(Reason::Step);
        }

        let stop = if quest.is_backwards {
            self.search_backwards(&mut quest)
        } else {
            self.search_forwards(&mut quest, live)
        };

        let Some(stop) = stop else {
            self.quest = Some(quest);
            return None;
        };
        let reason = self.stop_at(stop);
        if reason == Reason::Step && quest.goal != Goal::Instruction {
            self.hidden_frames = quest.passed_over(&self.inlined_calls()).len();
        }
        Some(reason)
    }

    fn search_forwards(&mut self, quest: &mut Quest, live: Input) -> Option<Stop> {
        let mut search = Search::new(&self.code, &self.breakpoints, quest);
        self.timeline
            .run(&mut self.now, u64::MAX, live, &mut search);
        search.try_data_breakpoints(self.now.console().probe(), &self.now.stack);

        // Nothing follows a crash, so going on from one comes to it again.
        search.finish().or_else(|| {
            let message = lock_up_message(&self.now.session)?;
            let cycle = quest
                .latest_in_code
                .max(quest.cycles.start.saturating_sub(1));
            Some(Stop::at(cycle, Reason::Trouble("crash".into(), message)))
        })
    }

    fn search_backwards(&mut self, quest: &mut Quest) -> Option<Stop> {
        let end = self.searched_from;
        if end <= self.timeline.start() {
            return Some(Stop::at(self.beginning(), Reason::Beginning));
        }

        let mut world = self.timeline.copy_from(end - 1);
        self.searched_from = world.cycle();
        quest.previous = None;
        quest.latest_own = [(0, 0); 2];

        let mut search = Search::new(&self.code, &self.breakpoints, quest);
        while world.cycle() < end {
            self.timeline
                .run(&mut world, end, Input::default(), &mut search);
        }
        search.try_data_breakpoints(world.console().probe(), &world.stack);
        let shallowest = search.shallowest;
        let stop = search.finish();

        // What is earlier still, and deeper than this, belongs to another call.
        if quest.follows_returns {
            quest.deepest = quest.deepest.min(shallowest);
        }
        stop
    }

    /// Where going backwards ends if nothing stops it. The BIOS's title screen and C's start-up are
    /// no part of the program, so that is its first line.
    fn beginning(&mut self) -> u64 {
        let launch = self.timeline.start();
        if !self.is_from_power_on {
            return launch;
        }

        let code = &self.code;
        let has_lines = !code.files().is_empty();
        let entry = self.timeline.first_where(self.now.cycle(), |probe| {
            let address = probe.registers().pc;
            if has_lines {
                code.statement_at(probe.bank(), address).is_some()
            } else {
                address < SYSTEM_ROM
            }
        });
        entry.unwrap_or(launch)
    }

    fn stop_at(&mut self, stop: Stop) -> Reason {
        self.quest = None;
        self.hidden_frames = 0;
        self.now = self.timeline.seek(stop.cycle);
        self.noticed = stop.noticed.max(self.now.cycle());
        stop.reason
    }

    pub fn pause(&mut self) -> Reason {
        let cycle = match &self.quest {
            Some(quest) if quest.is_backwards => self.searched_from,
            // The picture that has just ended is the last whose input is known.
            Some(quest) if quest.latest > 0 => quest.latest,
            _ => self.now.cycle(),
        };
        self.stop_at(Stop::at(cycle, Reason::Pause))
    }

    /// Goes back to when the beam drew the line that is nearest to this place, if one is near.
    pub fn go_to_drawing_of(&mut self, place: Point) -> Option<Reason> {
        let cycle = drawing::cycle_of(place, &self.now, &mut self.timeline)?;
        Some(self.stop_at(Stop::at(cycle, Reason::Drawing)))
    }

    pub fn edit(&mut self, change: &Change) {
        change.apply(self.now.session.console_mut());
        self.now.stack.follow(self.now.session.console().probe());
        self.timeline.note_edit(&self.now);

        // The change may be of PC.
        self.hidden_frames = self.hidden_frames.min(self.inlined_calls().len());
    }
}

fn scopes_of(frames: &[StackFrame]) -> Vec<ScopeId> {
    frames.iter().filter_map(StackFrame::scope).collect()
}

/// The outermost function has none, so the program just goes on.
fn aim_at_caller(quest: &mut Quest, frames: &[StackFrame], (calls, inlined): Depth) {
    if inlined > 0 {
        quest.deepest = calls;
        quest.leaving = frames[0].scope();
    } else if calls > 0 {
        quest.deepest = calls - 1;
    } else {
        return;
    }

    let callers = &frames[1..];
    quest.entered = Some(scopes_of(callers));
    quest.goal = if callers.iter().any(StackFrame::has_own_source) {
        Goal::OwnInstruction
    } else {
        Goal::Instruction
    };
}
