//! The model players, by whom a level's time is judged. Both place one number at a time, as the
//! coach does. One never stops; the other thinks before each of the coach's words.

use crate::board::{Board, Turn};
use crate::coach::Coach;
use crate::navigation::Navigation;
use crate::position::Position;

/// Counting pushes of the stick as well as turns.
pub(super) const INPUTS_PER_SECOND: f64 = 1.5;
pub(super) const SECONDS_OF_THOUGHT: f64 = 2.0;

/// What it takes to sort one deal as the coach does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    pub turns: usize,
    /// Of the stick, starting on the first rotor.
    pub pushes: usize,
    pub words: usize,
}

impl Effort {
    pub(crate) fn of(
        board: &Board,
        navigation: &Navigation,
        coach: &Coach,
        deal: Position,
    ) -> Self {
        let words = coach.words_for(board, deal);
        let turns = words.concat();
        Self {
            turns: turns.len(),
            pushes: pushes(navigation, &turns),
            words: words.len(),
        }
    }

    /// For the player who never stops.
    pub fn seconds(self) -> f64 {
        (self.turns + self.pushes) as f64 / INPUTS_PER_SECOND
    }

    pub fn thinking_seconds(self) -> f64 {
        self.seconds() + SECONDS_OF_THOUGHT * self.words as f64
    }
}

fn pushes(navigation: &Navigation, turns: &[Turn]) -> usize {
    let mut selected = 0;
    let mut pushes = 0;
    for turn in turns {
        pushes += navigation.pushes(selected, turn.rotor).unwrap_or(0);
        selected = turn.rotor;
    }
    pushes
}
