//! Plays a cartridge for the checks: several runs, with random input or with a script.

use fastrand::Rng;
use vectrex_emulator::{CLOCK_HZ, Controller, Drawing, FRAME_CYCLES, Options, Point};

use super::parallel::on_all_cores;
use super::{Checker, Kind, Report};
use crate::session::LONGEST_BOOT;
use crate::{Error, Player, Script, Session, Step};

/// A minute.
const RANDOM_FRAMES: u32 = 3000;
/// Random input is held for this many frames on average.
const FRAMES_PER_INPUT: u8 = 8;

/// Each holds a console and a checker until those before it have ended.
const MOST_RUNS_AT_ONCE: usize = 64;

/// How to exercise a cartridge. Start from the default and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// Each run ends this many times 30,000 cycles after the cartridge starts. None is 3,000, or
    /// the script's length.
    pub frames: Option<u32>,
    /// Input for each run, from power-on. Without one, input is random.
    pub script: Option<Script>,
    /// Chooses the random input and the noise in RAM.
    pub seed: u64,
    /// Runs from power-on, each with other noise. One more follows a warm reset.
    pub power_ons: u32,
    /// The console. Its `ram_seed` is not used.
    pub options: Options,
    /// How many simulated consoles to judge the pictures on.
    pub consoles: u32,
}

impl Default for Plan {
    fn default() -> Self {
        Plan {
            frames: None,
            script: None,
            seed: 0,
            power_ons: 3,
            options: Options::default(),
            consoles: 0,
        }
    }
}

impl Plan {
    /// From the cartridge's start. None if a run lasts as long as its script.
    fn cycles_per_run(&self) -> Option<u64> {
        let frames = match self.script {
            Some(_) => self.frames?,
            None => self.frames.unwrap_or(RANDOM_FRAMES),
        };
        Some(u64::from(frames) * FRAME_CYCLES)
    }
}

/// Plays a cartridge and reports what it found. `symbols` are the texts of symbol files.
///
/// The power-ons share all cores, and the report is the same on any number of them.
pub fn check(rom: &[u8], bios: &[u8], symbols: &[&str], plan: &Plan) -> Result<Report, Error> {
    let mut seeds = Rng::with_seed(plan.seed);
    let mut power_on = |run: u32| -> Result<Bench, Error> {
        let mut options = plan.options.clone();
        options.ram_seed = Some(seeds.u64(..));

        let mut session = Session::with_options(rom, bios, &options)?;
        for text in symbols {
            session.add_symbols(text)?;
        }
        Ok(Bench {
            run,
            session,
            random: seeds.fork(),
        })
    };

    let first = power_on(1)?;
    let session = first.session.clone();
    let mut checker = Checker::new(&session);
    if !checker.can_start {
        return Ok(checker.report(&session));
    }
    checker.try_consoles(plan.consoles);

    let fresh = checker.clone();
    let mut play = |batch: Vec<Bench>| {
        for played in on_all_cores(batch, &|bench| bench.play(plan, fresh.clone())) {
            checker.absorb(played);
        }
    };
    let mut batch = vec![first];
    for run in 2..=plan.power_ons {
        if batch.len() == MOST_RUNS_AT_ONCE {
            play(std::mem::take(&mut batch));
        }
        batch.push(power_on(run)?);
    }
    play(batch);
    Ok(checker.report(&session))
}

/// How a run began.
#[derive(Clone, Copy, PartialEq)]
enum Start {
    PowerOn,
    WarmReset,
}

/// A console under test, and the source of its random input.
struct Bench {
    /// Counted from 1.
    run: u32,
    session: Session,
    random: Rng,
}

impl Bench {
    /// The last run from power-on is followed by one from a warm reset.
    fn play(mut self, plan: &Plan, mut checker: Checker) -> Checker {
        checker.log().run = self.run;
        self.run(plan, Start::PowerOn, &mut checker);

        if self.run >= plan.power_ons {
            self.session.reset();
            checker.log().run += 1;
            self.run(plan, Start::WarmReset, &mut checker);
        }
        checker
    }

    /// Plays until the time is up, the script ends or fails, or the CPU locks up or goes astray.
    fn run(&mut self, plan: &Plan, start: Start, checker: &mut Checker) {
        let Bench {
            session, random, ..
        } = self;

        session.set_drawing(Drawing::Lit);
        // Only a script looks at the calls.
        session.record_calls(plan.script.is_some());

        let mut player = plan.script.clone().map(Player::new);
        let length = plan.cycles_per_run();
        let reset_at = session.console().cycle();
        let mut booted_at = None;
        loop {
            match player.as_mut().map(|player| player.advance(session)) {
                None => vary_input(session, random),
                Some(Ok(Step::Screenshot(_) | Step::Print(_))) => continue,
                Some(Ok(Step::Done)) if length.is_none() && booted_at.is_some() => return,
                Some(Ok(Step::Done | Step::Frame)) => {}
                // What the run before saved may change what a script sees.
                Some(Err(_)) if start == Start::WarmReset => return,
                Some(Err(error)) => {
                    checker
                        .log()
                        .fault(Kind::Script, || format!("the script failed at {error}"));
                    return;
                }
            }

            let was_locked_up = session.locked_up_at().is_some();
            checker.next_frame(session);
            if checker.is_astray() {
                return;
            }
            let now = session.console().cycle();

            if booted_at.is_none() && session.has_booted() {
                booted_at = Some(now);
            }
            match booted_at {
                Some(booted_at) => {
                    let is_time_up = length.is_some_and(|length| now - booted_at >= length);
                    if is_time_up || was_locked_up {
                        return;
                    }
                }
                None if now - reset_at > LONGEST_BOOT => {
                    let seconds = LONGEST_BOOT / CLOCK_HZ;
                    checker.log().fault(Kind::Header, || {
                        format!("the BIOS did not start the cartridge in {seconds} s")
                    });
                    return;
                }
                None => {}
            }
        }
    }
}

/// Call this before each frame.
fn vary_input(session: &mut Session, random: &mut Rng) {
    if random.u8(..FRAMES_PER_INPUT) != 0 {
        return;
    }
    let controllers = [random_controller(random), random_controller(random)];
    session.console_mut().set_controllers(controllers);

    // A pen sees nothing in the dark, so it goes to something that was drawn.
    if session.console().has_pen() {
        let place: Option<Point> = random.choice(session.strokes()).map(|stroke| stroke.to);
        session.console_mut().set_pen(place);
    }
}

/// Mostly one thing at a time, as a player would, with button 4 often, since it starts most games.
fn random_controller(random: &mut Rng) -> Controller {
    let x = random_axis(random);
    let y = random_axis(random);

    let any_buttons = random.u8(..16);
    let buttons = match random.usize(..12) {
        0 => Controller::button(1).buttons,
        1 => Controller::button(2).buttons,
        2 => Controller::button(3).buttons,
        3 | 4 => Controller::button(4).buttons,
        5 => any_buttons,
        _ => 0,
    };
    Controller { x, y, buttons }
}

fn random_axis(random: &mut Rng) -> i8 {
    let anywhere = random.i8(..);
    match random.usize(..7) {
        0 => i8::MIN,
        1 => i8::MAX,
        2 => anywhere,
        _ => 0,
    }
}
