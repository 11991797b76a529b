//! Reading one line, character by character.
//!
//! A cursor is cheap to copy. To look ahead, read from a copy, and keep the copy if it fits.

use std::ops::Range;

use super::{Fault, Parsed};

pub(super) fn is_name_start(character: char) -> bool {
    character.is_ascii_alphabetic() || "_.@?".contains(character)
}

pub(super) fn is_name_part(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_.@?$".contains(character)
}

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    text: &'a str,
    pub position: usize,
    /// In lwasm a space ends the operand, and what follows is a comment.
    pub spaces_allowed: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            position: 0,
            spaces_allowed: false,
        }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn next(&mut self) -> Option<char> {
        let character = self.peek()?;
        self.position += character.len_utf8();
        Some(character)
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest
            .find(|character| !wanted(character))
            .unwrap_or(rest.len());
        self.position += length;
        &rest[..length]
    }

    /// Takes what is left of the line.
    pub fn take_rest(&mut self) -> &'a str {
        self.take_while(|_| true)
    }

    pub fn skip_spaces(&mut self) {
        self.take_while(char::is_whitespace);
    }

    /// Skips spaces inside an operand, where the dialect allows them.
    pub fn skip_gap(&mut self) {
        if self.spaces_allowed {
            self.skip_spaces();
        }
    }

    /// Takes `token` if it is next, and returns whether it was.
    pub fn eat(&mut self, token: &str) -> bool {
        let mut ahead = *self;
        ahead.skip_gap();
        let found = ahead.rest().starts_with(token);
        if found {
            self.position = ahead.position + token.len();
        }
        found
    }

    /// A comma, and any spaces after it: they cannot start a comment there.
    pub fn eat_comma(&mut self) -> bool {
        let found = self.eat(",");
        if found {
            self.skip_spaces();
        }
        found
    }

    pub fn expect(&mut self, token: &str) -> Parsed {
        if self.eat(token) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{token}`")))
        }
    }

    pub fn expect_comma(&mut self) -> Parsed {
        if self.eat_comma() {
            Ok(())
        } else {
            Err(self.expected("`,`"))
        }
    }

    /// A run of name characters, which may be empty.
    pub fn word(&mut self) -> &'a str {
        self.skip_gap();
        self.take_while(is_name_part)
    }

    pub fn name(&mut self) -> Parsed<Name<'a>> {
        self.skip_gap();
        if !self.peek().is_some_and(is_name_start) {
            return Err(self.expected("a name"));
        }
        let start = self.position;
        let text = self.word();
        let columns = self.since(start);
        Ok(Name { text, columns })
    }

    /// Whether only a comment, if anything, is left.
    pub fn at_end(&self) -> bool {
        let rest = self.rest().trim_start();
        rest.is_empty() || rest.starts_with(';')
    }

    /// The columns from `start` to here.
    pub fn since(&self, start: usize) -> Range<usize> {
        start..self.position
    }

    pub fn next_column(&self) -> Range<usize> {
        self.position..self.position + 1
    }

    /// The error for finding something other than what is `wanted` here.
    pub fn expected(&self, wanted: &str) -> Fault {
        let next = if self.at_end() { None } else { self.peek() };
        let found = match next {
            None => "the end of the line".to_owned(),
            Some(space) if space.is_whitespace() => "a space, which ends the operand".to_owned(),
            Some(character) => format!("`{}`", character.escape_debug()),
        };

        let message = format!("expected {wanted}, found {found}");
        Fault::new(message, self.next_column())
    }

    /// A string between two of the next character. With `escapes`, a backslash works as in C.
    pub fn string(&mut self, escapes: bool) -> Parsed<String> {
        let start = self.position;
        let delimiter = self.next().ok_or_else(|| self.expected("a string"))?;

        let mut string = String::new();
        while let Some(character) = self.next() {
            match character {
                _ if character == delimiter => return Ok(string),
                '\\' if escapes => string.push(self.escape().into()),
                _ => string.push(character),
            }
        }

        let message = format!("this string has no closing `{delimiter}`");
        Err(Fault::new(message, self.since(start)))
    }

    /// A string for the image, where each character must be one byte.
    pub fn string_bytes(&mut self, escapes: bool) -> Parsed<Vec<u8>> {
        let start = self.position;
        let string = self.string(escapes)?;

        // The source is checked, not the result: an escape may give any byte.
        let written = &self.text[self.since(start)];
        if let Some(character) = written.chars().find(|character| !character.is_ascii()) {
            let message = format!("`{character}` is not ASCII: write its code as a number");
            return Err(Fault::new(message, self.since(start)));
        }

        Ok(string.chars().map(|character| character as u8).collect())
    }

    /// What follows a backslash, as in C.
    pub fn escape(&mut self) -> u8 {
        if let Some(octal) = self.digits(8, 3) {
            return octal;
        }

        match self.next() {
            Some('x') => self.digits(16, 2).unwrap_or(b'x'),
            Some('a') => 0x07,
            Some('b') => 0x08,
            Some('t') => b'\t',
            Some('n') => b'\n',
            Some('v') => 0x0B,
            Some('f') => 0x0C,
            Some('r') => b'\r',
            Some(other) => other as u8,
            None => b'\\',
        }
    }

    /// Reads from one to `most` digits, and returns the low byte of their value.
    fn digits(&mut self, radix: u32, most: usize) -> Option<u8> {
        let rest = self.rest();
        let candidates = rest.chars().take(most);
        let length = candidates.take_while(|digit| digit.is_digit(radix)).count();

        let value = u32::from_str_radix(&rest[..length], radix).ok()?;
        self.position += length;
        Some(value as u8)
    }
}

/// A name, and where it stands in its line.
#[derive(Clone, Debug)]
pub(super) struct Name<'a> {
    pub text: &'a str,
    pub columns: Range<usize>,
}

impl Name<'_> {
    /// Whether it is `word`, in any letter case.
    pub fn is(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    /// A name that the assembler makes up, whose errors point at this one.
    pub fn renamed<'b>(&self, text: &'b str) -> Name<'b> {
        let columns = self.columns.clone();
        Name { text, columns }
    }

    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(message, self.columns.clone())
    }
}
