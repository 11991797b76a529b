//! The header at the start of a cartridge, which the BIOS reads before it starts the game.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 6 | `MARK` |
//! | 4 + 1 | The year, and `END_OF_TEXT` |
//! | 2 | The address of the title's tune |
//! | For each line of the title | Height, width, y, x, its text, and `END_OF_TEXT` |
//! | 1 | Zero. The first instruction follows |

/// In the BIOS's font, `g` is the copyright sign.
pub const MARK: &[u8] = b"g GCE ";
/// The BIOS looks for the end of the year at a fixed address.
pub const YEAR_LENGTH: usize = 4;
pub const YEAR_END: usize = MARK.len() + YEAR_LENGTH;
pub const TUNE: usize = YEAR_END + 1;
pub const FIRST_TITLE_LINE: usize = TUNE + 2;
/// What a line of the title has before its text.
pub const LINE_HEADING: usize = 4;
pub const END_OF_TEXT: u8 = 0x80;

/// The addresses of the BIOS's own tunes.
pub const TUNES: [u16; 13] = [
    0xFD0D, 0xFD1D, 0xFD81, 0xFDD3, 0xFE38, 0xFE76, 0xFEC6, 0xFEF8, 0xFF26, 0xFF44, 0xFF62, 0xFF7A,
    0xFF8F,
];

/// Whether the BIOS takes this for a cartridge.
pub fn is_at_start_of(image: &[u8]) -> bool {
    image.starts_with(MARK) && image.get(YEAR_END) == Some(&END_OF_TEXT)
}
