//! The meaning of C: names, types and conversions. The parser calls in here for each thing that it
//! reads, and gets a typed tree back. Nothing here knows of tokens or of the 6809's instructions.

pub mod agreement;
mod arithmetic;
mod conversion;
mod data;
mod declaration;
mod expression;
mod format;
mod mistakes;
mod portability;
mod record;
mod text;
pub mod tree;
pub mod types;
mod walk;

pub use declaration::Storage;
pub use record::LayoutBuilder;

use crate::Warning;
use crate::context::Context;
use crate::dialect::Rules;
use crate::ir::{Module, Sign, SlotId, SymbolId, Table, Width};
use crate::source::{Problem, Span};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use types::Type;

#[derive(Clone)]
pub enum Meaning {
    Global(SymbolId),
    Local(SlotId),
    Typedef,
    Enumerator(i64),
}

#[derive(Clone)]
pub struct Binding {
    pub meaning: Meaning,
    pub ty: Type,
    pub span: Span,
}

#[derive(Default)]
struct Scope {
    names: HashMap<Rc<str>, Binding>,
    tags: HashMap<Rc<str>, Type>,
}

pub struct Checker<'a, 'o> {
    pub context: &'a mut Context<'o>,
    pub module: &'a mut Module,
    pub rules: &'static Rules,
    /// The variables of the function being read.
    pub locals: Table<SlotId, Type>,
    /// Those of them that nothing has named yet, with their names and places.
    pub unused_locals: HashMap<SlotId, (Rc<str>, Span)>,
    is_library: bool,
    scopes: Vec<Scope>,
    /// Variables declared so far without a value, which become zero at the end of the file.
    tentative: Vec<Rc<str>>,
    defined_here: HashSet<SymbolId>,
    /// How this file declared each function and variable that it uses or defines.
    relied_on: HashMap<SymbolId, Binding>,
    /// What has the attribute `used`.
    kept: Vec<SymbolId>,
}

impl<'a, 'o> Checker<'a, 'o> {
    pub fn new(context: &'a mut Context<'o>, module: &'a mut Module, is_library: bool) -> Self {
        let rules = if is_library {
            &Rules::ISO
        } else {
            context.options.dialect.rules()
        };
        let (locals, scopes) = (Table::default(), vec![Scope::default()]);
        Checker {
            context,
            module,
            rules,
            locals,
            is_library,
            scopes,
            tentative: Vec::new(),
            defined_here: HashSet::new(),
            unused_locals: HashMap::new(),
            relied_on: HashMap::new(),
            kept: Vec::new(),
        }
    }

    pub fn enter_scope(&mut self) {
        self.scopes.push(Scope::default());
    }

    pub fn leave_scope(&mut self) {
        self.scopes.pop();
    }

    pub fn scope_depth(&self) -> usize {
        self.scopes.len()
    }

    /// Closes the scopes that an error left open.
    pub fn return_to_scope(&mut self, depth: usize) {
        self.scopes.truncate(depth);
    }

    pub fn at_file_scope(&self) -> bool {
        self.scopes.len() == 1
    }

    fn scope(&mut self) -> &mut Scope {
        self.scopes
            .last_mut()
            .expect("the file's scope is never left")
    }

    pub fn lookup(&self, name: &str) -> Option<&Binding> {
        self.scopes
            .iter()
            .rev()
            .find_map(|scope| scope.names.get(name))
    }

    pub fn typedef(&self, name: &str) -> Option<&Type> {
        self.lookup(name)
            .filter(|binding| matches!(binding.meaning, Meaning::Typedef))
            .map(|binding| &binding.ty)
    }

    pub fn tag(&self, name: &str, innermost_only: bool) -> Option<Type> {
        let scopes = self
            .scopes
            .iter()
            .rev()
            .take(if innermost_only { 1 } else { usize::MAX });
        scopes
            .filter_map(|scope| scope.tags.get(name))
            .next()
            .cloned()
    }

    pub fn declare_tag(&mut self, name: Rc<str>, ty: Type) {
        self.scope().tags.insert(name, ty);
    }

    pub fn plain_char(&self) -> Type {
        let is_unsigned = self.context.options.unsigned_char && !self.is_library;
        Type::integer(
            Width::Byte,
            if is_unsigned {
                Sign::Unsigned
            } else {
                Sign::Signed
            },
        )
    }

    pub fn warn(&mut self, span: Span, message: impl Into<String>) {
        self.context.warn(Problem::new(span, message));
    }

    pub fn advise(&mut self, span: Span, message: impl Into<String>) {
        self.context.advise(Problem::new(span, message));
    }

    /// Reports, on request, what CMOC refuses or gets wrong. `fault` finishes the sentence "CMOC
    /// ...".
    pub fn unportable(&mut self, span: Span, fault: &str) {
        self.context
            .warn_on_request(Warning::CmocPortability, span, &format!("CMOC {fault}"));
    }
}
