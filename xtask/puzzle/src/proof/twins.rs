//! Whether one level is another turned, mirrored or renumbered: whether their rotors join their
//! cells alike.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::board::Board;
use crate::layout::edges;

/// For each board that repeats an earlier one: its index, and the earlier one's.
pub fn find_twins(boards: &[Option<&Board>]) -> Vec<(usize, usize)> {
    let original = |later: usize| {
        let board = boards[later]?;
        Some((
            later,
            boards[..later]
                .iter()
                .position(|earlier| earlier.is_some_and(|other| are_twins(board, other)))?,
        ))
    };
    (0..boards.len()).filter_map(original).collect()
}

fn are_twins(a: &Board, b: &Board) -> bool {
    a.cells() == b.cells() && matches(a, b, vec![0; a.cells()], vec![0; b.cells()])
}

/// Colours cells by their surroundings. Where that leaves a choice, tries each partner for one
/// cell.
fn matches(a: &Board, b: &Board, colours_a: Vec<u64>, colours_b: Vec<u64>) -> bool {
    let (colours_a, colours_b) = (refined(a, colours_a), refined(b, colours_b));
    if sorted(colours_a.clone()) != sorted(colours_b.clone()) {
        return false;
    }
    let Some(cell) = (0..a.cells()).find(|&cell| colours_a[..cell].contains(&colours_a[cell]))
    else {
        return coloured_rings(a, &colours_a) == coloured_rings(b, &colours_b);
    };
    let singled_out = |colours: &[u64], cell: usize| {
        let mut colours = colours.to_vec();
        colours[cell] = hash((colours[cell], "chosen"));
        colours
    };
    let mut partners = (0..b.cells()).filter(|&partner| colours_b[partner] == colours_a[cell]);
    partners.any(|partner| {
        matches(
            a,
            b,
            singled_out(&colours_a, cell),
            singled_out(&colours_b, partner),
        )
    })
}

fn refined(board: &Board, mut colours: Vec<u64>) -> Vec<u64> {
    for _ in 0..board.cells() {
        let mut surroundings = vec![Vec::new(); board.cells()];
        for ring in board.rotors() {
            let whole = ring_name(ring, &colours);
            for (from, to) in edges(ring) {
                surroundings[from].push(hash((&whole, colours[to])));
                surroundings[to].push(hash((&whole, colours[from])));
            }
        }
        colours = colours
            .iter()
            .zip(surroundings)
            .map(|(colour, around)| hash((colour, sorted(around))))
            .collect();
    }
    colours
}

/// A ring's colours, the same wherever it starts and whichever way it runs.
fn ring_name(ring: &[usize], colours: &[u64]) -> Vec<u64> {
    let size = ring.len();
    let reading = |start: usize, step: usize| {
        (0..size)
            .map(|slot| colours[ring[(start + slot * step) % size]])
            .collect()
    };
    (0..size)
        .flat_map(|start| [reading(start, 1), reading(start, size - 1)])
        .min()
        .unwrap_or_default()
}

fn coloured_rings(board: &Board, colours: &[u64]) -> Vec<Vec<u64>> {
    sorted(
        board
            .rotors()
            .iter()
            .map(|ring| ring_name(ring, colours))
            .collect(),
    )
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}
