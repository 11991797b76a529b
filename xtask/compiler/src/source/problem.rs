//! What is wrong at some place in the C source.
//!
//! A stage that cannot go on gives its problem back as an `Err`. The `Context` turns problems into
//! the diagnostics that the caller sees.

use super::Span;

/// An error or a warning.
#[derive(Clone)]
pub struct Problem {
    pub span: Span,
    pub message: String,
    pub note: Option<Note>,
}

/// Another place that explains a problem, such as the first of two definitions.
#[derive(Clone)]
pub struct Note {
    pub span: Span,
    pub message: String,
}

pub type Result<T> = std::result::Result<T, Problem>;

impl Problem {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Problem {
            span,
            message: message.into(),
            note: None,
        }
    }

    /// Adds a note.
    pub fn see(mut self, span: Span, message: &str) -> Self {
        let message = message.to_owned();
        self.note = Some(Note { span, message });
        self
    }
}

/// Fails with a problem that has no note.
pub fn error<T>(span: Span, message: impl Into<String>) -> Result<T> {
    Err(Problem::new(span, message))
}

/// Finishes a sentence about a call of a function or a macro.
pub fn wrong_argument_count(wanted: usize, given: usize) -> String {
    let noun = if wanted == 1 { "argument" } else { "arguments" };
    format!("takes {wanted} {noun}, but has {given}")
}
