//! How one console differs from the ideal one.
//!
//! Nobody has published a survey, so every range here is a guess from a few people's observations
//! and from the service manual's schematic. `docs/consoles.md` lists them. Times are in cycles, and
//! distances in units.

use crate::{Point, random_bytes};

/// One kind of difference that changes a picture's shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The beam creeps for as long as it is not zeroed.
    Drift,
    /// Zeroing starts late, takes time, and leaves something over.
    Zeroing,
    /// The capacitors that hold y and the zero reference take time to charge, and leak.
    Holds,
    /// A ramp outlasts its count by another amount.
    RampLength,
    /// A change of the DAC overtakes the end of a ramp.
    DacDelay,
    /// The same change, against a ramp of the ideal length: what it takes from each vector.
    DacLead,
    /// The light changes sooner or later along the beam's way.
    Blanking,
    /// The shift register stalls when it is touched just before a byte's end.
    Stall,
    /// The integrators run out of range.
    Limit,
}

/// A console's tolerances. Pairs are x and y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variation {
    /// Units a cycle, whenever the beam is not zeroed.
    pub(super) drift: [f64; 2],
    /// Steps that the DAC seems to be off by, during a ramp.
    pub(super) offset: [f64; 2],

    pub(super) zeroing_delay: f64,
    pub(super) zeroing_time_constant: f64,
    /// The part of its old position that a zeroed beam keeps.
    pub(super) zeroing_residue: f64,

    pub(super) hold_time_constant: f64,
    /// Steps a cycle that each held level loses.
    pub(super) leak: f64,

    /// From the pin to the start of motion.
    pub(super) ramp_delay: f64,
    /// How much longer than its count a timed ramp lasts.
    pub(super) ramp_overrun: f64,
    /// How much sooner than a ramp's start a change of the DAC takes effect.
    pub(super) dac_lead: f64,
    pub(super) light_delay: f64,

    /// For how many cycles before a byte's last an access stalls the shift register.
    pub(super) stall_window: u64,

    /// The integrators lose gain beyond the first, and stop at the second.
    pub(super) soft_limit: f64,
    pub(super) rail: f64,

    // The monitor's adjustment, which moves the whole picture.
    pub(super) gain: [f64; 2],
    pub(super) centre: [f64; 2],
    /// In radians, anticlockwise.
    pub(super) turn: f64,
}

/// Units a cycle that the beam may creep in a ramp. The factory turned two trimmers until the test
/// cartridge's lines met, so a console's drift and offset never add up to much.
const MOST_CREEP: f64 = 0.15;
const STEP_A_FRAME: f64 = 1.0 / crate::FRAME_CYCLES as f64;

impl Variation {
    /// Draws what the ideal beam draws.
    pub const IDEAL: Variation = Variation {
        drift: [0.0; 2],
        offset: [0.0; 2],
        zeroing_delay: 12.5,
        zeroing_time_constant: 3.3,
        zeroing_residue: 0.0,
        hold_time_constant: 0.0,
        leak: 0.0,
        ramp_delay: 12.5,
        ramp_overrun: 3.0,
        dac_lead: 0.0,
        light_delay: 0.0,
        stall_window: 0,
        soft_limit: 38_400.0,
        rail: 38_400.0,
        gain: [1.0; 2],
        centre: [0.0; 2],
        turn: 0.0,
    };

    /// Has each fault as badly as any console can.
    pub const HARSHEST: Variation = Variation {
        drift: [0.3; 2],
        offset: [MOST_CREEP - 0.3; 2],
        zeroing_delay: 0.0,
        zeroing_time_constant: 12.0,
        zeroing_residue: 0.01,
        hold_time_constant: 2.5,
        leak: STEP_A_FRAME,
        ramp_delay: 14.5,
        ramp_overrun: 4.5,
        dac_lead: 3.5,
        // As late, beside the ramp, as on a console with the quickest one.
        light_delay: 6.5,
        stall_window: 2,
        soft_limit: 20_000.0,
        rail: 28_800.0,
        ..Variation::IDEAL
    };

    /// One plausible console. States hold only the seed, so new draws go after the present ones.
    pub fn of_console(seed: u64) -> Self {
        let mut dice = Dice(random_bytes(seed));

        let most_drift = if dice.one_in(10) { 0.3 } else { 0.15 };
        let drift = [(); 2].map(|()| dice.around_zero(most_drift));
        let offset = drift.map(|drift| dice.around_zero(MOST_CREEP) - drift);

        let ramp_delay = dice.between(11.0, 14.5);
        let dac_delay = dice.between(11.0, 13.0).min(ramp_delay);

        let typical_hold = dice.between(1.5, 2.0);
        let has_slow_holds = dice.one_in(10);
        let is_late_model = dice.one_in(5);

        Variation {
            drift,
            offset,
            zeroing_delay: dice.between(0.0, 12.0),
            zeroing_time_constant: dice.between(5.0, 12.0),
            zeroing_residue: dice.between(0.0, 0.01),
            hold_time_constant: if has_slow_holds { 2.5 } else { typical_hold },
            leak: dice.between(0.0, STEP_A_FRAME),
            ramp_delay,
            ramp_overrun: dice.between(2.0, 4.5),
            dac_lead: ramp_delay - dac_delay,
            light_delay: dice.between(0.0, 3.0),
            stall_window: if is_late_model { 2 } else { 1 },
            soft_limit: dice.between(20_000.0, 24_000.0),
            rail: 28_800.0,
            gain: [(); 2].map(|()| 1.0 + dice.around_zero(0.07)),
            centre: [(); 2].map(|()| dice.around_zero(1000.0)),
            turn: dice.around_zero(1.0).to_radians(),
        }
    }

    /// The ideal console, but for one of this one's faults.
    pub fn only(&self, fault: Fault) -> Self {
        let ideal = Variation::IDEAL;
        let lateness_of_ramp_end = self.ramp_overrun - ideal.ramp_overrun;
        match fault {
            Fault::Drift => Variation {
                drift: self.drift,
                offset: self.offset,
                ..ideal
            },
            Fault::Zeroing => Variation {
                zeroing_delay: self.zeroing_delay,
                zeroing_time_constant: self.zeroing_time_constant,
                zeroing_residue: self.zeroing_residue,
                ..ideal
            },
            Fault::Holds => Variation {
                hold_time_constant: self.hold_time_constant,
                leak: self.leak,
                ..ideal
            },

            // The DAC waits for a longer ramp, so that the next fault is no part of this one.
            Fault::RampLength => Variation {
                ramp_overrun: self.ramp_overrun,
                dac_lead: -lateness_of_ramp_end.max(0.0),
                ..ideal
            },
            Fault::DacDelay => Variation {
                dac_lead: (self.dac_lead + lateness_of_ramp_end).max(0.0),
                ..ideal
            },
            Fault::DacLead => Variation {
                dac_lead: self.dac_lead,
                ..ideal
            },

            Fault::Blanking => Variation {
                light_delay: self.light_delay - (self.ramp_delay - ideal.ramp_delay),
                ..ideal
            },
            Fault::Stall => Variation {
                stall_window: self.stall_window,
                ..ideal
            },
            Fault::Limit => Variation {
                soft_limit: self.soft_limit,
                rail: self.rail,
                ..ideal
            },
        }
    }

    /// The same console with its size, centre and tilt set right.
    pub fn adjusted(self) -> Self {
        let Variation {
            gain, centre, turn, ..
        } = Variation::IDEAL;
        Variation {
            gain,
            centre,
            turn,
            ..self
        }
    }

    /// Where the beam hits the tube, given the integrators' values.
    pub(super) fn on_screen(&self, position: [f64; 2]) -> Point {
        let x = self.softened(position[0]) * self.gain[0];
        let y = self.softened(position[1]) * self.gain[1];

        // The angle is so small that it is its own sine.
        Point {
            x: (x - y * self.turn + self.centre[0]) as i32,
            y: (y + x * self.turn + self.centre[1]) as i32,
        }
    }

    fn softened(&self, value: f64) -> f64 {
        let excess = value.abs() - self.soft_limit;
        if excess <= 0.0 {
            return value;
        }
        let room = self.rail - self.soft_limit;
        (self.soft_limit + room * (excess / room).tanh()).copysign(value)
    }
}

struct Dice<F>(F);

impl<F: FnMut() -> u8> Dice<F> {
    /// From 0 to 1, evenly.
    fn fraction(&mut self) -> f64 {
        let Dice(next_byte) = self;
        f64::from(next_byte()) / f64::from(u8::MAX)
    }

    fn one_in(&mut self, count: u8) -> bool {
        self.fraction() * f64::from(count) < 1.0
    }

    fn between(&mut self, least: f64, most: f64) -> f64 {
        least + (most - least) * self.fraction()
    }

    /// What was adjusted to zero is likelier to be near it than at its limit.
    fn around_zero(&mut self, most: f64) -> f64 {
        (self.fraction() - self.fraction()) * most
    }
}
