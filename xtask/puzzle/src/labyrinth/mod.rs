//! Labyrinth's levels: a grid of sliding tiles with paths on them.

mod frame_cost;
mod read;
mod solve;

pub use self::solve::{Action, Escape, NoEscape};
use crate::budget::{Budget, GaveUp};
use crate::navigation::Direction;
use crate::problem::{Problem, ProblemKind};
use crate::proof::Report;

/// The cartridge's grid. A smaller level uses its top left part.
pub const SIDE: usize = 4;
const CELLS: usize = SIDE * SIDE;
/// With more, a score would not fit 16 bits, nor the board a frame.
const MOST_DIAMONDS: usize = 11;

/// As the cartridge has it: a bit for each `Direction` that has a path, and one for a diamond.
pub type Tile = u8;
pub const SOLID: Tile = 0;
pub const DIAMOND: Tile = 0x10;
pub const HOLE: Tile = 0x80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Labyrinth {
    pub name: String,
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
        read::has_tiles(file)
    }

    /// The entry for `cargo xtask levels`.
    pub fn prove(file: &[u8], budget: &Budget) -> Result<Report, GaveUp> {
        let mut report = Report::default();
        let level = match Self::parse(file) {
            Ok(level) => level,
            Err(problem) => {
                report.problems.push(problem);
                return Ok(report);
            }
        };
        report.name = Some(level.name.clone());

        match level.escape(Self::USUAL_STATES, budget) {
            Ok(escape) => {
                report.par = Some(escape.tile_moves());
                report.optimal = Some(escape.optimal);
            }
            Err(NoEscape::GaveUp(reason)) => return Err(reason),
            Err(other) => report
                .problems
                .push(Problem::new(ProblemKind::NoWayOut, other.to_string())),
        }
        report.problems.extend(frame_cost::check(&level).err());
        Ok(report)
    }
}

fn count_diamonds(tiles: &[Tile]) -> usize {
    tiles.iter().filter(|&&tile| tile & DIAMOND != 0).count()
}

fn has_path(tile: Tile, way: Direction) -> bool {
    tile >> way as u8 & 1 != 0
}
