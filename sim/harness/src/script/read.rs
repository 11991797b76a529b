//! The number that a place in memory holds.

use vectrex_spec::memory::RAM;
use vectrex_spec::symbols::{NumberType, Symbol};

use super::{Base, Comparison, Place};
use crate::Session;

impl Place {
    /// Reads it as its type says. Without one, it has a sign only if the comparison would make no
    /// sense otherwise.
    pub(super) fn read(
        &self,
        comparison: Comparison,
        expected: i64,
        session: &Session,
    ) -> Result<i64, String> {
        let (address, size, declared) = match &self.base {
            Base::Address(address) => (*address, None, None),
            Base::Name(name) => {
                let symbol = find(name, session)?;
                (
                    symbol.address,
                    Some(symbol.size).filter(|&size| size > 0),
                    symbol.number_type,
                )
            }
        };
        let (name, element) = (
            &self.spelling,
            declared.map(|declared| u16::from(declared.bytes)),
        );
        let whole = size.filter(|_| self.index.is_none());
        let width = self.width.or(element).or(whole).unwrap_or(1);
        if let Some(whole) = whole.filter(|&whole| self.width.is_none() && whole > width.min(4)) {
            return Err(format!(
                "`{name}` has {whole} bytes: name one element, as in `{name}[0]`"
            ));
        }
        let offset = self.index.unwrap_or(0) * width;
        if let Some(size) = size.filter(|&size| u32::from(offset) + u32::from(width) > size.into())
        {
            return Err(format!(
                "`{name}` is outside the variable, which has {size} bytes"
            ));
        }
        let is_signed = match declared.filter(|_| element == Some(width)) {
            Some(declared) => self
                .check_fits(expected, declared)
                .map(|()| declared.is_signed)?,
            None => expected < 0 || expected == 0 && matches!(comparison.spelling, "<" | ">="),
        };
        let bytes = session.bytes(address.wrapping_add(offset), width);
        let value = bytes.fold(0, |value, byte| (value << 8) | i64::from(byte));
        let unused_bits = 64 - 8 * width;
        Ok(if is_signed {
            (value << unused_bits) >> unused_bits
        } else {
            value
        })
    }

    /// `letter != $FF` on a signed byte would always hold, and so check nothing.
    fn check_fits(&self, expected: i64, declared: NumberType) -> Result<(), String> {
        let values = declared.values();
        if values.contains(&expected) {
            return Ok(());
        }
        let (name, least, most) = (&self.spelling, values.start, values.end - 1);
        Err(format!(
            "`{name}` has the type {declared}, which holds {least} to {most}, and never {expected}"
        ))
    }
}

fn find<'a>(name: &str, session: &'a Session) -> Result<&'a Symbol, String> {
    session.symbols.get(name).map_err(|error| {
        let no_symbols = session.symbols.all().all(|symbol| symbol.address >= RAM);
        format!(
            "{error}{}",
            if no_symbols {
                ": the cartridge has no symbols"
            } else {
                ""
            }
        )
    })
}
