//! The values of number, character and string tokens.

use super::Token;
use crate::Dialect;
use crate::source::{Result, error};
use rotor_text::Encoding;
use std::iter::Peekable;
use std::str::Chars;

pub const NO_FLOATS: &str =
    "floating point is not supported; use integers, or fixed point in a `long`";
pub const NO_LONG_LONG: &str =
    "`long long` is not supported; the widest type is `long`, of 32 bits";

pub struct Number {
    pub value: u64,
    pub is_decimal: bool,
    pub is_unsigned: bool,
    /// How many `L`s follow it.
    pub longs: usize,
}

pub fn number(token: &Token) -> Result<Number> {
    let text = token.text.to_ascii_lowercase();
    let digits = text.trim_end_matches(['u', 'l']);
    let suffix = &text[digits.len()..];
    let (radix, digits) = match digits.as_bytes() {
        [b'0', b'x', ..] => (16, &digits[2..]),
        [b'0', b'b', ..] => (2, &digits[2..]),
        [b'0', _, ..] => (8, &digits[1..]),
        _ => (10, digits),
    };
    if digits.contains('.') || radix != 16 && digits.contains('e') {
        return error(token.span, NO_FLOATS);
    }
    let well_formed = matches!(suffix, "" | "u" | "l" | "ul" | "lu" | "ll" | "ull" | "llu");
    if !well_formed || digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return error(token.span, format!("`{}` is not a number", token.text));
    }
    let Ok(value) = u64::from_str_radix(digits, radix) else {
        return error(token.span, "this number is too large");
    };
    Ok(Number {
        value,
        is_decimal: radix == 10,
        is_unsigned: suffix.contains('u'),
        longs: suffix.matches('l').count(),
    })
}

/// What stands between the quotes of a string or a character.
#[derive(Default)]
pub struct Quoted {
    /// As its file stored them.
    pub bytes: Vec<u8>,
    /// The characters whose backslash means nothing, and was dropped.
    pub unknown_escapes: Vec<char>,
}

pub fn quoted(token: &Token, encoding: Encoding, dialect: Dialect) -> Result<Quoted> {
    let with_quotes = token.text.trim_start_matches('L');
    let mut characters = with_quotes[1..with_quotes.len() - 1].chars().peekable();
    let mut quoted = Quoted::default();

    loop {
        let plain = take_while(&mut characters, usize::MAX, |next| *next != '\\');
        quoted.bytes.extend(encoding.encode(&plain));
        if characters.next().is_none() {
            return Ok(quoted);
        }

        let value = escape(&mut characters, dialect, &mut quoted.unknown_escapes);
        let Ok(byte) = u8::try_from(value) else {
            let message = "an escape here is not a byte; after `\\x80`, start a new string before \
                           a digit or A to F";
            return error(token.span, message);
        };
        quoted.bytes.push(byte);
    }
}

/// Reads what follows a backslash.
fn escape(characters: &mut Peekable<Chars>, dialect: Dialect, unknown: &mut Vec<char>) -> u32 {
    // CMOC's octal escapes are a zero and up to three more digits.
    let is_cmoc_octal = dialect == Dialect::Cmoc && characters.peek() == Some(&'0');
    let most_digits = if is_cmoc_octal { 4 } else { 3 };
    let octal = take_while(characters, most_digits, |next| next.is_digit(8));
    if let Ok(value) = u32::from_str_radix(&octal, 8) {
        return value;
    }

    match characters.next().unwrap_or('\\') {
        'x' => {
            let digits = take_while(characters, usize::MAX, char::is_ascii_hexdigit);
            u32::from_str_radix(&digits, 16).unwrap_or(u32::MAX)
        }
        'a' => 7,
        'b' => 8,
        't' => 9,
        'n' => 10,
        'v' => 11,
        'f' => 12,
        'r' => 13,
        'e' => 27,
        itself @ ('\\' | '\'' | '"' | '?') => itself.into(),
        other => {
            unknown.push(other);
            other.into()
        }
    }
}

fn take_while(characters: &mut Peekable<Chars>, most: usize, wanted: fn(&char) -> bool) -> String {
    std::iter::from_fn(|| characters.next_if(wanted))
        .take(most)
        .collect()
}
