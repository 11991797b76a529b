//! Follows PB6, the one line of the VIA that reaches the cartridge.
//!
//! A save chip talks on it. The emulator's chip has typical timings and accepts more than a real
//! one must, so here the pulses are held to the limits of the DS2431's and DS2430A's data sheets.

use std::ops::RangeInclusive;

use vectrex_emulator::{Banking, CLOCK_HZ, Console, SaveChip};

use super::log::Log;
use super::report::Kind;
use super::via;

// In microseconds.
const ONE_LOW: RangeInclusive<f32> = 1.0..=15.0;
const ZERO_LOW: RangeInclusive<f32> = 60.0..=120.0;
const SHORTEST_RESET: f32 = 480.0;
const LONGEST_RESET_DS2431: f32 = 640.0;
const LONGEST_RESET_DS2430A: f32 = 960.0;
const SHORTEST_SLOT: f32 = 65.0;
const SHORTEST_RECOVERY: f32 = 5.0;
/// From a slot's start. The chip's bit may be gone after that.
const BIT_IS_VALID: RangeInclusive<f32> = 0.0..=15.0;
/// From a reset's end: when every chip is answering, and when the slowest has finished.
const PRESENCE_IS_VALID: RangeInclusive<f32> = 60.0..=75.0;
const PRESENCE_IS_OVER: f32 = 305.0;

/// What the cartridge has on the line.
#[derive(Clone, Copy)]
enum Wiring {
    Nothing,
    Banks,
    SaveChip { longest_reset: f32 },
}

/// What the last pulse was, and so what a read of the line is for.
#[derive(Clone, Copy, PartialEq)]
enum Pulse {
    Reset,
    /// It writes a 1, or reads a bit.
    Short,
    Other,
}

#[derive(Clone)]
pub(super) struct CartridgeLineCheck {
    wiring: Wiring,
    output: u8,
    direction: u8,

    fell_at: u64,
    rose_at: u64,
    pulse: Pulse,
    /// Whether the line has been read since that pulse, early enough or too late.
    is_sampled: bool,
}

impl CartridgeLineCheck {
    pub fn new(console: &Console) -> Self {
        let wiring = match console.save_memory().map(<[u8]>::len) {
            Some(size) if size == SaveChip::Ds2430a.size() => Wiring::SaveChip {
                longest_reset: LONGEST_RESET_DS2430A,
            },
            Some(_) => Wiring::SaveChip {
                longest_reset: LONGEST_RESET_DS2431,
            },
            None if console.banking() == Banking::Flat => Wiring::Nothing,
            None => Wiring::Banks,
        };
        CartridgeLineCheck {
            wiring,
            output: 0,
            direction: 0,
            fell_at: 0,
            rose_at: 0,
            pulse: Pulse::Other,
            is_sampled: false,
        }
    }

    /// The last run's pulses have nothing to do with this one's.
    pub fn start(&mut self) {
        self.direction = 0;
        self.fell_at = 0;
        self.rose_at = 0;
        self.pulse = Pulse::Other;
    }

    fn is_low(&self) -> bool {
        self.direction & !self.output & via::CARTRIDGE_LINE != 0
    }

    pub fn follow_write(&mut self, cycle: u64, register: u16, value: u8, log: &mut Log) {
        let was_low = self.is_low();
        match register {
            via::PORT_B => self.output = value,
            via::PORT_B_DIRECTION => self.direction = value,
            _ => return,
        }

        match (self.wiring, was_low, self.is_low()) {
            (Wiring::Nothing, false, true) => log.advise(Kind::BankLine, || {
                "this pulls PB6 low, which makes some boards and flash cartridges show their other \
                 bank: for them, pad the ROM to 32 KiB and write it twice, as `rotor image --chip \
                 27C512` does. If PB6 is meant for a save chip, check with --save-chip"
                    .into()
            }),
            (Wiring::SaveChip { .. }, false, true) => self.fall(cycle, log),
            (Wiring::SaveChip { longest_reset }, true, false) => {
                self.rise(cycle, longest_reset, log);
            }
            _ => {}
        }
    }

    fn fall(&mut self, cycle: u64, log: &mut Log) {
        let slot = microseconds(self.fell_at, cycle);
        let recovery = microseconds(self.rose_at, cycle);
        self.fell_at = cycle;

        let mut too_short = |what: &str, time: f32, least: f32| {
            log.fault(Kind::OneWire, || {
                format!("{what} lasts {time:.0} us, and the save chip needs {least}")
            });
        };
        if self.pulse == Pulse::Reset && recovery < PRESENCE_IS_OVER {
            too_short("the wait after a reset", recovery, PRESENCE_IS_OVER);
        } else if slot < SHORTEST_SLOT {
            too_short("a bit's slot", slot, SHORTEST_SLOT);
        } else if recovery < SHORTEST_RECOVERY {
            too_short("the rest between two bits", recovery, SHORTEST_RECOVERY);
        }
    }

    fn rise(&mut self, cycle: u64, longest_reset: f32, log: &mut Log) {
        let low = microseconds(self.fell_at, cycle);
        self.rose_at = cycle;
        self.is_sampled = false;

        self.pulse = if low >= SHORTEST_RESET {
            Pulse::Reset
        } else if ONE_LOW.contains(&low) {
            Pulse::Short
        } else {
            Pulse::Other
        };

        let is_reset = (SHORTEST_RESET..=longest_reset).contains(&low);
        if !is_reset && !ONE_LOW.contains(&low) && !ZERO_LOW.contains(&low) {
            log.fault(Kind::OneWire, || {
                format!(
                    "PB6 is low for {low:.0} us, and the save chip takes 1 to 15 as a 1, 60 to 120 \
                     as a 0, and 480 to {longest_reset} as a reset"
                )
            });
        }
    }

    /// The cartridge's own code has read port B.
    pub fn sample(&mut self, cycle: u64, log: &mut Log) {
        let (what, time, valid, still_meant) = match self.pulse {
            _ if self.is_sampled || self.is_low() => return,
            Pulse::Short => {
                let time = microseconds(self.fell_at, cycle);
                ("a bit", time, BIT_IS_VALID, SHORTEST_SLOT)
            }
            Pulse::Reset => {
                let time = microseconds(self.rose_at, cycle);
                (
                    "the answer to a reset",
                    time,
                    PRESENCE_IS_VALID,
                    PRESENCE_IS_OVER,
                )
            }
            Pulse::Other => return,
        };

        // A loop that polls may start early. A much later read is for something else.
        if time < *valid.start() || time > still_meant {
            return;
        }
        self.is_sampled = true;
        if !valid.contains(&time) {
            log.fault(Kind::OneWire, || {
                format!(
                    "{what} is read after {time:.0} us, and the save chip may hold it for only {}",
                    valid.end()
                )
            });
        }
    }
}

fn microseconds(from: u64, to: u64) -> f32 {
    to.saturating_sub(from) as f32 * 1e6 / CLOCK_HZ as f32
}
