//! Directives that lay down bytes or reserve room.

use super::cursor::Cursor;
use super::statement::Statement;
use super::{Assembler, Dialect, Fault, Parsed};
use crate::expr::{Binary, Expr, Term};
use crate::object::ItemKind;

pub(super) const IDENTITY_MAP: [u8; 256] = {
    let (mut map, mut code) = ([0; 256], 0);
    while code < 256 {
        map[code] = code as u8;
        code += 1;
    }
    map
};

/// The size of one element of a directive that reserves room.
pub(super) fn reserved_element_size(keyword: &str) -> Option<i32> {
    match keyword {
        "rmb" | "ds" | ".ds" | ".blkb" | ".rs" => Some(1),
        "rmd" | "rmw" => Some(2),
        "rmq" => Some(4),
        _ => None,
    }
}

impl Assembler<'_, '_> {
    /// Returns whether the statement was one of these directives.
    pub(super) fn data_directive(&mut self, statement: &mut Statement) -> Parsed<bool> {
        let cursor = &mut statement.operand;
        match statement.keyword.as_str() {
            "fcb" | "db" | ".db" | ".byte" => self.numbers(cursor, 1)?,
            "fdb" | "dw" | "fcw" | ".dw" | ".word" => self.numbers(cursor, 2)?,
            "fqb" | "dd" | ".quad" | ".4byte" => self.numbers(cursor, 4)?,
            "fcc" if self.dialect == Dialect::As09 && cursor.peek() == Some('"') => {
                self.numbers(cursor, 1)?
            }
            "fcc" | ".ascii" | ".str" => self.text(cursor, |_| {})?,
            "fcn" | ".asciz" | ".strz" => self.text(cursor, |bytes| bytes.push(0))?,
            "fcs" | ".ascis" | ".strs" => self.text(cursor, |bytes| {
                if let Some(last) = bytes.last_mut() {
                    *last |= 0x80;
                }
            })?,
            "zmb" | "bsz" | "fzb" => self.fill(cursor, 1, Some(Expr::number(0)))?,
            "zmd" => self.fill(cursor, 2, Some(Expr::number(0)))?,
            "zmq" => self.fill(cursor, 4, Some(Expr::number(0)))?,
            "fill" => {
                let value = self.expression(cursor)?;
                cursor.expect_comma()?;
                self.fill(cursor, 1, Some(value))?;
            }
            "align" => self.align(cursor)?,
            "includebin" => self.include_binary(cursor)?,
            "cmap" => self.map_characters(cursor)?,
            keyword => match reserved_element_size(keyword) {
                Some(size) => self.fill(cursor, size, None)?,
                None => return Ok(false),
            },
        }
        Ok(true)
    }

    /// as09 mixes strings with bytes. A string with an operator after it is a number all the same.
    fn string_in_list(&self, cursor: &mut Cursor) -> Parsed<Option<Vec<u8>>> {
        if self.dialect != Dialect::As09 || cursor.peek() != Some('"') {
            return Ok(None);
        }
        let mut ahead = *cursor;
        let bytes = ahead.string_bytes(true)?;
        if ahead
            .rest()
            .trim_start()
            .starts_with(['+', '-', '|', '&', '^'])
        {
            return Ok(None);
        }
        *cursor = ahead;
        Ok(Some(bytes))
    }

    fn numbers(&mut self, cursor: &mut Cursor, size: u8) -> Parsed {
        loop {
            let start = cursor.position;
            let kind = match if size == 1 {
                self.string_in_list(cursor)?
            } else {
                None
            } {
                Some(bytes) => ItemKind::Bytes(
                    bytes
                        .iter()
                        .map(|&byte| self.character_map[usize::from(byte)])
                        .collect(),
                ),
                None => ItemKind::Number {
                    size,
                    value: self.expression(cursor)?,
                },
            };
            self.emit(kind, cursor.since(start));
            if !cursor.eat_comma() {
                return Ok(());
            }
        }
    }

    fn text(&mut self, cursor: &mut Cursor, terminate: fn(&mut Vec<u8>)) -> Parsed {
        let start = cursor.position;
        let mut bytes = cursor.string_bytes(self.pragmas.c_escapes)?;
        terminate(&mut bytes);
        self.emit(ItemKind::Bytes(bytes), cursor.since(start));
        Ok(())
    }

    fn fill(&mut self, cursor: &mut Cursor, element_size: i32, value: Option<Expr>) -> Parsed {
        let start = cursor.position;
        let mut count = self.expression(cursor)?;
        count
            .0
            .extend([Term::Number(element_size), Term::Binary(Binary::Multiply)]);
        self.emit(ItemKind::Fill { count, value }, cursor.since(start));
        Ok(())
    }

    /// The operand of `align`, which as09 lets default to 2.
    pub(super) fn boundary(&mut self, cursor: &mut Cursor) -> Parsed<i32> {
        let start = cursor.position;
        match if cursor.at_end() {
            2
        } else {
            self.constant(cursor)?
        } {
            boundary @ 1..=0x10000 => Ok(boundary),
            _ => Err(Fault::new(
                "an alignment must be from 1 to 65536",
                cursor.since(start),
            )),
        }
    }

    fn align(&mut self, cursor: &mut Cursor) -> Parsed {
        let start = cursor.position;
        let boundary = self.boundary(cursor)?;
        let value = if cursor.eat_comma() {
            self.expression(cursor)?
        } else {
            Expr::number(0)
        };
        self.emit(ItemKind::Align { boundary, value }, cursor.since(start));
        Ok(())
    }

    /// `cmap`, `cmap value` or `cmap first,bytes…`
    fn map_characters(&mut self, cursor: &mut Cursor) -> Parsed {
        if cursor.at_end() {
            self.character_map = IDENTITY_MAP;
            return Ok(());
        }
        let mut code = self.constant(cursor)? as u8;
        if cursor.at_end() {
            self.character_map = [code; 256];
        }
        while cursor.eat_comma() {
            let bytes = match self.string_in_list(cursor)? {
                Some(bytes) => bytes,
                None => vec![self.constant(cursor)? as u8],
            };
            for byte in bytes {
                self.character_map[usize::from(code)] = byte;
                code = code.wrapping_add(1);
            }
        }
        Ok(())
    }
}
