//! A way out with every diamond, as the moves that a player makes.

use std::collections::VecDeque;
use std::fmt;

use serde::{Serialize, Serializer};

use super::state::{Cells, Slide, State, cells_of, holds};
use super::{DIAMOND, Labyrinth};
use crate::navigation::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Walk(Direction),
    /// A tile moves this way, into the hole.
    Slide(Direction),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Escape {
    pub actions: Vec<Action>,
    /// Whether no escape has fewer slides.
    pub optimal: bool,
}

impl Action {
    pub(super) fn way_in_words(self) -> &'static str {
        let (Self::Walk(way) | Self::Slide(way)) = self;
        match way {
            Direction::Up => "up",
            Direction::Down => "down",
            Direction::Left => "left",
            Direction::Right => "right",
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Walk(_) => write!(formatter, "walk {}", self.way_in_words()),
            Self::Slide(_) => write!(formatter, "slide {}", self.way_in_words()),
        }
    }
}

impl Serialize for Action {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Escape {
    pub fn slides(&self) -> usize {
        let is_slide = |action: &&Action| matches!(action, Action::Slide(_));
        self.actions.iter().filter(is_slide).count()
    }
}

impl Labyrinth {
    /// The search's slides, with the walks between them.
    pub(super) fn escape_by(&self, slides: &[Slide], optimal: bool) -> Escape {
        let mut state = self.first_state();
        let mut actions = Vec::new();
        for &slide in slides {
            self.take_diamonds(&mut state, &mut actions);
            let places = self.places_as_good(state, slide);
            self.walk_to_nearest(&mut state, places, &mut actions);

            let standing = state.player;
            let slid = self.slid(state, Slide { standing, ..slide });
            state = slid.expect("the search made this slide");
            actions.push(Action::Slide(slide.way));
        }

        let (exit_cell, exit_way) = self.exit;
        self.take_diamonds(&mut state, &mut actions);
        self.walk_to_nearest(&mut state, 1 << exit_cell, &mut actions);
        actions.push(Action::Walk(exit_way));
        Escape { actions, optimal }
    }

    /// The cells from which the slide leaves the player in the same region.
    fn places_as_good(&self, state: State, slide: Slide) -> Cells {
        let region_after = |standing| {
            let slid = self.slid(state, Slide { standing, ..slide });
            slid.map(|state| state.region())
        };

        let mut places = 0;
        for cell in cells_of(state.region()) {
            if region_after(cell as u8) == region_after(slide.standing) {
                places |= 1 << cell;
            }
        }
        places
    }

    /// Walks to the nearest diamond, while there is one within reach.
    fn take_diamonds(&self, state: &mut State, actions: &mut Vec<Action>) {
        loop {
            let mut goals = 0;
            for cell in cells_of(state.region()) {
                if state.tiles[cell] & DIAMOND != 0 {
                    goals |= 1 << cell;
                }
            }
            if goals == 0 {
                return;
            }
            self.walk_to_nearest(state, goals, actions);
        }
    }

    /// One of `goals` is in the player's region. Only a goal may have a diamond.
    fn walk_to_nearest(&self, state: &mut State, goals: Cells, actions: &mut Vec<Action>) {
        let mut routes = VecDeque::from([(usize::from(state.player), Vec::new())]);
        let mut seen: Cells = 1 << state.player;

        while let Some((cell, steps)) = routes.pop_front() {
            if holds(goals, cell) {
                state.player = cell as u8;
                state.tiles[cell] &= !DIAMOND;
                actions.extend(steps);
                return;
            }
            for way in Direction::ALL {
                if let Some(next) = self.step(state, cell, way)
                    && !holds(seen, next)
                {
                    seen |= 1 << next;
                    routes.push_back((next, [&steps[..], &[Action::Walk(way)]].concat()));
                }
            }
        }
        unreachable!("a region is joined up");
    }
}
