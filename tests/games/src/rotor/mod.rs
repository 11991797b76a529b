//! Playing ROTOR.

mod player;
mod screen;

use std::path::PathBuf;

use anyhow::Result;
pub use player::{Mode, Player, stick};
use rotor_puzzle::{Level, Playable};
use rotor_rom::files;
pub use screen::{Number, Screen};

/// Level files that hold their deals.
pub fn load_levels(paths: &[PathBuf]) -> Result<Vec<Playable>> {
    paths
        .iter()
        .map(|path| Ok(Playable::from_stored(&Level::parse(&files::read(path)?)?)?))
        .collect()
}

pub fn bundled_levels() -> Result<Vec<Playable>> {
    load_levels(&files::list(&crate::project("cart/rotor/levels"), ".toml")?)
}
