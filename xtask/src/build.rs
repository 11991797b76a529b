//! `cargo xtask build`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use rotor_rom::{Dialect, Memory, Optimisation, Recipe, Rom, Toolchain, files};

use crate::{Verdict, project};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Compiler {
    /// Our own
    #[default]
    Vxcc,
    /// Real CMOC and lwasm, from PATH
    Cmoc,
}

#[derive(clap::Args, Default)]
#[command(
    after_help = "Examples:\n  cargo xtask build\n  cargo xtask build rotor --toolchain cmoc"
)]
pub struct Arguments {
    /// Folders of cart, such as `rotor` [default: all]
    games: Vec<String>,
    /// The compiler to build with
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    toolchain: Compiler,
    /// Compile as ISO C, not with CMOC's byte arithmetic
    #[arg(long)]
    c99: bool,
    /// vxcc's optimisation level
    #[arg(short = 'O', value_name = "LEVEL", value_parser = clap::value_parser!(u8).range(0..=2))]
    optimisation: Option<u8>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Verdict> {
    let cart = project("cart");
    let known = rotor_rom::games(&cart)?;
    let wanted = Vec::from_iter(arguments.games.iter().map(|game| game.to_lowercase()));
    if let Some(unknown) = wanted.iter().find(|game| !known.contains(game)) {
        bail!(
            "there is no game named {unknown:?}; the games are {}",
            known.join(", ")
        );
    }
    let dialect = if arguments.c99 {
        Dialect::C99
    } else {
        Dialect::Cmoc
    };
    let optimisation = match arguments.optimisation {
        Some(0) => Optimisation::None,
        Some(1) => Optimisation::Basic,
        _ => Optimisation::Full,
    };
    let (toolchain, folder) = match arguments.toolchain {
        Compiler::Vxcc => (
            Toolchain::Vxcc {
                dialect,
                optimisation,
            },
            "generated",
        ),
        Compiler::Cmoc if arguments.c99 || arguments.optimisation.is_some() => {
            bail!("--c99 and -O are for vxcc alone")
        }
        Compiler::Cmoc => (Toolchain::Cmoc, "cmoc"),
    };
    for game in known
        .iter()
        .filter(|game| wanted.is_empty() || wanted.contains(game))
    {
        let work = project(&format!("target/cart/{folder}/{game}"));
        let rom = rotor_rom::build_game(&Recipe {
            cart: &cart,
            game,
            toolchain,
            work: &work,
            trial_levels: None,
        })?;
        rom.warnings
            .iter()
            .try_for_each(|warning| writeln!(out, "warning: {warning}"))?;
        let path = files::shown(&store(game, &rom)?);
        let Memory {
            rom_size, ram_size, ..
        } = Memory::CARTRIDGE;
        let (size, ram, stack) = (rom.image.len(), rom.ram_used, ram_size - rom.ram_used);
        writeln!(
            out,
            "{path}: ROM {size} of {rom_size} bytes, RAM {ram} of {ram_size} ({stack} left for the stack)"
        )?;
    }
    writeln!(
        out,
        "{}",
        files::shown(&store("bios", &rotor_rom::build_bios(&cart)?)?)
    )?;
    Ok(Verdict::Fine)
}

/// Writes the image last, so that a simulator watching it finds the new symbols.
pub fn store(name: &str, rom: &Rom) -> Result<PathBuf> {
    let image = project(&format!("target/cart/{name}.bin"));
    files::write(&image.with_extension("lst"), &rom.listing)?;
    files::write(&image.with_extension("sym"), &rom.symbols)?;
    files::write(&image, &rom.image)?;
    Ok(image)
}
