//! Splits text into preprocessing tokens. Any character is some token, because inline assembly
//! passes through here.

use crate::source::{FileId, Result, Span, error};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    Number,
    Character,
    String,
    Punctuator,
    /// Stands before the tokens of a `#pragma` line.
    Pragma,
    /// Stands after them.
    PragmaEnd,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub text: Rc<str>,
    pub span: Span,
    pub starts_line: bool,
    pub follows_space: bool,
    /// A blank line ends the scope of an assembly label. As in CMOC, one that holds only a C
    /// comment counts.
    pub follows_blank_line: bool,
    /// The name of a macro met within its own expansion, which is never expanded again.
    pub frozen: bool,
}

impl Token {
    pub fn new(kind: Kind, text: &str, span: Span) -> Self {
        let text = text.into();
        Token {
            kind,
            text,
            span,
            starts_line: false,
            follows_space: false,
            follows_blank_line: false,
            frozen: false,
        }
    }

    pub fn is(&self, text: &str) -> bool {
        &*self.text == text
    }

    /// Takes the place of `other` on its line.
    pub fn place_like(&mut self, other: &Token) {
        self.starts_line = other.starts_line;
        self.follows_space = other.follows_space;
        self.follows_blank_line = other.follows_blank_line;
    }
}

/// Longest first, so that the first match is the right one.
const PUNCTUATORS: [&str; 23] = [
    "<<=", ">>=", "...", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+=",
    "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##",
];

pub fn tokenise(source: &str, file: FileId) -> Result<Vec<Token>> {
    let (text, joins) = join_continued_lines(source);
    let original = |at: usize| {
        let before = joins.partition_point(|&(join, _)| join <= at);
        (at + before.checked_sub(1).map_or(0, |last| joins[last].1)) as u32
    };
    let span = |start: usize, end: usize| Span {
        file,
        start: original(start),
        end: original(end - 1) + 1,
    };
    let mut tokens = Vec::new();
    let (mut at, mut newlines, mut space) = (0, 1, false);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        if first == '\n' {
            (at, newlines, space) = (at + 1, newlines + 1, false);
        } else if first.is_whitespace() {
            (at, space) = (at + first.len_utf8(), true);
        } else if rest.starts_with("//") {
            at += rest.find('\n').unwrap_or(rest.len());
        } else if let Some(comment) = rest.strip_prefix("/*") {
            let Some(length) = comment.find("*/") else {
                return error(span(at, at + 2), "this comment never ends");
            };
            (at, space) = (at + length + 4, true);
        } else {
            let (kind, length) = measure(rest);
            tokens.push(Token {
                starts_line: newlines > 0,
                follows_space: space,
                follows_blank_line: newlines > 1,
                ..Token::new(kind, &rest[..length], span(at, at + length))
            });
            (at, newlines, space) = (at + length, 0, false);
        }
    }
    Ok(tokens)
}

/// Removes each backslash that ends a line. Also gives, for each, where it was and how much has
/// gone so far.
fn join_continued_lines(source: &str) -> (String, Vec<(usize, usize)>) {
    let mut text = String::with_capacity(source.len());
    let (mut joins, mut removed) = (Vec::new(), 0);
    for line in source.split_inclusive('\n') {
        match line.trim_end_matches([' ', '\t', '\n']).strip_suffix('\\') {
            Some(kept) => {
                text.push_str(kept);
                removed += line.len() - kept.len();
                joins.push((text.len(), removed));
            }
            None => text.push_str(line),
        }
    }
    (text, joins)
}

/// The kind and length of the token at the start of `text`, which is not empty.
pub fn measure(text: &str) -> (Kind, usize) {
    let bytes = text.as_bytes();
    let in_name = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
    let prefix = usize::from(bytes[0] == b'L');
    if let Some(&quote @ (b'"' | b'\'')) = bytes.get(prefix)
        && let Some(length) = quoted_length(&bytes[prefix..])
    {
        return (
            if quote == b'"' {
                Kind::String
            } else {
                Kind::Character
            },
            prefix + length,
        );
    }
    if bytes[0].is_ascii_digit() || bytes[0] == b'.' && bytes.get(1).is_some_and(u8::is_ascii_digit)
    {
        let continues = |at: usize| match bytes[at] {
            b'+' | b'-' => {
                matches!(bytes[at - 1], b'e' | b'E')
                    && !text.starts_with("0x")
                    && !text.starts_with("0X")
            }
            byte => byte == b'.' || in_name(byte),
        };
        return (
            Kind::Number,
            (1..bytes.len())
                .find(|&at| !continues(at))
                .unwrap_or(bytes.len()),
        );
    }
    if in_name(bytes[0]) {
        return (
            Kind::Name,
            bytes.iter().take_while(|&&byte| in_name(byte)).count(),
        );
    }
    let single = text.chars().next().map_or(1, char::len_utf8);
    (
        Kind::Punctuator,
        PUNCTUATORS
            .iter()
            .find(|known| text.starts_with(**known))
            .map_or(single, |known| known.len()),
    )
}

fn quoted_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        match *bytes.get(at)? {
            b'\n' => return None,
            b'\\' => at += 2,
            byte if byte == bytes[0] => return Some(at + 1),
            _ => at += 1,
        }
    }
}

/// Writes tokens out again, keeping their lines.
pub fn spell(tokens: &[Token]) -> String {
    let mut text = String::new();
    let mut previous: Option<&Token> = None;
    for token in tokens {
        if let Some(previous) = previous {
            if token.starts_line || token.kind == Kind::Pragma || previous.kind == Kind::PragmaEnd {
                text.push_str(if token.follows_blank_line {
                    "\n\n"
                } else {
                    "\n"
                });
            }
            let would_fuse = || {
                let is_empty = previous.text.is_empty() || token.starts_line;
                !is_empty
                    && measure(&format!("{}{}", previous.text, token.text)).1 != previous.text.len()
            };
            if token.follows_space || would_fuse() {
                text.push(' ');
            }
        }
        text.push_str(&token.text);
        previous = Some(token);
    }
    text
}
