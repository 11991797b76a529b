//! Finds what a routine in assembly does with the stack, by walking every path through its bytes.
//!
//! ```text
//! pshs d,x       depth 4
//! jsr  Draw      a call at depth 6
//! puls d,x,pc    the path ends
//! ```
//!
//! It relies on each instruction being reached with one depth, and on jumps naming their targets.
//! Where that is not so, it reports an obstacle.

use super::rom::{Location, Rom};
use super::{CallSite, Callee, RETURN_ADDRESS_SIZE, StackUse};
use crate::sorted::SortedMap;
use vectrex_asm::{Disassembly, Mode, disassemble};
use vectrex_spec::debug::INDEX_TRAP;
use vectrex_spec::memory::SYSTEM_ROM;

const PULS: u8 = 0x35;
const RTI: u8 = 0x3B;
/// In the mask of `puls`.
const PC_BIT: u8 = 0x80;

// The postbytes of the indexed modes that add a constant to S.
const FIRST_S_WITH_5_BITS: u8 = 0x60;
const LAST_S_WITH_5_BITS: u8 = 0x7F;
const S_WITH_NO_OFFSET: u8 = 0xE4;
const S_WITH_8_BITS: u8 = 0xE8;
const S_WITH_16_BITS: u8 = 0xE9;

/// Where a path could not be followed, and what the code does there.
#[derive(Clone, Copy)]
pub struct Obstacle {
    pub location: Location,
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
    rom: Rom<'a>,
    /// The bank of the path that is being followed.
    showing: u8,
    routine: Routine,
    pending: Vec<Visit>,
    /// The depth at each instruction that has been visited.
    depths: SortedMap<Location, i32>,
}

/// An instruction that a path has led to.
struct Visit {
    showing: u8,
    address: u16,
    /// Negative once the routine has pulled its own return address.
    depth: i32,
}

/// `is_compiled` tells the functions whose use of the stack is known already.
pub fn follow(rom: Rom, start: Location, is_compiled: impl Fn(Location) -> bool) -> Routine {
    let mut walker = Walker {
        rom,
        showing: start.showing(),
        routine: Routine::default(),
        pending: Vec::new(),
        depths: SortedMap::new(),
    };
    walker.go_to(start.address, 0);

    // An obstacle ends only its own path: another may still show that this is an interrupt handler.
    while let Some(Visit {
        showing,
        address,
        depth,
    }) = walker.pending.pop()
    {
        walker.showing = showing;
        let location = rom.locate(showing, address);

        // A jump into the BIOS or to a C function is a tail call.
        let is_other_function = location != start && is_compiled(location);
        if address >= SYSTEM_ROM || is_other_function {
            walker.note_call(depth, 0, Callee::InBank(showing, address));
            continue;
        }

        if let Err(what) = walker.visit(location, depth)
            && walker.routine.obstacle.is_none()
        {
            walker.routine.obstacle = Some(Obstacle { location, what });
        }
    }
    walker.routine
}

impl Walker<'_> {
    fn note_call(&mut self, depth: i32, pushed: u32, callee: Callee) {
        let depth = depth.max(0) as u32 + pushed;
        self.routine.usage.calls.push(CallSite { depth, callee });
    }

    fn go_to(&mut self, address: u16, depth: i32) {
        self.pending.push(Visit {
            showing: self.showing,
            address,
            depth,
        });
    }

    /// Fails with what the code does that cannot be followed.
    fn visit(&mut self, location: Location, depth: i32) -> Result<(), &'static str> {
        match self.depths.get(&location) {
            Some(&earlier) if earlier == depth => Ok(()),
            Some(_) => Err("is reached with two depths of stack"),
            None => {
                self.depths.insert(location, depth);
                self.step(location.address, depth)
            }
        }
    }

    /// Follows one instruction, and queues those that can come after it.
    fn step(&mut self, address: u16, depth: i32) -> Result<(), &'static str> {
        let bytes = self.rom.bytes_from(self.rom.locate(self.showing, address));
        if bytes.starts_with(INDEX_TRAP) {
            return Ok(());
        }

        let instruction =
            disassemble(bytes, address).ok_or("runs into something that is not code")?;
        let mnemonic = instruction.mnemonic;
        let operand = instruction.operand.as_str();
        let next = address.wrapping_add(instruction.length as u16);

        // The way out of a function that has a frame pointer.
        if mnemonic == "leas" && operand.ends_with(",u") {
            match bytes[instruction.length..] {
                [PULS, mask, ..] if mask & PC_BIT != 0 => return Ok(()),
                [PULS, _, RTI, ..] => {
                    self.routine.returns_from_interrupt = true;
                    return Ok(());
                }
                _ => {}
            }
        }

        let depth = depth + stack_growth(&instruction, bytes).ok_or("sets the stack pointer")?;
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
                let callee = target.map_or(Callee::Pointer, |to| Callee::InBank(self.showing, to));
                self.note_call(depth, RETURN_ADDRESS_SIZE, callee);
                if let Some(bank) = target.and_then(|to| self.rom.bank_shown_by(to)) {
                    self.showing = bank;
                }
                self.go_to(next, depth);
            }
            ("jmp" | "bra" | "lbra", Some(target)) => self.go_to(target, depth),
            _ if sets_pc(&instruction) => return Err("jumps to an address that it works out"),
            (_, Some(target)) if is_branch => {
                self.go_to(target, depth);
                self.go_to(next, depth);
            }
            _ => self.go_to(next, depth),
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
fn stack_growth(instruction: &Disassembly, bytes: &[u8]) -> Option<i32> {
    let operand = instruction.operand.as_str();
    match instruction.mnemonic {
        "pshs" => Some(size_of_registers(*bytes.get(1)?)),
        "puls" => Some(-size_of_registers(*bytes.get(1)?)),
        "leas" => Some(-offset_from_s(&bytes[1..])?),
        "lds" => None,
        "tfr" if operand.ends_with(",s") => None,
        "exg" if operand.contains('s') => None,
        // Any other instruction can move S only by its addressing mode.
        _ if operand.contains(",--s") => Some(2),
        _ if operand.contains(",-s") => Some(1),
        _ if operand.contains(",s++") => Some(-2),
        _ if operand.contains(",s+") => Some(-1),
        _ => Some(0),
    }
}

/// The mask of `pshs` and `puls` has a bit for each register. Its upper four are for words.
fn size_of_registers(mask: u8) -> i32 {
    let bytes = (mask & 0x0F).count_ones();
    let words = (mask & 0xF0).count_ones();
    (bytes + 2 * words) as i32
}

/// Decodes an indexed operand, from its postbyte on, if it is `n,s`.
fn offset_from_s(operand: &[u8]) -> Option<i32> {
    match *operand {
        [S_WITH_NO_OFFSET, ..] => Some(0),
        [postbyte @ FIRST_S_WITH_5_BITS..=LAST_S_WITH_5_BITS, ..] => {
            // Shifting the five bits to the top and back extends their sign.
            let offset = (postbyte << 3) as i8 >> 3;
            Some(offset.into())
        }
        [S_WITH_8_BITS, offset, ..] => Some((offset as i8).into()),
        [S_WITH_16_BITS, high, low, ..] => Some(i16::from_be_bytes([high, low]).into()),
        _ => None,
    }
}
