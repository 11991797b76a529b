//! The exact distance of every reachable position, by breadth-first search over bit sets.
//!
//! The stabiliser chain is cut in two, so a position is a block (a coset) and a place within it (an
//! element of a small subgroup). A turn sends a whole block to one other block and shuffles its
//! places by one row of the subgroup's multiplication table. The search thus touches a few cache
//! lines at a time, and ranks no position.

use rayon::prelude::*;

use crate::board::{Board, Turn};
use crate::group::Group;
use crate::position::Position;

/// Keeps the multiplication table within 2 MiB.
const MAX_PLACES: u128 = 1024;
const MAX_WORDS: usize = MAX_PLACES as usize / 64;

pub(super) struct DistanceTable {
    cut: usize,
    words_per_block: usize,
    /// Two bit planes holding 1 + distance % 3, which is enough to tell which neighbour is nearer.
    /// 0 is unvisited.
    planes: Vec<[u64; 2]>,
    counts: Vec<u64>,
}

/// A neighbouring block, and the row that maps its places to ours.
#[derive(Clone, Copy, Default)]
struct Inflow {
    block: u32,
    row: u16,
}

impl DistanceTable {
    /// `progress` hears how many positions each further distance has.
    pub fn build(board: &Board, group: &Group, progress: &dyn Fn(u64)) -> Self {
        let small_enough = |places: u128| places <= MAX_PLACES && places * places <= group.order();
        let cut = (0..group.depth())
            .find(|&cut| small_enough(group.count(cut..group.depth())))
            .unwrap_or(group.depth());
        let (blocks, places) = (
            group.count(0..cut) as usize,
            group.count(cut..group.depth()) as usize,
        );
        let words = places.div_ceil(64);
        let effects: Vec<_> = board
            .turns()
            .into_iter()
            .map(|turn| board.effect(turn))
            .collect();
        let inflows = inflows(group, cut, &effects);
        let rows = division_rows(group, cut);

        let mut planes = vec![[0u64; 2]; blocks * words];
        let mut frontier = vec![0u64; blocks * words];
        let mut next = frontier.clone();
        (planes[0][0], frontier[0]) = (1, 1);
        let mut counts = vec![1];
        let mut unvisited = group.order() as u64 - 1;
        progress(1);
        while unvisited > 0 {
            let code = counts.len() % 3 + 1;
            let advance = |next: &mut [u64], planes: &mut [[u64; 2]], inflows: &[Inflow]| {
                let mut reached = [0u64; MAX_WORDS];
                if planes
                    .iter()
                    .map(|[low, high]| (low | high).count_ones() as usize)
                    .sum::<usize>()
                    < places
                {
                    for inflow in inflows {
                        let source = &frontier[inflow.block as usize * words..][..words];
                        scatter(source, &rows[usize::from(inflow.row)], &mut reached);
                    }
                }
                for ((fresh, [low, high]), reached) in next.iter_mut().zip(planes).zip(reached) {
                    *fresh = reached & !(*low | *high);
                    *low |= if code & 1 != 0 { *fresh } else { 0 };
                    *high |= if code & 2 != 0 { *fresh } else { 0 };
                }
                next.iter()
                    .map(|fresh| u64::from(fresh.count_ones()))
                    .sum::<u64>()
            };
            let by_block = next.par_chunks_mut(words).zip(planes.par_chunks_mut(words));
            let by_block = by_block
                .zip(inflows.par_chunks(effects.len()))
                .with_min_len(256);
            let found = by_block
                .map(|((next, planes), inflows)| advance(next, planes, inflows))
                .sum();
            std::mem::swap(&mut frontier, &mut next);
            counts.push(found);
            unvisited -= found;
            progress(found);
        }
        Self {
            cut,
            words_per_block: words,
            planes,
            counts,
        }
    }

    /// How many positions lie at each distance from sorted.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// A shortest solution of a reachable position.
    pub fn solve(&self, board: &Board, group: &Group, mut position: Position) -> Vec<Turn> {
        let turns = board.turns();
        let mut solution = Vec::new();
        while position != Position::SORTED {
            let nearer = (self.distance_mod_3(group, position) + 2) % 3;
            let neighbours = turns
                .iter()
                .map(|&turn| (turn, board.play(position, &[turn])));
            let (turn, next) = { neighbours }
                .find(|&(_, next)| self.distance_mod_3(group, next) == nearer)
                .expect("every position but the sorted one has a nearer neighbour");
            solution.push(turn);
            position = next;
        }
        solution
    }

    fn distance_mod_3(&self, group: &Group, position: Position) -> u64 {
        let (block, place) = locate(group, self.cut, position);
        let [low, high] = self.planes[block * self.words_per_block + place / 64];
        (low >> (place % 64) & 1) + 2 * (high >> (place % 64) & 1) - 1
    }
}

fn scatter(source: &[u64], row: &[u16], reached: &mut [u64; MAX_WORDS]) {
    for (&word, row) in source.iter().zip(row.chunks(64)) {
        let mut bits = word;
        while bits != 0 {
            let place = usize::from(row[bits.trailing_zeros() as usize]);
            reached[place / 64 % MAX_WORDS] |= 1 << (place % 64);
            bits &= bits - 1;
        }
    }
}

fn locate(group: &Group, cut: usize, position: Position) -> (usize, usize) {
    let (block, rest) = group
        .split(position, 0..cut)
        .expect("only reachable positions are looked up");
    let (place, _) = group
        .split(rest, cut..group.depth())
        .expect("only reachable positions are looked up");
    (block, place)
}

fn inflows(group: &Group, cut: usize, effects: &[Position]) -> Vec<Inflow> {
    let mut inflows = vec![Inflow::default(); group.count(0..cut) as usize * effects.len()];
    inflows
        .par_chunks_mut(effects.len().max(1))
        .enumerate()
        .for_each(|(block, inflows)| {
            let first = group.product(block, 0..cut);
            for (inflow, effect) in inflows.iter_mut().zip(effects) {
                let (block, row) = locate(group, cut, effect.then(&first));
                *inflow = Inflow {
                    block: block as u32,
                    row: row as u16,
                };
            }
        });
    inflows
}

/// Row `s` takes the place of `s` times `h` back to the place of `h`.
fn division_rows(group: &Group, cut: usize) -> Vec<Vec<u16>> {
    let links = cut..group.depth();
    let elements: Vec<_> = (0..group.count(links.clone()) as usize)
        .map(|h| group.product(h, links.clone()))
        .collect();
    let row = |s: &Position| {
        let inverse = s.inverse();
        elements
            .iter()
            .map(|element| locate(group, cut, inverse.then(element)).1 as u16)
            .collect()
    };
    elements.par_iter().map(row).collect()
}
