//! A listing of the instructions as they run.

use std::io::{self, Write};
use std::ops::ControlFlow;

use vectrex_emulator::cpu::Registers;
use vectrex_emulator::{Observer, Probe};
use vectrex_spec::disassemble;

use crate::Session;
use crate::effective_address::effective_address;
use crate::opcode::instruction_bytes;
use crate::symbols::{Site, Symbols, is_in_cartridge};

/// An observer that writes a line for each instruction: the cycle, the registers before it, its
/// place and its text; then the address that it uses, if its text does not give that, and its line
/// in the source. On a cartridge with banks, an address follows the bank, as in `1:0123`.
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
}

impl<W: Write> Observer for InstructionTrace<W> {
    fn instruction(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        if self.error.is_none() {
            self.error = write_line(&mut self.out, &mut self.symbols, probe).err();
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

fn write_line(out: &mut dyn Write, symbols: &mut Symbols, probe: Probe<'_>) -> io::Result<()> {
    write!(out, "{:>9} ", probe.cycle())?;
    write_registers(out, probe.registers())?;

    let pc = probe.registers().pc;
    if is_in_cartridge(pc) {
        symbols.look_from(Site::of(probe));
    }
    if let Some(bank) = probe.bank() {
        write!(out, "{bank}:")?;
    }
    let place = symbols.name_of(pc).unwrap_or_default();
    write!(out, "{pc:04X} {place:<24} ")?;

    let bytes = instruction_bytes(probe, pc);
    let Some(instruction) = disassemble(&bytes, pc) else {
        return writeln!(out, "fcb   ${:02X} ; undocumented", bytes[0]);
    };

    let mut remarks = Vec::new();
    match effective_address(probe, &instruction) {
        Some(address) => {
            let name = symbols.name_of(address).unwrap_or_default();
            remarks.push(format!("${address:04X} {name}").trim_end().to_owned());
        }
        None => remarks.extend(instruction.target.and_then(|to| symbols.name_of(to))),
    }
    if let Some((file, line)) = symbols.line_in(probe.bank(), pc)
        && is_in_cartridge(pc)
    {
        remarks.push(format!("{file}:{line}"));
    }

    if remarks.is_empty() {
        return writeln!(out, "{instruction}");
    }
    writeln!(out, "{instruction} ; {}", remarks.join(" ; "))
}

fn write_registers(out: &mut dyn Write, registers: &Registers) -> io::Result<()> {
    let Registers { a, b, dp, cc, .. } = registers;
    let Registers { x, y, u, s, .. } = registers;
    write!(out, "A={a:02X} B={b:02X} ")?;
    write!(out, "X={x:04X} Y={y:04X} U={u:04X} S={s:04X} ")?;
    write!(out, "DP={dp:02X} CC={cc:02X} ")
}
