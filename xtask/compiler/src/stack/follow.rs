//! Finds what a routine in assembly does with the stack, by walking every path through its bytes.

use super::{BIOS_START, Callee, RETURN_ADDRESS, StackUse};
use std::collections::HashMap;
use vectrex_asm::{Disassembly, Mode, disassemble};

const PULS: u8 = 0x35;
const RTI: u8 = 0x3B;

/// Where a path could not be followed, and what the code does there.
#[derive(Clone, Copy)]
pub struct Obstacle {
    pub address: u16,
    pub what: &'static str,
}

#[derive(Default)]
pub struct Routine {
    pub usage: StackUse,
    /// The first that was met. With one, `usage` is no bound.
    pub obstacle: Option<Obstacle>,
    pub returns_from_interrupt: bool,
}

struct Walker<'a> {
    image: &'a [u8],
    routine: Routine,
    /// The addresses still to be visited, each with the depth of the stack there.
    pending: Vec<(u16, i32)>,
}

/// `is_compiled` tells the functions whose use of the stack is known already.
pub fn follow(image: &[u8], start: u16, is_compiled: impl Fn(u16) -> bool) -> Routine {
    let mut walker = Walker {
        image,
        routine: Routine::default(),
        pending: vec![(start, 0)],
    };
    let mut depths = HashMap::new();

    // An obstacle ends only its own path: another may still show that this is an interrupt handler.
    while let Some((address, depth)) = walker.pending.pop() {
        if address >= BIOS_START || address != start && is_compiled(address) {
            walker.note_call(depth, 0, Callee::Address(address));
            continue;
        }
        let outcome = match depths.get(&address) {
            Some(&earlier) if earlier == depth => Ok(()),
            Some(_) => Err("is reached with two depths of stack"),
            None => {
                depths.insert(address, depth);
                walker.step(address, depth)
            }
        };
        if let Err(what) = outcome {
            walker
                .routine
                .obstacle
                .get_or_insert(Obstacle { address, what });
        }
    }
    walker.routine
}

impl Walker<'_> {
    fn note_call(&mut self, depth: i32, pushed: u32, callee: Callee) {
        let start = depth.max(0) as u32 + pushed;
        self.routine.usage.calls.push((start, callee));
    }

    fn step(&mut self, address: u16, depth: i32) -> Result<(), &'static str> {
        let bytes = self.image.get(address.into()..).unwrap_or_default();
        let instruction =
            disassemble(bytes, address).ok_or("runs into something that is not code")?;
        let mnemonic = instruction.mnemonic;
        let operand = instruction.operand.as_str();
        let next = address.wrapping_add(instruction.length as u16);

        // The way out of a function that has a frame pointer.
        if mnemonic == "leas" && operand.ends_with(",u") {
            match bytes[instruction.length..] {
                [PULS, 0x80..=0xFF, ..] => return Ok(()),
                [PULS, _, RTI, ..] => {
                    self.routine.returns_from_interrupt = true;
                    return Ok(());
                }
                _ => {}
            }
        }

        let depth = depth + growth(mnemonic, operand, bytes).ok_or("sets the stack pointer")?;
        let usage = &mut self.routine.usage;
        usage.deepest = usage.deepest.max(depth.max(0) as u32);

        let is_branch = matches!(instruction.mode, Mode::Relative8 | Mode::Relative16);
        // `jmp [vector]` names where its target is kept.
        let target = instruction.target.filter(|_| !operand.starts_with('['));
        match (mnemonic, target) {
            ("rts", _) => {}
            ("rti", _) => self.routine.returns_from_interrupt = true,
            ("puls", _) if operand.ends_with("pc") => {}
            ("jsr" | "bsr" | "lbsr", _) => {
                let callee = target.map_or(Callee::Pointer, Callee::Address);
                self.note_call(depth, RETURN_ADDRESS, callee);
                self.pending.push((next, depth));
            }
            ("jmp" | "bra" | "lbra", Some(target)) => self.pending.push((target, depth)),
            _ if sets_pc(&instruction) => return Err("jumps to an address that it works out"),
            (_, Some(target)) if is_branch => self.pending.extend([(target, depth), (next, depth)]),
            _ => self.pending.push((next, depth)),
        }
        Ok(())
    }
}

fn sets_pc(instruction: &Disassembly) -> bool {
    match instruction.mnemonic {
        "jmp" | "swi" | "swi2" | "swi3" => true,
        "tfr" | "pulu" => instruction.operand.ends_with("pc"),
        "exg" => instruction.operand.contains("pc"),
        _ => false,
    }
}

/// How much deeper an instruction leaves the stack. `None` if it sets S to something unknown.
fn growth(mnemonic: &str, operand: &str, bytes: &[u8]) -> Option<i32> {
    let pushed = || {
        bytes
            .get(1)
            .map(|mask| (mask.count_ones() + (mask >> 4).count_ones()) as i32)
    };
    match (mnemonic, bytes) {
        ("pshs", _) => pushed(),
        ("puls", _) => pushed().map(|size| -size),
        // LEAS with no offset from S, or one of 5, 8 or 16 bits.
        ("leas", [_, 0xE4, ..]) => Some(0),
        ("leas", &[_, postbyte @ 0x60..=0x7F, ..]) => Some(-i32::from((postbyte << 3) as i8 >> 3)),
        ("leas", &[_, 0xE8, offset, ..]) => Some(-i32::from(offset as i8)),
        ("leas", &[_, 0xE9, high, low, ..]) => Some(-i32::from(i16::from_be_bytes([high, low]))),
        ("leas" | "lds", _) => None,
        ("tfr", _) if operand.ends_with(",s") => None,
        ("exg", _) if operand.contains('s') => None,
        _ => Some(
            [(",--s", 2), (",-s", 1), (",s++", -2), (",s+", -1)]
                .into_iter()
                .find(|(mode, _)| operand.contains(mode))
                .map_or(0, |(_, bytes)| bytes),
        ),
    }
}
