//! Follows the program counter in and out of the BIOS, at the least cost to each instruction.

use std::ops::ControlFlow;

use vectrex_emulator::{Banking, Console, Observer, Probe};
use vectrex_spec::entries::{WAIT_RECAL, entry};
use vectrex_spec::memory::{BIOS, RAM, SYSTEM_ROM, VIA};

use crate::Call;
use crate::lock_up::{LockUp, has_free_bios, is_missing_from_game, is_return};

const RAM_END: u16 = VIA;
const WIDEST_ROM: usize = 0xC000;
const RTI: u8 = 0x3B;
/// Of a JSR or a JMP to a fixed address.
const JUMP_BYTES: u16 = 3;

/// A jump into the BIOS proper, $F000-$FFFF, at an address that is no entry. What runs there
/// differs from one BIOS to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StrayJump {
    /// The address of the instruction that jumped.
    pub from: u16,
    /// Where it went.
    pub to: u16,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Watch {
    /// The start and the length of a stretch of addresses in which nothing needs noting.
    quiet: (u16, u16),
    last: u16,
    rom_end: u16,
    /// How the CPU first came to run where there is no code.
    runaway: Option<LockUp>,
    /// Where the cartridge entered the system ROM, if that is no entry and the CPU is still there.
    stray_jump: Option<u16>,
    /// Kept through resets and rewinds.
    pub first_stray_jump: Option<StrayJump>,
    /// The watch has stopped the console before an instruction that must not run.
    pub wants_halt: bool,
    /// Whether an instruction outside the system ROM has run since reset.
    pub booted: bool,
    pub waiting_since: Option<u64>,
    pub recording: bool,
    pub calls: Vec<Call>,
}

impl Watch {
    pub fn new(console: &Console) -> Self {
        let rom_end = match console.banking() {
            Banking::Flat => console.rom().len().min(WIDEST_ROM),
            _ => WIDEST_ROM,
        };
        Watch {
            rom_end: rom_end as u16,
            ..Watch::default()
        }
    }

    pub fn reset(&mut self) {
        self.lose_track();
        self.booted = false;
    }

    /// The console has run unwatched, or been replaced: its next instruction follows from nothing.
    pub fn lose_track(&mut self) {
        self.quiet = (0, 0);
        self.last = SYSTEM_ROM;
        self.runaway = None;
        self.stray_jump = None;
    }

    /// Why the CPU has locked up, given that it did so at `address`.
    pub fn explain_lock_up(&self, probe: Probe<'_>, address: u16) -> LockUp {
        if let Some(runaway) = self.runaway {
            runaway
        } else if address >= SYSTEM_ROM && has_free_bios(probe) {
            LockUp::MissingEntry(self.stray_jump.unwrap_or(address))
        } else {
            LockUp::IllegalOpcode(address)
        }
    }

    #[cold]
    fn note(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        let pc = probe.registers().pc;
        self.quiet = match pc {
            _ if pc < self.rom_end => (0, self.rom_end),
            ..RAM => {
                self.runaway.get_or_insert(LockUp::PastRom(pc));
                (self.rom_end, RAM - self.rom_end)
            }
            RAM..RAM_END => (RAM, RAM_END - RAM),
            RAM_END..SYSTEM_ROM => {
                self.runaway.get_or_insert(LockUp::PastRam);
                (RAM_END, SYSTEM_ROM - RAM_END)
            }
            SYSTEM_ROM..WAIT_RECAL => (SYSTEM_ROM, WAIT_RECAL - SYSTEM_ROM),
            WAIT_RECAL => (0, 0),
            _ => (WAIT_RECAL + 1, u16::MAX - WAIT_RECAL),
        };
        if pc == WAIT_RECAL {
            self.waiting_since = Some(probe.cycle());
        }

        if pc < SYSTEM_ROM {
            self.booted = true;
            self.stray_jump = None;
        } else if self.booted && self.last < SYSTEM_ROM {
            return self.enter_system_rom(probe);
        }
        ControlFlow::Continue(())
    }

    fn enter_system_rom(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        let pc = probe.registers().pc;
        let is_entry = entry(pc).is_some();
        // A program may reach an entry by pushing its address and returning.
        let resumes = probe.peek(self.last) == RTI || (!is_entry && is_return(probe, self.last));
        if resumes {
            return ControlFlow::Continue(());
        }
        if self.recording {
            self.calls
                .push(Call::new(probe, self.last, self.calls.last()));
        }
        if is_entry {
            return ControlFlow::Continue(());
        }

        // The ROM may end in the middle of the jump's address.
        if (self.last + 1..self.last + JUMP_BYTES).contains(&self.rom_end) {
            self.runaway.get_or_insert(LockUp::PastRom(self.rom_end));
        }
        self.stray_jump = Some(pc);
        // Where a program goes once it has crashed is not its author's choice.
        if pc >= BIOS && self.runaway.is_none() {
            let from = self.last;
            self.first_stray_jump
                .get_or_insert(StrayJump { from, to: pc });
        }
        self.wants_halt = is_missing_from_game(probe, pc);
        if self.wants_halt {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

impl Observer for Watch {
    #[inline(always)]
    fn instruction(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        let pc = probe.registers().pc;
        if pc.wrapping_sub(self.quiet.0) >= self.quiet.1 {
            self.note(probe)?;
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
