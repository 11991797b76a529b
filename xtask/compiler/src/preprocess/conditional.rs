//! `#if` and its kind, which decide the lines that are skipped.
//!
//! The lines between one of `#if`, `#elif`, `#else` and `#endif` and the next are a *group*. At
//! most one group of an `#if` is taken.

use super::directive::Directive;
use super::{Preprocessor, evaluate};
use crate::source::{Result, Span, error};

/// An `#if` that has not met its `#endif`.
pub struct OpenIf {
    pub span: Span,
    state: IfState,
    has_else: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum IfState {
    /// The present group is taken.
    Taking,
    /// No condition has held yet, so a later group may be taken.
    Seeking,
    /// An earlier group was taken.
    Finished,
    /// The `#if` itself stands among skipped lines.
    Skipped,
}

impl Preprocessor<'_, '_> {
    pub(super) fn is_skipping(&self) -> bool {
        let innermost = self.open_ifs.last();
        innermost.is_some_and(|open| open.state != IfState::Taking)
    }

    /// Whether the innermost `#if` stands among skipped lines, with its `#else` and its `#endif`.
    pub(super) fn is_skipping_whole_if(&self) -> bool {
        let innermost = self.open_ifs.last();
        innermost.is_some_and(|open| open.state == IfState::Skipped)
    }

    /// The open `#if`s that the present file has begun, outermost first.
    pub(super) fn ifs_of_this_file(&self) -> &[OpenIf] {
        match self.open_files.last() {
            Some(file) => &self.open_ifs[file.outer_ifs..],
            None => &[],
        }
    }

    /// if: "#" ("if" expression | "ifdef" name | "ifndef" name)
    pub(super) fn open_if(&mut self, directive: Directive) -> Result<()> {
        let state = if self.is_skipping() {
            IfState::Skipped
        } else if self.holds(directive)? {
            IfState::Taking
        } else {
            IfState::Seeking
        };

        self.open_ifs.push(OpenIf {
            span: directive.span,
            state,
            has_else: false,
        });
        Ok(())
    }

    /// next-group: "#" ("elif" expression | "else")
    pub(super) fn start_next_group(&mut self, directive: Directive) -> Result<()> {
        let mut open = self.take_innermost_if(directive)?;
        if open.has_else {
            let message = format!("`#{}` follows `#else`", directive.name);
            return error(directive.span, message);
        }

        open.has_else = directive.name == "else";
        open.state = match open.state {
            IfState::Taking => IfState::Finished,
            IfState::Seeking if self.holds(directive)? => IfState::Taking,
            unchanged => unchanged,
        };
        self.open_ifs.push(open);
        Ok(())
    }

    /// endif: "#" "endif"
    pub(super) fn close_if(&mut self, directive: Directive) -> Result<()> {
        self.take_innermost_if(directive)?;
        Ok(())
    }

    fn take_innermost_if(&mut self, directive: Directive) -> Result<OpenIf> {
        if !self.ifs_of_this_file().is_empty()
            && let Some(open) = self.open_ifs.pop()
        {
            return Ok(open);
        }
        let message = format!("`#{}` has no `#if` before it", directive.name);
        error(directive.span, message)
    }

    /// Tests the condition of the directive that starts a group.
    fn holds(&mut self, directive: Directive) -> Result<bool> {
        match directive.name {
            "else" => Ok(true),
            "ifdef" => Ok(self.is_defined(directive.macro_name()?)),
            "ifndef" => Ok(!self.is_defined(directive.macro_name()?)),
            _ => {
                self.in_condition = true;
                let expression = self.expand_all(directive.operands, directive.span);
                self.in_condition = false;
                evaluate::is_true(&expression?, directive.span)
            }
        }
    }
}
