//! Music: from the notes of a `NAME.music.toml` file to the bytes that `cart/lib/sound.c` plays.
//!
//! `docs/music.md` describes the file. `file` reads its tables, `notation` the words of its lines,
//! `score` lays each voice out in time and checks it, and `encode` packs the result.

mod encode;
mod file;
mod instrument;
mod notation;
mod score;
#[cfg(test)]
mod tests;

use crate::generated::{Generated, Tables};

use encode::Assembly;
use file::{Entry, MusicFile};
use score::Library;

/// A whole cartridge.
const LARGEST_MUSIC: usize = 32_768;

/// Everything is checked and declared, but only the names that are `is_used` take up ROM. That is
/// decided here because neither compiler's linker drops part of a file.
pub fn generate(
    stem: &str,
    text: &str,
    is_used: &dyn Fn(&str) -> bool,
) -> Result<[Generated; 2], String> {
    Ok(compile(text, is_used)?.into_files(&format!("{stem}_music")))
}

pub(crate) fn compile(text: &str, is_used: &dyn Fn(&str) -> bool) -> Result<Tables, String> {
    let file = MusicFile::read(text)?;
    let library = Library::new(&file)?;
    let mut tables = Tables::default();
    let mut assembly = Assembly::default();

    for (name, table) in &file.tunes {
        let tune = library.tune(name, table)?;
        let symbol = format!("tune_{name}");
        tables.declare_bytes("unsigned char", &symbol);
        if is_used(&symbol) {
            assembly.add_tune(&symbol, &tune);
        }
        if assembly.size() > LARGEST_MUSIC {
            let message = format!("takes the music past {LARGEST_MUSIC} bytes");
            return Err(file.fault(Entry::new("tunes", name), None, &message));
        }
    }

    for (name, line) in &file.sounds {
        let sound = library
            .sound(line)
            .map_err(|message| file.fault(Entry::new("sounds", name), None, &message))?;
        let symbol = format!("sound_{name}");
        tables.declare_bytes("unsigned char", &symbol);
        if is_used(&symbol) {
            assembly.add_sound(&symbol, &sound);
        }
    }

    tables.assembly = assembly.text();
    Ok(tables)
}
