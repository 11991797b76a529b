//! Playing ROTOR.

use anyhow::Result;
pub use rotor_levels::{GameMode, Number, Player, Screen, stick};
use rotor_puzzle::{Level, Playable};

pub fn bundled_levels() -> Result<Vec<Playable>> {
    let mut levels = Vec::new();
    for file in crate::level_files("rotor")? {
        levels.push(Playable::from_stored(&Level::parse(&file.bytes)?)?);
    }
    Ok(levels)
}
