//! Follows the program counter in and out of the BIOS, at the least cost to each instruction.

use std::ops::ControlFlow;

use vectrex_emulator::{Observer, Probe};

use crate::Call;
use crate::entries::{SYSTEM_ROM, WAIT_RECAL};

const RTI: u8 = 0x3B;

#[derive(Clone, Debug, Default)]
pub(crate) struct Watch {
    /// The start and the length of a stretch of addresses in which nothing needs noting.
    quiet: (u16, u16),
    last: u16,
    /// Whether an instruction outside the system ROM has run since reset.
    pub booted: bool,
    pub waiting_since: Option<u64>,
    pub recording: bool,
    pub calls: Vec<Call>,
}

impl Watch {
    pub fn reset(&mut self) {
        (self.quiet, self.booted) = ((0, 0), false);
    }

    #[cold]
    fn note(&mut self, probe: Probe<'_>) {
        let pc = probe.registers().pc;
        self.quiet = match pc {
            ..SYSTEM_ROM => (0, SYSTEM_ROM),
            SYSTEM_ROM..WAIT_RECAL => (SYSTEM_ROM, WAIT_RECAL - SYSTEM_ROM),
            WAIT_RECAL => (0, 0),
            _ => (WAIT_RECAL + 1, u16::MAX - WAIT_RECAL),
        };
        if pc == WAIT_RECAL {
            self.waiting_since = Some(probe.cycle());
        }
        if pc < SYSTEM_ROM {
            self.booted = true;
        } else if self.recording
            && self.booted
            && self.last < SYSTEM_ROM
            && probe.peek(self.last) != RTI
        {
            self.calls
                .push(Call::new(probe, self.last, self.calls.last()));
        }
    }
}

impl Observer for Watch {
    #[inline(always)]
    fn instruction(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        let pc = probe.registers().pc;
        if pc.wrapping_sub(self.quiet.0) >= self.quiet.1 {
            self.note(probe);
        }
        self.last = pc;
        ControlFlow::Continue(())
    }
}

/// The session's own watch behind a caller's observer. That one is dynamic so that the CPU is
/// compiled only once more.
pub(crate) struct Both<'a>(pub &'a mut dyn Observer, pub &'a mut Watch);

impl Observer for Both<'_> {
    fn instruction(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        self.0.instruction(probe)?;
        self.1.instruction(probe)
    }

    fn read(&mut self, cycle: u64, address: u16, value: u8) {
        self.0.read(cycle, address, value);
    }

    fn write(&mut self, cycle: u64, address: u16, value: u8) {
        self.0.write(cycle, address, value);
    }

    fn watches_polling(&self) -> bool {
        self.0.watches_polling()
    }
}
