//! Where lines come from (files, includes and macros), and the limits on how many there can be.

use std::ops::Range;
use std::sync::Arc;

use super::cursor::Cursor;
use super::{Assembler, Fault, Parsed, Stop};
use crate::object::{ItemKind, Line, Position};

/// Includes and macro calls together.
const MAX_NESTING: usize = 64;
pub(super) const MAX_LINE_BYTES: usize = 4096;
/// These two count each line again whenever an include or a macro repeats it.
const MAX_LINES: usize = 1_000_000;
const MAX_TOTAL_BYTES: usize = 32 << 20;

#[derive(Default)]
pub(super) struct Input {
    /// The line being read, as an index into the object's lines.
    pub line: usize,
    /// Set by `.loc`.
    pub origin: Option<Position>,
    file: Arc<str>,
    nesting: usize,
    pub total_bytes: usize,
}

impl Assembler<'_, '_> {
    pub(super) fn read_file(&mut self, name: &str, bytes: &[u8]) {
        let file: Arc<str> = name.into();
        let outer = std::mem::replace(&mut self.input.file, file.clone());
        for (line, text) in (1..).zip(rotor_text::decode(bytes).lines()) {
            if self.stop.is_some() {
                break;
            }
            self.read_line(
                Position {
                    file: file.clone(),
                    line,
                },
                text,
                None,
            );
        }
        self.input.file = outer;
    }

    pub(super) fn read_line(&mut self, position: Position, text: &str, caller: Option<usize>) {
        self.input.line = self.object.lines.len();
        self.object.lines.push(Line {
            position,
            origin: self.input.origin.clone(),
            text: text[..text.floor_char_boundary(MAX_LINE_BYTES)].into(),
            caller,
        });
        let result = if text.len() > MAX_LINE_BYTES {
            Err(self.fatal(
                format!("this line is longer than {MAX_LINE_BYTES} bytes"),
                0..1,
            ))
        } else if self.object.lines.len() > MAX_LINES {
            Err(self.fatal(
                format!("the source expands to more than {MAX_LINES} lines"),
                0..text.len(),
            ))
        } else {
            self.count_bytes(text.len(), 0..text.len())
                .and_then(|()| self.statement(text))
        };
        if let Err(fault) = result {
            self.report(fault);
        }
    }

    pub(super) fn count_bytes(&mut self, count: usize, columns: Range<usize>) -> Parsed {
        self.input.total_bytes += count;
        if self.input.total_bytes > MAX_TOTAL_BYTES {
            return Err(self.fatal(
                format!(
                    "the source expands to more than {} MiB",
                    MAX_TOTAL_BYTES >> 20
                ),
                columns,
            ));
        }
        Ok(())
    }

    /// Reads the lines of an include or a macro, then returns to the current line.
    pub(super) fn nested(&mut self, columns: Range<usize>, read: impl FnOnce(&mut Self)) -> Parsed {
        if self.input.nesting == MAX_NESTING {
            return Err(self.fatal(
                format!("includes and macros are nested more than {MAX_NESTING} deep"),
                columns,
            ));
        }
        let line = self.input.line;
        self.input.nesting += 1;
        read(self);
        self.input.nesting -= 1;
        self.input.line = line;
        Ok(())
    }

    fn load(&mut self, cursor: &mut Cursor) -> Parsed<(String, Vec<u8>)> {
        let start = cursor.position;
        let path = match cursor.peek() {
            Some('"' | '\'') => cursor.string(false)?,
            _ => cursor
                .take_while(|character| !character.is_whitespace() && character != ';')
                .to_owned(),
        };
        if path.is_empty() {
            return Err(cursor.expected("a file name"));
        }
        (self.loader)(&path, &self.input.file).map_err(|why| {
            self.fatal(
                format!("cannot include `{path}`: {why}"),
                cursor.since(start),
            )
        })
    }

    pub(super) fn include(&mut self, cursor: &mut Cursor) -> Parsed {
        let start = cursor.position;
        let (name, bytes) = self.load(cursor)?;
        self.nested(cursor.since(start), |assembler| {
            assembler.read_file(&name, &bytes)
        })
    }

    pub(super) fn include_binary(&mut self, cursor: &mut Cursor) -> Parsed {
        let start = cursor.position;
        let (_, bytes) = self.load(cursor)?;
        self.count_bytes(bytes.len(), cursor.since(start))?;
        self.emit(ItemKind::Bytes(bytes), cursor.since(start));
        Ok(())
    }

    /// `.loc line[,"file"]`: the lines that follow were generated from that one.
    pub(super) fn source_location(&mut self, cursor: &mut Cursor) -> Parsed {
        let start = cursor.position;
        let line = u32::try_from(self.constant(cursor)?)
            .map_err(|_| Fault::new("a line number cannot be negative", cursor.since(start)))?;
        let file = match &self.input.origin {
            _ if cursor.eat_comma() => cursor.string(true)?.into(),
            Some(origin) => origin.file.clone(),
            None => self.input.file.clone(),
        };
        self.input.origin = Some(Position { file, line });
        Ok(())
    }

    pub(super) fn end(&mut self) {
        self.stop = Some(Stop::End);
    }
}
