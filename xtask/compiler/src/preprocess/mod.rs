//! The preprocessor: from a C file to the tokens that the parser reads.
//!
//! The `lexer` turns a whole file into tokens, which go onto the `input`. The loop here takes them
//! off one at a time. A `#` that starts a line begins a `directive`. Any other token is skipped if
//! a `conditional` group hides it, and is otherwise given to `expand`, which replaces a macro by
//! putting its body back onto the input. What is left is the output.
//!
//! The pragmas that the preprocessor does not know stay in the output, for the parser.

mod conditional;
mod define;
mod directive;
mod evaluate;
mod expand;
mod include;
mod input;
mod lexer;
pub mod literal;
pub mod precedence;
mod predefined;
mod substitute;
mod token;

pub use token::{Token, TokenKind, spell};

use crate::context::Context;
use crate::limits;
use crate::source::{FileId, Result, Span, error};
use conditional::OpenIf;
use define::Macro;
use input::{Input, Item};
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::rc::Rc;

/// Long comments and long tokens take time and memory too, so this many bytes of them count as one
/// token towards the limit.
const BYTES_PER_TOKEN: usize = 64;

struct Preprocessor<'a, 'o> {
    context: &'a mut Context<'o>,
    output: Vec<Token>,
    /// How many tokens have been read or made so far.
    token_count: usize,
    /// The next value of `__COUNTER__`.
    counter: usize,

    macros: HashMap<Rc<str>, Rc<Macro>>,
    /// What `#pragma push_macro` has saved for each name. `None` says that it was not defined.
    pushed_macros: HashMap<Rc<str>, Vec<Option<Rc<Macro>>>>,
    /// The macros whose expansions are being read. A macro is not expanded within itself.
    expanding: HashSet<Rc<str>>,
    /// How many arguments of macros are being expanded, one within another.
    argument_depth: usize,

    /// Outermost first.
    open_ifs: Vec<OpenIf>,
    /// The line of an `#if` is being expanded, so `defined` is an operator.
    in_condition: bool,

    /// The file being read, after those that include it.
    open_files: Vec<OpenFile>,
    /// The files that have said `#pragma once`.
    included_once: HashSet<PathBuf>,
    /// What `#line` adds to the line numbers of each file.
    line_shifts: HashMap<FileId, i64>,
}

struct OpenFile {
    /// How many `#if`s were open when it began. It must neither close those nor leave more.
    outer_ifs: usize,
}

/// Gives the tokens of a file and all that it includes. The last is a [`TokenKind::End`].
pub fn preprocess(context: &mut Context, file: FileId) -> Result<Vec<Token>> {
    let predefined = predefined::macros_for(context, file);

    let mut preprocessor = Preprocessor::new(context);
    preprocessor.read_file(predefined)?;
    preprocessor.read_file(file)?;
    preprocessor.context.macro_names = preprocessor.macros.into_keys().collect();

    // An error at the end of the file points at its last token.
    let mut tokens = preprocessor.output;
    let end = match tokens.last() {
        Some(last) => last.span,
        None => Span::start_of(file),
    };
    tokens.push(Token::new(TokenKind::End, "", end));
    Ok(tokens)
}

impl<'a, 'o> Preprocessor<'a, 'o> {
    fn new(context: &'a mut Context<'o>) -> Self {
        Preprocessor {
            context,
            output: Vec::new(),
            token_count: 0,
            counter: 0,
            macros: HashMap::new(),
            pushed_macros: HashMap::new(),
            expanding: HashSet::new(),
            argument_depth: 0,
            open_ifs: Vec::new(),
            in_condition: false,
            open_files: Vec::new(),
            included_once: HashSet::new(),
            line_shifts: HashMap::new(),
        }
    }

    fn read_file(&mut self, file: FileId) -> Result<()> {
        let mut input = Input::default();
        self.open_file(file, Span::start_of(file), &mut input)?;

        while let Some(item) = input.take() {
            match item {
                Item::Written(hash) if hash.starts_line && hash.is("#") => {
                    self.directive(&mut input)?;
                }
                Item::Written(_) if self.is_skipping() => {}
                Item::Written(token) | Item::Expanded(token) => {
                    if let Some(plain) = self.expand(token, &mut input)? {
                        self.output.push(plain);
                    }
                }
                Item::EndOfMacro(name) => {
                    self.expanding.remove(&name);
                }
                Item::EndOfFile => self.close_file()?,
            }
        }
        Ok(())
    }

    /// Puts a file at the front of the input. An error about its size points at `included_at`.
    fn open_file(&mut self, file: FileId, included_at: Span, input: &mut Input) -> Result<()> {
        if self.open_files.len() > limits::INCLUDE_DEPTH {
            let limit = limits::INCLUDE_DEPTH;
            let message =
                format!("includes are nested more than {limit} deep; does a file include itself?");
            return error(included_at, message);
        }

        let text = self.context.sources.file(file).text.clone();
        let tokens = match self.context.header_tokens.get(&file) {
            Some(tokens) => tokens.clone(),
            None => lexer::tokenise(&text, file)?,
        };
        if !self.open_files.is_empty() {
            let kept = self.context.header_tokens.entry(file);
            kept.or_insert_with(|| tokens.clone());
        }

        let cost = tokens.len().max(text.len() / BYTES_PER_TOKEN) + 1;
        self.count_tokens(cost, included_at)?;

        let outer_ifs = self.open_ifs.len();
        self.open_files.push(OpenFile { outer_ifs });
        input.insert_file(tokens);
        Ok(())
    }

    fn close_file(&mut self) -> Result<()> {
        if let Some(unclosed) = self.ifs_of_this_file().first() {
            return error(unclosed.span, "this condition has no `#endif`");
        }
        self.open_files.pop();
        Ok(())
    }

    /// A few lines of macros or includes can double the work again and again. This stops them.
    fn count_tokens(&mut self, count: usize, span: Span) -> Result<()> {
        self.token_count += count;
        if self.token_count > limits::TOKENS {
            let limit = limits::TOKENS;
            let message = format!("includes and macros make more than {limit} tokens");
            return error(span, message);
        }
        Ok(())
    }
}
