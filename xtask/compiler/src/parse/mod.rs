//! The grammar of C, read by recursive descent with one function for each rule. What a construct
//! means is the checker's business, and each function is lowered as soon as it has been read.
//!
//! The rule stands above its function, in this notation:
//!
//! | Form | Means |
//! |---|---|
//! | `"if"` | That very token |
//! | `a?`, `a*`, `a+` | At most one `a`; any number; at least one |
//! | `a,*`, `a,+` | The same, with commas between them |
//! | `a \| b` | Either |
//!
//! A method named `at_...` looks at the next tokens and reads none. `eat...` reads something if it
//! is there, and `expect...` fails if it is not.

mod assembly;
mod assembly_names;
mod attributes;
mod declaration;
mod declarator;
mod entry;
mod enumeration;
mod expression;
mod extensions;
mod function;
mod gnu_assembly;
mod grouping;
mod initialiser;
mod jumps;
mod keywords;
mod loops;
mod parameters;
mod pragma;
mod primary;
mod record;
mod recovery;
mod specifiers;
mod statement;
mod strings;
mod switch;
mod tokens;
mod variable;

use crate::check::Checker;
use crate::check::agreement::SharedName;
use crate::context::Context;
use crate::header::Header;
use crate::ir::{Convention, Module};
use crate::library::Library;
use crate::preprocess::{Token, TokenKind};
use crate::source::{FileId, Problem};
use attributes::Attribute;
use function::OpenFunction;
use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

struct Parser<'a, 'o> {
    /// They end with a [`TokenKind::End`].
    tokens: &'a [Token],
    /// That of the next token.
    position: usize,
    /// How many [`Parser::nested`] rules are being read.
    depth: usize,
    errors: Vec<Problem>,

    checker: Checker<'a, 'o>,
    function: OpenFunction,
    /// The cartridge's header, as far as this file's pragmas have described it.
    header: Header,
    /// The names of those pragmas.
    header_pragmas_seen: HashSet<String>,
    /// The stack of `#pragma push_calling_convention`.
    conventions: Vec<Convention>,
    /// All those of the file so far.
    attributes: Vec<Attribute<'a>>,
    assembly_labels: gnu_assembly::Labels,
    /// The functions of this file whose names vxcc has come to have a use for.
    own_functions: Vec<&'a str>,
    /// Those so far of the lists of parameters that are being read.
    parameter_names: Vec<Rc<str>>,
    /// The positions of the tokens of the `a = b` that ended last. They tell `if (a = b)` from
    /// `if ((a = b))`, which have the same tree.
    last_assignment: Range<usize>,
}

/// What a file gives besides its definitions.
pub struct ParsedFile {
    /// As its pragmas describe it.
    pub header: Header,
    pub shared_names: Vec<SharedName>,
}

/// file: external-declaration*
///
/// Adds what `file` defines to `module`. `tokens` are what the preprocessor made of it.
pub fn parse(
    file: FileId,
    mut tokens: Vec<Token>,
    context: &mut Context,
    module: &mut Module,
) -> Result<ParsedFile, Vec<Problem>> {
    keywords::respell(&mut tokens);
    module.open_bank = None;
    let assembly_labels = gnu_assembly::Labels::of_file(&tokens, module);
    let mut own_functions = Vec::new();
    let has_cmocs_library = context.options.dialect.rules().library == Library::Cmoc;
    if has_cmocs_library && !context.sources.file(file).built_in {
        own_functions = extensions::later_names_defined(&tokens);
    }

    let mut parser = Parser {
        tokens: &tokens,
        position: 0,
        depth: 0,
        errors: Vec::new(),
        checker: Checker::new(context, module, file),
        function: OpenFunction::default(),
        header: Header::default(),
        header_pragmas_seen: HashSet::new(),
        conventions: Vec::new(),
        attributes: Vec::new(),
        assembly_labels,
        own_functions,
        parameter_names: Vec::new(),
        last_assignment: 0..0,
    };

    while !parser.at_kind(TokenKind::End) {
        parser.recovering(Parser::external_declaration);
    }
    if !parser.errors.is_empty() {
        return Err(parser.errors);
    }

    parser.report_ignored_attributes();
    if let Err(problem) = parser.checker.finish_file() {
        return Err(vec![problem]);
    }
    Ok(ParsedFile {
        header: parser.header,
        shared_names: parser.checker.shared_names(),
    })
}
