//! A bound on the stack that a linked program can need, from its call graph.
//!
//! The code generator reports each C function's frame and calls. Assembly is followed in the image
//! itself.

use std::collections::HashMap;
use std::fmt;
use vectrex_asm::{Mode, Program, disassemble};

const BIOS_START: u16 = 0xE000;
/// Beyond the return address. Only Print_Ships needs more than the others.
const BIOS_BYTES: u32 = 8;
const PRINT_SHIPS: [u16; 2] = [0xF391, 0xF393];
const PRINT_SHIPS_BYTES: u32 = 15;
const PULS: u8 = 0x35;
const RETURN_ADDRESS: u32 = 2;
/// An interrupt saves every register.
const INTERRUPT_BYTES: u32 = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StackBound {
    Bytes(u32),
    /// With the reason.
    Unknown(String),
}

impl fmt::Display for StackBound {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            StackBound::Bytes(bytes) => write!(out, "at most {bytes} bytes"),
            StackBound::Unknown(reason) => write!(out, "unknown, since {reason}"),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Callee {
    Label(String),
    Address(u16),
    /// Any function whose address is taken.
    Pointer,
}

/// What one function does with the stack, counting from its return address.
#[derive(Clone, Debug, Default)]
pub struct StackUse {
    pub deepest: u32,
    /// Each with the depth at which the callee starts.
    pub calls: Vec<(u32, Callee)>,
}

#[derive(Default)]
pub struct CallGraph {
    /// By label. Functions with inline assembly are left out.
    pub functions: Vec<(String, StackUse)>,
    pub address_taken: Vec<String>,
    pub interrupts: Vec<String>,
}

type Bound<T = u32> = Result<T, String>;

struct Analysis<'a> {
    program: &'a Program,
    address_taken: &'a [String],
    compiled: HashMap<u16, &'a StackUse>,
    /// `None` while the routine's own callees are being worked out.
    bounds: HashMap<u16, Option<u32>>,
}

pub fn bound(program: &Program, graph: &CallGraph) -> StackBound {
    if program.symbols.get("_main").is_none() {
        return StackBound::Unknown("there is no `main`".to_owned());
    }
    let compiled = graph
        .functions
        .iter()
        .filter_map(|(label, usage)| Some((program.symbols.get(label)?.address, usage)))
        .collect();
    let mut analysis = Analysis {
        program,
        address_taken: &graph.address_taken,
        compiled,
        bounds: HashMap::new(),
    };
    let mut total = || -> Bound {
        let main = RETURN_ADDRESS + analysis.of_label("_main")?;
        graph.interrupts.iter().try_fold(main, |total, handler| {
            Ok(total + INTERRUPT_BYTES + analysis.of_label(handler)?)
        })
    };
    total().map_or_else(StackBound::Unknown, StackBound::Bytes)
}

impl Analysis<'_> {
    fn name(&self, address: u16) -> String {
        self.program
            .symbols
            .containing(address)
            .map_or(format!("the code at ${address:04X}"), |symbol| {
                format!("`{}`", symbol.name.trim_start_matches('_'))
            })
    }

    fn of_label(&mut self, label: &str) -> Bound {
        self.of_routine(
            self.program
                .symbols
                .get(label)
                .ok_or_else(|| format!("`{label}` has no symbol"))?
                .address,
        )
    }

    fn of_routine(&mut self, address: u16) -> Bound {
        if address >= BIOS_START {
            return Ok(if PRINT_SHIPS.contains(&address) {
                PRINT_SHIPS_BYTES
            } else {
                BIOS_BYTES
            });
        }
        if let Some(known) = self.bounds.get(&address) {
            return known.ok_or_else(|| format!("{} may call itself", self.name(address)));
        }
        self.bounds.insert(address, None);
        let usage = self
            .compiled
            .get(&address)
            .map_or_else(|| self.follow(address), |&usage| Ok(usage.clone()))?;
        let mut deepest = usage.deepest;
        for (depth, callee) in usage.calls {
            let below = match callee {
                Callee::Label(label) => self.of_label(&label)?,
                Callee::Address(target) => self.of_routine(target)?,
                Callee::Pointer if self.address_taken.is_empty() => {
                    return Err(format!("{} calls through a pointer", self.name(address)));
                }
                Callee::Pointer => self.address_taken.iter().try_fold(0, |most, label| {
                    self.of_label(label).map(|bound| bound.max(most))
                })?,
            };
            deepest = deepest.max(depth + below);
        }
        self.bounds.insert(address, Some(deepest));
        Ok(deepest)
    }

    /// Walks every path through a routine in assembly.
    fn follow(&self, start: u16) -> Bound<StackUse> {
        let (mut usage, mut seen, mut pending) =
            (StackUse::default(), HashMap::new(), vec![(start, 0i32)]);
        while let Some((address, depth)) = pending.pop() {
            let lost = |what: &str| format!("{} {what}", self.name(address));
            if address >= BIOS_START || address != start && self.compiled.contains_key(&address) {
                usage
                    .calls
                    .push((depth.max(0) as u32, Callee::Address(address)));
                continue;
            }
            match seen.insert(address, depth) {
                Some(earlier) if earlier == depth => continue,
                Some(_) => return Err(lost("is reached with two depths of stack")),
                None => {}
            }
            let bytes = self.program.image.get(address.into()..).unwrap_or_default();
            let instruction = disassemble(bytes, address)
                .ok_or_else(|| lost("runs into something that is not code"))?;
            let (mnemonic, operand) = (instruction.mnemonic, instruction.operand.as_str());
            if mnemonic == "leas"
                && operand.ends_with(",u")
                && matches!(
                    bytes.get(instruction.length..),
                    Some([PULS, 0x80..=0xFF, ..])
                )
            {
                // The way out of a function that has a frame pointer.
                continue;
            }
            let depth = depth
                + growth(mnemonic, operand, bytes).ok_or_else(|| lost("sets the stack pointer"))?;
            usage.deepest = usage.deepest.max(depth.max(0) as u32);
            let next = address.wrapping_add(instruction.length as u16);
            let is_branch = matches!(instruction.mode, Mode::Relative8 | Mode::Relative16);
            let sets_pc = match mnemonic {
                "jmp" | "swi" | "swi2" | "swi3" => true,
                "tfr" | "pulu" => operand.ends_with("pc"),
                "exg" => operand.contains("pc"),
                _ => false,
            };
            // `jmp [vector]` names where its target is kept.
            let target = instruction.target.filter(|_| !operand.starts_with('['));
            match (mnemonic, target) {
                ("rts" | "rti", _) => {}
                ("puls", _) if operand.ends_with("pc") => {}
                ("jsr" | "bsr" | "lbsr", target) => {
                    usage.calls.push((
                        depth.max(0) as u32 + RETURN_ADDRESS,
                        target.map_or(Callee::Pointer, Callee::Address),
                    ));
                    pending.push((next, depth));
                }
                ("jmp" | "bra" | "lbra", Some(target)) => pending.push((target, depth)),
                _ if sets_pc => return Err(lost("jumps to an address that it works out")),
                (_, Some(target)) if is_branch => pending.extend([(target, depth), (next, depth)]),
                _ => pending.push((next, depth)),
            }
        }
        Ok(usage)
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
