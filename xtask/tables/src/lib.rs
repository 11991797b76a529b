//! Levels as the bytes that the cartridges read. A build links them into a game, and `rotor pack`
//! puts others in their place, so this knows nothing of the compiler.
//!
//! Internal to Rotor: nothing here is a stable interface.

pub mod labyrinth;
mod pack;
pub mod rotor;
mod seal;
pub mod timewaste;

use vectrex_spec::header::END_OF_TEXT;

pub use pack::{Pack, Summary};
pub use seal::{SEAL, seal, sum_of_bytes};

/// The texts that follow one another from the start of `bytes`, without their padding.
fn texts_in(bytes: &[u8]) -> impl Iterator<Item = String> {
    let texts = bytes.split(|&byte| byte == END_OF_TEXT);
    texts.map(|text| String::from_utf8_lossy(text).trim().to_owned())
}

/// Text as the BIOS takes it: padded to the three characters that it prints safely, and ended.
pub fn bios_text(text: &str) -> Vec<u8> {
    format!("{text:^3}").bytes().chain([END_OF_TEXT]).collect()
}
