//! Which addresses hold the cartridge's instructions, to tell where a program went astray.

use vectrex_emulator::Probe;
use vectrex_spec::memory::{ADDRESSES, RAM, SYSTEM_ROM, VIA};
use vectrex_spec::symbols::SymbolKind;

use super::Names;
use crate::Session;
use crate::opcode::is_padding;
use crate::symbols::rom_end;

/// It is run on purpose, but counts as data, since its instruction has no mnemonic.
const BOUNDS_TRAP: &str = "vx.index_outside";

/// What the CPU is about to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// The cartridge's code, in one bank or another.
    Code,
    /// The BIOS, the RAM, or what only seems to be data.
    Unsure,
    /// Running this is surely a crash.
    Astray,
}

pub struct CodeMap {
    by_address: Vec<Ground>,
}

impl CodeMap {
    pub fn of(session: &Session) -> Self {
        let names = Names::of(session);
        let console = session.console();

        let mut by_address = vec![Ground::Unsure; ADDRESSES];
        by_address[..RAM.into()].fill(Ground::Astray);
        by_address[VIA.into()..SYSTEM_ROM.into()].fill(Ground::Astray);

        let rom = &mut by_address[..rom_end(console).into()];
        let mut mark = |start: u16, size: u16, ground: Ground| {
            let from_start = rom.iter_mut().skip(start.into());
            for known in from_start.take(size.into()) {
                *known = ground;
            }
        };

        // Only a build with `-g` is sure to have symbols for all of its code. But where there are
        // lines, what has none is most likely data.
        let symbols = || names.parts().iter().flat_map(|part| part.symbols.symbols());
        let lines = || names.parts().iter().flat_map(|part| part.symbols.lines());
        if names.build().is_none() {
            let has_lines = lines().any(|range| range.address < RAM);
            let unnamed = if has_lines {
                Ground::Unsure
            } else {
                Ground::Code
            };
            mark(0, u16::MAX, unnamed);
        }
        for range in lines() {
            mark(range.address, range.size, Ground::Code);
        }
        for symbol in symbols() {
            if symbol.kind == SymbolKind::Code || symbol.name == BOUNDS_TRAP {
                mark(symbol.address, symbol.size, Ground::Code);
            }
        }

        for address in console.cartridge_ram().into_iter().flatten() {
            by_address[usize::from(address)] = Ground::Unsure;
        }
        CodeMap { by_address }
    }

    #[inline]
    pub fn ground(&self, probe: Probe<'_>) -> Ground {
        let address = probe.registers().pc;
        match self.by_address[usize::from(address)] {
            // The map is of all banks at once, and one may be blank where another has code.
            Ground::Code if is_padding(probe, address) => Ground::Astray,
            ground => ground,
        }
    }
}
