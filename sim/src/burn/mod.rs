//! `rotor burn`: check a cartridge, write it to a chip, and read it back.

mod device;
mod minipro;

use std::io::BufRead;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use rotor_chips::{ERASED, Part};
use vectrex_harness::check::{Finding, Kind, Severity};

use crate::cartridge::Origin;
use crate::check::{self, Exercise};
use crate::{files, image, switched, tell};
use minipro::{Installed, Minipro};

const EXAMPLES: &str = "\
Examples:
  rotor burn rotor --chip W27C512 --dry-run
  rotor burn game.bin --chip AT27C256R

Give the name as it is printed on the chip: programming voltages differ between makes.";

/// Simulated consoles to try the cartridge on.
const CONSOLES: u32 = 200;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A bundled game's name, a .bin, .vec or .zip file, or a level file or folder
    cart: PathBuf,
    #[arg(long, value_name = "NAME", help = image::CHIP_HELP)]
    chip: Part,
    /// minipro's name for the chip, if we choose wrongly (`minipro -L 27C256` lists them)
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

/// A fragile picture does no harm, and the burner's own console may well draw it right.
fn stops_burning(finding: &Finding) -> bool {
    finding.severity == Severity::Fault && finding.kind != Kind::Fragile
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let cartridge = args.exercise.hardware.cartridge(Origin::of(&args.cart)?)?;
    let banking = args.exercise.hardware.options(&cartridge).banking;
    let cartridges = &switched::games_in(cartridge, banking);
    let Some(image) = image::contents(cartridges, banking, args.chip.chip) else {
        return Ok(ExitCode::FAILURE);
    };

    let mut has_faults = false;
    for cartridge in cartridges {
        let report = args.exercise.check(cartridge, CONSOLES)?;
        files::print(check::describe(&report, &cartridge.name)? + "\n")?;
        has_faults |= report.findings.iter().any(stops_burning);
    }
    if has_faults && !args.force {
        return fail(
            "nothing was written, because the check found faults: mend them, or use --force",
        );
    }

    let installed = Installed::find()?;
    if !args.dry_run {
        Installed::require(installed.as_ref())?;
    }
    let known = installed
        .map(|installed| installed.devices)
        .unwrap_or_default();
    let device = match device::choose(&args.chip, args.device.as_deref(), &known) {
        Ok(device) => device,
        Err(why) => return fail(why),
    };
    let minipro = Minipro::new(&device.name, args.chip.chip.is_protected)?;

    let folder = tempfile::Builder::new()
        .prefix("rotor-burn-")
        .tempdir()
        .context("cannot make a temporary folder")?;
    let before = folder.path().join("before.bin");
    let written = folder.path().join("image.bin");
    let read = folder.path().join("read-back.bin");

    files::print(image::describe(cartridges, args.chip.chip, &image))?;
    if device.must_be_blank {
        files::print(format!("is blank?  {}\n", minipro.read(&before)))?;
    }
    files::print(format!("write      {}\n", minipro.write(&written)))?;
    files::print(format!("read back  {}\n", minipro.read(&read)))?;
    for doubt in &device.doubts {
        tell(format_args!("note: {doubt}"));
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

    let image = image.bytes;
    if device.must_be_blank
        && let Err(why) = check_blank(&minipro, &before, &image)?
    {
        return fail(why);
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

/// Writing can only turn a 1 to a 0. So a chip will do if it is blank, or if an earlier try at the
/// same image was cut short. The inner error says why it will not.
fn check_blank(minipro: &Minipro, file: &Path, image: &[u8]) -> Result<Result<(), String>> {
    if let Err(why) = minipro.read(file).run()? {
        return Ok(Err(why));
    }
    let held = files::read(file)?;

    let used = held.iter().filter(|&&byte| byte != ERASED).count();
    let is_in_the_way = |(&held, &wanted): (&u8, &u8)| wanted & !held != 0;
    if let Some(first) = held.iter().zip(image).position(is_in_the_way) {
        return Ok(Err(format!(
            "nothing was written, because the chip is not blank: {used} of its bytes are in use, \
             and ${first:04X} cannot take the image. Erase it under UV light if it has a window; \
             one without can be written only once"
        )));
    }

    if used > 0 {
        tell("note: the chip is not blank, but what it holds agrees with the image");
    }
    Ok(Ok(()))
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
