//! Source text to an [`Object`], in one pass: macros and conditionals are expanded as the lines are
//! read.

mod comments;
mod conditions;
mod cursor;
mod data;
mod directives;
mod expression;
mod input;
mod macros;
mod operand;
mod pragmas;
mod scope;
mod statement;
mod structs;

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use crate::diagnostic::{Diagnostic, Severity};
use crate::expr::{Expr, Value};
use crate::object::{Block, Item, ItemKind, Object, Section, Span};

/// After this many errors the rest of the source is not read.
const MAX_ERRORS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Lwasm,
    /// Kingswood's as09.
    As09,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// `None` reads lwasm, unless the source uses a directive that only as09 has.
    pub dialect: Option<Dialect>,
    /// Each `section` block is linked only if it is referred to, and the exports give way to the
    /// program's own.
    pub library: bool,
    /// Symbols defined before the first line.
    pub defines: Vec<(String, i32)>,
}

/// Given the path in an `include` and the name of the file that holds it, returns the name and
/// contents of the file found, or why there is none.
pub type Loader<'a> = dyn FnMut(&str, &str) -> Result<(String, Vec<u8>), String> + 'a;

/// The [`Loader`] for a source that stands alone.
pub fn no_includes(_path: &str, _from: &str) -> Result<(String, Vec<u8>), String> {
    Err("this source cannot include files".to_owned())
}

/// Assembles one file. Its warnings travel in the object and come out of [`link`](crate::link).
pub fn assemble(
    name: &str,
    text: &str,
    options: &Options,
    loader: &mut Loader,
) -> Result<Object, Vec<Diagnostic>> {
    let mut assembler = Assembler::new(options, options.dialect.unwrap_or(Dialect::Lwasm), loader);
    assembler.read_file(name, text.as_bytes());
    if assembler.stop == Some(Stop::NeedsAs09) {
        assembler = Assembler::new(options, Dialect::As09, assembler.loader);
        assembler.read_file(name, text.as_bytes());
    }
    assembler.finish()
}

/// An error in the line being read.
#[derive(Debug)]
struct Fault {
    message: String,
    columns: Range<usize>,
    note: Option<(&'static str, Span)>,
}

impl Fault {
    fn new(message: impl Into<String>, columns: Range<usize>) -> Self {
        Self {
            message: message.into(),
            columns,
            note: None,
        }
    }
}

type Parsed<T = ()> = Result<T, Fault>;

/// Why no more lines are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stop {
    End,
    ExitMacro,
    NeedsAs09,
    /// A limit was passed or a file is missing, so further errors would only be noise.
    Fatal,
}

struct Assembler<'a, 'b> {
    loader: &'a mut Loader<'b>,
    dialect: Dialect,
    may_change_dialect: bool,
    object: Object,
    errors: Vec<Diagnostic>,
    stop: Option<Stop>,
    input: input::Input,
    pragmas: pragmas::Pragmas,
    scope: scope::Scope,
    conditions: Vec<conditions::Condition>,
    macros: HashMap<String, Rc<macros::Macro>>,
    open_macro: Option<macros::Macro>,
    structs: HashMap<String, structs::Struct>,
    open_struct: Option<structs::Struct>,
    /// The block that items go to, and each block's next address as far as it is known.
    block: usize,
    locations: Vec<Value>,
    anchors: u32,
    direct_page: Option<u8>,
    /// as09's `cmap`.
    character_map: [u8; 256],
}

impl<'a, 'b> Assembler<'a, 'b> {
    /// The blocks that every object starts with. Only as09 uses the last two.
    const CODE: usize = 0;
    const DATA: usize = 1;
    const BSS: usize = 2;

    fn new(options: &Options, dialect: Dialect, loader: &'a mut Loader<'b>) -> Self {
        let sections = [Section::Absolute, Section::Absolute, Section::AbsoluteRam];
        let blocks = sections
            .map(|section| Block {
                section,
                items: Vec::new(),
            })
            .into();
        let mut assembler = Self {
            loader,
            dialect,
            may_change_dialect: options.dialect.is_none() && dialect == Dialect::Lwasm,
            object: Object {
                blocks,
                library: options.library,
                ..Object::default()
            },
            errors: Vec::new(),
            stop: None,
            input: input::Input::default(),
            pragmas: pragmas::Pragmas::of(dialect),
            scope: scope::Scope::default(),
            conditions: Vec::new(),
            macros: HashMap::new(),
            open_macro: None,
            structs: HashMap::new(),
            open_struct: None,
            block: Self::CODE,
            locations: vec![Value::number(0); 3],
            anchors: 0,
            direct_page: (dialect == Dialect::Lwasm).then_some(0),
            character_map: data::IDENTITY_MAP,
        };
        for (name, value) in &options.defines {
            assembler.predefine(name, *value);
        }
        assembler
    }

    fn finish(mut self) -> Result<Object, Vec<Diagnostic>> {
        if self.stop != Some(Stop::Fatal) {
            self.report_unclosed();
        }
        // A line that failed defined nothing, so undefined symbols would only repeat its error.
        if self.errors.is_empty() {
            self.close_scope();
        }
        self.object.places_org = self.pragmas.place_org;
        self.object.forgives_immediates = self.dialect == Dialect::As09;
        if self.errors.is_empty() {
            Ok(self.object)
        } else {
            Err(self.errors)
        }
    }

    fn report_unclosed(&mut self) {
        let open_condition = self
            .conditions
            .last()
            .filter(|_| self.stop != Some(Stop::End));
        let unclosed = [
            self.open_macro
                .as_ref()
                .map(|open| ("this macro has no `endm`", &open.span)),
            self.open_struct
                .as_ref()
                .map(|open| ("this structure has no end", &open.span)),
            open_condition.map(|open| ("this condition has no `endif`", &open.span)),
        ];
        self.errors.extend(
            unclosed
                .into_iter()
                .flatten()
                .map(|(message, span)| self.object.error(message, span)),
        );
    }

    /// Part of the line being read.
    fn span(&self, columns: Range<usize>) -> Span {
        Span {
            line: self.input.line,
            columns,
        }
    }

    fn report(&mut self, fault: Fault) {
        let mut error = self.object.error(fault.message, &self.span(fault.columns));
        if let Some((note, span)) = fault.note {
            error = error.with_note(note, self.object.place(&span));
        }
        self.errors.push(error);
        if self.errors.len() >= MAX_ERRORS {
            self.stop = Some(Stop::Fatal);
        }
    }

    fn fatal(&mut self, message: impl Into<String>, columns: Range<usize>) -> Fault {
        self.stop = Some(Stop::Fatal);
        Fault::new(message, columns)
    }

    fn warn(&mut self, message: impl Into<String>, columns: Range<usize>) {
        self.remark(Severity::Warning, message.into(), columns);
    }

    fn advise(&mut self, message: impl Into<String>, columns: Range<usize>) {
        self.remark(Severity::Advice, message.into(), columns);
    }

    fn remark(&mut self, severity: Severity, message: String, columns: Range<usize>) {
        if self.object.warnings.len() < MAX_ERRORS {
            let warning = self.object.warning(message, &self.span(columns));
            self.object.warnings.push(Diagnostic {
                severity,
                ..warning
            });
        }
    }

    fn location(&self) -> Value {
        self.locations[self.block]
    }

    fn unknown_location(&mut self) -> Value {
        self.anchors += 1;
        Value {
            anchor: Some(self.anchors),
            offset: 0,
        }
    }

    /// Adds an item to the current block, and moves the location past it.
    fn emit(&mut self, kind: ItemKind, columns: Range<usize>) {
        let here = self.location();
        let next = match &kind {
            ItemKind::Label(_) => Some(here),
            ItemKind::Operation(operation) => {
                (!operation.flexible).then(|| here.plus(operation.size(operation.width)))
            }
            ItemKind::Bytes(bytes) => Some(here.plus(bytes.len() as i32)),
            ItemKind::Number { size, .. } => Some(here.plus((*size).into())),
            ItemKind::Fill { count, .. } => self.known_number(count).map(|count| here.plus(count)),
            ItemKind::Align { boundary, .. } => here
                .as_number()
                .map(|at| here.plus(at.wrapping_neg().rem_euclid(*boundary))),
            ItemKind::Org(address) => self.known_value(address),
        };
        self.locations[self.block] = next.unwrap_or_else(|| self.unknown_location());
        let span = self.span(columns);
        self.object.blocks[self.block]
            .items
            .push(Item { span, kind });
    }

    fn known_number(&self, expr: &Expr) -> Option<i32> {
        self.known_value(expr)?.as_number()
    }
}
