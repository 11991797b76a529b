//! From the calls in progress to the functions and lines that a programmer knows.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use vectrex_emulator::cpu::Registers;
use vectrex_spec::debug::BANK_SWITCHING;
use vectrex_spec::entries::entry;
use vectrex_spec::memory::SYSTEM_ROM;
use vectrex_spec::source::{Scope, ScopeKind, Source};

use super::{CallId, CallStack, Names};
use crate::symbols::{Site, is_in_cartridge, plain_name};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub file: Arc<str>,
    pub number: u32,
}

/// One of the scopes of the debug file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScopeId {
    part: usize,
    index: usize,
}

/// A function's body in place of a call of it.
#[derive(Clone, Debug)]
pub struct InlinedCall {
    pub scope: ScopeId,
    /// None if the compiler's library makes the call.
    pub line: Option<Line>,
}

/// A function that is running or waiting. One that was inlined has a frame of its own.
#[derive(Clone, Debug)]
pub struct StackFrame {
    pub name: String,
    pub line: Option<Line>,
    /// Where else it may be, if the instruction is shared.
    pub twins: Vec<Caller>,
    pub bank: Option<u8>,
    /// PC is the next instruction, or in a function that waits, its call.
    pub registers: Registers,
    /// Whether those are still the processor's.
    pub is_running: bool,
    /// The call that it runs in. The outermost has none.
    pub call: Option<CallId>,
    /// False if it was waiting when a state was saved. Then only S, U and PC are known.
    pub(super) has_all_registers: bool,
    /// The part of the symbols that describes it, and its scopes there, from the innermost.
    pub(super) part: usize,
    pub(super) scopes: Vec<usize>,
}

/// A line of a backtrace. `--json` prints it as it is, so its names are stable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Caller {
    /// Its name, or else its address.
    pub function: String,
    /// Of the instruction.
    pub address: u16,
    /// The source file, if the symbols give one.
    pub file: Option<String>,
    /// The line in it.
    pub line: Option<u32>,
    /// The other lines that may be the true one, since they share this instruction.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub twins: Vec<Caller>,
}

impl StackFrame {
    /// Whether it is the programmer's own, and not the BIOS's or the compiler's.
    pub fn has_own_source(&self) -> bool {
        self.line.is_some()
    }

    /// That of its function or its inlined call. None without `-g`.
    pub fn scope(&self) -> Option<ScopeId> {
        let (part, &index) = (self.part, self.scopes.last()?);
        Some(ScopeId { part, index })
    }
}

impl From<&StackFrame> for Caller {
    fn from(frame: &StackFrame) -> Self {
        Caller {
            function: frame.name.clone(),
            address: frame.registers.pc,
            file: frame.line.as_ref().map(|line| line.file.to_string()),
            line: frame.line.as_ref().map(|line| line.number),
            twins: frame.twins.clone(),
        }
    }
}

impl fmt::Display for Caller {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(out, "{} ({file}:{line})", self.function),
            _ => write!(out, "{} (${:04X})", self.function, self.address),
        }?;
        for twin in &self.twins {
            write!(out, " or {twin}")?;
        }
        Ok(())
    }
}

impl Names {
    /// From the innermost, at the instruction that the stack saw last.
    pub fn frames(&self, stack: &CallStack) -> Vec<StackFrame> {
        let mut frames = Vec::new();
        for depth in (0..=stack.depth()).rev() {
            self.add_frames(stack, depth, &mut frames);
        }
        frames
    }

    /// What started `main` is left out.
    pub fn backtrace(&self, stack: &CallStack) -> Vec<Caller> {
        let mut frames = self.frames(stack);
        if let Some(outermost) = frames.iter().rposition(StackFrame::has_own_source) {
            frames.truncate(outermost + 1);
        }
        frames.iter().map(Caller::from).collect()
    }

    /// From the function that is at this instruction. It is empty if none is.
    pub fn backtrace_from(&self, address: u16, stack: &CallStack) -> Vec<Caller> {
        let callers = self.backtrace(stack).into_iter();
        callers
            .skip_while(|caller| caller.address != address)
            .collect()
    }

    /// Those of the routine that is this many calls deep: the functions that are inlined where it
    /// is, and then itself.
    fn add_frames(&self, stack: &CallStack, depth: usize, frames: &mut Vec<StackFrame>) {
        let own_call = depth.checked_sub(1);
        let target = own_call.and_then(|index| stack.calls[index].target);
        let awaited = stack.calls.get(depth);
        let moment = awaited.map_or(stack.latest, |call| call.caller);

        let address = moment.registers.pc;
        let bank = moment.bank.filter(|_| is_in_cartridge(address));
        let mut frame = StackFrame {
            name: self.routine_name(Site { bank, address }, target),
            line: self.line_at(bank, address),
            twins: Vec::new(),
            bank,
            registers: moment.registers,
            is_running: frames.is_empty(),
            call: own_call.map(|index| stack.id_of(index)),
            has_all_registers: awaited.is_none_or(|call| call.began.is_some()),
            part: 0,
            scopes: Vec::new(),
        };

        if let Some((part, source)) = self.source_at(bank, address) {
            frame.part = part;
            for index in scopes_at(source, address) {
                frame.scopes.push(index);
                frame.twins = twins_at(&source.scopes[index], address);
                match &source.scopes[index].kind {
                    ScopeKind::Block => {}
                    ScopeKind::Function { name } => frame.name.clone_from(name),
                    ScopeKind::Inlined {
                        name,
                        call_file,
                        call_line,
                    } => {
                        frames.push(StackFrame {
                            name: name.clone(),
                            ..frame.clone()
                        });
                        frame.scopes.clear();
                        frame.line = own_line(call_file, *call_line);
                    }
                }
            }
        }
        frames.push(frame);
    }

    fn routine_name(&self, site: Site, target: Option<u16>) -> String {
        // The BIOS's entries run on into one another, and the caller knows only the first.
        if let Some(entry) = target.and_then(entry)
            && site.address >= SYSTEM_ROM
        {
            return entry.name.into();
        }

        let symbols = self.symbols.seen_from(site);
        match (symbols.containing(site.address), target) {
            (Some(symbol), _) => plain_name(symbol).into(),
            (None, Some(target)) => format!("${target:04X}"),
            (None, None) if site.address >= SYSTEM_ROM => "the BIOS".into(),
            (None, None) => "the cartridge".into(),
        }
    }

    /// None in the BIOS and in the compiler's library, whose files are not the programmer's.
    pub fn line_at(&self, bank: Option<u8>, address: u16) -> Option<Line> {
        let (file, number) = self.symbols.line_in(bank, address)?;
        if address >= SYSTEM_ROM || self.switches_banks(bank, address) {
            return None;
        }
        own_line(&file.into(), number)
    }

    fn switches_banks(&self, bank: Option<u8>, address: u16) -> bool {
        let symbols = self.symbols.seen_from(Site { bank, address });
        let symbol = symbols.containing(address);
        symbol.is_some_and(|symbol| symbol.name == BANK_SWITCHING)
    }

    /// Those round this instruction, from the outermost.
    pub fn inlined_calls(&self, bank: Option<u8>, address: u16) -> Vec<InlinedCall> {
        let mut calls = Vec::new();
        let Some((part, source)) = self.source_at(bank, address) else {
            return calls;
        };

        for index in scopes_at(source, address) {
            if let ScopeKind::Inlined {
                call_file,
                call_line,
                ..
            } = &source.scopes[index].kind
            {
                calls.push(InlinedCall {
                    scope: ScopeId { part, index },
                    line: own_line(call_file, *call_line),
                });
            }
        }
        calls.reverse();
        calls
    }

    fn source_at(&self, bank: Option<u8>, address: u16) -> Option<(usize, &Source)> {
        let mut parts = self.symbols.parts().iter().enumerate();
        let (index, part) = parts.find(|(_, part)| {
            part.shows_in(bank) && scopes_at(&part.source, address).next().is_some()
        })?;
        Some((index, &part.source))
    }
}

/// The compiler's own files have names such as `<vectrex.c>`.
fn own_line(file: &Arc<str>, number: u32) -> Option<Line> {
    let file = file.clone();
    (!file.starts_with('<')).then_some(Line { file, number })
}

fn twins_at(scope: &Scope, address: u16) -> Vec<Caller> {
    let mut callers = Vec::new();
    for twin in &scope.twins {
        if !twin.code.contains(&address) {
            continue;
        }
        let caller = Caller {
            function: twin.function.clone(),
            address,
            file: Some(twin.file.to_string()),
            line: Some(twin.line),
            twins: Vec::new(),
        };
        if !callers.contains(&caller) {
            callers.push(caller);
        }
    }
    callers
}

/// From the innermost.
fn scopes_at(source: &Source, address: u16) -> impl Iterator<Item = usize> {
    let scopes = &source.scopes;
    let innermost = scopes
        .iter()
        .rposition(|scope| scope.code.iter().any(|range| range.contains(&address)));
    std::iter::successors(innermost, |&index| scopes[index].parent)
}
