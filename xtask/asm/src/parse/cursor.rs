//! Reading one line, character by character.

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
    pub fn new(text: &'a str, spaces_allowed: bool) -> Self {
        Self {
            text,
            position: 0,
            spaces_allowed,
        }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn next(&mut self) -> Option<char> {
        self.peek()
            .inspect(|character| self.position += character.len_utf8())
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
        Ok(Name {
            text: self.word(),
            columns: self.since(start),
        })
    }

    /// Whether only a comment, if anything, is left.
    pub fn at_end(&self) -> bool {
        let rest = self.rest().trim_start();
        rest.is_empty() || rest.starts_with(';')
    }

    pub fn since(&self, start: usize) -> Range<usize> {
        start..self.position
    }

    pub fn expected(&self, wanted: &str) -> Fault {
        let found = match self.peek() {
            Some(space) if space.is_whitespace() && !self.at_end() => {
                "a space, which ends the operand".to_owned()
            }
            Some(character) if !self.at_end() => format!("`{}`", character.escape_debug()),
            _ => "the end of the line".to_owned(),
        };
        Fault::new(
            format!("expected {wanted}, found {found}"),
            self.position..self.position + 1,
        )
    }

    /// A string between two of the next character. With `escapes`, a backslash works as in C.
    pub fn string(&mut self, escapes: bool) -> Parsed<String> {
        let start = self.position;
        let delimiter = self.next().ok_or_else(|| self.expected("a string"))?;
        let mut string = String::new();
        loop {
            match self.next() {
                None => {
                    return Err(Fault::new(
                        format!("this string has no closing `{delimiter}`"),
                        self.since(start),
                    ));
                }
                Some(character) if character == delimiter => return Ok(string),
                Some('\\') if escapes => string.push(self.escape().into()),
                Some(character) => string.push(character),
            }
        }
    }

    /// A string for the image, where each character must be one byte.
    pub fn string_bytes(&mut self, escapes: bool) -> Parsed<Vec<u8>> {
        let start = self.position;
        let string = self.string(escapes)?;
        match self.text[self.since(start)]
            .chars()
            .find(|character| !character.is_ascii())
        {
            Some(character) => Err(Fault::new(
                format!("`{character}` is not ASCII: write its code as a number"),
                self.since(start),
            )),
            None => Ok(string.chars().map(|character| character as u8).collect()),
        }
    }

    pub fn escape(&mut self) -> u8 {
        if let Some(octal) = self.digits(8, 3) {
            return octal;
        }
        match self.next() {
            Some('x') => self.digits(16, 2).unwrap_or(b'x'),
            Some('a') => 7,
            Some('b') => 8,
            Some('t') => 9,
            Some('n') => 10,
            Some('v') => 11,
            Some('f') => 12,
            Some('r') => 13,
            other => other.unwrap_or('\\') as u8,
        }
    }

    fn digits(&mut self, radix: u32, most: usize) -> Option<u8> {
        let length = self
            .rest()
            .chars()
            .take(most)
            .take_while(|digit| digit.is_digit(radix))
            .count();
        let value = u32::from_str_radix(&self.rest()[..length], radix).ok()?;
        self.position += length;
        Some(value as u8)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Name<'a> {
    pub text: &'a str,
    pub columns: Range<usize>,
}

impl Name<'_> {
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(message, self.columns.clone())
    }
}
