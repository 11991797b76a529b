//! The coach: a way to sort any position one number at a time, small enough for the cartridge to
//! carry.

use rayon::prelude::*;

use crate::board::{Board, Turn};
use crate::group::Group;
use crate::position::Position;
use crate::problem::{Kind, Problem};
use crate::search::bring_home;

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
    /// Coaches for several orders of placing. Each leaves one rotor for last, and works in towards
    /// it.
    pub(crate) fn candidates(board: &Board, most: usize) -> Vec<Self> {
        let mut orders: Vec<Vec<usize>> = Vec::new();
        for last_rotor in board.rotors().iter().rev() {
            let travel = board.travel(last_rotor);
            let rotors_at = |cell: usize| {
                board
                    .rotors()
                    .iter()
                    .filter(|ring| ring.contains(&cell))
                    .count()
            };
            let mut order = Vec::from_iter(0..board.cells());
            order.sort_by_key(|&cell| std::cmp::Reverse(travel[cell]));
            orders.push(order.clone());
            order.sort_by_key(|&cell| (std::cmp::Reverse(travel[cell]), rotors_at(cell)));
            orders.push(order);
        }
        orders.push(Vec::from_iter(0..board.cells()));
        orders.dedup();
        orders.truncate(most);
        orders
            .par_iter()
            .filter_map(|order| Self::placing_in(board, order))
            .collect()
    }

    fn placing_in(board: &Board, order: &[usize]) -> Option<Self> {
        let group = Group::with_base(board, order);
        let stage = |depth: usize| {
            let (number, placed) = (order[depth], &order[..depth]);
            let mut words = vec![Vec::new(); board.cells()];
            for cell in group.orbit(depth).filter(|&cell| cell != number) {
                let mut position = Position::SORTED;
                position.0.swap(cell, number);
                let mut word = bring_home(board, position, &order[..=depth])?;
                // Once the placed numbers are back, the word for the number's new cell takes over.
                let settled =
                    (1..=word.len()).find(|&length| keeps(board, &word[..length], placed));
                word.truncate(settled?);
                words[cell] = word;
            }
            Some(Stage { number, words })
        };
        let stages = (0..order.len())
            .filter(|&depth| group.orbit(depth).count() > 1)
            .map(stage);
        Some(Self {
            stages: stages.collect::<Option<_>>()?,
        })
    }

    /// The turns that the coach asks for, from a reachable position to the sorted one.
    pub fn solution(&self, board: &Board, mut position: Position) -> Vec<Turn> {
        let mut turns = Vec::new();
        for stage in &self.stages {
            while let word @ [_, ..] = &stage.words[position.cell_of(stage.number)][..] {
                for &turn in word {
                    if position == Position::SORTED {
                        return turns;
                    }
                    position = board.play(position, &[turn]);
                    turns.push(turn);
                }
            }
        }
        turns
    }

    /// Proves that the coach sorts every reachable position. Each word that leads home shows one
    /// more cell to be in its stage's orbit, so the counts multiply to the group's order only if no
    /// case is missing.
    pub(crate) fn verify(&self, board: &Board) -> Result<(), Problem> {
        let mut placed = Vec::new();
        let mut covered = 1u128;
        for stage in &self.stages {
            if !stage.is_sound(board, &placed) {
                let message = format!(
                    "the coach's words for number {} do not bring it home",
                    stage.number + 1
                );
                return Err(Problem::new(Kind::Coach, message));
            }
            covered *= 1 + stage.words.iter().filter(|word| !word.is_empty()).count() as u128;
            placed.push(stage.number);
        }
        let order = Group::of(board).order();
        let incomplete = || {
            Problem::new(
                Kind::Coach,
                format!("the coach knows {covered} of the {order} positions"),
            )
        };
        if covered == order {
            Ok(())
        } else {
            Err(incomplete())
        }
    }
}

impl Stage {
    fn is_sound(&self, board: &Board, placed: &[usize]) -> bool {
        let cells = board.cells();
        let well_formed = self.words.len() == cells
            && self.words.get(self.number).is_some_and(Vec::is_empty)
            && !placed.contains(&self.number)
            && self
                .words
                .iter()
                .flatten()
                .all(|turn| turn.rotor < board.rotors().len());
        let leads_home = |start: usize| {
            let follow = |cell: usize, _| {
                board
                    .play(Position::SORTED, &self.words[cell])
                    .cell_of(cell)
            };
            keeps(board, &self.words[start], placed)
                && (0..cells).fold(start, follow) == self.number
        };
        well_formed
            && (0..cells)
                .filter(|&cell| !self.words[cell].is_empty())
                .all(leads_home)
    }
}

/// Whether these numbers, starting at home, end there.
fn keeps(board: &Board, word: &[Turn], numbers: &[usize]) -> bool {
    let effect = board.play(Position::SORTED, word);
    numbers
        .iter()
        .all(|&number| effect.number_in(number) == number)
}
