//! Deals: one-byte seeds, each of which the cartridge turns into a scramble that ends exactly par
//! from sorted.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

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
const SCRAMBLES_OF_A_VAST_BOARD: RangeInclusive<usize> = 14..=18;
/// A scramble is at least this much longer than par, so it is never a shortest solution played
/// backwards.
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
        self.seeds
            .iter()
            .map(|&seed| dealt(board, seed, self.scramble))
            .collect()
    }

    /// Searches for enough deals at `par`, or else at the distance that gives the most.
    pub(crate) fn find(
        board: &Board,
        solver: &mut Solver,
        par: Option<usize>,
    ) -> Result<(usize, Self), Problem> {
        let mut workable = BTreeSet::new();
        let mut best: Option<(usize, Self)> = None;
        for scramble in scramble_lengths(solver.order(), least_par(board)) {
            let choices = seeds_by_par(board, solver, scramble)?;
            workable.extend(choices.keys().copied());
            let fitting = choices
                .into_iter()
                .filter(|(distance, _)| par.is_none_or(|par| par == *distance));
            if let Some((distance, mut seeds)) = fitting.max_by_key(|(_, seeds)| seeds.len())
                && best
                    .as_ref()
                    .is_none_or(|(_, best)| best.seeds.len() < seeds.len())
            {
                seeds.truncate(WANTED_DEALS);
                let cannot_be_bettered = seeds.len() == WANTED_DEALS || par.is_some();
                best = Some((distance, Self { scramble, seeds }));
                if cannot_be_bettered {
                    break;
                }
            }
        }
        best.ok_or_else(|| too_few_deals(par, least_par(board), &workable))
    }

    pub(crate) fn verify(
        &self,
        board: &Board,
        solver: &mut Solver,
        par: usize,
    ) -> Result<(), Problem> {
        if par < least_par(board) {
            return Err(problem(format!(
                "par {par} is too shallow to be a puzzle: the least is {}",
                least_par(board)
            )));
        }
        self.check_length(par)?;
        let positions = self.positions(board);
        for (index, (&position, seed)) in positions.iter().zip(&self.seeds).enumerate() {
            let turns = distance(solver, position)?;
            if turns != par {
                return Err(problem(format!(
                    "deal {seed} is {turns} turns from sorted, but par is {par}"
                )));
            }
            if positions[..index].contains(&position) {
                return Err(problem(format!("deal {seed} repeats an earlier one")));
            }
        }
        match wanted(solver, par) {
            wanted if positions.len() < wanted => Err(problem(format!(
                "{} deals, of {wanted} needed",
                positions.len()
            ))),
            _ => Ok(()),
        }
    }

    /// The checks that need no search.
    pub(crate) fn check_length(&self, par: usize) -> Result<(), Problem> {
        if !(1..=usize::from(u8::MAX)).contains(&self.seeds.len()) {
            return Err(problem(format!(
                "{} deals, but the cartridge takes 1 to 255",
                self.seeds.len()
            )));
        }
        let lengths = par + SPARE_TURNS..=LONGEST_SCRAMBLE;
        let message = || {
            format!(
                "a scramble of {} turns, but par {par} takes {lengths:?}",
                self.scramble
            )
        };
        if lengths.contains(&self.scramble) {
            Ok(())
        } else {
            Err(problem(message()))
        }
    }
}

/// In the order that they are tried: the usual one, a few longer, then ever shorter.
fn scramble_lengths(order: u128, least_par: usize) -> impl Iterator<Item = usize> {
    let preferred = if order > VAST_ORDER {
        SCRAMBLES_OF_A_VAST_BOARD
    } else {
        USUAL_SCRAMBLE..=LONGEST_SCRAMBLE
    };
    let shorter = least_par + SPARE_TURNS..*preferred.start();
    preferred.chain(shorter.rev())
}

/// Each par for which scrambles of this length give enough different deals, with their seeds.
fn seeds_by_par(
    board: &Board,
    solver: &mut Solver,
    scramble: usize,
) -> Result<BTreeMap<usize, Vec<u8>>, Problem> {
    let mut by_par = BTreeMap::<usize, Vec<u8>>::new();
    let mut seen = BTreeSet::new();
    for seed in 0..=u8::MAX {
        let position = dealt(board, seed, scramble);
        if seen.insert(position) {
            by_par
                .entry(distance(solver, position)?)
                .or_default()
                .push(seed);
        }
    }
    let allowed = least_par(board)..=scramble - SPARE_TURNS;
    by_par.retain(|&par, seeds| allowed.contains(&par) && seeds.len() >= wanted(solver, par));
    Ok(by_par)
}

fn too_few_deals(par: Option<usize>, least: usize, workable: &BTreeSet<usize>) -> Problem {
    let advice = format!(
        "set `par` to one of {}",
        Vec::from_iter(workable.iter().map(usize::to_string)).join(", ")
    );
    problem(match par.filter(|_| !workable.is_empty()) {
        Some(par) if par < least => {
            format!("par {par} is too shallow to be a puzzle on this board; {advice}")
        }
        Some(par) => format!("too few deals are exactly {par} turns from sorted; {advice}"),
        None => format!(
            "too shallow to be a puzzle: too few deals are {least} or more turns from sorted; add a rotor"
        ),
    })
}

/// The cartridge's `deal.c` does the same, and `levels --on-rom` compares the two on every deal.
fn dealt(board: &Board, seed: u8, scramble: usize) -> Position {
    let mut state = u16::from(seed) * 0x0101;
    let mut turn = || {
        state = state.wrapping_mul(25173).wrapping_add(13849);
        let pick = (usize::from(state >> 8) * 2 * board.rotors().len()) >> 8;
        Turn {
            rotor: pick / 2,
            clockwise: pick % 2 == 1,
        }
    };
    board.play(
        Position::SORTED,
        &Vec::from_iter((0..scramble).map(|_| turn())),
    )
}

/// Deep enough to be a puzzle: three turns, and one for every two numbers.
fn least_par(board: &Board) -> usize {
    (board.cells() / 2).max(3)
}

/// 32, or all that exist.
fn wanted(solver: &mut Solver, par: usize) -> usize {
    let existing = solver
        .distance_counts(&|_| {})
        .and_then(|counts| counts.get(par).copied());
    existing.map_or(WANTED_DEALS, |existing| WANTED_DEALS.min(existing as usize))
}

fn distance(solver: &mut Solver, position: Position) -> Result<usize, Problem> {
    let too_deep = || {
        problem("a deal is too deep for the solver to prove in its time; use fewer numbers".into())
    };
    solver
        .shortest(position)
        .map(|turns| turns.len())
        .ok_or_else(too_deep)
}

fn problem(message: String) -> Problem {
    Problem::new(Kind::Deals, message)
}

#[cfg(test)]
mod tests {
    use super::scramble_lengths;

    /// Proving such a level takes too long for a test through its file.
    #[test]
    fn only_a_board_past_twelve_factorial_gets_short_scrambles() {
        let order = (1..=12).product();
        assert_eq!(scramble_lengths(order, 6).next(), Some(28));
        assert_eq!(
            Vec::from_iter(scramble_lengths(order * 13, 8)),
            [14, 15, 16, 17, 18, 13, 12, 11, 10]
        );
    }
}
