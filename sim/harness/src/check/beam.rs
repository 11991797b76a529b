//! Follows the beam through the writes to the VIA: how long it goes without zeroing, and whether
//! its intensity is still what the program set.
//!
//! The limits are judgements from published advice. None was measured on a console.

use super::log::Log;
use super::report::Kind;
use super::via;

/// Authors zero the beam every 10 to 20 vectors. The cycles allow for a line of text across the
/// screen.
const MOST_VECTORS: u32 = 32;
const MOST_CYCLES: u64 = 10_000;

/// Port B's bits for the switch after the DAC, and their value when it feeds the intensity.
const SWITCH_BITS: u8 = 0x07;
const TO_INTENSITY: u8 = 0x04;
/// The control register's bits for the zeroing line, and their value when it is active.
const ZERO_BITS: u8 = 0x0E;
const ZEROING: u8 = 0x0C;
/// Its bits for the blanking line. With all of them set, the beam is lit.
const UNBLANKED: u8 = 0xE0;

/// The beam's travels since it was last held at the centre.
#[derive(Clone, Copy)]
struct Excursion {
    since: u64,
    vectors: u32,
    has_reported_drift: bool,
}

#[derive(Clone, Default)]
pub(super) struct BeamCheck {
    /// None while the beam is being zeroed.
    excursion: Option<Excursion>,

    /// The BIOS reads the sticks through the same switch that feeds the intensity's capacitor.
    pub is_reading_sticks: bool,
    is_intensity_overwritten: bool,

    /// Whether this frame has drawn since the intensity was last set.
    has_drawn: bool,
    /// The frames that have ended so, the one that set the intensity included.
    frames_on_one_intensity: u32,
    pub most_frames_without_intensity: u32,
}

impl BeamCheck {
    /// The last run may have ended in the middle of reading a stick.
    pub fn start(&mut self) {
        self.is_reading_sticks = false;
        self.is_intensity_overwritten = false;
    }

    pub fn is_zeroed(&self) -> bool {
        self.excursion.is_none()
    }

    /// Returns whether the write lights the beam.
    pub fn follow_write(&mut self, cycle: u64, register: u16, value: u8) -> bool {
        match register {
            via::PORT_B if value & SWITCH_BITS == TO_INTENSITY => {
                self.is_intensity_overwritten = self.is_reading_sticks;
                self.frames_on_one_intensity = 0;
                self.has_drawn = false;
            }
            via::RAMP_START => {
                if let Some(excursion) = &mut self.excursion {
                    excursion.vectors += 1;
                }
            }
            via::SHIFT_REGISTER => return value != 0,
            via::ZERO_AND_BLANK if value & ZERO_BITS == ZEROING => self.excursion = None,
            via::ZERO_AND_BLANK => {
                self.excursion.get_or_insert(Excursion {
                    since: cycle,
                    vectors: 0,
                    has_reported_drift: false,
                });
                return value & UNBLANKED == UNBLANKED;
            }
            _ => {}
        }
        false
    }

    /// The beam has just been lit.
    pub fn check_drawing(&mut self, cycle: u64, log: &mut Log) {
        let Some(excursion) = &mut self.excursion else {
            return;
        };
        self.has_drawn = true;

        if std::mem::take(&mut self.is_intensity_overwritten) {
            log.fault(Kind::BiosMisuse, || {
                "reading the sticks overwrote the intensity, so this may be dark: after \
                 Joy_Digital or Joy_Analog, call Reset0Ref and set the intensity"
                    .into()
            });
        }

        let vectors = excursion.vectors;
        let cycles = cycle.saturating_sub(excursion.since);
        let may_drift = vectors >= MOST_VECTORS || cycles > MOST_CYCLES;
        if may_drift && !excursion.has_reported_drift {
            excursion.has_reported_drift = true;
            log.advise(Kind::Drift, || {
                format!(
                    "drawing goes on {vectors} vectors and {cycles} cycles after the beam was \
                     zeroed, so it may lean or wobble"
                )
            });
        }
    }

    pub fn end_frame(&mut self) {
        if !std::mem::take(&mut self.has_drawn) {
            return;
        }

        // The maximum is taken first, to leave out the frame that set the intensity.
        self.most_frames_without_intensity = self
            .most_frames_without_intensity
            .max(self.frames_on_one_intensity);
        self.frames_on_one_intensity += 1;
    }
}
