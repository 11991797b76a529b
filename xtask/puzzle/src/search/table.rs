//! The exact distance of every reachable position, by breadth-first search over bit sets.
//!
//! The stabiliser chain (see `group.rs`) is cut in two, so that a position is a *block* (a coset)
//! and a *place* within it (an element of a small subgroup). A turn sends a whole block to one
//! other block, and shuffles its places by one row of the subgroup's multiplication table. The
//! search thus touches a few cache lines at a time, and never has to turn a position into its
//! index.

use rayon::prelude::*;

use crate::board::{Board, Turn};
use crate::budget::{Deadline, GaveUp, filled};
use crate::group::Group;
use crate::position::Position;

/// Keeps the multiplication table within 2 MiB.
const MAX_PLACES: u128 = 1024;
const WORD_BITS: usize = u64::BITS as usize;
const MAX_WORDS: usize = MAX_PLACES as usize / WORD_BITS;
/// Fewer are not worth handing to another thread.
const LEAST_BLOCKS_OF_A_JOB: usize = 256;

pub(super) struct DistanceTable {
    cut: Cut,
    codes: Vec<Codes>,
    counts: Vec<u64>,
}

/// Two bits for each of 64 places: 0 while it is unvisited, and then 1 + distance % 3. That is
/// enough to tell which of its neighbours is nearer.
#[derive(Clone, Copy, Default)]
struct Codes {
    low: u64,
    high: u64,
}

impl Codes {
    fn visited(self) -> u64 {
        self.low | self.high
    }

    fn set(&mut self, places: u64, distance: usize) {
        let code = 1 + distance % 3;
        if code & 1 != 0 {
            self.low |= places;
        }
        if code & 2 != 0 {
            self.high |= places;
        }
    }

    fn distance_mod_3(self, bit: usize) -> u64 {
        let low = self.low >> bit & 1;
        let high = self.high >> bit & 1;
        2 * high + low - 1
    }
}

/// Where the chain is cut: the links before `link` give the block, and the others the place.
#[derive(Clone, Copy)]
struct Cut {
    link: usize,
    blocks: usize,
    places: usize,
}

/// A position's index, in its two parts.
struct Location {
    block: usize,
    place: usize,
}

impl Cut {
    fn of(group: &Group) -> Result<Self, GaveUp> {
        let end = group.depth();

        // The multiplication table must not be more work than the search.
        let is_small_enough = |&link: &usize| {
            let places = group.count(link..end);
            places <= MAX_PLACES && places * places <= group.order()
        };
        let link = (0..end).find(is_small_enough).unwrap_or(end);

        Ok(Self {
            link,
            blocks: group
                .count(0..link)
                .try_into()
                .or(Err(GaveUp::OutOfMemory))?,
            places: group.count(link..end) as usize,
        })
    }

    fn words_per_block(self) -> usize {
        self.places.div_ceil(WORD_BITS)
    }

    fn locate(self, group: &Group, position: Position) -> Location {
        const REACHABLE: &str = "only reachable positions are looked up";

        let (block, rest) = group.split(position, 0..self.link).expect(REACHABLE);
        let (place, _) = group
            .split(rest, self.link..group.depth())
            .expect(REACHABLE);
        Location { block, place }
    }
}

/// A block that is one turn from ours, and the row of the division table that maps its places to
/// ours.
#[derive(Clone, Copy, Default)]
struct Neighbour {
    block: u32,
    row: u16,
}

impl DistanceTable {
    /// `progress` hears how many positions each further distance has.
    pub fn build(
        board: &Board,
        group: &Group,
        deadline: &Deadline,
        progress: &dyn Fn(u64),
    ) -> Result<Self, GaveUp> {
        let cut = Cut::of(group)?;
        let words = cut.words_per_block();
        let all_words = cut.blocks.saturating_mul(words);

        let mut codes = filled(Codes::default(), all_words)?;
        let mut next_frontier = filled(0u64, all_words)?;
        let mut frontier = filled(0u64, all_words)?;
        let neighbours = neighbours(board, group, cut, deadline)?;
        let division_rows = division_rows(group, cut, deadline)?;
        let turns = board.turns().len();

        // The sorted position is the first place of the first block.
        codes[0].set(1, 0);
        frontier[0] = 1;
        let mut counts = vec![1];
        let mut unvisited = group.order() as u64 - 1;
        progress(1);

        while unvisited > 0 {
            let step = Step {
                cut,
                distance: counts.len(),
                frontier: &frontier,
                division_rows: &division_rows,
            };

            // A block reads its neighbours and writes only itself, so blocks need no locks.
            let blocks = (
                codes.par_chunks_mut(words),
                next_frontier.par_chunks_mut(words),
                neighbours.par_chunks(turns),
            );
            let blocks = blocks
                .into_par_iter()
                .enumerate()
                .with_min_len(LEAST_BLOCKS_OF_A_JOB);
            let found = blocks
                .map(|(block, (codes, next_frontier, neighbours))| {
                    deadline.check_now_and_then(block)?;
                    Ok(step.advance(codes, next_frontier, neighbours))
                })
                .sum::<Result<u64, GaveUp>>()?;

            std::mem::swap(&mut frontier, &mut next_frontier);
            counts.push(found);
            unvisited -= found;
            progress(found);
        }
        Ok(Self { cut, codes, counts })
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
            let one_less = (self.distance_mod_3(group, position) + 2) % 3;
            let leads_nearer = |&&turn: &&Turn| {
                self.distance_mod_3(group, board.play(position, &[turn])) == one_less
            };
            let turn = *turns
                .iter()
                .find(leads_nearer)
                .expect("every position but the sorted one has a nearer neighbour");

            solution.push(turn);
            position = board.play(position, &[turn]);
        }
        solution
    }

    fn distance_mod_3(&self, group: &Group, position: Position) -> u64 {
        let Location { block, place } = self.cut.locate(group, position);
        let word = block * self.cut.words_per_block() + place / WORD_BITS;
        self.codes[word].distance_mod_3(place % WORD_BITS)
    }
}

/// The search's step from one distance to the next.
struct Step<'a> {
    cut: Cut,
    /// The one being reached.
    distance: usize,
    /// A bit for each position at the distance before.
    frontier: &'a [u64],
    division_rows: &'a [Vec<u16>],
}

impl Step<'_> {
    /// Marks the places of one block that are first reached now, and counts them.
    fn advance(
        &self,
        codes: &mut [Codes],
        next_frontier: &mut [u64],
        neighbours: &[Neighbour],
    ) -> u64 {
        let words = self.cut.words_per_block();
        let visited: u32 = codes.iter().map(|codes| codes.visited().count_ones()).sum();

        let mut reached = [0u64; MAX_WORDS];
        if (visited as usize) < self.cut.places {
            for neighbour in neighbours {
                let source = &self.frontier[neighbour.block as usize * words..][..words];
                let row = &self.division_rows[usize::from(neighbour.row)];
                scatter(source, row, &mut reached);
            }
        }

        let mut found = 0;
        for word in 0..words {
            let fresh = reached[word] & !codes[word].visited();
            codes[word].set(fresh, self.distance);
            next_frontier[word] = fresh;
            found += u64::from(fresh.count_ones());
        }
        found
    }
}

/// Sets bit `row[n]` of `reached` for each bit `n` that is set in `source`.
fn scatter(source: &[u64], row: &[u16], reached: &mut [u64; MAX_WORDS]) {
    for (&word, row) in source.iter().zip(row.chunks(WORD_BITS)) {
        let mut bits = word;
        while bits != 0 {
            let place = usize::from(row[bits.trailing_zeros() as usize]);

            // The remainder changes nothing, but spares a check of the index.
            reached[place / WORD_BITS % MAX_WORDS] |= 1 << (place % WORD_BITS);

            // Clears the lowest bit.
            bits &= bits - 1;
        }
    }
}

/// For each block in order, its neighbour by each turn.
fn neighbours(
    board: &Board,
    group: &Group,
    cut: Cut,
    deadline: &Deadline,
) -> Result<Vec<Neighbour>, GaveUp> {
    let turns = board.turns().into_iter();
    let effects: Vec<Position> = turns.map(|turn| board.effect(turn)).collect();
    let mut neighbours = filled(
        Neighbour::default(),
        cut.blocks.saturating_mul(effects.len()),
    )?;

    let by_block = neighbours.par_chunks_mut(effects.len()).enumerate();
    by_block.try_for_each(|(block, neighbours)| -> Result<(), GaveUp> {
        deadline.check_now_and_then(block)?;
        let first_place = group.product(block, 0..cut.link);
        for (neighbour, effect) in neighbours.iter_mut().zip(&effects) {
            let location = cut.locate(group, effect.then(&first_place));
            neighbour.block = location.block as u32;
            neighbour.row = location.place as u16;
        }
        Ok(())
    })?;
    Ok(neighbours)
}

/// The subgroup's division table: row `s` takes the place of `s` times `h` back to that of `h`.
fn division_rows(group: &Group, cut: Cut, deadline: &Deadline) -> Result<Vec<Vec<u16>>, GaveUp> {
    let elements: Vec<Position> = (0..cut.places)
        .map(|place| group.product(place, cut.link..group.depth()))
        .collect();

    let row = |divisor: &Position| {
        deadline.check()?;
        let inverse = divisor.inverse();
        let quotient = |element| cut.locate(group, inverse.then(element)).place as u16;
        Ok(elements.iter().map(quotient).collect())
    };
    elements.par_iter().map(row).collect()
}
