//! Deals: one-byte seeds, each of which the cartridge turns into a scramble that ends exactly par from sorted.

use std::collections::{BTreeMap, BTreeSet};

use crate::board::{Board, Turn};
use crate::position::Position;
use crate::problem::{Kind, Problem};
use crate::search::Solver;

const WANTED_DEALS: usize = 32;
/// The cartridge shows 12.5 turns a second, so these take about 2 and 3 seconds.
const USUAL_SCRAMBLE: usize = 28;
const LONGEST_SCRAMBLE: usize = 36;
/// Past 12! positions, a usual scramble ends too deep to prove in seconds, or to play in the time.
const VAST_ORDER: u128 = 479_001_600;
const SCRAMBLE_OF_A_VAST_BOARD: usize = 14;
/// A scramble is at least this much longer than par, so it is never a shortest solution played backwards.
const SPARE_TURNS: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deals {
    /// How many turns each scramble has.
    pub scramble: usize,
    pub seeds: Vec<u8>,
}

impl Deals {
    /// The position that each seed deals.
    pub fn positions(&self, board: &Board) -> Vec<Position> {
        self.seeds.iter().map(|&seed| dealt(board, seed, self.scramble)).collect()
    }

    /// Searches for enough deals at `par`, or else at the distance that gives the most.
    pub(crate) fn find(board: &Board, solver: &mut Solver, par: Option<usize>) -> Result<(usize, Self), Problem> {
        let usual = if solver.order() > VAST_ORDER { SCRAMBLE_OF_A_VAST_BOARD } else { USUAL_SCRAMBLE };
        let longest = if usual == USUAL_SCRAMBLE { LONGEST_SCRAMBLE } else { usual + 4 };
        let least = least_par(board);
        let mut workable = BTreeSet::new();
        let mut best: Option<(usize, Self)> = None;
        for scramble in (usual..=longest).chain((least + SPARE_TURNS..usual).rev()) {
            let mut seeds_by_distance = BTreeMap::<usize, Vec<u8>>::new();
            let mut seen = BTreeSet::new();
            for seed in 0..=u8::MAX {
                let position = dealt(board, seed, scramble);
                if seen.insert(position) {
                    seeds_by_distance.entry(distance(solver, position)?).or_default().push(seed);
                }
            }
            seeds_by_distance.retain(|&distance, seeds| {
                (least..=scramble - SPARE_TURNS).contains(&distance) && seeds.len() >= wanted(solver, distance)
            });
            workable.extend(seeds_by_distance.keys().copied());
            let fitting = seeds_by_distance.into_iter().filter(|(distance, _)| par.is_none_or(|par| par == *distance));
            if let Some((distance, mut seeds)) = fitting.max_by_key(|(_, seeds)| seeds.len())
                && best.as_ref().is_none_or(|(_, best)| best.seeds.len() < seeds.len())
            {
                seeds.truncate(WANTED_DEALS);
                let cannot_be_bettered = seeds.len() == WANTED_DEALS || par.is_some();
                best = Some((distance, Self { scramble, seeds }));
                if cannot_be_bettered {
                    break;
                }
            }
        }
        let workable = Vec::from_iter(workable.iter().map(ToString::to_string)).join(", ");
        best.ok_or(problem(match par {
            Some(par) if par < least && !workable.is_empty() => {
                format!("par {par} is too shallow to be a puzzle on this board; set `par` to one of {workable}")
            }
            Some(par) if !workable.is_empty() => {
                format!("too few deals are exactly {par} turns from sorted; set `par` to one of {workable}")
            }
            _ => {
                format!("too shallow to be a puzzle: too few deals are {least} or more turns from sorted; add a rotor")
            }
        }))
    }

    pub(crate) fn verify(&self, board: &Board, solver: &mut Solver, par: usize) -> Result<(), Problem> {
        if par < least_par(board) {
            return Err(problem(format!("par {par} is too shallow to be a puzzle: the least is {}", least_par(board))));
        }
        self.check_length(par)?;
        let positions = self.positions(board);
        for (index, (&position, seed)) in positions.iter().zip(&self.seeds).enumerate() {
            let turns = distance(solver, position)?;
            if turns != par {
                return Err(problem(format!("deal {seed} is {turns} turns from sorted, but par is {par}")));
            }
            if positions[..index].contains(&position) {
                return Err(problem(format!("deal {seed} repeats an earlier one")));
            }
        }
        match wanted(solver, par) {
            wanted if positions.len() < wanted => {
                Err(problem(format!("{} deals, of {wanted} needed", positions.len())))
            }
            _ => Ok(()),
        }
    }

    /// The checks that need no search.
    pub(crate) fn check_length(&self, par: usize) -> Result<(), Problem> {
        if !(1..=usize::from(u8::MAX)).contains(&self.seeds.len()) {
            return Err(problem(format!("{} deals, but the cartridge takes 1 to 255", self.seeds.len())));
        }
        let lengths = par + SPARE_TURNS..=LONGEST_SCRAMBLE;
        let message = || format!("a scramble of {} turns, but par {par} takes {lengths:?}", self.scramble);
        if lengths.contains(&self.scramble) { Ok(()) } else { Err(problem(message())) }
    }
}

/// The cartridge's `deal.c` does the same, and `levels --on-rom` compares the two on every deal.
fn dealt(board: &Board, seed: u8, scramble: usize) -> Position {
    let mut state = u16::from(seed) * 0x0101;
    let mut turn = || {
        state = state.wrapping_mul(25173).wrapping_add(13849);
        let pick = (usize::from(state >> 8) * 2 * board.rotors().len()) >> 8;
        Turn { rotor: pick / 2, clockwise: pick % 2 == 1 }
    };
    board.play(Position::SORTED, &Vec::from_iter((0..scramble).map(|_| turn())))
}

/// Deep enough to be a puzzle: three turns, and one for every two numbers.
fn least_par(board: &Board) -> usize {
    (board.cells() / 2).max(3)
}

/// 32, or all that exist.
fn wanted(solver: &mut Solver, par: usize) -> usize {
    let existing = solver.distance_counts(&|_| {}).and_then(|counts| counts.get(par).copied());
    existing.map_or(WANTED_DEALS, |existing| WANTED_DEALS.min(existing as usize))
}

fn distance(solver: &mut Solver, position: Position) -> Result<usize, Problem> {
    let too_deep = || problem("a deal is too deep for the solver to prove in its time; use fewer numbers".into());
    solver.shortest(position).map(|turns| turns.len()).ok_or_else(too_deep)
}

fn problem(message: String) -> Problem {
    Problem::new(Kind::Deals, message)
}
