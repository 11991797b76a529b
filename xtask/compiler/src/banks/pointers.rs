//! Follows pointers to constants, to see which bank shows where each is read.
//!
//! ```text
//! #pragma vx_bank 1
//! void say(const char *text) { print_str_c(0, 0, text); }     reads its argument in bank 1
//! #pragma vx_bank 0
//! void win(void) { say("WELL DONE"); }                        an error
//! ```
//!
//! Each function gets a summary of the parameters that it reads through and of what it returns, and
//! the summaries grow until they settle. A pointer is followed through local variables, sums,
//! arguments, results, constant tables and global `variables`. It is lost in other memory.

use super::places::{self, Place};
use super::variables::{Variable, Variables};
use super::{bank_of_constant, hidden};
use crate::ir::{
    Call, Exit, Function, Module, Object, Op, Operand, Operator, Piece, SymbolId, Table, Value,
    Width,
};
use crate::optimise;
use crate::sorted::{SortedMap, SortedSet};
use crate::source::{Problem, Span};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Symbol(SymbolId),
    /// A symbol that a constant table leads to. The index may never choose it.
    Entry(SymbolId),
    Parameter(usize),
    /// Whatever this global pointer holds.
    Variable(Variable),
}

/// What a value may point into, and where.
type Origins = SortedMap<Origin, Place>;

/// The bank that shows. `None` in a shared function, where it is the caller's.
type Showing = Option<u8>;

#[derive(Clone, Default, PartialEq)]
struct Summary {
    /// The position of each parameter that is read through, and the bank that shows then.
    reads: SortedSet<(usize, Showing)>,
    /// The position of each that is stored in a global pointer.
    stores: SortedSet<(usize, Variable)>,
    returns: Origins,
}

/// `used` has callees before their callers, so only recursion needs another round.
pub fn check(module: &Module, used: &[SymbolId]) -> Vec<Problem> {
    let mut functions = Vec::new();
    for &id in used {
        if let Some(function) = module.symbols[id].function() {
            functions.push((id, optimise::with_values(function, module)));
        }
    }

    let instructions = functions
        .iter()
        .flat_map(|(_, function)| function.instructions());
    let mut variables = Variables::new(
        module,
        used,
        instructions.map(|instruction| &instruction.op),
    );
    let has_known_callers = module.only_called_directly(used);

    let mut summaries = module.symbols.alike(Summary::default());
    loop {
        let mut problems = Vec::new();
        let mut has_grown = false;
        let variables_before = variables.clone();
        for (id, function) in &functions {
            let mut tracker = Tracker {
                module,
                summaries: &summaries,
                variables: &mut variables,
                has_known_callers: has_known_callers[*id],
                bank: module.symbols[*id].bank,
                origins: function.widths.alike(Origins::new()),
                strides: places::strides(function),
                summary: summaries[*id].clone(),
                problems: &mut problems,
            };
            tracker.find_origins(function);
            tracker.find_reads(function);

            let summary = tracker.summary;
            has_grown |= summary != summaries[*id];
            summaries[*id] = summary;
        }
        if !has_grown && variables == variables_before {
            return problems;
        }
    }
}

/// Says whether anything was new.
fn merge(into: &mut Origins, more: Origins) -> bool {
    let count = into.len();
    let mut has_widened = false;
    for (&origin, &place) in more.iter() {
        has_widened |= into.get_or_insert(origin, place).widen(place);
    }
    has_widened || into.len() > count
}

fn shifted(mut origins: Origins, by: Place) -> Origins {
    for place in origins.values_mut() {
        *place = place.moved_by(by);
    }
    origins
}

/// Works on one function.
struct Tracker<'a> {
    module: &'a Module,
    summaries: &'a Table<SymbolId, Summary>,
    variables: &'a mut Variables,
    has_known_callers: bool,
    bank: Showing,
    origins: Table<Value, Origins>,
    strides: Table<Value, u16>,
    summary: Summary,
    problems: &'a mut Vec<Problem>,
}

/// Where values point.
impl Tracker<'_> {
    fn find_origins(&mut self, function: &Function) {
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for instruction in function.instructions() {
                if let Some(result) = instruction.result
                    && function.widths[result] == Width::Word
                {
                    let found = self.of_result(&instruction.op);
                    has_grown |= merge(&mut self.origins[result], found);
                }
            }
        }

        for block in function.blocks.values() {
            if let Exit::Return(Some(result)) = block.exit {
                let found = self.of(result);
                merge(&mut self.summary.returns, found);
            }
        }
    }

    fn of(&self, operand: Operand) -> Origins {
        match operand {
            Operand::Value(value) => self.origins[value].clone(),
            Operand::Address(Object::Symbol(id), offset) => {
                Origins::of(Origin::Symbol(id), Place::at(offset))
            }
            _ => Origins::new(),
        }
    }

    fn of_result(&self, op: &Op) -> Origins {
        let mut origins = Origins::new();
        match *op {
            Op::Parameter(position) => {
                return Origins::of(Origin::Parameter(position), Place::at(0));
            }
            Op::Binary(Operator::Add, left, Operand::Constant(bits)) => {
                return shifted(self.of(left), Place::at(bits as i16));
            }
            // What is added to an address is an index.
            Op::Binary(Operator::Add, base @ Operand::Address(..), index)
            | Op::Binary(Operator::Add, index, base @ Operand::Address(..)) => {
                return self.indexed(base, index);
            }
            Op::Binary(Operator::Add, left, right) => {
                origins = self.indexed(left, right);
                merge(&mut origins, self.indexed(right, left));
            }
            // What is left when one pointer is taken from another is a distance.
            Op::Binary(Operator::Subtract, left, right) if self.of(right).is_empty() => {
                return self.of(left);
            }
            Op::Copy(_) | Op::Phi(_) => op.operands(|operand| {
                merge(&mut origins, self.of(operand));
            }),
            Op::Load { address, .. } => {
                if let Some(variable) = self.variables.at(address) {
                    origins.insert(Origin::Variable(variable), Place::at(0));
                }
                for (&origin, &place) in self.of(address).iter() {
                    merge(&mut origins, self.stored_at(origin, place));
                }
            }
            Op::Call(ref call) => return self.returned_by(call),
            _ => {}
        }
        origins
    }

    /// The pointers that may be at this place in a constant table.
    fn stored_at(&self, table: Origin, place: Place) -> Origins {
        let mut origins = Origins::new();
        let (Origin::Symbol(id) | Origin::Entry(id)) = table else {
            return origins;
        };
        let data = self.module.symbols[id].data();
        let Some(data) = data.filter(|data| data.is_constant) else {
            return origins;
        };

        for pointer in place.pointers_in(data) {
            let found = Origins::of(Origin::Entry(pointer.target), Place::at(pointer.offset));
            merge(&mut origins, found);
        }
        origins
    }

    /// `base`, moved by a varying number of elements.
    fn indexed(&self, base: Operand, index: Operand) -> Origins {
        let stride = match index {
            Operand::Value(index) => self.strides[index],
            _ => 0,
        };
        shifted(self.of(base), Place { offset: 0, stride })
    }

    fn returned_by(&self, call: &Call) -> Origins {
        let mut origins = Origins::new();
        let Some(callee) = call.named_target() else {
            return origins;
        };

        for (&origin, &place) in self.summaries[callee].returns.iter() {
            let found = match origin {
                Origin::Symbol(_) | Origin::Entry(_) | Origin::Variable(_) => {
                    Origins::of(origin, place)
                }
                Origin::Parameter(position) => match call.arguments.get(position) {
                    Some(&(_, argument)) => shifted(self.of(argument), place),
                    None => continue,
                },
            };
            merge(&mut origins, found);
        }
        origins
    }
}

/// Where they are read and stored.
impl Tracker<'_> {
    fn find_reads(&mut self, function: &Function) {
        for instruction in function.instructions() {
            match &instruction.op {
                Op::Load { address, .. } => self.read(*address, self.bank, None, instruction.span),
                Op::Store { address, value, .. } => {
                    if let Some(variable) = self.variables.at(*address) {
                        self.store(*value, variable);
                    }
                }
                Op::Call(call) => self.reads_by(call, instruction.span),
                _ => {}
            }
        }
    }

    fn store(&mut self, value: Operand, variable: Variable) {
        let origins = self.of(value);
        if origins.is_empty() && value != Operand::Constant(0) {
            self.variables.store(variable, None);
        }
        for &origin in origins.keys() {
            match origin {
                Origin::Parameter(position) if self.has_known_callers => {
                    self.summary.stores.insert((position, variable));
                }
                _ => self.variables.store(variable, Some(origin)),
            }
        }
    }

    fn reads_by(&mut self, call: &Call, span: Span) {
        let Some(id) = call.named_target() else {
            return;
        };
        let callee = &self.module.symbols[id];
        let known_parameters = callee.function().map_or(0, |body| body.parameters.len());

        for (position, &(piece, argument)) in call.arguments.iter().enumerate() {
            // The BIOS, assembly and a function with `...` are taken to read what they are given.
            let is_opaque = position >= known_parameters && piece == Piece::Word;
            if is_opaque {
                self.read(argument, callee.bank.or(self.bank), Some(id), span);
            }
            for &(stored_position, variable) in &self.summaries[id].stores {
                if stored_position == position {
                    self.store(argument, variable);
                }
            }
            for &(read_position, showing) in &self.summaries[id].reads {
                if read_position == position {
                    self.read(argument, showing.or(self.bank), Some(id), span);
                }
            }
        }
    }

    /// `reader` is the function that is called to do it, if any.
    fn read(&mut self, address: Operand, showing: Showing, reader: Option<SymbolId>, span: Span) {
        let mut by_bank = SortedMap::new();
        let mut has_shared_entry = false;
        for &origin in self.of(address).keys() {
            let target = match origin {
                Origin::Parameter(position) => {
                    self.summary.reads.insert((position, showing));
                    None
                }
                Origin::Symbol(id) => Some(id),
                Origin::Entry(id) => {
                    has_shared_entry |= self.module.symbols[id].bank.is_none();
                    Some(id)
                }
                // A shared function may well follow it only while the right bank shows.
                Origin::Variable(_) if showing.is_none() => None,
                Origin::Variable(variable) => self.variables.constant_in(variable, self.module),
            };
            if let Some(id) = target
                && let Some(bank) = bank_of_constant(&self.module.symbols[id])
            {
                by_bank.insert(bank, id);
            }
        }

        // A function in a bank may be telling apart what it can see from what it cannot.
        let is_ambiguous = (by_bank.len() > 1 || has_shared_entry) && showing.is_some();
        let Some((&bank, &constant)) = by_bank.iter().next() else {
            return;
        };
        let is_reported = self.problems.last().is_some_and(|last| last.span == span);
        if is_ambiguous || showing == Some(bank) || is_reported {
            return;
        }

        let reader = match reader {
            Some(id) => format!("`{}`", self.module.symbols[id].name()),
            None => "this".to_owned(),
        };
        let why = match showing {
            Some(other) => format!("but {reader} reads it while bank {other} shows"),
            None => format!("but {reader} reads it from a function in no bank, so either may show"),
        };
        let constant = &self.module.symbols[constant];
        self.problems.push(hidden(constant, span, &why));
    }
}
