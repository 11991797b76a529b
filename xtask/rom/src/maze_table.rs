//! Labyrinth's levels as the C table that `Plan` in `cart/labyrinth/maze.h` describes.

use rotor_puzzle::labyrinth::{HOLE, Labyrinth};

use crate::generated::{Generated, bios_text, c_array, c_source, header};
use crate::{DataFile, Error};

/// The levels after the tutorial that the menu and the save chip's record have room for.
const PLACES: usize = 4;
const NAME_BYTES: usize = 11;

/// Trial levels take the four places after the tutorial, repeated if they are fewer.
pub(crate) fn generate(
    bundled: &[DataFile],
    trial: Option<&[DataFile]>,
) -> Result<[Generated; 2], Error> {
    if bundled.len() != 1 + PLACES {
        return Err(Error::Source(format!(
            "{} labyrinths, but the cartridge takes a tutorial and four; replace one with yours",
            bundled.len()
        )));
    }
    let tutorial = &bundled[0];
    let levels = trial.unwrap_or(&bundled[1..]);
    if !(1..=PLACES).contains(&levels.len()) {
        let message = format!(
            "{} labyrinths, but a trial takes 1 to {PLACES}",
            levels.len()
        );
        return Err(Error::Source(message));
    }

    let mut bytes = encode(tutorial)?;
    for file in levels.iter().cycle().take(PLACES) {
        bytes.extend(encode(file)?);
    }

    let table = c_array("const uint8_t maze_bytes[]", &bytes);
    Ok([
        header("maze_table", "extern const uint8_t maze_bytes[];\n"),
        c_source("maze_table", &table),
    ])
}

fn encode(file: &DataFile) -> Result<Vec<u8>, Error> {
    let level = Labyrinth::parse(&file.bytes).map_err(|problem| file.fault(problem))?;
    let hole = level.tiles.iter().take_while(|&&tile| tile != HOLE).count();
    let (exit_cell, exit_way) = level.exit;
    let mut name = bios_text(&level.printable_name());
    name.resize(NAME_BYTES, 0);

    let mut bytes = vec![
        level.columns as u8,
        level.rows as u8,
        level.start as u8,
        hole as u8,
        exit_cell as u8,
        exit_way as u8,
        level.diamonds() as u8,
    ];
    bytes.extend(level.tiles);
    bytes.extend(name);
    Ok(bytes)
}
