//! The symbols of a whole program.

use super::{
    AssemblyLine, Frame, Function, Instruction, Object, Op, Operand, Sign, Slot, SlotId, Table,
    Width, id, named_objects,
};
use crate::source::Span;
use std::collections::HashMap;
use std::rc::Rc;

id!(SymbolId);

/// An address stored in data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pointer {
    pub target: SymbolId,
    pub offset: i16,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Data {
    pub bytes: Vec<u8>,
    /// By position; the two bytes there are zero.
    pub pointers: std::collections::BTreeMap<usize, Pointer>,
    pub is_constant: bool,
    /// Of a number or a pointer, or of the elements of an array of them.
    pub element: Option<(Width, Sign)>,
}

impl Data {
    pub fn section(&self) -> &'static str {
        let is_zero = self.pointers.is_empty() && self.bytes.iter().all(|&byte| byte == 0);
        match (self.is_constant, is_zero) {
            (true, _) => "rodata",
            (false, true) => "bss",
            (false, false) => "rwdata",
        }
    }
}

#[derive(Clone, Debug, Default)]
pub enum Definition {
    /// In assembly, in another object file, or missing.
    #[default]
    Elsewhere,
    /// A BIOS entry.
    Fixed(u16),
    Function(Box<Function>),
    Data(Data),
}

#[derive(Clone, Debug, Default)]
pub struct Symbol {
    /// Its name in assembly, unique in the program.
    pub label: String,
    pub definition: Definition,
    pub is_external: bool,
    /// It is declared as one, wherever it is defined.
    pub is_function: bool,
    /// Some declaration says `interrupt`.
    pub is_interrupt: bool,
    /// A declaration says so, or its body shows it. Only warnings rely on this.
    pub never_returns: bool,
    /// Of a variable, if a declaration has given it.
    pub size: Option<u32>,
    /// Code that the compiler cannot see may use it.
    pub is_exposed: bool,
    pub span: Span,
    /// Rises with each definition, so it gives their order in the source.
    pub serial: usize,
}

impl Symbol {
    /// As C spells it.
    pub fn name(&self) -> &str {
        self.label
            .strip_prefix('_')
            .unwrap_or(&self.label)
            .split('.')
            .next()
            .unwrap_or_default()
    }

    pub fn function(&self) -> Option<&Function> {
        if let Definition::Function(function) = &self.definition {
            Some(function)
        } else {
            None
        }
    }

    pub fn data(&self) -> Option<&Data> {
        if let Definition::Data(data) = &self.definition {
            Some(data)
        } else {
            None
        }
    }

    /// How many bytes a variable takes, if that is known.
    pub fn bytes(&self) -> Option<usize> {
        match self.data() {
            Some(data) => Some(data.bytes.len()),
            // `extern char start;` is a common way to name a label, whatever follows it.
            None => self
                .size
                .filter(|&size| size > Width::Word.size() as u32)
                .map(|size| size as usize),
        }
    }

    pub fn is_defined(&self) -> bool {
        !matches!(self.definition, Definition::Elsewhere)
    }

    /// The symbols that its definition names, with repeats.
    pub fn references(&self) -> Vec<SymbolId> {
        self.places_of_references()
            .into_iter()
            .map(|(symbol, _)| symbol)
            .collect()
    }

    pub fn places_of_references(&self) -> Vec<(SymbolId, Span)> {
        let pointers = self
            .data()
            .into_iter()
            .flat_map(|data| data.pointers.values());
        let mut found: Vec<_> = pointers
            .map(|pointer| (pointer.target, self.span))
            .collect();
        let mut note = |operand, span| {
            if let Operand::Address(Object::Symbol(symbol), _) = operand {
                found.push((symbol, span));
            }
        };
        for block in self
            .function()
            .iter()
            .flat_map(|function| function.blocks.values())
        {
            block
                .instructions
                .iter()
                .for_each(|one| one.op.operands(|operand| note(operand, one.span)));
            block
                .exit
                .operands(|operand| note(operand, block.exit_span));
        }
        found
    }
}

#[derive(Default)]
pub struct Module {
    pub symbols: Table<SymbolId, Symbol>,
    /// Assembly written outside any function, with its place among the definitions.
    pub assembly: Vec<(usize, Rc<[AssemblyLine]>)>,
    by_label: HashMap<String, SymbolId>,
    repeats: HashMap<String, u32>,
    definition_count: usize,
    strings: HashMap<Vec<u8>, SymbolId>,
}

impl Module {
    /// The symbol that all files know by this label.
    pub fn external(&mut self, label: &str, span: Span) -> SymbolId {
        if let Some(&holder) = self.by_label.get(label) {
            if self.symbols[holder].is_external {
                return holder;
            }
            let moved = self.spare_label(label);
            self.by_label.insert(moved.clone(), holder);
            self.symbols[holder].label = moved;
        }
        self.add(Symbol {
            label: label.to_owned(),
            is_external: true,
            span,
            ..Symbol::default()
        })
    }

    /// A symbol for one file alone. It gets a number after its label if the label is taken.
    pub fn private(&mut self, label: &str, span: Span) -> SymbolId {
        let label = if self.by_label.contains_key(label) {
            self.spare_label(label)
        } else {
            label.to_owned()
        };
        self.add(Symbol {
            label,
            span,
            ..Symbol::default()
        })
    }

    /// Equal strings share their bytes.
    pub fn string(&mut self, bytes: Vec<u8>, span: Span) -> SymbolId {
        if let Some(&known) = self.strings.get(&bytes) {
            return known;
        }
        let symbol = self.private(&format!("string.{}", self.strings.len()), span);
        self.strings.insert(bytes.clone(), symbol);
        self.symbols[symbol].definition = Definition::Data(Data {
            bytes,
            is_constant: true,
            ..Data::default()
        });
        symbol
    }

    pub fn define(&mut self, symbol: SymbolId, definition: Definition, span: Span) {
        self.definition_count += 1;
        let symbol = &mut self.symbols[symbol];
        (symbol.definition, symbol.span, symbol.serial) = (definition, span, self.definition_count);
    }

    pub fn add_assembly(&mut self, lines: Rc<[AssemblyLine]>) {
        self.assembly.push((self.definition_count, lines));
    }

    pub fn find(&self, label: &str) -> Option<SymbolId> {
        self.by_label.get(label).copied()
    }

    /// How many bytes can be reached through an object's address, if that is known.
    pub fn size_of(&self, object: Object, slots: &Table<SlotId, Slot>) -> Option<usize> {
        match object {
            Object::Symbol(symbol) => self.symbols[symbol].bytes(),
            // The arguments after one on the stack are found from its address.
            Object::Slot(slot) if slots[slot].argument_offset.is_some() => None,
            Object::Slot(slot) => Some(slots[slot].size.into()),
        }
    }

    fn spare_label(&mut self, label: &str) -> String {
        let repeats = self.repeats.entry(label.to_owned()).or_insert(1);
        *repeats += 1;
        format!("{label}.{repeats}")
    }

    fn add(&mut self, symbol: Symbol) -> SymbolId {
        let label = symbol.label.clone();
        let id = self.symbols.push(symbol);
        self.by_label.insert(label, id);
        id
    }

    /// The symbols that are used from outside C.
    fn roots(&self) -> impl Iterator<Item = SymbolId> {
        let in_assembly = self
            .assembly
            .iter()
            .flat_map(|(_, lines)| named_objects(lines))
            .filter_map(|object| match object {
                Object::Symbol(symbol) => Some(symbol),
                Object::Slot(_) => None,
            });
        self.symbols
            .ids()
            .filter(|&symbol| self.symbols[symbol].is_exposed)
            .chain(in_assembly)
    }

    /// The plain functions that `users` name only to call them, and always with the arguments that
    /// they take.
    pub fn only_called_directly(&self, users: &[SymbolId]) -> Table<SymbolId, bool> {
        let mut other_uses = self.symbols.alike(0);
        for used in self.roots().chain(
            users
                .iter()
                .flat_map(|&user| self.symbols[user].references()),
        ) {
            other_uses[used] += 1;
        }
        for function in users
            .iter()
            .filter_map(|&user| self.symbols[user].function())
        {
            for callee in function
                .instructions()
                .filter_map(|call| self.callee(function, call))
            {
                other_uses[callee] -= 1;
            }
        }
        other_uses
            .iter()
            .map(|(symbol, &count)| count == 0 && self.symbols[symbol].function().is_some())
            .collect()
    }

    /// The plain function that `instruction` calls, if its arguments and result are those of the
    /// definition.
    pub fn callee(&self, caller: &Function, instruction: &Instruction) -> Option<SymbolId> {
        let Op::Call(call) = &instruction.op else {
            return None;
        };
        let Operand::Address(Object::Symbol(symbol), 0) = call.target else {
            return None;
        };
        let callee = self.symbols[symbol]
            .function()
            .filter(|callee| callee.frame == Frame::Free && !callee.is_interrupt)?;
        let arguments_agree = call
            .arguments
            .iter()
            .map(|(piece, _)| piece.width())
            .eq(callee.parameters.iter().map(|piece| piece.width()));
        let result_agrees = instruction
            .result
            .is_none_or(|value| Some(caller.widths[value]) == callee.result);
        (arguments_agree && result_agrees).then_some(symbol)
    }

    /// Every symbol that the program can reach, each after those that it names, as far as recursion
    /// allows.
    pub fn reachable(&self) -> Vec<SymbolId> {
        let mut pending: Vec<_> = self.roots().map(|symbol| (symbol, false)).collect();
        pending.reverse();
        let (mut order, mut seen) = (Vec::new(), self.symbols.alike(false));
        while let Some((symbol, is_finished)) = pending.pop() {
            if is_finished {
                order.push(symbol);
            } else if !std::mem::replace(&mut seen[symbol], true) {
                pending.push((symbol, true));
                pending.extend(
                    self.symbols[symbol]
                        .references()
                        .into_iter()
                        .rev()
                        .map(|next| (next, false)),
                );
            }
        }
        order
    }

    /// Lends a function out, so that it can be changed while the rest of the program is read.
    pub fn edit_function(&mut self, symbol: SymbolId, edit: impl FnOnce(&mut Function, &Module)) {
        match std::mem::take(&mut self.symbols[symbol].definition) {
            Definition::Function(mut function) => {
                edit(&mut function, self);
                self.symbols[symbol].definition = Definition::Function(function);
            }
            other => self.symbols[symbol].definition = other,
        }
    }
}
