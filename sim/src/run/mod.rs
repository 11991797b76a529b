//! `rotor run`: a cartridge without a window.

mod crash;
mod outputs;
mod report;
mod stall;
mod watchers;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use rotor_player::{missing_device, missing_device_note};
use vectrex_display::{HEIGHTS, ImagerView, Look, Tube};
use vectrex_emulator::{Drawing, FRAME_CYCLES};
use vectrex_harness::inspect::Expression;
use vectrex_harness::{Player, Step};

use crate::cartridge::{Machine, Origin};
use crate::hardware::{Hardware, warn_of_line};
use crate::interrupt::Interrupt;
use crate::save_file::SaveFile;
use crate::{files, overlay, sources, tell};
use crash::Replay;
use outputs::Outputs;
use report::{Failure, Report};
use stall::StallWatch;
use watchers::Watchers;

const EXAMPLES: &str = "\
Examples:
  rotor run rotor --frames 500 --png title.png
  rotor run game.bin --script test.txt
  rotor run game.bin --frames 300 --from 298 --trace
  rotor run game.bin --frames 1000 --script play.txt --profile
  rotor run game.bin --script play.txt --writes lives
  rotor run best.rec --gif best.gif --overlay auto

A script, for a game of your own:
  wait until text \"READY\"
  press 4
  hold left for 20
  wait 1.5s
  expect lives == 3
  print rocks[0].y
  expect budget 30000
  screenshot level.png";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Trace {
    /// Each frame's BIOS calls, with their arguments
    Calls,
    /// Every instruction, with registers and symbols
    Instructions,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A bundled game's name, a .bin, .vec or .zip file, a level file or folder, a state or a
    /// recording; or none, for the game in the BIOS that --bios gives
    cart: PathBuf,
    /// Run N x 30,000 cycles, which is N / 50 seconds [default: until the script ends]
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// Work the controllers and check expectations as this file says
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Print the result as JSON; a trace then goes to standard error
    #[arg(long)]
    json: bool,
    /// List what the cartridge does
    #[arg(long, value_name = "WHAT", num_args = 0..=1, default_missing_value = "calls")]
    trace: Option<Trace>,
    /// List each write to this variable, element or address, with its line; may be repeated
    #[arg(long, value_name = "NAME", value_parser = Expression::place)]
    writes: Vec<Expression>,
    /// Give the cycles of each function and BIOS routine, in the mean and the worst frame
    #[arg(long)]
    profile: bool,
    /// Start the trace, writes, profile, GIF and WAV after N x 30,000 cycles
    #[arg(long, value_name = "N", default_value_t = 0)]
    from: u32,
    /// Write the last whole picture
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    png: Option<PathBuf>,
    /// Write its strokes
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    svg: Option<PathBuf>,
    /// Write an animation
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    gif: Option<PathBuf>,
    /// Write the sound
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    wav: Option<PathBuf>,
    /// Write the RAM at the end, $C800-$CBFF
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    ram: Option<PathBuf>,
    /// Write the state at the end, to go on from later
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    state: Option<PathBuf>,
    /// Keep the save chip and the high score in this file [default: start blank, and keep nothing]
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    saves: Option<PathBuf>,
    /// The height of pictures, in pixels
    #[arg(
        long,
        value_name = "N",
        default_value_t = 836,
        help_heading = "Picture"
    )]
    height: usize,
    /// none, auto, or a PNG or TOML file
    #[arg(
        long,
        value_name = "WHICH",
        default_value = "none",
        help_heading = "Picture"
    )]
    overlay: PathBuf,
    /// Even white lines, with no glow
    #[arg(long, help_heading = "Picture")]
    plain: bool,
    /// How to show a game for the 3D imager: colour, anaglyph or side-by-side
    #[arg(
        long,
        value_name = "VIEW",
        default_value = "colour",
        help_heading = "Picture"
    )]
    imager_view: ImagerView,
    #[command(flatten)]
    hardware: Hardware,
}

impl Args {
    /// A recording is its own script.
    fn script_path(&self) -> &Path {
        self.script.as_ref().unwrap_or(&self.cart)
    }
}

pub fn run(args: &Args) -> Result<ExitCode> {
    ensure!(
        HEIGHTS.contains(&args.height),
        "--height must be from {} to {}",
        HEIGHTS.start(),
        HEIGHTS.end()
    );
    let mut machine = args
        .hardware
        .start(Origin::of(&args.cart)?, args.script.as_deref())?;
    ensure!(
        args.frames.is_some() || machine.script.is_some(),
        "say how long to run, with --frames N or --script FILE"
    );
    sources::warn_of_changes(&machine.cartridge);

    let overlay = overlay::choose(&args.overlay, &machine.cartridge)?;
    let tube = |machine: &Machine| {
        let of_game = overlay::of_running_game(&args.overlay, machine);
        Tube::with(
            args.height,
            Look {
                plain: args.plain,
                imager_view: args.imager_view,
                ..Look::default()
            },
            of_game.as_ref().or(overlay.as_ref()),
        )
    };

    let mut outputs = Outputs::claim(args, &machine.cartridge)?;
    let mut saves = None;
    if let Some(path) = &args.saves {
        let file = SaveFile::new(path.clone(), &machine);
        let ledger = file.load_into(&mut machine)?;
        saves = Some((file, ledger));
    }
    machine.session.set_drawing(Drawing::Lit);

    // Only these two files are open for long.
    let interrupt = if args.gif.is_some() || args.wav.is_some() {
        Interrupt::catch()?
    } else {
        Interrupt::default()
    };
    let first_tube = args.gif.is_some().then(|| tube(&machine));
    let mut watchers = Watchers::new(args, &mut machine.session, first_tube)?;
    let mut report = play(
        args,
        &mut machine,
        &mut watchers,
        &mut outputs,
        &interrupt,
        tube,
    )?;
    report.writes = watchers.take_writes();
    report
        .notes
        .extend(watchers.note_on_lines(&machine.session));
    let profile = watchers.finish(&mut machine.session)?;
    report.finish(&machine.session, profile);

    outputs.write_final(&machine, || tube(&machine))?;
    if let Some((file, ledger)) = &mut saves {
        let console = machine.session.console();
        ledger.notice_end(console);
        report.notes.extend(file.flush(ledger, console)?);
    }

    for note in &report.notes {
        tell(format_args!("note: {note}"));
    }
    files::print(if args.json {
        serde_json::to_string(&report)? + "\n"
    } else {
        report.to_string()
    })?;
    let Some(failure) = &report.failure else {
        return Ok(ExitCode::SUCCESS);
    };
    failure.tell(args.script_path());
    Ok(ExitCode::FAILURE)
}

/// Runs until the time is up, the script ends or fails, or the cartridge crashes.
fn play(
    args: &Args,
    machine: &mut Machine,
    watchers: &mut Watchers,
    outputs: &mut Outputs,
    interrupt: &Interrupt,
    tube: impl Fn(&Machine) -> Tube,
) -> Result<Report> {
    // Power-on is cycle 0, though the reset sequence has already run.
    let start = if machine.resumed {
        machine.session.console().cycle()
    } else {
        0
    };
    let end = args
        .frames
        .map_or(u64::MAX, |frames| start + u64::from(frames) * FRAME_CYCLES);
    let watch_from = start + u64::from(args.from) * FRAME_CYCLES;

    let as_it_began = Replay {
        session: machine.session.clone(),
        script: machine.script.clone(),
    };
    let mut player = machine.script.take().map(Player::new);
    let mut report = Report::default();
    let mut stall = StallWatch::default();
    report.failure = loop {
        interrupt.check()?;
        let session = &mut machine.session;
        let step = player.as_mut().map(|player| player.advance(session));
        for warning in player.iter_mut().flat_map(Player::take_warnings) {
            warn_of_line(args.script_path(), &warning);
        }
        match step {
            Some(Err(error)) => {
                break Some(Failure::of_script(error.line, error.message));
            }
            Some(Ok(Step::Screenshot(path))) => {
                let mut tube = tube(machine);
                outputs.write_screenshot(path.as_ref(), tube.draw(machine.session.strokes()))?;
                continue;
            }
            Some(Ok(Step::Print(line))) => {
                watchers.print(&line)?;
                report.printed.push(line);
                continue;
            }
            Some(Ok(Step::Done)) if args.frames.is_none() => break None,
            _ => {}
        }

        let watched = session.console().cycle() >= watch_from;
        let frame = if watched {
            watchers.run_frame(session, end)?
        } else {
            watchers.run_unwatched(session, end)
        };
        if let Some(crash) = as_it_began.explain_crash(session) {
            break Some(crash);
        }
        let Some(frame) = frame else {
            let message = "the time given with --frames ran out before this line".into();
            break player
                .and_then(|player| player.unfinished_line())
                .map(|line| Failure::of_script(line, message));
        };
        report.count(frame);
        stall.notice(frame, &machine.session);
    };

    report.notes.extend(machine.stray_jump_note());
    let device = missing_device(&machine.session);
    report.notes.extend(device.map(missing_device_note));
    if machine.session.locked_up_at().is_none() {
        report.notes.extend(stall.note(&machine.session));
    }

    // The last instruction may run a few cycles over.
    report.cycles = machine.session.console().cycle().min(end) - start;
    Ok(report)
}
