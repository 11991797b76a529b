//! A walk through the states that slides lead to, which its caller can stop at any one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::Labyrinth;
use super::state::{MOST_SLIDES_FROM_A_STATE, Slide, State};
use crate::budget::{Deadline, GaveUp};

#[derive(Clone, Copy)]
pub(super) enum Order {
    /// By the number of slides, so each state is reached by the fewest.
    BreadthFirst,
    /// It takes a diamond to be worth a few slides.
    Greedy,
}

/// What the caller hears of a state.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub slides: usize,
    pub diamonds_left: usize,
    pub can_leave: bool,
}

pub(super) enum Outcome {
    /// By the caller, at the state that these slides lead to.
    Stopped(Vec<Slide>),
    /// There are no more states.
    Exhausted,
    /// By its limits.
    CutShort,
}

#[derive(Clone, Copy)]
pub(super) struct Limits<'a> {
    pub most_states: usize,
    pub deadline: &'a Deadline,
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
    priority: u32,
    slides: u32,
    state: State,
}

impl Order {
    fn slides_for_a_diamond(self) -> u32 {
        match self {
            Self::BreadthFirst => 0,
            Self::Greedy => 3,
        }
    }
}

impl Labyrinth {
    /// The player takes each diamond that comes within reach.
    pub(super) fn search(
        &self,
        order: Order,
        limits: Limits,
        mut should_stop: impl FnMut(Visit) -> bool,
    ) -> Result<Outcome, GaveUp> {
        let start = self.first_state();
        let first = start.settled(start.region());
        let mut arrivals: FxHashMap<State, Option<Arrival>> = FxHashMap::from_iter([(first, None)]);
        let mut waiting = BinaryHeap::from([Reverse(Waiting {
            priority: 0,
            slides: 0,
            state: first,
        })]);

        let mut explored = 0;
        while let Some(Reverse(Waiting { slides, state, .. })) = waiting.pop() {
            match limits.deadline.check_now_and_then(explored) {
                Err(GaveUp::OutOfTime) => return Ok(Outcome::CutShort),
                other => other?,
            }
            explored += 1;

            let region = state.region();
            let visit = Visit {
                slides: slides as usize,
                diamonds_left: state.diamonds_left(),
                can_leave: self.can_leave(&state, region),
            };
            if should_stop(visit) {
                return Ok(Outcome::Stopped(slides_to(state, &arrivals)));
            }

            arrivals.try_reserve(MOST_SLIDES_FROM_A_STATE)?;
            waiting.try_reserve(MOST_SLIDES_FROM_A_STATE)?;
            for (slide, next) in self.successors(state, region) {
                let Entry::Vacant(entry) = arrivals.entry(next) else {
                    continue;
                };
                entry.insert(Some(Arrival {
                    from: state,
                    by: slide,
                }));

                let penalty = order.slides_for_a_diamond() * next.diamonds_left() as u32;
                waiting.push(Reverse(Waiting {
                    priority: slides + 1 + penalty,
                    slides: slides + 1,
                    state: next,
                }));
            }

            if arrivals.len() > limits.most_states {
                return Ok(Outcome::CutShort);
            }
        }
        Ok(Outcome::Exhausted)
    }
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
