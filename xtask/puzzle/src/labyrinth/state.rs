//! The rules, as the search needs them.
//!
//! Steps are free, so what counts is the *region* that the player can walk in. Where in it the
//! player stands matters only during a slide, since that may cut the region into parts.

use smallvec::SmallVec;

use super::{CELLS, DIAMOND, HOLE, Labyrinth, SIDE, Tile, count_diamonds, has_path};
use crate::navigation::Direction;

/// A bit for each cell.
pub(super) type Cells = u16;

/// The tile that moves, and the parts on each of its other three sides, for each way.
pub(super) const MOST_SLIDES_FROM_A_STATE: usize = 4 * Direction::ALL.len();
const RIGHT_COLUMN: Cells = 0x8888;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct State {
    pub tiles: [Tile; CELLS],
    pub player: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Slide {
    /// The player's cell meanwhile.
    pub standing: u8,
    pub way: Direction,
}

pub(super) fn cells_of(cells: Cells) -> impl Iterator<Item = usize> {
    (0..CELLS).filter(move |&cell| holds(cells, cell))
}

pub(super) fn holds(cells: Cells, cell: usize) -> bool {
    cells >> cell & 1 != 0
}

impl State {
    pub fn diamonds_left(&self) -> usize {
        count_diamonds(&self.tiles)
    }

    fn with_path(&self, way: Direction) -> Cells {
        let mut cells = 0;
        for (cell, &tile) in self.tiles.iter().enumerate() {
            cells |= Cells::from(has_path(tile, way)) << cell;
        }
        cells
    }

    /// The cells that the player can walk to.
    pub fn region(&self) -> Cells {
        let facing_left = self.with_path(Direction::Left) >> 1 & !RIGHT_COLUMN;
        let joined_to_right = self.with_path(Direction::Right) & facing_left;
        let facing_up = self.with_path(Direction::Up) >> SIDE;
        let joined_to_below = self.with_path(Direction::Down) & facing_up;

        let mut region: Cells = 1 << self.player;
        loop {
            let mut wider = region;
            wider |= (region & joined_to_right) << 1;
            wider |= region >> 1 & joined_to_right;
            wider |= (region & joined_to_below) << SIDE;
            wider |= region >> SIDE & joined_to_below;
            if wider == region {
                return region;
            }
            region = wider;
        }
    }

    /// With its region's diamonds taken, and the player on the region's first cell.
    pub fn settled(mut self, region: Cells) -> Self {
        for cell in cells_of(region) {
            self.tiles[cell] &= !DIAMOND;
        }
        self.player = region.trailing_zeros() as u8;
        self
    }
}

impl Labyrinth {
    pub(super) fn first_state(&self) -> State {
        State {
            tiles: self.tiles,
            player: self.start as u8,
        }
    }

    pub(super) fn can_leave(&self, state: &State, region: Cells) -> bool {
        let (exit_cell, exit_way) = self.exit;
        holds(region, exit_cell) && has_path(state.tiles[exit_cell], exit_way)
    }

    /// The cell that one step leads to, if two paths meet that way.
    pub(super) fn step(&self, state: &State, from: usize, way: Direction) -> Option<usize> {
        let to = self.neighbour(from, way)?;
        let paths_meet =
            has_path(state.tiles[from], way) && has_path(state.tiles[to], way.opposite());
        paths_meet.then_some(to)
    }

    /// `None` if no tile can move that way.
    pub(super) fn slid(&self, mut state: State, slide: Slide) -> Option<State> {
        let hole = state.tiles.iter().position(|&tile| tile == HOLE)?;
        let moved = self.neighbour(hole, slide.way.opposite())?;
        state.tiles.swap(hole, moved);

        let rides_along = usize::from(slide.standing) == moved;
        state.player = if rides_along {
            hole as u8
        } else {
            slide.standing
        };
        Some(state)
    }

    /// Each settled state that one slide leads to, with such a slide.
    pub(super) fn successors(
        &self,
        state: State,
        region: Cells,
    ) -> SmallVec<[(Slide, State); MOST_SLIDES_FROM_A_STATE]> {
        let mut successors = SmallVec::new();
        for way in Direction::ALL {
            // Cells that are still joined after the slide are all as good to stand on.
            let mut covered: Cells = 0;
            for cell in cells_of(region) {
                if holds(covered, cell) {
                    continue;
                }
                let standing = cell as u8;
                let slide = Slide { standing, way };
                let Some(next) = self.slid(state, slide) else {
                    break;
                };

                let next_region = next.region();
                covered |= next_region;
                successors.push((slide, next.settled(next_region)));
            }
        }
        successors
    }
}
