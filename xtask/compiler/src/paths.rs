//! File names as people write them. Sources that come from Windows name their files in any letter
//! case, and with backslashes.

use rotor_text::Reader;
use std::path::{Path, PathBuf};

pub fn is_c(path: &Path) -> bool {
    has_extension(path, &["c", "h", "i"])
}

/// Whether its extension is one of these, in any letter case.
pub fn has_extension(path: &Path, wanted: &[&str]) -> bool {
    let Some(extension) = path.extension() else {
        return false;
    };
    wanted.iter().any(|one| extension.eq_ignore_ascii_case(one))
}

/// Finds the file that an include names. A file with exactly that name comes first.
pub fn find_in_any_case(reader: &dyn Reader, folder: &Path, name: &str) -> Option<PathBuf> {
    let exact = folder.join(name.replace('\\', "/"));
    if reader.is_file(&exact) {
        return Some(exact);
    }

    let wanted = exact.file_name()?;
    let mut candidates = Vec::new();
    for path in reader.list(exact.parent()?).ok()? {
        let own_name = path.file_name().unwrap_or_default();
        if own_name.eq_ignore_ascii_case(wanted) && reader.is_file(&path) {
            candidates.push(path);
        }
    }

    // The choice must not depend on the order in which a folder is listed.
    candidates.into_iter().min()
}
