//! Figures from GAP, SymPy and twsearch.

use rotor_puzzle::{Budget, Position, Solver};
use serde::Deserialize;

use crate::{board, distance_counts, grid};

#[derive(Deserialize)]
struct Entry {
    name: String,
    cells: usize,
    rotors: Vec<Vec<usize>>,
    order: String,
    diameter: Option<usize>,
    distance_counts: Option<Vec<u64>>,
    scrambles: Vec<Scramble>,
    unsolvable: Vec<Vec<usize>>,
}

#[derive(Deserialize)]
struct Scramble {
    position: Vec<usize>,
    optimal_turns: usize,
}

#[test]
fn the_grids_of_squares_have_their_published_figures() {
    let counts = |rows, columns| {
        distance_counts(&mut Solver::new(&grid(rows, columns), Budget::untimed()))
            .map(<[_]>::to_vec)
    };
    assert_eq!(counts(2, 3).unwrap(), [1, 4, 10, 22, 42, 33, 7, 1]);
    assert_eq!(
        counts(3, 3).unwrap(),
        [
            1, 8, 52, 328, 1996, 11336, 51582, 130042, 125929, 39706, 1880, 20
        ]
    );
    let deep = Position::from_numbers(&[3, 9, 7, 12, 15, 2, 11, 10, 8, 13, 14, 16, 6, 5, 1, 4], 16)
        .unwrap();
    assert_eq!(
        Solver::new(&grid(4, 4), Budget::untimed())
            .solve(deep)
            .unwrap()
            .turns
            .len(),
        15
    );
}

#[test]
#[ignore = "needs ROTOR_DATA, a folder that holds boards.json"]
fn data_every_figure_of_the_reference_boards_agrees() {
    let folder =
        std::path::PathBuf::from(std::env::var_os("ROTOR_DATA").expect("ROTOR_DATA is not set"));
    let entries: Vec<Entry> =
        serde_json::from_slice(&std::fs::read(folder.join("boards.json")).unwrap()).unwrap();
    assert!(!entries.is_empty());
    for Entry {
        name,
        cells,
        rotors,
        order,
        diameter,
        distance_counts,
        scrambles,
        unsolvable,
    } in entries
    {
        let board = board(
            cells,
            &Vec::from_iter(
                rotors
                    .iter()
                    .map(|ring| ring.iter().map(|cell| cell + 1).collect()),
            ),
        );
        let budget = |table_positions| Budget {
            table_positions,
            ..Budget::untimed()
        };
        let mut tabulating = Solver::new(&board, budget(500_000_000));
        assert_eq!(tabulating.order().to_string(), order, "{name}");
        let counts = crate::distance_counts(&mut tabulating);
        assert_eq!(
            (counts, counts.map(|counts| counts.len() - 1)),
            (distance_counts.as_deref(), diameter),
            "{name}"
        );

        let searching = counts.is_some().then(|| Solver::new(&board, budget(0)));
        for mut solver in [tabulating].into_iter().chain(searching) {
            for Scramble {
                position,
                optimal_turns,
            } in &scrambles
            {
                let start = Position::from_numbers(position, cells).unwrap();
                let solution = solver.solve(start).unwrap();
                assert_eq!(
                    (solution.turns.len(), solution.optimal),
                    (*optimal_turns, true),
                    "{name} {position:?}"
                );
                assert_eq!(
                    board.play(start, &solution.turns),
                    Position::SORTED,
                    "{name} {position:?}"
                );
            }
            for position in &unsolvable {
                assert!(
                    solver
                        .solve(Position::from_numbers(position, cells).unwrap())
                        .is_err(),
                    "{name} {position:?}"
                );
            }
        }
    }
}
