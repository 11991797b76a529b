//! `rotor check`: whether a cartridge is ready for a console.

use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use vectrex_harness::check::{Finding, Plan, Report, Severity};
use vectrex_spec::memory::CARTRIDGE_RAM_SIZE;

use crate::cartridge::{Cartridge, Origin};
use crate::hardware::{Hardware, read_script};
use crate::{files, tell};

const EXAMPLES: &str = "\
Examples:
  rotor check rotor
  rotor check game.bin --frames 15000 --seed 2
  rotor check game.bin --script play.txt --bios original.bin --json

Exit status: 0 nothing or only advice, 1 faults, 2 bad usage or unreadable input.";

const NOT_PLAYED: &str = "not one frame was played, so only the header was checked";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A bundled game's name, or a .bin or .vec file
    cart: PathBuf,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    exercise: Exercise,
}

/// How a cartridge is played while it is checked.
#[derive(clap::Args)]
pub struct Exercise {
    /// Play each run for N x 30,000 cycles from the cartridge's start [default: 3000, or until the
    /// script ends]
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// Work the controllers as this file says [default: at random]
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Choose other random input, and other noise in RAM
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Runs from power-on; one after a warm reset follows
    #[arg(
        long,
        value_name = "N",
        default_value_t = Plan::default().power_ons,
        value_parser = clap::value_parser!(u32).range(1..)
    )]
    power_ons: u32,
    #[command(flatten)]
    pub hardware: Hardware,
}

impl Exercise {
    pub fn check(&self, cartridge: &Cartridge) -> Result<Report> {
        let bios = crate::cartridge::load_bios(self.hardware.bios.as_deref())?;
        let mut plan = Plan::default();
        plan.options = self.hardware.options(cartridge);
        plan.script = self.script.as_deref().map(read_script).transpose()?;
        plan.seed = self.seed.or(plan.options.ram_seed).unwrap_or_default();
        (plan.frames, plan.power_ons) = (self.frames, self.power_ons);
        let symbols: Vec<&str> = cartridge.symbols.as_deref().into_iter().collect();
        vectrex_harness::check::check(&cartridge.rom, &bios.image, &symbols, &plan)
            .with_context(|| format!("cannot check {}", cartridge.name))
    }
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let cartridge = args.exercise.hardware.cartridge(Origin::of(&args.cart)?)?;
    let report = args.exercise.check(&cartridge)?;
    if args.json && report.frames == 0 && report.findings.is_empty() {
        tell(format_args!("note: {NOT_PLAYED}"));
    }
    files::print(if args.json {
        serde_json::to_string(&report)? + "\n"
    } else {
        describe(&report, &cartridge.name)?
    })?;
    Ok(if report.has_faults() {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    })
}

pub fn describe(report: &Report, name: &str) -> Result<String> {
    let mut text = String::new();
    for finding in &report.findings {
        describe_finding(finding, &mut text)?;
    }
    let Report {
        frames,
        worst_frame_cycles,
        rom_bytes,
        ram_bytes,
        stack_bytes,
        frames_without_intensity,
        ..
    } = *report;
    if frames > 0 {
        let used: Vec<String> = report
            .hardware_access
            .iter()
            .map(|access| format!("{} (${:04X})", access.name, access.register))
            .collect();
        let hardware = if used.is_empty() {
            "only through the BIOS".into()
        } else {
            used.join(", ")
        };
        writeln!(text, "frames played  {frames}")?;
        writeln!(text, "worst frame    {worst_frame_cycles} of 30000 cycles")?;
        writeln!(text, "ROM            {rom_bytes} bytes")?;
        writeln!(
            text,
            "RAM            {ram_bytes} bytes of variables and {stack_bytes} of stack, of \
             {CARTRIDGE_RAM_SIZE}"
        )?;
        writeln!(text, "hardware       {hardware}")?;
    }
    if frames_without_intensity > 0 {
        writeln!(
            text,
            "intensity      not set for {frames_without_intensity} frames on end; \
             on a console it fades"
        )?;
    }
    let faults = report
        .findings
        .iter()
        .filter(|finding| finding.severity == Severity::Fault)
        .count();
    match (faults, report.findings.len() - faults) {
        (0, 0) if frames == 0 => writeln!(text, "{name}: {NOT_PLAYED}")?,
        (0, 0) => writeln!(text, "{name}: no findings")?,
        (faults, advice) => writeln!(
            text,
            "{name}: {faults} fault{}, {advice} to consider",
            if faults == 1 { "" } else { "s" }
        )?,
    }
    Ok(text)
}

fn describe_finding(finding: &Finding, text: &mut String) -> std::fmt::Result {
    let Finding {
        kind,
        message,
        address,
        run,
        frame,
        count,
        ..
    } = finding;
    let severity = if finding.severity == Severity::Fault {
        "fault"
    } else {
        "advice"
    };
    write!(text, "{severity}[{kind}]: {message}\n  at ${address:04X}")?;
    if let Some(function) = &finding.function {
        write!(text, " in {function}")?;
    }
    if let (Some(file), Some(line)) = (&finding.file, finding.line) {
        write!(text, " ({file}:{line})")?;
    }
    match (run, count) {
        (0, _) => writeln!(text, "\n"),
        (_, 1) => writeln!(text, ", in frame {frame} of run {run}\n"),
        _ => writeln!(
            text,
            ", {count} times, first in frame {frame} of run {run}\n"
        ),
    }
}
