//! The size of the files that `rotor` reads, the folders that are its own, and taking turns in
//! them.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use directories::ProjectDirs;
pub use rotor_files::{FileKind, Guard, Output, create_parent, has_extension, print, write};

/// No file that we read has reason to be larger.
pub const MOST_MIB: u64 = 32;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    Ok(rotor_files::read(path, MOST_MIB)?)
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(rotor_files::decode(&read(path)?))
}

fn our_folder(platform: impl Fn(&ProjectDirs) -> &Path) -> Result<PathBuf> {
    let chosen = std::env::var_os("ROTOR_HOME")
        .filter(|home| !home.is_empty())
        .map(PathBuf::from);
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

/// Keeps other copies of `rotor` from changing the folder's files until the result is dropped.
///
/// They hold it only for moments. So after a short wait, or where there are no locks, it is better
/// to go on without one than to lose a save.
pub fn lock_folder_of(path: &Path) -> Option<File> {
    const PATIENCE: Duration = Duration::from_secs(2);

    let lock = if cfg!(windows) {
        // Windows cannot lock a folder.
        File::create(std::env::temp_dir().join("rotor.lock")).ok()?
    } else {
        File::open(path.parent()?.join(".")).ok()?
    };
    let start = Instant::now();
    while matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) && start.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(5));
    }
    Some(lock)
}

/// The file in `folder` with this name in any letter case.
pub fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    let exact = folder.join(name);
    if exact.is_file() {
        return Some(exact);
    }

    // An empty path is the current folder, which the system does not take.
    let mut entries = fs::read_dir(folder.join(".")).ok()?.flatten();
    let entry = entries.find(|entry| entry.file_name().eq_ignore_ascii_case(name))?;
    Some(folder.join(entry.file_name())).filter(|path| path.is_file())
}
