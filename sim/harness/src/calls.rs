//! A cartridge's calls into the BIOS, and the text that they print.

use std::fmt;

use vectrex_emulator::Probe;
use vectrex_emulator::cpu::Registers;
use vectrex_spec::entries::{Argument, Entry, TextSource, entry};

use crate::symbols::Symbols;

const STRING_POINTER: u16 = 0xC82C;
/// Limits for a string or a list that has lost its terminator.
const LONGEST_TEXT: u16 = 255;
const LONGEST_LIST: usize = 64;

/// A string printed through the BIOS.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Text {
    /// The bytes as Latin-1, so the BIOS's icons ($60-$6F) read as lower-case letters.
    pub text: String,
    /// The position that the call gave, in steps of 127 units from where the beam was, usually the
    /// centre. `Print_Str` takes none, and reports that of a `Moveto` just before it.
    pub y: i8,
    /// See `y`.
    pub x: i8,
}

/// One jump from the cartridge into the system ROM.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Call {
    /// The entry's usual name, or None if the address is not an entry.
    pub name: Option<&'static str>,
    /// The registers on arrival. PC is the entry's address.
    pub registers: Registers,
    /// The address of the instruction that made the call.
    pub from: u16,
    /// Cycles since power-on.
    pub cycle: u64,
    /// The (y, x) that the entry takes, from D or from memory.
    pair: Option<(i8, i8)>,
    /// What it prints.
    pub texts: Vec<Text>,
}

impl Call {
    pub(crate) fn new(probe: Probe<'_>, from: u16, previous: Option<&Call>) -> Self {
        let registers = *probe.registers();
        let called = entry(registers.pc);
        let name = called.map(|called| called.name);
        let arguments = called.map(|called| called.arguments);
        let mut call = Call {
            name,
            registers,
            from,
            cycle: probe.cycle(),
            pair: None,
            texts: Vec::new(),
        };
        for argument in arguments.unwrap_or_default() {
            match *argument {
                Argument::Pair => call.pair = Some(pair(registers.d())),
                Argument::PairAtX => call.pair = Some(pair(probe.peek16(registers.x))),
                Argument::Prints(layout) => {
                    let moved = previous
                        .filter(|call| call.name.is_some_and(|name| name.starts_with("Moveto")));
                    call.texts = texts(
                        probe,
                        layout,
                        moved.and_then(|call| call.pair).unwrap_or_default(),
                    );
                }
                _ => {}
            }
        }
        call
    }

    /// As in `Draw_VLp_b list=ship scale=16`.
    pub(crate) fn write(&self, out: &mut impl fmt::Write, symbols: &Symbols) -> fmt::Result {
        let Registers {
            a, b, x, y, u, pc, ..
        } = self.registers;
        let Some(&Entry {
            name, arguments, ..
        }) = entry(pc)
        else {
            return write!(out, "${pc:04X} (not an entry)");
        };
        out.write_str(name)?;
        for argument in arguments {
            match *argument {
                Argument::A(name) => write!(out, " {name}={a}")?,
                Argument::B(name) => write!(out, " {name}={b}")?,
                Argument::D(name) => write!(out, " {name}=${a:02X}{b:02X}")?,
                Argument::X(name) => write!(out, " {name}={}", symbols.describe(x))?,
                Argument::Y(name) => write!(out, " {name}={}", symbols.describe(y))?,
                Argument::U(name) => write!(out, " {name}={}", symbols.describe(u))?,
                Argument::Pair | Argument::PairAtX => {
                    let (y, x) = self.pair.unwrap_or_default();
                    write!(out, " y={y} x={x}")?;
                }
                Argument::Prints(_) => {
                    self.texts
                        .iter()
                        .try_for_each(|Text { text, y, x }| write!(out, " y={y} x={x} {text:?}"))?;
                }
            }
        }
        Ok(())
    }
}

fn pair(word: u16) -> (i8, i8) {
    ((word >> 8) as i8, word as i8)
}

fn text(probe: Probe<'_>, address: u16, (y, x): (i8, i8)) -> Text {
    let bytes = (0..LONGEST_TEXT).map(|offset| probe.peek(address.wrapping_add(offset)));
    Text {
        text: bytes.take_while(u8::is_ascii).map(char::from).collect(),
        y,
        x,
    }
}

fn texts(probe: Probe<'_>, layout: TextSource, beam: (i8, i8)) -> Vec<Text> {
    let mut address = probe.registers().u;
    match layout {
        TextSource::Here => vec![text(probe, address, beam)],
        TextSource::HereFromRam => vec![text(probe, probe.peek16(STRING_POINTER), beam)],
        TextSource::PositionInD => vec![text(probe, address, pair(probe.registers().d()))],
        TextSource::PositionInY => vec![text(probe, address, pair(probe.registers().y))],
        TextSource::Record { size, list } => {
            // Of the entries that take a list, only Print_List prints its first record without
            // looking.
            let unchecked = !list
                || entry(probe.registers().pc).is_some_and(|called| called.name == "Print_List");
            let mut texts = Vec::new();
            while (texts.is_empty() && unchecked)
                || (list && probe.peek(address) != 0 && texts.len() < LONGEST_LIST)
            {
                let position = pair(probe.peek16(address.wrapping_add(size)));
                let record = text(probe, address.wrapping_add(size + 2), position);
                address = address.wrapping_add(size + 3 + record.text.len() as u16);
                texts.push(record);
            }
            texts
        }
    }
}
