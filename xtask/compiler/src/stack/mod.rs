//! A bound on the stack that a linked program can need, from its call graph.
//!
//! A call needs the depth at which it is made, plus what the callee needs. A routine needs as much
//! as its neediest call, or its own deepest point. The program needs what `main` does, plus each
//! interrupt handler once.
//!
//! The code generator reports each C function's frame and calls. Assembly and object files are
//! followed in the image itself. There, an interrupt handler is a routine whose address is taken
//! and that ends in `rti`.

mod follow;
mod rom;

use crate::sorted::{SortedMap, SortedSet};
use follow::Routine;
use rom::{Location, Rom};
use std::collections::HashMap;
use std::fmt;
use vectrex_asm::{Banks, Object, Program, SymbolKind};
use vectrex_spec::entries::entry;
use vectrex_spec::memory::SYSTEM_ROM;

/// What is allowed for any routine of the BIOS, beyond its return address. A few need more.
const USUAL_BIOS_BYTES: u32 = 8;
const RETURN_ADDRESS_SIZE: u32 = 2;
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

#[derive(Clone)]
pub enum Callee {
    Label(String),
    Address(u16),
    /// An address while this bank shows.
    InBank(u8, u16),
    /// Any function whose address is taken.
    Pointer,
}

/// What one function does with the stack, counting from its return address.
#[derive(Clone, Default)]
pub struct StackUse {
    /// In bytes, without what its callees need.
    pub deepest: u32,
    pub calls: Vec<CallSite>,
}

#[derive(Clone)]
pub struct CallSite {
    /// How deep the caller's stack is when the callee starts, with any return address pushed.
    pub depth: u32,
    pub callee: Callee,
}

/// What the code generator knows of the functions that it compiled.
#[derive(Default)]
pub struct CallGraph {
    /// By label. Functions with inline assembly are left out.
    pub functions: Vec<(String, StackUse)>,
    /// The labels of the functions that a pointer may lead to.
    pub address_taken: Vec<String>,
    /// The labels of the functions that are declared `interrupt`.
    pub interrupts: Vec<String>,
}

/// Fails with the reason that there is no bound.
type Bound<T = u32> = Result<T, String>;

struct Analysis<'a> {
    rom: Rom<'a>,
    /// Each file has its own `static` names, so one label may stand at several addresses.
    code_labels: HashMap<&'a str, Vec<Location>>,
    compiled: SortedMap<Location, &'a StackUse>,
    /// The routines that a call through a pointer may reach.
    pointer_targets: Bound<SortedSet<Location>>,
    /// The routines that the analysis has come to.
    visited: SortedMap<Location, Progress>,
}

enum Progress {
    /// Its callees are being worked out, so to meet it again is to find recursion.
    Started,
    Needs(u32),
}

/// `objects` are those that `program` was linked from.
pub fn bound(program: &Program, objects: &[Object], graph: &CallGraph) -> StackBound {
    if !Rom(program)
        .symbols()
        .any(|(symbol, _)| symbol.name == "_main")
    {
        return StackBound::Unknown("there is no `main`".to_owned());
    }
    match Analysis::new(program, graph).total(objects, graph) {
        Ok(bytes) => StackBound::Bytes(bytes),
        Err(reason) => StackBound::Unknown(reason),
    }
}

impl<'a> Analysis<'a> {
    fn new(program: &'a Program, graph: &'a CallGraph) -> Self {
        let mut code_labels: HashMap<&str, Vec<Location>> = HashMap::new();
        for (symbol, location) in Rom(program).symbols() {
            if symbol.kind == SymbolKind::Code {
                code_labels.entry(&symbol.name).or_default().push(location);
            }
        }

        // A function that shares its label with another is followed like assembly.
        let mut compiled = SortedMap::new();
        for (label, usage) in &graph.functions {
            if let Some(&[address]) = code_labels.get(label.as_str()).map(Vec::as_slice) {
                compiled.insert(address, usage);
            }
        }

        Analysis {
            rom: Rom(program),
            code_labels,
            compiled,
            pointer_targets: Ok(SortedSet::new()),
            visited: SortedMap::new(),
        }
    }

    fn total(&mut self, objects: &[Object], graph: &CallGraph) -> Bound {
        // The code whose address assembly takes.
        let mut address_taken = SortedSet::new();
        for label in objects.iter().flat_map(Object::addresses_taken) {
            address_taken.extend(self.code_labels.get(label).cloned().unwrap_or_default());
        }

        let mut handlers = self.addresses_of_all(&graph.interrupts)?;
        for &address in &address_taken {
            let is_assembly = !self.compiled.contains_key(&address);
            if is_assembly && self.follow(address).returns_from_interrupt {
                handlers.insert(address);
            }
        }

        // A failure here matters only if something does call through a pointer.
        self.pointer_targets = self.addresses_of_all(&graph.address_taken);
        if let Ok(targets) = &mut self.pointer_targets {
            targets.extend(address_taken);
            targets.retain(|target| !handlers.contains(target));
        }

        // Each handler may interrupt the deepest point of `main`, or of another handler.
        let main = self.addresses_of("_main")?;
        let mut total = RETURN_ADDRESS_SIZE + self.need_of_call(main)?;
        for handler in handlers {
            total += INTERRUPT_BYTES + self.need_of(handler)?;
        }
        Ok(total)
    }

    /// How to speak of the code at an address in a message.
    fn name(&self, location: Location) -> String {
        match self.rom.symbol_containing(location) {
            Some(symbol) => format!("`{}`", symbol.name.trim_start_matches('_')),
            None => format!("the code at ${:04X}", location.address),
        }
    }

    fn addresses_of(&self, label: &str) -> Bound<Vec<Location>> {
        if let Some(addresses) = self.code_labels.get(label) {
            return Ok(addresses.clone());
        }
        // It may be an `equ`, or code that is written as bytes.
        match self.rom.symbols().find(|(symbol, _)| symbol.name == label) {
            Some((_, location)) => Ok(vec![location]),
            None => Err(format!("`{label}` has no symbol")),
        }
    }

    fn addresses_of_all(&self, labels: &[String]) -> Bound<SortedSet<Location>> {
        let mut addresses = SortedSet::new();
        for label in labels {
            addresses.extend(self.addresses_of(label)?);
        }
        Ok(addresses)
    }

    fn follow(&self, start: Location) -> Routine {
        let is_compiled = |address| self.compiled.contains_key(&address);
        follow::follow(self.rom, start, is_compiled)
    }

    fn usage(&self, location: Location) -> Bound<StackUse> {
        if let Some(&usage) = self.compiled.get(&location) {
            return Ok(usage.clone());
        }
        let routine = self.follow(location);
        match routine.obstacle {
            Some(obstacle) => Err(format!(
                "{} {}",
                self.name(obstacle.location),
                obstacle.what
            )),
            None => Ok(routine.usage),
        }
    }

    /// Of a call that may reach any of these. With banks, it may pass through a switch first.
    fn need_of_call(&mut self, routines: Vec<Location>) -> Bound {
        let mut deepest = self.rom.0.banks.map_or(0, |_| Banks::SWITCH_STACK_BYTES);
        for location in routines {
            deepest = deepest.max(self.need_of(location)?);
        }
        Ok(deepest)
    }

    /// The bytes that a routine and its callees need, beyond its return address.
    fn need_of(&mut self, location: Location) -> Bound {
        if location.address >= SYSTEM_ROM {
            let listed = entry(location.address).map_or(0, |entry| entry.stack);
            let beyond_return = u32::from(listed).saturating_sub(RETURN_ADDRESS_SIZE);
            return Ok(beyond_return.max(USUAL_BIOS_BYTES));
        }

        match self.visited.get(&location) {
            Some(&Progress::Needs(bytes)) => return Ok(bytes),
            Some(Progress::Started) => {
                return Err(format!("{} may call itself", self.name(location)));
            }
            None => {}
        }
        self.visited.insert(location, Progress::Started);

        let usage = self.usage(location)?;
        let mut deepest = usage.deepest;
        for CallSite { depth, callee } in usage.calls {
            let candidates = match callee {
                Callee::Label(label) => self.addresses_of(&label)?,
                Callee::Address(target) => vec![self.rom.locate(location.showing(), target)],
                Callee::InBank(bank, target) => vec![self.rom.locate(bank, target)],
                Callee::Pointer => self.pointer_targets.clone()?.into_iter().collect(),
            };
            if candidates.is_empty() {
                return Err(format!("{} calls through a pointer", self.name(location)));
            }
            deepest = deepest.max(depth + self.need_of_call(candidates)?);
        }

        self.visited.insert(location, Progress::Needs(deepest));
        Ok(deepest)
    }
}
