mod files;
mod labyrinth;
mod outside;
mod proofs;
mod solving;

use rotor_puzzle::{Board, Level};

/// Rotors count their cells from 1, as in a level file.
fn board(cells: usize, rotors: &[Vec<usize>]) -> Board {
    Level::parse(format!("cells = {:?}\nrotors = {rotors:?}", vec![[0, 0]; cells]).as_bytes()).unwrap().board
}

fn grid(rows: usize, columns: usize) -> Board {
    let corners = (0..rows - 1).flat_map(|row| (1..columns).map(move |column| row * columns + column));
    board(rows * columns, &Vec::from_iter(corners.map(|c| vec![c, c + 1, c + columns + 1, c + columns])))
}

/// The same cases in every run, and no file of failures.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

const HOUSE: &str = r#"name = "House"
seconds = 40
cells = [[0.5, -0.866], [0, 0], [1, 0], [0, 1], [1, 1]]  # x, y (down)
rotors = [[1, 3, 2], [2, 3, 5, 4]]
"#;
