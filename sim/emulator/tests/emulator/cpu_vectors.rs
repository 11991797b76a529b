//! The single-instruction vectors of neetandev/m6809: registers, memory and every bus cycle.

use std::io::Read;
use std::path::PathBuf;

use vectrex_emulator::cpu::{Cpu, Registers};

use crate::flat_bus::{Cycle, FlatBus};

/// A file is a list of chunks: a tag of four letters, a length and a payload.
fn chunks(mut bytes: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    std::iter::from_fn(move || {
        let (head, rest) = bytes.split_at_checked(8)?;
        let payload;
        (payload, bytes) =
            rest.split_at(u32::from_le_bytes(head[4..].try_into().unwrap()) as usize);
        Some((&head[..4], payload))
    })
}

fn chunk<'a>(bytes: &'a [u8], tag: &str) -> &'a [u8] {
    chunks(bytes)
        .find(|chunk| chunk.0 == tag.as_bytes())
        .unwrap()
        .1
}

fn word(bytes: &[u8]) -> u16 {
    u16::from_le_bytes([bytes[0], bytes[1]])
}

fn registers(state: &[u8], unlisted: Registers) -> Registers {
    let mut words = chunk(state, "REGS").chunks(2).map(word);
    let mut mask = words.next().unwrap();
    let mut next = |otherwise: u16| {
        let listed = mask & 1 != 0;
        mask >>= 1;
        if listed {
            words.next().unwrap()
        } else {
            otherwise
        }
    };
    Registers {
        pc: next(unlisted.pc),
        s: next(unlisted.s),
        u: next(unlisted.u),
        x: next(unlisted.x),
        y: next(unlisted.y),
        dp: next(unlisted.dp.into()) as u8,
        a: next(unlisted.a.into()) as u8,
        b: next(unlisted.b.into()) as u8,
        cc: next(unlisted.cc.into()) as u8,
    }
}

fn memory(state: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    chunk(state, "RAM ")[4..]
        .chunks(5)
        .map(|cell| (word(cell).into(), cell[4]))
}

fn run_case(case: &[u8], bus: &mut FlatBus) -> Result<(), String> {
    let (before, after) = (chunk(case, "INIT"), chunk(case, "FINA"));
    let start = registers(before, Registers::default());
    let mut cpu = Cpu::default();
    cpu.registers = start;
    bus.cycles.clear();
    memory(before).for_each(|(address, value)| bus.memory[address] = value);
    cpu.step(bus);

    let expected = registers(after, start);
    let cycles: Vec<_> = chunk(case, "CYCL")[4..].chunks(8).collect();
    let same_cycles = cycles.len() == bus.cycles.len()
        && cycles
            .iter()
            .zip(&bus.cycles)
            .all(|(cycle, actual)| match &cycle[4..] {
                b"r-m-" => *actual == Cycle::Read(word(&cycle[1..]), cycle[3]),
                b"-wm-" => *actual == Cycle::Write(word(&cycle[1..]), cycle[3]),
                _ => matches!(actual, Cycle::Read(0xFFFF, _)),
            });
    if cpu.registers == expected
        && same_cycles
        && memory(after).all(|(at, value)| bus.memory[at] == value)
    {
        return Ok(());
    }
    let bytes = &chunk(case, "BYTS")[4..];
    Err(format!(
        "{bytes:02X?} from {start:X?}\n  expected {expected:X?}\n  got {:X?}\n  {:X?}",
        cpu.registers, bus.cycles
    ))
}

#[test]
#[ignore = "reads the vectors in $ROTOR_DATA/m6809"]
fn data_every_opcode_matches_the_vectors_cycle_by_cycle() {
    let folder =
        PathBuf::from(std::env::var_os("ROTOR_DATA").expect("ROTOR_DATA is not set")).join("m6809");
    let mut bus = FlatBus::new();
    let (mut cases, mut failures) = (0, Vec::new());
    for path in std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.extension().is_none_or(|extension| extension != "gz") {
            continue;
        }
        let mut bytes = Vec::new();
        flate2::read::GzDecoder::new(std::fs::File::open(&path).unwrap())
            .read_to_end(&mut bytes)
            .unwrap();
        let tests = chunks(&bytes)
            .filter(|chunk| chunk.0 == b"TEST")
            .inspect(|_| cases += 1);
        let errors: Vec<_> = tests
            .filter_map(|(_, case)| run_case(&case[4..], &mut bus).err())
            .collect();
        if let Some(first) = errors.first() {
            failures.push(format!("{} cases fail, such as {first}", errors.len()));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert_eq!(cases, 315_000);
}
