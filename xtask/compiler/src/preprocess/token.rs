//! Tokens, and how to write them out again as text.
//!
//! A token remembers the space before it. C does not care, but inline assembly does, and so do
//! `-E` and the `#` operator of macros.

use super::lexer::first_token;
use crate::source::Span;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// An identifier or a keyword.
    Name,
    Number,
    Character,
    String,
    /// An operator, or any character that starts no other token.
    Punctuator,
    /// Stands before the tokens of a `#pragma` line.
    Pragma,
    /// Stands after them.
    PragmaEnd,
    /// Stands after the last token of the file.
    End,
}

#[derive(Clone)]
pub struct Token {
    pub kind: TokenKind,
    /// As it is written, so a string has its quotes.
    pub text: Rc<str>,
    /// For a token from the body of a macro, this is where the macro was used.
    pub span: Span,
    pub starts_line: bool,
    pub follows_space: bool,
    /// A blank line ends the scope of an assembly label. As in CMOC, one that holds only a C
    /// comment counts.
    pub follows_blank_line: bool,
    /// It names a macro and was met within that macro's own expansion, so it is never expanded.
    pub is_frozen: bool,
}

impl Token {
    /// A token with no space before it.
    pub fn new(kind: TokenKind, text: &str, span: Span) -> Self {
        Token {
            kind,
            text: text.into(),
            span,
            starts_line: false,
            follows_space: false,
            follows_blank_line: false,
            is_frozen: false,
        }
    }

    pub fn is(&self, text: &str) -> bool {
        &*self.text == text
    }

    pub fn is_name(&self) -> bool {
        self.kind == TokenKind::Name
    }

    /// Takes the place of `other` on its line.
    pub fn copy_spacing(&mut self, other: &Token) {
        self.starts_line = other.starts_line;
        self.follows_space = other.follows_space;
        self.follows_blank_line = other.follows_blank_line;
    }
}

/// From the first of the tokens to the last, if there are any.
pub fn span_of(tokens: &[Token]) -> Option<Span> {
    let first = tokens.first()?;
    let last = tokens.last()?;
    Some(first.span.to(last.span))
}

/// Writes tokens out again, keeping their lines.
pub fn spell(tokens: &[Token]) -> String {
    let mut text = String::new();
    let mut previous = None;
    for token in tokens {
        if let Some(previous) = previous {
            write_gap(previous, token, &mut text);
        }
        text.push_str(&token.text);
        previous = Some(token);
    }
    text
}

fn write_gap(before: &Token, after: &Token, text: &mut String) {
    let borders_pragma = after.kind == TokenKind::Pragma || before.kind == TokenKind::PragmaEnd;
    if after.starts_line || borders_pragma {
        text.push('\n');
        if after.follows_blank_line {
            text.push('\n');
        }
    }

    if after.follows_space || would_fuse(before, after) {
        text.push(' ');
    }
}

/// Macros can put `+` straight after `+`, which would be read back as `++`.
fn would_fuse(before: &Token, after: &Token) -> bool {
    if before.text.is_empty() || after.starts_line {
        return false;
    }
    let joined = format!("{}{}", before.text, after.text);
    first_token(&joined).length != before.text.len()
}
