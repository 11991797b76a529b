//! A project's data files, and what is built from them.

use std::path::{Path, PathBuf};
use std::{fs, io};

pub use rotor_files::{Guard, Kind, shown};

use crate::Error;

/// No level, picture or ROM has reason to be larger.
const MOST_MIB: u64 = 1;

pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    Ok(rotor_files::read(path, MOST_MIB)?)
}

pub fn read_text(path: &Path) -> Result<String, Error> {
    Ok(rotor_files::decode(&read(path)?))
}

/// Makes the file's folder. A file that already holds these bytes is left alone, so that nothing is
/// rebuilt for it.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Error> {
    if path.is_file() && fs::read(path).is_ok_and(|present| present == contents.as_ref()) {
        return Ok(());
    }
    rotor_files::create_parent(path)?;
    Ok(rotor_files::write(path, contents)?)
}

/// What a folder holds whose name has this ending, in any letter case, in the order of the names.
/// Hidden files, which editors and macOS leave about, are passed over.
pub fn list(folder: &Path, ending: &str) -> Result<Vec<PathBuf>, Error> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let entries = entries.map_err(rotor_files::cannot("read", folder))?;
    let wanted = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        name.ends_with(ending) && !name.starts_with('.')
    };
    let mut paths = Vec::from_iter(entries.into_iter().filter(wanted).map(|entry| entry.path()));
    paths.sort();
    Ok(paths)
}
