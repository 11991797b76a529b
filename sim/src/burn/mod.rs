//! `rotor burn`: check a cartridge, write it to a chip, and read it back.

mod minipro;

use std::io::BufRead;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use rotor_chips::Part;

use crate::cartridge::Origin;
use crate::check::{self, Exercise};
use crate::{files, image, tell};
use minipro::Minipro;

const EXAMPLES: &str = "\
Examples:
  rotor burn rotor --chip W27C512 --dry-run
  rotor burn game.bin --chip AT27C256R

Give the name as it is printed on the chip: programming voltages differ between makes.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A bundled game's name, or a .bin or .vec file
    cart: PathBuf,
    #[arg(long, value_name = "NAME", help = image::CHIP_HELP)]
    chip: Part,
    /// minipro's name for the chip, if ours is wrong (`minipro -L 27C256` lists them)
    #[arg(long, value_name = "NAME")]
    device: Option<String>,
    /// Stop before writing
    #[arg(long)]
    dry_run: bool,
    /// Do not ask before writing
    #[arg(short, long)]
    yes: bool,
    /// Write even if the check finds faults
    #[arg(long)]
    force: bool,
    #[command(flatten, next_help_heading = "Check")]
    exercise: Exercise,
}

fn fail(message: impl std::fmt::Display) -> Result<ExitCode> {
    tell(format_args!("error: {message}"));
    Ok(ExitCode::FAILURE)
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let cartridge = args.exercise.hardware.cartridge(Origin::of(&args.cart)?)?;
    let banking = args.exercise.hardware.options(&cartridge).banking;
    let Some(image) = image::contents(&cartridge, banking, args.chip.chip) else {
        return Ok(ExitCode::FAILURE);
    };
    let report = args.exercise.check(&cartridge)?;
    files::print(check::describe(&report, &cartridge.name)? + "\n")?;
    if report.has_faults() && !args.force {
        return fail(
            "nothing was written, because the check found faults: mend them, or use --force",
        );
    }

    let folder = tempfile::Builder::new()
        .prefix("rotor-burn-")
        .tempdir()
        .context("cannot make a temporary folder")?;
    let (written, read) = (
        folder.path().join("image.bin"),
        folder.path().join("read-back.bin"),
    );
    let mut minipro = Minipro::new(
        args.device.as_deref().unwrap_or(&args.chip.device),
        args.chip.chip.is_protected,
    );
    if !args.dry_run {
        minipro.find()?;
    }
    files::print(image::describe(&cartridge, args.chip.chip, &image))?;
    files::print(format!(
        "write      {}\nread back  {}\n",
        minipro.write(&written),
        minipro.read(&read)
    ))?;
    if args.chip.maker_is_assumed && args.device.is_none() {
        tell(format_args!(
            "note: the make is taken to be {}; give the full name on the chip, \
             since programming voltages differ",
            args.chip.device
        ));
    }
    if args.dry_run {
        files::print(
            "Dry run: nothing was written. `rotor image` makes that image as a file to keep.\n",
        )?;
        return Ok(ExitCode::SUCCESS);
    }
    if !args.yes && !confirm()? {
        return fail("nothing was written");
    }

    files::write(&written, &image)?;
    for step in [minipro.write(&written), minipro.read(&read)] {
        if let Err(why) = step.run()? {
            return fail(why);
        }
    }
    match difference(&image, &files::read(&read)?) {
        Some(difference) => fail(format_args!(
            "{difference}. Clean its pins, erase it and try again"
        )),
        None => {
            files::print(format!(
                "Written: all {} bytes read back the same.\n",
                image.len()
            ))?;
            Ok(ExitCode::SUCCESS)
        }
    }
}

fn confirm() -> Result<bool> {
    files::print("Put the chip in the programmer, notch towards pin 1. Write it? [y/N] ")?;
    let mut answer = String::new();
    std::io::stdin()
        .lock()
        .read_line(&mut answer)
        .context("cannot read the answer")?;
    Ok(["y", "yes"].contains(&answer.trim().to_ascii_lowercase().as_str()))
}

fn difference(written: &[u8], read: &[u8]) -> Option<String> {
    if read.len() != written.len() {
        return Some(format!(
            "the chip gave back {} bytes, not {}",
            read.len(),
            written.len()
        ));
    }
    let mut wrong = (0..read.len()).filter(|&address| read[address] != written[address]);
    let first = wrong.next()?;
    Some(format!(
        "the chip differs from the image in {} of its bytes, \
         first at ${first:04X} (${:02X}, not ${:02X})",
        wrong.count() + 1,
        read[first],
        written[first]
    ))
}
