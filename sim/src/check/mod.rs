//! `rotor check`: whether a cartridge is ready for a console.

mod sheet;

use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use vectrex_emulator::FRAME_CYCLES;
use vectrex_harness::check::{Consoles, Finding, Kind, Plan, Report, Severity};
use vectrex_spec::memory::CARTRIDGE_RAM_SIZE;

use crate::cartridge::{Cartridge, Origin};
use crate::files::{FileKind, Guard};
use crate::hardware::{Hardware, read_script};
use crate::{files, sources, tell};

const EXAMPLES: &str = "\
Examples:
  rotor check rotor
  rotor check game.bin --frames 15000 --seed 2
  rotor check game.bin --consoles 200 --sheet worst.png
  rotor check game.bin --script play.txt --bios original.bin --json

Exit status: 0 nothing or only advice, 1 faults, 2 bad usage or unreadable input.";

const MOST_CONSOLES: i64 = 10_000;

const NOT_PLAYED: &str = "not one frame was played, so only the header was checked";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A bundled game's name, a .bin, .vec or .zip file, or a level file or folder
    cart: PathBuf,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Write the worst pictures from those consoles to this PNG file
    #[arg(long, value_name = "FILE", requires = "consoles")]
    sheet: Option<PathBuf>,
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
    /// Also draw the pictures on N simulated consoles, each with its own analog faults
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=MOST_CONSOLES))]
    consoles: Option<u32>,
    #[command(flatten)]
    pub hardware: Hardware,
}

impl Exercise {
    /// `usual_consoles` are tried unless `--consoles` gives a number.
    pub fn check(&self, cartridge: &Cartridge, usual_consoles: u32) -> Result<Report> {
        sources::warn_of_changes(cartridge);

        let bios = crate::cartridge::load_bios(self.hardware.bios.as_deref())?;
        let mut plan = Plan::default();
        plan.options = self.hardware.options(cartridge);
        plan.script = self.script.as_deref().map(read_script).transpose()?;
        plan.seed = self.seed.or(plan.options.ram_seed).unwrap_or_default();
        plan.frames = self.frames;
        plan.power_ons = self.power_ons;
        plan.consoles = self.consoles.unwrap_or(usual_consoles);

        let symbols: Vec<&str> = cartridge.symbols.as_deref().into_iter().collect();
        vectrex_harness::check::check(&cartridge.rom, &bios.image, &symbols, &plan)
            .with_context(|| format!("cannot check {}", cartridge.name))
    }

    fn inputs(&self, cartridge: &Cartridge) -> Vec<PathBuf> {
        let mut paths: Vec<PathBuf> = self.hardware.inputs().collect();
        paths.extend(self.script.clone());
        paths.extend(cartridge.origin.path().map(PathBuf::from));
        paths
    }
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let cartridge = args.exercise.hardware.cartridge(Origin::of(&args.cart)?)?;
    let banking = args.exercise.hardware.options(&cartridge).banking;
    let games = crate::switched::games_in(cartridge.clone(), banking).len();
    anyhow::ensure!(
        games == 1,
        "{} is a chip's image of {games} games, for a board with switches: check each game, or \
         all with `rotor burn --dry-run`",
        cartridge.name
    );

    let mut guard = Guard::new(args.exercise.inputs(&cartridge));
    if let Some(path) = &args.sheet {
        guard.claim(path, FileKind::Png)?;
    }

    let report = args.exercise.check(&cartridge, 0)?;
    if let Some(path) = &args.sheet {
        let worst = report
            .consoles
            .as_ref()
            .map(|consoles| &consoles.worst_pictures[..]);
        files::write(path, sheet::draw(worst.unwrap_or_default()).to_png())?;
    }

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
    if report.frames > 0 {
        describe_figures(report, &mut text)?;
    }

    let is_fault = |finding: &&Finding| finding.severity == Severity::Fault;
    let faults = report.findings.iter().filter(is_fault).count();
    let advice = report.findings.len() - faults;
    let verdict = match (faults, advice) {
        (0, 0) if report.frames == 0 => NOT_PLAYED.into(),
        (0, 0) => "no findings".into(),
        (1, _) => format!("1 fault, {advice} to consider"),
        _ => format!("{faults} faults, {advice} to consider"),
    };
    writeln!(text, "{name}: {verdict}")?;
    Ok(text)
}

fn describe_figures(report: &Report, text: &mut String) -> std::fmt::Result {
    let Report {
        frames,
        worst_frame_cycles,
        ram_bytes,
        stack_bytes,
        frames_without_intensity,
        ..
    } = *report;
    writeln!(text, "frames played  {frames}")?;
    writeln!(
        text,
        "worst frame    {worst_frame_cycles} of {FRAME_CYCLES} cycles"
    )?;
    writeln!(text, "ROM            {}", rom_size(report))?;
    writeln!(
        text,
        "RAM            {ram_bytes} bytes of variables and {stack_bytes} of stack, of \
         {CARTRIDGE_RAM_SIZE}"
    )?;
    writeln!(text, "hardware       {}", hardware_used(report))?;

    if let Some(consoles) = &report.consoles {
        let Consoles {
            tried, worst_mm, ..
        } = consoles;
        let good = tried - consoles.fragile;
        writeln!(
            text,
            "consoles       good on {good} of {tried}; nothing lands over {worst_mm:.1} mm from \
             its place"
        )?;
    }
    if frames_without_intensity > 0 {
        writeln!(
            text,
            "intensity      not set for {frames_without_intensity} frames on end; \
             on a console it fades"
        )?;
    }
    Ok(())
}

fn hardware_used(report: &Report) -> String {
    if report.hardware_access.is_empty() {
        return "only through the BIOS".into();
    }
    let accesses = report.hardware_access.iter();
    let names: Vec<_> = accesses
        .map(|access| format!("{} (${:04X})", access.name, access.register))
        .collect();
    names.join(", ")
}

fn rom_size(report: &Report) -> String {
    if report.bank_bytes.is_empty() {
        return format!("{} bytes", report.rom_bytes);
    }
    let banks = report.bank_bytes.iter().enumerate();
    let sizes: Vec<_> = banks
        .map(|(bank, bytes)| format!("{bytes} bytes in bank {bank}"))
        .collect();
    sizes.join(", ")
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
    if let Some(bank) = finding.bank {
        write!(text, " of bank {bank}")?;
    }
    if let Some(function) = &finding.function {
        write!(text, " in {function}")?;
    }
    if let (Some(file), Some(line)) = (&finding.file, finding.line) {
        write!(text, " ({file}:{line})")?;
    }
    match (run, count) {
        (0, _) => writeln!(text)?,
        _ if *count == 1 || *kind == Kind::Fragile => {
            writeln!(text, ", in frame {frame} of run {run}")?;
        }
        _ => writeln!(text, ", {count} times, first in frame {frame} of run {run}")?,
    }

    for caller in finding.backtrace.iter().skip(1) {
        writeln!(text, "  from {caller}")?;
    }
    writeln!(text)
}
