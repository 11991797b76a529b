//! What the program reads, writes and runs: RAM that holds noise, ROM, gaps in the map, and
//! undocumented opcodes.

use vectrex_emulator::{Banking, Probe, RAM_SIZE};
use vectrex_spec::memory::{CARTRIDGE_RAM, INTERRUPT_JUMPS, PLAIN_ROM_SIZE, RAM, SYSTEM_ROM};

use super::log::Log;
use super::report::Kind;
use crate::lock_up::HALT;
use crate::symbols::Symbols;

const PLAIN_ROM_END: u16 = PLAIN_ROM_SIZE as u16;
const WIDE_ROM_END: u16 = 0xC000;

/// Where in RAM an address is. RAM appears twice.
pub(super) fn ram_offset(address: u16) -> Option<usize> {
    (address & 0xF800 == RAM).then_some(usize::from(address) % RAM_SIZE)
}

#[derive(Clone)]
pub(super) struct Memory {
    symbols: Symbols,
    rom_end: u16,
    initialised: [bool; RAM_SIZE],
    /// By address, the first bytes of the last legal instruction seen there. Banks and RAM can
    /// change it.
    legal: Vec<Option<[u8; 3]>>,
    /// The present instruction's first read of the stack's noise, unless it has also read something
    /// real.
    stack_noise: Option<u16>,
    read_real_stack: bool,
    pc: u16,
}

impl Memory {
    pub fn new(rom: &[u8], banking: Banking, symbols: &Symbols) -> Self {
        let rom_end = match banking {
            Banking::TwoBanks => PLAIN_ROM_END,
            _ => rom.len().min(WIDE_ROM_END.into()) as u16,
        };
        let (symbols, legal) = (symbols.clone(), vec![None; 0x1_0000]);
        Memory {
            symbols,
            rom_end,
            initialised: [true; RAM_SIZE],
            legal,
            stack_noise: None,
            read_real_stack: false,
            pc: 0,
        }
    }

    pub fn start(&mut self) {
        self.initialised = [true; RAM_SIZE];
        for address in CARTRIDGE_RAM.chain(INTERRUPT_JUMPS) {
            self.initialised[usize::from(address - RAM)] = false;
        }
    }

    /// `$C880 (score+1)`, or `$C880`.
    fn name(&self, address: u16) -> String {
        match self.symbols.containing(address) {
            Some(_) => format!("${address:04X} ({})", self.symbols.describe(address)),
            None => format!("${address:04X}"),
        }
    }

    /// Names the BIOS where it is the one that acts, with what the cartridge gave it.
    fn actor(&self) -> &'static str {
        if self.pc >= SYSTEM_ROM {
            "the BIOS call"
        } else {
            "this instruction"
        }
    }

    pub fn instruction(&mut self, probe: Probe<'_>, log: &mut Log) {
        self.pc = probe.registers().pc;
        let pc = self.pc;
        if ram_offset(pc).is_some_and(|offset| !self.initialised[offset]) {
            log.fault(Kind::UninitialisedRead, || {
                format!(
                    "the CPU runs ${pc:04X}, which holds noise: is an interrupt's vector not set?"
                )
            });
        } else if let Some(problem) = self.unmapped(pc) {
            log.fault(Kind::UnmappedAccess, || {
                format!("the CPU runs ${pc:04X}, {problem}")
            });
        } else {
            self.check_opcode(probe, log);
        }
    }

    /// Call before the site moves on. A word that is half real is a byte argument or a partly
    /// filled slot, and harmless.
    pub fn finish_instruction(&mut self, log: &mut Log) {
        if let Some(address) = self.stack_noise.take().filter(|_| !self.read_real_stack) {
            log.fault(Kind::UninitialisedRead, || {
                format!(
                    "{} reads the stack at ${address:04X} before it is written",
                    self.actor()
                )
            });
        }
        self.read_real_stack = false;
    }

    fn check_opcode(&mut self, probe: Probe<'_>, log: &mut Log) {
        let pc = self.pc;
        let byte = |offset: u16| probe.peek(pc.wrapping_add(offset));
        let start = Some([0, 1, 2].map(byte));
        if self.legal[usize::from(pc)] == start {
            return;
        }
        if vectrex_spec::disassemble(&[0, 1, 2, 3, 4].map(byte), pc).is_some() {
            self.legal[usize::from(pc)] = start;
        } else if pc < SYSTEM_ROM || byte(0) != HALT {
            // A halt in the system ROM is reported as a lock-up, with the jump that led to it.
            log.fault(Kind::IllegalOpcode, || {
                format!(
                    "${:02X} ${:02X} at ${pc:04X} is not a documented instruction",
                    byte(0),
                    byte(1)
                )
            });
        }
    }

    fn unmapped(&self, address: u16) -> Option<&'static str> {
        match address {
            _ if address < self.rom_end => None,
            ..PLAIN_ROM_END => Some("past the end of the ROM, where cartridges differ"),
            PLAIN_ROM_END..RAM => Some("where nothing answers"),
            0xD800..SYSTEM_ROM => Some("where RAM and the VIA both answer"),
            _ => None,
        }
    }

    pub fn read(&mut self, address: u16, in_stack: bool, log: &mut Log) {
        match ram_offset(address) {
            Some(offset) if self.initialised[offset] => self.read_real_stack |= in_stack,
            Some(_) if in_stack => _ = self.stack_noise.get_or_insert(address),
            Some(_) => log.fault(Kind::UninitialisedRead, || {
                format!(
                    "{} reads {} before it is written",
                    self.actor(),
                    self.name(address)
                )
            }),
            None => {
                if let Some(problem) = self.unmapped(address) {
                    log.fault(Kind::UnmappedAccess, || {
                        format!("{} reads ${address:04X}, {problem}", self.actor())
                    });
                }
            }
        }
    }

    pub fn write(&mut self, address: u16, log: &mut Log) {
        if let Some(offset) = ram_offset(address) {
            self.initialised[offset] = true;
        } else if let Some(problem) = self.unmapped(address).filter(|_| address >= PLAIN_ROM_END) {
            log.fault(Kind::UnmappedAccess, || {
                format!("{} writes ${address:04X}, {problem}", self.actor())
            });
        } else {
            log.fault(Kind::RomWrite, || {
                format!(
                    "{} writes {}, which is ROM",
                    self.actor(),
                    self.name(address)
                )
            });
        }
    }
}
