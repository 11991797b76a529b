//! Reading files within limits, writing them whole or not at all, and the folders that are ours.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use directories::ProjectDirs;

/// No file that we read has reason to be larger.
const MOST_BYTES: u64 = 32 << 20;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
    let length = read.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(length as u64 <= MOST_BYTES, "{} is too large: it has over {} MiB", path.display(), MOST_BYTES >> 20);
    Ok(bytes)
}

/// Takes UTF-8, UTF-16 or Latin-1, with or without a byte order mark.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(vectrex_asm::decode_text(&read(path)?))
}

/// A file that replaces its old self only on [`commit`](Output::commit).
pub struct Output {
    path: PathBuf,
    file: File,
    /// None for a device or a pipe, which must not be replaced.
    temporary: Option<AtomicWriteFile>,
}

impl Output {
    pub fn create(path: &Path) -> Result<Self> {
        let open = || -> io::Result<_> {
            if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
                return Ok((File::options().write(true).open(path)?, None));
            }
            // Writing through a link keeps the link.
            let temporary = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
            Ok((temporary.as_file().try_clone()?, Some(temporary)))
        };
        let (file, temporary) = open().with_context(|| cannot_write(path))?;
        Ok(Output { path: path.into(), file, temporary })
    }

    /// A handle for an encoder to own.
    pub fn file(&self) -> Result<File> {
        self.file.try_clone().with_context(|| self.failure())
    }

    /// The context for an error in writing it.
    pub fn failure(&self) -> String {
        cannot_write(&self.path)
    }

    pub fn commit(self) -> Result<PathBuf> {
        self.temporary.map_or(Ok(()), AtomicWriteFile::commit).with_context(|| cannot_write(&self.path))?;
        Ok(self.path)
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut output = Output::create(path)?;
    output.file.write_all(bytes.as_ref()).with_context(|| cannot_write(path))?;
    output.commit().map(drop)
}

/// Writes to standard output. Unlike `print!`, it returns an error for a closed pipe or a full disk.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes.as_ref()).and_then(|()| out.flush()).context("cannot write to standard output")
}

fn our_folder(platform: impl Fn(&ProjectDirs) -> &Path) -> Result<PathBuf> {
    let chosen = std::env::var_os("ROTOR_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    let folder = chosen.or_else(|| Some(platform(&ProjectDirs::from("", "", "rotor")?).into()));
    folder.context("there is no home folder: set ROTOR_HOME to a folder for saves and settings")
}

pub fn settings_path() -> Result<PathBuf> {
    Ok(our_folder(ProjectDirs::config_dir)?.join("settings.toml"))
}

/// A file in a folder under the platform's data folder.
pub fn data_path(folder: &str, name: &str) -> Result<PathBuf> {
    Ok(our_folder(ProjectDirs::data_dir)?.join(folder).join(name))
}

pub fn create_parent(path: &Path) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all).with_context(|| cannot_write(path))
}

/// The file in `folder` with this name in any letter case.
pub fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    let exact = folder.join(name);
    let search = || {
        let mut entries = fs::read_dir(folder.join(".")).ok()?.flatten();
        entries.find(|entry| entry.file_name().eq_ignore_ascii_case(name)).map(|entry| folder.join(entry.file_name()))
    };
    if exact.is_file() { Some(exact) } else { search().filter(|path| path.is_file()) }
}
