//! What can be wrong with a level.

use std::fmt;

use serde::Serialize;

use crate::budget::GaveUp;
use crate::level::Fix;
use crate::place::{Place, Subject};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ProblemKind {
    /// The file is not a level file.
    Format,
    ReadingOrder,
    RotorSize,
    Clockwise,
    LooseNumber,
    Overlap,
    TimeRange,
    /// More than the cartridge can hold or draw.
    Limit,
    Navigation,
    Deals,
    Coach,
    TooSlow,
    Duplicate,
    /// A labyrinth cannot be left with every diamond.
    NoWayOut,
    /// The built cartridge did not play the level as proved.
    OnRom,
}

/// A cause, and what to change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    pub kind: ProblemKind,
    pub message: String,
    #[serde(flatten)]
    pub place: Option<Place>,
    #[serde(skip)]
    pub subject: Subject,
    #[serde(skip)]
    pub fix: Option<Box<Fix>>,
}

impl Problem {
    pub fn new(kind: ProblemKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            place: None,
            subject: Subject::of_problem(kind),
            fix: None,
        }
    }

    /// A fault in the file's text. The message names the line too, for those who show only that.
    pub(crate) fn in_text(place: Place, message: impl fmt::Display) -> Self {
        let message = format!("line {}: {message}", place.line);
        Self {
            place: Some(place),
            ..Self::new(ProblemKind::Format, message)
        }
    }

    pub(crate) fn about(self, subject: Subject) -> Self {
        Self { subject, ..self }
    }

    pub(crate) fn mended_by(self, fix: Fix) -> Self {
        Self {
            fix: Some(Box::new(fix)),
            ..self
        }
    }

    /// As `file:line:column: message`, which editors and CI services turn into a link.
    pub fn in_file(&self, file: &str) -> String {
        let Place { line, column } = self.place.unwrap_or(Place::START);
        format!("{file}:{line}:{column}: {}", self.cause())
    }

    /// The message, without the line that it may start with.
    pub fn cause(&self) -> &str {
        let line = self.place.unwrap_or(Place::START).line;
        self.message.trim_start_matches(&format!("line {line}: "))
    }
}

/// Why a proof did not go through: the level is at fault, or nothing is known.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unproved {
    #[error(transparent)]
    Problem(#[from] Problem),
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
}
