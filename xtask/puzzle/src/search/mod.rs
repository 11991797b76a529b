//! Solving: whether a position can be sorted, and in how few turns.
//!
//! | Method | Gives | Used |
//! |---|---|---|
//! | `table` | The distance of every position | Where the budget has room for it |
//! | `deepening` | A shortest solution of one position | On larger boards |
//! | `factoring` | Some solution, quickly | When time runs out for either |
//! | `shortening` | A better one | In the time that is left for that |
//! | `meeting` | The fewest turns that place a few numbers | By the coach |

mod bounds;
mod deepening;
mod factoring;
mod meeting;
mod obstacle;
mod patterns;
mod shortening;
mod symmetry;
mod table;
mod walk;

use rustc_hash::FxHashMap;

use self::deepening::Deepening;
pub(crate) use self::meeting::bring_home;
pub use self::obstacle::Unsolvable;
use self::table::DistanceTable;
use crate::board::{Board, Turn};
use crate::budget::{Budget, Deadline, GaveUp};
use crate::group::Group;
use crate::position::Position;

/// Of a position's time. The rest goes on improving the solution to fall back on.
const SHARE_FOR_THE_SHORTEST: f64 = 0.75;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub turns: Vec<Turn>,
    /// False when the budget ran out first: the turns sort the board, but fewer may do.
    pub optimal: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoSolution {
    #[error(transparent)]
    Unsolvable(Unsolvable),
    /// There is one, but it was not found.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
}

/// Solves positions of one board, keeping its tables from one position to the next.
pub struct Solver {
    board: Board,
    group: Group,
    budget: Budget,
    table: Option<DistanceTable>,
    deepening: Deepening,
    /// Choosing deals asks about the same positions many times.
    known_distances: FxHashMap<Position, usize>,
}

impl Solver {
    pub fn new(board: &Board, budget: Budget) -> Self {
        Self {
            board: board.clone(),
            group: Group::of(board),
            budget,
            table: None,
            deepening: Deepening::new(board),
            known_distances: FxHashMap::default(),
        }
    }

    pub(crate) fn budget(&self) -> &Budget {
        &self.budget
    }

    /// How many positions the turns reach.
    pub fn order(&self) -> u128 {
        self.group.order()
    }

    /// Whether the budget allows a distance table.
    pub fn can_tabulate(&self) -> bool {
        let most = self.budget.table_positions.min(Budget::MAX_TABLE_POSITIONS);
        self.order() <= most.into()
    }

    /// Builds the distance table, if the budget has room for it, however long that takes.
    /// `progress` hears how many more positions have been reached.
    pub fn tabulate(&mut self, progress: &dyn Fn(u64)) -> Result<(), GaveUp> {
        self.tabulate_by(&self.budget.no_deadline(), progress)
    }

    fn tabulate_by(&mut self, deadline: &Deadline, progress: &dyn Fn(u64)) -> Result<(), GaveUp> {
        if self.table.is_none() && self.can_tabulate() {
            let table = DistanceTable::build(&self.board, &self.group, deadline, progress)?;
            self.table = Some(table);
        }
        Ok(())
    }

    /// How many positions lie at each distance from sorted, once there is a table.
    pub fn distance_counts(&self) -> Option<&[u64]> {
        self.table.as_ref().map(DistanceTable::counts)
    }

    /// The best solution that can be found in the budget's time.
    pub fn solve(&mut self, position: Position) -> Result<Solution, NoSolution> {
        if !self.group.contains(position) {
            let obstacle = obstacle::find(&self.board, self.order(), position);
            return Err(NoSolution::Unsolvable(obstacle));
        }

        let optimal = |turns| Solution {
            turns,
            optimal: true,
        };
        let deadline = self.budget.deadline();
        // On a slow machine even this could use up the time, so it gets only half.
        match self.shortest_if_easy(position, &deadline.after(0.5)) {
            Ok(Some(turns)) => return Ok(optimal(turns)),
            Ok(None) | Err(GaveUp::OutOfTime) => {}
            Err(reason) => return Err(reason.into()),
        }

        // The solution to fall back on comes first, since no time would be left for it afterwards.
        let mut turns = factoring::solve(&self.board, &self.group, position, &deadline)?;
        let outcome = match self.shortest_by(position, &deadline.after(SHARE_FOR_THE_SHORTEST)) {
            Ok(shortest) => return Ok(optimal(shortest)),
            Err(GaveUp::Cancelled) => Err(GaveUp::Cancelled),
            Err(GaveUp::OutOfTime | GaveUp::OutOfMemory) => {
                shortening::shorten(&self.board, &mut self.deepening, &mut turns, &deadline)
            }
        };

        if outcome == Err(GaveUp::Cancelled) {
            return Err(GaveUp::Cancelled.into());
        }
        let optimal = outcome.is_ok();
        Ok(Solution { turns, optimal })
    }

    /// The fewest turns that sort a reachable position, within the budget's time.
    pub(crate) fn distance(&mut self, position: Position) -> Result<usize, GaveUp> {
        if let Some(&distance) = self.known_distances.get(&position) {
            return Ok(distance);
        }
        let distance = self.shortest_by(position, &self.budget.deadline())?.len();
        self.known_distances.insert(position, distance);
        Ok(distance)
    }

    fn shortest_by(
        &mut self,
        position: Position,
        deadline: &Deadline,
    ) -> Result<Vec<Turn>, GaveUp> {
        self.tabulate_by(deadline, &|_| {})?;
        match &self.table {
            Some(table) => Ok(table.solve(&self.board, &self.group, position)),
            None => self.deepening.solve(position, deadline),
        }
    }

    /// A shortest solution, if that takes only milliseconds.
    fn shortest_if_easy(
        &mut self,
        position: Position,
        deadline: &Deadline,
    ) -> Result<Option<Vec<Turn>>, GaveUp> {
        if self.table.is_some() {
            return self.shortest_by(position, deadline).map(Some);
        }
        if self.can_tabulate() {
            return Ok(None);
        }
        self.deepening.solve_if_shallow(position, deadline)
    }
}
