//! Why a labyrinth cannot be left with every diamond.
//!
//! This needs no search. Slides can bring any tile to any cell, and any two tiles side by side in
//! any direction, and the player can wait on a tile meanwhile. So a level is possible just when
//! the paths of its tiles allow it, wherever they lie.

use std::fmt;

use super::state::{Cells, cells_of, holds};
use super::{CELLS, DIAMOND, Labyrinth, SIDE, has_path, letter_for};
use crate::navigation::Direction;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// No tile has a path that leads this way, out of the gap.
    NoTileForTheGap(Direction),
    /// Wherever it is, the tile in `cell` meets no tile that the player can get onto. It would meet
    /// one with one of the `wanted` paths.
    NothingMeets { cell: usize, wanted: Vec<Direction> },
    /// The level is possible, but its way out is too long to be found.
    SearchTooShort,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoTileForTheGap(way) => write!(
                formatter,
                "no tile has a path {} to walk out by; give one that path, or move the exit",
                letter_for(*way)
            ),
            Self::NothingMeets { cell, wanted } => {
                let letters: Vec<String> =
                    wanted.iter().map(|&way| letter_for(way).into()).collect();
                write!(
                    formatter,
                    "the diamond in column {}, row {} can never be taken: no other tile that the \
                     player can get onto has a path {} to meet its tile; add one, or make it solid",
                    cell % SIDE + 1,
                    cell / SIDE + 1,
                    letters.join(" or ")
                )
            }
            Self::SearchTooShort => formatter.write_str(
                "there is a way out with every diamond, but the search gave up before it found \
                 one; add a path",
            ),
        }
    }
}

impl Labyrinth {
    pub(super) fn obstacle(&self) -> Option<Obstacle> {
        let (_, exit_way) = self.exit;
        if !self.tiles.iter().any(|&tile| has_path(tile, exit_way)) {
            return Some(Obstacle::NoTileForTheGap(exit_way));
        }

        let within_reach = self.tiles_within_reach();
        let cell = (0..CELLS)
            .find(|&cell| self.tiles[cell] & DIAMOND != 0 && !holds(within_reach, cell))?;
        let wanted = Direction::ALL
            .into_iter()
            .filter(|way| has_path(self.tiles[cell], way.opposite()))
            .collect();
        Some(Obstacle::NothingMeets { cell, wanted })
    }

    /// The tiles that the player can get onto, after enough slides.
    fn tiles_within_reach(&self) -> Cells {
        let can_meet = |from: usize, to: usize| {
            Direction::ALL.into_iter().any(|way| {
                has_path(self.tiles[from], way) && has_path(self.tiles[to], way.opposite())
            })
        };

        let mut reached: Cells = 1 << self.start;
        while let Some(next) =
            cells_of(!reached).find(|&to| cells_of(reached).any(|from| can_meet(from, to)))
        {
            reached |= 1 << next;
        }
        reached
    }
}
