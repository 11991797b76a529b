//! Reads the cartridge header, as the BIOS does before it starts a game.

use vectrex_spec::header::{END_OF_TEXT, FIRST_TITLE_LINE, LINE_HEADING, MARK, YEAR_END};

/// Stands in the place of a line's height, after the last line.
const END_OF_TITLE: u8 = 0;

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
        "the ROM ends inside the header, whose title lines must each end with $80 and be followed \
         by $00"
    )]
    Unfinished,
}

impl Header {
    /// Reads the header at the start of the [boot bank](vectrex_emulator::Banking::boot_bank).
    pub fn parse(bank: &[u8]) -> Result<Self, HeaderError> {
        let byte_at = |offset: usize| bank.get(offset).copied().ok_or(HeaderError::Unfinished);

        if !bank.starts_with(MARK) {
            return Err(HeaderError::Missing);
        }
        if byte_at(YEAR_END)? != END_OF_TEXT {
            return Err(HeaderError::Year);
        }

        let mut title = Vec::new();
        let mut offset = FIRST_TITLE_LINE;
        while byte_at(offset)? != END_OF_TITLE {
            let bytes = bank.iter().copied().skip(offset + LINE_HEADING);
            let line: String = bytes.take_while(u8::is_ascii).map(char::from).collect();
            offset += title_line_size(&line);
            title.push(line);
        }

        let entry = u16::try_from(offset + 1).map_err(|_| HeaderError::Unfinished)?;
        Ok(Header { title, entry })
    }
}

/// The bytes that a line of the title takes in the header, with its heading and its terminator.
pub(crate) fn title_line_size(text: &str) -> usize {
    LINE_HEADING + text.len() + 1
}
