//! The values of number, character and string tokens.

use super::Token;
use crate::Dialect;
use crate::source::{Result, error};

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

/// The bytes between the quotes of a string or a character, as its file stored them.
pub fn bytes(token: &Token, latin1: bool, dialect: Dialect) -> Result<Vec<u8>> {
    let quoted = token.text.trim_start_matches('L');
    let mut characters = quoted[1..quoted.len() - 1].chars().peekable();
    let mut bytes = Vec::new();
    while let Some(character) = characters.next() {
        if character != '\\' {
            if latin1 {
                bytes.push(character as u8);
            } else {
                bytes.extend(character.encode_utf8(&mut [0; 4]).bytes());
            }
            continue;
        }
        // CMOC's octal escapes are a zero and up to three more digits.
        let most = 3 + usize::from(dialect == Dialect::Cmoc && characters.peek() == Some(&'0'));
        let octal: String = std::iter::from_fn(|| characters.next_if(|next| next.is_digit(8)))
            .take(most)
            .collect();
        let value = if let Ok(value) = u32::from_str_radix(&octal, 8) {
            value
        } else {
            match characters.next().unwrap_or('\\') {
                'x' => {
                    let hex: String =
                        std::iter::from_fn(|| characters.next_if(char::is_ascii_hexdigit))
                            .collect();
                    u32::from_str_radix(&hex, 16).unwrap_or(u32::MAX)
                }
                'a' => 7,
                'b' => 8,
                't' => 9,
                'n' => 10,
                'v' => 11,
                'f' => 12,
                'r' => 13,
                'e' => 27,
                other => other as u32,
            }
        };
        let Ok(byte) = u8::try_from(value) else {
            return error(
                token.span,
                "an escape here is not a byte; after `\\x80`, start a new string before a digit or A to F",
            );
        };
        bytes.push(byte);
    }
    Ok(bytes)
}
