//! `cargo xtask build`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use rotor_rom::{Dialect, Optimisation, Recipe, Rom, Toolchain, files};

use crate::levels::Proof;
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
pub struct Arguments {
    /// [default: all]
    games: Vec<String>,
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
        bail!("there is no game named {unknown:?}; the games are {}", known.join(", "));
    }
    let dialect = if arguments.c99 { Dialect::C99 } else { Dialect::Cmoc };
    let optimisation = match arguments.optimisation {
        Some(0) => Optimisation::None,
        Some(1) => Optimisation::Basic,
        _ => Optimisation::Full,
    };
    let (toolchain, folder) = match arguments.toolchain {
        Compiler::Vxcc => (Toolchain::Vxcc { dialect, optimisation }, "generated"),
        Compiler::Cmoc if arguments.c99 || arguments.optimisation.is_some() => bail!("--c99 and -O are for vxcc alone"),
        Compiler::Cmoc => (Toolchain::Cmoc, "cmoc"),
    };
    for game in known.iter().filter(|game| wanted.is_empty() || wanted.contains(game)) {
        let work = project(&format!("target/cart/{folder}/{game}"));
        let rom = rotor_rom::build_game(&Recipe { cart: &cart, game, toolchain, work: &work, trial_levels: None })?;
        rom.warnings.iter().try_for_each(|warning| writeln!(out, "warning: {warning}"))?;
        let path = files::shown(&store(game, &rom)?);
        let (size, stack) = (rom.image.len(), 874 - rom.ram_used);
        writeln!(out, "{path}: ROM {size} of 32768 bytes, RAM {} of 874 ({stack} left for the stack)", rom.ram_used)?;
    }
    writeln!(out, "{}", files::shown(&store("bios", &rotor_rom::build_bios(&cart)?)?))?;
    Ok(Verdict::Fine)
}

/// Builds ROTOR with these proved levels alone. Gives the ROM's path, and copies of the files with their deals.
pub fn trial(proofs: &[&Proof]) -> Result<(PathBuf, Vec<PathBuf>)> {
    let work = project("target/cart/generated/rotor-trial");
    let mut levels = Vec::new();
    for file in proofs.iter().filter_map(|proof| proof.completed_file()) {
        levels.push(work.join(format!("level-{}.toml", levels.len() + 1)));
        files::write(&levels[levels.len() - 1], file)?;
    }
    let (cart, toolchain) = (&project("cart"), Toolchain::default());
    let rom =
        rotor_rom::build_game(&Recipe { cart, game: "rotor", toolchain, work: &work, trial_levels: Some(&levels) })?;
    Ok((store("rotor-trial", &rom)?, levels))
}

/// Writes the image last, so that a simulator watching it finds the new symbols.
fn store(name: &str, rom: &Rom) -> Result<PathBuf> {
    let image = project(&format!("target/cart/{name}.bin"));
    files::write(&image.with_extension("lst"), &rom.listing)?;
    files::write(&image.with_extension("sym"), &rom.symbols)?;
    files::write(&image, &rom.image)?;
    Ok(image)
}
