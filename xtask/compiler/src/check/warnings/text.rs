//! Warns of text that the BIOS cannot print: a string with no end mark, or a title with characters
//! that its font lacks.

use crate::check::tree::Expression;
use crate::check::{Checker, constant};
use crate::source::Span;
use std::ops::Range;

/// The characters of the font. From $60 on they are symbols, where ASCII has its small letters.
const FONT: Range<u8> = 0x20..0x70;

/// The BIOS stops printing at any byte that has this bit. It does not stop at a zero.
const END_BIT: u8 = 0x80;

/// For a function whose last argument is text for the BIOS, how many bytes of size and position
/// come before the characters. `None` for any other function.
fn bytes_before_text(function: &str) -> Option<usize> {
    match function {
        "Print_Str" | "Print_Str_d" | "print_str" | "print_str_d" => Some(0),
        "Print_Str_yx" => Some(2),
        "Print_Str_hwyx" => Some(4),
        _ => None,
    }
}

impl Checker<'_, '_> {
    /// For any call. It looks only at constant text that is given to one of the BIOS's printers.
    pub fn check_printed_text(&mut self, function: &Expression, arguments: &[Expression]) {
        let Some(name) = self.library_function(function) else {
            return;
        };
        let (Some(skipped), Some(text)) = (bytes_before_text(name), arguments.last()) else {
            return;
        };
        let Some(bytes) = constant::bytes_at(text, self.module) else {
            return;
        };

        let has_end = bytes.iter().skip(skipped).any(|byte| byte & END_BIT != 0);
        if !has_end {
            let message = format!(
                "`{name}` will print past the end of this: end it with `\\x80`, or use \
                 `print_str_c`"
            );
            self.warn(text.span, message);
        }
    }

    pub fn check_title(&mut self, title: &[u8], span: Span) {
        let is_in_font = title.iter().all(|byte| FONT.contains(byte));

        // A small letter on its own is taken to be meant as a symbol, as `g` is for the copyright
        // sign. Beside another letter, it is meant as a letter.
        let has_small_letter_in_word = title.windows(2).any(|pair| {
            pair.iter().all(u8::is_ascii_alphabetic) && pair.iter().any(u8::is_ascii_lowercase)
        });

        if !is_in_font || has_small_letter_in_word {
            let message =
                "the BIOS's font lacks some of these characters: it has capitals, digits and signs";
            self.warn(span, message);
        }
    }
}
