//! The amplifier: mixes the PSG with the DAC, and turns the result into samples.

use crate::psg::{CYCLES_PER_TICK, FULL_VOLUME, Psg};
use crate::state::v1;
use crate::{CLOCK_HZ, SAMPLE_RATE};

/// Time is in quarter cycles here, in which both a tick and a sample are whole.
const TICK: u64 = 4 * CYCLES_PER_TICK;
const SAMPLE: u64 = 4 * CLOCK_HZ / SAMPLE_RATE as u64;
/// The DAC's full swing is as loud as two PSG channels: our guess.
const DAC_GAIN: i32 = FULL_VOLUME / 128;
/// The coupling capacitor, as a high-pass at 20 Hz. It keeps a held level from being heard.
const COUPLING: f32 = 0.9974;

#[derive(Clone, Debug, Default)]
pub(crate) struct Speaker {
    on: bool,
    time: u64,
    dac: i8,
    /// A triangular window two samples wide keeps high tones from folding back as whistles. These
    /// are the weighted sums for the sample that is being finished and the one after it.
    sums: [f32; 2],
    last_input: f32,
    last_output: f32,
    samples: Vec<i16>,
}

impl Speaker {
    pub fn switch(&mut self, now: u64, on: bool, psg: &mut Psg) {
        self.catch_up(now, psg);
        if !std::mem::replace(&mut self.on, on) {
            self.time = 4 * now;
        }
    }

    pub fn has_reached(&self, cycle: u64) -> bool {
        !self.on || self.time / 4 >= cycle
    }

    pub fn set_dac(&mut self, now: u64, value: i8, psg: &mut Psg) {
        self.catch_up(now, psg);
        self.dac = value;
    }

    pub fn take_samples(&mut self, now: u64, psg: &mut Psg) -> Vec<i16> {
        self.catch_up(now, psg);
        std::mem::take(&mut self.samples)
    }

    /// Stops only on a tick, so that the samples do not depend on how often this is called.
    pub fn catch_up(&mut self, now: u64, psg: &mut Psg) {
        while self.on && self.time + TICK <= 4 * now {
            let level = (psg.tick() + i32::from(self.dac) * DAC_GAIN) as f32;
            let start = self.time % SAMPLE;
            self.accumulate(level, start, SAMPLE.min(start + TICK));
            if start + TICK >= SAMPLE {
                self.emit();
                self.accumulate(level, 0, start + TICK - SAMPLE);
            }
            self.time += TICK;
        }
    }

    fn accumulate(&mut self, level: f32, from: u64, to: u64) {
        let area = level * (to - from) as f32 / SAMPLE as f32;
        let lateness = (from + to) as f32 / (2 * SAMPLE) as f32;
        self.sums[0] += area * (1.0 - lateness);
        self.sums[1] += area * lateness;
    }

    fn emit(&mut self) {
        let input = self.sums[0];
        self.sums = [self.sums[1], 0.0];
        let output = input - self.last_input + COUPLING * self.last_output;
        // Left alone, silence would decay into denormal numbers, which are slow.
        (self.last_input, self.last_output) =
            (input, if output.abs() < 0.01 { 0.0 } else { output });
        self.samples.push(output as i16);
    }
}

// To and from a stored state.

impl From<Speaker> for v1::Speaker {
    fn from(speaker: Speaker) -> Self {
        Self {
            on: speaker.on,
            time: speaker.time,
            dac: speaker.dac,
            sums: speaker.sums,
            last_input: speaker.last_input,
            last_output: speaker.last_output,
        }
    }
}

impl From<v1::Speaker> for Speaker {
    fn from(stored: v1::Speaker) -> Self {
        Self {
            on: stored.on,
            time: stored.time,
            dac: stored.dac,
            sums: stored.sums,
            last_input: stored.last_input,
            last_output: stored.last_output,
            samples: Vec::new(),
        }
    }
}
