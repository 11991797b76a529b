//! The beam: how long it goes without zeroing, where it rests, and where it draws.
//!
//! The limits are judgements from published advice. None was measured on a console.

use std::ops::ControlFlow;

use vectrex_emulator::{Console, Observer, Point, Probe, Stop, Stroke};
use vectrex_spec::memory::SYSTEM_ROM;

use super::log::Log;
use super::report::{Kind, Severity};

/// Authors zero the beam every 10 to 20 vectors. The cycles allow for a line of text across the
/// screen.
const MOST_VECTORS: u32 = 32;
const MOST_CYCLES: u64 = 10_000;
/// A dot takes 36 cycles by default, and at most 1,291.
const LONGEST_REST: f32 = 1500.0;
/// A game may be dark while it loads, and between its screens.
const FEWEST_PICTURES_TO_JUDGE: u64 = 200;
const MOST_PICTURES_PER_LIT_ONE: u64 = 20;
/// The edge of the simulator's screen. Consoles vary with their adjustment.
const SCREEN_EDGE: Point = Point {
    x: 17_500,
    y: 22_400,
};

const PORT_B: usize = 0;
const RAMP_START: usize = 5;
const SHIFT_REGISTER: usize = 10;
const CONTROL: usize = 12;
const FRAME_TIMER_HIGH: u16 = 0xD009;

const SWITCH_BITS: u8 = 0x07;
const TO_INTENSITY: u8 = 0x04;
const ZERO_BITS: u8 = 0x0E;
const ZEROING: u8 = 0x0C;
const UNBLANKED: u8 = 0xE0;

/// Follows the VIA.
#[derive(Clone, Default)]
pub(super) struct Beam {
    /// When zeroing ended, and the vectors since.
    released: Option<(u64, u32)>,
    reported_drift: bool,
    /// The BIOS is reading a stick, through the same switch that feeds the intensity's capacitor.
    pub reading_stick: bool,
    intensity_is_spoilt: bool,
    lit_in_frame: bool,
    frames_without_intensity: u32,
    pub most_frames_without_intensity: u32,
}

impl Beam {
    /// The last run may have ended in the middle of reading a stick.
    pub fn start(&mut self) {
        (self.reading_stick, self.intensity_is_spoilt) = (false, false);
    }

    pub fn is_zeroed(&self) -> bool {
        self.released.is_none()
    }

    pub fn write(&mut self, cycle: u64, register: usize, value: u8, log: Option<&mut Log>) {
        let mut lights = false;
        match register {
            PORT_B if value & SWITCH_BITS == TO_INTENSITY => {
                self.intensity_is_spoilt = self.reading_stick;
                (self.frames_without_intensity, self.lit_in_frame) = (0, false);
            }
            RAMP_START => self
                .released
                .iter_mut()
                .for_each(|(_, vectors)| *vectors += 1),
            SHIFT_REGISTER => lights = value != 0,
            CONTROL if value & ZERO_BITS == ZEROING => {
                (self.released, self.reported_drift) = (None, false)
            }
            CONTROL => {
                self.released.get_or_insert((cycle, 0));
                lights = value & UNBLANKED == UNBLANKED;
            }
            _ => {}
        }
        let (true, Some((since, vectors)), Some(log)) = (lights, self.released, log) else {
            return;
        };
        self.lit_in_frame = true;
        if std::mem::take(&mut self.intensity_is_spoilt) {
            log.fault(Kind::BiosMisuse, || {
                "reading the sticks overwrote the intensity, so this may be dark: after Joy_Digital or Joy_Analog, \
                 call Reset0Ref and set the intensity"
                    .into()
            });
        }
        let cycles = cycle.saturating_sub(since);
        if (vectors >= MOST_VECTORS || cycles > MOST_CYCLES)
            && !std::mem::replace(&mut self.reported_drift, true)
        {
            log.advise(Kind::Drift, || {
                format!(
                    "drawing goes on {vectors} vectors and {cycles} cycles after the beam was zeroed, so it may lean \
                     or wobble"
                )
            });
        }
    }

    pub fn end_frame(&mut self) {
        if std::mem::take(&mut self.lit_in_frame) {
            // The frame that set the intensity is counted too.
            self.most_frames_without_intensity = self
                .most_frames_without_intensity
                .max(self.frames_without_intensity);
            self.frames_without_intensity += 1;
        }
    }
}

fn is_on_screen(point: Point) -> bool {
    point.x.abs() <= SCREEN_EDGE.x && point.y.abs() <= SCREEN_EDGE.y
}

fn leaves_screen(stroke: &Stroke) -> Option<String> {
    let Point { x, y } = [stroke.from, stroke.to]
        .into_iter()
        .find(|point| !is_on_screen(*point))?;
    Some(format!(
        "a line reaches y={y} x={x}, and the screen ends at y=±{} x=±{}",
        SCREEN_EDGE.y, SCREEN_EDGE.x
    ))
}

fn burns(stroke: &Stroke) -> Option<String> {
    let rests = [
        (stroke.rest_before, stroke.from),
        (stroke.rest_after, stroke.to),
    ];
    let (cycles, Point { x, y }) = rests
        .into_iter()
        .find(|&(cycles, point)| cycles > LONGEST_REST && is_on_screen(point))?;
    Some(format!(
        "the lit beam rests at y={y} x={x} for {cycles:.0} cycles, which burns the phosphor"
    ))
}

type Test = fn(&Stroke) -> Option<String>;
const TESTS: [(Kind, Severity, Test); 2] = [
    (Kind::BurnIn, Severity::Fault, burns),
    (Kind::OffScreen, Severity::Advice, leaves_screen),
];

/// Judges finished pictures.
#[derive(Clone, Default)]
pub(super) struct Pictures {
    /// For each test that the last picture failed, the instruction to blame.
    culprits: [Option<u16>; 2],
    pub count: u64,
    /// Those that show anything.
    lit: u64,
}

impl Pictures {
    /// `before` is the console as the picture began, with the cartridge's latest instruction.
    pub fn check(&mut self, strokes: &[Stroke], before: &(Console, u16), log: &mut Log) {
        self.count += 1;
        self.lit += u64::from(!strokes.is_empty());
        for ((kind, severity, test), culprit) in TESTS.into_iter().zip(&mut self.culprits) {
            match strokes.iter().find_map(test) {
                Some(message) => log.add(
                    kind,
                    severity,
                    *culprit.get_or_insert_with(|| find_culprit(before, test)),
                    || message,
                ),
                None => *culprit = None,
            }
        }
    }

    /// Judges all pictures so far.
    pub fn check_blankness(&self, log: &mut Log) {
        let Pictures { count, lit, .. } = *self;
        if count >= FEWEST_PICTURES_TO_JUDGE && lit * MOST_PICTURES_PER_LIT_ONE < count {
            // No one instruction or frame is to blame.
            (log.site, log.run, log.frame) = (0, 0, 0);
            log.fault(Kind::BlankScreen, || {
                format!("{lit} of {count} pictures show anything: set an intensity and draw, after every Wait_Recal")
            });
        }
    }
}

struct LatestSite(u16);

impl Observer for LatestSite {
    fn instruction(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        if probe.registers().pc < SYSTEM_ROM {
            self.0 = probe.registers().pc;
        }
        ControlFlow::Continue(())
    }
}

/// A stroke does not know what drew it. This draws ever shorter parts of the picture again, to find
/// when it appears.
fn find_culprit((start, site): &(Console, u16), test: Test) -> u16 {
    let offender_by = |cycle: u64| {
        let (mut console, mut site) = (start.clone(), LatestSite(*site));
        if console.run_until(cycle, &mut site) != Stop::Picture {
            // Starting a long frame ends the picture.
            console.poke(FRAME_TIMER_HIGH, &[0xFF]);
            console.run(1);
        }
        console
            .picture()
            .strokes
            .iter()
            .any(|stroke| test(stroke).is_some())
            .then_some(site.0)
    };
    let (mut early, mut late, mut culprit) = (start.cycle(), start.cycle() + (1 << 18), *site);
    while late - early > 1 {
        let middle = early.midpoint(late);
        match offender_by(middle) {
            Some(site) => (late, culprit) = (middle, site),
            None => early = middle,
        }
    }
    culprit
}
