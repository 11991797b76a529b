//! A listing of the instructions as they run.

use std::io::{self, Write};
use std::ops::ControlFlow;

use vectrex_emulator::cpu::Registers;
use vectrex_emulator::{Observer, Probe};
use vectrex_spec::disassemble;

use crate::Session;
use crate::symbols::Symbols;

/// An observer that writes a line for each instruction: the cycle, the registers before it, its
/// place and its text.
pub struct InstructionTrace<W> {
    out: W,
    symbols: Symbols,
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
        self.error.map_or_else(|| self.out.flush(), Err)
    }

    fn write_line(&mut self, probe: Probe<'_>) -> io::Result<()> {
        let Registers {
            a,
            b,
            x,
            y,
            u,
            s,
            pc,
            dp,
            cc,
        } = *probe.registers();
        write!(
            self.out,
            "{:>9} A={a:02X} B={b:02X} X={x:04X} Y={y:04X} U={u:04X} S={s:04X} ",
            probe.cycle()
        )?;
        write!(
            self.out,
            "DP={dp:02X} CC={cc:02X} {pc:04X} {:<24} ",
            self.name(pc).unwrap_or_default()
        )?;
        let bytes = [0, 1, 2, 3, 4].map(|offset| probe.peek(pc.wrapping_add(offset)));
        let Some(instruction) = disassemble(&bytes, pc) else {
            return writeln!(self.out, "fcb   ${:02X} ; undocumented", bytes[0]);
        };
        match instruction.target.and_then(|target| self.name(target)) {
            Some(name) => writeln!(self.out, "{instruction} ; {name}"),
            None => writeln!(self.out, "{instruction}"),
        }
    }

    fn name(&self, address: u16) -> Option<String> {
        Some(self.symbols.describe(address)).filter(|name| !name.starts_with('$'))
    }
}

impl<W: Write> Observer for InstructionTrace<W> {
    fn instruction(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        if self.error.is_none() {
            self.error = self.write_line(probe).err();
        }
        if self.error.is_some() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn watches_polling(&self) -> bool {
        true
    }
}
