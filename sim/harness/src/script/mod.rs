//! Scripts: a few lines of text that work the controllers and check what a cartridge does.

mod parse;
mod player;
mod read;

use std::cmp::Ordering;

pub use player::{Player, Step};

/// The version that a script may name with `format 1`.
const FORMAT: u32 = 1;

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
    /// Each with its line number.
    commands: Vec<(usize, Command)>,
}

impl Script {
    /// The lines that can be run, but hardly do what their author meant.
    pub fn warnings(&self) -> Vec<ScriptError> {
        let mut warnings = Vec::new();
        for (line, command) in &self.commands {
            let (Command::Expect(condition) | Command::WaitUntil(condition, _)) = command else {
                continue;
            };
            if let Condition::Text {
                wanted: false,
                text,
            } = condition
                && !is_printable(text)
            {
                let message = format!(
                    "`no text {text:?}` will always hold: the BIOS has only the capitals A to Z, digits and signs"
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
    const FONT: std::ops::RangeInclusive<u8> = b' '..=b'o';
    let bytes = text.as_bytes();
    let is_word = |pair: &[u8]| {
        pair[0] != pair[1] && pair[0].is_ascii_alphabetic() && pair[1].is_ascii_lowercase()
    };
    bytes.iter().all(|byte| FONT.contains(byte)) && !bytes.windows(2).any(is_word)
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

#[derive(Clone, Debug, PartialEq, Eq)]
enum Command {
    Hold(Inputs),
    Release(Inputs),
    Wait(u32),
    WaitUntil(Condition, u32),
    Expect(Condition),
    ExpectBudget(u64),
    Screenshot(String),
    Reset,
}

/// The buttons and stick axes of one controller that a line names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Named {
    x: Option<i8>,
    y: Option<i8>,
    buttons: u8,
}

type Inputs = [Named; 2];

#[derive(Clone, Debug, PartialEq, Eq)]
enum Condition {
    Booted,
    Text { wanted: bool, text: String },
    Compare(Place, Comparison, i64),
}

/// `score`, `board[3]`, `times[2]:2` or `$C80F`.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    spelling: String,
    base: Base,
    index: Option<u16>,
    width: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Base {
    Name(String),
    Address(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Comparison {
    spelling: &'static str,
    /// How the left side may stand to the right.
    accepts: &'static [Ordering],
}
