//! Names for addresses, from any number of symbol and debug files. The file that was added first
//! wins.
//!
//! With banks, or with several programs on one cartridge, what an address means depends on where
//! the CPU is. So names are looked up from a *viewpoint*.

use std::sync::Arc;

use vectrex_emulator::{Banking, Console, Probe};
use vectrex_spec::debug::{self, Build, DebugFile, Part, Program};
use vectrex_spec::entries::entry;
use vectrex_spec::memory::WIDE_ROM_SIZE;
use vectrex_spec::symbols::{Symbol, SymbolFile, SymbolKind};

use crate::Error;

/// The compiler puts this before every name from C.
const C_PREFIX: char = '_';

/// An address, and the bank that showed there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Site {
    pub bank: Option<u8>,
    pub address: u16,
}

impl Site {
    /// That of the next instruction.
    pub fn of(probe: Probe<'_>) -> Self {
        let address = probe.registers().pc;
        let bank = probe.bank().filter(|_| is_in_cartridge(address));
        Site { bank, address }
    }
}

pub(crate) fn is_in_cartridge(address: u16) -> bool {
    usize::from(address) < WIDE_ROM_SIZE
}

/// The first address that is past the ROM in every bank.
pub(crate) fn rom_end(console: &Console) -> u16 {
    let size = match console.banking() {
        Banking::Flat => console.rom().len().min(WIDE_ROM_SIZE),
        _ => WIDE_ROM_SIZE,
    };
    size as u16
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Symbols {
    /// Shared, so that a session is cheap to clone.
    parts: Arc<Vec<Part>>,
    /// The cartridge's latest instruction.
    viewpoint: Site,
    pub build: Option<Arc<Build>>,
}

/// The name as C spells it.
pub(crate) fn plain_name(symbol: &Symbol) -> &str {
    symbol.name.strip_prefix(C_PREFIX).unwrap_or(&symbol.name)
}

fn parse(text: &str) -> Result<DebugFile, Box<dyn std::error::Error>> {
    let first_word = text.trim_start_matches('\u{FEFF}').trim_start();
    if first_word.starts_with(debug::MAGIC) {
        return Ok(text.parse()?);
    }
    let part = Part {
        symbols: text.parse::<SymbolFile>()?,
        ..Part::default()
    };
    Ok(DebugFile {
        parts: vec![part],
        build: None,
    })
}

impl Symbols {
    pub fn add(&mut self, text: &str, rom: &[u8]) -> Result<(), Error> {
        let file = parse(text).map_err(|error| Error::Symbols(error.to_string()))?;
        if let Some(build) = file.build {
            if build.rom_crc32 != crc32fast::hash(rom) {
                let stale = "the debug file is of another build: run `vxcc -g` again, or delete it";
                return Err(Error::Symbols(stale.into()));
            }
            self.build = Some(build.into());
        }
        Arc::make_mut(&mut self.parts).extend(file.parts);
        Ok(())
    }

    pub fn viewpoint(&self) -> Site {
        self.viewpoint
    }

    pub fn look_from(&mut self, viewpoint: Site) {
        self.viewpoint = viewpoint;
    }

    pub fn seen_from(&self, viewpoint: Site) -> Symbols {
        Symbols {
            viewpoint,
            ..self.clone()
        }
    }

    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The one that is running, on a cartridge of several.
    pub fn program(&self) -> Option<&Program> {
        self.in_view().find_map(|part| part.program.as_ref())
    }

    fn in_view(&self) -> impl Iterator<Item = &Part> {
        self.holding_at(self.viewpoint.address)
    }

    fn holding_at(&self, address: u16) -> impl Iterator<Item = &Part> {
        let bank = self.viewpoint.bank;
        self.parts
            .iter()
            .filter(move |part| part.holds_at(bank, address))
    }

    /// An address in ROM is its own program's, and one in RAM that of the program which is running.
    fn naming(&self, address: u16) -> impl Iterator<Item = &Part> {
        if is_in_cartridge(address) {
            self.holding_at(address)
        } else {
            self.holding_at(self.viewpoint.address)
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Symbol> {
        self.in_view().flat_map(|part| part.symbols.symbols())
    }

    pub fn of_kind(&self, kind: SymbolKind) -> impl Iterator<Item = &Symbol> {
        self.all().filter(move |symbol| symbol.kind == kind)
    }

    /// Takes a C name or, failing that, an assembly label. It may be in a bank that is hidden, but
    /// not in another program. Also gives its bank, if it is in only one.
    pub fn get(&self, name: &str) -> Result<(&Symbol, Option<u8>), Error> {
        let find = |label: &str| {
            let of_sole_program = self.parts.iter().filter(|part| part.program.is_none());
            let mut parts = self.in_view().chain(of_sole_program);
            parts.find_map(|part| Some((part.symbols.get(label)?, part.bank)))
        };

        let found = find(&format!("{C_PREFIX}{name}")).or_else(|| find(name));
        found.ok_or_else(|| Error::UnknownName(name.into()))
    }

    pub fn containing(&self, address: u16) -> Option<&Symbol> {
        self.naming(address)
            .find_map(|part| part.symbols.containing(address))
    }

    pub fn line_at(&self, address: u16) -> Option<(&str, u32)> {
        self.line_in(self.viewpoint.bank, address)
    }

    pub fn line_in(&self, bank: Option<u8>, address: u16) -> Option<(&str, u32)> {
        let mut parts = self.parts.iter().filter(|part| part.shows_in(bank));
        parts.find_map(|part| part.symbols.line_at(address))
    }

    /// Whether the compiler or the linker supplied this instruction. They put the names of their
    /// own files in angle brackets.
    pub fn is_library(&self, site: Site) -> bool {
        let line = self.line_in(site.bank, site.address);
        line.is_some_and(|(file, _)| file.starts_with('<'))
    }

    /// `main`, `main+12` or `Wait_Recal`.
    pub fn name_of(&self, address: u16) -> Option<String> {
        if let Some(entry) = entry(address) {
            return Some(entry.name.into());
        }

        let symbol = self.containing(address)?;
        let name = plain_name(symbol);
        match address - symbol.address {
            0 => Some(name.into()),
            offset => Some(format!("{name}+{offset}")),
        }
    }

    /// Its name, or else as in `$0123`.
    pub fn describe(&self, address: u16) -> String {
        self.name_of(address)
            .unwrap_or_else(|| format!("${address:04X}"))
    }
}
