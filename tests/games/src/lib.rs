//! Players for the built cartridges, which see only what the beam drew and touch only the
//! controller.
//!
//! Variables aim the same tests elsewhere: `ROTOR_TEST_ROMS` names a folder of `GAME.bin` files to
//! play in place of the embedded ones, `ROTOR_TEST_BIOS` names a BIOS, and `ROTOR_TEST_FRAME`
//! allows a slower build's frames more cycles.

mod cabinet;
pub mod glyphs;
pub mod mame;
pub mod rotor;

use std::path::{Path, PathBuf};

pub use cabinet::{Cabinet, from_hex};

/// A path within the checkout.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}
