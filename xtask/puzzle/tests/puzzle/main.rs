mod budget;
mod deals;
mod fairness;
mod files;
mod form;
mod labyrinth;
mod legibility;
mod outside;
mod shapes;
mod solving;
mod twins;

use rotor_puzzle::{Board, Budget, Level, ProblemKind, Report, Search, Solver, prove};

/// Rotors count their cells from 1, as in a level file.
fn board(cells: usize, rotors: &[Vec<usize>]) -> Board {
    Level::parse(format!("cells = {:?}\nrotors = {rotors:?}", vec![[0, 0]; cells]).as_bytes())
        .unwrap()
        .board
}

fn grid(rows: usize, columns: usize) -> Board {
    let corners =
        (0..rows - 1).flat_map(|row| (1..columns).map(move |column| row * columns + column));
    board(
        rows * columns,
        &Vec::from_iter(corners.map(|c| vec![c, c + 1, c + columns + 1, c + columns])),
    )
}

/// The same cases in every run, and no file of failures.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

const HOUSE: &str = r#"name = "House"
seconds = 40
cells = [[0.5, -0.866], [0, 0], [1, 0], [0, 1], [1, 1]]  # x, y (down)
rotors = [[1, 3, 2], [2, 3, 5, 4]]
"#;
const ROW: &str =
    "name = 'Row'\nseconds = 30\ncells = [[0,0],[1,0],[2,0],[3,0]]\nrotors = [[1,2],[2,3],[3,4]]\n";
const WINDOW: &str = "name = 'Window'\nseconds = 90\n\
                      cells = [[0,0],[1,0],[2,0],[0,1],[1,1],[2,1],[0,2],[1,2],[2,2]]\n\
                      rotors = [[1,2,5,4],[2,3,6,5],[4,5,8,7],[5,6,9,8]]\n";

fn proved(file: &str, search: Search) -> Report {
    let level = Level::parse(file.as_bytes()).unwrap();
    prove(
        &level,
        &mut Solver::new(&level.board, Budget::untimed()),
        search,
    )
    .unwrap()
}

fn distance_counts(solver: &mut Solver) -> Option<&[u64]> {
    solver.tabulate(&|_| {}).unwrap();
    solver.distance_counts()
}

#[track_caller]
fn expect(file: &str, kind: ProblemKind, text: &str) {
    let problems = proved(file, Search::IfMissing).problems;
    assert!(
        problems
            .iter()
            .any(|problem| problem.kind == kind && problem.message.contains(text)),
        "{problems:?}"
    );
}

fn shape(cells: &str, rotors: &str) -> String {
    format!("name = 'Shape'\nseconds = 90\ncells = {cells}\nrotors = {rotors}\n")
}

fn row_of(count: usize) -> String {
    let rotors = Vec::from_iter((1..count).map(|cell| [cell, cell + 1]));
    shape(
        &format!("{:?}", Vec::from_iter((0..count).map(|x| [x, 0]))),
        &format!("{rotors:?}"),
    )
}
