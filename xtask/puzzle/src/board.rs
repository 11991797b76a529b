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
        let sign = if self.clockwise { '+' } else { '-' };
        write!(f, "{}{sign}", self.rotor + 1)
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

    pub(crate) fn largest_rotor(&self) -> usize {
        self.rotors.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// The position after these turns.
    pub fn play(&self, mut position: Position, turns: &[Turn]) -> Position {
        for &turn in turns {
            position = position.then(&self.effect(turn));
        }
        position
    }

    /// Every distinct turn. A rotor of two has one, since both directions do the same.
    pub(crate) fn turns(&self) -> Vec<Turn> {
        let mut turns = Vec::new();
        for (rotor, ring) in self.rotors.iter().enumerate() {
            let turn = Turn {
                rotor,
                clockwise: true,
            };
            turns.push(turn);
            if ring.len() > 2 {
                turns.push(turn.reversed());
            }
        }
        turns
    }

    /// Where a turn takes each number that it moves: (from, to).
    pub(crate) fn steps(&self, turn: Turn) -> impl Iterator<Item = (usize, usize)> {
        let ring = &self.rotors[turn.rotor];
        let ahead = self.places_clockwise(turn);
        (0..ring.len()).map(move |slot| (ring[slot], ring[(slot + ahead) % ring.len()]))
    }

    /// One place back is all but one place on.
    fn places_clockwise(&self, turn: Turn) -> usize {
        if turn.clockwise {
            1
        } else {
            self.rotors[turn.rotor].len() - 1
        }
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
        let mut successors = vec![Vec::new(); self.cells];
        for turn in self.turns() {
            for (from, to) in self.steps(turn) {
                successors[from].push(to);
            }
        }
        graph_distances(&successors, starts)
    }

    /// The same effect in fewer turns, by joining neighbouring turns of one rotor.
    pub(crate) fn simplified(&self, turns: &[Turn]) -> Vec<Turn> {
        struct Run {
            rotor: usize,
            /// Clockwise.
            places: usize,
        }

        let mut runs: Vec<Run> = Vec::new();
        for &turn in turns {
            let rotor = turn.rotor;
            let mut places = self.places_clockwise(turn);
            if let Some(before) = runs.pop_if(|run| run.rotor == rotor) {
                places = (places + before.places) % self.rotors[rotor].len();
            }
            if places != 0 {
                runs.push(Run { rotor, places });
            }
        }

        let mut simplified = Vec::new();
        for Run { rotor, places } in runs {
            let places_back = self.rotors[rotor].len() - places;
            let clockwise = places <= places_back;
            let count = places.min(places_back);
            simplified.extend(std::iter::repeat_n(Turn { rotor, clockwise }, count));
        }
        simplified
    }
}

/// The fewest edges from any of `starts` to each node of a small graph, by breadth-first search.
pub(crate) fn graph_distances(successors: &[Vec<usize>], starts: &[usize]) -> Vec<Option<usize>> {
    let mut distances = vec![None; successors.len()];
    let mut queue: VecDeque<_> = starts.iter().map(|&start| (start, 0)).collect();
    while let Some((node, distance)) = queue.pop_front() {
        if distances[node].is_some() {
            continue;
        }
        distances[node] = Some(distance);
        for &next in &successors[node] {
            queue.push_back((next, distance + 1));
        }
    }
    distances
}
