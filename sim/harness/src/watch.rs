//! The observer that every session runs. It follows the program counter in and out of the BIOS.
//!
//! It must cost next to nothing. The address space is cut into regions, such that all that it looks
//! for begins with a move from one to another. Within a region, the console runs unwatched.

use std::ops::ControlFlow;

use vectrex_emulator::{Console, Observer, Probe, Region};
use vectrex_spec::entries::{WAIT_RECAL, is_entry};
use vectrex_spec::memory::{BIOS, RAM, SYSTEM_ROM, VIA};

use crate::astray::is_index_trap;
use crate::bios::{has_free_bios, is_missing_from_game};
use crate::opcode::{is_return, is_return_from_interrupt};
use crate::symbols::rom_end;
use crate::{Call, LockUp, StrayJump};

/// Of a JSR or a JMP to a fixed address.
const JUMP_BYTES: u16 = 3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Watch {
    rom_end: u16,
    /// The address of the last instruction, and its region.
    last_pc: u16,
    region: Region,
    /// The last instruction in the cartridge's ROM, before the CPU left that.
    left_rom_at: u16,

    /// Whether an instruction outside the system ROM has run since reset.
    pub booted: bool,
    /// When the frame in progress called `Wait_Recal`.
    pub waiting_since: Option<u64>,
    pub records_calls: bool,
    /// Those of the frame in progress.
    pub calls: Vec<Call>,

    /// How the CPU first came to run where there is no code.
    pub runaway: Option<LockUp>,
    /// Where the cartridge entered the system ROM, if that is no entry and the CPU is still there.
    stray_target: Option<u16>,
    /// Kept through resets and rewinds.
    pub first_stray_jump: Option<StrayJump>,
    /// The watch has stopped the console before an instruction that must not run.
    pub wants_halt: bool,
}

impl Watch {
    pub fn new(console: &Console) -> Self {
        Watch {
            rom_end: rom_end(console),
            records_calls: true,
            ..Watch::default()
        }
    }

    pub fn reset(&mut self) {
        self.lose_track();
        self.booted = false;
        self.left_rom_at = 0;
    }

    /// The address of the latest instruction in the cartridge's ROM, counting the next one.
    pub fn latest_in_rom(&self, pc: u16) -> u16 {
        let mut latest_first = [pc, self.last_pc].into_iter();
        let in_rom = latest_first.find(|&address| address < self.rom_end);
        in_rom.unwrap_or(self.left_rom_at)
    }

    /// The console has run unwatched, or been replaced: its next instruction follows from nothing.
    pub fn lose_track(&mut self) {
        self.region = Region::EMPTY;
        // No move from here counts as a jump into the system ROM.
        self.last_pc = SYSTEM_ROM;
        self.runaway = None;
        self.stray_target = None;
    }

    /// Why the CPU has locked up, given that it did so at `address`.
    pub fn explain_lock_up(&self, probe: Probe<'_>, address: u16) -> LockUp {
        if let Some(runaway) = self.runaway {
            runaway
        } else if address >= SYSTEM_ROM && has_free_bios(probe) {
            LockUp::MissingEntry(self.stray_target.unwrap_or(address))
        } else if is_index_trap(probe, address) {
            LockUp::IndexOutsideArray
        } else {
            LockUp::IllegalOpcode(address)
        }
    }

    fn region_of(&self, pc: u16) -> Region {
        match pc {
            _ if pc < self.rom_end => Region::between(0, self.rom_end),
            ..RAM => Region::between(self.rom_end, RAM),
            RAM..VIA => Region::between(RAM, VIA),
            VIA..SYSTEM_ROM => Region::between(VIA, SYSTEM_ROM),
            // Wait_Recal cuts the system ROM in two, so that the BIOS's own calls to it are seen.
            SYSTEM_ROM..WAIT_RECAL => Region::between(SYSTEM_ROM, WAIT_RECAL),
            WAIT_RECAL => Region::EMPTY,
            _ => Region::between(WAIT_RECAL + 1, 0),
        }
    }

    #[inline]
    fn enter_region(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        let pc = probe.registers().pc;
        self.region = self.region_of(pc);
        self.left_rom_at = self.latest_in_rom(pc);

        if (self.rom_end..RAM).contains(&pc) {
            self.runaway.get_or_insert(LockUp::PastRom(pc));
        } else if (VIA..SYSTEM_ROM).contains(&pc) {
            self.runaway.get_or_insert(LockUp::PastRam);
        } else if pc == WAIT_RECAL {
            self.waiting_since = Some(probe.cycle());
        }

        if pc < SYSTEM_ROM {
            self.booted = true;
            self.stray_target = None;
        } else if self.booted && self.last_pc < SYSTEM_ROM {
            return self.enter_system_rom(probe);
        }
        ControlFlow::Continue(())
    }

    fn enter_system_rom(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        let from = self.last_pc;
        let to = probe.registers().pc;
        let is_entry = is_entry(to);

        // A program may call an entry by pushing its address and returning, but hardly with RTI.
        let is_resuming = if is_entry {
            is_return_from_interrupt(probe, from)
        } else {
            is_return(probe, from)
        };
        if is_resuming {
            return ControlFlow::Continue(());
        }

        if self.records_calls {
            let call = Call::new(probe, from, self.calls.last());
            self.calls.push(call);
        }
        if is_entry {
            return ControlFlow::Continue(());
        }

        self.note_stray_jump(from, to);
        if is_missing_from_game(probe, to) {
            self.wants_halt = true;
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    fn note_stray_jump(&mut self, from: u16, to: u16) {
        self.stray_target = Some(to);

        // The ROM may end in the middle of the jump's address.
        if (from + 1..from + JUMP_BYTES).contains(&self.rom_end) {
            self.runaway.get_or_insert(LockUp::PastRom(self.rom_end));
        }

        // Where a program goes once it has crashed is not its author's choice.
        if to >= BIOS && self.runaway.is_none() {
            self.first_stray_jump.get_or_insert(StrayJump { from, to });
        }
    }
}

impl Observer for Watch {
    #[inline(always)]
    fn instruction(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        let pc = probe.registers().pc;
        if !self.region.contains(pc) {
            self.enter_region(probe)?;
        }
        self.last_pc = pc;
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn ignores(&self) -> Option<Region> {
        Some(self.region)
    }

    #[inline(always)]
    fn stretch_ended(&mut self, last: u16) {
        self.last_pc = last;
    }
}

/// A caller's observer, with the session's own watch behind it.
pub(crate) struct WithWatch<'a, O: ?Sized> {
    pub observer: &'a mut O,
    pub watch: &'a mut Watch,
}

impl<O: Observer + ?Sized> WithWatch<'_, O> {
    #[inline(never)]
    fn enter_region(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        // After a break the instruction is reported again, and the watch must see it only once.
        self.observer.instruction(probe)?;
        self.watch.instruction(probe)
    }
}

impl<O: Observer + ?Sized> Observer for WithWatch<'_, O> {
    fn instruction(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        let pc = probe.registers().pc;
        if !self.watch.region.contains(pc) {
            return self.enter_region(probe);
        }
        self.watch.last_pc = pc;
        self.observer.instruction(probe)
    }

    fn read(&mut self, cycle: u64, address: u16, value: u8) {
        self.observer.read(cycle, address, value);
    }

    fn write(&mut self, cycle: u64, address: u16, value: u8) {
        self.observer.write(cycle, address, value);
    }

    fn watches_polling(&self) -> bool {
        self.observer.watches_polling()
    }
}
