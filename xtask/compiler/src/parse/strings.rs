//! Reads strings and characters for their bytes, and warns of escapes that may not do what they
//! seem to.

use super::Parser;
use crate::limits;
use crate::preprocess::{Token, TokenKind, literal};
use crate::source::{Result, error};

impl Parser<'_, '_> {
    /// strings: string+
    ///
    /// Gives their bytes joined, with no closing zero.
    pub(super) fn string_bytes(&mut self) -> Result<Vec<u8>> {
        if !self.at_kind(TokenKind::String) {
            return self.unexpected("a string");
        }

        let start = self.peek().span;
        let mut bytes = Vec::new();
        while self.at_kind(TokenKind::String) {
            let string = self.peek();
            bytes.extend(self.quoted_bytes()?);
            self.check_escapes_are_portable(string, self.peek());

            // The closing zero needs a byte too.
            if bytes.len() >= limits::OBJECT_BYTES as usize {
                let message = format!("this string is longer than {} bytes", limits::OBJECT_BYTES);
                return error(start, message);
            }
        }
        Ok(bytes)
    }

    /// Reads the next token, which must be one string or one character.
    pub(super) fn quoted_bytes(&mut self) -> Result<Vec<u8>> {
        let token = self.advance();
        let encoding = self.checker.context.sources.file(token.span.file).encoding;
        let quoted = literal::quoted(token, encoding, self.checker.rules)?;

        if token.text.starts_with('L') {
            let message = "there are no wide characters, so the `L` is ignored";
            self.checker.advise(token.span, message);
        }
        for escape in quoted.unknown_escapes {
            let message = format!("`\\{escape}` is not an escape, so the backslash is ignored");
            self.checker.advise(token.span, message);
        }
        Ok(quoted.bytes)
    }

    fn check_escapes_are_portable(&mut self, string: &Token, next: &Token) {
        if has_octal_escape_without_zero(&string.text) {
            let fault = "knows only the octal escapes that start with 0; use `\\x`";
            self.checker.unportable(string.span, fault);
        }

        // CMOC joins strings before it reads their escapes, so `"\x80" "A"` is `"\x80A"` to it.
        if ends_in_hex_escape(&string.text) && starts_with_hex_digit(next) {
            let fault = "lets a `\\x` escape run on into the next string";
            self.checker.unportable(string.span, fault);
        }
    }
}

fn has_octal_escape_without_zero(text: &str) -> bool {
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        if character == '\\' && matches!(characters.next(), Some('1'..='7')) {
            return true;
        }
    }
    false
}

fn ends_in_hex_escape(text: &str) -> bool {
    let Some((_, after)) = text.rsplit_once("\\x") else {
        return false;
    };
    let digits = after.trim_end_matches('"');
    digits.chars().all(|digit| digit.is_ascii_hexdigit())
}

fn starts_with_hex_digit(token: &Token) -> bool {
    let Some(inside) = token.text.strip_prefix('"') else {
        return false;
    };
    inside.starts_with(|first: char| first.is_ascii_hexdigit())
}
