//! The meaning of C: names, types and conversions.
//!
//! The parser calls the [`Checker`] for each thing that it reads, and gets a piece of the typed
//! `tree` back. There is no untyped tree, since C cannot be parsed without knowing which names are
//! types. Operators on constants are worked out at once, so a constant expression is simply one
//! that has become a number.
//!
//! Nothing here knows of tokens or of the 6809's instructions.

mod adjacent;
mod arithmetic;
mod assignment;
mod call;
mod choice;
mod comparison;
pub mod constant;
mod conversion;
mod data;
mod debug_info;
mod declaration;
mod definition;
mod floating;
mod layout;
mod literals;
mod objects;
mod operand_types;
mod pointers;
pub mod record;
mod repeats;
mod scope;
pub mod tree;
mod type_names;
pub mod types;
mod unknown_names;
mod variable_arrays;
pub mod walk;
mod warnings;

pub use declaration::Storage;
pub use layout::RecordBuilder;
pub use scope::Meaning;
pub use unknown_names::Wanted;
pub use warnings::agreement;

use crate::Warning;
use crate::context::Context;
use crate::dialect::Rules;
use crate::ir::{Convention, Module, Outline, Sign, SlotId, SymbolId, Table, Width};
use crate::source::{FileId, Problem, Span};
use adjacent::LastConstant;
use scope::{Binding, Scopes};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use tree::NamedLocal;
use types::Type;
use variable_arrays::VariableArrays;

/// What is known while one C file is read.
pub struct Checker<'a, 'o> {
    pub context: &'a mut Context<'o>,
    /// The whole program, to which this file adds its functions and variables.
    pub module: &'a mut Module,
    pub rules: &'static Rules,
    pub scopes: Scopes,
    /// The file is one of vxcc's own, which the program's flags must not change.
    is_library: bool,

    /// The variables of the function being read.
    pub locals: Table<SlotId, Type>,
    /// Those of them that ought to be used, and those that something has named.
    pub expected_locals: Vec<NamedLocal>,
    pub used_locals: HashSet<SlotId>,
    pub variable_arrays: VariableArrays,
    /// Its scopes, with `-g`.
    pub outline: Option<Box<Outline>>,

    /// Variables declared so far without a value, which become zero at the end of the file.
    tentative: Vec<Rc<str>>,
    defined_here: HashSet<SymbolId>,
    /// How this file declared each function and variable that it uses or defines.
    relied_on: HashMap<SymbolId, Binding>,
    /// What has the attribute `used`.
    kept: Vec<SymbolId>,
    /// For each global that an earlier file defines too, the copy that is this file's own.
    own_copies: HashMap<SymbolId, SymbolId>,
    last_constant: Option<LastConstant>,
    /// What has been suggested for each unknown name.
    hints: HashMap<String, String>,
}

impl<'a, 'o> Checker<'a, 'o> {
    pub fn new(context: &'a mut Context<'o>, module: &'a mut Module, file: FileId) -> Self {
        let is_library = context.sources.file(file).built_in;
        let rules = if is_library {
            &Rules::ISO
        } else {
            context.options.dialect.rules()
        };

        Checker {
            context,
            module,
            rules,
            scopes: Scopes::new(),
            is_library,
            locals: Table::default(),
            expected_locals: Vec::new(),
            used_locals: HashSet::new(),
            variable_arrays: VariableArrays::default(),
            outline: None,
            tentative: Vec::new(),
            defined_here: HashSet::new(),
            relied_on: HashMap::new(),
            kept: Vec::new(),
            hints: HashMap::new(),
            own_copies: HashMap::new(),
            last_constant: None,
        }
    }

    /// The rules for a declaration at this place. vxcc's headers mean the same in every dialect.
    pub fn rules_at(&self, span: Span) -> &'static Rules {
        if self.is_built_in(span) {
            &Rules::ISO
        } else {
            self.rules
        }
    }

    /// An integer type, which messages will call what the dialect does.
    pub fn integer(&self, width: Width, sign: Sign) -> Type {
        Type::integer(width, sign).named_as_in(self.rules)
    }

    pub fn int(&self) -> Type {
        self.integer(self.rules.int_width(), Sign::Signed)
    }

    /// That of a function which does not ask for one. The library has the program's.
    pub fn usual_convention(&self, is_variadic: bool) -> Convention {
        match self.context.options.dialect.rules().passes_in_registers {
            true if is_variadic => Convention::GccVariadic,
            true => Convention::Gcc,
            false => Convention::Cmoc,
        }
    }

    /// `char`, with neither `signed` nor `unsigned`.
    pub fn plain_char(&self) -> Type {
        let ty = if self.context.options.char_is_unsigned() && !self.is_library {
            Type::BYTE
        } else {
            Type::integer(Width::Byte, Sign::Signed)
        };
        self.spelled(ty, |spelling| {
            spelling.name = "char".into();
            spelling.is_text = true;
        })
    }

    /// Whether this place is in vxcc's own headers or library.
    pub fn is_built_in(&self, span: Span) -> bool {
        self.context.sources.is_built_in(span)
    }

    /// Reports what is wrong, but can be built.
    pub fn warn(&mut self, span: Span, message: impl Into<String>) {
        self.context.warn(Problem::new(span, message));
    }

    /// Reports what is likely a mistake, but can be found in a sound program.
    pub fn advise(&mut self, span: Span, message: impl Into<String>) {
        self.context.advise(Problem::new(span, message));
    }

    /// Reports, with `-Wall`, a matter of taste.
    pub fn suggest(&mut self, span: Span, message: &str) {
        self.context.suggest(span, message);
    }

    /// Reports, with `-Wcmoc-portability`, what CMOC refuses or gets wrong. `fault` finishes the
    /// sentence "CMOC ...".
    pub fn unportable(&mut self, span: Span, fault: &str) {
        let message = format!("CMOC {fault}");
        self.context
            .warn_on_request(Warning::CmocPortability, span, &message);
    }
}
