//! The observer that passes each instruction and bus access to the checks.

use std::ops::ControlFlow;

use vectrex_emulator::cpu::flag;
use vectrex_emulator::{Console, Observer, Probe};
use vectrex_spec::entries::{COLD_START, WAIT_RECAL, named};
use vectrex_spec::memory::{SYSTEM_ROM, VIA, WARM_MARK, WARM_MARK_ADDRESS};

use super::beam::BeamCheck;
use super::cartridge_line::CartridgeLineCheck;
use super::known_code::{Known, KnownCode, Owner};
use super::log::Log;
use super::memory::MemoryCheck;
use super::opcodes::OpcodeCheck;
use super::report::Kind;
use super::stack::StackCheck;
use super::timing::TimingCheck;
use super::via::{self, DirectAccess};
use super::{bios_calls, text};
use crate::astray::{index_outside_array, is_index_trap};
use crate::inspect::CallStack;
use crate::opcode::is_return_from_interrupt;
use crate::symbols::{Site, Symbols, is_in_cartridge};

const WARM_START: u16 = named("Warm_Start").address;
const STICK_ENTRIES: [u16; 2] = [named("Joy_Analog").address, named("Joy_Digital").address];

/// The sound chip's register, and its bit, that give the direction of the buttons' port.
const PSG_MIXER: usize = 7;
const PSG_PORT_IS_OUTPUT: u8 = 0x40;

/// It holds the address, in RAM, that the processor goes to on FIRQ.
const FIRQ_VECTOR: u16 = 0xFFF6;

#[derive(Clone)]
pub(super) struct Monitor {
    pub log: Log,
    pub stack: StackCheck,
    pub timing: TimingCheck,
    pub beam: BeamCheck,
    pub direct_access: DirectAccess,
    memory: MemoryCheck,
    opcodes: OpcodeCheck,
    symbols: Symbols,
    code: KnownCode,
    cartridge_line: CartridgeLineCheck,

    /// False during the BIOS's own title screen, where nothing is the cartridge's fault, and once
    /// the CPU is astray.
    pub has_started: bool,
    /// The CPU has run something that is not code. Nothing that follows is worth reporting, until
    /// the console starts again.
    pub is_astray: bool,
    /// The cartridge's next instruction is not its first, though it is the first to be seen.
    is_resuming: bool,
    in_bios: bool,
    /// The cartridge's latest instruction, which may be the library's.
    last_pc: u16,
    /// The entry that the cartridge last called.
    last_entry: u16,
    psg_port_was_output: bool,
    /// The 3D imager's motor is driven through that port.
    has_imager: bool,
    firq_was_unmasked: bool,
    /// What the next instruction must be, to be only more of the same.
    routine: Known,
    /// As last written.
    port_b: u8,
}

impl Monitor {
    pub fn new(console: &Console, symbols: &Symbols) -> Self {
        let has_imager = console.accessory().is_some() && !console.has_pen();
        Monitor {
            log: Log::new(symbols),
            stack: StackCheck::new(symbols),
            timing: TimingCheck::new(has_imager),
            beam: BeamCheck::default(),
            direct_access: DirectAccess::default(),
            memory: MemoryCheck::new(console, symbols),
            opcodes: OpcodeCheck::new(),
            symbols: symbols.clone(),
            code: KnownCode::new(),
            cartridge_line: CartridgeLineCheck::new(console),
            has_started: false,
            is_astray: false,
            is_resuming: false,
            in_bios: true,
            last_pc: 0,
            last_entry: COLD_START,
            psg_port_was_output: false,
            has_imager,
            firq_was_unmasked: false,
            routine: Known::IMPOSSIBLE,
            port_b: 0,
        }
    }

    /// Takes over a console that is running. What it did before is given the benefit of the doubt.
    pub fn resume(&mut self, console: &Console, calls: &CallStack) {
        self.is_resuming = true;
        self.log.calls = calls.clone();
        self.memory.trust_all();

        let registers = console.readings().via;
        let control = registers[usize::from(via::ZERO_AND_BLANK - VIA)];
        self.beam
            .follow_write(console.cycle(), via::ZERO_AND_BLANK, control);
    }

    /// Adds what the monitor of a later run has found.
    pub fn absorb(&mut self, later: &Monitor) {
        self.log.absorb(&later.log);
        self.stack.absorb(&later.stack);
        self.direct_access.absorb(&later.direct_access);
        self.timing.worst = self.timing.worst.max(later.timing.worst);

        let frames = &mut self.beam.most_frames_without_intensity;
        *frames = later.beam.most_frames_without_intensity.max(*frames);
    }

    fn start_cartridge(&mut self, probe: Probe<'_>) {
        self.has_started = true;
        self.blame(Site::of(probe));
        if std::mem::take(&mut self.is_resuming) {
            self.stack.resume(probe.registers().s);
        } else {
            self.memory.start();
            self.stack.start(probe.registers().s);
        }
        self.timing.start();
        self.beam.start();
        self.cartridge_line.start();
    }

    fn blame(&mut self, site: Site) {
        self.log.site = site.address;
        self.log.bank = site.bank;
    }

    fn follow_cartridge(&mut self, site: Site, owner: Owner) {
        self.last_pc = site.address;
        if site.bank.is_some() {
            self.follow_bank(site);
        }

        let is_library = owner == Owner::Library;
        self.memory.in_library = is_library;
        if is_library {
            return;
        }
        self.log.site = site.address;
        if is_in_cartridge(site.address) {
            self.log.bank = site.bank;
        }
    }

    fn go_astray(&mut self) {
        self.is_astray = true;
        self.has_started = false;
    }

    /// This must come before the log's site moves on, so that the right instruction is blamed.
    fn judge_last_instruction(&mut self, probe: Probe<'_>) {
        self.memory.finish_instruction(&mut self.log);
        self.stack.instruction(probe, &mut self.log);
        self.check_psg_port(probe);
        self.check_firq(probe);
    }

    fn check_firq(&mut self, probe: Probe<'_>) {
        let is_unmasked = is_firq_unmasked(probe);
        if is_unmasked && !self.firq_was_unmasked {
            let handler = probe.peek16(FIRQ_VECTOR);
            if !self.memory.is_written(handler) {
                self.log.fault(Kind::Firq, || {
                    format!(
                        "this unmasks FIRQ, which the first controller's button 4 drives, and \
                         ${handler:04X} holds no handler: keep bit 6 of CC set"
                    )
                });
            }
        }
        self.firq_was_unmasked = is_unmasked;
    }

    /// Names differ from bank to bank, and variables from one program of a cartridge to the next.
    fn follow_bank(&mut self, site: Site) {
        self.memory.symbols.look_from(site);

        let last_program = self.symbols.program().map(|program| program.rom.start);
        let last_bank = self.symbols.viewpoint().bank;
        self.symbols.look_from(site);
        if let Some(program) = self.symbols.program()
            && (last_program != Some(program.rom.start) || last_bank != site.bank)
        {
            self.stack.change_program(&self.symbols);
        }
    }

    fn check_psg_port(&mut self, probe: Probe<'_>) {
        let is_output = is_psg_port_output(probe);
        if is_output && !self.psg_port_was_output && !self.has_imager {
            self.log.fault(Kind::PsgPort, || {
                "sound register 7 got bit 6 set, which stops the buttons from working".into()
            });
        }
        self.psg_port_was_output = is_output;
    }

    fn enter_bios(&mut self, probe: Probe<'_>) {
        let pc = probe.registers().pc;
        let from = self.last_pc;
        if is_return_from_interrupt(probe, from) {
            return;
        }

        self.last_entry = pc;
        self.beam.is_reading_sticks = STICK_ENTRIES.contains(&pc);
        bios_calls::check_target(probe, from, &mut self.log);
        bios_calls::check_call(probe, &self.beam, &mut self.log);
    }

    fn leave_bios(&mut self, pc: u16) {
        self.beam.is_reading_sticks = false;
        bios_calls::check_interrupt(pc, self.last_entry, &mut self.log);
    }

    fn count_via_access(&mut self, register: u16) {
        if !self.in_bios && !self.is_astray {
            self.direct_access.count(register, self.log.site);
        }
    }

    /// Port B chooses the bank, and lets port A write to the sound chip.
    fn follow_ports(&mut self, register: u16, value: u8) {
        let before = self.port_b;
        if register == via::PORT_B {
            self.port_b = value;
        }

        let may_switch = (before ^ self.port_b) & via::CARTRIDGE_LINE != 0;
        let may_sound = (before | self.port_b) & via::PSG_TAKES_BYTE != 0;
        if may_switch || may_sound || register == via::PORT_B_DIRECTION {
            self.routine = Known::IMPOSSIBLE;
        }
    }

    #[inline(never)]
    fn read_via(&mut self, cycle: u64, register: u16) {
        self.count_via_access(register);
        if register == via::PORT_B {
            self.cartridge_line.sample(cycle, &mut self.log);
        }
    }

    #[inline(never)]
    fn read_memory(&mut self, address: u16) {
        self.memory.read(address, &self.stack, &mut self.log);
        self.stack.note_use(address);
        if self.memory.has_read_noise() {
            self.routine = Known::IMPOSSIBLE;
        }
    }

    #[inline(never)]
    fn write_memory(&mut self, address: u16, value: u8) {
        self.memory.write(address, &mut self.log);

        // Start-up code may clear all of RAM, the stack's future room included.
        if value != 0 {
            self.stack.note_use(address);
        }
    }

    #[inline(never)]
    fn write_via(&mut self, cycle: u64, register: u16, value: u8) {
        self.count_via_access(register);
        self.follow_ports(register, value);

        // The beam is followed through the title screen too, so that its state is known after it.
        let lights_beam = self.beam.follow_write(cycle, register, value);
        if !self.has_started {
            return;
        }

        self.cartridge_line
            .follow_write(cycle, register, value, &mut self.log);
        if lights_beam {
            self.beam.check_drawing(cycle, &mut self.log);
        }
        if register == via::FRAME_TIMER_START {
            self.timing.restart(cycle, &mut self.log);
            self.beam.end_frame();
        }
    }

    /// Most instructions follow one of the same owner, which has changed nothing that is watched.
    #[inline(always)]
    fn is_routine(&self, probe: Probe<'_>) -> bool {
        let registers = probe.registers();
        self.code.has(registers.pc, self.routine)
            && self.stack.is_at(registers.s)
            && !is_firq_unmasked(probe)
    }

    /// All that [`examine`](Self::examine) would come to for such an instruction.
    #[inline(always)]
    fn pass(&mut self, pc: u16) {
        let owner = self.routine.owner();
        self.memory.pass(pc);
        self.log.calls.pass(pc);
        if owner != Owner::Bios {
            self.last_pc = pc;
        }
        if owner == Owner::Programmer {
            self.log.site = pc;
        }
    }

    /// Out of line, so that an instruction which only passes saves no registers.
    #[inline(never)]
    fn examine(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        self.judge(probe);
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn judge(&mut self, probe: Probe<'_>) {
        let pc = probe.registers().pc;
        let was_in_bios = self.in_bios;
        self.in_bios = pc >= SYSTEM_ROM;
        self.routine = Known::IMPOSSIBLE;

        self.follow_start(probe);
        if !self.has_started {
            return;
        }

        self.judge_last_instruction(probe);
        self.code.follow_bank(probe.bank());
        let known = self.code.get(pc);
        if known.is_some() {
            self.memory.pass(pc);
            self.log.calls.follow(probe);
        } else if !self.follow_to_new_place(probe) {
            return self.go_astray();
        }

        let site = Site::of(probe);
        let owner = known.map_or_else(|| self.owner_of(site), Known::owner);
        if self.in_bios {
            if !was_in_bios {
                self.enter_bios(probe);
            }
            text::check_printing(probe, &mut self.log);
            self.timing.instruction(probe);
        } else {
            if was_in_bios {
                self.leave_bios(pc);
            }
            self.follow_cartridge(site, owner);
        }

        if known.is_none() {
            if !self.opcodes.is_sound(probe, &mut self.log) {
                return self.go_astray();
            }
            self.learn(probe, owner);
        }
        if !self.stack.is_loading_pointer && !self.firq_was_unmasked {
            self.routine = Known::new(owner, true);
        }
    }

    /// Notices the console starting again, and the BIOS starting the cartridge.
    fn follow_start(&mut self, probe: Probe<'_>) {
        let pc = probe.registers().pc;
        if pc == COLD_START && probe.peek16(WARM_MARK_ADDRESS) != WARM_MARK {
            self.memory.power_on();
        }
        if pc == COLD_START || pc == WARM_START {
            self.has_started = false;
            self.is_astray = false;
            self.is_resuming = false;
        } else if !self.has_started && !self.in_bios && !self.is_astray {
            self.start_cartridge(probe);
        }
    }

    /// Returns whether the CPU may run there. The site has not moved on, so the jump or the call
    /// that led here gets any blame.
    fn follow_to_new_place(&mut self, probe: Probe<'_>) -> bool {
        if !self.memory.start_instruction(probe, &mut self.log) {
            return false;
        }
        self.log.calls.follow(probe);

        if !self.in_bios && is_index_trap(probe, probe.registers().pc) {
            self.log
                .fault(Kind::OutOfBounds, || index_outside_array(probe));
            return false;
        }
        true
    }

    fn owner_of(&self, site: Site) -> Owner {
        if site.address >= SYSTEM_ROM {
            Owner::Bios
        } else if self.symbols.is_library(site) {
            Owner::Library
        } else {
            Owner::Programmer
        }
    }

    fn learn(&mut self, probe: Probe<'_>, owner: Owner) {
        let pc = probe.registers().pc;
        if !self.memory.is_fixed(pc) {
            return;
        }

        let is_ordinary = ![text::PRINT, WAIT_RECAL].contains(&pc)
            && !self.log.calls.is_landmark(pc)
            && !self.stack.is_loading_pointer;
        self.code.set(pc, Known::new(owner, is_ordinary));
    }
}

#[inline(always)]
fn is_firq_unmasked(probe: Probe<'_>) -> bool {
    probe.registers().cc & flag::F == 0
}

#[inline(always)]
fn is_psg_port_output(probe: Probe<'_>) -> bool {
    probe.psg_registers()[PSG_MIXER] & PSG_PORT_IS_OUTPUT != 0
}

impl Observer for Monitor {
    #[inline(always)]
    fn instruction(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        if !self.is_routine(probe) {
            return self.examine(probe);
        }
        self.pass(probe.registers().pc);
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn read(&mut self, cycle: u64, address: u16, _value: u8) {
        if !self.has_started || self.memory.is_rom(address) {
            return;
        }
        match via::register_at(address) {
            Some(_) if self.in_bios => {}
            Some(register) => self.read_via(cycle, register),
            None => self.read_memory(address),
        }
    }

    #[inline(always)]
    fn write(&mut self, cycle: u64, address: u16, value: u8) {
        if let Some(register) = via::register_at(address) {
            self.write_via(cycle, register, value);
        } else if self.has_started {
            self.write_memory(address, value);
        }
    }
}
