//! Constants that a program reads as one run of bytes, since gcc6809 keeps them in their order.
//!
//! ```c
//! const int y = 90, x = -120;
//! const char text[] = "HELLO\x80";
//! asm(". = . - 1");                   /* drops the string's zero */
//! const int end = 0;                  /* Print_List(&y) reads all four */
//! ```
//!
//! A constant that is a single number, or that has been cut short, is taken to go on in the next.

use super::Checker;
use crate::ir::{Definition, SymbolId};
use crate::source::{Result, Span, error};

/// The constant that the file defined last.
#[derive(Clone, Copy)]
pub struct LastConstant {
    symbol: SymbolId,
    goes_on: bool,
}

impl Checker<'_, '_> {
    /// For each variable that has been defined in ROM.
    pub(super) fn note_constant(&mut self, symbol: SymbolId, is_scalar: bool) {
        if !self.rules.constants_keep_their_order || !self.scopes.at_file_scope() {
            return;
        }

        if let Some(last) = self.last_constant
            && last.goes_on
            && self.module.symbols[last.symbol].section == self.module.symbols[symbol].section
            && self.module.symbols[last.symbol].bank == self.module.symbols[symbol].bank
        {
            self.module.symbols[last.symbol].followed_by = Some(symbol);
        }
        self.last_constant = Some(LastConstant {
            symbol,
            goes_on: is_scalar,
        });
    }

    /// `. = . - count`, after a constant.
    pub fn shorten_last_constant(&mut self, count: usize, span: Span) -> Result<()> {
        let too_far = "`.` can be moved back only over the end of the constant before it";
        let Some(last) = &mut self.last_constant else {
            return error(span, too_far);
        };
        let Definition::Data(data) = &mut self.module.symbols[last.symbol].definition else {
            return error(span, too_far);
        };

        let end_of_pointers = data.pointers.keys().next_back().map_or(0, |at| at + 2);
        match data.bytes.len().checked_sub(count) {
            Some(length) if length >= end_of_pointers => data.bytes.truncate(length),
            _ => return error(span, too_far),
        }
        last.goes_on = true;
        Ok(())
    }
}
