//! Runs a script against a session.

use vectrex_emulator::{Controller, Point};
use vectrex_spec::debug::READS_SOURCE;

use super::command::{Command, Statement};
use super::condition::Verdict;
use super::{Script, ScriptError};
use crate::frame::busier;
use crate::inspect::Names;
use crate::{Frame, Session};

/// What a script wants from whoever is running it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// Run one frame.
    Frame,
    /// Write the last picture to this file.
    Screenshot(String),
    /// Show this line, which a `print` has made.
    Print(String),
    /// Nothing: the script has ended.
    Done,
}

/// How far a command has got.
enum Progress {
    Finished,
    /// It is to be tried again after a frame.
    Waiting,
    /// It is finished once the caller has done this.
    Wants(Step),
}

/// A script in progress. The caller runs the frames, so it can also watch, show or time them.
#[derive(Clone, Debug)]
pub struct Player {
    script: Script,
    /// The index of the first statement that is not finished.
    next: usize,
    /// The frames that it has waited.
    waited: u32,
    /// The console sees this only when a frame runs, so a button that two lines hold never bounces.
    held: [Controller; 2],
    pen: Option<Point>,
    /// The busiest frame that no `expect budget` has covered.
    busiest: Frame,
    last_frame_number: u64,
    warnings: Vec<ScriptError>,
}

impl Player {
    /// Starts at the first line, with both controllers at rest.
    pub fn new(script: Script) -> Self {
        Player {
            script,
            next: 0,
            waited: 0,
            held: [Controller::REST; 2],
            pen: None,
            busiest: Frame::default(),
            last_frame_number: 0,
            warnings: Vec::new(),
        }
    }

    /// Carries out commands until the script needs something, or an expectation fails.
    pub fn advance(&mut self, session: &mut Session) -> Result<Step, ScriptError> {
        self.note_frame(session.frame());

        while let Some(Statement { line, command }) = self.script.statements.get(self.next).cloned()
        {
            let progress = self.run(command, session);
            match progress.map_err(|message| ScriptError { line, message })? {
                Progress::Finished => self.finish_statement(),
                Progress::Waiting => {
                    self.waited += 1;
                    self.give_input(session);
                    return Ok(Step::Frame);
                }
                Progress::Wants(step) => {
                    self.finish_statement();
                    return Ok(step);
                }
            }
        }

        self.give_input(session);
        Ok(Step::Done)
    }

    /// What has been done since the last call that its author may not have meant.
    #[doc(hidden)]
    pub fn take_warnings(&mut self) -> Vec<ScriptError> {
        std::mem::take(&mut self.warnings)
    }

    fn give_input(&self, session: &mut Session) {
        session.console_mut().set_controllers(self.held);
        session.console_mut().set_pen(self.pen);
    }

    /// The first line still to come that checks something or takes a screenshot.
    pub fn unfinished_line(&self) -> Option<usize> {
        let mut to_come = self.script.statements[self.next..].iter();
        let unfinished = to_come.find(|statement| statement.command.has_outcome())?;
        Some(unfinished.line)
    }

    /// The same frame is seen again after a screenshot, and must not count towards two budgets.
    fn note_frame(&mut self, frame: Frame) {
        if frame.booted && frame.number != self.last_frame_number {
            self.busiest = busier(self.busiest, frame);
        }
        self.last_frame_number = frame.number;
    }

    fn finish_statement(&mut self) {
        self.next += 1;
        self.waited = 0;
    }

    fn run(&mut self, command: Command, session: &mut Session) -> Result<Progress, String> {
        match command {
            Command::Hold(inputs) => {
                for (inputs, controller) in inputs.iter().zip(&mut self.held) {
                    inputs.hold(controller);
                }
            }
            Command::Release(inputs) => {
                for (inputs, controller) in inputs.iter().zip(&mut self.held) {
                    inputs.release(controller);
                }
            }
            Command::Pen(place) => {
                if !session.console().has_pen() {
                    return Err("no light pen is plugged in: try --port2 pen".into());
                }
                self.pen = place;
            }
            Command::Wait { frames } => {
                if self.waited < frames {
                    return Ok(Progress::Waiting);
                }
            }
            Command::WaitUntil {
                condition,
                most_frames,
            } => {
                if let Verdict::Fails(failure) = condition.test(session)? {
                    if self.waited < most_frames {
                        return Ok(Progress::Waiting);
                    }
                    return Err(format!("after {most_frames} frames, {failure}"));
                }
            }
            Command::Expect(condition) => {
                if let Verdict::Fails(failure) = condition.test(session)? {
                    return Err(failure);
                }
            }
            Command::ExpectBudget { most_cycles } => self.expect_budget(most_cycles)?,
            Command::Screenshot { path } => return Ok(Progress::Wants(Step::Screenshot(path))),
            Command::Print(expression) => {
                let names = Names::of(session);
                let view = names.view(session.console().probe(), &[]);
                let value = view.show(&view.evaluate(&expression)?);
                return Ok(Progress::Wants(Step::Print(format!(
                    "{expression} = {value}"
                ))));
            }
            Command::Set { place, value } => {
                let names = Names::of(session);
                let view = names.view(session.console().probe(), &[]);
                let number = view.evaluate(&value)?.number()?;
                let place = view.evaluate(&place)?;
                let change = place.change_to(number)?;
                if READS_SOURCE && let Some(message) = place.wrap_warning(number) {
                    let line = self.script.statements[self.next].line;
                    self.warnings.push(ScriptError { line, message });
                }
                change.apply(session.console_mut());
            }
            Command::Reset => session.reset(),
        }
        Ok(Progress::Finished)
    }

    fn expect_budget(&mut self, most_cycles: u64) -> Result<(), String> {
        let busiest = std::mem::take(&mut self.busiest);

        // Frames are counted from 1.
        if busiest.number == 0 {
            return Err("expected a budget, but the cartridge has run no frame".into());
        }
        if busiest.busy_cycles > most_cycles {
            return Err(format!(
                "expected at most {most_cycles} cycles a frame, but frame {} took {}",
                busiest.number, busiest.busy_cycles
            ));
        }
        Ok(())
    }
}
