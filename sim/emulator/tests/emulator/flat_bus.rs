//! 64 KiB of RAM that notes each cycle, for running the CPU with no console around it.
//!
//! The whole CPU is compiled again for each type of bus, so the tests share this one.

use vectrex_emulator::cpu::Bus;

/// An address, and the byte that went over the bus.
#[derive(Debug, PartialEq)]
pub enum Cycle {
    Read(u16, u8),
    Write(u16, u8),
}

pub struct FlatBus {
    pub memory: Vec<u8>,
    pub cycles: Vec<Cycle>,
}

impl FlatBus {
    pub fn new() -> Self {
        FlatBus {
            memory: vec![0; 0x10000],
            cycles: Vec::new(),
        }
    }

    pub fn load(&mut self, address: usize, bytes: &[u8]) {
        self.memory[address..][..bytes.len()].copy_from_slice(bytes);
    }
}

// Inlined into every opcode, these would take long to compile.
impl Bus for FlatBus {
    #[inline(never)]
    fn read(&mut self, address: u16) -> u8 {
        let value = self.memory[usize::from(address)];
        self.cycles.push(Cycle::Read(address, value));
        value
    }

    #[inline(never)]
    fn write(&mut self, address: u16, value: u8) {
        self.memory[usize::from(address)] = value;
        self.cycles.push(Cycle::Write(address, value));
    }
}
