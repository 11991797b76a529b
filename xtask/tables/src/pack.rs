//! A cartridge's levels as the one table that `cart/lib/pack.h` describes.

use crate::{TEXT_END, bios_text};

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
    bytes.resize(TEXT_BYTES, TEXT_END);
    bytes
}
