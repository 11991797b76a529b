//! Labyrinth's levels: a grid of sliding tiles with paths on them.

mod answer;
mod escape;
mod frame_cost;
mod obstacle;
mod proof;
mod read;
mod search;
mod sheet;
mod solve;
mod state;
mod write;

pub use self::answer::Answer;
pub use self::escape::{Action, Escape};
pub use self::frame_cost::Detail;
pub use self::obstacle::Obstacle;
pub use self::proof::Findings;
pub use self::solve::{Figures, Solution};
use crate::navigation::Direction;

/// The cartridge's grid. A smaller level uses its top left part.
pub const SIDE: usize = 4;
const CELLS: usize = SIDE * SIDE;
/// With more, a score would not fit 16 bits, nor the board a frame.
const MOST_DIAMONDS: usize = 11;
/// A file's letters for paths, in the order of `Direction`.
const SIDES: &str = "NSWE";

/// As the cartridge has it: a bit for each `Direction` that has a path, and one for a diamond.
pub type Tile = u8;
pub const SOLID: Tile = 0;
pub const DIAMOND: Tile = 0x10;
pub const HOLE: Tile = 0x80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Labyrinth {
    pub name: String,
    /// The idea that it is built round. It may be empty.
    pub lesson: String,
    /// The fewest slides to leave with every diamond, if a search has stored that.
    pub par: Option<usize>,
    pub columns: usize,
    pub rows: usize,
    /// Row by row, `SIDE` to a row.
    pub tiles: [Tile; CELLS],
    pub start: usize,
    /// The cell beside the gap, and the way out of it.
    pub exit: (usize, Direction),
}

impl Labyrinth {
    /// The name in the BIOS's font.
    pub fn printable_name(&self) -> String {
        crate::proof::printable(&self.name)
    }

    pub fn printable_lesson(&self) -> String {
        crate::proof::printable(&self.lesson)
    }

    pub fn diamonds(&self) -> usize {
        count_diamonds(&self.tiles)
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

    /// Whether a level file is meant for this game and not for ROTOR, even if it is broken.
    pub fn claims(file: &[u8]) -> bool {
        crate::game::is_labyrinth(file)
    }
}

/// For walking out with so many diamonds after so many slides.
pub fn score(diamonds: usize, slides: usize) -> usize {
    (20 << diamonds) / slides.max(1)
}

/// As a file has it.
pub fn letter_for(way: Direction) -> char {
    char::from(SIDES.as_bytes()[way as usize])
}

fn count_diamonds(tiles: &[Tile]) -> usize {
    tiles.iter().filter(|&&tile| tile & DIAMOND != 0).count()
}

pub fn has_path(tile: Tile, way: Direction) -> bool {
    tile >> way as u8 & 1 != 0
}
