//! How a library gets at files: through a reader that its caller lends it.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Component, Path, PathBuf};

/// Errors name the file, and are ready to show.
pub trait Reader {
    /// Refuses a file of more than `most_mib` MiB.
    fn read(&self, path: &Path, most_mib: u64) -> io::Result<Vec<u8>>;

    fn is_file(&self, path: &Path) -> bool;

    /// The paths of all that a folder holds, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// The same for every path to one file.
    fn identity(&self, path: &Path) -> PathBuf;

    /// What a folder holds whose name has this ending, in any letter case, in the order of the
    /// names. Hidden files, which editors and macOS leave about, are passed over.
    fn list_by_ending(&self, folder: &Path, ending: &str) -> io::Result<Vec<PathBuf>> {
        let mut paths = self.list(folder)?;
        paths.retain(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.to_lowercase().ends_with(ending) && !name.starts_with('.')
        });
        paths.sort();
        Ok(paths)
    }
}

/// Files that are on no disk. A folder exists if a file is in it.
#[derive(Clone, Debug, Default)]
pub struct InMemory {
    files: BTreeMap<PathBuf, Vec<u8>>,
}

impl InMemory {
    pub fn insert(&mut self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) {
        self.files.insert(normalised(path.as_ref()), bytes.into());
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.files
            .iter()
            .map(|(path, bytes)| (path.as_path(), bytes.as_slice()))
    }
}

impl Reader for InMemory {
    fn read(&self, path: &Path, most_mib: u64) -> io::Result<Vec<u8>> {
        let name = path.display();
        let Some(bytes) = self.files.get(&normalised(path)) else {
            let message = format!("cannot read {name}: there is no such file");
            return Err(io::Error::new(io::ErrorKind::NotFound, message));
        };
        if bytes.len() as u64 > most_mib << 20 {
            let message = format!("{name} is larger than {most_mib} MiB");
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
        }
        Ok(bytes.clone())
    }

    fn is_file(&self, path: &Path) -> bool {
        self.files.contains_key(&normalised(path))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let prefix = normalised(folder);
        let mut entries = BTreeSet::new();
        for path in self.files.keys() {
            if let Ok(rest) = path.strip_prefix(&prefix)
                && let Some(name) = rest.iter().next()
            {
                entries.insert(folder.join(name));
            }
        }
        Ok(entries.into_iter().collect())
    }

    fn identity(&self, path: &Path) -> PathBuf {
        normalised(path)
    }
}

/// Without `.`, and without each `..` that follows a name.
fn normalised(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => {
                normal.pop();
            }
            other => normal.push(other),
        }
    }
    normal
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_in_memory_are_found_as_on_a_disk() {
        let mut files = InMemory::default();
        for name in [
            "game/B.C",
            "game/a.c",
            "game/.a.c",
            "game/art/c.c",
            "game/a.h",
        ] {
            files.insert(name, name);
        }

        assert_eq!(
            files.read(Path::new("./game/art/../a.h"), 1).unwrap(),
            b"game/a.h"
        );
        assert!(!files.is_file(Path::new("game/art")) && !files.is_file(Path::new("../game/a.h")));
        let sources = files.list_by_ending(Path::new("game"), ".c").unwrap();
        assert_eq!(sources, ["game/B.C", "game/a.c"].map(PathBuf::from));
    }
}
