//! Every opcode, with nothing from outside the repository.
//!
//! Each runs from the same few thousand random states. All that it does goes into one checksum:
//! the registers and flags that it leaves, and the address, byte and direction of every cycle.
//! `cpu_digests.txt` has the checksums of a core that passed `cpu_vectors`. They show that an
//! opcode has changed, and the vectors show how, so put a new one in only when those pass.

use flate2::Crc;
use vectrex_emulator::cpu::{Activity, Cpu, Registers};
use vectrex_spec::opcodes::Instruction;

use crate::flat_bus::{Cycle, FlatBus};

const DIGESTS: &str = include_str!("cpu_digests.txt");
/// How often the byte after the opcode takes each of its values. That byte is an indexed mode, a
/// list or a pair of registers, or an operand.
const ROUNDS: usize = 16;

/// Xorshift. A library's generator may change its sequence, and every digest with it.
struct Random(u64);

impl Random {
    /// Half are values at which flags change, which chance alone would seldom bring together.
    fn byte(&mut self) -> u8 {
        const EDGES: [u8; 8] = [0x00, 0x00, 0x01, 0x0F, 0x7F, 0x80, 0xFF, 0xFF];

        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        let [any, choice, ..] = self.0.to_be_bytes();
        let edge = EDGES.get(usize::from(choice) % (2 * EDGES.len()));
        edge.copied().unwrap_or(any)
    }

    fn word(&mut self) -> u16 {
        u16::from_be_bytes([self.byte(), self.byte()])
    }

    fn registers(&mut self) -> Registers {
        Registers {
            a: self.byte(),
            b: self.byte(),
            x: self.word(),
            y: self.word(),
            u: self.word(),
            s: self.word(),
            pc: self.word(),
            dp: self.byte(),
            cc: self.byte(),
        }
    }
}

/// What every opcode starts from.
struct Cases {
    memory: Vec<u8>,
    registers: Vec<Registers>,
}

impl Cases {
    fn new() -> Self {
        let mut random = Random(6809);
        Cases {
            memory: (0..0x10000).map(|_| random.byte()).collect(),
            registers: (0..ROUNDS * 256).map(|_| random.registers()).collect(),
        }
    }

    /// `opcode` has its prefix, if any, in the high byte.
    fn digest(&self, opcode: u16) -> u32 {
        let [prefix, last_byte] = opcode.to_be_bytes();
        let mut bus = FlatBus::new();
        let mut outcomes = Vec::new();
        bus.load(0, &self.memory);

        for (&registers, next_byte) in self.registers.iter().zip((0..=255).cycle()) {
            let code = [prefix, last_byte, next_byte];
            let code = if prefix == 0 { &code[1..] } else { &code };
            for (offset, &byte) in (0..).zip(code) {
                bus.memory[usize::from(registers.pc.wrapping_add(offset))] = byte;
            }

            let mut cpu = Cpu::default();
            cpu.registers = registers;
            cpu.step(&mut bus);
            record(&cpu, &bus.cycles, &mut outcomes);

            // Left there, these bytes would in time replace the edge values at edge addresses.
            for offset in 0..code.len() as u16 {
                let address = usize::from(registers.pc.wrapping_add(offset));
                bus.memory[address] = self.memory[address];
            }
            for cycle in bus.cycles.drain(..) {
                if let Cycle::Write(address, _) = cycle {
                    bus.memory[usize::from(address)] = self.memory[usize::from(address)];
                }
            }
        }

        let mut crc = Crc::new();
        crc.update(&outcomes);
        crc.sum()
    }
}

/// Adds all that an instruction has done to `outcomes`.
fn record(cpu: &Cpu, cycles: &[Cycle], outcomes: &mut Vec<u8>) {
    let after = &cpu.registers;
    outcomes.extend([after.a, after.b, after.dp, after.cc]);
    for word in [after.x, after.y, after.u, after.s, after.pc] {
        outcomes.extend(word.to_be_bytes());
    }
    outcomes.push(u8::from(cpu.activity() == Activity::Running));

    outcomes.push(cycles.len() as u8);
    for cycle in cycles {
        let (direction, address, value) = match *cycle {
            Cycle::Read(address, value) => (b'r', address, value),
            Cycle::Write(address, value) => (b'w', address, value),
        };
        let [high, low] = address.to_be_bytes();
        outcomes.extend([direction, high, low, value]);
    }
}

/// Each opcode in the file, with its digest.
fn listed() -> impl Iterator<Item = (u16, u32)> {
    let lines = DIGESTS.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| {
        let (opcode, digest) = line.split_once(' ').unwrap();
        let opcode = u16::from_str_radix(opcode, 16).unwrap();
        (opcode, u32::from_str_radix(digest, 16).unwrap())
    })
}

fn name(opcode: u16) -> String {
    match Instruction::decode(opcode) {
        Some((instruction, mode)) => format!("{}, {mode:?}", instruction.mnemonic),
        None => "undocumented".into(),
    }
}

#[test]
fn every_opcode_does_what_the_verified_core_did() {
    let cases = Cases::new();
    let mut changes = String::new();
    for (opcode, expected) in listed() {
        let digest = cases.digest(opcode);
        if digest != expected {
            changes += &format!("${opcode:02X} ({}) now gives {digest:08X}\n", name(opcode));
        }
    }
    assert!(changes.is_empty(), "these opcodes have changed:\n{changes}");
}

#[test]
fn every_unprefixed_or_documented_opcode_has_a_digest() {
    let unprefixed = (0x00..=0xFF).filter(|byte| !matches!(byte, 0x10 | 0x11));
    let prefixed = (0x1000..=0x11FF).filter(|&opcode| Instruction::decode(opcode).is_some());
    let opcodes: Vec<u16> = listed().map(|(opcode, _)| opcode).collect();
    for opcode in unprefixed.chain(prefixed) {
        assert!(
            opcodes.contains(&opcode),
            "${opcode:02X} ({})",
            name(opcode)
        );
    }
}
