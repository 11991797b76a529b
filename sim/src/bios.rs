//! `rotor bios`.

use std::path::PathBuf;

use anyhow::Result;

use crate::files::Guard;

const EXAMPLE: &str = "\
Example:
  rotor bios -o mame-roms/vectrex/exec_rom.bin

To play a cartridge file that is called bios, give its path: rotor ./bios";

#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Args {
    /// The ROM file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub fn write(args: &Args) -> Result<()> {
    rotor_designer::claim_rom(Guard::default(), &args.output)?;
    Ok(rotor_files::update(&args.output, rotor_cart::BIOS)?)
}
