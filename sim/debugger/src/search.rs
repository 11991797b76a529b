//! Watches a stretch of the timeline for places at which to stop.
//!
//! It never stops the machine itself. A write or a fault is known only after its instruction, so the
//! debugger jumps back to just before that.

use std::ops::{ControlFlow, Range};

use vectrex_emulator::Probe;
use vectrex_harness::ScriptError;
use vectrex_harness::check::{FaultWatch, Trouble};
use vectrex_harness::inspect::{CallStack, Expression, Ground, InlinedCall, Line, ScopeId};
use vectrex_spec::memory::SYSTEM_ROM;

use crate::breakpoints::{Breakpoints, Group};
use crate::code::Code;
use crate::timeline::Witness;

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    Entry,
    Step,
    Pause,
    Breakpoint(u64, Group),
    Data {
        id: u64,
        /// The bytes after it, if it was a write.
        written: Option<Vec<u8>>,
    },
    /// With its kind, as `rotor check` names those, and its message.
    Trouble(String, String),
    Drawing,
    /// There is nothing earlier.
    Beginning,
}

#[derive(Clone, Debug)]
pub struct Stop {
    /// That of the instruction before which to stop.
    pub cycle: u64,
    /// Puts stops in order, since one instruction may have a breakpoint, and then write or fail.
    pub noticed: u64,
    pub reason: Reason,
}

impl Stop {
    pub fn at(cycle: u64, reason: Reason) -> Self {
        Stop {
            cycle,
            noticed: cycle,
            reason,
        }
    }
}

/// Calls in progress, and then inlined ones.
pub type Depth = (usize, usize);

/// What ends a step, apart from a breakpoint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Nothing,
    /// The cartridge's first.
    FirstInstruction,
    Instruction,
    /// Any in the programmer's source.
    OwnInstruction,
    Line,
    /// The inlined call that the program is stopped at. Nothing has to run.
    InlinedCallee,
}

/// The statement that was seen last.
#[derive(Clone, Debug)]
pub struct Previous {
    pub line: Line,
    pub depth: Depth,
    pub address: u16,
}

/// What a search remembers from one picture to the next.
#[derive(Clone, Debug)]
pub struct Quest {
    pub goal: Goal,
    /// The goal is met only in this many calls or fewer.
    pub deepest: usize,
    /// The inlined calls that the step began in. Any other counts as part of the line that makes
    /// it. None for a step that goes into calls.
    pub entered: Option<Vec<ScopeId>>,
    /// The goal is met only outside this inlined call.
    pub leaving: Option<ScopeId>,
    /// Whether that falls as functions return, so that a step does not go on into their next call.
    pub follows_returns: bool,
    pub previous: Option<Previous>,
    /// Stops that are noticed outside these cycles do not count.
    pub cycles: Range<u64>,
    pub is_backwards: bool,
    /// The address and the cycle of the last two instructions outside the BIOS, the latest first.
    pub latest_own: [(u16, u64); 2],
    /// The cycle of the last instruction that is known to be the cartridge's own code.
    pub latest_in_code: u64,
    /// The cycle of the last instruction.
    pub latest: u64,
    /// The data breakpoints that it has touched, each with whether it wrote.
    pub touched: Vec<(usize, bool)>,
}

impl Quest {
    pub fn new(goal: Goal, cycles: Range<u64>) -> Self {
        Quest {
            goal,
            deepest: usize::MAX,
            entered: None,
            leaving: None,
            follows_returns: false,
            previous: None,
            cycles,
            is_backwards: false,
            latest_own: [(0, 0); 2],
            latest_in_code: 0,
            latest: 0,
            touched: Vec::new(),
        }
    }

    /// Those of an instruction's inlined calls that the step passes over.
    pub fn passed_over<'c>(&self, inlined: &'c [InlinedCall]) -> &'c [InlinedCall] {
        let Some(entered) = &self.entered else {
            return &[];
        };
        // A call by the library has no line to stop at instead.
        let is_entered = |call: &&InlinedCall| entered.contains(&call.scope) || call.line.is_none();
        &inlined[inlined.iter().take_while(is_entered).count()..]
    }
}

pub struct Search<'a> {
    code: &'a Code,
    breakpoints: &'a Breakpoints,
    quest: &'a mut Quest,
    /// The first breakpoint or fault, or the last if the search is backwards.
    hit: Option<Stop>,
    /// Where the goal was met, and in how many calls. Going backwards, those of functions that have
    /// since returned are dropped.
    arrivals: Vec<(u64, usize)>,
    /// The fewest calls that have been in progress.
    pub shallowest: usize,
}

impl<'a> Search<'a> {
    pub fn new(code: &'a Code, breakpoints: &'a Breakpoints, quest: &'a mut Quest) -> Self {
        Search {
            code,
            breakpoints,
            quest,
            hit: None,
            arrivals: Vec::new(),
            shallowest: usize::MAX,
        }
    }

    /// The nearest, in the search's direction. At one instruction, a breakpoint says more than a
    /// step.
    pub fn finish(self) -> Option<Stop> {
        let reason = match self.quest.goal {
            Goal::FirstInstruction => Reason::Entry,
            _ => Reason::Step,
        };
        let step = self
            .arrivals
            .last()
            .map(|&(cycle, _)| Stop::at(cycle, reason));

        let stops = [self.hit, step].into_iter().flatten();
        if self.quest.is_backwards {
            stops.rev().max_by_key(|stop| stop.noticed)
        } else {
            stops.min_by_key(|stop| stop.noticed)
        }
    }

    fn note(&mut self, stop: Stop) {
        let is_nearer = self.hit.is_none() || self.quest.is_backwards;
        if is_nearer && self.quest.cycles.contains(&stop.noticed) {
            self.hit = Some(stop);
        }
    }

    /// A condition that cannot be worked out stops the program, or nobody would learn of it.
    fn test(
        &self,
        condition: Option<&Expression>,
        probe: Probe<'_>,
        stack: &CallStack,
    ) -> Result<bool, Reason> {
        let Some(condition) = condition else {
            return Ok(true);
        };
        let frames = self.code.names.frames(stack);
        let holds = self.code.names.view(probe, &frames).holds(condition);
        holds.map_err(|error| {
            let message = format!("the breakpoint's condition `{condition}` fails: {error}");
            Reason::Trouble("condition".into(), message)
        })
    }

    #[cold]
    fn try_code_breakpoints(&mut self, probe: Probe<'_>, stack: &CallStack) {
        for breakpoint in self.breakpoints.at(probe.bank(), probe.registers().pc) {
            let reason = match self.test(breakpoint.condition.as_ref(), probe, stack) {
                Ok(true) => Reason::Breakpoint(breakpoint.id, breakpoint.group.clone()),
                Ok(false) => continue,
                Err(reason) => reason,
            };
            return self.note(Stop::at(probe.cycle(), reason));
        }
    }

    /// For what the last instruction touched.
    #[cold]
    pub fn try_data_breakpoints(&mut self, probe: Probe<'_>, stack: &CallStack) {
        // An instruction that reads and then writes is told as a write.
        while let Some((index, is_write)) = self.quest.touched.pop() {
            let Some(breakpoint) = self.breakpoints.data.get(index) else {
                continue;
            };
            if breakpoint
                .owner
                .is_some_and(|call| !stack.has_frame_of(call))
            {
                continue;
            }

            let bytes = breakpoint
                .addresses
                .clone()
                .map(|address| probe.peek(address));
            let reason = match self.test(breakpoint.condition.as_ref(), probe, stack) {
                Ok(true) => Reason::Data {
                    id: breakpoint.id,
                    written: is_write.then(|| bytes.collect()),
                },
                Ok(false) => continue,
                Err(reason) => reason,
            };

            self.quest.touched.clear();
            self.note(Stop {
                cycle: self.quest.latest,
                noticed: self.quest.latest + 1,
                reason,
            });
        }
    }

    /// Like a lock-up, this is come to again by going on.
    #[cold]
    fn note_astray(&mut self, address: u16) {
        let cycle = self.quest.latest_in_code;
        if cycle > 0 && !self.quest.is_backwards {
            let message = format!("this leads to ${address:04X}, where there is no code");
            self.note(Stop {
                cycle,
                noticed: (cycle + 1).max(self.quest.cycles.start),
                reason: Reason::Trouble("crash".into(), message),
            });
        }
    }

    fn try_goal(&mut self, probe: Probe<'_>, calls: usize) {
        self.shallowest = self.shallowest.min(calls);
        if self.quest.follows_returns {
            self.follow_returns(probe, calls);
        }

        let is_wanted = self.quest.is_backwards || self.arrivals.is_empty();
        if is_wanted
            && calls <= self.quest.deepest
            && self.meets_goal(probe, calls)
            && self.quest.cycles.contains(&probe.cycle())
        {
            self.arrivals.push((probe.cycle(), calls));
        }
    }

    fn follow_returns(&mut self, probe: Probe<'_>, calls: usize) {
        if self.quest.is_backwards {
            while self.arrivals.pop_if(|arrival| arrival.1 > calls).is_some() {}
            return;
        }

        // The library may call the program back for ever, and has no line to stop at in between.
        let address = probe.registers().pc;
        if calls < self.quest.deepest && self.code.names.line_at(probe.bank(), address).is_some() {
            self.quest.deepest = calls;
        }
    }

    fn meets_goal(&mut self, probe: Probe<'_>, calls: usize) -> bool {
        let (bank, address) = (probe.bank(), probe.registers().pc);
        let names = &self.code.names;
        match self.quest.goal {
            Goal::Nothing | Goal::InlinedCallee => false,
            Goal::FirstInstruction => address < SYSTEM_ROM,
            Goal::Instruction => true,
            Goal::OwnInstruction => {
                let is_being_left = |call: &InlinedCall| Some(call.scope) == self.quest.leaving;
                names.line_at(bank, address).is_some()
                    && !names.inlined_calls(bank, address).iter().any(is_being_left)
            }
            Goal::Line => self.enters_line(bank, address, calls),
        }
    }

    /// Another statement of the same line does not count, unless a loop has led back to it.
    fn enters_line(&mut self, bank: Option<u8>, address: u16, calls: usize) -> bool {
        let Some(statement) = self.code.statement_at(bank, address) else {
            return false;
        };
        let passed_over = self.quest.passed_over(&statement.inlined);
        let callee = passed_over.first();
        let calling_line = callee.and_then(|call| call.line.as_ref());
        let line = calling_line.unwrap_or(&statement.line);

        let depth = (calls, statement.inlined.len() - passed_over.len());
        let is_new = match (&self.quest.previous, callee) {
            (Some(previous), _) if previous.line != *line || previous.depth != depth => true,
            (Some(previous), None) => address <= previous.address,
            // A loop within the callee does not enter the calling line again.
            (Some(_), Some(_)) => return false,
            // The search may have begun in the middle of it.
            (None, Some(call)) => self.code.starts(call, address),
            (None, None) => true,
        };

        self.quest.previous = Some(Previous {
            line: line.clone(),
            depth,
            address,
        });
        is_new
    }
}

impl Witness for Search<'_> {
    #[inline]
    fn instruction(&mut self, probe: Probe<'_>, stack: &CallStack) -> ControlFlow<()> {
        if !self.quest.touched.is_empty() {
            self.try_data_breakpoints(probe, stack);
        }

        let address = probe.registers().pc;
        if self.breakpoints.is_marked(address) {
            self.try_code_breakpoints(probe, stack);
        }
        if self.quest.goal != Goal::Nothing {
            self.try_goal(probe, stack.depth());
        }

        match self.code.map.ground(probe) {
            Ground::Code if stack.is_switching_banks() => {}
            Ground::Code => self.quest.latest_in_code = probe.cycle(),
            Ground::Astray => self.note_astray(address),
            Ground::Unsure => {}
        }

        let quest = &mut *self.quest;
        quest.latest = probe.cycle();
        if address < SYSTEM_ROM {
            quest.latest_own = [(address, probe.cycle()), quest.latest_own[0]];
        }
        ControlFlow::Continue(())
    }

    #[inline]
    fn checked(&mut self, faults: &mut FaultWatch) {
        while let Some(trouble) = faults.next_trouble() {
            let [latest, before] = self.quest.latest_own;
            let (cycle, kind, message) = match trouble {
                Trouble::LateFrame(busy) if self.breakpoints.on_late_frame => {
                    let message = format!("this frame took {busy} cycles, and it has 30000");
                    (latest.1, "frame-overrun".into(), message)
                }
                Trouble::Fault(finding) if self.breakpoints.on_fault => {
                    let blamed = if finding.address == before.0 {
                        before
                    } else {
                        latest
                    };
                    (blamed.1, finding.kind.to_string(), finding.message.clone())
                }
                _ => continue,
            };

            // The search may have begun after the instruction that is to blame.
            self.note(Stop {
                cycle: if cycle == 0 { self.quest.latest } else { cycle },
                noticed: self.quest.latest + 1,
                reason: Reason::Trouble(kind, message),
            });
        }
    }

    #[inline]
    fn access(&mut self, address: u16, is_write: bool) {
        for (index, breakpoint) in self.breakpoints.data.iter().enumerate() {
            let is_wanted = if is_write {
                breakpoint.on_write
            } else {
                breakpoint.on_read
            };
            if is_wanted && breakpoint.addresses.contains(&address) {
                self.quest.touched.push((index, is_write));
            }
        }
    }

    fn script_failed(&mut self, cycle: u64, error: &ScriptError) {
        let message = format!("the script failed at {error}");
        self.note(Stop::at(cycle, Reason::Trouble("script".into(), message)));
    }

    fn watches_polling(&self) -> bool {
        self.quest.goal == Goal::Instruction
    }
}
