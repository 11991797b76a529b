//! Reads the words, numbers and punctuation of one line of the IR's text.

use super::ESCAPES;
use crate::ir::assembly::is_in_word;
use crate::source::{Problem, Result, Span};
use std::fmt::Debug;
use std::str::FromStr;

/// The number of a value, a block or a slot sets the size of a table, so it has a limit. This is
/// several times what the largest function that is compiled can need.
const LARGEST_ID: u32 = 250_000;

#[derive(Clone, Copy)]
pub struct Cursor<'t> {
    /// What has not been read yet. It never starts with a space.
    rest: &'t str,
    /// The whole line's place in the text.
    pub span: Span,
}

/// A cursor for each line that holds more than a comment.
pub fn lines_of(text: &str) -> Vec<Cursor<'_>> {
    let mut lines = Vec::new();
    let mut span = Span::default();
    for line in text.split_inclusive('\n') {
        span.start = span.end;
        span.end += line.len() as u32;

        let rest = line.trim();
        let cursor = Cursor { rest, span };
        if !cursor.is_at_end() {
            lines.push(cursor);
        }
    }
    lines
}

impl<'t> Cursor<'t> {
    pub fn error<T>(&self, message: impl Into<String>) -> Result<T> {
        Err(Problem::new(self.span, message))
    }

    /// An error that says what should have come next, and what does.
    pub fn expected<T>(&self, wanted: &str) -> Result<T> {
        match self.rest.split_whitespace().next() {
            Some(found) if !self.is_at_end() => {
                self.error(format!("expected {wanted}, but found `{found}`"))
            }
            _ => self.error(format!("expected {wanted}, but the line ends")),
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with(';')
    }

    pub fn expect_end(&self) -> Result<()> {
        if self.is_at_end() {
            Ok(())
        } else {
            self.expected("the end of the line")
        }
    }

    fn advance(&mut self, length: usize) {
        self.rest = self.rest[length..].trim_start();
    }

    pub fn is_at(&self, text: &str) -> bool {
        let Some(after) = self.rest.strip_prefix(text) else {
            return false;
        };

        // `Less` is not the start of `LessOrEqual`.
        let splits_a_word = text.ends_with(is_in_word) && after.starts_with(is_in_word);
        !splits_a_word
    }

    /// Passes over `text` if it comes next, and says whether it did.
    pub fn eat(&mut self, text: &str) -> bool {
        let is_next = self.is_at(text);
        if is_next {
            self.advance(text.len());
        }
        is_next
    }

    pub fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) {
            Ok(())
        } else {
            self.expected(&format!("`{text}`"))
        }
    }

    /// Empty if no word comes next.
    fn next_word(&self) -> &'t str {
        let end = self.rest.find(|character| !is_in_word(character));
        &self.rest[..end.unwrap_or(self.rest.len())]
    }

    pub fn label(&mut self) -> Result<&'t str> {
        let word = self.next_word();
        if word.is_empty() {
            return self.expected("a label");
        }

        self.advance(word.len());
        Ok(word)
    }

    pub fn is_at_number(&self) -> bool {
        self.rest.starts_with(|first: char| first.is_ascii_digit())
    }

    /// A decimal number with no sign.
    pub fn number<T: FromStr>(&mut self) -> Result<T> {
        let word = self.next_word();
        if !is_decimal(word) {
            return self.expected("a number");
        }
        let Ok(number) = word.parse() else {
            return self.error(format!("{word} is too large here"));
        };

        self.advance(word.len());
        Ok(number)
    }

    /// Whether a word such as `v12` comes next, for the letter `v`.
    pub fn is_at_id(&self, letter: char) -> bool {
        let digits = self.next_word().strip_prefix(letter);
        digits.is_some_and(is_decimal)
    }

    /// The number in a word such as `v12`.
    pub fn id(&mut self, letter: char) -> Result<u32> {
        if !self.is_at_id(letter) {
            return self.expected(&format!("a name such as `{letter}0`"));
        }

        self.advance(letter.len_utf8());
        self.bare_id()
    }

    /// The number of a value, a block or a slot, without its letter.
    pub fn bare_id(&mut self) -> Result<u32> {
        let id = self.number()?;
        if id > LARGEST_ID {
            return self.error(format!("{id} is past the limit of {LARGEST_ID}"));
        }
        Ok(id)
    }

    /// Passes over the choice that comes next, spelt as `Debug` spells it.
    pub fn eat_one_of<T: Copy + Debug>(&mut self, choices: &[T]) -> Option<T> {
        for &choice in choices {
            if self.eat(&format!("{choice:?}")) {
                return Some(choice);
            }
        }
        None
    }

    /// `wanted` describes the choices, for an error.
    pub fn one_of<T: Copy + Debug>(&mut self, wanted: &str, choices: &[T]) -> Result<T> {
        match self.eat_one_of(choices) {
            Some(choice) => Ok(choice),
            None => self.expected(wanted),
        }
    }

    /// `None | Some(CHOICE)`
    pub fn optional<T: Copy + Debug>(&mut self, wanted: &str, choices: &[T]) -> Result<Option<T>> {
        if self.eat("None") {
            return Ok(None);
        }

        self.expect("Some(")?;
        let choice = self.one_of(wanted, choices)?;
        self.expect(")")?;
        Ok(Some(choice))
    }

    /// `[ITEM, ITEM, ...]`, which may be empty.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.expect("[")?;

        let mut items = Vec::new();
        while !self.eat("]") {
            if !items.is_empty() && !self.eat(",") {
                return self.expected("`,` or `]`");
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Text between double quotes.
    pub fn string(&mut self) -> Result<String> {
        let Some(inside) = self.rest.strip_prefix('"') else {
            return self.expected("text in quotes");
        };

        let mut string = String::new();
        let mut characters = inside.chars();
        loop {
            match characters.next() {
                Some('"') => break,
                Some('\\') => string.push(self.unescape(characters.next())?),
                Some(plain) => string.push(plain),
                None => return self.error("the text has no closing quote"),
            }
        }

        self.rest = characters.as_str().trim_start();
        Ok(string)
    }

    fn unescape(&self, after_backslash: Option<char>) -> Result<char> {
        for (special, letter) in ESCAPES {
            if after_backslash == Some(letter) {
                return Ok(special);
            }
        }
        self.error(r#"a backslash must be followed by `"`, `\`, `t`, `n` or `r`"#)
    }
}

fn is_decimal(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
