//! Which game a file is meant for. It goes by the lines, since the file may not be valid TOML.

use crate::level::Level;
use crate::reader::is_slip_for;

/// The keys that only one game has.
const ROTOR_KEYS: [&str; 5] = ["cells", "rotors", "shapes", "seconds", "numerals"];
const LABYRINTH_KEYS: [&str; 3] = ["tiles", "start", "exit"];

/// A level has far fewer, and comparing each takes time.
const MOST_KEYS: usize = 1000;

/// Whether it is meant for a level of either game, even if it is broken.
pub fn is_level_file(file: &[u8]) -> bool {
    // One key is too few: an overlay's `shape` looks like a slip.
    count_keys(file, &ROTOR_KEYS) > 1 || is_labyrinth(file) || Level::parse(file).is_ok()
}

pub(crate) fn is_labyrinth(file: &[u8]) -> bool {
    count_keys(file, &LABYRINTH_KEYS) > count_keys(file, &ROTOR_KEYS)
}

/// Misspelt ones count too.
fn count_keys(file: &[u8], keys: &[&str]) -> usize {
    let text = rotor_text::decode(file);
    let mut count = 0;
    for (written, _) in text
        .lines()
        .filter_map(|line| line.split_once('='))
        .take(MOST_KEYS)
    {
        let written = written.trim().trim_matches(['"', '\'']);
        if !written.starts_with('#') && keys.iter().any(|key| is_slip_for(key, written)) {
            count += 1;
        }
    }
    count
}
