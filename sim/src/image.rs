//! `rotor image`: a cartridge as the contents of a chip.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::ValueEnum;
use rotor_chips::{Checksums, Chip, Format, Part};
use vectrex_emulator::Banking;

use crate::cartridge::{Cartridge, Origin};
use crate::files::{FileKind, Guard};
use crate::hardware::BankingName;
use crate::{files, tell};

const EXAMPLES: &str = "\
Examples:
  rotor image rotor --chip 27C256 -o rotor.bin
  rotor image game.bin --chip W27C512 -o game.hex";

pub const CHIP_HELP: &str =
    "2764, 27128, 27C256, 27C512, 28C256, SST39SF010A or SST39SF020A, or the name on the chip";
/// What the 6809 sees of a cartridge: of a plain one, and at most.
const PLAIN_WINDOW: usize = vectrex_spec::memory::PLAIN_ROM_SIZE;
const WIDE_WINDOW: usize = vectrex_spec::memory::WIDE_ROM_SIZE;

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    /// Raw bytes
    Bin,
    /// Intel HEX
    Hex,
    /// Motorola S-records
    Srec,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A bundled game's name, or a .bin or .vec file
    cart: PathBuf,
    #[arg(long, value_name = "NAME", help = CHIP_HELP)]
    chip: Part,
    /// The file's format [default: by its extension, or else bin]
    #[arg(long, ignore_case = true)]
    format: Option<FormatName>,
    /// How the ROM is wired [default: by its size]
    #[arg(long, value_name = "KIND", ignore_case = true)]
    banking: Option<BankingName>,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Print the size and the checksums as JSON
    #[arg(long)]
    json: bool,
}

/// Some linkers pad a plain game up to the addresses of its variables. None of that belongs in a
/// chip.
fn without_linker_padding(rom: &[u8], banking: Banking) -> &[u8] {
    if rom.len() <= WIDE_WINDOW || banking != Banking::Flat {
        return rom;
    }
    let upper = &rom[PLAIN_WINDOW..WIDE_WINDOW];
    &rom[..if upper.iter().all(|&byte| byte == upper[0]) {
        PLAIN_WINDOW
    } else {
        WIDE_WINDOW
    }]
}

/// The chip's contents. If the cartridge would not start or does not fit, says why and gives None.
pub fn contents(cartridge: &Cartridge, banking: Option<Banking>, chip: &Chip) -> Option<Vec<u8>> {
    let rom = without_linker_padding(
        &cartridge.rom,
        banking.unwrap_or_else(|| Banking::detect(&cartridge.rom)),
    );
    let image = cartridge.header(banking).and_then(|_| Ok(chip.image(rom)?));
    let image = image
        .inspect_err(|error| tell(format_args!("error: {error:#}")))
        .ok()?;
    if rom.len() > PLAIN_WINDOW {
        tell(format_args!(
            "note: {} is over 32 KiB, so it needs a board with the bank or address wiring for it",
            cartridge.name
        ));
    }
    Some(image)
}

pub fn describe(cartridge: &Cartridge, chip: &Chip, image: &[u8]) -> String {
    let Chip {
        name, size, wiring, ..
    } = chip;
    format!(
        "chip       {name}, {size} bytes ({wiring})\ncartridge  {}, {} bytes\nchecksums  {}\n",
        cartridge.name,
        cartridge.rom.len(),
        Checksums::of(image)
    )
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (cartridge, chip) = (
        crate::cartridge::load(Origin::of(&args.cart)?)?,
        args.chip.chip,
    );
    Guard::new(cartridge.origin.path()).claim(&args.output, FileKind::Rom)?;
    let Some(image) = contents(&cartridge, args.banking.map(Banking::from), chip) else {
        return Ok(ExitCode::FAILURE);
    };
    let named = Format::named_by(&args.output);
    let format = match args.format {
        None => named,
        Some(FormatName::Bin) => Format::Binary,
        Some(FormatName::Hex) => Format::IntelHex,
        Some(FormatName::Srec) if named == Format::SRecord32 => named,
        Some(FormatName::Srec) => Format::SRecord,
    };
    files::write(&args.output, format.encode(&image))?;
    let Checksums { sum, crc32 } = Checksums::of(&image);
    files::print(if args.json {
        let (sum, crc32) = (format!("{sum:08X}"), format!("{crc32:08X}"));
        format!(
            "{}\n",
            serde_json::json!({ "chip": chip.name, "bytes": chip.size, "sum": sum, "crc32": crc32 })
        )
    } else {
        format!(
            "{}wrote      {}\n",
            describe(&cartridge, chip, &image),
            args.output.display()
        )
    })?;
    Ok(ExitCode::SUCCESS)
}
