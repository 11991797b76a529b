//! Leaves in ROM the tables that nothing writes, although they lack `const`.
//!
//! ```text
//! char ship[] = {3, 10, 0, ...};      becomes     const char ship[] = {3, 10, 0, ...};
//! draw(ship);
//! ```
//!
//! It finds the objects that each value may point into, through the whole program and with no
//! regard to the order of events or to the parts of an object. An object has *escaped* if code that
//! cannot be seen may reach it. A table stays in RAM if it has escaped, or if a store may go to it.
//!
//! What is no larger than one number stays in RAM too, where a debugger or a test script can change
//! it.

use crate::ir::{
    Call, Convention, Data, Definition, Exit, Function, Instruction, Module, Object, Op, Operand,
    Operator, Section, SlotId, Symbol, SymbolId, Value, Width,
};
use crate::sorted::SortedSet;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use vectrex_spec::memory;

/// An object anywhere in the program.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Target {
    Global(SymbolId),
    Local(SymbolId, SlotId),
    /// All that has escaped, and whatever lies outside the program.
    Unknown,
}

/// Something that may hold an address. The symbols are those of functions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Value(SymbolId, Value),
    Parameter(SymbolId, usize),
    Result(SymbolId),
    Memory(Target),
}

/// What is stored in unknown memory has escaped.
const ESCAPED: Holder = Holder::Memory(Target::Unknown);

/// A number in this range may be a fixed address, such as that of one of the BIOS's variables.
const RAM: Range<u32> = memory::RAM as u32..memory::VIA as u32;

type Targets = SortedSet<Target>;

struct Analysis<'a> {
    module: &'a Module,
    targets: HashMap<Holder, Targets>,
    /// What a store may go to, or a routine that says that it writes there.
    written: Targets,
    /// What a volatile load may read, which must then be in RAM too.
    watched: Targets,
    has_changed: bool,
}

pub fn keep_in_rom(module: &mut Module) {
    let used = module.reachable();
    let is_candidate = |&id: &SymbolId| module.symbols[id].data().is_some_and(is_table_in_ram);
    let mut tables: Vec<_> = used.iter().copied().filter(is_candidate).collect();
    if tables.is_empty() {
        return;
    }

    let analysis = Analysis::of(module, &used);
    let escaped = analysis.held_by(ESCAPED);
    for kept in [&analysis.written, &analysis.watched, &escaped] {
        tables.retain(|&table| !kept.contains(&Target::Global(table)));
    }
    for table in tables {
        if let Definition::Data(data) = &mut module.symbols[table].definition {
            data.is_constant = true;
        }
    }
}

/// Takes back to RAM the variables that an attribute has put in ROM although the program writes
/// them, and gives those. It must come before any pass takes them for constants.
pub fn return_to_ram(module: &mut Module) -> Vec<SymbolId> {
    let may_return = |symbol: &Symbol| symbol.section == Section::RomUnlessWritten;
    if !module.symbols.values().any(may_return) {
        return Vec::new();
    }

    let used = module.reachable();
    let written = Analysis::of(module, &used).written;

    let mut returned = Vec::new();
    for id in used {
        let symbol = &mut module.symbols[id];
        if may_return(symbol)
            && written.contains(&Target::Global(id))
            && let Definition::Data(data) = &mut symbol.definition
        {
            data.is_constant = false;
            symbol.bank = None;
            returned.push(id);
        }
    }
    returned
}

/// The labels that CMOC's assembly has as plain text, because they stand in a string, or C had not
/// declared them there. `None` if it includes a file, which may name any.
fn labels_in_assembly(module: &Module, used: &[SymbolId]) -> Option<HashSet<String>> {
    let mut assemblies = Vec::new();
    for outer in &module.assembly {
        assemblies.push(&*outer.assembly);
    }
    for &id in used {
        if let Some(function) = module.symbols[id].function() {
            assemblies.extend(function.assemblies());
        }
    }

    let mut labels = HashSet::new();
    for line in assemblies.into_iter().flat_map(|assembly| &assembly.lines) {
        if line.operation().as_deref() == Some("include") {
            return None;
        }
        labels.extend(line.words());
    }
    Some(labels)
}

fn is_table_in_ram(data: &Data) -> bool {
    data.section() == "rwdata" && data.bytes.len() > Width::Long.size() as usize
}

impl<'a> Analysis<'a> {
    fn of(module: &'a Module, used: &[SymbolId]) -> Self {
        let mut analysis = Analysis {
            module,
            targets: HashMap::new(),
            written: Targets::new(),
            watched: Targets::new(),
            has_changed: true,
        };
        analysis.start(used);
        analysis.follow_program(used);
        analysis
    }

    /// Notes what holds before the program runs.
    fn start(&mut self, used: &[SymbolId]) {
        let module = self.module;
        for root in module.roots() {
            self.add(ESCAPED, Target::Global(root).into());
        }

        let labels = labels_in_assembly(module, used);
        for &id in used {
            let symbol = &module.symbols[id];
            let memory = Holder::Memory(Target::Global(id));
            if let Some(data) = symbol.data() {
                let pointers = data.pointers.values().map(|pointer| pointer.target);
                self.add(memory, pointers.map(Target::Global).collect());

                let is_named = |labels: &HashSet<String>| labels.contains(&symbol.label);
                if labels.as_ref().is_none_or(is_named) {
                    self.add(ESCAPED, Target::Global(id).into());
                }
            } else if symbol.function().is_none() {
                self.add(ESCAPED, Target::Global(id).into());
            }
        }
    }

    fn follow_program(&mut self, used: &[SymbolId]) {
        let module = self.module;
        let is_only_called = module.only_called_directly(used);
        while std::mem::take(&mut self.has_changed) {
            for &id in used {
                if let Some(function) = module.symbols[id].function() {
                    self.follow_function(id, function, is_only_called[id]);
                }
            }

            // Whoever can reach an object can read the addresses in it, and store others.
            for escaped in self.held_by(ESCAPED) {
                self.add(ESCAPED, self.held_by(Holder::Memory(escaped)));
                self.add(Holder::Memory(escaped), Target::Unknown.into());
            }
        }
    }

    fn held_by(&self, holder: Holder) -> Targets {
        self.targets.get(&holder).cloned().unwrap_or_default()
    }

    fn add(&mut self, holder: Holder, more: Targets) {
        if more.is_empty() {
            return;
        }
        let held = self.targets.entry(holder).or_default();
        let count = held.len();
        held.extend(more);
        self.has_changed |= held.len() != count;
    }

    fn targets_of(&self, owner: SymbolId, operand: Operand) -> Targets {
        match operand {
            Operand::Value(value) => self.held_by(Holder::Value(owner, value)),
            Operand::Address(Object::Symbol(symbol), _) => Target::Global(symbol).into(),
            Operand::Address(Object::Slot(slot), _) => Target::Local(owner, slot).into(),
            Operand::Constant(number) if RAM.contains(&number) => Target::Unknown.into(),
            Operand::Constant(_) => Targets::new(),
        }
    }

    /// What a read at this address may give. Only what has escaped can be in unknown memory, and
    /// nothing more needs to be known of that.
    fn contents_at(&self, owner: SymbolId, address: Operand) -> Targets {
        let mut contents = Targets::new();
        for target in self.targets_of(owner, address) {
            match target {
                Target::Unknown => contents.extend(Targets::from(target)),
                _ => contents.extend(self.held_by(Holder::Memory(target))),
            }
        }
        contents
    }

    fn follow_function(&mut self, id: SymbolId, function: &Function, has_known_callers: bool) {
        for instruction in function.instructions() {
            let mut targets = self.follow_instruction(id, function, instruction);
            if !has_known_callers && matches!(instruction.op, Op::Parameter(_)) {
                targets.insert(Target::Unknown);
            }
            if let Some(result) = instruction.result {
                self.add(Holder::Value(id, result), targets);
            }
        }

        for block in function.blocks.values() {
            if let Exit::Return(Some(result)) = block.exit {
                self.add(Holder::Result(id), self.targets_of(id, result));
            }
        }
        if !has_known_callers {
            self.add(ESCAPED, self.held_by(Holder::Result(id)));
        }

        // Assembly can reach any variable of its function, and so can the caller of one that finds
        // its arguments on the stack.
        for (slot, place) in function.slots.iter() {
            if function.has_assembly() || place.argument_offset.is_some() {
                self.add(ESCAPED, Target::Local(id, slot).into());
            }
        }
    }

    /// Gives what its result may point into.
    fn follow_instruction(
        &mut self,
        id: SymbolId,
        function: &Function,
        instruction: &Instruction,
    ) -> Targets {
        match instruction.op {
            Op::Parameter(index) => self.held_by(Holder::Parameter(id, index)),
            Op::Load {
                address,
                is_volatile,
            } => {
                if is_volatile {
                    self.watched.extend(self.targets_of(id, address));
                }
                self.contents_at(id, address)
            }
            Op::Store { address, value, .. } => {
                self.store(id, address, value);
                Targets::new()
            }
            Op::Call(ref call) => match self.module.callee(function, instruction) {
                Some(callee) => self.call_known(id, call, callee),
                None => self.call_unseen(id, call),
            },
            // An address plus an index stays in its object.
            Op::Binary(Operator::Add, address @ Operand::Address(..), Operand::Value(_))
            | Op::Binary(Operator::Add, Operand::Value(_), address @ Operand::Address(..)) => {
                self.targets_of(id, address)
            }
            ref op => {
                let mut targets = Targets::new();
                op.operands(|operand| targets.extend(self.targets_of(id, operand)));
                if op.assembly().is_some() {
                    self.add(ESCAPED, targets.clone());
                }
                targets
            }
        }
    }

    fn store(&mut self, owner: SymbolId, address: Operand, value: Operand) {
        let mut places = self.targets_of(owner, address);
        if address.constant().is_some() {
            places.insert(Target::Unknown);
        }

        for place in places {
            self.written.insert(place);
            self.add(Holder::Memory(place), self.targets_of(owner, value));
        }
    }

    fn call_known(&mut self, caller: SymbolId, call: &Call, callee: SymbolId) -> Targets {
        for (index, &(_, argument)) in call.arguments.iter().enumerate() {
            let parameter = Holder::Parameter(callee, index);
            self.add(parameter, self.targets_of(caller, argument));
        }
        self.held_by(Holder::Result(callee))
    }

    fn call_unseen(&mut self, caller: SymbolId, call: &Call) -> Targets {
        for (index, &(_, argument)) in call.arguments.iter().enumerate() {
            // The BIOS says what it only reads. It may still copy the addresses that are there.
            let escaping = match &call.convention {
                Convention::Registers(entry)
                    if !entry.writes_through.overlaps(entry.parameters[index]) =>
                {
                    self.contents_at(caller, argument)
                }
                Convention::Registers(_) => {
                    self.written.extend(self.targets_of(caller, argument));
                    self.targets_of(caller, argument)
                }
                _ => self.targets_of(caller, argument),
            };
            self.add(ESCAPED, escaping);
        }
        Target::Unknown.into()
    }
}
