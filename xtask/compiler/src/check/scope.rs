//! Scopes: what each name means at the present point of a file.
//!
//! C has two sets of names that never clash. *Tags* follow `struct`, `union` or `enum`. The
//! ordinary names are those of variables, functions, typedefs and the members of enums.

use super::types::Type;
use crate::ir::{ScopeId, SlotId, SymbolId};
use crate::source::Span;
use std::collections::HashMap;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    /// A function, or a variable that lasts as long as the program. It may be `static`.
    Global(SymbolId),
    /// A parameter, or a variable on the stack.
    Local(SlotId),
    Typedef,
    /// A member of an enum, with its value.
    Enumerator(i64),
}

/// What a declaration said of an ordinary name.
#[derive(Clone)]
pub struct Binding {
    pub meaning: Meaning,
    pub ty: Type,
    pub span: Span,
}

#[derive(Default)]
pub struct Scope {
    pub names: HashMap<Rc<str>, Binding>,
    pub tags: HashMap<Rc<str>, Type>,
    /// With `-g`, where that stands in the function's outline.
    pub latest_variable: Option<ScopeId>,
}

pub struct Scopes {
    file: Scope,
    /// Those of a function and of the blocks that are open in it, outermost first.
    blocks: Vec<Scope>,
}

impl Scopes {
    pub fn new() -> Scopes {
        Scopes {
            file: Scope::default(),
            blocks: Vec::new(),
        }
    }

    pub fn enter(&mut self) {
        self.blocks.push(Scope::default());
    }

    pub fn leave(&mut self) {
        self.blocks.pop();
    }

    /// How many scopes have been entered and not left.
    pub fn depth(&self) -> usize {
        self.blocks.len()
    }

    /// Leaves the scopes that an error left open.
    pub fn return_to(&mut self, depth: usize) {
        self.blocks.truncate(depth);
    }

    /// Whether this point is outside any function.
    pub fn at_file_scope(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn file(&self) -> &Scope {
        &self.file
    }

    pub fn innermost(&self) -> &Scope {
        self.blocks.last().unwrap_or(&self.file)
    }

    pub fn innermost_mut(&mut self) -> &mut Scope {
        self.blocks.last_mut().unwrap_or(&mut self.file)
    }

    pub fn lookup(&self, name: &str) -> Option<&Binding> {
        self.inside_out().find_map(|scope| scope.names.get(name))
    }

    /// In no particular order.
    pub fn all_names(&self) -> impl Iterator<Item = (&Rc<str>, &Binding)> {
        self.inside_out().flat_map(|scope| &scope.names)
    }

    /// Whether a local variable is still alive here, even if another hides its name.
    pub fn has_local(&self, slot: SlotId) -> bool {
        let mut bindings = self.blocks.iter().flat_map(|scope| scope.names.values());
        bindings.any(|binding| binding.meaning == Meaning::Local(slot))
    }

    pub fn meaning(&self, name: &str) -> Option<Meaning> {
        Some(self.lookup(name)?.meaning)
    }

    /// The type that a name stands for, if it is a typedef.
    pub fn typedef(&self, name: &str) -> Option<&Type> {
        let binding = self.lookup(name)?;
        match binding.meaning {
            Meaning::Typedef => Some(&binding.ty),
            _ => None,
        }
    }

    pub fn tag(&self, name: &str) -> Option<&Type> {
        self.inside_out().find_map(|scope| scope.tags.get(name))
    }

    /// Replaces whatever the name meant in the innermost scope.
    pub fn insert(&mut self, name: &Rc<str>, binding: Binding) {
        self.innermost_mut().names.insert(name.clone(), binding);
    }

    pub fn insert_tag(&mut self, name: &Rc<str>, ty: Type) {
        self.innermost_mut().tags.insert(name.clone(), ty);
    }

    pub fn latest_variable(&self) -> Option<ScopeId> {
        self.inside_out().find_map(|scope| scope.latest_variable)
    }

    fn inside_out(&self) -> impl Iterator<Item = &Scope> {
        self.blocks.iter().rev().chain([&self.file])
    }
}
