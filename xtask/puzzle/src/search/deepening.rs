//! Iterative-deepening A*, for boards too large for a distance table.
//!
//! A branch is cut when the turns left cannot cover the distance that the numbers must still
//! travel, or cannot bring one pattern's numbers home. Both bounds are sums over the numbers, so a
//! turn updates them by addition.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use rayon::prelude::*;

use super::patterns::{Pattern, choose_numbers};
use crate::board::{Board, MAX_ROTORS, Turn};
use crate::position::{MAX_CELLS, Position};

/// The travel left, then each pattern's index.
type Sums = [u32; 8];
const PATTERNS: usize = 7;

/// Entries per pattern table, in the order that a hard search grows them. The last keeps all under
/// 128 MiB.
const TABLE_SIZES: [usize; 3] = [1 << 16, 1 << 20, 1 << 24];
const NODES_BETWEEN_CLOCK_READS: u64 = 1 << 14;

pub(super) struct Deepening {
    board: Board,
    growth: usize,
    patterns: Vec<Pattern>,
    /// What each number adds to the sums, by the cell that it is in.
    shares: Vec<[Sums; MAX_CELLS]>,
    moves: Vec<Move>,
    largest_rotor: u32,
    nodes: AtomicU64,
}

struct Move {
    turn: Turn,
    /// The cell that a number leaves, the cell that it enters, and the change to the sums for each
    /// number.
    steps: Vec<(usize, usize, [Sums; MAX_CELLS])>,
    /// The other rotors' moves that may follow. Of two that commute, only one order is tried.
    followers: Vec<usize>,
    /// How often it may be made in a row before the other way round is as short.
    repeats: usize,
}

enum Stop {
    Solved(Vec<Turn>),
    OutOfTime,
}

impl Deepening {
    pub fn new(board: &Board) -> Self {
        Self::with_tables(board, 0)
    }

    fn with_tables(board: &Board, growth: usize) -> Self {
        let cells = board.cells();
        let size = (TABLE_SIZES[growth].ilog(cells.max(2)) as usize).min(cells);
        let sets = choose_numbers(board, size, PATTERNS);
        let patterns: Vec<_> = sets
            .into_par_iter()
            .map(|numbers| Pattern::build(board, numbers))
            .collect();
        let mut shares = vec![[Sums::default(); MAX_CELLS]; cells];
        for (cell, shares) in shares.iter_mut().enumerate() {
            for (number, turns) in board.travel(&[cell]).into_iter().enumerate() {
                shares[number][0] = turns.unwrap_or(0) as u32;
            }
            for (lane, pattern) in patterns.iter().enumerate() {
                for (digit, &number) in pattern.numbers.iter().enumerate() {
                    shares[number][lane + 1] = (cell * cells.pow(digit as u32)) as u32;
                }
            }
        }
        let moves = board
            .turns()
            .into_iter()
            .map(|turn| Move::new(board, turn, &shares))
            .collect();
        let largest_rotor = board.rotors().iter().map(Vec::len).max().unwrap_or(1) as u32;
        Self {
            board: board.clone(),
            growth,
            patterns,
            shares,
            moves,
            largest_rotor,
            nodes: AtomicU64::new(0),
        }
    }

    /// A shortest solution of a reachable position, unless the deadline comes first.
    pub fn solve(&mut self, position: Position, deadline: Instant) -> Option<Vec<Turn>> {
        if position == Position::SORTED {
            return Some(Vec::new());
        }
        // When every turn is an odd permutation, the position fixes whether a solution's length is
        // odd.
        let alternates = self.board.rotors().iter().all(|rotor| rotor.len() % 2 == 0);
        let odd = position.is_odd_on(&Vec::from_iter(0..self.board.cells()));
        for length in (1..).filter(|length| !alternates || (length % 2 == 1) == odd) {
            // Larger tables pay once the search has cost a fair part of what building them would.
            while TABLE_SIZES
                .get(self.growth + 1)
                .is_some_and(|&size| self.nodes.load(Relaxed) > size as u64 / 8)
            {
                *self = Self::with_tables(&self.board, self.growth + 1);
            }
            match self.search(position, length, deadline) {
                Some(Stop::Solved(turns)) => return Some(turns),
                Some(Stop::OutOfTime) => break,
                None => {}
            }
        }
        None
    }

    fn search(&self, position: Position, length: u32, deadline: Instant) -> Option<Stop> {
        let shares = self
            .shares
            .iter()
            .zip(position.0)
            .map(|(shares, number)| &shares[usize::from(number)]);
        let sums = shares.fold(Sums::default(), add);
        (0..self.moves.len())
            .into_par_iter()
            .find_map_first(|first| {
                let mut walk = Walk {
                    search: self,
                    deadline,
                    nodes: 0,
                };
                let stop = walk
                    .try_moves(&position, sums, &[first], None, length)
                    .err();
                self.nodes.fetch_add(walk.nodes, Relaxed);
                stop
            })
    }
}

impl Move {
    fn new(board: &Board, turn: Turn, shares: &[[Sums; MAX_CELLS]]) -> Self {
        let change = |from: usize, to: usize| {
            std::array::from_fn(|number| {
                std::array::from_fn(|lane| {
                    shares[to][number][lane].wrapping_sub(shares[from][number][lane])
                })
            })
        };
        let ring = &board.rotors()[turn.rotor];
        let may_follow = |other: &Turn| {
            let touches = board.rotors()[other.rotor]
                .iter()
                .any(|cell| ring.contains(cell));
            other.rotor > turn.rotor || (other.rotor < turn.rotor && touches) || *other == turn
        };
        Self {
            turn,
            steps: board
                .steps(turn)
                .map(|(from, to)| (from, to, change(from, to)))
                .collect(),
            followers: board
                .turns()
                .iter()
                .enumerate()
                .filter(|(_, t)| may_follow(t))
                .map(|(i, _)| i)
                .collect(),
            repeats: if turn.clockwise {
                ring.len() / 2
            } else {
                (ring.len() - 1) / 2
            },
        }
    }

    fn sums_after(&self, position: &Position, sums: Sums) -> Sums {
        self.steps
            .iter()
            .map(|(from, _, change)| &change[position.number_in(*from) % MAX_CELLS])
            .fold(sums, add)
    }
}

fn add(sums: Sums, change: &Sums) -> Sums {
    std::array::from_fn(|lane| sums[lane].wrapping_add(change[lane]))
}

/// One thread's depth-first walk.
struct Walk<'a> {
    search: &'a Deepening,
    deadline: Instant,
    nodes: u64,
}

impl Walk<'_> {
    /// Tries each of `choices` with `left` turns to spend. `run` is the last move and how often it
    /// has been repeated.
    fn try_moves(
        &mut self,
        position: &Position,
        sums: Sums,
        choices: &[usize],
        run: Option<(usize, usize)>,
        left: u32,
    ) -> Result<(), Stop> {
        self.nodes += 1;
        if self.nodes % NODES_BETWEEN_CLOCK_READS == 1 && Instant::now() > self.deadline {
            return Err(Stop::OutOfTime);
        }
        let Deepening {
            moves,
            patterns,
            largest_rotor,
            ..
        } = self.search;
        let left = left - 1;
        let repeats = |choice: usize| run.filter(|run| run.0 == choice).map_or(1, |run| run.1 + 1);

        // Filtering all moves by one table at a time, without branches, lets their cache misses
        // overlap.
        let mut hopeful = [0u8; 2 * MAX_ROTORS];
        let mut count = 0;
        let mut children = smallvec::SmallVec::<[Sums; 32]>::new();
        for (slot, &choice) in choices.iter().enumerate() {
            let child = moves[choice].sums_after(position, sums);
            children.push(child);
            hopeful[count] = slot as u8;
            count += usize::from(
                (child[0] <= left * largest_rotor) & (repeats(choice) <= moves[choice].repeats),
            );
        }
        for (lane, pattern) in patterns.iter().enumerate() {
            for index in 0..std::mem::take(&mut count) {
                let slot = hopeful[index];
                hopeful[count] = slot;
                count += usize::from(
                    u32::from(pattern.turns[children[usize::from(slot)][lane + 1] as usize])
                        <= left,
                );
            }
        }

        for &slot in &hopeful[..count] {
            let (choice, child) = (choices[usize::from(slot)], children[usize::from(slot)]);
            let chosen = &moves[choice];
            let mut outcome = Err(Stop::Solved(Vec::new()));
            if left > 0 {
                let mut next = *position;
                chosen
                    .steps
                    .iter()
                    .for_each(|&(from, to, _)| next.0[to] = position.0[from]);
                outcome = self.try_moves(
                    &next,
                    child,
                    &chosen.followers,
                    Some((choice, repeats(choice))),
                    left,
                );
            }
            if let Err(Stop::Solved(turns)) = &mut outcome {
                turns.insert(0, chosen.turn);
            }
            outcome?;
        }
        Ok(())
    }
}
