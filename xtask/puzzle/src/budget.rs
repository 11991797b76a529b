//! What a search may spend. This crate reads no clock: the caller lends it one.

use std::sync::Arc;
use std::time::Duration;

/// The caller's side of a search, which asks it every few milliseconds whether to go on.
pub trait Clock: Send + Sync {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    fn is_cancelled(&self) -> bool {
        false
    }
}

/// Any function that tells the time will do.
impl<F: Fn() -> Duration + Send + Sync> Clock for F {
    fn now(&self) -> Duration {
        self()
    }
}

#[derive(Clone)]
pub struct Budget {
    /// Boards with at most this many positions get a table of exact distances, at about 6 bits a
    /// position.
    pub table_positions: u64,
    /// How long solving one position may take.
    pub search_time: Duration,
    pub clock: Arc<dyn Clock>,
}

impl Budget {
    pub const USUAL_TABLE_POSITIONS: u64 = 50_000_000;
    /// The most that `table_positions` is taken to be: about 7 GiB.
    pub const MAX_TABLE_POSITIONS: u64 = 10_000_000_000;
    pub const USUAL_SEARCH_TIME: Duration = Duration::from_secs(20);

    pub fn timed_by(clock: impl Clock + 'static) -> Self {
        Self {
            table_positions: Self::USUAL_TABLE_POSITIONS,
            search_time: Self::USUAL_SEARCH_TIME,
            clock: Arc::new(clock),
        }
    }

    /// Its clock stands still, so results do not depend on the machine's speed.
    pub fn untimed() -> Self {
        Self::timed_by(|| Duration::ZERO)
    }

    /// For solving one position, starting now.
    pub(crate) fn deadline(&self) -> Deadline {
        Deadline {
            clock: self.clock.clone(),
            end: self.clock.now().saturating_add(self.search_time),
        }
    }

    /// For work that its size bounds. It can still be cancelled.
    pub(crate) fn no_deadline(&self) -> Deadline {
        Deadline {
            clock: self.clock.clone(),
            end: Duration::MAX,
        }
    }
}

/// Why a search ended with no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GaveUp {
    #[error("the search ran out of time")]
    OutOfTime,
    #[error("there is not enough free memory for the search")]
    OutOfMemory,
    #[error("the search was cancelled")]
    Cancelled,
}

impl From<std::collections::TryReserveError> for GaveUp {
    fn from(_: std::collections::TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

pub(crate) struct Deadline {
    clock: Arc<dyn Clock>,
    end: Duration,
}

impl Deadline {
    /// Ends when this share of the time that is left has passed.
    pub fn after(&self, share: f64) -> Self {
        let now = self.clock.now();
        Self {
            clock: self.clock.clone(),
            end: now + self.end.saturating_sub(now).mul_f64(share),
        }
    }

    pub fn check(&self) -> Result<(), GaveUp> {
        if self.clock.is_cancelled() {
            return Err(GaveUp::Cancelled);
        }
        if self.clock.now() > self.end {
            return Err(GaveUp::OutOfTime);
        }
        Ok(())
    }

    /// For a loop whose steps are too quick to ask the clock in each. `step` counts them.
    pub fn check_now_and_then(&self, step: usize) -> Result<(), GaveUp> {
        const STEPS_BETWEEN_CHECKS: usize = 1024;

        if step.is_multiple_of(STEPS_BETWEEN_CHECKS) {
            self.check()?;
        }
        Ok(())
    }
}

/// Like `vec![value; length]`, which would end the program if the memory were not there.
pub(crate) fn filled<T: Clone>(value: T, length: usize) -> Result<Vec<T>, GaveUp> {
    let mut items = Vec::new();
    items.try_reserve_exact(length)?;
    items.resize(length, value);
    Ok(items)
}
