//! Solving: whether a position can be sorted, and in how few turns.

mod deepening;
mod factoring;
mod meeting;
mod patterns;
mod table;

use std::time::{Duration, Instant};

use self::deepening::Deepening;
pub(crate) use self::meeting::bring_home;
use self::table::DistanceTable;
use crate::board::{Board, Turn};
use crate::group::Group;
use crate::position::Position;

/// How much the solver may spend.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Boards with at most this many positions get a table of exact distances, at about 6 bits a
    /// position.
    pub table_positions: u64,
    /// How long the search for one shortest solution may take on a larger board.
    pub search_time: Duration,
}

impl Budget {
    /// The most that `table_positions` is taken to be: about 7 GiB.
    pub const MAX_TABLE_POSITIONS: u64 = 10_000_000_000;
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            table_positions: 50_000_000,
            search_time: Duration::from_secs(20),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub turns: Vec<Turn>,
    /// False when the budget ran out first: the turns sort the board, but fewer may do.
    pub optimal: bool,
}

/// Why no turns sort a position. Numbers and cells are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsolvable {
    #[error("no chain of rotors carries {number} from cell {cell} to its own")]
    Stranded { number: usize, cell: usize },
    #[error(
        "parity: the numbers are an odd count of swaps from sorted, and a rotor of odd size always makes an even count"
    )]
    Parity,
    #[error("the rotors reach only {order} orders of the numbers, and this is not one of them")]
    Unreachable { order: u128 },
}

/// Solves positions of one board, keeping its tables from one position to the next.
pub struct Solver {
    board: Board,
    group: Group,
    budget: Budget,
    table: Option<DistanceTable>,
    deepening: Option<Deepening>,
}

impl Solver {
    pub fn new(board: &Board, budget: Budget) -> Self {
        Self {
            board: board.clone(),
            group: Group::of(board),
            budget,
            table: None,
            deepening: None,
        }
    }

    /// How many positions the turns reach.
    pub fn order(&self) -> u128 {
        self.group.order()
    }

    /// Whether the budget allows a distance table.
    pub fn can_tabulate(&self) -> bool {
        self.order()
            <= self
                .budget
                .table_positions
                .min(Budget::MAX_TABLE_POSITIONS)
                .into()
    }

    /// How many positions lie at each distance from sorted, if the budget allows a table. While
    /// that is built, `progress` hears how many more positions have been reached.
    pub fn distance_counts(&mut self, progress: &dyn Fn(u64)) -> Option<&[u64]> {
        if self.table.is_none() && self.can_tabulate() {
            self.table = Some(DistanceTable::build(&self.board, &self.group, progress));
        }
        self.table.as_ref().map(DistanceTable::counts)
    }

    pub fn solve(&mut self, position: Position) -> Result<Solution, Unsolvable> {
        if !self.group.contains(position) {
            return Err(self.obstacle(position));
        }
        Ok(match self.shortest(position) {
            Some(turns) => Solution {
                turns,
                optimal: true,
            },
            None => Solution {
                turns: factoring::solve(&self.board, &self.group, position),
                optimal: false,
            },
        })
    }

    /// A shortest solution of a reachable position, if the budget allows.
    pub(crate) fn shortest(&mut self, position: Position) -> Option<Vec<Turn>> {
        self.distance_counts(&|_| {});
        if let Some(table) = &self.table {
            return Some(table.solve(&self.board, &self.group, position));
        }
        let deadline = Instant::now() + self.budget.search_time;
        self.deepening
            .get_or_insert_with(|| Deepening::new(&self.board))
            .solve(position, deadline)
    }

    fn obstacle(&self, position: Position) -> Unsolvable {
        let cells = 0..self.board.cells();
        let islands: Vec<Vec<usize>> = (cells.clone())
            .map(|cell| self.board.travel(&[cell]))
            .map(|travel| {
                cells
                    .clone()
                    .filter(|&other| travel[other].is_some())
                    .collect()
            })
            .collect();
        if let Some(cell) = cells
            .clone()
            .find(|&cell| !islands[cell].contains(&position.number_in(cell)))
        {
            return Unsolvable::Stranded {
                number: position.number_in(cell) + 1,
                cell: cell + 1,
            };
        }
        let only_odd_rotors = |island: &[usize]| {
            self.board
                .rotors()
                .iter()
                .all(|rotor| rotor.len() % 2 == 1 || !island.contains(&rotor[0]))
        };
        if islands
            .iter()
            .any(|island| only_odd_rotors(island) && position.is_odd_on(island))
        {
            return Unsolvable::Parity;
        }
        Unsolvable::Unreachable {
            order: self.order(),
        }
    }
}
