//! Assembling the free BIOS.

use std::path::Path;

use vectrex_asm::{Diagnostic, Memory, Options};

use crate::{Error, Rom, files};

/// Whatever is not provided holds an opcode that stops the CPU, so that a jump there can be
/// reported.
const HALT: u8 = 0x14;
const SYSTEM_ROM: Memory = Memory {
    rom_start: 0xE000,
    rom_size: 0x2000,
    ram_start: 0xC800,
    ram_size: 0,
    fill: HALT,
};

/// `cart` is the folder that holds `bios/`.
pub fn build_bios(cart: &Path) -> Result<Rom, Error> {
    let folder = cart.join("bios");
    let mut load = |name: &str, _from: &str| {
        files::read(&folder.join(name))
            .map(|bytes| (format!("cart/bios/{name}"), bytes))
            .map_err(|e| e.to_string())
    };
    let (name, root) = load("bios.asm", "").map_err(Error::Unavailable)?;
    let fault = |faults: Vec<Diagnostic>| {
        Error::Source(
            faults
                .iter()
                .map(|fault| fault.render(false) + "\n")
                .collect(),
        )
    };
    let text = rotor_files::decode(&root);
    let object =
        vectrex_asm::assemble(&name, &text, &Options::default(), &mut load).map_err(fault)?;
    let program = vectrex_asm::link(&[object], &SYSTEM_ROM).map_err(fault)?;
    if !program.warnings.is_empty() {
        return Err(fault(program.warnings));
    }
    let (image, symbols, listing) = (program.image, program.symbols.to_string(), program.listing);
    Ok(Rom {
        image,
        symbols,
        listing,
        ..Rom::default()
    })
}
