//! 64 KiB of RAM and a cycle counter, for running the CPU with no console around it.

use vectrex_emulator::cpu::Bus;

pub struct FlatBus {
    pub memory: Vec<u8>,
    pub cycles: u64,
}

impl FlatBus {
    pub fn new() -> Self {
        FlatBus {
            memory: vec![0; 0x10000],
            cycles: 0,
        }
    }

    pub fn load(&mut self, address: usize, bytes: &[u8]) {
        self.memory[address..][..bytes.len()].copy_from_slice(bytes);
    }
}

impl Bus for FlatBus {
    fn read(&mut self, address: u16) -> u8 {
        self.cycles += 1;
        self.memory[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        self.cycles += 1;
        self.memory[usize::from(address)] = value;
    }
}
