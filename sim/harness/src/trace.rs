//! A listing of the instructions as they run.

use std::io::{self, Write};
use std::ops::ControlFlow;

use vectrex_emulator::cpu::Registers;
use vectrex_emulator::{Observer, Probe};
use vectrex_spec::disassemble;

use crate::Session;
use crate::opcode::instruction_bytes;
use crate::symbols::Symbols;

/// An observer that writes a line for each instruction: the cycle, the registers before it, its
/// place and its text.
pub struct InstructionTrace<W> {
    out: W,
    symbols: Symbols,
    /// An observer cannot return an error, so it waits here for `finish`.
    error: Option<io::Error>,
}

impl<W: Write> InstructionTrace<W> {
    /// Uses the session's symbols.
    pub fn new(session: &Session, out: W) -> Self {
        InstructionTrace {
            out,
            symbols: session.symbols.clone(),
            error: None,
        }
    }

    /// Flushes. If a write failed, the trace has stopped the run, and this returns the error.
    pub fn finish(mut self) -> io::Result<()> {
        match self.error {
            Some(error) => Err(error),
            None => self.out.flush(),
        }
    }

    fn write_line(&mut self, probe: Probe<'_>) -> io::Result<()> {
        write!(self.out, "{:>9} ", probe.cycle())?;
        self.write_registers(probe.registers())?;

        let pc = probe.registers().pc;
        let place = self.symbols.name_of(pc).unwrap_or_default();
        write!(self.out, "{pc:04X} {place:<24} ")?;

        let bytes = instruction_bytes(probe, pc);
        let Some(instruction) = disassemble(&bytes, pc) else {
            return writeln!(self.out, "fcb   ${:02X} ; undocumented", bytes[0]);
        };
        match instruction
            .target
            .and_then(|target| self.symbols.name_of(target))
        {
            Some(name) => writeln!(self.out, "{instruction} ; {name}"),
            None => writeln!(self.out, "{instruction}"),
        }
    }

    fn write_registers(&mut self, registers: &Registers) -> io::Result<()> {
        let Registers { a, b, dp, cc, .. } = registers;
        let Registers { x, y, u, s, .. } = registers;
        write!(self.out, "A={a:02X} B={b:02X} ")?;
        write!(self.out, "X={x:04X} Y={y:04X} U={u:04X} S={s:04X} ")?;
        write!(self.out, "DP={dp:02X} CC={cc:02X} ")
    }
}

impl<W: Write> Observer for InstructionTrace<W> {
    fn instruction(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        if self.error.is_none() {
            self.error = self.write_line(probe).err();
        }
        match self.error {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        }
    }

    fn watches_polling(&self) -> bool {
        true
    }
}
