//! `rotor image`: one cartridge or several as the contents of a chip.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use rotor_chips::{Checksums, Chip, Format, Layout, Line, Part};
use serde_json::json;
use vectrex_emulator::Banking;

use crate::cartridge::{Cartridge, Origin};
use crate::files::{FileKind, Guard};
use crate::hardware::BankingName;
use crate::{files, switched, tell};

const EXAMPLES: &str = "\
Examples:
  rotor image rotor --chip 27C256 -o rotor.bin
  rotor image game.bin --chip W27C512 -o game.hex
  rotor image rotor numeris timewaste labyrinth --chip 27C010 -o four.bin";

pub const CHIP_HELP: &str = "The name on the chip, or 2764, 27128, 27C256, 27C512, 28C256, 29C256, \
                             27C010, 27C020, 27C040, SST39SF010A, SST39SF020A or SST39SF040";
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
    /// A bundled game's name, or a .bin, .vec or .zip file. Several go one in each 32 KiB bank, for
    /// a board with switches
    #[arg(required = true, value_name = "CART")]
    carts: Vec<PathBuf>,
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
    if upper.iter().all(|&byte| byte == upper[0]) {
        return &rom[..PLAIN_WINDOW];
    }
    &rom[..WIDE_WINDOW]
}

/// What goes into a chip.
pub struct Image {
    pub bytes: Vec<u8>,
    layout: Layout,
}

/// If a cartridge would not start or they do not fit, says why and gives None.
pub fn contents(cartridges: &[Cartridge], banking: Option<Banking>, chip: &Chip) -> Option<Image> {
    let image = lay_out(cartridges, banking, chip);
    let image = image.inspect_err(|error| tell(format_args!("error: {error:#}")));
    image.ok()
}

fn lay_out(cartridges: &[Cartridge], banking: Option<Banking>, chip: &Chip) -> Result<Image> {
    let mut roms = Vec::new();
    for cartridge in cartridges {
        cartridge.header(banking)?;
        let banking = banking.unwrap_or_else(|| Banking::detect(&cartridge.rom));
        let rom = without_linker_padding(&cartridge.rom, banking);

        let layout = match banking {
            _ if rom.len() <= PLAIN_WINDOW => Layout::Plain,
            Banking::Flat => Layout::Wide,
            Banking::TwoBanks => Layout::TwoBanks,
            _ => Layout::FourBanks,
        };
        if cartridges.len() == 1 {
            let bytes = chip.image(rom)?;
            return Ok(Image { bytes, layout });
        }

        ensure!(
            layout == Layout::Plain,
            "{} has {} bytes, so it needs a chip of its own: switches choose among banks \
             of 32 KiB",
            cartridge.name,
            rom.len()
        );
        roms.push(rom);
    }

    Ok(Image {
        bytes: chip.image_of_several(&roms)?,
        layout: Layout::Switched { roms: roms.len() },
    })
}

pub fn describe(cartridges: &[Cartridge], chip: &Chip, image: &Image) -> String {
    let mut text = format!("chip       {}, {} bytes\n", chip.name, chip.size);
    text += &format!(
        "wiring     {}\n",
        chip.wiring(image.layout).join("\n           ")
    );

    if let [cartridge] = cartridges {
        text += &format!(
            "cartridge  {}, {} bytes\n",
            cartridge.name,
            cartridge.rom.len()
        );
    } else {
        text += &switch_table(cartridges, chip);
    }
    text += &format!("checksums  {}\n", Checksums::of(&image.bytes));
    if cartridges.iter().any(has_service_screen) {
        text += "           of the whole chip; the service screen sums only the game's own bytes\n";
    }
    text
}

fn has_service_screen(cartridge: &Cartridge) -> bool {
    let rom = &cartridge.rom;
    crate::packs::family(rom).is_some() || rom == rotor_cart::COLLECTION.rom
}

/// Each setting of the switches, as the number of its bank, and what it starts.
fn settings(cartridges: &[Cartridge]) -> impl Iterator<Item = (usize, &Cartridge)> {
    (0..cartridges.len().next_power_of_two()).zip(cartridges.iter().cycle())
}

fn level(line: Line, bank: usize) -> &'static str {
    if line.is_high_for(bank) {
        "high"
    } else {
        "low"
    }
}

/// The highest line comes first, so that the rows count in binary.
fn switch_table(cartridges: &[Cartridge], chip: &Chip) -> String {
    let switches = chip.switches(cartridges.len());
    let mut text = String::from("switches   ");
    for line in switches.iter().rev() {
        text += &format!("A{:<5}", line.number);
    }
    text += "starts\n";

    for (bank, cartridge) in settings(cartridges) {
        text += "           ";
        for &line in switches.iter().rev() {
            text += &format!("{:<6}", level(line, bank));
        }
        text += &format!("{}\n", cartridge.name);
    }
    text
}

fn to_json(cartridges: &[Cartridge], chip: &Chip, image: &Image) -> serde_json::Value {
    let Checksums { sum, crc32 } = Checksums::of(&image.bytes);
    let mut report = json!({
        "chip": chip.name,
        "bytes": chip.size,
        "sum": format!("{sum:08X}"),
        "crc32": format!("{crc32:08X}"),
    });

    if let Layout::Switched { roms } = image.layout {
        let setting = |(bank, cartridge): (usize, &Cartridge)| {
            let mut setting = json!({ "cartridge": cartridge.name });
            for line in chip.switches(roms) {
                setting[format!("A{}", line.number)] = level(line, bank).into();
            }
            setting
        };
        report["switches"] = settings(cartridges).map(setting).collect();
    }
    report
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let chip = args.chip.chip;
    let banking = args.banking.map(Banking::from);
    let mut cartridges = Vec::new();
    for cart in &args.carts {
        let cartridge = crate::cartridge::load(Origin::of(cart)?)?;
        cartridges.extend(switched::games_in(cartridge, banking));
    }

    let inputs = cartridges
        .iter()
        .filter_map(|cartridge| cartridge.origin.path());
    Guard::new(inputs).claim(&args.output, FileKind::Rom)?;
    let Some(image) = contents(&cartridges, banking, chip) else {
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
    files::write(&args.output, format.encode(&image.bytes))?;

    files::print(if args.json {
        format!("{}\n", to_json(&cartridges, chip, &image))
    } else {
        let description = describe(&cartridges, chip, &image);
        format!("{description}wrote      {}\n", args.output.display())
    })?;
    Ok(ExitCode::SUCCESS)
}
