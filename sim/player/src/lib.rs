//! A console that somebody plays: its states, recordings, saves and rewind. Bytes go in, and bytes
//! and events come out. Where files are kept, and when they are written, is the front end's
//! business.
//!
//! Internal to Rotor: nothing here is a stable interface. What it stores is, though: every later
//! release must open it, so each format has a version.

mod cartridge;
mod catalogue;
mod ledger;
mod machine;
mod play;
mod recorder;
mod save;
mod settle;
mod snapshot;

use anyhow::{Result, ensure};
pub use cartridge::{Bios, Cartridge};
pub use catalogue::{Catalogue, Sighting, title_name};
pub use ledger::Ledger;
pub use machine::Machine;
pub use play::{Event, Play};
pub use save::Save;
pub use snapshot::Snapshot;

/// A complaint of serde's, in words for whoever has the file.
fn explain(error: serde_json::Error) -> anyhow::Error {
    anyhow::Error::msg(rotor_wording::plain(error))
}

/// `name` is the file's, for the message.
fn refuse_newer(name: &str, version: u32, ours: u32) -> Result<()> {
    ensure!(
        version <= ours,
        "{name} is from a newer release: it has version {version}, and this reads version {ours}"
    );
    Ok(())
}
