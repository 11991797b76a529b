//! Reads a `.rel` file, the object file of ASxxxx 4 and 5, by turning it into assembly.
//!
//! It is text, with numbers in hexadecimal. The first letter of a line says what it holds:
//!
//! ```text
//! A .text size 5 flags D00        an area; they are numbered from 0
//! S _play Def0000                 a symbol, in the last area named; they are numbered too
//! T 00 00 B6 00 00 39             an offset, and the bytes that go there
//! R 00 00 00 02 81 03 00 01       that line's area, and each place where an address is added
//! ```

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::diagnostic::{Diagnostic, Place};
use crate::parse::section_of_area;

/// Hexadecimal numbers, the high byte first, and addresses of two bytes.
const FORMAT: &str = "XH2";

/// In an area's flags.
const OVERLAID: usize = 0x04;
const ABSOLUTE: usize = 0x08;

/// In the mode of a relocation.
mod mode {
    pub const EXTRA_BYTES: u8 = 0x03;
    pub const HIGH_BYTE: u8 = 0x0C;
    pub const RELATIVE: u8 = 0x40;
    pub const OF_SYMBOL: u8 = 0x80;
}

/// In a `T` line, the offset and each value to be relocated take this many bytes.
const ADDRESS_SIZE: usize = 2;

/// What is wrong with a line.
type Outcome<T = ()> = Result<T, &'static str>;

const DAMAGED: &str = "this line of the object file is damaged";

#[derive(Default)]
struct Area<'a> {
    name: &'a str,
    size: usize,
    is_absolute: bool,
    /// By their offsets.
    labels: BTreeMap<usize, Vec<&'a str>>,
    items: BTreeMap<usize, Item>,
}

/// A byte or a word, as an expression.
struct Item {
    size: usize,
    value: String,
}

#[derive(Default)]
struct Module<'a> {
    areas: Vec<Area<'a>>,
    symbols: Vec<&'a str>,
    /// The symbols that are plain numbers.
    constants: Vec<(&'a str, usize)>,
    /// Those of the last `T` line.
    bytes: Vec<u8>,
}

/// Gives lwasm text with the same bytes and names. `name` is for messages.
pub fn rel_to_assembly(name: &str, text: &str) -> Result<String, Box<Diagnostic>> {
    let mut module = Module::default();
    let mut has_format = false;

    for (number, line) in (1..).zip(text.lines()) {
        let words: Vec<_> = line.split_whitespace().collect();
        let outcome = match words[..] {
            [] => Ok(()),
            _ if line.starts_with(';') => Ok(()),
            [FORMAT] => {
                has_format = true;
                Ok(())
            }
            _ if has_format => module.read_line(&words),
            _ => Err("an object file of as6809 starts with `XH2`"),
        };

        if let Err(message) = outcome {
            let place = Place {
                file: name.to_owned(),
                line: number,
                text: line.to_owned(),
                columns: 0..line.len(),
                origin: None,
            };
            return Err(Box::new(Diagnostic::error(message, Some(place))));
        }
    }

    if !has_format || module.is_cut_short() {
        let message = format!("{name} is cut short: assemble its source again");
        return Err(Box::new(Diagnostic::error(message, None)));
    }
    Ok(module.assembly())
}

fn number(digits: &str) -> Outcome<usize> {
    let value = u16::from_str_radix(digits, 16).map_err(|_| DAMAGED)?;
    Ok(value.into())
}

fn bytes(words: &[&str]) -> Outcome<Vec<u8>> {
    let byte = |digits: &&str| u8::from_str_radix(digits, 16).map_err(|_| DAMAGED);
    words.iter().map(byte).collect()
}

fn word_at(bytes: &[u8], position: usize) -> Outcome<usize> {
    match bytes.get(position..) {
        Some(&[high, low, ..]) => Ok(u16::from_be_bytes([high, low]).into()),
        _ => Err(DAMAGED),
    }
}

/// Since a name is written into assembly, it may hold nothing that would mean more there.
fn checked_name(name: &str) -> Outcome<&str> {
    let is_plain = |character: char| character.is_ascii_alphanumeric() || "_.$".contains(character);
    if name.chars().all(is_plain) {
        Ok(name)
    } else {
        Err("a name may hold only letters, digits, `_`, `.` and `$`")
    }
}

/// ASxxxx makes some for itself, and one for each line of the source.
fn is_internal(symbol: &str) -> bool {
    symbol.starts_with('.') || symbol.contains('$')
}

impl<'a> Module<'a> {
    fn read_line(&mut self, words: &[&'a str]) -> Outcome {
        match *words {
            ["A", name, "size", size, "flags", flags, ..] => {
                self.add_area(checked_name(name)?, number(size)?, number(flags)?)
            }
            ["S", name, value] => self.add_symbol(name, value),
            ["T", ref rest @ ..] => {
                self.bytes = bytes(rest)?;
                Ok(())
            }
            ["R", ref rest @ ..] => self.place_bytes(&bytes(rest)?),
            // Counts, the module's name, banks and the direct page change nothing here.
            ["H" | "M" | "G" | "B" | "P", ..] => Ok(()),
            _ => Err(DAMAGED),
        }
    }

    fn add_area(&mut self, name: &'a str, size: usize, flags: usize) -> Outcome {
        // A plain number in the direct page is given as an offset in `_DATA`, which starts at 0.
        let is_absolute = flags & ABSOLUTE != 0 || name == "_DATA" && size == 0;
        if flags & OVERLAID != 0 && !is_absolute && size > 0 {
            return Err("areas that overlay each other are not supported");
        }

        self.areas.push(Area {
            name,
            size,
            is_absolute,
            ..Area::default()
        });
        Ok(())
    }

    fn add_symbol(&mut self, name: &'a str, value: &str) -> Outcome {
        self.symbols.push(name);
        if value.starts_with("Ref") || is_internal(name) {
            return Ok(());
        }

        let name = checked_name(name)?;
        let value = number(value.strip_prefix("Def").ok_or(DAMAGED)?)?;
        match self.areas.last_mut() {
            Some(area) if !area.is_absolute => area.labels.entry(value).or_default().push(name),
            _ => self.constants.push((name, value)),
        }
        Ok(())
    }

    /// Puts the bytes of the last `T` line in their area. `record` is the `R` line after it.
    fn place_bytes(&mut self, record: &[u8]) -> Outcome {
        let bytes = std::mem::take(&mut self.bytes);
        let area = word_at(record, 2)?;
        let (relocations, []) = record[4..].as_chunks::<4>() else {
            return Err(DAMAGED);
        };

        let mut offset = word_at(&bytes, 0)?;
        let mut position = ADDRESS_SIZE;
        while let Some(&byte) = bytes.get(position) {
            let is_here = |relocation: &&[u8; 4]| usize::from(relocation[1]) == position;
            let item = if let Some(relocation) = relocations.iter().find(is_here) {
                let addend = word_at(&bytes, position)?;
                position += ADDRESS_SIZE;
                self.relocated(relocation, addend)?
            } else {
                position += 1;
                Item {
                    size: 1,
                    value: format!("${byte:02X}"),
                }
            };

            let area = self.areas.get_mut(area).ok_or(DAMAGED)?;
            if area.is_absolute {
                return Err("bytes at a fixed address are not supported");
            }
            let end = offset + item.size;
            if end > area.size {
                return Err(DAMAGED);
            }
            area.items.insert(offset, item);
            offset = end;
        }
        Ok(())
    }

    fn relocated(&self, relocation: &[u8; 4], addend: usize) -> Outcome<Item> {
        let flags = relocation[0];
        let index = word_at(relocation, 2)?;

        let base = if flags & mode::OF_SYMBOL != 0 {
            match *self.symbols.get(index).ok_or(DAMAGED)? {
                ".__.ABS." => "0".to_owned(),
                name => checked_name(name)?.to_owned(),
            }
        } else if self.areas.get(index).ok_or(DAMAGED)?.is_absolute {
            "0".to_owned()
        } else {
            format!(".area{index}")
        };

        let is_high_byte = flags & mode::HIGH_BYTE == mode::HIGH_BYTE;
        let size = if is_high_byte {
            1
        } else {
            usize::from(flags & mode::EXTRA_BYTES) + 1
        };
        let address = format!("{base}{:+}", addend as i16);
        let value = match size {
            3.. => return Err(DAMAGED),
            _ if flags & mode::RELATIVE != 0 => format!("{address}-*-{size}"),
            2 => address,
            _ if is_high_byte => format!("(({address})>>8)&$FF"),
            _ => format!("({address})&$FF"),
        };
        Ok(Item { size, value })
    }

    /// The format has no mark at its end, but code does not end in reserved room.
    fn is_cut_short(&self) -> bool {
        let lacks_code = |area: &Area| {
            let last = area.items.last_key_value();
            let end = last.map_or(0, |(offset, item)| offset + item.size);
            section_of_area(area.name) == "code" && end < area.size
        };
        !self.bytes.is_empty() || self.areas.iter().any(lacks_code)
    }

    fn assembly(&self) -> String {
        let mut text = String::from(" pragma undefextern,nodollarlocal\n");
        for (name, value) in &self.constants {
            let _ = writeln!(text, " export {name}\n{name} equ ${value:04X}");
        }
        for (index, area) in self.areas.iter().enumerate() {
            if !area.is_absolute {
                area.write(index, &mut text);
            }
        }
        text
    }
}

impl Area<'_> {
    fn write(&self, index: usize, text: &mut String) {
        let _ = writeln!(
            text,
            " section {}\n.area{index}",
            section_of_area(self.name)
        );

        let mut labels = self.labels.clone();
        let mut offset = 0;
        loop {
            for name in labels.remove(&offset).unwrap_or_default() {
                let _ = writeln!(text, " export {name}\n{name}:");
            }
            if offset >= self.size {
                break;
            }

            if let Some(item) = self.items.get(&offset) {
                let directive = if item.size == 1 { "fcb" } else { "fdb" };
                let _ = writeln!(text, " {directive} {}", item.value);
                offset += item.size;
            } else {
                let next_item = self.items.range(offset..).next().map(|(&at, _)| at);
                let next_label = labels.range(offset..).next().map(|(&at, _)| at);
                let stops = next_item.into_iter().chain(next_label);
                let end = stops.fold(self.size, usize::min);
                let _ = writeln!(text, " rmb {}", end - offset);
                offset = end;
            }
        }

        // These lie within a word, or outside the area.
        for (offset, names) in labels {
            for name in names {
                let _ = writeln!(text, " export {name}\n{name} equ .area{index}+{offset}");
            }
        }
        text.push_str(" endsection\n");
    }
}
