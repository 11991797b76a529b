//! The cartridge header, which the BIOS reads before it starts a game.

use vectrex_spec::header::{END_OF_TEXT, FIRST_TITLE_LINE, LINE_HEADING, MARK, YEAR_END};

/// What a cartridge says about itself.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// The lines of the title screen, as Latin-1.
    pub title: Vec<String>,
    /// The address of the first instruction.
    pub entry: u16,
}

/// Why the BIOS would not start a cartridge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HeaderError {
    /// The first six bytes are wrong.
    #[error("it does not start with the cartridge header `g GCE `")]
    Missing,
    /// Byte 10 is wrong.
    #[error("the header's year is not followed by $80 at offset 10")]
    Year,
    /// The ROM ends before the code starts.
    #[error(
        "the ROM ends inside the header, whose title lines must each end with $80 and be followed by $00"
    )]
    Unfinished,
}

impl Header {
    /// Reads the header at the start of the [boot bank](vectrex_emulator::Banking::boot_bank).
    pub fn parse(bank: &[u8]) -> Result<Self, HeaderError> {
        if !bank.starts_with(MARK) {
            return Err(HeaderError::Missing);
        }
        if *bank.get(YEAR_END).ok_or(HeaderError::Unfinished)? != END_OF_TEXT {
            return Err(HeaderError::Year);
        }
        let (mut title, mut at) = (Vec::new(), FIRST_TITLE_LINE);
        while *bank.get(at).ok_or(HeaderError::Unfinished)? != 0 {
            let rest = bank
                .get(at + LINE_HEADING..)
                .ok_or(HeaderError::Unfinished)?;
            let line: String = rest
                .iter()
                .copied()
                .take_while(u8::is_ascii)
                .map(char::from)
                .collect();
            at += LINE_HEADING + line.len() + 1;
            title.push(line);
        }
        Ok(Header {
            title,
            entry: u16::try_from(at + 1).map_err(|_| HeaderError::Unfinished)?,
        })
    }
}
