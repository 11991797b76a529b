//! Runs a script against a session.

use vectrex_emulator::Controller;

use super::{Base, Command, Condition, Inputs, Named, Place, Script, ScriptError};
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
        Player { script, next: 0, held: [Controller::REST; 2], waited: 0, worst: Frame::default(), last_frame: 0 }
    }

    /// Carries out commands until the script needs something, or an expectation fails.
    pub fn advance(&mut self, session: &mut Session) -> Result<Step, ScriptError> {
        let frame = session.frame();
        if std::mem::replace(&mut self.last_frame, frame.number) != frame.number && frame.booted {
            self.worst = busier(self.worst, frame);
        }
        while let Some((line, command)) = self.script.commands.get(self.next).cloned() {
            let step = self.run(command, session).map_err(|message| ScriptError { line, message })?;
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
            matches!(command, Command::Hold(_) | Command::Release(_) | Command::Wait(_) | Command::Reset)
        };
        self.script.commands[self.next..].iter().find(|(_, command)| !is_input(command)).map(|(line, _)| *line)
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
                Frame { number: 0, .. } => return Err("expected a budget, but the cartridge has run no frame".into()),
                Frame { number, busy_cycles, .. } if busy_cycles > most => {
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

fn change(held: &mut [Controller; 2], named: Inputs, rule: impl Fn(Controller, Named) -> Controller) {
    *held = [0, 1].map(|port| rule(held[port], named[port]));
}

/// None if the condition holds. An error if it never could.
fn mismatch(condition: &Condition, session: &Session) -> Result<Option<String>, String> {
    Ok(match condition {
        Condition::Booted => {
            (!session.has_booted()).then(|| "expected the cartridge to have started, but it has not".into())
        }
        Condition::Text { wanted, text } => {
            let printed: Vec<_> = session.texts().map(|printed| printed.text.as_str()).collect();
            (printed.iter().any(|line| line.contains(text)) != *wanted).then(|| {
                let actual = if printed.is_empty() { "nothing".into() } else { format!("{printed:?}") };
                format!("expected {}text {text:?}, but the frame printed {actual}", if *wanted { "" } else { "no " })
            })
        }
        Condition::Compare(place, comparison, expected) => {
            let actual = read(place, *expected < 0, session)?;
            let name = &place.spelling;
            (!comparison.accepts.contains(&actual.cmp(expected)))
                .then(|| format!("expected {name} {} {expected}, but {name} is {actual}", comparison.spelling))
        }
    })
}

/// Symbols have no types, so a value is signed only when it is compared with a negative number.
fn read(place: &Place, signed: bool, session: &Session) -> Result<i64, String> {
    let (address, size) = match &place.base {
        Base::Address(address) => (*address, None),
        Base::Name(name) => {
            let no_symbols = session.symbols.all().all(|symbol| symbol.address >= 0xC800);
            let hint = if no_symbols { ": the cartridge has no symbols" } else { "" };
            let symbol = session.symbols.get(name).map_err(|error| format!("{error}{hint}"))?;
            (symbol.address, Some(symbol.size).filter(|&size| size > 0))
        }
    };
    let width = place.width.or(size.filter(|_| place.index.is_none())).unwrap_or(1);
    let offset = place.index.unwrap_or(0) * width.min(4);
    if width > 4 {
        return Err(format!("`{0}` has {width} bytes: name one of them, as in `{0}[0]`", place.spelling));
    }
    if let Some(size) = size.filter(|&size| u32::from(offset) + u32::from(width) > size.into()) {
        return Err(format!("`{}` is outside the variable, which has {size} bytes", place.spelling));
    }
    let value =
        session.bytes(address.wrapping_add(offset), width).fold(0, |value, byte| (value << 8) | i64::from(byte));
    let unused_bits = 64 - 8 * width;
    Ok(if signed { (value << unused_bits) >> unused_bits } else { value })
}
