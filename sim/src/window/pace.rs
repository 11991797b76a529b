//! Keeps emulated time in step with the clock.

use std::fmt;
use std::time::{Duration, Instant};

use vectrex_emulator::CLOCK_HZ;

/// Further behind than this, pictures go undrawn to catch up, so that the sound does not break.
const LATE: Duration = Duration::from_millis(20);
/// Further behind than this, as after a suspend, the lost time is given up.
const HOPELESS: Duration = Duration::from_millis(200);
const MOST_SKIPPED: u32 = 3;
/// Intervals are counted in tenths of a millisecond, up to this many.
const BUCKETS: usize = 2000;

pub struct Pace {
    due: Instant,
    skipped_in_a_row: u32,
    skipped: u64,
    last_shown: Option<Instant>,
    /// From the first picture to the last.
    whole_time: Duration,
    /// How many lasted each number of tenths of a millisecond.
    intervals: Vec<u64>,
}

impl Pace {
    pub fn new() -> Self {
        Pace {
            due: Instant::now(),
            skipped_in_a_row: 0,
            skipped: 0,
            last_shown: None,
            whole_time: Duration::ZERO,
            intervals: vec![0; BUCKETS],
        }
    }

    pub fn has_time_to_draw(&mut self) -> bool {
        let skip = self.due.elapsed() > LATE && self.skipped_in_a_row < MOST_SKIPPED;
        self.skipped_in_a_row = if skip { self.skipped_in_a_row + 1 } else { 0 };
        self.skipped += u64::from(skip);
        !skip
    }

    pub fn shown(&mut self) {
        let now = Instant::now();
        if let Some(last) = self.last_shown.replace(now) {
            let interval = now - last;
            let bucket = interval.as_micros() as usize / 100;
            self.intervals[bucket.min(BUCKETS - 1)] += 1;
            self.whole_time += interval;
        }
    }

    /// Sleeps until `cycles` after the last turn was due, so that errors do not add up.
    pub fn wait(&mut self, cycles: u64) {
        self.due += Duration::from_secs_f64(cycles as f64 / CLOCK_HZ as f64);
        if self.due.elapsed() > HOPELESS {
            self.due = Instant::now();
        }
        std::thread::sleep(self.due.saturating_duration_since(Instant::now()));
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let count: u64 = self.intervals.iter().sum();
        let seconds = self.whole_time.as_secs_f64();
        let [low, median, high, longest] = [1, 50, 99, 100].map(|percent| {
            let mut so_far = 0;
            let reached = |bucket: &u64| {
                so_far += bucket;
                so_far * 100 >= count * percent
            };
            self.intervals.iter().position(reached).unwrap_or(0) as f64 / 10.0
        });
        write!(
            out,
            "{count} pictures in {seconds:.1} s, {:.2} a second, {} skipped; ",
            count as f64 / seconds,
            self.skipped
        )?;
        write!(
            out,
            "ms between them: median {median}, 98% from {low} to {high}, longest {longest}"
        )
    }
}
