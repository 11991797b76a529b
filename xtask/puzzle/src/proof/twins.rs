//! Whether one level is another turned, mirrored or renumbered: whether their rotors join their
//! cells alike.
//!
//! That is graph isomorphism, done by colour refinement. Each cell gets a *colour*, a hash of all
//! that surrounds it. Cells can correspond only if their colours are equal.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::board::Board;
use crate::layout::edges;

/// For each board that repeats an earlier one: its index, and the earlier one's.
pub fn find_twins(boards: &[Option<&Board>]) -> Vec<(usize, usize)> {
    let mut twins = Vec::new();
    for (later, board) in boards.iter().enumerate() {
        let Some(board) = board else { continue };
        let is_twin = |other: &Option<&Board>| other.is_some_and(|other| are_twins(board, other));
        if let Some(earlier) = boards[..later].iter().position(is_twin) {
            twins.push((later, earlier));
        }
    }
    twins
}

pub(crate) fn are_twins(a: &Board, b: &Board) -> bool {
    let blank = vec![0; a.cells()];
    a.cells() == b.cells() && can_pair_cells(a, b, blank.clone(), blank)
}

/// Whether each cell of `a` can be paired with one of `b` of its colour, so that the rotors agree.
fn can_pair_cells(a: &Board, b: &Board, colours_a: Vec<u64>, colours_b: Vec<u64>) -> bool {
    let colours_a = refined(a, colours_a);
    let colours_b = refined(b, colours_b);
    if sorted(colours_a.clone()) != sorted(colours_b.clone()) {
        return false;
    }

    // With no colour used twice, only one pairing is left to check.
    let repeats_a_colour = |&cell: &usize| colours_a[..cell].contains(&colours_a[cell]);
    let Some(cell) = (0..a.cells()).find(repeats_a_colour) else {
        return coloured_rings(a, &colours_a) == coloured_rings(b, &colours_b);
    };

    // Otherwise try each partner for that cell, by giving the two a colour of their own.
    for partner in 0..b.cells() {
        if colours_b[partner] != colours_a[cell] {
            continue;
        }
        if can_pair_cells(
            a,
            b,
            singled_out(&colours_a, cell),
            singled_out(&colours_b, partner),
        ) {
            return true;
        }
    }
    false
}

fn singled_out(colours: &[u64], cell: usize) -> Vec<u64> {
    let mut colours = colours.to_vec();
    colours[cell] = hash((colours[cell], "chosen"));
    colours
}

/// Mixes into each cell's colour those of its neighbours, until news has crossed the whole board.
fn refined(board: &Board, mut colours: Vec<u64>) -> Vec<u64> {
    for _ in 0..board.cells() {
        let mut surroundings = vec![Vec::new(); board.cells()];
        for ring in board.rotors() {
            let name = ring_name(ring, &colours);
            for (from, to) in edges(ring) {
                surroundings[from].push(hash((&name, colours[to])));
                surroundings[to].push(hash((&name, colours[from])));
            }
        }

        for (colour, around) in colours.iter_mut().zip(surroundings) {
            *colour = hash((*colour, sorted(around)));
        }
    }
    colours
}

/// A ring's colours, the same wherever it starts and whichever way it runs.
fn ring_name(ring: &[usize], colours: &[u64]) -> Vec<u64> {
    let mut reading: Vec<u64> = ring.iter().map(|&cell| colours[cell]).collect();
    let mut least = reading.clone();
    for _direction in 0..2 {
        for _start in 0..ring.len() {
            reading.rotate_left(1);
            least = least.min(reading.clone());
        }
        reading.reverse();
    }
    least
}

fn coloured_rings(board: &Board, colours: &[u64]) -> Vec<Vec<u64>> {
    let names = board.rotors().iter().map(|ring| ring_name(ring, colours));
    sorted(names.collect())
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}
