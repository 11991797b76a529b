//! What players keep: states, recordings and saves. Every later release must open them, so each has
//! a version.
//!
//! This is their logic and their bytes. Where they are kept is for `library` and `save_file`.

mod catalogue;
mod ledger;
mod recorder;
mod save;
mod settle;
mod snapshot;

use anyhow::{Result, ensure};
pub use catalogue::{Catalogue, Sighting, title_name};
pub use ledger::Ledger;
pub use recorder::Recorder;
pub use save::Save;
pub use snapshot::Snapshot;

/// `name` is the file's, for the message.
fn refuse_newer(name: &str, version: u32, ours: u32) -> Result<()> {
    ensure!(
        version <= ours,
        "{name} is from a newer release: it has version {version}, and this reads version {ours}"
    );
    Ok(())
}
