//! A labyrinth's level file.

use toml_edit::{TableLike, Value};

use super::{CELLS, DIAMOND, HOLE, Labyrinth, MOST_DIAMONDS, SIDE, SIDES, SOLID, Tile};
use crate::level::Fix;
use crate::navigation::Direction;
use crate::proof::respelling;
use crate::reader::{Reader, Result};

const FORMAT_VERSION: usize = 1;
const LONGEST_LESSON: usize = 22;
const LARGEST_PAR: usize = 9999;

impl Labyrinth {
    pub const LONGEST_NAME: usize = 10;

    pub fn parse(file: &[u8]) -> Result<Self> {
        Reader::read(file, FORMAT_VERSION, labyrinth)
    }
}

fn labyrinth(reader: &Reader, table: &dyn TableLike) -> Result<Labyrinth> {
    let keys = ["name", "lesson", "tiles", "start", "exit", "par", "version"];
    let [name, lesson, tiles, start, exit, par, _] = reader.fields(table, keys)?;
    let name = reader.required(name, "name");
    let name = name.map_err(|problem| problem.mended_by(Fix::Name))?;
    let tiles = reader.required(tiles, "tiles")?;
    let start = reader.required(start, "start")?;
    let exit = reader.required(exit, "exit")?;

    let rows = reader.list(tiles, "`tiles`", 2..=SIDE)?;
    let mut level = Labyrinth {
        name: reader.string(name, "name")?,
        lesson: String::new(),
        par: None,
        columns: 0,
        rows: rows.len(),
        tiles: [0; CELLS],
        start: 0,
        exit: (0, Direction::Up),
    };
    if !(1..=Labyrinth::LONGEST_NAME).contains(&level.printable_name().len()) {
        let most = Labyrinth::LONGEST_NAME;
        let note = respelling(&level.name);
        let message = format!("`name` must have 1 to {most} characters{note}");
        return Err(reader.error(name.span(), message));
    }

    if let Some(lesson) = reader.optional(lesson, "lesson")? {
        level.lesson = reader.string(lesson, "lesson")?;
        if level.printable_lesson().len() > LONGEST_LESSON {
            let note = respelling(&level.lesson);
            let message = format!("`lesson` must have at most {LONGEST_LESSON} characters{note}");
            return Err(reader.error(lesson.span(), message));
        }
    }
    if let Some(par) = reader.optional(par, "par")? {
        level.par = Some(reader.whole(par, "`par`", 0..=LARGEST_PAR)?);
    }

    read_rows(reader, &rows, &mut level)?;
    read_start(reader, start, &mut level)?;

    let Some(gap) = gap(&level, &reader.string(exit, "exit")?) else {
        let Labyrinth { columns, rows, .. } = level;
        let message = format!(
            "`exit` must be a side and a row or column of the grid, such as \"E 2\": N or S with 1 \
             to {columns}, or E or W with 1 to {rows}"
        );
        return Err(reader.error(exit.span(), message));
    };
    level.exit = gap;

    check_counts(&level).map_err(|message| reader.error(tiles.span(), message))?;
    Ok(level)
}

fn read_rows(reader: &Reader, values: &[&Value], level: &mut Labyrinth) -> Result<()> {
    let mut rows = Vec::new();
    for (number, value) in (1..).zip(values) {
        rows.push(read_row(reader, value, number)?);
    }

    // The odd row is at fault, even if it is the first. Of equals, `max_by_key` takes the last.
    let rows_of = |length: usize| rows.iter().filter(|row| row.len() == length).count();
    let usual = (0..rows.len())
        .rev()
        .max_by_key(|&row| rows_of(rows[row].len()));
    let usual = usual.unwrap_or_default();
    level.columns = rows[usual].len();

    for (row, tiles) in rows.iter().enumerate() {
        if tiles.len() != level.columns {
            let message = format!(
                "row {} has {} tiles, but row {} has {}: all rows take the same number",
                row + 1,
                tiles.len(),
                usual + 1,
                level.columns
            );
            return Err(reader.error(values[row].span(), message));
        }
        level.tiles[row * SIDE..][..tiles.len()].copy_from_slice(tiles);
    }
    Ok(())
}

fn read_row(reader: &Reader, value: &Value, number: usize) -> Result<Vec<Tile>> {
    let mut tiles = Vec::new();
    for word in reader.string(value, "tiles")?.split_whitespace() {
        let Some(tile) = tile(word) else {
            let message = format!(
                "{word:?} is no tile: write its paths (N, E, S, W), # if solid, or . for the hole"
            );
            return Err(reader.error(value.span(), message));
        };
        tiles.push(tile);
    }

    let count = tiles.len();
    if !(2..=SIDE).contains(&count) {
        let message = format!("row {number} has {count} tiles, but a row takes 2 to {SIDE}");
        return Err(reader.error(value.span(), message));
    }
    Ok(tiles)
}

/// Every tile with a path gets a diamond.
fn tile(word: &str) -> Option<Tile> {
    match word {
        "#" => Some(SOLID),
        "." => Some(HOLE),
        sides => {
            let mut tile = DIAMOND;
            for letter in sides.chars() {
                tile |= 1 << side(letter)? as u8;
            }
            Some(tile)
        }
    }
}

fn side(letter: char) -> Option<Direction> {
    let index = SIDES.find(letter.to_ascii_uppercase())?;
    Some(Direction::ALL[index])
}

/// The player's own tile loses its diamond.
fn read_start(reader: &Reader, value: &Value, level: &mut Labyrinth) -> Result<()> {
    let place = reader.list(value, "`start`, a column and a row,", 2..=2)?;
    let column = reader.whole(place[0], "the start's column", 1..=level.columns)?;
    let row = reader.whole(place[1], "the start's row", 1..=level.rows)?;
    level.start = (row - 1) * SIDE + (column - 1);

    if level.tiles[level.start] & DIAMOND == 0 {
        return Err(reader.error(value.span(), "the start must be a tile with a path"));
    }
    level.tiles[level.start] &= !DIAMOND;
    Ok(())
}

/// Reads a side and a count along it, such as `E 2`.
fn gap(level: &Labyrinth, text: &str) -> Option<(usize, Direction)> {
    let mut letters = text.chars();
    let way = side(letters.next()?)?;
    let count: usize = letters.as_str().trim().parse().ok()?;
    let along = count.checked_sub(1)?;

    let (column, row) = match way {
        Direction::Up => (along, 0),
        Direction::Down => (along, level.rows - 1),
        Direction::Left => (0, along),
        Direction::Right => (level.columns - 1, along),
    };
    (column < level.columns && row < level.rows).then(|| (row * SIDE + column, way))
}

fn check_counts(level: &Labyrinth) -> std::result::Result<(), String> {
    let holes = level.tiles.iter().filter(|&&tile| tile == HOLE).count();
    if holes != 1 {
        return Err(format!("{holes} holes, but a level has one, written `.`"));
    }

    let diamonds = level.diamonds();
    if diamonds > MOST_DIAMONDS {
        return Err(format!(
            "{diamonds} diamonds, of {MOST_DIAMONDS} at most; make a tile solid"
        ));
    }
    Ok(())
}
