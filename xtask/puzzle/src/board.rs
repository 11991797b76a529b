//! A puzzle without its geometry: cells, the rotors that join them, and what a turn does.

use std::collections::VecDeque;
use std::fmt;

use crate::position::{MAX_CELLS, Position};

/// The most rotors that the solver takes.
pub(crate) const MAX_ROTORS: usize = 64;

/// One step of one rotor.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Turn {
    /// Counted from 0.
    pub rotor: usize,
    pub clockwise: bool,
}

impl Turn {
    pub(crate) fn reversed(self) -> Self {
        Self {
            clockwise: !self.clockwise,
            ..self
        }
    }
}

/// `2+` is the second rotor clockwise, `2-` counter-clockwise.
impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}{}",
            self.rotor + 1,
            if self.clockwise { '+' } else { '-' }
        )
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    cells: usize,
    rotors: Vec<Vec<usize>>,
}

impl Board {
    /// Each rotor lists two or more distinct cells, clockwise. The level file's reader has checked
    /// that.
    pub(crate) fn new(cells: usize, rotors: Vec<Vec<usize>>) -> Self {
        debug_assert!(cells <= MAX_CELLS && rotors.iter().flatten().all(|&cell| cell < cells));
        Self { cells, rotors }
    }

    pub fn cells(&self) -> usize {
        self.cells
    }

    /// Each rotor's cells, clockwise, counted from 0.
    pub fn rotors(&self) -> &[Vec<usize>] {
        &self.rotors
    }

    /// The position after these turns.
    pub fn play(&self, position: Position, turns: &[Turn]) -> Position {
        turns.iter().fold(position, |position, &turn| {
            position.then(&self.effect(turn))
        })
    }

    /// Every distinct turn. A rotor of two has one, since both directions do the same.
    pub(crate) fn turns(&self) -> Vec<Turn> {
        let both_ways = (0..self.rotors.len())
            .flat_map(|rotor| [true, false].map(|clockwise| Turn { rotor, clockwise }));
        both_ways
            .filter(|turn| turn.clockwise || self.rotors[turn.rotor].len() > 2)
            .collect()
    }

    /// Where a turn takes each number that it moves: (from, to).
    pub(crate) fn steps(&self, turn: Turn) -> impl Iterator<Item = (usize, usize)> {
        let ring = &self.rotors[turn.rotor];
        let ahead = if turn.clockwise { 1 } else { ring.len() - 1 };
        (0..ring.len()).map(move |slot| (ring[slot], ring[(slot + ahead) % ring.len()]))
    }

    /// The position that one turn makes of a sorted board.
    pub(crate) fn effect(&self, turn: Turn) -> Position {
        let mut effect = Position::SORTED;
        for (from, to) in self.steps(turn) {
            effect.0[to] = from as u8;
        }
        effect
    }

    /// The fewest turns that carry a lone number from any of `starts` to each cell; `None` where
    /// none do.
    pub(crate) fn travel(&self, starts: &[usize]) -> Vec<Option<usize>> {
        let steps: Vec<_> = self
            .turns()
            .into_iter()
            .flat_map(|turn| self.steps(turn))
            .collect();
        hops(self.cells, starts, |cell| {
            steps
                .iter()
                .filter(move |step| step.0 == cell)
                .map(|step| step.1)
        })
    }

    /// The same effect in fewer turns, by joining neighbouring turns of one rotor.
    pub(crate) fn simplified(&self, turns: &[Turn]) -> Vec<Turn> {
        let mut runs: Vec<(usize, usize)> = Vec::new();
        for turn in turns {
            let size = self.rotors[turn.rotor].len();
            let before = runs
                .pop_if(|run| run.0 == turn.rotor)
                .map_or(0, |run| run.1);
            let places = (before + if turn.clockwise { 1 } else { size - 1 }) % size;
            if places != 0 {
                runs.push((turn.rotor, places));
            }
        }
        let shorter_way = |(rotor, places): (usize, usize)| {
            let back = self.rotors[rotor].len() - places;
            std::iter::repeat_n(
                Turn {
                    rotor,
                    clockwise: places <= back,
                },
                places.min(back),
            )
        };
        runs.into_iter().flat_map(shorter_way).collect()
    }
}

/// Breadth-first distances in a small graph.
pub(crate) fn hops<I: Iterator<Item = usize>>(
    nodes: usize,
    starts: &[usize],
    neighbours: impl Fn(usize) -> I,
) -> Vec<Option<usize>> {
    let mut distances = vec![None; nodes];
    let mut queue: VecDeque<_> = starts.iter().map(|&start| (start, 0)).collect();
    while let Some((node, distance)) = queue.pop_front() {
        if distances[node].is_none() {
            distances[node] = Some(distance);
            queue.extend(neighbours(node).map(|next| (next, distance + 1)));
        }
    }
    distances
}
