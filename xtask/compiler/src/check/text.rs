//! Text that the BIOS cannot print.

use super::Checker;
use super::tree::{Expression, Node};
use crate::source::Span;
use std::ops::Range;

/// From $60 on these are symbols, where ASCII has its small letters.
const FONT: Range<u8> = 0x20..0x70;
/// The BIOS stops at any byte that has this bit.
const END_BIT: u8 = 0x80;

/// The functions whose last argument is such text, and how many bytes of size and position come
/// before it.
const PRINTERS: [(&str, usize); 6] = [
    ("Print_Str", 0),
    ("Print_Str_d", 0),
    ("Print_Str_yx", 2),
    ("Print_Str_hwyx", 4),
    ("print_str", 0),
    ("print_str_d", 0),
];

impl Checker<'_, '_> {
    /// The name of what is called, if that is a function of vxcc's own headers.
    pub(super) fn library_function(&self, function: &Expression) -> Option<&str> {
        let Node::AddressOf(function) = &function.node else {
            return None;
        };
        let Node::Global(symbol) = function.node else {
            return None;
        };
        let name = self.module.symbols[symbol].name();
        let declaration = self.lookup(name)?.span;
        self.context
            .sources
            .is_built_in(declaration)
            .then_some(name)
    }

    pub(super) fn check_printed_text(&mut self, function: &Expression, arguments: &[Expression]) {
        let called = self.library_function(function);
        let Some(&(name, prefix)) = PRINTERS.iter().find(|(name, _)| Some(*name) == called) else {
            return;
        };
        let Some(text) = arguments.last() else { return };

        let lacks_end = |bytes: &[u8]| bytes.iter().skip(prefix).all(|byte| byte & END_BIT == 0);
        if self.constant_bytes_at(text).is_some_and(lacks_end) {
            let message = format!(
                "`{name}` will print past the end of this: end it with `\\x80`, or use `print_str_c`"
            );
            self.warn(text.span, message);
        }
    }

    /// A small letter on its own is taken to be meant as a symbol, as `g` is for the copyright
    /// sign.
    pub fn check_title(&mut self, title: &[u8], span: Span) {
        let is_word = |pair: &[u8]| {
            pair.iter().all(u8::is_ascii_alphabetic) && pair.iter().any(u8::is_ascii_lowercase)
        };
        if title.windows(2).any(is_word) || !title.iter().all(|byte| FONT.contains(byte)) {
            self.warn(
                span,
                "the BIOS's font lacks some of these characters: it has capitals, digits and signs",
            );
        }
    }
}
