//! The observer that passes each instruction and bus access to the checks.

use std::ops::ControlFlow;

use vectrex_emulator::{Banking, Observer, Probe};
use vectrex_spec::entries::COLD_START;
use vectrex_spec::memory::{SYSTEM_ROM, VIA};

use super::beam::Beam;
use super::bios_calls;
use super::log::Log;
use super::memory::Memory;
use super::report::{HardwareAccess, Kind};
use super::stack::Stack;
use super::timing::Timing;
use crate::symbols::Symbols;

const WARM_START: u16 = 0xF06C;
/// `Joy_Analog` and `Joy_Digital`.
const STICK_ENTRIES: [u16; 2] = [0xF1F5, 0xF1F8];
const FRAME_TIMER_HIGH: usize = 9;
const PSG_MIXER: usize = 7;
const PORT_IS_OUTPUT: u8 = 0x40;

const VIA_NAMES: [&str; 16] = [
    "port B",
    "DAC",
    "port B direction",
    "port A direction",
    "scale",
    "ramp start",
    "timer 1 low latch",
    "timer 1 high latch",
    "frame timer low",
    "frame timer start",
    "shift register",
    "auxiliary control",
    "zero and blank",
    "interrupt flags",
    "interrupt enable",
    "DAC without handshake",
];

#[derive(Clone)]
pub(super) struct Monitor {
    pub log: Log,
    pub stack: Stack,
    pub timing: Timing,
    pub beam: Beam,
    memory: Memory,
    pub hardware_access: [Option<HardwareAccess>; 16],
    /// False during the BIOS's own title screen, where nothing is the cartridge's fault.
    pub running: bool,
    in_bios: bool,
    /// The entry that the cartridge last called.
    entry: u16,
    port_is_output: bool,
}

impl Monitor {
    pub fn new(rom: &[u8], banking: Banking, symbols: &Symbols) -> Self {
        Monitor {
            log: Log::default(),
            stack: Stack::new(symbols),
            timing: Timing::default(),
            beam: Beam::default(),
            memory: Memory::new(rom, banking, symbols),
            hardware_access: Default::default(),
            running: false,
            in_bios: true,
            entry: COLD_START,
            port_is_output: false,
        }
    }

    fn start_cartridge(&mut self, probe: Probe<'_>) {
        self.running = true;
        self.memory.start();
        self.stack.start(probe.registers().s);
        self.timing.start();
        self.beam.start();
    }

    fn check_psg_port(&mut self, probe: Probe<'_>) {
        let is_output = probe.psg_registers()[PSG_MIXER] & PORT_IS_OUTPUT != 0;
        if is_output && !self.port_is_output {
            self.log.fault(Kind::PsgPort, || {
                "sound register 7 got bit 6 set, which stops the buttons from working".into()
            });
        }
        self.port_is_output = is_output;
    }

    /// The VIA's register at `address`, if that is one.
    fn via_register(&mut self, address: u16) -> Option<usize> {
        let register = (address & 0xF800 == VIA).then_some(usize::from(address & 15))?;
        if !self.in_bios {
            let first = HardwareAccess {
                register: address & 0xF00F,
                name: VIA_NAMES[register],
                address: self.log.site,
                count: 0,
            };
            self.hardware_access[register].get_or_insert(first).count += 1;
        }
        Some(register)
    }
}

impl Observer for Monitor {
    fn instruction(&mut self, probe: Probe<'_>) -> ControlFlow<()> {
        let pc = probe.registers().pc;
        let was_in_bios = std::mem::replace(&mut self.in_bios, pc >= SYSTEM_ROM);
        if pc == COLD_START || pc == WARM_START {
            self.running = false;
        } else if !self.running && !self.in_bios {
            self.start_cartridge(probe);
        }
        if !self.running {
            return ControlFlow::Continue(());
        }
        // These three judge what the previous instruction did.
        self.memory.finish_instruction(&mut self.log);
        self.stack.instruction(probe, &mut self.log);
        self.check_psg_port(probe);
        if self.in_bios {
            if !was_in_bios && bios_calls::is_call(probe, self.log.site) {
                self.entry = pc;
                self.beam.reading_stick = STICK_ENTRIES.contains(&pc);
                bios_calls::check_target(probe, self.log.site, &mut self.log);
                bios_calls::check_call(probe, self.beam.is_zeroed(), &mut self.log);
            }
            bios_calls::check_text(probe, &mut self.log);
            self.timing.instruction(probe);
        } else {
            if was_in_bios {
                self.beam.reading_stick = false;
                bios_calls::check_interrupt(pc, self.entry, &mut self.log);
            }
            self.log.site = pc;
        }
        self.memory.instruction(probe, &mut self.log);
        ControlFlow::Continue(())
    }

    fn read(&mut self, _cycle: u64, address: u16, _value: u8) {
        if self.running && self.via_register(address).is_none() {
            self.memory
                .read(address, self.stack.holds(address), &mut self.log);
            self.stack.note_use(address);
        }
    }

    fn write(&mut self, cycle: u64, address: u16, value: u8) {
        match self.via_register(address) {
            Some(FRAME_TIMER_HIGH) if self.running => {
                self.timing.restart(cycle, &mut self.log);
                self.beam.end_frame();
            }
            Some(register) => self.beam.write(
                cycle,
                register,
                value,
                self.running.then_some(&mut self.log),
            ),
            None if self.running => {
                self.memory.write(address, &mut self.log);
                // Start-up code may clear all of RAM, the stack's future room included.
                if value != 0 {
                    self.stack.note_use(address);
                }
            }
            None => {}
        }
    }
}
