//! Labyrinth's levels: a grid of sliding tiles with paths on them.

mod read;
mod solve;

pub use self::solve::{Action, Escape};
use crate::navigation::Direction;
use crate::problem::{Kind, Problem};
use crate::proof::Report;

/// The cartridge's grid. A smaller level uses its top left part.
pub const SIDE: usize = 4;
/// With more, a score would not fit 16 bits, nor the board a frame.
const MOST_DIAMONDS: usize = 11;

/// As the cartridge has it: a bit for each `Direction` that has a path, and these two. A solid tile
/// is 0.
pub type Tile = u8;
pub const DIAMOND: Tile = 0x10;
pub const HOLE: Tile = 0x80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Labyrinth {
    pub name: String,
    pub columns: usize,
    pub rows: usize,
    /// Row by row, `SIDE` to a row.
    pub tiles: [Tile; SIDE * SIDE],
    pub start: usize,
    /// The cell beside the gap, and the way out of it.
    pub exit: (usize, Direction),
}

impl Labyrinth {
    /// The name in the BIOS's font.
    pub fn printable_name(&self) -> String {
        crate::proof::printable(&self.name)
    }

    pub fn diamonds(&self) -> usize {
        self.tiles
            .iter()
            .filter(|&&tile| tile & DIAMOND != 0)
            .count()
    }

    fn neighbour(&self, cell: usize, way: Direction) -> Option<usize> {
        let (column, row) = (cell % SIDE, cell / SIDE);
        match way {
            Direction::Up => (row > 0).then(|| cell - SIDE),
            Direction::Down => (row + 1 < self.rows).then_some(cell + SIDE),
            Direction::Left => (column > 0).then(|| cell - 1),
            Direction::Right => (column + 1 < self.columns).then_some(cell + 1),
        }
    }

    /// The entry for `cargo xtask levels`, if the file is a labyrinth's and not one of ROTOR's.
    pub fn prove(file: &[u8]) -> Option<Report> {
        if !read::is_labyrinth(file) {
            return None;
        }
        let failed = |name, problem| Report {
            name,
            problems: vec![problem],
            ..Report::default()
        };
        let labyrinth = match Self::parse(file) {
            Ok(labyrinth) => labyrinth,
            Err(problem) => return Some(failed(None, problem)),
        };
        let name = Some(labyrinth.name.clone());
        Some(match labyrinth.escape(solve::MOST_STATES) {
            Ok(escape) => Report {
                name,
                par: Some(escape.tile_moves()),
                optimal: Some(escape.optimal),
                ..Report::default()
            },
            Err(message) => failed(name, Problem::new(Kind::NoWayOut, message)),
        })
    }
}

fn has_path(tile: Tile, way: Direction) -> bool {
    tile >> way as u8 & 1 != 0
}
