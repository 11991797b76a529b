//! Symbols: the functions and variables that have a label in the assembly.

use super::{Function, Object, Operand, Sign, Width, id};
use crate::sorted::SortedMap;
use crate::source::Span;
use std::collections::HashMap;

id!(SymbolId);

#[derive(Clone, Default)]
pub struct Symbol {
    /// Its name in assembly, unique in the program.
    pub label: String,
    pub definition: Definition,
    /// All files know it by its label: it is not `static`.
    pub is_external: bool,
    /// It is declared as a function, wherever it is defined.
    pub is_function: bool,
    /// It has been called with no declaration in sight, and none has followed.
    pub is_only_called: bool,
    /// Some declaration says `interrupt`.
    pub is_interrupt: bool,
    /// A declaration says so, or its body shows it. Only warnings rely on this.
    pub never_returns: bool,
    /// A variable's size in bytes, if a declaration has given it.
    pub size: Option<u32>,
    /// Code that the compiler cannot see may use it.
    pub is_exposed: bool,
    /// It stays even if nothing names it.
    pub is_kept: bool,
    pub is_never_inlined: bool,
    pub section: Section,
    /// The constant that must come straight after this one, since it is read as part of it.
    pub followed_by: Option<SymbolId>,
    /// It has a fixed address, and instructions reach it through the direct page.
    pub is_in_direct_page: bool,
    /// The one bank that has this function or constant. `None` if both do, and for a variable.
    pub bank: Option<u8>,
    pub span: Span,
    /// Rises with each definition, so it gives their order in the source.
    pub serial: usize,
}

/// Where a variable's attribute puts it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Section {
    #[default]
    Unsaid,
    Rom,
    /// It goes back to RAM if the program is seen to write it.
    RomUnlessWritten,
    /// At address 0, in place of the header that vxcc would make.
    Header,
}

#[derive(Clone, Default)]
pub enum Definition {
    /// In assembly, in another object file, or missing.
    #[default]
    Elsewhere,
    /// A BIOS entry, at this address.
    Fixed(u16),
    Function(Box<Function>),
    Data(Data),
}

/// What a variable holds when the program starts.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Data {
    pub bytes: Vec<u8>,
    /// The addresses in it, by their position. The linker fills those in, so `bytes` has two zeros
    /// for each.
    pub pointers: SortedMap<usize, Pointer>,
    pub is_constant: bool,
    /// The type of a number or a pointer, or of the elements of an array of them.
    pub element: Option<(Width, Sign)>,
}

/// An address stored in data.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pointer {
    pub target: SymbolId,
    pub offset: i16,
}

impl Data {
    /// The linker's section for it: ROM, RAM that start-up clears, or RAM that start-up fills.
    pub fn section(&self) -> &'static str {
        let is_zero = self.pointers.is_empty() && self.bytes.iter().all(|&byte| byte == 0);
        if self.is_constant {
            "rodata"
        } else if is_zero {
            "bss"
        } else {
            "rwdata"
        }
    }
}

impl Symbol {
    /// Its name as C spells it: `count` for the label `_count.2`.
    pub fn name(&self) -> &str {
        let numbered = self.label.strip_prefix('_').unwrap_or(&self.label);
        match numbered.split_once('.') {
            Some((name, _)) => name,
            None => numbered,
        }
    }

    pub fn function(&self) -> Option<&Function> {
        match &self.definition {
            Definition::Function(function) => Some(function),
            _ => None,
        }
    }

    pub fn data(&self) -> Option<&Data> {
        match &self.definition {
            Definition::Data(data) => Some(data),
            _ => None,
        }
    }

    pub fn is_defined(&self) -> bool {
        !matches!(self.definition, Definition::Elsewhere)
    }

    /// How many bytes a variable takes, if that is known.
    pub fn bytes(&self) -> Option<usize> {
        if let Some(data) = self.data() {
            // Its address may lead on into the constant that follows.
            return self.followed_by.is_none().then_some(data.bytes.len());
        }

        // `extern char start;` is a common way to name a label, whatever follows it. So a
        // declaration is believed only if it is of something larger than a word.
        let declared = self.size? as usize;
        if declared > Width::Word.size() as usize {
            Some(declared)
        } else {
            None
        }
    }

    /// Has its definition name other symbols in place of some.
    pub fn redirect_references(&mut self, replacements: &HashMap<SymbolId, SymbolId>) {
        if replacements.is_empty() {
            return;
        }
        let redirect = |symbol: &mut SymbolId| {
            *symbol = *replacements.get(symbol).unwrap_or(symbol);
        };
        let redirect_object = |object: &mut Object| {
            if let Object::Symbol(symbol) = object {
                redirect(symbol);
            }
        };
        let redirect_operand = |operand: &mut Operand| {
            if let Operand::Address(object, _) = operand {
                redirect_object(object);
            }
        };

        match &mut self.definition {
            Definition::Data(data) => {
                for pointer in data.pointers.values_mut() {
                    redirect(&mut pointer.target);
                }
            }
            Definition::Function(function) => {
                for block in function.blocks.values_mut() {
                    block.operands_mut(redirect_operand);
                    block.noted_operands_mut(redirect_operand);
                    block.assembly_objects_mut(redirect_object);
                }
            }
            Definition::Elsewhere | Definition::Fixed(_) => {}
        }
    }

    /// The symbols that its definition names, with repeats.
    pub fn references(&self) -> Vec<SymbolId> {
        let places = self.places_of_references();
        places.into_iter().map(|(symbol, _)| symbol).collect()
    }

    /// The symbols that its definition names, each with the C that names it.
    pub fn places_of_references(&self) -> Vec<(SymbolId, Span)> {
        match &self.definition {
            Definition::Function(function) => references_in(function),
            Definition::Data(data) => {
                let targets = data.pointers.values().map(|pointer| pointer.target);
                let targets = targets.chain(self.followed_by);
                targets.map(|target| (target, self.span)).collect()
            }
            Definition::Elsewhere | Definition::Fixed(_) => Vec::new(),
        }
    }
}

fn references_in(function: &Function) -> Vec<(SymbolId, Span)> {
    let mut references = Vec::new();
    let mut note = |operand, span| {
        if let Operand::Address(Object::Symbol(symbol), _) = operand {
            references.push((symbol, span));
        }
    };

    for block in function.blocks.values() {
        for instruction in &block.instructions {
            let span = instruction.span;
            instruction.op.operands(|operand| note(operand, span));
        }

        let span = block.exit_span;
        block.exit.operands(|operand| note(operand, span));
    }
    references
}
