//! The reader that programs lend to libraries.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rotor_text::Reader;

#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Reader for Disk {
    fn read(&self, path: &Path, most_mib: u64) -> io::Result<Vec<u8>> {
        crate::read(path, most_mib)
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        // The folder of a bare file name is the empty path, which the system does not take.
        let listed = if folder.as_os_str().is_empty() {
            Path::new(".")
        } else {
            folder
        };
        let failure = crate::cannot("read", folder);

        let mut paths = Vec::new();
        for entry in fs::read_dir(listed).map_err(&failure)? {
            paths.push(folder.join(entry.map_err(&failure)?.file_name()));
        }
        Ok(paths)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.to_owned())
    }
}
