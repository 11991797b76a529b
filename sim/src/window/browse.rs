//! Folders and ZIP files, as the menu lists them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::menu::{Entry, Listing};
use crate::archive::{self, ROM_EXTENSIONS};
use crate::files::has_extension;
use crate::{overlay, packs};

const OTHER_EXTENSIONS: [&str; 3] = ["zip", "state", "rec"];
/// A longer file is not read to see whether it is a level: the menu would wait for it.
const MOST_LEVEL_BYTES: u64 = 64 * 1024;

/// Where the last file was opened, or else where the program was started, or else the user's home.
pub fn first_listing(recent: &[PathBuf]) -> Result<Listing> {
    let last = recent.first();
    let home = std::env::home_dir();

    // A desktop starts a program at the root, which is of no use to anyone.
    let here = std::env::current_dir().ok();
    let here = here.as_deref().filter(|here| here.parent().is_some());
    let last_folder = last.and_then(|last| last.ancestors().skip(1).find(|path| path.exists()));

    let folders = [last_folder, here, home.as_deref()].into_iter().flatten();
    let mut readable = folders.filter_map(|folder| list(folder).ok()?);
    let mut listing = readable.next().context("there is no folder to list")?;
    listing.came_from = last.cloned();
    Ok(listing)
}

/// None for a file to play, which a ZIP file of one ROM is.
pub fn list(path: &Path) -> Result<Option<Listing>> {
    let mut entries = if path.is_dir() {
        in_folder(path)?
    } else if has_extension(path, &["zip"]) {
        let names = archive::list(path)?;
        if names.len() < 2 {
            return Ok(None);
        }
        names
            .into_iter()
            .map(|name| in_archive(path, name))
            .collect()
    } else {
        return Ok(None);
    };

    if cfg!(windows) && path.parent().is_none() {
        entries.extend(drives().filter(|drive| drive.path != path));
    }
    entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
    Ok(Some(Listing {
        folder: path.into(),
        entries,
        came_from: None,
    }))
}

fn in_folder(folder: &Path) -> Result<Vec<Entry>> {
    let found = fs::read_dir(folder).map_err(rotor_files::cannot("list", folder))?;
    let mut entries = Vec::new();
    for entry in found.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let path = entry.path();
        let is_folder = path.is_dir();
        if !name.starts_with('.') && (is_folder || can_be_played(&path)) {
            entries.push(Entry {
                name,
                path,
                is_folder,
            });
        }
    }
    Ok(entries)
}

fn can_be_played(file: &Path) -> bool {
    if has_extension(file, &["toml", "txt"]) {
        let is_short = fs::metadata(file).is_ok_and(|facts| facts.len() <= MOST_LEVEL_BYTES);
        return is_short
            && !is_named_as_other_data(file)
            && packs::is_level_file(file)
            && !overlay::is_description(file);
    }
    let is_ours = has_extension(file, &ROM_EXTENSIONS) || has_extension(file, &OTHER_EXTENSIONS);
    is_ours && file.is_file()
}

/// In `game.music.toml` and `game.art.toml`, the author's own names may look like a level's keys.
fn is_named_as_other_data(file: &Path) -> bool {
    has_extension(&file.with_extension(""), &["art", "music"])
}

fn in_archive(file: &Path, name: String) -> Entry {
    let mut path = file.to_owned();
    path.extend(name.split('/'));
    Entry {
        name,
        path,
        is_folder: false,
    }
}

/// Windows has no folder above them.
fn drives() -> impl Iterator<Item = Entry> {
    let drive = |letter| Entry {
        name: format!("Drive {letter}:"),
        path: format!("{letter}:\\").into(),
        is_folder: true,
    };
    ('A'..='Z').map(drive).filter(|drive| drive.path.is_dir())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files_listed(folder: &str) -> Vec<String> {
        let cart = Path::new(env!("CARGO_MANIFEST_DIR")).join("../cart");
        let entries = list(&cart.join(folder)).unwrap().unwrap().entries;
        let files = entries.into_iter().filter(|entry| !entry.is_folder);
        files.map(|entry| entry.name).collect()
    }

    #[test]
    fn level_files_are_listed_and_other_toml_is_not() {
        assert_eq!(files_listed("rotor/levels").len(), 48);
        assert_eq!(files_listed("labyrinth/tutorial"), ["tutorial.toml"]);
        assert_eq!(files_listed("timewaste"), ["twcfg.txt"]);

        // These have overlays, art, music, pages, print files and a Cargo.toml.
        for folder in ["", "rotor", "labyrinth", "numeris", "collection", "lib"] {
            assert_eq!(files_listed(folder), [""; 0], "{folder}");
        }
    }
}
