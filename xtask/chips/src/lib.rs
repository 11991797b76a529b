//! Memory chips, and a ROM's image for one.
//!
//! Internal to Rotor. It reads no file and knows nothing of how a ROM is built, so `rotor` needs no
//! compiler for it.

mod formats;
mod names;

pub use formats::{Checksums, Format};
pub use names::Part;

const KIB: usize = 1024;
const ERASED: u8 = 0xFF;
/// The 6809 sees this much of a plain cartridge.
const WINDOW: usize = 32 * KIB;

/// A family of chips with one size and pinout.
#[derive(Debug, PartialEq, Eq)]
pub struct Chip {
    pub name: &'static str,
    pub size: usize,
    /// What to know before putting it on a board.
    pub wiring: &'static str,
    /// Whether it has software write protection, which must be lifted.
    pub is_protected: bool,
    /// Its names in minipro. The first is for when the maker is not given.
    devices: &'static [&'static str],
}

pub const CHIPS: [Chip; 7] = [
    Chip {
        name: "2764",
        size: 8 * KIB,
        wiring: "tie pins 1 and 27 high",
        is_protected: false,
        devices: &["2764@DIP28", "M2764A@DIP28"],
    },
    Chip {
        name: "27128",
        size: 16 * KIB,
        wiring: "pin 26 is A13; tie pins 1 and 27 high",
        is_protected: false,
        devices: &["27128@DIP28", "M27128A@DIP28"],
    },
    Chip {
        name: "27C256",
        size: 32 * KIB,
        wiring: "pin 27 is A14; tie pin 1 high",
        is_protected: false,
        devices: &["M27C256B@DIP28", "AT27C256R@DIP28"],
    },
    Chip {
        name: "27C512",
        size: 64 * KIB,
        wiring: "pin 1 is A15: tie it high, or to PB6 for a 64 KiB game",
        is_protected: false,
        devices: &["M27C512@DIP28", "W27C512@DIP28"],
    },
    Chip {
        name: "28C256",
        size: 32 * KIB,
        wiring: "pin 1 is A14 and pin 27 is /WE, so it does not work in a 27C256's socket",
        is_protected: true,
        devices: &["AT28C256"],
    },
    Chip {
        name: "SST39SF010A",
        size: 128 * KIB,
        wiring: "32 pins; tie /WE high, and leave no address pin floating",
        is_protected: false,
        devices: &["SST39SF010A"],
    },
    Chip {
        name: "SST39SF020A",
        size: 256 * KIB,
        wiring: "32 pins; tie /WE high, and leave no address pin floating",
        is_protected: false,
        devices: &["SST39SF020A"],
    },
];

fn list(chips: impl Iterator<Item = &'static Chip>) -> String {
    chips.map(|chip| chip.name).collect::<Vec<_>>().join(", ")
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChipError {
    #[error("`{0}` is not a chip that we know: choose one of {known}", known = list(CHIPS.iter()))]
    Unknown(String),
    #[error("the ROM has {size} bytes, and a {chip} holds {capacity}: {}", suggestion(*size))]
    TooLarge {
        size: usize,
        chip: &'static str,
        capacity: usize,
    },
}

fn suggestion(size: usize) -> String {
    match list(CHIPS.iter().filter(|chip| chip.size >= size)) {
        none if none.is_empty() => "it fits no chip that we know".to_owned(),
        chips => format!("it fits these: {chips}"),
    }
}

impl Chip {
    /// The ROM padded with $FF to a power of two and repeated to fill the chip, so that it works
    /// however spare address pins are tied.
    pub fn image(&self, rom: &[u8]) -> Result<Vec<u8>, ChipError> {
        let used = rom
            .iter()
            .rposition(|&byte| byte != ERASED)
            .map_or(0, |last| last + 1);
        // Padding may go, but not from a banked ROM, whose last bank is the one that starts.
        let size = if rom.len() <= WINDOW { used } else { rom.len() };
        if size > self.size {
            return Err(ChipError::TooLarge {
                size,
                chip: self.name,
                capacity: self.size,
            });
        }
        let mut copy = rom[..size].to_vec();
        copy.resize(rom.len().next_power_of_two().min(self.size), ERASED);
        Ok(copy.repeat(self.size / copy.len()))
    }
}
