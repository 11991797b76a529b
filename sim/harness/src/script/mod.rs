//! Scripts: a few lines of text that work the controllers and check what a cartridge does.
//!
//! `parse` turns the text into the commands of `command`, and `player` carries them out. A command
//! may test a `condition`, which may read a `place` in memory.

mod command;
mod condition;
mod parse;
mod place;
mod player;

use std::sync::Arc;

use command::{Command, Statement};
use condition::Condition;
pub use player::{Player, Step};

use crate::bios::FONT;

/// A parsed script. Make one with [`str::parse`], and run it with a [`Player`].
///
/// ```text
/// wait until text "PRESS 4"
/// press 4
/// hold left for 20
/// expect lives == 3
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// Shared, so that a player is cheap to clone.
    statements: Arc<[Statement]>,
}

/// A line that cannot be read, or whose expectation was not met.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct ScriptError {
    /// Counted from 1.
    pub line: usize,
    /// The cause; for an expectation, what was expected and what was found.
    pub message: String,
}

impl Script {
    /// The lines that can be run, but hardly do what their author meant.
    #[doc(hidden)]
    pub fn warnings(&self) -> Vec<ScriptError> {
        let mut warnings = Vec::new();
        for Statement { line, command } in self.statements.iter() {
            if let Command::Expect(condition) | Command::WaitUntil { condition, .. } = command
                && let Condition::NoText(text) = condition
                && !is_printable(text)
            {
                let message = format!(
                    "`no text {text:?}` will always hold: the BIOS has only the capitals A to Z, \
                     digits and signs"
                );
                warnings.push(ScriptError {
                    line: *line,
                    message,
                });
            }
        }
        warnings
    }
}

/// Whether a cartridge might print this. The BIOS has icons where ASCII has `a` to `o`, so a small
/// letter may be meant, but after another letter it is taken for part of a word.
fn is_printable(text: &str) -> bool {
    let bytes = text.as_bytes();
    let is_in_font = bytes.iter().all(|byte| FONT.contains(byte));

    // The same letter twice is a row of icons, such as spare ships.
    let has_small_word = bytes.array_windows().any(|[first, second]| {
        first != second && first.is_ascii_alphabetic() && second.is_ascii_lowercase()
    });
    is_in_font && !has_small_word
}
