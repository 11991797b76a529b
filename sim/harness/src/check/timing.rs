//! The time that each frame takes, from one start of the frame timer to the next wait for it.

use vectrex_emulator::{FRAME_CYCLES, Probe};
use vectrex_spec::entries::WAIT_RECAL;

use super::log::Log;
use super::report::Kind;

/// A program that polls the timer itself is on time if it restarts it within this many cycles of
/// the end.
const POLLING_SLACK: u64 = 100;

#[derive(Clone, Default)]
pub(super) struct Timing {
    pub worst: u64,
    /// None until the cartridge's first frame, so that setting up is not counted.
    started: Option<u64>,
    waiting_since: Option<u64>,
}

impl Timing {
    pub fn start(&mut self) {
        (self.started, self.waiting_since) = (None, None);
    }

    pub fn instruction(&mut self, probe: Probe<'_>) {
        if probe.registers().pc == WAIT_RECAL {
            self.waiting_since = Some(probe.cycle());
        }
    }

    pub fn restart(&mut self, cycle: u64, log: &mut Log) {
        let waiting_since = self.waiting_since.take();
        let Some(started) = self.started.replace(cycle) else {
            return;
        };
        let busy = match (waiting_since, cycle - started) {
            (Some(since), _) => since.saturating_sub(started),
            (None, length) if length <= FRAME_CYCLES + POLLING_SLACK => length.min(FRAME_CYCLES),
            (None, length) => length,
        };
        self.worst = self.worst.max(busy);
        if busy > FRAME_CYCLES {
            log.fault(Kind::FrameOverrun, || {
                format!("a frame takes {busy} cycles, and over {FRAME_CYCLES} the picture flickers")
            });
        }
    }
}
