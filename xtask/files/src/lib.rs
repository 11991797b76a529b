//! Reading files as people save them, and writing them whole or not at all. Every error names its
//! file.
//!
//! Internal to Rotor: nothing here is a stable interface. It can tell a file's kind, but knows
//! nothing of what the file means.

mod disk;
mod guard;
mod kind;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

pub use disk::Disk;
pub use guard::Guard;
pub use kind::{FileKind, has_extension};
pub use rotor_text::{Reader, decode};

/// A path as the user would type it from where they are.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here)
        .ok()
        .filter(|rest| !rest.as_os_str().is_empty())
        .unwrap_or(path)
        .display()
        .to_string()
}

/// Puts the action and the file in front of an error, as in "cannot write a.bin: No space left on
/// device".
pub fn cannot(action: &str, path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |cause| {
        io::Error::new(
            cause.kind(),
            format!("cannot {action} {}: {cause}", shown(path)),
        )
    }
}

/// Stops just past the limit, so that even an endless device is refused quickly.
pub fn read(path: &Path, most_mib: u64) -> io::Result<Vec<u8>> {
    let most_bytes = most_mib << 20;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(most_bytes + 1).read_to_end(&mut bytes))
        .map_err(cannot("read", path))?;

    if bytes.len() as u64 > most_bytes {
        let message = format!("{} is larger than {most_mib} MiB", shown(path));
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}

/// A file that replaces its old self only on [`commit`](Output::commit).
pub struct Output {
    path: PathBuf,
    file: File,
    /// None for a device or a pipe, which must not be replaced.
    temporary: Option<AtomicWriteFile>,
}

impl Output {
    pub fn create(path: &Path) -> io::Result<Self> {
        let open = || {
            if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
                return Ok((File::options().write(true).open(path)?, None));
            }
            // Writing through a link keeps the link.
            let temporary = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
            Ok((temporary.as_file().try_clone()?, Some(temporary)))
        };
        let (file, temporary) = open().map_err(cannot("write", path))?;
        Ok(Output {
            path: path.into(),
            file,
            temporary,
        })
    }

    /// A handle for an encoder to own.
    pub fn file(&self) -> io::Result<File> {
        self.file.try_clone().map_err(cannot("write", &self.path))
    }

    /// The context for an encoder's error.
    pub fn failure(&self) -> String {
        format!("cannot write {}", shown(&self.path))
    }

    pub fn commit(self) -> io::Result<PathBuf> {
        self.temporary
            .map_or(Ok(()), AtomicWriteFile::commit)
            .map_err(cannot("write", &self.path))?;
        Ok(self.path)
    }
}

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let mut output = Output::create(path)?;
    output
        .file
        .write_all(bytes.as_ref())
        .map_err(cannot("write", path))?;
    output.commit().map(drop)
}

/// Writes a product of a build, and makes its folder. A file that already holds these bytes is left
/// alone, so that nothing is rebuilt for it.
pub fn update(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    if path.is_file() && std::fs::read(path).is_ok_and(|present| present == bytes.as_ref()) {
        return Ok(());
    }
    create_parent(path)?;
    write(path, bytes)
}

/// Makes the folder that is to hold this file.
pub fn create_parent(path: &Path) -> io::Result<()> {
    path.parent()
        .map_or(Ok(()), std::fs::create_dir_all)
        .map_err(cannot("write", path))
}

/// Writes to standard output. Unlike `print!`, it returns an error for a closed pipe or a full
/// disk.
pub fn print(bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes.as_ref())
        .and_then(|()| out.flush())
        .map_err(cannot("write to", Path::new("standard output")))
}
