//! The fewest tile moves that let the player out with every diamond.
//!
//! Steps are free, so a state holds only the *region* that the player can walk in, with its
//! diamonds taken. What matters is where in it the player stands during a slide, since that may cut
//! the region in two.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{CELLS, DIAMOND, HOLE, Labyrinth, Tile, count_diamonds, has_path};
use crate::budget::{Budget, Deadline, GaveUp};
use crate::navigation::Direction;

/// The greedy search takes a diamond to be worth this many moves.
const GREED: usize = 3;
const MOST_SLIDES_FROM_A_STATE: usize = CELLS * Direction::ALL.len();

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
        let is_slide = |action: &&Action| matches!(action, Action::Slide(_));
        self.actions.iter().filter(is_slide).count()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoEscape {
    #[error("no moves let the player out with every diamond; change a tile or the exit")]
    Impossible,
    #[error("the search found no way out with every diamond in its time; add a path")]
    TooManyStates,
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct State {
    tiles: [Tile; CELLS],
    player: u8,
}

#[derive(Clone, Copy)]
struct Slide {
    /// The player's cell meanwhile.
    standing: u8,
    way: Direction,
}

/// How the search first came to a state.
#[derive(Clone, Copy)]
struct Arrival {
    from: State,
    by: Slide,
}

/// A state that waits to be explored. The least goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    priority: usize,
    moves: usize,
    state: State,
}

/// Cells, nearest to the player first.
type Region = SmallVec<[usize; CELLS]>;

impl Labyrinth {
    /// For each of the two searches: about 300 MiB and a few seconds.
    pub const USUAL_STATES: usize = 3_000_000;

    /// Searches breadth first, and past `most_states` greedily.
    pub fn escape(&self, most_states: usize, budget: &Budget) -> Result<Escape, NoEscape> {
        let deadline = budget.no_deadline();
        let mut optimal = true;
        let mut slides = self.search(0, most_states, &deadline);
        if matches!(slides, Err(NoEscape::TooManyStates)) {
            optimal = false;
            slides = self.search(GREED, most_states, &deadline);
        }

        let actions = self.actions(&slides?);
        Ok(Escape { actions, optimal })
    }

    fn first_state(&self) -> State {
        State {
            tiles: self.tiles,
            player: self.start as u8,
        }
    }

    /// `greed` is how many moves a diamond that is left counts for.
    fn search(
        &self,
        greed: usize,
        most_states: usize,
        deadline: &Deadline,
    ) -> Result<Vec<Slide>, NoEscape> {
        let first = self.settled(self.first_state());
        let mut arrivals: FxHashMap<State, Option<Arrival>> = FxHashMap::from_iter([(first, None)]);
        let mut waiting = BinaryHeap::from([Reverse(Waiting {
            priority: 0,
            moves: 0,
            state: first,
        })]);

        let mut explored = 0;
        while let Some(Reverse(Waiting { moves, state, .. })) = waiting.pop() {
            deadline.check_now_and_then(explored)?;
            explored += 1;

            let region = self.region(&state);
            if self.can_leave(&state, &region) {
                return Ok(slides_to(state, &arrivals));
            }

            arrivals
                .try_reserve(MOST_SLIDES_FROM_A_STATE)
                .map_err(GaveUp::from)?;
            waiting
                .try_reserve(MOST_SLIDES_FROM_A_STATE)
                .map_err(GaveUp::from)?;
            for slide in slides_from(&region) {
                let Some(slid) = self.slid(state, slide) else {
                    continue;
                };
                let next = self.settled(slid);
                let Entry::Vacant(entry) = arrivals.entry(next) else {
                    continue;
                };

                entry.insert(Some(Arrival {
                    from: state,
                    by: slide,
                }));
                waiting.push(Reverse(Waiting {
                    priority: moves + 1 + greed * count_diamonds(&next.tiles),
                    moves: moves + 1,
                    state: next,
                }));
            }

            if arrivals.len() > most_states {
                return Err(NoEscape::TooManyStates);
            }
        }
        Err(NoEscape::Impossible)
    }

    fn can_leave(&self, state: &State, region: &Region) -> bool {
        let (exit_cell, exit_way) = self.exit;
        count_diamonds(&state.tiles) == 0
            && region.contains(&exit_cell)
            && has_path(state.tiles[exit_cell], exit_way)
    }

    /// `None` if no tile can move that way.
    fn slid(&self, mut state: State, slide: Slide) -> Option<State> {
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

    /// The cell that one step leads to, if two paths meet that way.
    fn step(&self, state: &State, from: usize, way: Direction) -> Option<usize> {
        let to = self.neighbour(from, way)?;
        let paths_meet =
            has_path(state.tiles[from], way) && has_path(state.tiles[to], way.opposite());
        paths_meet.then_some(to)
    }

    /// The cells that the player can walk to.
    fn region(&self, state: &State) -> Region {
        let mut region = Region::from_elem(usize::from(state.player), 1);
        let mut explored = 0;
        while let Some(&cell) = region.get(explored) {
            explored += 1;
            for way in Direction::ALL {
                if let Some(to) = self.step(state, cell, way)
                    && !region.contains(&to)
                {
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
        let mut state = self.first_state();
        let mut actions = Vec::new();
        for &slide in slides {
            self.take_diamonds(&mut state, &mut actions);
            self.walk(&mut state, slide.standing.into(), &mut actions);
            actions.push(Action::Slide(slide.way));
            state = self.slid(state, slide).expect("the search made this slide");
        }

        let (exit_cell, exit_way) = self.exit;
        self.take_diamonds(&mut state, &mut actions);
        self.walk(&mut state, exit_cell, &mut actions);
        actions.push(Action::Walk(exit_way));
        actions
    }

    /// Walks to the nearest diamond, while there is one within reach.
    fn take_diamonds(&self, state: &mut State, actions: &mut Vec<Action>) {
        loop {
            let region = self.region(state);
            let Some(&cell) = region
                .iter()
                .find(|&&cell| state.tiles[cell] & DIAMOND != 0)
            else {
                return;
            };
            self.walk(state, cell, actions);
        }
    }

    /// `goal` is in the player's region.
    fn walk(&self, state: &mut State, goal: usize, actions: &mut Vec<Action>) {
        let nearest_goal_first = self.region(&State {
            player: goal as u8,
            ..*state
        });
        let rank = |cell: usize| nearest_goal_first.iter().position(|&near| near == cell);

        while usize::from(state.player) != goal {
            let steps = Direction::ALL
                .into_iter()
                .filter_map(|way| Some((way, self.step(state, state.player.into(), way)?)));
            let (way, cell) = steps
                .min_by_key(|&(_, cell)| rank(cell))
                .expect("a region is joined up");

            actions.push(Action::Walk(way));
            state.player = cell as u8;
            state.tiles[cell] &= !DIAMOND;
        }
    }
}

fn slides_from(region: &Region) -> impl Iterator<Item = Slide> {
    region.iter().flat_map(|&cell| {
        let standing = cell as u8;
        Direction::ALL.map(|way| Slide { standing, way })
    })
}

fn slides_to(mut state: State, arrivals: &FxHashMap<State, Option<Arrival>>) -> Vec<Slide> {
    let mut slides = Vec::new();
    while let Some(arrival) = arrivals[&state] {
        slides.push(arrival.by);
        state = arrival.from;
    }
    slides.reverse();
    slides
}
