//! Notices that a cartridge which was drawing frames has stopped.

use vectrex_emulator::{CLOCK_HZ, Observer};
use vectrex_harness::{Frame, Session};

/// Longer than a game usually leaves the screen dark between two scenes.
const PATIENCE: u64 = 5 * CLOCK_HZ;
/// The high byte of the VIA's timer 2. Writing it starts a frame.
const FRAME_TIMER: u16 = 0xD009;

/// The cycles at which the cartridge last gave each sign of life.
#[derive(Default)]
pub struct StallWatch {
    last_lit: Option<u64>,
    last_wait_recal: Option<u64>,
}

impl StallWatch {
    pub fn notice(&mut self, frame: Frame, session: &Session) {
        if !frame.booted {
            *self = StallWatch::default();
            return;
        }
        let now = session.console().cycle();
        if !session.strokes().is_empty() {
            self.last_lit = Some(now);
        }
        if frame.busy_cycles < frame.cycles {
            self.last_wait_recal = Some(now);
        }
    }

    /// What to tell the user, if the cartridge has stopped by now.
    pub fn note(&self, session: &Session) -> Option<String> {
        let now = session.console().cycle();
        let dark_for = now - self.last_lit?;
        let frameless_for = self.last_wait_recal.map_or(0, |cycle| now - cycle);

        if frameless_for >= PATIENCE && !times_its_own_frames(session) {
            return Some(format!(
                "the cartridge stopped drawing frames {} s before the end, and is at {}",
                frameless_for / CLOCK_HZ,
                session.describe(session.console().registers().pc)
            ));
        }
        if dark_for >= PATIENCE {
            let seconds = dark_for / CLOCK_HZ;
            return Some(format!("the screen went dark {seconds} s before the end"));
        }
        None
    }
}

/// Looks a second ahead, since some games call `Wait_Recal` only in their menus.
fn times_its_own_frames(session: &Session) -> bool {
    struct TimerWatch {
        restarted: bool,
    }

    impl Observer for TimerWatch {
        fn write(&mut self, _cycle: u64, address: u16, _value: u8) {
            self.restarted |= address == FRAME_TIMER;
        }
    }

    let mut future = session.clone();
    let mut watch = TimerWatch { restarted: false };
    let end = future.console().cycle() + CLOCK_HZ;
    while future.run_until(end, Some(&mut watch)).is_some() {}
    watch.restarted
}
