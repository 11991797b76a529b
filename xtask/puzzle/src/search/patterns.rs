//! Pattern tables: the exact turns needed to bring a few numbers home, ignoring the others.

use crate::board::Board;

const UNVISITED: u8 = u8::MAX;

/// Indexed by the cells of `numbers`, as digits in base `cells` with the first number lowest.
pub(super) struct Pattern {
    pub numbers: Vec<usize>,
    pub turns: Vec<u8>,
}

impl Pattern {
    pub fn build(board: &Board, numbers: Vec<usize>) -> Self {
        let cells = board.cells();
        // Each half of the index moves by its own small table, and one high half spans a
        // cache-sized row.
        let low_digits = numbers.len().div_ceil(2) as u32;
        let high_digits = numbers.len() as u32 - low_digits;
        let moves: Vec<_> = (board.turns().into_iter())
            .map(|turn| {
                let destinations = board.effect(turn).inverse();
                [low_digits, high_digits]
                    .map(|digits| moved_indexes(&destinations.0[..cells], digits))
            })
            .collect();
        let row_length = cells.pow(low_digits);
        let mut turns = vec![UNVISITED; row_length * cells.pow(high_digits)];
        turns[numbers
            .iter()
            .rev()
            .fold(0, |index, &number| index * cells + number)] = 0;

        let mut frontier = Vec::new();
        for depth in 0..UNVISITED - 1 {
            let mut exhausted = true;
            for high in 0..cells.pow(high_digits) {
                let row = &turns[high * row_length..][..row_length];
                if !row.contains(&depth) {
                    continue;
                }
                exhausted = false;
                frontier.clear();
                frontier.extend((0..row_length).filter(|&low| row[low] == depth));
                for [lows, highs] in &moves {
                    let row = &mut turns[highs[high] as usize * row_length..][..row_length];
                    for &low in &frontier {
                        let entry = &mut row[lows[low] as usize];
                        *entry = (*entry).min(depth + 1);
                    }
                }
            }
            if exhausted {
                break;
            }
        }
        Self { numbers, turns }
    }
}

fn moved_indexes(destinations: &[u8], digits: u32) -> Vec<u32> {
    let cells = destinations.len();
    let moved = |index: usize| {
        let weights = (0..digits).map(|digit| cells.pow(digit));
        weights
            .map(|weight| usize::from(destinations[index / weight % cells]) * weight)
            .sum::<usize>() as u32
    };
    (0..cells.pow(digits)).map(moved).collect()
}

/// `count` sets of `size` numbers. Each is a huddle at an edge of the board, where numbers are
/// slowest to reach home and most in each other's way; each starts as far as it can from those
/// before.
pub(super) fn choose_numbers(board: &Board, size: usize, count: usize) -> Vec<Vec<usize>> {
    let cells = board.cells();
    let apart: Vec<Vec<usize>> = (0..cells)
        .map(|cell| {
            board
                .travel(&[cell])
                .into_iter()
                .map(|turns| turns.unwrap_or(cells))
                .collect()
        })
        .collect();
    let remoteness = |cell: usize| apart[cell].iter().sum::<usize>();
    let mut uses = vec![0; cells];
    let mut seeds: Vec<usize> = Vec::new();
    let mut sets: Vec<Vec<usize>> = Vec::new();
    for _ in 0..count.min(cells) {
        let from_seeds = |cell: usize| {
            seeds
                .iter()
                .map(|&seed| apart[seed][cell])
                .min()
                .unwrap_or(0)
        };
        let seed = (0..cells)
            .max_by_key(|&cell| (from_seeds(cell), remoteness(cell)))
            .unwrap_or(0);
        seeds.push(seed);
        let mut set = Vec::from_iter(0..cells);
        set.sort_by_key(|&cell| {
            (
                apart[seed][cell],
                std::cmp::Reverse(remoteness(cell)),
                uses[cell],
            )
        });
        set.truncate(size);
        set.sort_unstable();
        if !sets.contains(&set) {
            set.iter().for_each(|&cell| uses[cell] += 1);
            sets.push(set);
        }
    }
    sets
}
