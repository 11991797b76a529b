//! The coach: a way to sort any position one number at a time, small enough for the cartridge to
//! carry. A *word* is a short sequence of turns.

use std::cmp::Reverse;

use rayon::prelude::*;

use crate::board::{Board, Turn};
use crate::budget::{Deadline, GaveUp};
use crate::group::Group;
use crate::position::Position;
use crate::problem::{Problem, ProblemKind};
use crate::search::bring_home;
use crate::sorting::sort_by_key;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coach {
    /// In the order that the numbers are placed. Those without a stage fall into place with the
    /// last one.
    pub stages: Vec<Stage>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    pub number: usize,
    /// By the cell that the number is in: turns that take it home or nearer, and end with the
    /// numbers of earlier stages back in place. Empty for its own cell, and for cells that it
    /// cannot be in.
    pub words: Vec<Vec<Turn>>,
}

impl Coach {
    /// Coaches for up to `most` orders of placing.
    pub(crate) fn candidates(
        board: &Board,
        most: usize,
        deadline: &Deadline,
    ) -> Result<Vec<Self>, GaveUp> {
        let mut orders = orders_of_placing(board);
        orders.truncate(most);

        let coaches: Vec<Option<Self>> = orders
            .par_iter()
            .map(|order| Self::placing_in(board, order, deadline))
            .collect::<Result<_, _>>()?;
        Ok(coaches.into_iter().flatten().collect())
    }

    /// `None` if a word is too long to search for.
    fn placing_in(
        board: &Board,
        order: &[usize],
        deadline: &Deadline,
    ) -> Result<Option<Self>, GaveUp> {
        let group = Group::with_base(board, order);
        let mut stages = Vec::new();

        for (depth, &number) in order.iter().enumerate() {
            let strays: Vec<usize> = group.orbit(depth).filter(|&cell| cell != number).collect();
            if strays.is_empty() {
                continue;
            }

            let mut words = vec![Vec::new(); board.cells()];
            for cell in strays {
                let mut position = Position::SORTED;
                position.0.swap(cell, number);
                let Some(word) = bring_home(board, position, &order[..=depth], deadline)? else {
                    return Ok(None);
                };
                words[cell] = until_restored(board, word, &order[..depth]);
            }
            stages.push(Stage { number, words });
        }
        Ok(Some(Self { stages }))
    }

    /// The turns that the coach asks for, from a reachable position to the sorted one.
    pub fn solution(&self, board: &Board, position: Position) -> Vec<Turn> {
        self.words_for(board, position).concat()
    }

    /// The same turns, word by word.
    pub(crate) fn words_for(&self, board: &Board, mut position: Position) -> Vec<&[Turn]> {
        let mut words = Vec::new();
        for stage in &self.stages {
            loop {
                let word = &stage.words[position.cell_of(stage.number)];
                if word.is_empty() {
                    break;
                }

                for (index, &turn) in word.iter().enumerate() {
                    position = board.play(position, &[turn]);
                    // The game ends as soon as the board is sorted, even in the middle of a word.
                    if position == Position::SORTED {
                        words.push(&word[..=index]);
                        return words;
                    }
                }
                words.push(word);
            }
        }
        words
    }

    /// Proves that the coach sorts every reachable position. Each word that leads home shows one
    /// more cell to be in its stage's orbit, so the counts multiply to the group's order only if no
    /// case is missing.
    pub(crate) fn verify(&self, board: &Board) -> Result<(), Problem> {
        let mut placed = Vec::new();
        let mut covered = 1u128;
        for stage in &self.stages {
            if !stage.is_sound(board, &placed) {
                let number = stage.number + 1;
                let message = format!("the coach's words for number {number} do not bring it home");
                return Err(Problem::new(ProblemKind::Coach, message));
            }

            let words = stage.words.iter().filter(|word| !word.is_empty()).count();
            covered *= 1 + words as u128;
            placed.push(stage.number);
        }

        let order = Group::of(board).order();
        if covered != order {
            let message = format!("the coach knows {covered} of the {order} positions");
            return Err(Problem::new(ProblemKind::Coach, message));
        }
        Ok(())
    }
}

impl Stage {
    /// Whether every word keeps the `placed` numbers, and leads home in the end.
    fn is_sound(&self, board: &Board, placed: &[usize]) -> bool {
        if !self.fits(board) || placed.contains(&self.number) {
            return false;
        }

        self.words.iter().enumerate().all(|(cell, word)| {
            word.is_empty() || (keeps(board, word, placed) && self.leads_home(board, cell))
        })
    }

    /// A file may hold the words of a board that has been changed since.
    fn fits(&self, board: &Board) -> bool {
        let mut turns = self.words.iter().flatten();
        self.words.len() == board.cells()
            && self.words.get(self.number).is_some_and(Vec::is_empty)
            && turns.all(|turn| turn.rotor < board.rotors().len())
    }

    fn leads_home(&self, board: &Board, mut cell: usize) -> bool {
        // A number that is not home after a word for each cell goes round in a circle.
        for _ in 0..board.cells() {
            cell = board
                .play(Position::SORTED, &self.words[cell])
                .cell_of(cell);
        }
        cell == self.number
    }
}

/// Each but the last leaves one rotor to the end, and works in towards it.
fn orders_of_placing(board: &Board) -> Vec<Vec<usize>> {
    let rotors_at = |cell: usize| {
        board
            .rotors()
            .iter()
            .filter(|ring| ring.contains(&cell))
            .count()
    };
    let reading_order = Vec::from_iter(0..board.cells());

    let mut orders = Vec::new();
    for last_rotor in board.rotors().iter().rev() {
        let travel = board.travel(last_rotor);
        let mut order = reading_order.clone();
        sort_by_key(&mut order, |&cell| Reverse(travel[cell]));
        orders.push(order.clone());

        // A cell on few rotors is in the way of few turns, once it is done.
        sort_by_key(&mut order, |&cell| (Reverse(travel[cell]), rotors_at(cell)));
        orders.push(order);
    }
    orders.push(reading_order);
    orders.dedup();
    orders
}

/// Cuts a word short where the `placed` numbers are first back. The word for the number's new cell
/// takes over there.
fn until_restored(board: &Board, mut word: Vec<Turn>, placed: &[usize]) -> Vec<Turn> {
    if let Some(length) = (1..word.len()).find(|&length| keeps(board, &word[..length], placed)) {
        word.truncate(length);
    }
    word
}

/// Whether these numbers, starting at home, end there.
fn keeps(board: &Board, word: &[Turn], numbers: &[usize]) -> bool {
    let effect = board.play(Position::SORTED, word);
    numbers
        .iter()
        .all(|&number| effect.number_in(number) == number)
}
