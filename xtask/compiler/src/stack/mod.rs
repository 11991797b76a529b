//! A bound on the stack that a linked program can need, from its call graph.
//!
//! The code generator reports each C function's frame and calls. Assembly and object files are
//! followed in the image itself. There, an interrupt handler is a routine whose address is taken
//! and that ends in `rti`.

mod follow;

use follow::Routine;
use std::collections::{BTreeSet, HashMap};
use std::fmt;
use vectrex_asm::{Object, Program, SymbolKind};

const BIOS_START: u16 = 0xE000;
/// Beyond the return address. Only Print_Ships needs more than the others.
const BIOS_BYTES: u32 = 8;
const PRINT_SHIPS: [u16; 2] = [0xF391, 0xF393];
const PRINT_SHIPS_BYTES: u32 = 15;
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

/// Fails with the reason that there is no bound.
type Bound<T = u32> = Result<T, String>;

struct Analysis<'a> {
    program: &'a Program,
    /// Each file has its own `static` names, so one label may stand at several addresses.
    code_labels: HashMap<&'a str, Vec<u16>>,
    compiled: HashMap<u16, &'a StackUse>,
    /// The routines that a call through a pointer may reach.
    pointer_targets: Bound<BTreeSet<u16>>,
    /// `None` while the routine's own callees are being worked out.
    bounds: HashMap<u16, Option<u32>>,
}

/// `objects` are those that `program` was linked from.
pub fn bound(program: &Program, objects: &[Object], graph: &CallGraph) -> StackBound {
    if program.symbols.get("_main").is_none() {
        return StackBound::Unknown("there is no `main`".to_owned());
    }
    match Analysis::new(program, graph).total(objects, graph) {
        Ok(bytes) => StackBound::Bytes(bytes),
        Err(reason) => StackBound::Unknown(reason),
    }
}

impl<'a> Analysis<'a> {
    fn new(program: &'a Program, graph: &'a CallGraph) -> Self {
        let mut code_labels: HashMap<&str, Vec<u16>> = HashMap::new();
        for symbol in program.symbols.symbols() {
            if symbol.kind == SymbolKind::Code {
                code_labels
                    .entry(&symbol.name)
                    .or_default()
                    .push(symbol.address);
            }
        }

        // A function that shares its label with another is followed like assembly.
        let mut compiled = HashMap::new();
        for (label, usage) in &graph.functions {
            if let Some(&[address]) = code_labels.get(label.as_str()).map(Vec::as_slice) {
                compiled.insert(address, usage);
            }
        }

        Analysis {
            program,
            code_labels,
            compiled,
            pointer_targets: Ok(BTreeSet::new()),
            bounds: HashMap::new(),
        }
    }

    fn total(&mut self, objects: &[Object], graph: &CallGraph) -> Bound {
        let mut address_taken = BTreeSet::new();
        for label in objects.iter().flat_map(Object::addresses_taken) {
            address_taken.extend(self.code_labels.get(label).into_iter().flatten());
        }

        let mut handlers = self.addresses_of_all(&graph.interrupts)?;
        for &address in &address_taken {
            if !self.compiled.contains_key(&address) && self.follow(address).returns_from_interrupt
            {
                handlers.insert(address);
            }
        }

        self.pointer_targets = self.addresses_of_all(&graph.address_taken);
        if let Ok(targets) = &mut self.pointer_targets {
            targets.extend(address_taken);
            targets.retain(|target| !handlers.contains(target));
        }

        let main = self.addresses_of("_main")?;
        let mut total = RETURN_ADDRESS + self.deepest_of(main)?;
        for handler in handlers {
            total += INTERRUPT_BYTES + self.of_routine(handler)?;
        }
        Ok(total)
    }

    fn name(&self, address: u16) -> String {
        match self.program.symbols.containing(address) {
            Some(symbol) => format!("`{}`", symbol.name.trim_start_matches('_')),
            None => format!("the code at ${address:04X}"),
        }
    }

    fn addresses_of(&self, label: &str) -> Bound<Vec<u16>> {
        if let Some(addresses) = self.code_labels.get(label) {
            return Ok(addresses.clone());
        }
        // It may be an `equ`, or code that is written as bytes.
        match self.program.symbols.get(label) {
            Some(symbol) => Ok(vec![symbol.address]),
            None => Err(format!("`{label}` has no symbol")),
        }
    }

    fn addresses_of_all(&self, labels: &[String]) -> Bound<BTreeSet<u16>> {
        let mut addresses = BTreeSet::new();
        for label in labels {
            addresses.extend(self.addresses_of(label)?);
        }
        Ok(addresses)
    }

    fn follow(&self, start: u16) -> Routine {
        let is_compiled = |address| self.compiled.contains_key(&address);
        follow::follow(&self.program.image, start, is_compiled)
    }

    fn usage(&self, address: u16) -> Bound<StackUse> {
        if let Some(&usage) = self.compiled.get(&address) {
            return Ok(usage.clone());
        }
        let routine = self.follow(address);
        match routine.obstacle {
            Some(obstacle) => Err(format!("{} {}", self.name(obstacle.address), obstacle.what)),
            None => Ok(routine.usage),
        }
    }

    fn deepest_of(&mut self, routines: Vec<u16>) -> Bound {
        let mut deepest = 0;
        for address in routines {
            deepest = deepest.max(self.of_routine(address)?);
        }
        Ok(deepest)
    }

    fn of_routine(&mut self, address: u16) -> Bound {
        if PRINT_SHIPS.contains(&address) {
            return Ok(PRINT_SHIPS_BYTES);
        }
        if address >= BIOS_START {
            return Ok(BIOS_BYTES);
        }
        if let Some(known) = self.bounds.get(&address) {
            return known.ok_or_else(|| format!("{} may call itself", self.name(address)));
        }
        self.bounds.insert(address, None);

        let usage = self.usage(address)?;
        let mut deepest = usage.deepest;
        for (depth, callee) in usage.calls {
            let candidates = match callee {
                Callee::Label(label) => self.addresses_of(&label)?,
                Callee::Address(target) => vec![target],
                Callee::Pointer => self.pointer_targets.clone()?.into_iter().collect(),
            };
            if candidates.is_empty() {
                return Err(format!("{} calls through a pointer", self.name(address)));
            }
            deepest = deepest.max(depth + self.deepest_of(candidates)?);
        }

        self.bounds.insert(address, Some(deepest));
        Ok(deepest)
    }
}
