//! What the CPU is plugged into.

use super::Registers;

/// The CPU's view of the machine. Each call is one cycle, unless it says otherwise.
pub trait Bus {
    /// Reads data.
    fn read(&mut self, address: u16) -> u8;

    /// Writes data.
    fn write(&mut self, address: u16, value: u8);

    /// Reads a byte of the program, which the CPU may then ignore.
    #[inline(always)]
    fn fetch(&mut self, address: u16) -> u8 {
        self.read(address)
    }

    /// A read of data or the stack whose value the CPU ignores. A device at that address still sees it.
    #[inline(always)]
    fn dummy_read(&mut self, address: u16) {
        self.read(address);
    }

    /// Internal cycles, in which the CPU puts $FFFF on the bus.
    #[inline(always)]
    fn idle(&mut self, cycles: u8) {
        for _ in 0..cycles {
            self.dummy_read(0xFFFF);
        }
    }

    /// Takes no time: the CPU has stopped running instructions, in SYNC, CWAI or a lock-up.
    #[doc(hidden)]
    #[inline(always)]
    fn paused(&mut self) {}

    /// Takes no time: a BEQ has gone back to the start of a loop of `length` bytes, which may be a polling loop.
    #[doc(hidden)]
    #[inline(always)]
    fn tight_loop(&mut self, _registers: &Registers, _length: u8) {}
}

/// 64 KiB of RAM and a cycle counter, for running 6809 code with no console around it.
#[derive(Clone)]
#[non_exhaustive]
pub struct FlatBus {
    /// The whole address space.
    pub memory: Box<[u8; 0x10000]>,
    /// Cycles so far.
    pub cycles: u64,
}

impl FlatBus {
    /// Memory full of zeros.
    pub fn new() -> Self {
        FlatBus { memory: Box::new([0; 0x10000]), cycles: 0 }
    }

    /// Copies `bytes` to `address`, wrapping at the end of memory.
    pub fn load(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &byte) in bytes.iter().enumerate() {
            self.memory[(usize::from(address) + offset) & 0xFFFF] = byte;
        }
    }
}

impl Default for FlatBus {
    fn default() -> Self {
        Self::new()
    }
}

impl Bus for FlatBus {
    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.cycles += 1;
        self.memory[usize::from(address)]
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.cycles += 1;
        self.memory[usize::from(address)] = value;
    }
}
