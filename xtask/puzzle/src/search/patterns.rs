//! Pattern tables: the exact turns needed to bring a few numbers home, ignoring the others. Sorting
//! the whole board takes at least as many.

use crate::board::Board;
use crate::budget::{Deadline, GaveUp, filled};
use crate::sorting::{sort, sort_by_key};

const UNVISITED: u8 = u8::MAX;
/// About a millisecond's work.
const WRITES_BETWEEN_CHECKS: usize = 1 << 19;

/// A cell that is one turn further from the others, on average, is as welcome in a pattern as one
/// that is this many turns nearer to its centre.
const PULL_OF_THE_RIM: isize = 3;

pub(super) struct Pattern {
    pub numbers: Vec<usize>,
    /// Indexed by the cells of `numbers`, as digits in base `cells` with the first number lowest.
    pub turns: Vec<u8>,
}

/// What one turn does to an index. Its high digits pick a row and its low digits a column, and each
/// half moves by a small table of its own. A row fits the cache.
struct IndexMove {
    rows: Vec<u32>,
    columns: Vec<u32>,
}

impl Pattern {
    /// Searches breadth first from the sorted position.
    pub fn build(board: &Board, numbers: Vec<usize>, deadline: &Deadline) -> Result<Self, GaveUp> {
        let cells = board.cells();
        let column_digits = numbers.len().div_ceil(2) as u32;
        let row_digits = numbers.len() as u32 - column_digits;
        let columns = cells.pow(column_digits);
        let rows = cells.pow(row_digits);

        let mut moves = Vec::new();
        for turn in board.turns() {
            let destinations = &board.effect(turn).inverse().0[..cells];
            moves.push(IndexMove {
                rows: moved_indexes(destinations, row_digits),
                columns: moved_indexes(destinations, column_digits),
            });
        }

        let mut turns = filled(UNVISITED, rows * columns)?;
        let highest_first = numbers.iter().rev();
        let sorted = highest_first.fold(0, |index, &number| index * cells + number);
        turns[sorted] = 0;

        // The columns of one row that lie at the present depth.
        let mut frontier = Vec::new();
        let mut writes = 0;
        for depth in 0..UNVISITED - 1 {
            let mut is_exhausted = true;
            for row in 0..rows {
                let entries = &turns[row * columns..][..columns];
                if !entries.contains(&depth) {
                    continue;
                }
                is_exhausted = false;

                frontier.clear();
                frontier.extend((0..columns).filter(|&column| entries[column] == depth));
                for moved in &moves {
                    let next_row = moved.rows[row] as usize;
                    let entries = &mut turns[next_row * columns..][..columns];
                    for &column in &frontier {
                        let entry = &mut entries[moved.columns[column] as usize];
                        *entry = (*entry).min(depth + 1);
                    }
                }

                writes += frontier.len() * moves.len();
                if writes > WRITES_BETWEEN_CHECKS {
                    deadline.check()?;
                    writes = 0;
                }
            }
            if is_exhausted {
                break;
            }
        }
        Ok(Self { numbers, turns })
    }
}

/// What each index of so many digits becomes when every digit, a cell, goes to its destination.
fn moved_indexes(destinations: &[u8], digits: u32) -> Vec<u32> {
    let cells = destinations.len();
    let mut moved = Vec::new();
    for index in 0..cells.pow(digits) {
        let mut sum = 0;
        for digit in 0..digits {
            let weight = cells.pow(digit);
            let cell = index / weight % cells;
            sum += usize::from(destinations[cell]) * weight;
        }
        moved.push(sum as u32);
    }
    moved
}

/// Up to `count` sets of `size` numbers. Each is a huddle along the rim of the board, where numbers
/// are slowest to reach home and most in each other's way.
pub(super) fn choose_numbers(board: &Board, size: usize, count: usize) -> Vec<Vec<usize>> {
    let cells = board.cells();

    // The turns between each two cells, and each cell's total of those.
    let mut apart: Vec<Vec<usize>> = Vec::new();
    for cell in 0..cells {
        let travel = board.travel(&[cell]).into_iter();
        apart.push(travel.map(|turns| turns.unwrap_or(cells)).collect());
    }
    let remoteness: Vec<usize> = apart.iter().map(|row| row.iter().sum()).collect();

    let mut centres: Vec<usize> = Vec::new();
    let mut sets: Vec<Vec<usize>> = Vec::new();
    let mut times_chosen = vec![0; cells];
    for _ in 0..count.min(cells) {
        // Each huddle forms as far as it can from those before.
        let from_others = |cell: usize| centres.iter().map(|&other| apart[other][cell]).min();
        let centre = (0..cells)
            .max_by_key(|&cell| (from_others(cell), remoteness[cell]))
            .unwrap_or(0);
        centres.push(centre);

        let mut set = Vec::from_iter(0..cells);
        sort_by_key(&mut set, |&cell| {
            let distance = (apart[centre][cell] * cells) as isize;
            let score = distance - PULL_OF_THE_RIM * remoteness[cell] as isize;
            (score, times_chosen[cell])
        });
        set.truncate(size);
        sort(&mut set);
        if sets.contains(&set) {
            continue;
        }

        for &cell in &set {
            times_chosen[cell] += 1;
        }
        sets.push(set);
    }
    sets
}
