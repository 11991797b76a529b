//! The grammar of C, with one function for each rule. What a construct means is the checker's
//! business.

mod assembly;
mod attributes;
mod declaration;
mod declarator;
mod expression;
mod initialiser;
mod overrides;
mod pragma;
mod precedence;
mod specifiers;
mod statement;

use crate::check::Checker;
use crate::check::agreement::SharedName;
use crate::context::Context;
use crate::header::Header;
use crate::ir::{Convention, Module};
use crate::limits;
use crate::preprocess::{Token, TokenKind as Kind};
use crate::source::{Problem, Result, Span, error};
use std::ops::Range;

struct Parser<'a, 'o> {
    tokens: &'a [Token],
    position: usize,
    depth: usize,
    checker: Checker<'a, 'o>,
    function: statement::FunctionState,
    header: Header,
    /// Set by `#pragma push_calling_convention`.
    conventions: Vec<Convention>,
    /// The tokens of the `a = b` that ended last.
    last_assignment: Range<usize>,
    attributes: Vec<attributes::Attribute<'a>>,
    errors: Vec<Problem>,
}

/// What a file gives besides its definitions.
pub struct ParsedFile {
    /// As its pragmas describe it.
    pub header: Header,
    pub shared_names: Vec<SharedName>,
}

/// Adds what one file defines to `module`.
pub fn parse(
    tokens: &[Token],
    context: &mut Context,
    module: &mut Module,
    is_library: bool,
) -> std::result::Result<ParsedFile, Vec<Problem>> {
    let mut parser = Parser {
        tokens,
        position: 0,
        depth: 0,
        checker: Checker::new(context, module, is_library),
        function: statement::FunctionState::default(),
        header: Header::default(),
        conventions: Vec::new(),
        last_assignment: 0..0,
        attributes: Vec::new(),
        errors: Vec::new(),
    };
    while parser.peek().kind != Kind::End {
        parser.recovering(Parser::external_declaration);
    }
    if parser.errors.is_empty() {
        parser.report_ignored_attributes();
        parser.errors.extend(parser.checker.finish_file().err());
    }
    if parser.errors.is_empty() {
        Ok(ParsedFile {
            header: parser.header,
            shared_names: parser.checker.shared_names(),
        })
    } else {
        Err(parser.errors)
    }
}

impl<'a> Parser<'a, '_> {
    fn peek(&self) -> &'a Token {
        self.peek_at(0)
    }

    fn peek_at(&self, ahead: usize) -> &'a Token {
        &self.tokens[(self.position + ahead).min(self.tokens.len() - 1)]
    }

    fn advance(&mut self) -> &'a Token {
        let token = self.peek();
        self.position += usize::from(token.kind != Kind::End);
        token
    }

    fn at(&self, text: &str) -> bool {
        self.peek().is(text)
    }

    fn eat(&mut self, text: &str) -> bool {
        self.at(text) && self.advance().is(text)
    }

    /// From `start` to the last token read.
    fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.position.saturating_sub(1)].span)
    }

    fn unexpected<T>(&self, wanted: &str) -> Result<T> {
        let token = self.peek();
        let found = match token.kind {
            Kind::End => "the end of the file".to_owned(),
            Kind::PragmaEnd => "the end of the line".to_owned(),
            _ if token.is("\"") || token.is("'") => "a quote that is never closed".to_owned(),
            _ => format!(
                "`{}`",
                token
                    .text
                    .escape_debug()
                    .to_string()
                    .replace("\\\"", "\"")
                    .replace("\\'", "'")
            ),
        };
        // What is missing at the end of a line is best shown there, not on the next line.
        let is_missing_here = wanted == "`;`" && token.starts_line && self.position > 0;
        let span = if is_missing_here {
            self.tokens[self.position - 1].span
        } else {
            token.span
        };
        error(span, format!("expected {wanted}, found {found}"))
    }

    fn expect(&mut self, text: &str) -> Result<Span> {
        if self.at(text) {
            Ok(self.advance().span)
        } else {
            self.unexpected(&format!("`{text}`"))
        }
    }

    fn at_identifier(&self) -> bool {
        self.peek().kind == Kind::Name && !specifiers::is_keyword(&self.peek().text)
    }

    fn identifier(&mut self) -> Result<&'a Token> {
        if self.at_identifier() {
            Ok(self.advance())
        } else {
            self.unexpected("a name")
        }
    }

    /// Reads a rule that may contain itself.
    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == limits::NESTING {
            let span = self.peek().span;
            self.position = self.tokens.len() - 1;
            return error(
                span,
                format!("this is nested more than {} deep", limits::NESTING),
            );
        }
        self.depth += 1;
        let result = rule(self);
        self.depth -= 1;
        result
    }

    /// Reads a statement or a declaration. After an error, notes it and skips to the next one.
    fn recovering<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Option<T> {
        let (start, scope_depth) = (self.position, self.checker.scope_depth());
        let problem = match rule(self) {
            Ok(result) => return Some(result),
            Err(problem) => problem,
        };
        self.checker.return_to_scope(scope_depth);
        let is_echo = !self.errors.is_empty() && self.peek().kind == Kind::End;
        if !is_echo
            && !self
                .errors
                .iter()
                .any(|earlier| earlier.message == problem.message)
        {
            self.errors.push(problem);
        }
        if self.errors.len() == limits::ERRORS {
            self.position = self.tokens.len() - 1;
        }
        let failed_at = std::mem::replace(&mut self.position, start);
        let (mut braces, mut brackets) = (0, 0);
        while self.peek().kind != Kind::End
            && !(braces == 0 && self.at("}") && self.position > start)
        {
            let token = self.advance();
            braces += i32::from(token.is("{")) - i32::from(token.is("}"));
            brackets += i32::from(token.is("(")) - i32::from(token.is(")"));
            let ends = token.is(";") && (brackets <= 0 || self.peek().starts_line)
                || token.is("}")
                || token.kind == Kind::PragmaEnd;
            if braces <= 0 && ends && self.position >= failed_at && !self.at("else") {
                break;
            }
        }
        self.position = self.position.max(failed_at);
        None
    }
}
