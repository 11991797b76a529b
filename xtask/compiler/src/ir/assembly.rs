//! Inline assembly, which the compiler passes on as text and reads only for the names in it.

use super::Object;
use crate::source::Span;

/// What a name in assembly may hold, besides letters and digits.
const NAME_PUNCTUATION: &str = "_.$@?";

/// Part of a line of inline assembly.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Fragment {
    Text(String),
    /// A C name, plus an offset. It becomes a label, or a place in the frame.
    Object(Object, i32),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AssemblyLine {
    pub span: Span,
    /// The first holds the label, or a tab in its place, and the operation.
    pub fragments: Vec<Fragment>,
}

impl AssemblyLine {
    /// The label, constant or macro that it defines.
    pub fn label(&self) -> Option<&str> {
        let Some(Fragment::Text(head)) = self.fragments.first() else {
            return None;
        };

        // A line with no label starts with a tab, so its first word is empty.
        let first_word = head.split(separates_words).next();
        first_word.filter(|word| !word.is_empty())
    }

    /// Its label, its operation, and the names and numbers that follow, apart from C's names.
    pub fn words(&self) -> Vec<String> {
        let mut text = String::new();
        for fragment in &self.fragments {
            match fragment {
                Fragment::Text(part) => text.push_str(part),
                Fragment::Object(..) => text.push(' '),
            }
        }

        text.split(separates_words)
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect()
    }
}

/// Whether it can be part of a label or a number.
pub(super) fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || NAME_PUNCTUATION.contains(character)
}

fn separates_words(character: char) -> bool {
    !is_in_word(character)
}

/// The C variables and functions that the lines name, with repeats.
pub fn named_objects(lines: &[AssemblyLine]) -> impl Iterator<Item = Object> {
    let fragments = lines.iter().flat_map(|line| &line.fragments);
    fragments.filter_map(|fragment| match fragment {
        Fragment::Object(object, _) => Some(*object),
        Fragment::Text(_) => None,
    })
}
