//! Iterative-deepening A* (IDA*), for boards too large for a distance table.
//!
//! It tries all sequences of one turn, then of two, and so on, so the first that sorts the board is
//! a shortest. A sequence is abandoned as soon as a [lower bound](super::bounds) shows that the
//! turns left are too few.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::walk::{End, Tables, Walk};
use crate::board::{Board, Turn};
use crate::budget::{Deadline, GaveUp};
use crate::position::Position;

/// Entries per pattern table, in the order that a hard search grows them. The last keeps all under
/// 128 MiB.
const TABLE_SIZES: [usize; 3] = [1 << 16, 1 << 20, 1 << 24];
/// A search visits a node for each so many entries of the next tables before it builds them.
const ENTRIES_PER_NODE: usize = 32;
/// A few milliseconds' work.
const NODES_OF_A_SHALLOW_SEARCH: usize = 20_000;

pub(super) struct Deepening {
    board: Board,
    /// Built when first needed.
    tables: Option<Tables>,
    /// The sizes that the tables have not had yet.
    larger_sizes: &'static [usize],
    /// Visited since the tables were built.
    nodes: usize,
}

impl Deepening {
    pub fn new(board: &Board) -> Self {
        Self {
            board: board.clone(),
            tables: None,
            larger_sizes: &TABLE_SIZES,
            nodes: 0,
        }
    }

    /// A shortest solution of a reachable position.
    pub fn solve(&mut self, position: Position, deadline: &Deadline) -> Result<Vec<Turn>, GaveUp> {
        let mut length = self.least_length(position);
        loop {
            self.grow_tables(deadline)?;
            let most_nodes = self.nodes_until_growth().saturating_add(1);
            match self.search(position, length, most_nodes, deadline)? {
                Outcome::Solved(turns) => return Ok(turns),
                Outcome::NoneSoShort => length += self.length_step(),
                Outcome::TooMuchWork => {}
            }
        }
    }

    /// The same with the tables that it has, for when there is no time to build larger ones.
    pub fn solve_at_once(
        &mut self,
        position: Position,
        deadline: &Deadline,
    ) -> Result<Vec<Turn>, GaveUp> {
        let mut length = self.least_length(position);
        loop {
            if let Outcome::Solved(turns) = self.search(position, length, usize::MAX, deadline)? {
                return Ok(turns);
            }
            length += self.length_step();
        }
    }

    /// The same, but it does not go on to a length that would be much work.
    pub fn solve_if_shallow(
        &mut self,
        position: Position,
        deadline: &Deadline,
    ) -> Result<Option<Vec<Turn>>, GaveUp> {
        let mut length = self.least_length(position);
        let enough = self.nodes.saturating_add(NODES_OF_A_SHALLOW_SEARCH);
        while self.nodes < enough {
            match self.search(position, length, NODES_OF_A_SHALLOW_SEARCH, deadline)? {
                Outcome::Solved(turns) => return Ok(Some(turns)),
                Outcome::NoneSoShort => length += self.length_step(),
                Outcome::TooMuchWork => break,
            }
        }
        Ok(None)
    }

    /// When every turn is an odd permutation, the position fixes whether a solution's length is
    /// odd.
    fn length_step(&self) -> u32 {
        let all_turns_are_odd = self.board.rotors().iter().all(|ring| ring.len() % 2 == 0);
        if all_turns_are_odd { 2 } else { 1 }
    }

    fn least_length(&self, position: Position) -> u32 {
        // An odd position is not the sorted one, so this holds on any board.
        let cells = Vec::from_iter(0..self.board.cells());
        u32::from(position.is_odd_on(&cells))
    }

    /// Larger tables pay once the search has cost a fair part of what building them would.
    fn nodes_until_growth(&self) -> usize {
        match self.larger_sizes.first() {
            Some(size) => (size / ENTRIES_PER_NODE).saturating_sub(self.nodes),
            None => usize::MAX,
        }
    }

    fn grow_tables(&mut self, deadline: &Deadline) -> Result<(), GaveUp> {
        let Some((&size, larger_sizes)) = self.larger_sizes.split_first() else {
            return Ok(());
        };
        if self.nodes_until_growth() > 0 {
            return Ok(());
        }

        match Tables::build(&self.board, size, deadline) {
            Ok(tables) => {
                self.tables = Some(tables);
                self.larger_sizes = larger_sizes;
                self.nodes = 0;
            }
            // The present tables find the same solutions, only later.
            Err(GaveUp::OutOfMemory) => self.larger_sizes = &[],
            Err(other) => return Err(other),
        }
        Ok(())
    }

    /// Looks for a solution of exactly this length. No thread visits more than `most_nodes`.
    fn search(
        &mut self,
        position: Position,
        length: u32,
        most_nodes: usize,
        deadline: &Deadline,
    ) -> Result<Outcome, GaveUp> {
        match (length, position == Position::SORTED) {
            (0, true) => return Ok(Outcome::Solved(Vec::new())),
            (0, false) => return Ok(Outcome::NoneSoShort),
            _ => {}
        }

        let tables = match self.tables.take() {
            Some(tables) => tables,
            None => {
                let tables = Tables::build(&self.board, TABLE_SIZES[0], deadline)?;
                self.larger_sizes = &TABLE_SIZES[1..];
                tables
            }
        };
        let tables = &*self.tables.insert(tables);

        // Each first move is a job for one thread. Taking the earliest that ends keeps the result
        // the same whichever thread is quicker.
        let nodes = AtomicUsize::new(0);
        let first_moves = (0..tables.move_count()).into_par_iter();
        let end = first_moves.find_map_first(|first_move| {
            let mut walk = Walk::new(tables, deadline, most_nodes);
            let end = walk.run(position, length, first_move);
            nodes.fetch_add(walk.nodes, Relaxed);
            end
        });
        self.nodes = self.nodes.saturating_add(nodes.into_inner());

        match end {
            Some(End::Solved { last_first }) => {
                Ok(Outcome::Solved(last_first.into_iter().rev().collect()))
            }
            Some(End::TooMuchWork) => Ok(Outcome::TooMuchWork),
            Some(End::GaveUp(reason)) => Err(reason),
            None => Ok(Outcome::NoneSoShort),
        }
    }
}

/// Of a search for one length.
enum Outcome {
    Solved(Vec<Turn>),
    NoneSoShort,
    TooMuchWork,
}
