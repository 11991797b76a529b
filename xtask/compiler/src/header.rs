//! The cartridge header: the bytes at address 0 by which the BIOS knows a cartridge, and from which
//! it draws the title screen. A C program describes it with pragmas.

use crate::source::Span;
use vectrex_spec::header::{END_OF_TEXT, MARK, TUNES};

/// Stands where the height of another line of the title would.
const END_OF_HEADER: u8 = 0;

pub struct Header {
    /// The year, or any four characters.
    pub copyright: Vec<u8>,
    pub music: Music,
    pub size: TitleSize,
    pub position: TitlePosition,
    pub title: Vec<u8>,
    /// The pragmas that set any of this.
    pub pragmas: Vec<Span>,
}

/// The tune that plays under the title.
pub enum Music {
    Address(u16),
    Label(String),
}

pub struct TitleSize {
    /// Negative for text that is the right way up.
    pub height: i8,
    pub width: i8,
}

pub struct TitlePosition {
    pub y: i8,
    pub x: i8,
}

impl Default for Header {
    /// As in CMOC.
    fn default() -> Self {
        Header {
            copyright: b"2015".to_vec(),
            music: Music::Address(TUNES[0]),
            size: TitleSize {
                height: -8,
                width: 80,
            },
            position: TitlePosition { y: 32, x: -86 },
            title: b"CMOC".to_vec(),
            pragmas: Vec::new(),
        }
    }
}

impl Header {
    /// The lines of assembly that give its bytes.
    pub fn assembly(&self) -> String {
        let mut copyright = MARK.to_vec();
        copyright.extend(&self.copyright);
        copyright.push(END_OF_TEXT);

        let music = match &self.music {
            Music::Address(address) => format!("${address:04X}"),
            Music::Label(label) => label.clone(),
        };

        let TitleSize { height, width } = self.size;
        let TitlePosition { y, x } = self.position;
        let mut title = vec![height as u8, width as u8, y as u8, x as u8];
        title.extend(&self.title);
        title.extend([END_OF_TEXT, END_OF_HEADER]);

        let mut text = line_of_bytes(&copyright);
        text += &format!("        fdb     {music}\n");
        text += &line_of_bytes(&title);
        text
    }
}

/// They are written as numbers, so that nothing in a title can be taken for assembly.
fn line_of_bytes(bytes: &[u8]) -> String {
    let numbers: Vec<_> = bytes.iter().map(|byte| format!("${byte:02X}")).collect();
    format!("        fcb     {}\n", numbers.join(","))
}
