//! A cartridge's levels as the one table that `cart/lib/pack.h` describes.

use vectrex_spec::header::END_OF_TEXT;

use crate::bios_text;

/// A title or an author, with the byte that ends it.
const TEXT_BYTES: usize = Pack::LONGEST_TEXT + 1;
/// The count, the identity, the title and the author.
const HEADING_BYTES: usize = 3 + 2 * TEXT_BYTES;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pack {
    /// In the BIOS's font, as is `author`. The levels that come with a game have no title.
    pub title: String,
    pub author: String,
    /// Each level's bytes, in its game's own form.
    pub levels: Vec<Vec<u8>>,
    /// What makes each level the puzzle that it is. Records outlast a change to anything else.
    pub puzzles: Vec<Vec<u8>>,
}

/// What a manual says of a level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub name: String,
    pub lesson: String,
    /// Each with its key in a level's file.
    pub numbers: Vec<(&'static str, u16)>,
}

impl Pack {
    pub const LONGEST_TEXT: usize = 20;
    /// What a game leaves free after its header, for a line of title and one of author.
    pub const HEADER_ROOM: usize = 56;

    /// What tells this pack's records from another's in a save chip. It is 0 only for the levels
    /// that come with a game, whose records outlast a change to them.
    pub fn identity(&self) -> u16 {
        if self.title.is_empty() {
            return 0;
        }
        let checksum = crc32fast::hash(&self.puzzles.concat());
        (checksum % u32::from(u16::MAX)) as u16 + 1
    }

    /// Finds a pack's table by its title and author, since its place differs between releases. Gives
    /// the ROM from the start of each level on.
    pub fn levels_in<'a>(rom: &'a [u8], title: &str, author: &str) -> Option<Vec<&'a [u8]>> {
        let credits = [text_field(title), text_field(author)].concat();
        let mut headings = rom.windows(HEADING_BYTES);
        let table = &rom[headings.rposition(|heading| heading.ends_with(&credits))?..];

        let (starts, _) = table[HEADING_BYTES..].as_chunks();
        let starts = starts.get(..usize::from(table[0]))?.iter();
        starts
            .map(|&start| table.get(usize::from(u16::from_be_bytes(start))..))
            .collect()
    }

    /// The caller has checked the count and the size against its game's limits.
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = vec![self.levels.len() as u8];
        bytes.extend(self.identity().to_be_bytes());
        bytes.extend(text_field(&self.title));
        bytes.extend(text_field(&self.author));

        let mut start = HEADING_BYTES + size_of::<u16>() * self.levels.len();
        for level in &self.levels {
            bytes.extend((start as u16).to_be_bytes());
            start += level.len();
        }

        bytes.extend(self.levels.concat());
        bytes
    }
}

fn text_field(text: &str) -> Vec<u8> {
    let text: String = text.chars().take(Pack::LONGEST_TEXT).collect();
    let mut bytes = match text.as_str() {
        "" => Vec::new(),
        text => bios_text(text),
    };
    bytes.resize(TEXT_BYTES, END_OF_TEXT);
    bytes
}
