//! Playing ROTOR.

use anyhow::Result;
pub use rotor_levels::{GameMode, Number, Player, ResultCard, Screen, stick};
use rotor_puzzle::{Level, Playable};

pub fn bundled_levels() -> Result<Vec<Playable>> {
    levels_in("cart/rotor/levels")
}

pub fn tutorial_levels() -> Result<Vec<Playable>> {
    levels_in("cart/rotor/tutorial")
}

fn levels_in(folder: &str) -> Result<Vec<Playable>> {
    let mut levels = Vec::new();
    for file in crate::files_in(folder)? {
        levels.push(Playable::from_stored(&Level::parse(&file.bytes)?)?);
    }
    Ok(levels)
}
