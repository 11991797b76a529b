//! The fewest tile moves that let the player out with every diamond.
//!
//! Steps are free, so a state holds only the region that the player is in, with its diamonds taken.
//! What matters is where in it the player stands during a slide, since that may cut the region in
//! two.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::{DIAMOND, HOLE, Labyrinth, SIDE, Tile, has_path};
use crate::navigation::Direction;

/// For each of the two searches: about 300 MiB and a few seconds.
pub(super) const MOST_STATES: usize = 3_000_000;
/// The second search takes a diamond to be worth this many moves.
const GREED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Walk(Direction),
    /// A tile moves this way, into the hole.
    Slide(Direction),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Escape {
    pub actions: Vec<Action>,
    /// Whether no escape has fewer tile moves.
    pub optimal: bool,
}

impl Escape {
    pub fn tile_moves(&self) -> usize {
        self.actions
            .iter()
            .filter(|action| matches!(action, Action::Slide(_)))
            .count()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct State {
    tiles: [Tile; SIDE * SIDE],
    player: u8,
}

/// Where the player stands, and which way a tile then moves.
type Slide = (u8, Direction);

enum Failure {
    Impossible,
    TooManyStates,
}

impl Labyrinth {
    /// Searches breadth first, and past `most_states` greedily.
    pub fn escape(&self, most_states: usize) -> Result<Escape, &'static str> {
        let (slides, optimal) = match self.search(0, most_states) {
            Err(Failure::TooManyStates) => (self.search(GREED, most_states), false),
            outcome => (outcome, true),
        };
        match slides {
            Ok(slides) => Ok(Escape {
                actions: self.actions(&slides),
                optimal,
            }),
            Err(Failure::Impossible) => {
                Err("no moves let the player out with every diamond; change a tile or the exit")
            }
            Err(Failure::TooManyStates) => {
                Err("the search found no way out with every diamond in its time; add a path")
            }
        }
    }

    fn search(&self, greed: usize, most_states: usize) -> Result<Vec<Slide>, Failure> {
        let first = self.settled(State {
            tiles: self.tiles,
            player: self.start as u8,
        });
        let mut came_from: FxHashMap<State, Option<(State, Slide)>> =
            FxHashMap::from_iter([(first, None)]);
        let mut open = BinaryHeap::from([Reverse((0, 0, first))]);
        while let Some(Reverse((_, moves, mut state))) = open.pop() {
            let region = self.region(&state);
            if diamonds(&state) == 0
                && region.contains(&self.exit.0)
                && has_path(state.tiles[self.exit.0], self.exit.1)
            {
                let mut slides = Vec::new();
                while let Some((before, slide)) = came_from[&state] {
                    slides.insert(0, slide);
                    state = before;
                }
                return Ok(slides);
            }
            for slide in region
                .iter()
                .flat_map(|&cell| Direction::ALL.map(|way| (cell as u8, way)))
            {
                let Some(next) = self.slid(state, slide).map(|next| self.settled(next)) else {
                    continue;
                };
                came_from.entry(next).or_insert_with(|| {
                    open.push(Reverse((
                        moves + 1 + greed * diamonds(&next),
                        moves + 1,
                        next,
                    )));
                    Some((state, slide))
                });
            }
            if came_from.len() > most_states {
                return Err(Failure::TooManyStates);
            }
        }
        Err(Failure::Impossible)
    }

    fn slid(&self, mut state: State, (standing, way): Slide) -> Option<State> {
        let hole = state.tiles.iter().position(|&tile| tile == HOLE)?;
        let moved = self.neighbour(hole, way.opposite())?;
        state.tiles.swap(hole, moved);
        state.player = if usize::from(standing) == moved {
            hole as u8
        } else {
            standing
        };
        Some(state)
    }

    fn step(&self, state: &State, cell: usize, way: Direction) -> Option<usize> {
        let paths_meet = |&to: &usize| {
            has_path(state.tiles[cell], way) && has_path(state.tiles[to], way.opposite())
        };
        self.neighbour(cell, way).filter(paths_meet)
    }

    /// The cells that the player can walk to, nearest first.
    fn region(&self, state: &State) -> smallvec::SmallVec<[usize; SIDE * SIDE]> {
        let mut region = smallvec::SmallVec::from_elem(usize::from(state.player), 1);
        for index in 0..SIDE * SIDE {
            let Some(&cell) = region.get(index) else {
                break;
            };
            for to in Direction::ALL
                .into_iter()
                .filter_map(|way| self.step(state, cell, way))
            {
                if !region.contains(&to) {
                    region.push(to);
                }
            }
        }
        region
    }

    /// With the region's diamonds taken, and the player on its first cell.
    fn settled(&self, mut state: State) -> State {
        for cell in self.region(&state) {
            state.tiles[cell] &= !DIAMOND;
            state.player = state.player.min(cell as u8);
        }
        state
    }

    /// The slides, with the walks between them.
    fn actions(&self, slides: &[Slide]) -> Vec<Action> {
        let mut state = State {
            tiles: self.tiles,
            player: self.start as u8,
        };
        let mut actions = Vec::new();
        let stops = slides
            .iter()
            .map(|&(cell, way)| (usize::from(cell), Action::Slide(way)));
        for (stop, action) in stops.chain([(self.exit.0, Action::Walk(self.exit.1))]) {
            while let Some(cell) = self
                .region(&state)
                .into_iter()
                .find(|&cell| state.tiles[cell] & DIAMOND != 0)
            {
                self.walk(&mut state, cell, &mut actions);
            }
            self.walk(&mut state, stop, &mut actions);
            actions.push(action);
            if let Action::Slide(way) = action {
                state = self.slid(state, (stop as u8, way)).unwrap_or(state);
            }
        }
        actions
    }

    fn walk(&self, state: &mut State, to: usize, actions: &mut Vec<Action>) {
        let nearest_first = self.region(&State {
            player: to as u8,
            ..*state
        });
        while usize::from(state.player) != to {
            let steps = Direction::ALL
                .into_iter()
                .filter_map(|way| Some((way, self.step(state, state.player.into(), way)?)));
            let nearest =
                steps.min_by_key(|(_, cell)| nearest_first.iter().position(|near| near == cell));
            let Some((way, cell)) = nearest else { return };
            actions.push(Action::Walk(way));
            state.player = cell as u8;
            state.tiles[cell] &= !DIAMOND;
        }
    }
}

fn diamonds(state: &State) -> usize {
    state
        .tiles
        .iter()
        .filter(|&&tile| tile & DIAMOND != 0)
        .count()
}
