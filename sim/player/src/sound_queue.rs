//! The game and the sound card have different clocks, so the queue between them steers its own
//! length.

use std::collections::VecDeque;

use vectrex_emulator::SAMPLE_RATE;

const MILLISECOND: usize = SAMPLE_RATE as usize / 1000;
/// The mean length of the queue: a frame's worth, and room for one to be late.
const TARGET: usize = 45 * MILLISECOND;
/// Past this the queue is cut back at once. The longest picture brings 100 ms.
const MOST: usize = 200 * MILLISECOND;
/// One step may pass two samples.
const FEWEST: usize = 3;
/// The most that the pitch is bent, which is a twelfth of a semitone.
const MOST_BEND: f32 = 0.005;
/// How much of a jump in the wave, or in the volume, is left after each sample.
const SMOOTHING: f32 = 0.995;

#[derive(Default)]
pub struct SoundQueue {
    samples: VecDeque<i16>,
    /// How far playing has got past the first sample.
    phase: f32,
    mean_length: f32,
    playing: bool,
    level: f32,
    /// What is added to hide the last break in the wave.
    patch: f32,
    pub volume: f32,
    gain: f32,
}

impl SoundQueue {
    pub fn push(&mut self, samples: &[i16]) {
        self.samples.extend(samples);
        if self.samples.len() > MOST {
            self.samples.drain(..self.samples.len() - TARGET);
            self.set_playing(true);
        }
    }

    /// Starts, stops or jumps without a click.
    fn set_playing(&mut self, playing: bool) {
        self.playing = playing;
        self.phase = 0.0;
        self.mean_length = TARGET as f32;

        let next_level = if playing { self.samples[0].into() } else { 0.0 };
        self.patch = self.level - next_level;
    }

    pub fn next_sample(&mut self) -> f32 {
        let needed = if self.playing { FEWEST } else { TARGET };
        let has_enough = self.samples.len() >= needed;
        if has_enough != self.playing {
            self.set_playing(has_enough);
        }

        self.level = self.patch;
        if self.playing {
            self.level += f32::from(self.samples[0]) * (1.0 - self.phase)
                + f32::from(self.samples[1]) * self.phase;
            self.step();
        }

        self.patch = settle(self.patch * SMOOTHING);
        self.gain = self.volume + settle((self.gain - self.volume) * SMOOTHING);
        self.level * self.gain / 32_768.0
    }

    /// Moves on by one sample: a little more if the queue is long, and less if it is short.
    fn step(&mut self) {
        self.mean_length += (self.samples.len() as f32 - self.mean_length) / SAMPLE_RATE as f32;
        let excess = self.mean_length / TARGET as f32 - 1.0;
        self.phase += 1.0 + (4.0 * MOST_BEND * excess).clamp(-MOST_BEND, MOST_BEND);

        self.samples.drain(..self.phase as usize);
        self.phase = self.phase.fract();
    }
}

/// Keeps a decay from reaching denormal numbers, which are slow.
fn settle(value: f32) -> f32 {
    if value.abs() < 1e-4 { 0.0 } else { value }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: usize = 20 * MILLISECOND;

    /// Feeds a 100 Hz sine a frame at a time, and takes `taken(frame)` samples after each. Returns
    /// the largest step in the output, the frames that ran dry, and the last length of the queue.
    fn play(frames: usize, taken: impl Fn(usize) -> usize) -> (f32, usize, usize) {
        let tone: Vec<i16> = (0..FRAME)
            .map(|n| ((n as f32 / 480.0 * std::f32::consts::TAU).cos() * 2e4) as i16)
            .collect();
        let mut queue = SoundQueue {
            volume: 1.0,
            ..SoundQueue::default()
        };
        let (mut last, mut largest_step, mut dry) = (0.0, 0.0f32, 0);
        for frame in 0..frames {
            queue.push(&tone);
            for _ in 0..taken(frame) {
                let sample = queue.next_sample();
                largest_step =
                    largest_step.max((sample - std::mem::replace(&mut last, sample)).abs());
            }
            dry += usize::from(frame > 3 && !queue.playing);
        }
        (largest_step, dry, queue.samples.len())
    }

    #[test]
    fn a_card_with_a_slightly_wrong_clock_gets_neither_gaps_nor_delay() {
        for taken in [FRAME - 3, FRAME, FRAME + 3] {
            let (step, dry, length) = play(3000, |_| taken);
            assert!(
                step < 0.01 && dry == 0 && length < 50 * MILLISECOND,
                "{taken}: {step} {dry} {length}"
            );
        }
    }

    #[test]
    fn stalls_on_either_side_do_not_click() {
        let (step, dry, length) = play(1500, |frame| match frame {
            100 => 20 * FRAME + 100,
            200..230 => 0,
            _ => FRAME,
        });
        assert!(
            step < 0.02 && dry > 0 && length < 50 * MILLISECOND,
            "{step} {dry} {length}"
        );
    }
}
