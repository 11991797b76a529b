//! Reading and writing files, with errors that name them.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::Error;

/// A path as the user would type it from where they are.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

fn failure(action: &str, path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::Unavailable(format!("cannot {action} {}: {error}", shown(path)))
}

/// Reads a data file. It stops one byte past 1 MiB, so that its parser can refuse even an endless one.
pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let limit = rotor_puzzle::MAX_FILE_BYTES as u64 + 1;
    File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)).map_err(failure("read", path))?;
    Ok(bytes)
}

/// Replaces a file atomically, making its folder. A file that already holds these bytes is left alone.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Error> {
    let contents = contents.as_ref();
    if path.is_file() && fs::read(path).is_ok_and(|present| present == contents) {
        return Ok(());
    }
    let replace = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(contents)?;
        file.commit()
    };
    replace().map_err(failure("write", path))
}

/// What a folder holds whose name has this ending, in any letter case, in the order of the names.
/// Hidden files, which editors and macOS leave about, are passed over.
pub fn list(folder: &Path, ending: &str) -> Result<Vec<PathBuf>, Error> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let wanted = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        name.ends_with(ending) && !name.starts_with('.')
    };
    let mut paths =
        Vec::from_iter(entries.map_err(failure("read", folder))?.into_iter().filter(wanted).map(|e| e.path()));
    paths.sort();
    Ok(paths)
}
