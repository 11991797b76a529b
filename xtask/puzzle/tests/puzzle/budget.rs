//! Searches against a clock that goes by how often it is read, so that no test depends on speed.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use proptest::prelude::*;
use rotor_puzzle::labyrinth::Labyrinth;
use rotor_puzzle::{
    Board, Budget, Clock, GaveUp, Level, NoSolution, Position, Search, Solver, prove,
};

use crate::solving::{boards, scrambled};
use crate::{HOUSE, board, grid, seeded};

/// Time is up after so many looks at the clock.
fn looks(count: u64) -> (Budget, Arc<AtomicU64>) {
    let taken = Arc::new(AtomicU64::new(0));
    let counter = taken.clone();
    let budget = Budget {
        search_time: Duration::from_secs(count),
        ..Budget::timed_by(move || Duration::from_secs(counter.fetch_add(1, Relaxed)))
    };
    (budget, taken)
}

fn reversed(cells: usize) -> Position {
    Position::from_numbers(&Vec::from_iter((1..=cells).rev()), cells).unwrap()
}

/// The slowest kind of board to find any solution of: its words are long.
fn two_long_rotors() -> Board {
    board(32, &[Vec::from_iter(1..=17), Vec::from_iter(17..=32)])
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn past_its_budget_the_solver_still_sorts_the_board(
        board in boards(8..=20, 8),
        picks in prop::collection::vec(0..64usize, 200),
    ) {
        let position = scrambled(&board, &picks);
        let budget = Budget { table_positions: 0, ..looks(3000).0 };
        let solution = Solver::new(&board, budget).solve(position).unwrap();
        prop_assert_eq!(board.play(position, &solution.turns), Position::SORTED);
    }
}

#[test]
fn the_largest_boards_get_a_solution_of_a_bearable_length() {
    for (board, most_turns) in [(grid(4, 8), 400), (two_long_rotors(), 2000)] {
        let solution = Solver::new(&board, looks(6000).0)
            .solve(reversed(32))
            .unwrap();
        assert_eq!(board.play(reversed(32), &solution.turns), Position::SORTED);
        assert!(!solution.optimal);
        assert!(
            solution.turns.len() < most_turns,
            "{}",
            solution.turns.len()
        );
    }
}

#[test]
fn whenever_time_runs_out_the_search_ends_with_a_solution_or_says_so() {
    let row = board(
        11,
        &Vec::from_iter((1..11).map(|cell| vec![cell, cell + 1])),
    );
    for board in [two_long_rotors(), row] {
        let position = reversed(board.cells());
        for count in [0, 10, 300, 1000] {
            let (budget, taken) = looks(count);
            match Solver::new(&board, budget).solve(position) {
                Ok(solution) => {
                    assert_eq!(board.play(position, &solution.turns), Position::SORTED);
                    assert!(!solution.optimal);
                }
                Err(reason) => assert_eq!(reason, NoSolution::GaveUp(GaveUp::OutOfTime)),
            }

            // Each job that is under way looks once more.
            let late = taken.load(Relaxed) - count;
            assert!(late < 200, "{late} looks too late");
        }
    }
}

#[test]
fn a_position_near_the_sorted_one_does_not_wait_for_the_fallback() {
    let board = two_long_rotors();
    let position = scrambled(&board, &[0, 2, 1]);
    let solution = Solver::new(&board, looks(200).0).solve(position).unwrap();
    assert_eq!((solution.turns.len(), solution.optimal), (3, true));
}

#[test]
fn looking_for_an_easy_solution_leaves_time_for_the_fallback() {
    // The fallback needs about 200 looks here, and the search for an easy solution 25,000.
    let board = grid(4, 4);
    let solution = Solver::new(&board, looks(2000).0)
        .solve(reversed(16))
        .unwrap();
    assert_eq!(board.play(reversed(16), &solution.turns), Position::SORTED);
}

#[test]
#[ignore = "takes seconds"]
fn slow_more_time_gives_a_shorter_solution_even_if_not_the_shortest() {
    let board = grid(4, 4);
    let length = |count| {
        let mut solver = Solver::new(&board, looks(count).0);
        let turns = solver.solve(reversed(16)).unwrap().turns;
        assert_eq!(board.play(reversed(16), &turns), Position::SORTED);
        turns.len()
    };
    assert!(length(8000) < length(500));
}

struct Cancelled;

impl Clock for Cancelled {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn is_cancelled(&self) -> bool {
        true
    }
}

#[test]
fn every_search_can_be_cancelled() {
    let budget = Budget::timed_by(Cancelled);
    for board in [grid(3, 3), grid(4, 4)] {
        let outcome = Solver::new(&board, budget.clone()).solve(reversed(board.cells()));
        assert_eq!(outcome, Err(GaveUp::Cancelled.into()));
    }

    let level = Level::parse(HOUSE.as_bytes()).unwrap();
    let mut solver = Solver::new(&level.board, budget.clone());
    assert_eq!(
        prove(&level, &mut solver, Search::IfMissing).err(),
        Some(GaveUp::Cancelled)
    );

    let maze = b"name = 'A'\ntiles = ['E EW .', '# # EW']\nstart = [1, 1]\nexit = 'E 1'";
    assert_eq!(
        Labyrinth::prove(maze, &budget).err(),
        Some(GaveUp::Cancelled)
    );
}
