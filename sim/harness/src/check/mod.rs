//! Checks for what works in an emulator and fails on a console.
//!
//! [`check`] plays a cartridge by a [`Plan`]. A test that plays by itself runs its frames through a
//! [`Checker`].

mod beam;
mod bios_calls;
mod header;
mod log;
mod memory;
mod monitor;
mod report;
mod stack;
mod timing;

use vectrex_emulator::{Controller, Drawing, FRAME_CYCLES, Options};

use crate::session::LONGEST_BOOT;
use crate::{Error, Frame, LockUp, Player, Script, Session, Step};
use monitor::Monitor;
pub use report::{Finding, HardwareAccess, Kind, Report, Severity};

const RANDOM_FRAMES: u32 = 3000;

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
}

impl Default for Plan {
    fn default() -> Self {
        Plan {
            frames: None,
            script: None,
            seed: 0,
            power_ons: 3,
            options: Options::default(),
        }
    }
}

/// Plays a cartridge and reports what it found. `symbols` are the texts of symbol files.
pub fn check(rom: &[u8], bios: &[u8], symbols: &[&str], plan: &Plan) -> Result<Report, Error> {
    let mut rng = fastrand::Rng::with_seed(plan.seed);
    let mut power_on = || {
        let mut options = plan.options.clone();
        options.ram_seed = Some(rng.u64(..));
        let mut session = Session::with_options(rom, bios, &options)?;
        symbols
            .iter()
            .try_for_each(|text| session.add_symbols(text))?;
        Ok::<_, Error>((session, rng.fork()))
    };
    let (mut session, mut input) = power_on()?;
    let mut checker = Checker::new(&session);
    if checker.can_start {
        for run in 1..=plan.power_ons.max(1) {
            if run > 1 {
                (session, input) = power_on()?;
            }
            checker.play(&mut session, plan, &mut input, true);
        }
        session.reset();
        // What the first run saved may change what a script sees.
        checker.play(&mut session, plan, &mut input, false);
    }
    Ok(checker.report(&session))
}

/// Watches the frames that are run through it. It must see the session from power-on, or from a
/// reset.
#[derive(Clone)]
pub struct Checker {
    monitor: Monitor,
    pictures: beam::Pictures,
    can_start: bool,
}

impl Checker {
    /// Checks the header at once.
    pub fn new(session: &Session) -> Self {
        let (rom, banking) = (session.console().rom(), session.console().banking());
        let mut monitor = Monitor::new(rom, banking, &session.symbols);
        let can_start = header::check(banking.boot_bank(rom), &mut monitor.log);
        Checker {
            monitor,
            pictures: beam::Pictures::default(),
            can_start,
        }
    }

    /// Like [`Session::next_frame`]. The session must be drawing.
    pub fn next_frame(&mut self, session: &mut Session) -> Frame {
        let before = (session.console().clone(), self.monitor.log.site);
        let was_running = self.monitor.running;
        self.monitor.log.frame = session.frame().number + 1;
        let was_locked_up = session.lock_up().is_some();
        session.run_until(u64::MAX, Some(&mut self.monitor));
        if !was_locked_up && let Some(LockUp::MissingEntry(address)) = session.lock_up() {
            self.monitor.log.fault(Kind::BiosMisuse, || {
                format!(
                    "${address:04X} is in the system ROM, but the free BIOS does not provide it: check again with \
                     --bios FILE"
                )
            });
        }
        if was_running && self.monitor.running {
            self.pictures
                .check(session.strokes(), &before, &mut self.monitor.log);
        }
        session.frame()
    }

    /// What has been found so far. The session gives the names of functions and lines.
    pub fn report(&self, session: &Session) -> Report {
        let Checker {
            monitor, pictures, ..
        } = self;
        let mut log = monitor.log.clone();
        pictures.check_blankness(&mut log);
        Report {
            findings: log.into_findings(session),
            frames: pictures.count,
            worst_frame_cycles: monitor.timing.worst,
            stack_bytes: monitor.stack.deepest,
            rom_bytes: session
                .console()
                .rom()
                .iter()
                .rposition(|&byte| byte != 0xFF)
                .map_or(0, |last| last + 1),
            ram_bytes: monitor.stack.variable_bytes(),
            frames_without_intensity: monitor.beam.most_frames_without_intensity,
            hardware_access: monitor.hardware_access.iter().flatten().cloned().collect(),
        }
    }

    fn play(
        &mut self,
        session: &mut Session,
        plan: &Plan,
        rng: &mut fastrand::Rng,
        script_must_pass: bool,
    ) {
        self.monitor.log.run += 1;
        session.set_drawing(Drawing::Lit);
        session.record_calls(plan.script.is_some());
        let mut player = plan.script.clone().map(Player::new);
        let frames = plan.frames.or(player.is_none().then_some(RANDOM_FRAMES));
        let (reset_at, mut started_at) = (session.console().cycle(), None);
        loop {
            match player.as_mut().map(|player| player.advance(session)) {
                None if rng.u8(..8) == 0 => session
                    .console_mut()
                    .set_controllers([(); 2].map(|()| random_input(rng))),
                Some(Ok(Step::Screenshot(_))) => continue,
                Some(Ok(Step::Done)) if frames.is_none() && started_at.is_some() => return,
                Some(Err(error)) if script_must_pass => {
                    return self
                        .monitor
                        .log
                        .fault(Kind::Script, || format!("the script failed at {error}"));
                }
                Some(Err(_)) => return,
                _ => {}
            }
            let was_locked_up = session.locked_up_at().is_some();
            self.next_frame(session);
            let now = session.console().cycle();
            if !session.has_booted() && started_at.is_none() {
                if now - reset_at > LONGEST_BOOT {
                    return self.monitor.log.fault(Kind::Header, || {
                        "the BIOS did not start the cartridge in 60 s".into()
                    });
                }
                continue;
            }
            let elapsed = now - *started_at.get_or_insert(now);
            if was_locked_up
                || frames.is_some_and(|frames| elapsed >= u64::from(frames) * FRAME_CYCLES)
            {
                return;
            }
        }
    }
}

/// Mostly one thing at a time, as a player would, with button 4 often, since it starts most games.
fn random_input(rng: &mut fastrand::Rng) -> Controller {
    let mut axis = || [i8::MIN, i8::MAX, rng.i8(..), 0, 0, 0, 0][rng.usize(..7)];
    let (x, y) = (axis(), axis());
    Controller {
        x,
        y,
        buttons: [1, 2, 4, 8, 8, rng.u8(..16), 0, 0, 0, 0, 0, 0][rng.usize(..12)],
    }
}
