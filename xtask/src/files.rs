//! The checkout's files, and those that the user names.

use std::io;
use std::path::{Path, PathBuf};

pub use rotor_files::{shown, update};
use rotor_rom::DataFile;

/// A path within the checkout.
pub fn project(path: &str) -> PathBuf {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    here.parent().unwrap_or(here).join(path)
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    rotor_files::read(path, DataFile::MOST_MIB)
}
