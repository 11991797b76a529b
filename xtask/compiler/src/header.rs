//! The cartridge header, and the code that runs between it and `main`.

use crate::source::Span;
use std::fmt::Write;
use vectrex_spec::header::{END_OF_TEXT, MARK, TUNES};

pub enum Music {
    Address(u16),
    Label(String),
}

pub struct Header {
    pub copyright: Vec<u8>,
    pub music: Music,
    /// Height, then width.
    pub size: [u8; 2],
    /// y, then x.
    pub position: [u8; 2],
    pub title: Vec<u8>,
    /// The pragmas that set any of this.
    pub pragmas: Vec<Span>,
}

impl Default for Header {
    /// As in CMOC.
    fn default() -> Self {
        let (size, position) = ([-8i8 as u8, 80], [32, -86i8 as u8]);
        Header {
            copyright: b"2015".to_vec(),
            music: Music::Address(TUNES[0]),
            size,
            position,
            title: b"CMOC".to_vec(),
            pragmas: Vec::new(),
        }
    }
}

const COPY_DATA: &str = "        ldu     #s_rwdata_load
        ldx     #s_rwdata
        bra     .copy_test
.copy   lda     ,u+
        sta     ,x+
.copy_test
        cmpx    #s_rwdata+l_rwdata
        bne     .copy
";

const CLEAR_DATA: &str = "        ldx     #s_bss+l_bss
        clra
        bra     .clear_test
.clear  sta     ,-x
.clear_test
        cmpx    #s_bss
        bne     .clear
";

impl Header {
    /// The `start` section. `may_have` tells whether the program can have another section.
    pub fn start_up(&self, may_have: impl Fn(&str) -> bool) -> String {
        let list = |parts: &[&[u8]]| {
            parts
                .concat()
                .iter()
                .map(|byte| format!("${byte:02X}"))
                .collect::<Vec<_>>()
                .join(",")
        };
        let music = match &self.music {
            Music::Address(address) => format!("${address:04X}"),
            Music::Label(label) => label.clone(),
        };
        let mut text = String::from("        section start\ncartridge_header\n");
        let _ = writeln!(
            text,
            "        fcb     {}",
            list(&[MARK, &self.copyright, &[END_OF_TEXT]])
        );
        let _ = writeln!(text, "        fdb     {music}");
        let _ = writeln!(
            text,
            "        fcb     {}",
            list(&[&self.size, &self.position, &self.title, &[END_OF_TEXT, 0]])
        );
        text.push_str("program_start\n");
        text.extend(may_have("rwdata").then_some(COPY_DATA));
        text.extend(may_have("bss").then_some(CLEAR_DATA));
        text + "        jsr     _main\n.ended  bra     .ended\n        endsection\n"
    }
}
