//! Iterative-deepening A* (IDA*), for boards too large for a distance table.
//!
//! It tries all sequences of one turn, then of two, and so on, so the first that sorts the board is
//! a shortest. A sequence is abandoned as soon as a lower bound shows that the turns left are too
//! few. There are two kinds of bound:
//!
//! - the travel: how far all the numbers are from home, of which a turn undoes at most the size of
//!   its rotor;
//! - each pattern table: the exact turns that bring a few numbers home.
//!
//! The travel and each table's index are sums over the numbers, so a turn updates them all by
//! adding one vector for each number that it moves.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;
use smallvec::SmallVec;

use super::patterns::{Pattern, choose_numbers};
use crate::board::{Board, MAX_ROTORS, Turn};
use crate::budget::{Deadline, GaveUp};
use crate::position::{MAX_CELLS, Position};

const PATTERNS: usize = 7;
/// The travel, then each pattern's index.
type Sums = [u32; 1 + PATTERNS];
const TRAVEL: usize = 0;

/// Entries per pattern table, in the order that a hard search grows them. The last keeps all under
/// 128 MiB.
const TABLE_SIZES: [usize; 3] = [1 << 16, 1 << 20, 1 << 24];
/// Visiting a node costs about as much as filling in this many entries of each table.
const ENTRIES_PER_NODE: usize = 8;
/// A few milliseconds' work.
const NODES_OF_A_SHALLOW_SEARCH: usize = 20_000;

pub(super) struct Deepening {
    board: Board,
    /// Built when first needed.
    tables: Option<Tables>,
    /// The sizes that the tables have not had yet.
    larger_sizes: &'static [usize],
    /// Visited since the tables were built.
    nodes: usize,
}

impl Deepening {
    pub fn new(board: &Board) -> Self {
        Self {
            board: board.clone(),
            tables: None,
            larger_sizes: &TABLE_SIZES,
            nodes: 0,
        }
    }

    /// A shortest solution of a reachable position.
    pub fn solve(&mut self, position: Position, deadline: &Deadline) -> Result<Vec<Turn>, GaveUp> {
        let mut length = self.least_length(position);
        loop {
            self.grow_tables(deadline)?;
            if let Some(turns) = self.search(position, length, deadline)? {
                return Ok(turns);
            }
            length += self.length_step();
        }
    }

    /// The same, but it does not go on to a length that would be much work.
    pub fn solve_if_shallow(
        &mut self,
        position: Position,
        deadline: &Deadline,
    ) -> Result<Option<Vec<Turn>>, GaveUp> {
        let most_nodes = self.nodes.saturating_add(NODES_OF_A_SHALLOW_SEARCH);
        let mut length = self.least_length(position);
        while self.nodes < most_nodes {
            if let Some(turns) = self.search(position, length, deadline)? {
                return Ok(Some(turns));
            }
            length += self.length_step();
        }
        Ok(None)
    }

    /// When every turn is an odd permutation, the position fixes whether a solution's length is
    /// odd.
    fn length_step(&self) -> u32 {
        let all_turns_are_odd = self.board.rotors().iter().all(|ring| ring.len() % 2 == 0);
        if all_turns_are_odd { 2 } else { 1 }
    }

    fn least_length(&self, position: Position) -> u32 {
        // An odd position is not the sorted one, so this holds on any board.
        let cells = Vec::from_iter(0..self.board.cells());
        u32::from(position.is_odd_on(&cells))
    }

    /// Larger tables pay once the search has cost a fair part of what building them would.
    fn grow_tables(&mut self, deadline: &Deadline) -> Result<(), GaveUp> {
        let Some((&size, larger_sizes)) = self.larger_sizes.split_first() else {
            return Ok(());
        };
        if self.nodes <= size / ENTRIES_PER_NODE {
            return Ok(());
        }

        match Tables::build(&self.board, size, deadline) {
            Ok(tables) => {
                self.tables = Some(tables);
                self.larger_sizes = larger_sizes;
                self.nodes = 0;
            }
            // The present tables find the same solutions, only later.
            Err(GaveUp::OutOfMemory) => self.larger_sizes = &[],
            Err(other) => return Err(other),
        }
        Ok(())
    }

    /// Looks for a solution of exactly this length.
    fn search(
        &mut self,
        position: Position,
        length: u32,
        deadline: &Deadline,
    ) -> Result<Option<Vec<Turn>>, GaveUp> {
        if length == 0 {
            return Ok((position == Position::SORTED).then(Vec::new));
        }

        let tables = match self.tables.take() {
            Some(tables) => tables,
            None => {
                let tables = Tables::build(&self.board, TABLE_SIZES[0], deadline)?;
                self.larger_sizes = &TABLE_SIZES[1..];
                tables
            }
        };
        let tables = &*self.tables.insert(tables);
        let root = Node {
            position,
            sums: tables.sums_of(position),
            turns_left: length,
            last_move: None,
            repeats: 0,
        };

        // Each first move is a job for one thread. Taking the earliest that ends keeps the result
        // the same whichever thread is quicker.
        let nodes = AtomicUsize::new(0);
        let first_moves = (0..tables.moves.len()).into_par_iter();
        let end = first_moves.find_map_first(|first| {
            let mut walk = Walk {
                tables,
                deadline,
                nodes: 0,
            };
            let flow = walk.visit(&root, &[first]);
            nodes.fetch_add(walk.nodes, Relaxed);
            flow.break_value()
        });
        self.nodes = self.nodes.saturating_add(nodes.into_inner());

        match end {
            Some(End::Solved { last_first }) => Ok(Some(last_first.into_iter().rev().collect())),
            Some(End::GaveUp(reason)) => Err(reason),
            None => Ok(None),
        }
    }
}

/// All that the search looks up.
struct Tables {
    patterns: Vec<Pattern>,
    /// What a number adds to the sums, by its cell and then by the number.
    shares: Vec<[Sums; MAX_CELLS]>,
    moves: Vec<Move>,
    largest_rotor: u32,
}

impl Tables {
    /// `size` is the most entries that one pattern table may have.
    fn build(board: &Board, size: usize, deadline: &Deadline) -> Result<Self, GaveUp> {
        let cells = board.cells();
        let numbers_per_pattern = (size.ilog(cells.max(2)) as usize).min(cells);
        let patterns: Vec<Pattern> = choose_numbers(board, numbers_per_pattern, PATTERNS)
            .into_par_iter()
            .map(|numbers| Pattern::build(board, numbers, deadline))
            .collect::<Result<_, _>>()?;

        let shares: Vec<_> = (0..cells)
            .map(|cell| shares_in(board, cell, &patterns))
            .collect();
        let turns = board.turns().into_iter();
        let moves = turns.map(|turn| Move::new(board, turn, &shares)).collect();

        Ok(Self {
            patterns,
            shares,
            moves,
            largest_rotor: board.largest_rotor() as u32,
        })
    }

    fn sums_of(&self, position: Position) -> Sums {
        let mut sums = Sums::default();
        for (cell, shares) in self.shares.iter().enumerate() {
            sums = add(sums, &shares[position.number_in(cell)]);
        }
        sums
    }
}

/// What each number adds to the sums while it is in this cell.
fn shares_in(board: &Board, cell: usize, patterns: &[Pattern]) -> [Sums; MAX_CELLS] {
    let mut shares = [Sums::default(); MAX_CELLS];
    for (number, turns) in board.travel(&[cell]).into_iter().enumerate() {
        shares[number][TRAVEL] = turns.unwrap_or(0) as u32;
    }

    for (index, pattern) in patterns.iter().enumerate() {
        for (digit, &number) in pattern.numbers.iter().enumerate() {
            let weight = board.cells().pow(digit as u32);
            shares[number][1 + index] = (cell * weight) as u32;
        }
    }
    shares
}

/// Changes may be negative, so they wrap.
fn add(sums: Sums, change: &Sums) -> Sums {
    std::array::from_fn(|index| sums[index].wrapping_add(change[index]))
}

fn subtract(sums: Sums, change: &Sums) -> Sums {
    std::array::from_fn(|index| sums[index].wrapping_sub(change[index]))
}

/// A turn, with what the search needs of it worked out beforehand.
struct Move {
    turn: Turn,
    steps: Vec<Step>,
    /// The moves that may follow. Of two that share no cell, only one order is tried.
    followers: Vec<usize>,
    /// How often it may be made in a row before the other way round is as short.
    most_repeats: usize,
}

/// One number's part in a turn.
struct Step {
    from: usize,
    to: usize,
    /// What it adds to the sums, by the number that makes it.
    change: [Sums; MAX_CELLS],
}

impl Move {
    fn new(board: &Board, turn: Turn, shares: &[[Sums; MAX_CELLS]]) -> Self {
        let mut steps = Vec::new();
        for (from, to) in board.steps(turn) {
            let change =
                std::array::from_fn(|number| subtract(shares[to][number], &shares[from][number]));
            steps.push(Step { from, to, change });
        }

        let ring = &board.rotors()[turn.rotor];
        let mut followers = Vec::new();
        for (index, other) in board.turns().into_iter().enumerate() {
            let other_ring = &board.rotors()[other.rotor];
            let shares_a_cell = other_ring.iter().any(|cell| ring.contains(cell));
            let may_follow = if other.rotor == turn.rotor {
                other == turn
            } else {
                shares_a_cell || other.rotor > turn.rotor
            };
            if may_follow {
                followers.push(index);
            }
        }

        // Half way round is left to the clockwise turn.
        let most_repeats = if turn.clockwise {
            ring.len() / 2
        } else {
            (ring.len() - 1) / 2
        };
        Self {
            turn,
            steps,
            followers,
            most_repeats,
        }
    }

    fn sums_after(&self, node: &Node) -> Sums {
        let mut sums = node.sums;
        for step in &self.steps {
            // The remainder changes nothing, but spares a check of the index.
            let number = node.position.number_in(step.from) % MAX_CELLS;
            sums = add(sums, &step.change[number]);
        }
        sums
    }

    fn position_after(&self, node: &Node) -> Position {
        let mut position = node.position;
        for step in &self.steps {
            position.0[step.to] = node.position.0[step.from];
        }
        position
    }
}

/// A position on the way to a solution.
struct Node {
    position: Position,
    sums: Sums,
    turns_left: u32,
    last_move: Option<usize>,
    /// How many times in a row that move has been made.
    repeats: usize,
}

impl Node {
    fn repeats_after(&self, next_move: usize) -> usize {
        if self.last_move == Some(next_move) {
            self.repeats + 1
        } else {
            1
        }
    }
}

/// Why a walk ended before it had tried everything.
enum End {
    Solved { last_first: Vec<Turn> },
    GaveUp(GaveUp),
}

/// One thread's depth-first walk.
struct Walk<'a> {
    tables: &'a Tables,
    deadline: &'a Deadline,
    nodes: usize,
}

impl Walk<'_> {
    /// Tries each of the moves in `choices`, and all that may follow it.
    fn visit(&mut self, node: &Node, choices: &[usize]) -> ControlFlow<End> {
        if let Err(reason) = self.deadline.check_now_and_then(self.nodes) {
            return ControlFlow::Break(End::GaveUp(reason));
        }
        self.nodes = self.nodes.wrapping_add(1);

        let tables = self.tables;
        let turns_left = node.turns_left - 1;

        // `hopeful[..count]` lists the choices that no bound has ruled out. Each is written whether
        // it passes or not, and counted only if it does: with no branch to mispredict, and one
        // table at a time, the cache misses of the lookups overlap.
        let mut hopeful = [0u8; 2 * MAX_ROTORS];
        let mut count = 0;

        let mut sums_by_choice = SmallVec::<[Sums; 32]>::new();
        for (index, &choice) in choices.iter().enumerate() {
            let candidate = &tables.moves[choice];
            let sums = candidate.sums_after(node);
            sums_by_choice.push(sums);

            let can_travel = sums[TRAVEL] <= turns_left * tables.largest_rotor;
            let is_shorter_way = node.repeats_after(choice) <= candidate.most_repeats;
            hopeful[count] = index as u8;
            count += usize::from(can_travel & is_shorter_way);
        }

        for (which, pattern) in tables.patterns.iter().enumerate() {
            let count_before = std::mem::take(&mut count);
            for place in 0..count_before {
                let index = hopeful[place];
                let entry = sums_by_choice[usize::from(index)][1 + which];
                let turns_needed = u32::from(pattern.turns[entry as usize]);
                hopeful[count] = index;
                count += usize::from(turns_needed <= turns_left);
            }
        }

        for &index in &hopeful[..count] {
            let choice = choices[usize::from(index)];
            let chosen = &tables.moves[choice];

            // With no turns left, the bound on travel has let through only the sorted position.
            if turns_left == 0 {
                let last_first = vec![chosen.turn];
                return ControlFlow::Break(End::Solved { last_first });
            }

            let child = Node {
                position: chosen.position_after(node),
                sums: sums_by_choice[usize::from(index)],
                turns_left,
                last_move: Some(choice),
                repeats: node.repeats_after(choice),
            };
            let mut flow = self.visit(&child, &chosen.followers);
            if let ControlFlow::Break(End::Solved { last_first }) = &mut flow {
                last_first.push(chosen.turn);
            }
            flow?;
        }
        ControlFlow::Continue(())
    }
}
