//! Keeps the parser going on bad input: it bounds the recursion, and after an error it finds the
//! next statement, so that one run can report several errors.

use super::Parser;
use crate::limits;
use crate::preprocess::TokenKind;
use crate::source::{Problem, Result, error};

impl Parser<'_, '_> {
    /// Reads a rule that may contain itself. Every cycle of the grammar must pass through here, or
    /// a source could overflow the stack.
    pub(super) fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == limits::NESTING {
            let span = self.peek().span;
            self.give_up();
            let message = format!("this is nested more than {} deep", limits::NESTING);
            return error(span, message);
        }

        self.depth += 1;
        let result = rule(self);
        self.depth -= 1;
        result
    }

    /// Reads a statement or a declaration. After an error, notes it and skips to the next one.
    pub(super) fn recovering<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Option<T> {
        let start = self.position;
        let scope_depth = self.checker.scopes.depth();

        match rule(self) {
            Ok(result) => Some(result),
            Err(problem) => {
                self.checker.scopes.return_to(scope_depth);
                self.note_error(problem);
                self.skip_statement(start);
                None
            }
        }
    }

    fn note_error(&mut self, problem: Problem) {
        // Once an error has led to the end of the file, every open block would report it again.
        let is_echo = !self.errors.is_empty() && self.at_kind(TokenKind::End);
        let is_repeat = self.errors.iter().any(|old| old.message == problem.message);
        if !is_echo && !is_repeat {
            self.errors.push(problem);
        }

        if self.errors.len() == limits::ERRORS {
            self.give_up();
        }
    }

    /// Skips the rest of the file.
    fn give_up(&mut self) {
        self.position = self.tokens.len() - 1;
    }

    /// Moves to the end of the statement that began at `start` and has failed.
    ///
    /// It goes over the statement again from its start, since only that shows how many braces and
    /// brackets are open at the error.
    fn skip_statement(&mut self, start: usize) {
        let failed_at = self.position;
        self.position = start;

        let mut open_braces = 0;
        let mut open_brackets = 0;
        while !self.at_kind(TokenKind::End) {
            // Such a brace is the enclosing block's. The first token is skipped whatever it is,
            // or the parser would meet it for ever.
            if open_braces == 0 && self.at("}") && self.position > start {
                break;
            }

            let token = self.advance();
            match &*token.text {
                "{" => open_braces += 1,
                "}" => open_braces -= 1,
                "(" => open_brackets += 1,
                ")" => open_brackets -= 1,
                _ => {}
            }

            let may_be_last = match &*token.text {
                // Within brackets it belongs to a `for`, unless a `)` has been forgotten.
                ";" => open_brackets <= 0 || self.peek().starts_line,
                "}" => true,
                _ => token.kind == TokenKind::PragmaEnd,
            };
            let is_past_error = self.position >= failed_at;
            if may_be_last && is_past_error && open_braces <= 0 && !self.at("else") {
                break;
            }
        }

        self.position = self.position.max(failed_at);
    }
}
