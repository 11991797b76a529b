//! A labyrinth's level file.

use toml_edit::{TableLike, Value};

use super::{DIAMOND, HOLE, Labyrinth, MOST_DIAMONDS, SIDE, Tile};
use crate::navigation::Direction;
use crate::reader::{Reader, Result};

const FORMAT_VERSION: usize = 1;
const LONGEST_NAME: usize = 10;
/// In the order of `Direction`.
const SIDES: &str = "NSWE";

/// By its `tiles` key, so that even a broken file gets the right game's messages.
pub(super) fn is_labyrinth(file: &[u8]) -> bool {
    rotor_files::decode(file).lines().any(|line| {
        line.split('=')
            .next()
            .is_some_and(|key| key.trim().eq_ignore_ascii_case("tiles"))
    })
}

impl Labyrinth {
    pub fn parse(file: &[u8]) -> Result<Self> {
        Reader::read(file, FORMAT_VERSION, labyrinth)
    }
}

fn labyrinth(reader: &Reader, table: &dyn TableLike) -> Result<Labyrinth> {
    let [name, tiles, start, exit, _] =
        reader.fields(table, ["name", "tiles", "start", "exit", "version"])?;
    let (name, tiles) = (
        reader.required(name, "name")?,
        reader.required(tiles, "tiles")?,
    );
    let (start, exit) = (
        reader.required(start, "start")?,
        reader.required(exit, "exit")?,
    );
    let rows = reader.list(tiles, "`tiles`", 2..=SIDE)?;
    let mut level = Labyrinth {
        name: reader.string(name, "name")?,
        columns: 0,
        rows: rows.len(),
        tiles: [0; SIDE * SIDE],
        start: 0,
        exit: (0, Direction::Up),
    };
    if !(1..=LONGEST_NAME).contains(&level.printable_name().len()) {
        return Err(reader.error(
            name.span(),
            format!("`name` must have 1 to {LONGEST_NAME} characters"),
        ));
    }
    for (row, value) in rows.into_iter().enumerate() {
        let words = reader.string(value, "tiles")?;
        let tiles = words
            .split_whitespace()
            .map(|word| tile(reader, value, word))
            .collect::<Result<Vec<_>>>()?;
        if !(2..=SIDE).contains(&tiles.len()) || (row > 0 && tiles.len() != level.columns) {
            let message = format!(
                "row {} has {} tiles, but all rows take the same 2 to {SIDE}",
                row + 1,
                tiles.len()
            );
            return Err(reader.error(value.span(), message));
        }
        level.columns = tiles.len();
        level.tiles[row * SIDE..][..tiles.len()].copy_from_slice(&tiles);
    }

    let place = reader.list(start, "`start`, a column and a row,", 2..=2)?;
    let column = reader.whole(place[0], "the start's column", 1..=level.columns)?;
    level.start =
        (reader.whole(place[1], "the start's row", 1..=level.rows)? - 1) * SIDE + column - 1;
    if level.tiles[level.start] & DIAMOND == 0 {
        return Err(reader.error(start.span(), "the start must be a tile with a path"));
    }
    level.tiles[level.start] &= !DIAMOND;
    level.exit = gap(&level, &reader.string(exit, "exit")?).ok_or_else(|| {
        reader.error(
            exit.span(),
            "`exit` must be a side and a row or column of the grid, such as \"E 2\"",
        )
    })?;

    let holes = level.tiles.iter().filter(|&&tile| tile == HOLE).count();
    match level.diamonds() {
        _ if holes != 1 => Err(reader.error(
            tiles.span(),
            format!("{holes} holes, but a level has one, written `.`"),
        )),
        0..=MOST_DIAMONDS => Ok(level),
        count => Err(reader.error(
            tiles.span(),
            format!("{count} diamonds, of {MOST_DIAMONDS} at most; make a tile solid"),
        )),
    }
}

fn tile(reader: &Reader, row: &Value, word: &str) -> Result<Tile> {
    let add_side =
        |tile: Tile, side: char| Some(tile | 1 << SIDES.find(side.to_ascii_uppercase())?);
    match word {
        "#" => Ok(0),
        "." => Ok(HOLE),
        sides => sides.chars().try_fold(DIAMOND, add_side).ok_or_else(|| {
            reader.error(
                row.span(),
                format!("{word:?} is no tile: write its paths (N, E, S, W), # if solid, or . for the hole"),
            )
        }),
    }
}

fn gap(level: &Labyrinth, text: &str) -> Option<(usize, Direction)> {
    let mut signs = text.chars();
    let way = Direction::ALL[SIDES.find(signs.next()?.to_ascii_uppercase())?];
    let along = signs
        .as_str()
        .trim()
        .parse::<usize>()
        .ok()?
        .checked_sub(1)?;
    let (column, row) = match way {
        Direction::Up => (along, 0),
        Direction::Down => (along, level.rows - 1),
        Direction::Left => (0, along),
        Direction::Right => (level.columns - 1, along),
    };
    (column < level.columns && row < level.rows).then(|| (row * SIDE + column, way))
}
