//! The symbol file: names and source lines by address, as text.
//!
//! ```text
//! vectrex-symbols 1
//! symbol 0020 14 code _main
//! symbol C880 2 variable _score int16
//! file game.c
//! line 0020 6 12
//! ```
//!
//! Addresses are hexadecimal. A `line` record gives an address, a size and a line of the file last
//! named.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

const MAGIC: &str = "vectrex-symbols";
const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    /// A label on an instruction.
    Code,
    /// A label on anything else in ROM.
    Data,
    /// A label in RAM.
    Variable,
    /// An `equ`.
    Constant,
}

const KIND_NAMES: [(SymbolKind, &str); 4] = [
    (SymbolKind::Code, "code"),
    (SymbolKind::Data, "data"),
    (SymbolKind::Variable, "variable"),
    (SymbolKind::Constant, "constant"),
];

/// What a variable holds, or each element of an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NumberType {
    /// 1, 2 or 4.
    pub bytes: u8,
    pub is_signed: bool,
}

impl NumberType {
    /// `int8` to `uint32`, as `Display` writes them.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let (is_signed, rest) = name
            .strip_prefix('u')
            .map_or((true, name), |rest| (false, rest));
        let (_, bytes) = [("int8", 1), ("int16", 2), ("int32", 4)]
            .into_iter()
            .find(|(known, _)| *known == rest)?;
        Some(Self { bytes, is_signed })
    }

    pub fn values(self) -> Range<i64> {
        let count = 1 << (8 * self.bytes);
        if self.is_signed {
            -count / 2..count / 2
        } else {
            0..count
        }
    }
}

impl fmt::Display for NumberType {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "{}int{}",
            if self.is_signed { "" } else { "u" },
            8 * self.bytes
        )
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// As in the assembly, so a C name starts with `_`.
    pub name: String,
    pub address: u16,
    /// Bytes up to the next listed label or the end of the section; 0 for a constant.
    pub size: u16,
    pub kind: SymbolKind,
    /// If `.type` gave one.
    pub number_type: Option<NumberType>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LineRange {
    pub address: u16,
    pub size: u16,
    pub file: std::sync::Arc<str>,
    pub line: u32,
}

/// `Display` writes the file and `FromStr` reads it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SymbolFile {
    /// Both are in address order.
    symbols: Vec<Symbol>,
    lines: Vec<LineRange>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SymbolFileError {
    #[error("not a symbol file: it does not start with `{MAGIC}`")]
    NotSymbols,
    #[error("the symbol file has version {0}, and this release reads only version {VERSION}")]
    Version(String),
    #[error("line {0} of the symbol file is damaged")]
    Damaged(usize),
}

impl SymbolFile {
    pub(crate) fn new(mut symbols: Vec<Symbol>, mut lines: Vec<LineRange>) -> Self {
        symbols.sort_by_key(|symbol| symbol.address);
        lines.sort_by_key(|range| range.address);
        Self { symbols, lines }
    }

    /// In address order.
    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    pub fn get(&self, name: &str) -> Option<&Symbol> {
        self.symbols.iter().find(|symbol| symbol.name == name)
    }

    /// The function, table or variable that covers `address`.
    pub fn containing(&self, address: u16) -> Option<&Symbol> {
        let below = &self.symbols[..self
            .symbols
            .partition_point(|symbol| symbol.address <= address)];
        below
            .iter()
            .rev()
            .find(|symbol| symbol.size > 0)
            .filter(|symbol| address - symbol.address < symbol.size)
    }

    /// The source file and line of the instruction that covers `address`.
    pub fn line_at(&self, address: u16) -> Option<(&str, u32)> {
        let range =
            self.lines[..self.lines.partition_point(|range| range.address <= address)].last()?;
        (address - range.address < range.size).then_some((&*range.file, range.line))
    }

    fn read_record(&mut self, record: &str, file: &mut Option<std::sync::Arc<str>>) -> Option<()> {
        let (keyword, rest) = record.split_once(' ')?;
        if keyword == "file" {
            *file = Some(rest.into());
            return Some(());
        }
        let mut fields = rest.split_whitespace();
        let address = u16::from_str_radix(fields.next()?, 16).ok()?;
        let size = fields.next()?.parse().ok()?;
        match keyword {
            "symbol" => {
                let kind_name = fields.next()?;
                let kind = KIND_NAMES.iter().find(|(_, name)| *name == kind_name)?.0;
                let name = fields.next()?.to_owned();
                let number_type = match fields.next() {
                    Some(type_name) => Some(NumberType::named(type_name)?),
                    None => None,
                };
                self.symbols.push(Symbol {
                    name,
                    address,
                    size,
                    kind,
                    number_type,
                });
            }
            "line" => self.lines.push(LineRange {
                address,
                size,
                file: file.clone()?,
                line: fields.next()?.parse().ok()?,
            }),
            _ => return None,
        }
        Some(())
    }
}

impl fmt::Display for SymbolFile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{MAGIC} {VERSION}")?;
        for Symbol {
            name,
            address,
            size,
            kind,
            number_type,
        } in &self.symbols
        {
            let kind = KIND_NAMES
                .iter()
                .find(|entry| entry.0 == *kind)
                .map_or("", |entry| entry.1);
            let number_type = number_type
                .map(|known| format!(" {known}"))
                .unwrap_or_default();
            writeln!(
                formatter,
                "symbol {address:04X} {size} {kind} {name}{number_type}"
            )?;
        }
        let mut current = None;
        for LineRange {
            address,
            size,
            file,
            line,
        } in &self.lines
        {
            if current.replace(file) != Some(file) {
                writeln!(formatter, "file {}", file.replace(['\n', '\r'], " "))?;
            }
            writeln!(formatter, "line {address:04X} {size} {line}")?;
        }
        Ok(())
    }
}

impl FromStr for SymbolFile {
    type Err = SymbolFileError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let lines = text
            .trim_start_matches('\u{FEFF}')
            .lines()
            .map(str::trim)
            .enumerate();
        let mut records = lines.filter(|(_, record)| !record.is_empty());
        let version = records
            .next()
            .and_then(|(_, first)| first.strip_prefix(MAGIC))
            .ok_or(SymbolFileError::NotSymbols)?;
        if version.trim().parse() != Ok(VERSION) {
            return Err(SymbolFileError::Version(version.trim().to_owned()));
        }
        let (mut read, mut file) = (Self::default(), None);
        for (index, record) in records {
            read.read_record(record, &mut file)
                .ok_or(SymbolFileError::Damaged(index + 1))?;
        }
        Ok(Self::new(read.symbols, read.lines))
    }
}
