//! Lists each write to a variable, with the line that made it.

use std::fmt;
use std::ops::{ControlFlow, Range};

use serde::Serialize;
use vectrex_emulator::{Observer, Probe};
use vectrex_spec::memory::SYSTEM_ROM;
use vectrex_spec::symbols::SymbolKind;

use super::value::Home;
use super::{CallStack, Caller, Expression, Names, Outcome, StackFrame, Value};
use crate::symbols::Site;
use crate::{Frame, Session};

/// `rotor run --json` prints it as it is, so its names are stable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Write {
    pub frame: u64,
    /// The variable, or the element or member of it.
    pub name: String,
    pub old: i64,
    pub new: i64,
    /// For a write by the BIOS or the C library, the place that called it.
    #[serde(flatten)]
    pub place: Caller,
    /// That routine.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub through: Option<String>,
    /// Both values as `print` shows them, such as `NULL -> $0976 <frog>`.
    #[serde(skip)]
    change: String,
}

impl fmt::Display for Write {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Write {
            frame,
            name,
            change,
            place,
            ..
        } = self;
        write!(out, "frame {frame}: {name} {change} in {place}")?;
        if let Some(routine) = &self.through {
            write!(out, ", through {routine}")?;
        }
        Ok(())
    }
}

struct Watched {
    expression: Expression,
    addresses: Range<u16>,
    /// As they were before the present instruction.
    bytes: Vec<u8>,
}

/// It must see every frame from its start on, to know who called whom.
pub struct WriteWatch {
    names: Names,
    watched: Vec<Watched>,
    stack: CallStack,
    has_cartridge: bool,
    /// By the present instruction.
    written: Vec<u16>,
    frame: u64,
    writes: Vec<Write>,
}

impl WriteWatch {
    /// Each expression stands for the memory that it names now.
    pub fn new(session: &Session, expressions: &[Expression]) -> Outcome<Self> {
        let names = Names::of(session);
        let view = names.view(session.console().probe(), &[]);

        let mut watched = Vec::new();
        for expression in expressions {
            let value = view.evaluate(expression)?;
            let Some(addresses) = value.addresses() else {
                return Err(why_unwatched(expression, session));
            };
            watched.push(Watched {
                expression: expression.clone(),
                addresses,
                bytes: Vec::new(),
            });
        }
        Ok(WriteWatch {
            stack: CallStack::of(session),
            has_cartridge: !session.console().rom().is_empty(),
            names,
            watched,
            written: Vec::new(),
            frame: 0,
            writes: Vec::new(),
        })
    }

    /// Like [`Session::run_until`], and also gives the writes.
    pub fn run_frame(&mut self, session: &mut Session, end: u64) -> (Option<Frame>, Vec<Write>) {
        // A script may have set a variable since the last frame.
        self.note_bytes(session.console().probe());
        self.frame = session.console().picture().number + 1;

        let frame = session.run_until(end, Some(self));
        self.finish_instruction(session.console().probe());
        (frame, std::mem::take(&mut self.writes))
    }

    fn note_bytes(&mut self, probe: Probe<'_>) {
        for watched in &mut self.watched {
            let addresses = watched.addresses.clone();
            watched.bytes = addresses.map(|address| probe.peek(address)).collect();
        }
    }

    fn finish_instruction(&mut self, probe: Probe<'_>) {
        if self.written.is_empty() {
            return;
        }

        let frames = self.names.frames(&self.stack);
        if !self.is_starting_up(&frames) {
            self.list_writes(probe, &frames);
        }
        self.written.clear();
        self.note_bytes(probe);
    }

    /// The BIOS and C's library clear the RAM and set first values before the program has any say.
    fn is_starting_up(&self, frames: &[StackFrame]) -> bool {
        let is_supplied = |frame: &StackFrame| {
            let site = Site {
                bank: frame.bank,
                address: frame.registers.pc,
            };
            site.address >= SYSTEM_ROM || self.names.symbols.is_library(site)
        };
        self.has_cartridge && frames.iter().all(is_supplied)
    }

    fn list_writes(&mut self, probe: Probe<'_>, frames: &[StackFrame]) {
        let own = frames.iter().position(|frame| frame.has_own_source());
        let own = own.unwrap_or(0);
        let through = own.checked_sub(1).map(|callee| &frames[callee].name);

        let view = self.names.view(probe, &[]);
        let mut writes = Vec::new();
        for watched in &self.watched {
            let Ok(mut whole) = view.evaluate(&watched.expression) else {
                continue;
            };
            // An index or a pointer in the expression may have changed since.
            if let Home::Memory(site) = &mut whole.home {
                site.address = watched.addresses.start;
            }

            let written = self.written.iter();
            for &address in written.filter(|address| watched.addresses.contains(address)) {
                let (path, part) = whole.number_at(address);
                let old = watched.old_value(&part);
                let before = view.value(part.type_.clone(), Home::Nowhere(old));
                writes.push(Write {
                    frame: self.frame,
                    name: format!("{}{path}", watched.expression),
                    old,
                    new: part.number().unwrap_or(0),
                    place: (&frames[own]).into(),
                    through: through.cloned(),
                    change: format!("{} -> {}", view.show(&before), view.show(&part)),
                });
            }
        }

        // The two bytes of a word are one write.
        writes.dedup();
        self.writes.append(&mut writes);
    }
}

/// For a value that is not in memory.
fn why_unwatched(expression: &Expression, session: &Session) -> String {
    let name = expression.to_string();
    let label = session.symbols.get(&name);
    let mut globals = session
        .symbols
        .parts()
        .iter()
        .flat_map(|part| &part.source.globals);

    if label.is_ok_and(|(symbol, _)| symbol.kind == SymbolKind::Code) {
        format!("`{name}` is a function or a label of code: name a variable")
    } else if globals.any(|global| global.name == name) {
        format!("`{name}` is left out of the ROM, since the code has no need of it")
    } else {
        format!("`{name}` has no place in memory that could be written")
    }
}

impl Watched {
    fn old_value(&self, part: &Value) -> i64 {
        let mut number: i64 = 0;
        for address in part.addresses().unwrap_or_default() {
            let offset = usize::from(address.wrapping_sub(self.addresses.start));
            number = number << 8 | i64::from(self.bytes.get(offset).copied().unwrap_or(0));
        }
        part.number_from(number)
    }
}

impl Observer for WriteWatch {
    fn instruction(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        self.finish_instruction(probe);
        self.stack.follow(probe);
        ControlFlow::Continue(())
    }

    fn write(&mut self, _cycle: u64, address: u16, _value: u8) {
        let mut watched = self.watched.iter();
        if watched.any(|watched| watched.addresses.contains(&address)) {
            self.written.push(address);
        }
    }
}
