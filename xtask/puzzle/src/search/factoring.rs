//! A solution of any reachable position, though not a shortest one, by Minkwitz's method: keep the
//! shortest known word for each representative of the stabiliser chain, and improve the table with
//! products of its own entries.

use crate::board::{Board, Turn};
use crate::group::Group;
use crate::position::Position;

/// Rounds after the table is complete. More of them shorten solutions little.
const POLISHING_ROUNDS: usize = 2;

#[derive(Clone)]
struct Word {
    turns: Vec<Turn>,
    effect: Position,
}

impl Word {
    fn inverse(&self) -> Self {
        Self {
            turns: self
                .turns
                .iter()
                .rev()
                .map(|turn| turn.reversed())
                .collect(),
            effect: self.effect.inverse(),
        }
    }

    fn then(&self, next: &Self, board: &Board) -> Self {
        let turns = board.simplified(&[&self.turns[..], &next.turns].concat());
        Self {
            turns,
            effect: self.effect.then(&next.effect),
        }
    }
}

struct Table<'a> {
    board: &'a Board,
    /// By cell, then by the number that the word puts there. Earlier cells keep their numbers.
    words: Vec<Vec<Option<Word>>>,
    /// Words entered since the last round.
    fresh: Vec<Word>,
}

impl Table<'_> {
    /// Enters a word where it is the shortest, and passes what is left of it down the chain.
    fn offer(&mut self, mut word: Word, max_length: usize) {
        for cell in 0..self.board.cells() {
            let number = word.effect.number_in(cell);
            if number == cell {
                continue;
            }
            let entry = &mut self.words[cell][number];
            if entry
                .as_ref()
                .is_none_or(|known| word.turns.len() < known.turns.len())
            {
                self.fresh.push(word.clone());
                let Some(longer) = entry.replace(word) else {
                    return;
                };
                word = longer;
            }
            let Some(known) = entry
                .as_ref()
                .filter(|known| known.turns.len() + word.turns.len() <= max_length)
            else {
                return;
            };
            word = known.inverse().then(&word, self.board);
        }
    }

    fn entries(&self) -> impl Iterator<Item = &Word> {
        self.words.iter().flatten().flatten()
    }
}

pub(super) fn solve(board: &Board, group: &Group, position: Position) -> Vec<Turn> {
    let cells = board.cells();
    let needed: usize = (0..cells).map(|cell| group.orbit(cell).count() - 1).sum();
    let single_turns: Vec<_> = board
        .turns()
        .into_iter()
        .map(|turn| Word {
            turns: vec![turn],
            effect: board.effect(turn),
        })
        .collect();
    let mut table = Table {
        board,
        words: vec![vec![None; cells]; cells],
        fresh: single_turns.clone(),
    };
    let (mut max_length, mut rounds_when_complete) = (8, 0);
    while rounds_when_complete < POLISHING_ROUNDS {
        let known: Vec<_> = table.entries().chain(&single_turns).cloned().collect();
        let complete = known.len() - single_turns.len() == needed;
        let mut fresh = std::mem::take(&mut table.fresh);
        if complete || fresh.is_empty() {
            rounds_when_complete += usize::from(complete);
            max_length += max_length / 2;
            fresh = known.clone();
        }
        for first in &fresh {
            table.offer(first.clone(), max_length);
            table.offer(first.inverse(), max_length);
            for second in known
                .iter()
                .filter(|second| first.turns.len() + second.turns.len() <= max_length)
            {
                table.offer(second.then(first, board), max_length);
            }
        }
    }

    // The solution's effect is the position's inverse: factor that, one cell at a time.
    let mut rest = position.inverse();
    let mut turns = Vec::new();
    for (cell, words) in table.words.iter().enumerate() {
        if let Some(word) = &words[rest.number_in(cell)] {
            turns.extend(&word.turns);
            rest = word.effect.inverse().then(&rest);
        }
    }
    board.simplified(&turns)
}
