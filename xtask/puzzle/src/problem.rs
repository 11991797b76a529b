//! What can be wrong with a level.

use serde::Serialize;

use crate::budget::GaveUp;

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
}

impl Problem {
    pub fn new(kind: ProblemKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
        }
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
