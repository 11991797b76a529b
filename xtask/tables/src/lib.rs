//! Levels as the bytes that the cartridges read. A build links them into a game, and `rotor pack`
//! puts others in their place, so this knows nothing of the compiler.
//!
//! Internal to Rotor: nothing here is a stable interface.

pub mod labyrinth;
mod pack;
pub mod rotor;
pub mod timewaste;

pub use pack::Pack;

/// What ends text for the BIOS.
pub const TEXT_END: u8 = 0x80;

/// Text as the BIOS takes it: padded to the three characters that it prints safely, and ended.
pub fn bios_text(text: &str) -> Vec<u8> {
    format!("{text:^3}").bytes().chain([TEXT_END]).collect()
}
