//! What players keep: states, recordings and saves. Every later release must open them, so each has a version.

mod saves;
mod snapshot;

pub use saves::Saves;
pub use snapshot::Snapshot;

use crate::machine::Machine;

/// A file name that only cartridges of this title have, and that every file system takes.
pub fn file_stem(machine: &Machine) -> String {
    if machine.title.is_empty() {
        return format!("untitled_{:08x}", crc32fast::hash(&machine.cartridge.rom));
    }
    let spell = |character: char| match character {
        'A'..='Z' | '0'..='9' => character.to_ascii_lowercase().to_string(),
        ' ' => "-".into(),
        _ => format!("_{:02x}", u32::from(character)),
    };
    machine.title.chars().take(64).map(spell).collect()
}
