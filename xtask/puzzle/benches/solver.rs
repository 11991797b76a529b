//! The solver on one thread: a distance table of 39.9 million positions, and deep positions of the
//! 4 x 4 grid.
//!
//! The positions are seeded. With `ROTOR_DATA` naming a folder that holds `boards.json`, they come
//! from there.

use std::time::Instant;

use rotor_puzzle::{Board, Budget, Level, Position, Solver, Turn};

fn board(cells: usize, rotors: &[Vec<usize>]) -> Board {
    let file = format!("cells = {:?}\nrotors = {rotors:?}", vec![[0, 0]; cells]);
    Level::parse(file.as_bytes())
        .expect("a well-formed board")
        .board
}

fn deep_positions(grid: &Board) -> Vec<Position> {
    if let Some(folder) = std::env::var_os("ROTOR_DATA") {
        let text = std::fs::read_to_string(std::path::Path::new(&folder).join("boards.json"))
            .expect("boards.json");
        let boards: Vec<serde_json::Value> = serde_json::from_str(&text).expect("a list of boards");
        let entry = boards
            .iter()
            .find(|board| board["name"] == "grid4x4_rot4")
            .expect("the 4 x 4 grid");
        let position = |index: usize| {
            let numbers: Vec<usize> =
                serde_json::from_value(entry["scrambles"][index]["position"].clone()).unwrap();
            Position::from_numbers(&numbers, 16).unwrap()
        };
        return (0..10).map(position).collect();
    }
    let mut state = 1u64;
    let mut turn = || {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        Turn {
            rotor: (state >> 33) as usize % 9,
            clockwise: state >> 63 == 1,
        }
    };
    (0..10)
        .map(|_| grid.play(Position::SORTED, &Vec::from_iter((0..60).map(|_| turn()))))
        .collect()
}

fn main() {
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build_global()
        .expect("the pool is set up once");
    let budget = Budget::untimed();

    let started = Instant::now();
    let mut solver = Solver::new(
        &board(11, &[vec![1, 2, 6, 9, 8, 5], vec![3, 4, 7, 11, 10, 6]]),
        budget.clone(),
    );
    solver.tabulate(&|_| {}).expect("enough memory");
    let diameter = solver
        .distance_counts()
        .expect("within the default budget")
        .len()
        - 1;
    println!(
        "distance table of two hexagons: {:.2?}, diameter {diameter}",
        started.elapsed()
    );

    let corners = (0..9).map(|rotor| 1 + rotor / 3 * 4 + rotor % 3);
    let grid = board(
        16,
        &Vec::from_iter(corners.map(|cell| vec![cell, cell + 1, cell + 5, cell + 4])),
    );
    let positions = deep_positions(&grid);
    let started = Instant::now();
    let mut solver = Solver::new(&grid, budget);
    let solutions: Vec<_> = positions
        .into_iter()
        .map(|position| solver.solve(position).expect("reachable"))
        .collect();
    assert!(solutions.iter().all(|solution| solution.optimal));
    let lengths = Vec::from_iter(solutions.iter().map(|solution| solution.turns.len()));
    println!(
        "ten shortest solutions on the 4 x 4 grid: {:.2?}, {lengths:?} turns",
        started.elapsed()
    );
    if let Some(peak) = std::fs::read_to_string("/proc/self/status")
        .unwrap_or_default()
        .split("VmHWM:")
        .nth(1)
    {
        println!(
            "peak memory: {}",
            peak.lines().next().unwrap_or_default().trim()
        );
    }
}
