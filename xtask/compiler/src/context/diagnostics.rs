//! Collects a build's errors and warnings, and decides when they end it.
//!
//! | Reported by | Is for | Fails the build |
//! |---|---|---|
//! | `error` | What cannot be built | Always |
//! | `warn` | What is wrong, but can be built | With `-Werror` |
//! | `advise` | A likely mistake, which a sound program may have | With `-Werror=all` |

use super::Context;
use crate::source::{Problem, Span};
use crate::{Warning, limits};
use std::fmt;
use vectrex_asm::{Diagnostic, Severity};

/// The name under which the assembler knows what the C files became.
pub const COMPILED_C: &str = "<compiled C>";

/// Why a build gave nothing.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The errors, and the warnings met on the way.
    pub diagnostics: Vec<Diagnostic>,
    /// One of the files that the caller named could not be read at all.
    pub has_unreadable_input: bool,
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let texts: Vec<_> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        out.write_str(&texts.join("\n"))
    }
}

impl std::error::Error for Failure {}

/// A warning that has been given. One in a header is met again by each file that includes it.
#[derive(PartialEq, Eq, Hash)]
pub struct Shown {
    span: Span,
    message: String,
}

/// Reporting.
impl Context<'_> {
    pub fn error(&mut self, problem: Problem) {
        self.report(Severity::Error, problem);
    }

    pub fn warn(&mut self, problem: Problem) {
        self.report_once(Severity::Warning, problem);
    }

    pub fn advise(&mut self, problem: Problem) {
        self.report_once(Severity::Advice, problem);
    }

    /// Gives advice on a matter of taste, which only `-Wall` shows.
    pub fn suggest(&mut self, span: Span, message: &str) {
        if let Some(problem) = self.if_requested(Warning::All, span, message) {
            self.advise(problem);
        }
    }

    /// Warns only if the warning's flag was given.
    pub fn warn_on_request(&mut self, warning: Warning, span: Span, message: &str) {
        if let Some(problem) = self.if_requested(warning, span, message) {
            self.warn(problem);
        }
    }

    fn if_requested(&self, warning: Warning, span: Span, message: &str) -> Option<Problem> {
        if !self.options.warnings.contains(&warning) {
            return None;
        }
        let flag = warning.name();
        Some(Problem::new(span, format!("{message} [-W{flag}]")))
    }

    fn report_once(&mut self, severity: Severity, problem: Problem) {
        // Users can do nothing about vxcc's own files.
        if self.sources.is_built_in(problem.span) {
            return;
        }

        // Advice has a count of its own, so that it cannot crowd out what fails the build.
        let shown = match severity {
            Severity::Advice => &mut self.advice_shown,
            _ => &mut self.warnings_shown,
        };
        if shown.len() == limits::WARNINGS {
            return;
        }

        let is_new = shown.insert(Shown {
            span: problem.span,
            message: problem.message.clone(),
        });
        if is_new {
            self.report(severity, problem);
        }
    }

    fn report(&mut self, severity: Severity, problem: Problem) {
        let place = self.sources.place(problem.span);
        let mut diagnostic = Diagnostic::error(problem.message, Some(place));
        diagnostic.severity = severity;

        if let Some(note) = problem.note {
            let place = self.sources.place(note.span);
            diagnostic = diagnostic.with_note(note.message, Some(place));
        }
        self.diagnostics.push(diagnostic);
    }
}

/// Ending the build.
impl Context<'_> {
    /// For the end of a stage. Fails if there has been an error, or a warning that counts as one.
    pub fn stop_if_failed(&mut self) -> Result<(), Failure> {
        for diagnostic in &mut self.diagnostics {
            let fails_build = match diagnostic.severity {
                Severity::Error => true,
                Severity::Warning => self.options.warnings_are_errors,
                Severity::Advice => self.options.advice_is_error,
            };
            if fails_build {
                diagnostic.severity = Severity::Error;
            }
        }

        if self.diagnostics.iter().any(Diagnostic::is_error) {
            return Err(self.failure());
        }
        self.show_c_for_compiled_lines();
        Ok(())
    }

    /// Ends the build with all that has been reported.
    pub fn failure(&mut self) -> Failure {
        self.show_c_for_compiled_lines();
        Failure {
            diagnostics: std::mem::take(&mut self.diagnostics),
            has_unreadable_input: false,
        }
    }

    /// Ends the build because what the caller named cannot be used at all.
    pub fn unreadable(&mut self, reason: String) -> Failure {
        self.diagnostics.push(Diagnostic::error(reason, None));

        let mut failure = self.failure();
        failure.has_unreadable_input = true;
        failure
    }

    /// The assembler's messages point into the assembly that this build made, which the user has
    /// never seen. This points them at the C instead.
    fn show_c_for_compiled_lines(&mut self) {
        for place in self.diagnostics.iter_mut().flat_map(Diagnostic::places_mut) {
            if place.file == COMPILED_C
                && let Some(in_c) = self.sources.origin_of(place)
            {
                *place = in_c;
            }
        }
    }
}
