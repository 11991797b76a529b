//! How deep the stack gets, and whether it grows into variables.

use vectrex_emulator::{Probe, RAM_SIZE};
use vectrex_spec::memory::{CARTRIDGE_RAM, RAM};
use vectrex_spec::symbols::SymbolKind;

use super::log::Log;
use super::memory::ram_offset;
use super::report::Kind;
use crate::symbols::Symbols;

/// Pushes, and the BIOS's scratch bytes, reach this far below the S that an instruction starts
/// with.
const SCRATCH: u16 = 20;

#[derive(Clone)]
pub(super) struct Stack {
    symbols: Symbols,
    /// Bytes that the symbols name, or that the program has used away from the stack.
    variables: [bool; RAM_SIZE],
    pub deepest: u16,
    top: u16,
    pointer: u16,
    /// The last instruction was `lds`.
    loading: bool,
}

impl Stack {
    pub fn new(symbols: &Symbols) -> Self {
        let mut variables = [false; RAM_SIZE];
        for symbol in symbols
            .all()
            .filter(|symbol| symbol.kind == SymbolKind::Variable)
        {
            (symbol.address..symbol.address.saturating_add(symbol.size))
                .filter_map(ram_offset)
                .for_each(|offset| variables[offset] = true);
        }
        Stack {
            symbols: symbols.clone(),
            variables,
            deepest: 0,
            top: 0,
            pointer: 0,
            loading: false,
        }
    }

    pub fn start(&mut self, pointer: u16) {
        (self.top, self.pointer) = (pointer, pointer);
    }

    pub fn variable_bytes(&self) -> usize {
        CARTRIDGE_RAM
            .filter(|address| self.variables[usize::from(address - RAM)])
            .count()
    }

    pub fn holds(&self, address: u16) -> bool {
        (self.pointer.saturating_sub(SCRATCH)..self.top).contains(&address)
    }

    fn has_reached(&self, address: u16) -> bool {
        (self.top.saturating_sub(self.deepest)..self.top).contains(&address)
    }

    /// What was stack before does not count: programs get away with pointers to locals that have
    /// gone.
    pub fn note_use(&mut self, address: u16) {
        if CARTRIDGE_RAM.contains(&address) && !self.holds(address) && !self.has_reached(address) {
            self.variables[usize::from(address - RAM)] = true;
        }
    }

    pub fn instruction(&mut self, probe: Probe<'_>, log: &mut Log) {
        let (pc, now) = (probe.registers().pc, probe.registers().s);
        let before = std::mem::replace(&mut self.pointer, now);
        if self.loading {
            self.relocate(now);
        } else if now < before && before - now < RAM_SIZE as u16 && ram_offset(before).is_some() {
            self.deepest = self.deepest.max(self.top.saturating_sub(now));
            let is_taken = |address: &u16| {
                *address < CARTRIDGE_RAM.start
                    || ram_offset(*address).is_some_and(|offset| self.variables[offset])
            };
            if let Some(address) = (now..before).rev().find(is_taken) {
                log.fault(Kind::StackOverflow, || {
                    let victim = self
                        .symbols
                        .containing(address)
                        .map(|_| format!("`{}`", self.symbols.describe(address)));
                    let victim = victim
                        .as_deref()
                        .unwrap_or(if address < CARTRIDGE_RAM.start {
                            "the BIOS's variables"
                        } else {
                            "a variable"
                        });
                    format!(
                        "the stack is {} bytes deep, and grows into {victim} at ${address:04X}",
                        self.top.saturating_sub(now)
                    )
                });
            }
        }
        self.loading = matches!(probe.peek16(pc), 0x10CE | 0x10DE | 0x10EE | 0x10FE);
    }

    /// S was loaded. Unless that only restores it, the program has made a new stack, perhaps in a
    /// named buffer.
    fn relocate(&mut self, pointer: u16) {
        if pointer == self.top || self.has_reached(pointer) {
            return;
        }
        self.top = pointer;
        if let Some(buffer) = self.symbols.containing(pointer.wrapping_sub(1)) {
            (buffer.address..pointer)
                .filter_map(ram_offset)
                .for_each(|offset| self.variables[offset] = false);
        }
    }
}
