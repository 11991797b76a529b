//! Reads a line that starts with `#`, and obeys the directives that need only a few lines of code.
//! Conditions, `#define` and `#include` each have a file of their own.

use super::input::Input;
use super::token::span_of;
use super::{Preprocessor, Token, TokenKind, literal, spell};
use crate::source::{Problem, Result, Span, error};
use std::rc::Rc;

/// One line, without its `#`.
#[derive(Clone, Copy)]
pub struct Directive<'t> {
    /// Such as `ifdef`.
    pub name: &'t str,
    /// That of the name.
    pub span: Span,
    /// The rest of the line, with no macro expanded.
    pub operands: &'t [Token],
}

impl<'t> Directive<'t> {
    /// The operand of `#ifdef`, `#ifndef` or `#undef`.
    pub fn macro_name(self) -> Result<&'t Token> {
        match self.operands.first() {
            Some(name) if name.is_name() => Ok(name),
            _ => {
                let message = format!("`#{}` needs the name of a macro", self.name);
                error(self.span, message)
            }
        }
    }

    /// How many tokens it uses, or `None` if it uses the whole line.
    fn operand_count(self) -> Option<usize> {
        match (self.name, self.operands.first()) {
            ("else" | "endif", _) => Some(0),
            ("ifdef" | "ifndef" | "undef", _) => Some(1),
            ("include", Some(first)) if first.kind == TokenKind::String => Some(1),
            ("include", _) => {
                let closing = self.operands.iter().position(|token| token.is(">"))?;
                Some(closing + 1)
            }
            _ => None,
        }
    }
}

impl Preprocessor<'_, '_> {
    /// directive: "#" (name token*)? end-of-line
    ///
    /// The `#` has been read.
    pub(super) fn directive(&mut self, input: &mut Input) -> Result<()> {
        let line = input.take_rest_of_line();
        let Some((first, operands)) = line.split_first() else {
            return Ok(());
        };
        let directive = Directive {
            name: &first.text,
            span: first.span,
            operands,
        };
        self.advise_of_ignored_operands(directive);

        match directive.name {
            // These count even among skipped lines, so that each `#endif` finds its own `#if`.
            "if" | "ifdef" | "ifndef" => self.open_if(directive)?,
            "elif" | "else" => self.start_next_group(directive)?,
            "endif" => self.close_if(directive)?,
            _ if self.is_skipping() => {}

            "define" => self.define(directive)?,
            "undef" => {
                self.macros.remove(&directive.macro_name()?.text);
            }
            "include" => self.include(directive, input)?,
            "pragma" => self.pragma(directive),
            "line" => self.renumber_lines(directive)?,
            "error" => return error(directive.span, format!("#error {}", spell(operands))),
            "warning" => {
                let message = format!("#warning {}", spell(operands));
                self.context.warn(Problem::new(directive.span, message));
            }

            // Another preprocessor leaves `# 12 "file.c"` to mark its lines.
            _ if first.kind == TokenKind::Number => {}
            unknown => return error(directive.span, format!("`#{unknown}` is not a directive")),
        }
        Ok(())
    }

    /// `#ifdef A || B` tests only `A`, and `#else if` is a plain `#else`.
    fn advise_of_ignored_operands(&mut self, directive: Directive) {
        let is_skipped = match directive.name {
            "else" | "endif" => self.is_skipping_whole_if(),
            _ => self.is_skipping(),
        };
        if is_skipped {
            return;
        }

        if let Some(used) = directive.operand_count()
            && let Some(ignored) = directive.operands.get(used..)
            && let Some(span) = span_of(ignored)
        {
            let message = format!("`#{}` ignores this", directive.name);
            self.context.advise(Problem::new(span, message));
        }
    }

    /// line: "#" "line" number token*
    ///
    /// Only `__LINE__` follows it. Messages give the true line.
    fn renumber_lines(&mut self, directive: Directive) -> Result<()> {
        let operands = self.expand_all(directive.operands, directive.span)?;
        let Some(number) = operands.first() else {
            return error(directive.span, "`#line` needs a number");
        };

        let wanted = literal::number(number)?.value as u32;
        let next_line = self.context.sources.line(directive.span) + 1;
        let shift = i64::from(wanted) - next_line as i64;
        self.line_shifts.insert(directive.span.file, shift);
        Ok(())
    }

    /// pragma: "#" "pragma" ("once" | ("push_macro" | "pop_macro") "(" string ")" | token*)
    fn pragma(&mut self, directive: Directive) {
        match directive.operands {
            [word] if word.is("once") => {
                let file = self.context.identity(word.span.file);
                self.included_once.insert(file);
            }
            [word, _, name, _] if word.is("push_macro") => self.push_macro(unquoted(name)),
            [word, _, name, _] if word.is("pop_macro") => self.pop_macro(unquoted(name)),
            for_parser => {
                let start = Token::new(TokenKind::Pragma, "#pragma", directive.span);
                let end = Token::new(TokenKind::PragmaEnd, "", directive.span);
                self.output.push(start);
                self.output.extend_from_slice(for_parser);
                self.output.push(end);
            }
        }
    }

    fn push_macro(&mut self, name: Rc<str>) {
        let definition = self.macros.get(&name).cloned();
        self.pushed_macros.entry(name).or_default().push(definition);
    }

    fn pop_macro(&mut self, name: Rc<str>) {
        let Some(saved) = self.pushed_macros.get_mut(&name).and_then(Vec::pop) else {
            return;
        };
        match saved {
            Some(definition) => self.macros.insert(name, definition),
            None => self.macros.remove(&name),
        };
    }
}

fn unquoted(string: &Token) -> Rc<str> {
    string.text.trim_matches('"').into()
}
