//! A console that somebody plays: its states, recordings, saves and rewind. Bytes go in, and bytes
//! and events come out. Where files are kept, and when they are written, is the front end's
//! business.
//!
//! Internal to Rotor: nothing here is a stable interface. What it stores is, though: every later
//! release must open it, so each format has a version.

mod buzz;
mod cartridge;
mod catalogue;
mod frame_timer;
mod input;
mod known;
mod lasting;
mod ledger;
mod machine;
mod missing_device;
mod play;
mod recorder;
mod save;
mod settle;
mod snapshot;
mod sound_queue;

use anyhow::{Result, ensure};
pub use buzz::Buzz;
pub use cartridge::{Bios, Cartridge, is_a_bios};
pub use catalogue::{Catalogue, Sighting, title_name};
pub use frame_timer::times_its_own_frames;
pub use input::{Latch, deflection};
pub use known::options_for;
pub use lasting::lasting_memory;
pub use ledger::{Ledger, high_score};
pub use machine::{Machine, crash_message, lock_up_message};
pub use missing_device::{missing_device, missing_device_note};
pub use play::{Event, Play};
pub use save::Save;
pub use snapshot::Snapshot;
pub use sound_queue::SoundQueue;

/// A complaint of serde's, in words for whoever has the file.
fn explain(error: serde_json::Error) -> anyhow::Error {
    anyhow::Error::msg(rotor_wording::reworded(error))
}

/// `name` is the file's, for the message.
fn refuse_newer(name: &str, version: u32, ours: u32) -> Result<()> {
    ensure!(
        version <= ours,
        "{name} is from a newer release: it has version {version}, and this reads version {ours}"
    );
    Ok(())
}
