use std::collections::BTreeMap;

use proptest::prelude::*;
use rotor_puzzle::{Board, Budget, NoSolution, Position, PositionError, Solver, Turn, Unsolvable};

use crate::{board, distance_counts, grid, seeded};

fn no_table() -> Budget {
    Budget {
        table_positions: 0,
        ..Budget::untimed()
    }
}

fn position(numbers: &[usize]) -> Position {
    Position::from_numbers(numbers, numbers.len()).unwrap()
}

/// The plainest possible search, on lists of numbers, sharing nothing with the solver.
fn distances(board: &Board) -> BTreeMap<Vec<usize>, usize> {
    let mut frontier = vec![Vec::from_iter(1..=board.cells())];
    let mut found = BTreeMap::from([(frontier[0].clone(), 0)]);
    for distance in 1.. {
        for numbers in std::mem::take(&mut frontier) {
            for (ring, shift) in board
                .rotors()
                .iter()
                .flat_map(|ring| [(ring, 1), (ring, ring.len() - 1)])
            {
                let mut next = numbers.clone();
                (0..ring.len())
                    .for_each(|slot| next[ring[(slot + shift) % ring.len()]] = numbers[ring[slot]]);
                found.entry(next.clone()).or_insert_with(|| {
                    frontier.push(next);
                    distance
                });
            }
        }
        if frontier.is_empty() {
            break;
        }
    }
    found
}

pub fn boards(
    cells: std::ops::RangeInclusive<usize>,
    rotors: usize,
) -> impl Strategy<Value = Board> {
    cells.prop_flat_map(move |cells| {
        let ring =
            prop::sample::subsequence(Vec::from_iter(1..=cells), 2..=cells.min(6)).prop_shuffle();
        prop::collection::vec(ring, 1..=rotors).prop_map(move |rotors| board(cells, &rotors))
    })
}

pub fn scrambled(board: &Board, picks: &[usize]) -> Position {
    let turn = |&pick: &usize| Turn {
        rotor: pick / 2 % board.rotors().len(),
        clockwise: pick % 2 == 0,
    };
    board.play(Position::SORTED, &Vec::from_iter(picks.iter().map(turn)))
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn every_method_agrees_with_a_plain_search(
        (board, orders) in boards(2..=7, 4).prop_flat_map(|board| {
            let order = Just(Vec::from_iter(1..=board.cells())).prop_shuffle();
            (Just(board), prop::collection::vec(order, 4))
        })
    ) {
        let distances = distances(&board);
        let mut counts = vec![0; distances.values().max().unwrap() + 1];
        distances.values().for_each(|&distance| counts[distance] += 1);
        let mut solvers = [Budget::untimed(), no_table()].map(|budget| Solver::new(&board, budget));
        prop_assert_eq!(solvers[0].order(), distances.len() as u128);
        prop_assert_eq!(distance_counts(&mut solvers[0]), Some(&counts[..]));
        let reachable = distances.keys().last().unwrap();
        for (numbers, solver) in orders.iter().zip([0, 1, 0, 1]).chain([(reachable, 1)]) {
            let solution = solvers[solver].solve(position(numbers)).ok();
            let length = solution.as_ref().map(|found| found.turns.len());
            prop_assert_eq!(length, distances.get(numbers).copied());
            if let Some(solution) = solution {
                prop_assert!(solution.optimal);
                prop_assert_eq!(board.play(position(numbers), &solution.turns), Position::SORTED);
            }
        }
    }
}

#[test]
fn a_row_of_swaps_takes_a_turn_for_each_pair_out_of_order() {
    let row = board(9, &Vec::from_iter((1..9).map(|cell| vec![cell, cell + 1])));
    let solution = Solver::new(&row, Budget::untimed())
        .solve(position(&[9, 8, 7, 6, 5, 4, 3, 2, 1]))
        .unwrap();
    assert_eq!(solution.turns.len(), 9 * 8 / 2);
}

#[test]
fn a_clockwise_turn_moves_each_number_to_the_next_cell_listed() {
    let ring = board(4, &[vec![1, 2, 4, 3]]);
    assert_eq!(
        ring.play(
            Position::SORTED,
            &[Turn {
                rotor: 0,
                clockwise: true
            }]
        )
        .numbers(4),
        [3, 1, 4, 2]
    );
}

#[test]
fn the_largest_board_has_its_order() {
    let mut solver = Solver::new(&grid(4, 8), Budget::untimed());
    assert_eq!(solver.order(), (1..=32).product());
    assert_eq!(distance_counts(&mut solver), None);
}

/// The pattern tables cannot watch all of 32 numbers.
#[test]
fn the_search_overlooks_no_number_of_the_largest_board() {
    let board = grid(4, 8);
    let mut solver = Solver::new(&board, no_table());
    for rotor in 0..board.rotors().len() {
        let position = board.play(
            Position::SORTED,
            &[Turn {
                rotor,
                clockwise: true,
            }],
        );
        assert_eq!(
            solver.solve(position).unwrap().turns,
            [Turn {
                rotor,
                clockwise: false
            }]
        );
    }
}

#[test]
fn progress_adds_up_to_the_order() {
    let reached = std::cell::Cell::new(0);
    Solver::new(&grid(3, 3), Budget::untimed())
        .tabulate(&|more| reached.set(reached.get() + more))
        .unwrap();
    assert_eq!(reached.get(), 362_880);
}

#[test]
fn the_table_budget_is_inclusive() {
    let allowed = |table_positions| {
        Solver::new(
            &grid(2, 3),
            Budget {
                table_positions,
                ..no_table()
            },
        )
        .can_tabulate()
    };
    assert_eq!((allowed(119), allowed(120)), (false, true));
}

#[test]
fn an_unsolvable_position_gets_the_simplest_reason() {
    let reason =
        |board: &Board, numbers| match Solver::new(board, no_table()).solve(position(numbers)) {
            Err(NoSolution::Unsolvable(reason)) => reason,
            other => panic!("{other:?}"),
        };
    let islands = board(5, &[vec![1, 2], vec![3, 4, 5]]);
    assert_eq!(
        reason(&islands, &[1, 4, 3, 2, 5]),
        Unsolvable::Stranded { number: 4, cell: 2 }
    );
    assert_eq!(reason(&islands, &[2, 1, 4, 3, 5]), Unsolvable::Parity);
    assert_eq!(
        reason(&grid(2, 3), &[2, 1, 3, 4, 5, 6]),
        Unsolvable::Unreachable { order: 120 }
    );
    assert_eq!(
        reason(&board(5, &[vec![1, 2, 3, 4, 5]]), &[2, 1, 3, 4, 5]),
        Unsolvable::Parity
    );
    let pentagon = board(5, &[vec![1, 2, 3, 4, 5]]);
    assert_eq!(
        reason(&pentagon, &[2, 3, 1, 4, 5]),
        Unsolvable::Unreachable { order: 5 }
    );
}

#[test]
fn a_position_holds_each_number_once() {
    assert_eq!(
        Position::from_numbers(&[1, 2], 3),
        Err(PositionError::Length { given: 2, cells: 3 })
    );
    assert_eq!(
        Position::from_numbers(&[0, 1, 2], 3),
        Err(PositionError::Range {
            number: 0,
            cells: 3
        })
    );
    assert_eq!(
        Position::from_numbers(&[3, 1, 3], 3),
        Err(PositionError::Repeated(3))
    );
    let sorted = |cells| Position::from_numbers(&Vec::from_iter(1..=cells), cells);
    assert_eq!(
        [sorted(32), sorted(33)],
        [
            Ok(Position::SORTED),
            Err(PositionError::Length {
                given: 33,
                cells: 33
            })
        ]
    );
}
