//! The fewest slides that let the player out with every diamond, and what less ambition scores.

use serde::Serialize;

use super::answer::Answer;
use super::escape::Escape;
use super::obstacle::Obstacle;
use super::search::{Limits, Order, Outcome, Visit};
use super::state::{Slide, holds};
use super::{CELLS, DIAMOND, Labyrinth, SOLID, score};
use crate::budget::{Budget, GaveUp};

/// Each figure is `None` if there is no such play, or if the search was too short to settle it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Figures {
    /// The fewest slides to leave at all.
    pub exit_slides: Option<usize>,
    pub best_score: Option<usize>,
    pub best_score_missing_a_diamond: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub escape: Result<Escape, Obstacle>,
    pub figures: Figures,
}

/// The ways out that a breadth-first search has come across.
#[derive(Default)]
struct Exits {
    fewest_slides: Option<usize>,
    best_score_missing_a_diamond: Option<usize>,
}

impl Exits {
    fn note(&mut self, visit: Visit, diamonds: usize) {
        if !visit.can_leave {
            return;
        }

        let taken = diamonds - visit.diamonds_left;
        self.fewest_slides.get_or_insert(visit.slides);
        if taken < diamonds {
            let best = &mut self.best_score_missing_a_diamond;
            *best = Some(score(taken, visit.slides)).max(*best);
        }
    }
}

fn is_perfect(visit: Visit) -> bool {
    visit.can_leave && visit.diamonds_left == 0
}

impl Labyrinth {
    /// For each search: about 300 MiB and a few seconds.
    pub const USUAL_STATES: usize = 3_000_000;

    /// Searches breadth first, and past `most_states` greedily.
    pub fn solve(&self, most_states: usize, budget: &Budget) -> Result<Solution, GaveUp> {
        if let Some(obstacle) = self.obstacle() {
            return Ok(Solution {
                escape: Err(obstacle),
                figures: Figures::default(),
            });
        }

        let limits = Limits {
            most_states,
            deadline: &budget.no_deadline(),
        };
        let diamonds = self.diamonds();
        let mut exits = Exits::default();
        let outcome = self.search(Order::BreadthFirst, limits, |visit| {
            exits.note(visit, diamonds);
            is_perfect(visit)
        })?;

        let mut figures = Figures {
            exit_slides: exits.fewest_slides,
            ..Figures::default()
        };
        let best_missing = exits.best_score_missing_a_diamond;
        let escape = match outcome {
            Outcome::Stopped(slides) => {
                // No play that passes a diamond by can beat the one that picks it up on the way.
                figures.best_score = Some(score(diamonds, slides.len())).max(best_missing);
                figures.best_score_missing_a_diamond =
                    self.best_passing_a_diamond_by(&slides, best_missing, limits)?;
                Ok(self.escape_by(&slides, true))
            }
            Outcome::Exhausted | Outcome::CutShort => self.greedy_escape(limits)?,
        };
        Ok(Solution { escape, figures })
    }

    /// The moves alone, within the budget's time.
    pub fn answer(&self, budget: &Budget) -> Result<Answer, GaveUp> {
        if let Some(obstacle) = self.obstacle() {
            let escape = Err(obstacle);
            return Ok(Answer { escape });
        }

        let all_the_time = Limits {
            most_states: Self::USUAL_STATES,
            deadline: &budget.deadline(),
        };
        let half_of_it = Limits {
            deadline: &all_the_time.deadline.after(0.5),
            ..all_the_time
        };
        let escape = match self.search(Order::BreadthFirst, half_of_it, is_perfect)? {
            Outcome::Stopped(slides) => Ok(self.escape_by(&slides, true)),
            Outcome::Exhausted | Outcome::CutShort => self.greedy_escape(all_the_time)?,
        };
        Ok(Answer { escape })
    }

    fn greedy_escape(&self, limits: Limits) -> Result<Result<Escape, Obstacle>, GaveUp> {
        Ok(match self.search(Order::Greedy, limits, is_perfect)? {
            Outcome::Stopped(slides) => Ok(self.escape_by(&slides, false)),
            Outcome::Exhausted | Outcome::CutShort => Err(Obstacle::SearchTooShort),
        })
    }

    /// The search takes each diamond within reach, and stops at `par`, so `best` may be short of
    /// the best score that misses a diamond. To miss one is never to step on its tile, which is to
    /// play the level with that tile solid.
    fn best_passing_a_diamond_by(
        &self,
        par: &[Slide],
        mut best: Option<usize>,
        limits: Limits,
    ) -> Result<Option<usize>, GaveUp> {
        let Some(others) = self.diamonds().checked_sub(1) else {
            return Ok(None);
        };
        let variants: Vec<Self> = (0..CELLS)
            .filter(|&cell| self.tiles[cell] & DIAMOND != 0)
            .map(|cell| self.with_solid(cell))
            .collect();

        // What the search left out has at least as many slides as par, so it scores this at most.
        let ceiling = Some(score(others, par.len()));
        if variants.iter().any(|level| level.is_solved_by(par)) {
            return Ok(best.max(ceiling));
        }

        for level in variants {
            if best >= ceiling {
                break;
            }
            let outcome = level.search(Order::BreadthFirst, limits, |visit| {
                if visit.can_leave {
                    best = best.max(Some(score(others - visit.diamonds_left, visit.slides)));
                }
                best >= ceiling || best >= Some(score(others, visit.slides))
            })?;
            if matches!(outcome, Outcome::CutShort) {
                return Ok(None);
            }
        }
        Ok(best)
    }

    fn with_solid(&self, cell: usize) -> Self {
        let mut level = self.clone();
        level.tiles[cell] = SOLID;
        level
    }

    fn is_solved_by(&self, slides: &[Slide]) -> bool {
        let mut state = self.first_state();
        for &slide in slides {
            let region = state.region();
            let next = self.slid(state.settled(region), slide);
            match next {
                Some(next) if holds(region, slide.standing.into()) => state = next,
                _ => return false,
            }
        }

        let region = state.region();
        self.can_leave(&state, region) && state.settled(region).diamonds_left() == 0
    }
}
