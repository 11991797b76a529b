//! What players keep: states, recordings and saves. Every later release must open them, so each has
//! a version.

mod recorder;
mod saves;
mod snapshot;

use std::path::Path;

use anyhow::{Result, ensure};
pub use recorder::Recorder;
pub use saves::Saves;
pub use snapshot::Snapshot;

use crate::machine::Machine;

fn refuse_newer(path: &Path, version: u32, ours: u32) -> Result<()> {
    let name = path.display();
    ensure!(
        version <= ours,
        "{name} is from a newer release: it has version {version}, and this reads version {ours}"
    );
    Ok(())
}

/// What a cartridge's saves, states and captures are named. Later releases find them by it, so it
/// must never change.
pub fn file_stem(machine: &Machine) -> String {
    spell(&machine.title, &machine.cartridge.rom)
}

/// Uses only characters that every file system takes and keeps apart.
fn spell(title: &str, rom: &[u8]) -> String {
    if title.is_empty() {
        return format!("untitled_{:08x}", crc32fast::hash(rom));
    }
    let safe = |character: char| match character {
        'A'..='Z' | '0'..='9' => character.to_ascii_lowercase().to_string(),
        ' ' => "-".into(),
        _ => format!("_{:02x}", u32::from(character)),
    };
    title.chars().take(64).map(safe).collect()
}

#[test]
fn files_keep_the_names_that_version_1_gave_them() {
    assert_eq!(spell("NUMERIS OCT 2", &[]), "numeris-oct-2");
    assert_eq!(spell("../a-B", &[]), "_2e_2e_2f_61_2db");
    assert_eq!(spell(&"A".repeat(65), &[]), "a".repeat(64));
    // CRC-32's published check value.
    assert_eq!(spell("", b"123456789"), "untitled_cbf43926");
}
