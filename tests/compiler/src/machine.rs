//! A 6809 with the image in ROM, RAM everywhere else, and a port for output.

use vectrex_emulator::cpu::{Bus, Cpu};

const OUTPUT_PORT: u16 = 0xD7FF;
/// Rises by one after each read, so that a program can see whether its reads happen.
const READ_COUNTER: u16 = 0xD7FE;
const STACK_TOP: u16 = 0xCBEA;
const MOST_CYCLES: u64 = 300_000_000;
const BRANCH_TO_ITSELF: [u8; 2] = [0x20, 0xFE];

#[derive(Debug)]
pub struct Run {
    /// What `main` returned.
    pub result: u16,
    pub output: Vec<u8>,
    pub cycles: u64,
    pub deepest_stack: u16,
}

struct Board {
    memory: Vec<u8>,
    output: Vec<u8>,
    cycles: u64,
    rom_size: usize,
    rom_written: Option<u16>,
}

impl Bus for Board {
    fn read(&mut self, address: u16) -> u8 {
        self.cycles += 1;
        let value = self.memory[usize::from(address)];
        if address == READ_COUNTER {
            self.memory[usize::from(address)] = value.wrapping_add(1);
        }
        value
    }

    fn write(&mut self, address: u16, value: u8) {
        self.cycles += 1;
        match address {
            _ if usize::from(address) < self.rom_size => self.rom_written = Some(address),
            OUTPUT_PORT => self.output.push(value),
            _ => self.memory[usize::from(address)] = value,
        }
    }
}

/// Runs a cartridge from the end of its header until it branches to itself.
pub fn run(image: &[u8]) -> Result<Run, String> {
    // RAM starts as noise, as on a console.
    let mut noise = fastrand::Rng::with_seed(1);
    let mut board = Board {
        memory: vec![0; 0x10000],
        output: Vec::new(),
        cycles: 0,
        rom_size: image.len(),
        rom_written: None,
    };
    noise.fill(&mut board.memory);
    board.memory[..image.len()].copy_from_slice(image);
    let title_end = image
        .windows(2)
        .skip(17)
        .position(|pair| pair == [0x80, 0])
        .ok_or("the image has no header")?;
    let mut cpu = Cpu::default();
    (cpu.registers.pc, cpu.registers.s, cpu.registers.dp) =
        (title_end as u16 + 19, STACK_TOP, 0xD0);
    let mut lowest = STACK_TOP;
    while !board.memory[usize::from(cpu.registers.pc)..].starts_with(&BRANCH_TO_ITSELF) {
        let at = cpu.registers.pc;
        cpu.step(&mut board);
        lowest = lowest.min(cpu.registers.s);
        if let Some(address) = board.rom_written {
            return Err(format!(
                "the instruction at ${at:04X} wrote to ROM at ${address:04X}"
            ));
        }
        if usize::from(cpu.registers.pc) >= image.len() || board.cycles > MOST_CYCLES {
            return Err(format!(
                "the program ran away at ${at:04X}, after {} cycles",
                board.cycles
            ));
        }
    }
    Ok(Run {
        result: cpu.registers.d(),
        output: board.output,
        cycles: board.cycles,
        deepest_stack: STACK_TOP - lowest,
    })
}
