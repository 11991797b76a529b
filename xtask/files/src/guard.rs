//! Keeps a slip on the command line, such as `--sheet *.toml`, from destroying a file.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::{FileKind, cannot, shown};

/// Enough of a file to tell its kind.
const SAMPLE_BYTES: u64 = 4096;

/// The files of one command. Every output whose name comes from the user must be
/// [claimed](Guard::claim), best before any work is done.
#[derive(Debug, Default)]
pub struct Guard {
    inputs: Vec<PathBuf>,
    outputs: Vec<(PathBuf, FileKind)>,
}

impl Guard {
    pub fn new(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Guard {
            inputs: inputs
                .into_iter()
                .map(|input| resolve(input.as_ref()))
                .collect(),
            outputs: Vec::new(),
        }
    }

    /// Refuses an output that would replace an input, an output of another kind, or a file that is
    /// plainly of another kind.
    pub fn claim(&mut self, path: &Path, kind: FileKind) -> io::Result<()> {
        // A device or a pipe is written to, not replaced.
        if path.exists() && !path.is_file() {
            return Ok(());
        }

        let place = resolve(path);
        if self.inputs.contains(&place) {
            return Err(refusal(path, "is one of the inputs"));
        }
        match self.outputs.iter().find(|(output, _)| *output == place) {
            Some((_, earlier)) if *earlier == kind => return Ok(()),
            Some(_) => return Err(refusal(path, "is named for two outputs")),
            None => {}
        }
        if path.exists() && !kind.admits(path, &sample(path)?) {
            let reason = format!("exists and is not {}", kind.description());
            return Err(refusal(path, &reason));
        }

        self.outputs.push((place, kind));
        Ok(())
    }

    /// Claims the file, and [writes](crate::write) it.
    pub fn write(
        &mut self,
        path: &Path,
        kind: FileKind,
        bytes: impl AsRef<[u8]>,
    ) -> io::Result<()> {
        self.claim(path, kind)?;
        crate::write(path, bytes)
    }
}

/// One spelling for all the paths that lead to a file, even one that does not exist yet.
fn resolve(path: &Path) -> PathBuf {
    let through_its_folder = || {
        let folder = path.parent()?.join(".").canonicalize().ok()?;
        Some(folder.join(path.file_name()?))
    };
    path.canonicalize()
        .ok()
        .or_else(through_its_folder)
        .unwrap_or_else(|| path.into())
}

fn sample(path: &Path) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    File::open(path)
        .and_then(|file| file.take(SAMPLE_BYTES).read_to_end(&mut start))
        .map_err(cannot("replace", path))?;
    Ok(start)
}

fn refusal(path: &Path, reason: &str) -> io::Error {
    let message = format!(
        "{} {reason}, so it is not overwritten: choose another name",
        shown(path)
    );
    io::Error::new(io::ErrorKind::AlreadyExists, message)
}
