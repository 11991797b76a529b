//! Objects to an image: join the symbols, drop what is unused, settle the addresses, encode.

mod banks;
mod debug_info;
mod image;
mod largest;
mod listing;
mod offsets;
mod placement;
mod report;
mod resolve;
mod symbol_file;

use vectrex_spec::debug::DebugFile;
use vectrex_spec::memory;
use vectrex_spec::symbols::SymbolFile;

use crate::diagnostic::Diagnostic;
use crate::object::Object;

pub(crate) use banks::bank_of_section;
pub use banks::{Banks, section_of_bank};
pub use debug_info::{DEBUG_COMMENT, DEBUG_HEADING};
pub(crate) use resolve::is_linker_symbol;

/// The section that comes first in ROM, for the header of gcc6809's programs. They call it
/// `.cartridge`, but in lwasm's syntax that is an ordinary name, which a program may be using.
pub const HEADER_SECTION: &str = "vx.header";

/// Where a program goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Memory {
    pub rom_start: u16,
    /// With banks, that of each.
    pub rom_size: usize,
    pub has_banks: bool,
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
        has_banks: false,
        ram_start: memory::CARTRIDGE_RAM.start,
        ram_size: memory::CARTRIDGE_RAM_SIZE,
        fill: 0xFF,
    };

    /// 48 KiB, all of which shows at once.
    pub const WIDE_CARTRIDGE: Self = Self {
        rom_size: memory::WIDE_ROM_SIZE,
        ..Self::CARTRIDGE
    };

    /// 64 KiB in two banks, which PB6 chooses.
    pub const BANKED_CARTRIDGE: Self = Self {
        has_banks: true,
        ..Self::CARTRIDGE
    };

    fn is_rom(&self, address: i32) -> bool {
        usize::try_from(address.saturating_sub(self.rom_start.into()))
            .is_ok_and(|offset| offset < self.rom_size)
    }
}

#[derive(Clone, Debug)]
pub struct Program {
    /// From the start of ROM to the last byte used. With banks, both of them whole.
    pub image: Vec<u8>,
    /// With banks, those that show at the start.
    pub symbols: SymbolFile,
    /// Those of every bank.
    pub debug: DebugFile,
    pub banks: Option<Banks>,
    pub listing: String,
    pub ram_used: usize,
    /// Those of the objects too.
    pub warnings: Vec<Diagnostic>,
}

/// Links objects in the order given.
///
/// ROM holds what is outside sections, then `vx.header`, `start`, `code`, any other sections,
/// `rodata`, and the initial bytes of `rwdata`. RAM holds `rwdata` and `bss`. `s_NAME` and `l_NAME`
/// are each section's start and length, and `s_rwdata_load` is where those initial bytes are.
///
/// With banks, each holds all of that, and then its own section, `bank0` or `bank1`.
pub fn link(objects: &[Object], memory: &Memory) -> Result<Program, Vec<Diagnostic>> {
    if memory.has_banks {
        // A misspelt bank may be why the program does not fit, so a failure has these too.
        let warnings = banks::misspelt_sections(objects);
        let linked = banks::with_gates(objects, memory)
            .and_then(|objects| link_as_they_are(&objects, memory));
        match linked {
            Ok(mut program) => {
                program.warnings.extend(warnings);
                Ok(program)
            }
            Err(errors) => Err([errors, warnings].concat()),
        }
    } else {
        link_as_they_are(objects, memory)
    }
}

fn link_as_they_are(objects: &[Object], memory: &Memory) -> Result<Program, Vec<Diagnostic>> {
    let resolved = resolve::resolve(objects)?;
    let placement = placement::settle(&resolved, memory)?;
    let image = image::build(&placement, memory)?;

    let mut warnings = Vec::new();
    for object in objects {
        warnings.extend(object.warnings.iter().cloned());
    }
    warnings.extend(image.warnings.iter().cloned());

    let mut debug = symbol_file::build(&placement, memory);
    let symbols = debug.at_start();
    if objects.iter().any(|object| object.debug_info) {
        debug_info::add(&placement, &mut debug).map_err(|error| vec![*error])?;
    }

    Ok(Program {
        symbols,
        debug,
        banks: memory.has_banks.then(|| Banks::of(&placement)),
        listing: listing::write(&placement, &image, memory),
        image: image.bytes,
        ram_used: placement.ram_used,
        warnings,
    })
}
