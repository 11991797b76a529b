//! A console, and what was put into it.

use vectrex_harness::{Header, Script, Session};

use crate::cartridge::{Bios, Cartridge};

const SYSTEM_ROM: u16 = 0xE000;

pub struct Machine {
    pub cartridge: Cartridge,
    /// See [`title_of`](Self::title_of).
    pub title: String,
    pub bios: Bios,
    pub session: Session,
    /// Whether it came from a state or a recording, and not from power-on.
    pub resumed: bool,
    /// The input to play first: what a recording holds, or `--script`.
    pub script: Option<Script>,
}

impl Machine {
    /// The header's title lines, joined by single spaces.
    pub fn title_of(header: &Header) -> String {
        let words = header.title.iter().flat_map(|line| line.split_whitespace());
        words.collect::<Vec<_>>().join(" ")
    }

    /// Why the CPU has stopped for good, if it has.
    pub fn lock_up(&self) -> Option<String> {
        let address = self.session.locked_up_at()?;
        Some(if address >= SYSTEM_ROM && self.bios.is_ours {
            format!(
                "the cartridge jumped to ${address:04X} in the system ROM, which the free BIOS does not provide \
                 (the original has Mine Storm there); try --bios FILE"
            )
        } else {
            format!(
                "the CPU locked up on an illegal opcode at {}",
                self.session.describe(address)
            )
        })
    }
}
