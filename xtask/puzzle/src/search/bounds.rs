//! Lower bounds on the turns that sort a position. There are two kinds:
//!
//! - the travel: how far all the numbers are from home, of which a turn undoes at most the size of
//!   its rotor;
//! - each pattern table: the exact turns that bring a few numbers home.
//!
//! One table gives many bounds, since a position needs as many turns as its image under a symmetry
//! of the board, and as its inverse. Each way to look a position up is a *view*.
//!
//! The travel and each view's index are sums over the numbers, so a turn updates eight of them at
//! once, by adding one vector for each number that it moves. Such a set of eight is a *bank*.

use rayon::prelude::*;

use super::patterns::{Pattern, choose_numbers};
use super::symmetry::{Symmetry, symmetries};
use crate::board::Board;
use crate::budget::{Deadline, GaveUp};
use crate::position::{MAX_CELLS, Position};
use crate::sorting::sort;

const LANES: usize = 8;
pub(super) const MOST_BANKS: usize = 3;
pub(super) type Sums = [u32; LANES];
/// Its lane in the first bank.
pub(super) const TRAVEL: usize = 0;

const MOST_PATTERNS: usize = 7;
/// With this many, a further table takes longer to build than it saves.
const ENOUGH_VIEWS: usize = 16;

pub(super) struct Bounds {
    patterns: Vec<Pattern>,
    pub banks: Vec<Bank>,
}

pub(super) struct Bank {
    /// The lanes that hold an index, each with the table that it is for.
    pub lookups: Vec<Lookup>,
    /// What a number adds to the sums, by its cell and then by the number.
    pub shares: Vec<[Sums; MAX_CELLS]>,
}

pub(super) struct Lookup {
    lane: usize,
    pattern: usize,
}

struct View<'a> {
    pattern: usize,
    symmetry: &'a Symmetry,
    is_inverse: bool,
}

impl Bounds {
    /// `size` is the most entries that one pattern table may have.
    pub fn build(board: &Board, size: usize, deadline: &Deadline) -> Result<Self, GaveUp> {
        let cells = board.cells();
        let numbers_per_pattern = (size.ilog(cells.max(2)) as usize).min(cells);
        let symmetries = symmetries(board);
        let candidates = choose_numbers(board, numbers_per_pattern, MOST_PATTERNS);
        let (sets, views) = choose_views(candidates, &symmetries);

        let patterns: Vec<Pattern> = sets
            .into_par_iter()
            .map(|numbers| Pattern::build(board, numbers, deadline))
            .collect::<Result<_, _>>()?;

        let mut banks = vec![Bank::of_travel(board)];
        for (index, view) in (1..).zip(&views) {
            let lane = index % LANES;
            if lane == 0 {
                banks.push(Bank::new(cells));
            }
            banks[index / LANES].add(lane, view, &patterns[view.pattern]);
        }
        Ok(Self { patterns, banks })
    }

    /// The highest of these bounds, for a position with these sums.
    #[inline]
    pub fn turns_needed(&self, lookups: &[Lookup], sums: &Sums) -> u32 {
        let mut needed = 0;
        for lookup in lookups {
            let entry = sums[lookup.lane] as usize;
            needed = needed.max(self.patterns[lookup.pattern].turns[entry]);
        }
        needed.into()
    }
}

/// The sets of numbers that need a table, and views of them that each follow other numbers.
fn choose_views(
    candidates: Vec<Vec<usize>>,
    symmetries: &[Symmetry],
) -> (Vec<Vec<usize>>, Vec<View<'_>>) {
    let mut sets = Vec::new();
    let mut images: Vec<Vec<usize>> = Vec::new();
    let mut views = Vec::new();

    for numbers in candidates {
        let views_before = views.len();
        if views_before >= ENOUGH_VIEWS {
            break;
        }

        for symmetry in symmetries {
            let mut image = Vec::from_iter(numbers.iter().map(|&number| symmetry[number]));
            sort(&mut image);
            if images.contains(&image) {
                continue;
            }
            images.push(image);

            let pattern = sets.len();
            views.extend([false, true].map(|is_inverse| View {
                pattern,
                symmetry,
                is_inverse,
            }));
        }
        if views.len() > views_before {
            sets.push(numbers);
        }
    }

    views.truncate(MOST_BANKS * LANES - 1);
    (sets, views)
}

impl Bank {
    fn new(cells: usize) -> Self {
        Self {
            lookups: Vec::new(),
            shares: vec![[Sums::default(); MAX_CELLS]; cells],
        }
    }

    fn of_travel(board: &Board) -> Self {
        let mut bank = Bank::new(board.cells());
        for (cell, shares) in bank.shares.iter_mut().enumerate() {
            for (number, turns) in board.travel(&[cell]).into_iter().enumerate() {
                shares[number][TRAVEL] = turns.unwrap_or(0) as u32;
            }
        }
        bank
    }

    fn add(&mut self, lane: usize, view: &View<'_>, pattern: &Pattern) {
        let cells = self.shares.len();
        for (digit, &tabled_number) in pattern.numbers.iter().enumerate() {
            let weight = cells.pow(digit as u32);
            for tabled_cell in 0..cells {
                let mut cell = view.symmetry[tabled_cell];
                let mut number = view.symmetry[tabled_number];
                if view.is_inverse {
                    std::mem::swap(&mut cell, &mut number);
                }
                self.shares[cell][number][lane] = (tabled_cell * weight) as u32;
            }
        }

        let pattern = view.pattern;
        self.lookups.push(Lookup { lane, pattern });
    }

    pub fn sums_of(&self, position: Position) -> Sums {
        let mut sums = Sums::default();
        for (cell, shares) in self.shares.iter().enumerate() {
            sums = add(sums, &shares[position.number_in(cell)]);
        }
        sums
    }
}

/// Changes may be negative, so they wrap.
#[inline]
pub(super) fn add(sums: Sums, change: &Sums) -> Sums {
    std::array::from_fn(|index| sums[index].wrapping_add(change[index]))
}

pub(super) fn subtract(sums: Sums, change: &Sums) -> Sums {
    std::array::from_fn(|index| sums[index].wrapping_sub(change[index]))
}
