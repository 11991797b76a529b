//! Building with real CMOC, which checks no sizes itself.

use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

use vectrex_asm::Memory;

use crate::game::Sources;
use crate::{Error, Rom, files};

const HOW_TO_GET_IT: &str = "`cmoc` is not on PATH. Build and install LWTOOLS (http://www.lwtools.ca), then CMOC \
    (http://sarrazip.com/dev/cmoc.html) with ./configure && make && make install. Or leave out --toolchain: the \
    default compiler needs no installing.";

pub(crate) fn build(sources: &Sources, work: &Path) -> Result<Rom, Error> {
    let mut command = Command::new("cmoc");
    command.current_dir(work).args([
        "--vectrex",
        "-O2",
        "-Werror",
        "--intermediate",
        "-o",
        "game.bin",
    ]);
    command.args(sources.defines.iter().map(|name| format!("-D{name}")));
    for folder in &sources.include_folders {
        command.arg("-I").arg(folder);
    }
    let output = command
        .args(&sources.files)
        .output()
        .map_err(|error| match error.kind() {
            ErrorKind::NotFound => Error::Unavailable(HOW_TO_GET_IT.into()),
            _ => Error::Unavailable(format!("cannot run cmoc: {error}")),
        })?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        return Err(Error::Source(format!("cmoc failed:\n{said}")));
    }

    let image = files::read(&work.join("game.bin"))?;
    let listing = String::from_utf8_lossy(&files::read(&work.join("game.map"))?).into_owned();
    let ram_used = listing.lines().filter_map(length_in_ram).sum();
    let Memory {
        rom_size, ram_size, ..
    } = Memory::CARTRIDGE;
    if image.len() > rom_size || ram_used > ram_size {
        let used = format!(
            "{} bytes of ROM, of {rom_size}, and {ram_used} of RAM, of {ram_size}",
            image.len()
        );
        return Err(Error::Source(format!(
            "CMOC's build does not fit: it takes {used}"
        )));
    }
    let ends = [
        image.len(),
        usize::from(Memory::CARTRIDGE.ram_start) + ram_used,
    ];
    Ok(Rom {
        symbols: symbol_file(&listing, ends),
        image,
        listing,
        ram_used,
        ..Rom::default()
    })
}

/// From lines of lwlink's map such as `Symbol: _main (main.o) = 0123`. Each runs to the next, or to
/// its memory's end.
fn symbol_file(map: &str, [rom_end, ram_end]: [usize; 2]) -> String {
    let symbol = |line| match Vec::from_iter(str::split(line, ' '))[..] {
        ["Symbol:", name, _, "=", address] if name.starts_with('_') => {
            Some((usize::from_str_radix(address, 16).ok()?, name))
        }
        _ => None,
    };
    let mut symbols = Vec::from_iter(map.lines().filter_map(symbol));
    symbols.sort_unstable();
    let mut file = String::from("vectrex-symbols 1\n");
    for (index, &(address, name)) in symbols.iter().enumerate() {
        let (kind, end) = if address < rom_end {
            ("code", rom_end)
        } else {
            ("variable", ram_end)
        };
        let size = symbols
            .get(index + 1)
            .map_or(end, |next| next.0.min(end))
            .saturating_sub(address);
        file += &format!("symbol {address:04X} {size} {kind} {name}\n");
    }
    file
}

/// From a line of lwlink's map such as `Section: bss (main.o) load at C880, length 0004`.
fn length_in_ram(line: &str) -> Option<usize> {
    let rest = line
        .strip_prefix("Section: bss ")
        .or(line.strip_prefix("Section: rwdata "))?;
    usize::from_str_radix(rest.rsplit(' ').next()?, 16).ok()
}
