//! Labyrinth's levels as the C table that `Plan` in `cart/labyrinth/maze.h` describes.

use std::path::PathBuf;

use rotor_puzzle::labyrinth::{HOLE, Labyrinth};

use crate::generated::{Generated, bios_text, c_array, c_source, header};
use crate::{Error, files};

/// The tutorial, then the four that the menu and the save chip's record have room for.
const LEVELS: usize = 5;
const NAME_BYTES: usize = 11;

/// Trial levels take the four places after the tutorial, repeated if they are fewer.
pub(crate) fn generate(
    bundled: &[PathBuf],
    trial: Option<&[PathBuf]>,
) -> Result<[Generated; 2], Error> {
    let (count, after_tutorial) = (bundled.len(), LEVELS - 1);
    if count != LEVELS {
        let message = format!(
            "{count} labyrinths, but the cartridge takes a tutorial and four; replace one with yours"
        );
        return Err(Error::Source(message));
    }
    let levels = trial.unwrap_or(&bundled[1..]);
    if !(1..=after_tutorial).contains(&levels.len()) {
        return Err(Error::Source(format!(
            "{} labyrinths, but a trial takes 1 to {after_tutorial}",
            levels.len()
        )));
    }
    let mut bytes = Vec::new();
    for path in bundled[..1]
        .iter()
        .chain(levels.iter().cycle().take(after_tutorial))
    {
        let fault = |problem| Error::Source(format!("{}: {problem}", files::shown(path)));
        let level = Labyrinth::parse(&files::read(path)?).map_err(fault)?;
        let hole = level.tiles.iter().take_while(|&&tile| tile != HOLE).count();
        let (exit_cell, exit_way) = level.exit;
        let facts = [
            level.columns,
            level.rows,
            level.start,
            hole,
            exit_cell,
            exit_way as usize,
            level.diamonds(),
        ];
        let mut name = bios_text(&level.printable_name());
        name.resize(NAME_BYTES, 0);
        bytes.extend(
            facts
                .map(|fact| fact as u8)
                .into_iter()
                .chain(level.tiles)
                .chain(name),
        );
    }
    let table = c_array("const uint8_t maze_bytes[]", &bytes);
    Ok([
        header("maze_table", "extern const uint8_t maze_bytes[];\n"),
        c_source("maze_table", &table),
    ])
}
