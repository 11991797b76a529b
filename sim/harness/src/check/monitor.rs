//! The observer that passes each instruction and bus access to the checks.

use std::ops::ControlFlow;

use vectrex_emulator::{Console, Observer, Probe};
use vectrex_spec::entries::{COLD_START, named};
use vectrex_spec::memory::SYSTEM_ROM;

use super::beam::BeamCheck;
use super::log::Log;
use super::memory::MemoryCheck;
use super::opcodes::OpcodeCheck;
use super::report::Kind;
use super::stack::StackCheck;
use super::timing::TimingCheck;
use super::via::{self, DirectAccess};
use super::{bios_calls, text};
use crate::opcode::is_return_from_interrupt;
use crate::symbols::Symbols;

const WARM_START: u16 = named("Warm_Start").address;
const STICK_ENTRIES: [u16; 2] = [named("Joy_Analog").address, named("Joy_Digital").address];

/// The sound chip's register, and its bit, that give the direction of the buttons' port.
const PSG_MIXER: usize = 7;
const PSG_PORT_IS_OUTPUT: u8 = 0x40;

#[derive(Clone)]
pub(super) struct Monitor {
    pub log: Log,
    pub stack: StackCheck,
    pub timing: TimingCheck,
    pub beam: BeamCheck,
    pub direct_access: DirectAccess,
    memory: MemoryCheck,
    opcodes: OpcodeCheck,

    /// False during the BIOS's own title screen, where nothing is the cartridge's fault.
    pub has_started: bool,
    in_bios: bool,
    /// The entry that the cartridge last called.
    last_entry: u16,
    psg_port_was_output: bool,
}

impl Monitor {
    pub fn new(console: &Console, symbols: &Symbols) -> Self {
        Monitor {
            log: Log::default(),
            stack: StackCheck::new(symbols),
            timing: TimingCheck::default(),
            beam: BeamCheck::default(),
            direct_access: DirectAccess::default(),
            memory: MemoryCheck::new(console, symbols),
            opcodes: OpcodeCheck::new(),
            has_started: false,
            in_bios: true,
            last_entry: COLD_START,
            psg_port_was_output: false,
        }
    }

    fn start_cartridge(&mut self, probe: Probe<'_>) {
        self.has_started = true;
        self.memory.start();
        self.stack.start(probe.registers().s);
        self.timing.start();
        self.beam.start();
    }

    /// This must come before the log's site moves on, so that the right instruction is blamed.
    fn judge_last_instruction(&mut self, probe: Probe<'_>) {
        self.memory.finish_instruction(&mut self.log);
        self.stack.instruction(probe, &mut self.log);
        self.check_psg_port(probe);
    }

    fn check_psg_port(&mut self, probe: Probe<'_>) {
        let is_output = probe.psg_registers()[PSG_MIXER] & PSG_PORT_IS_OUTPUT != 0;
        if is_output && !self.psg_port_was_output {
            self.log.fault(Kind::PsgPort, || {
                "sound register 7 got bit 6 set, which stops the buttons from working".into()
            });
        }
        self.psg_port_was_output = is_output;
    }

    fn enter_bios(&mut self, probe: Probe<'_>) {
        let pc = probe.registers().pc;
        let from = self.log.site;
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
        if !self.in_bios {
            self.direct_access.count(register, self.log.site);
        }
    }

    fn write_via(&mut self, cycle: u64, register: u16, value: u8) {
        self.count_via_access(register);

        // The beam is followed through the title screen too, so that its state is known after it.
        let lights_beam = self.beam.follow_write(cycle, register, value);
        if !self.has_started {
            return;
        }

        if lights_beam {
            self.beam.check_drawing(cycle, &mut self.log);
        }
        if register == via::FRAME_TIMER_START {
            self.timing.restart(cycle, &mut self.log);
            self.beam.end_frame();
        }
    }
}

impl Observer for Monitor {
    fn instruction(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        let pc = probe.registers().pc;
        let was_in_bios = self.in_bios;
        self.in_bios = pc >= SYSTEM_ROM;

        if pc == COLD_START || pc == WARM_START {
            self.has_started = false;
        } else if !self.has_started && !self.in_bios {
            self.start_cartridge(probe);
        }
        if !self.has_started {
            return ControlFlow::Continue(());
        }

        self.judge_last_instruction(probe);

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
            self.log.site = pc;
        }

        // Where there is no code, an illegal opcode is no news.
        let is_code = self.memory.start_instruction(pc, &mut self.log);
        if is_code {
            self.opcodes.instruction(probe, &mut self.log);
        }
        ControlFlow::Continue(())
    }

    fn read(&mut self, _cycle: u64, address: u16, _value: u8) {
        if !self.has_started {
            return;
        }
        if let Some(register) = via::register_at(address) {
            self.count_via_access(register);
        } else {
            self.memory.read(address, &self.stack, &mut self.log);
            self.stack.note_use(address);
        }
    }

    fn write(&mut self, cycle: u64, address: u16, value: u8) {
        if let Some(register) = via::register_at(address) {
            self.write_via(cycle, register, value);
        } else if self.has_started {
            self.memory.write(address, &mut self.log);

            // Start-up code may clear all of RAM, the stack's future room included.
            if value != 0 {
                self.stack.note_use(address);
            }
        }
    }
}
