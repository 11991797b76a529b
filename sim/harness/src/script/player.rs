//! Runs a script against a session.

use vectrex_emulator::Controller;

use super::{Command, Condition, Inputs, Named, Script, ScriptError};
use crate::session::busier;
use crate::{Frame, Session};

/// What a script wants from whoever is running it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// Run one frame.
    Frame,
    /// Write the last picture to this file.
    Screenshot(String),
    /// Nothing: the script has ended.
    Done,
}

/// A script in progress. The caller runs the frames, so it can also watch, show or time them.
#[derive(Clone, Debug)]
pub struct Player {
    script: Script,
    next: usize,
    /// The console sees this only when a frame runs, so a button that two lines hold never bounces.
    held: [Controller; 2],
    /// Frames that the present command has waited.
    waited: u32,
    /// The busiest frame that no `expect budget` has covered.
    worst: Frame,
    last_frame: u64,
}

impl Player {
    /// Starts at the first line, with both controllers at rest.
    pub fn new(script: Script) -> Self {
        Player {
            script,
            next: 0,
            held: [Controller::REST; 2],
            waited: 0,
            worst: Frame::default(),
            last_frame: 0,
        }
    }

    /// Carries out commands until the script needs something, or an expectation fails.
    pub fn advance(&mut self, session: &mut Session) -> Result<Step, ScriptError> {
        let frame = session.frame();
        if std::mem::replace(&mut self.last_frame, frame.number) != frame.number && frame.booted {
            self.worst = busier(self.worst, frame);
        }
        while let Some((line, command)) = self.script.commands.get(self.next).cloned() {
            let step = self
                .run(command, session)
                .map_err(|message| ScriptError { line, message })?;
            if step == Some(Step::Frame) {
                self.waited += 1;
                session.console_mut().set_controllers(self.held);
            } else {
                (self.next, self.waited) = (self.next + 1, 0);
            }
            if let Some(step) = step {
                return Ok(step);
            }
        }
        session.console_mut().set_controllers(self.held);
        Ok(Step::Done)
    }

    /// The first line still to come that checks something or takes a screenshot.
    pub fn unfinished_line(&self) -> Option<usize> {
        let is_input = |command: &Command| {
            matches!(
                command,
                Command::Hold(_) | Command::Release(_) | Command::Wait(_) | Command::Reset
            )
        };
        self.script.commands[self.next..]
            .iter()
            .find(|(_, command)| !is_input(command))
            .map(|(line, _)| *line)
    }

    fn run(&mut self, command: Command, session: &mut Session) -> Result<Option<Step>, String> {
        match command {
            Command::Hold(inputs) => change(&mut self.held, inputs, |held, named| Controller {
                x: named.x.unwrap_or(held.x),
                y: named.y.unwrap_or(held.y),
                buttons: held.buttons | named.buttons,
            }),
            Command::Release(inputs) => change(&mut self.held, inputs, |held, named| Controller {
                x: if named.x.is_some() { 0 } else { held.x },
                y: if named.y.is_some() { 0 } else { held.y },
                buttons: held.buttons & !named.buttons,
            }),
            Command::Wait(frames) => return Ok((self.waited < frames).then_some(Step::Frame)),
            Command::WaitUntil(condition, patience) => match mismatch(&condition, session)? {
                Some(_) if self.waited < patience => return Ok(Some(Step::Frame)),
                Some(mismatch) => return Err(format!("after {patience} frames, {mismatch}")),
                None => {}
            },
            Command::Expect(condition) => {
                if let Some(mismatch) = mismatch(&condition, session)? {
                    return Err(mismatch);
                }
            }
            Command::ExpectBudget(most) => match std::mem::take(&mut self.worst) {
                Frame { number: 0, .. } => {
                    return Err("expected a budget, but the cartridge has run no frame".into());
                }
                Frame {
                    number,
                    busy_cycles,
                    ..
                } if busy_cycles > most => {
                    return Err(format!(
                        "expected at most {most} cycles a frame, but frame {number} took {busy_cycles}"
                    ));
                }
                _ => {}
            },
            Command::Screenshot(path) => return Ok(Some(Step::Screenshot(path))),
            Command::Reset => session.reset(),
        }
        Ok(None)
    }
}

fn change(
    held: &mut [Controller; 2],
    named: Inputs,
    rule: impl Fn(Controller, Named) -> Controller,
) {
    *held = [0, 1].map(|port| rule(held[port], named[port]));
}

/// None if the condition holds. An error if it never could.
fn mismatch(condition: &Condition, session: &Session) -> Result<Option<String>, String> {
    Ok(match condition {
        Condition::Booted => (!session.has_booted())
            .then(|| "expected the cartridge to have started, but it has not".into()),
        Condition::Text { wanted, text } => {
            let printed: Vec<_> = session
                .texts()
                .map(|printed| printed.text.as_str())
                .collect();
            (printed.iter().any(|line| line.contains(text)) != *wanted).then(|| {
                let actual = if printed.is_empty() {
                    "nothing".into()
                } else {
                    format!("{printed:?}")
                };
                format!(
                    "expected {}text {text:?}, but the frame printed {actual}",
                    if *wanted { "" } else { "no " }
                )
            })
        }
        Condition::Compare(place, comparison, expected) => {
            let actual = place.read(*comparison, *expected, session)?;
            let name = &place.spelling;
            (!comparison.accepts.contains(&actual.cmp(expected))).then(|| {
                format!(
                    "expected {name} {} {expected}, but {name} is {actual}",
                    comparison.spelling
                )
            })
        }
    })
}
