//! Objects to an image: join the symbols, drop what is unused, settle the addresses, encode.

mod image;
mod listing;
mod offsets;
mod placement;
mod report;
mod resolve;
mod symbol_file;

use vectrex_spec::memory;
use vectrex_spec::symbols::SymbolFile;

use crate::diagnostic::Diagnostic;
use crate::object::Object;

pub(crate) use resolve::is_linker_symbol;

/// Where a program goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Memory {
    pub rom_start: u16,
    pub rom_size: usize,
    pub ram_start: u16,
    pub ram_size: usize,
    /// What gaps in the image hold.
    pub fill: u8,
}

impl Memory {
    /// A plain cartridge, and the RAM that the BIOS leaves to its variables and stack.
    pub const CARTRIDGE: Self = Self {
        rom_start: 0,
        rom_size: memory::PLAIN_ROM_SIZE,
        ram_start: memory::CARTRIDGE_RAM.start,
        ram_size: memory::CARTRIDGE_RAM_SIZE,
        fill: 0xFF,
    };

    fn is_rom(&self, address: i32) -> bool {
        usize::try_from(address.saturating_sub(self.rom_start.into()))
            .is_ok_and(|offset| offset < self.rom_size)
    }
}

#[derive(Clone, Debug)]
pub struct Program {
    /// From the start of ROM to the last byte used.
    pub image: Vec<u8>,
    pub symbols: SymbolFile,
    pub listing: String,
    pub ram_used: usize,
    /// Those of the objects too.
    pub warnings: Vec<Diagnostic>,
}

/// Links objects in the order given.
///
/// ROM holds what is outside sections, then `start`, `code`, any other sections, `rodata`, and the
/// initial bytes of `rwdata`. RAM holds `rwdata` and `bss`. `s_NAME` and `l_NAME` are each
/// section's start and length, and `s_rwdata_load` is where those initial bytes are.
pub fn link(objects: &[Object], memory: &Memory) -> Result<Program, Vec<Diagnostic>> {
    let resolved = resolve::resolve(objects)?;
    let placement = placement::settle(&resolved, memory)?;
    let image = image::build(&placement, memory)?;

    let mut warnings = Vec::new();
    for object in objects {
        warnings.extend(object.warnings.iter().cloned());
    }
    warnings.extend(image.warnings.iter().cloned());

    Ok(Program {
        symbols: symbol_file::build(&placement, memory),
        listing: listing::write(&placement, &image),
        image: image.bytes,
        ram_used: placement.ram_used,
        warnings,
    })
}
