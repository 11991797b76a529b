//! Boards that are given as shapes.

use proptest::prelude::*;
use rotor_puzzle::{Level, Place, ProblemKind, Search};

use crate::{HOUSE, ROW, WINDOW, proved, seeded};

fn file(shapes: &str) -> String {
    format!("name = 'Shapes'\nseconds = 90\nshapes = [{shapes}]\n")
}

fn parsed(file: &str) -> Level {
    Level::parse(file.as_bytes()).unwrap()
}

#[test]
fn shapes_come_to_the_boards_that_cells_and_rotors_give() {
    let house = parsed(&file("{ size = 3 }, { size = 4, edge = 'bottom' }"));
    assert_eq!(house.board, parsed(HOUSE).board);
    assert_eq!(
        house.cells,
        [
            [0.5, 0.0],
            [0.0, 0.87],
            [1.0, 0.87],
            [0.0, 1.87],
            [1.0, 1.87]
        ]
    );

    let row = "{ size = 2 }, { size = 2, corner = 'right' }, { size = 2, corner = 'Right' }";
    assert_eq!(parsed(&file(row)).board, parsed(ROW).board);

    // The last square meets two others, and so shares three of its corners.
    let window = "{ size = 4 }, { size = 4, edge = 'right' }, \
                  { size = 4, on = 1, edge = 'bottom' }, { size = 4, edge = 'right' }";
    assert_eq!(parsed(&file(window)).board, parsed(WINDOW).board);
    assert_eq!(parsed(&file(window)).cells, parsed(WINDOW).cells);
}

#[test]
fn a_turn_is_clockwise_about_the_shared_corner() {
    let hook = parsed(&file(
        "{ size = 2 }, { size = 2, corner = 'right', turn = 90 }",
    ));
    assert_eq!(hook.cells, [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]]);

    let diamond = parsed(&file("{ size = 4, turn = 45 }"));
    assert_eq!(diamond.board.rotors(), [[0, 2, 3, 1]]);
}

#[test]
fn shapes_may_be_sections() {
    let sections = "name = 'S'\nseconds = 40\n[[shapes]]\nsize = 3\n\
                    [[shapes]]\nsize = 4\nedge = 'bottom'\n";
    assert_eq!(parsed(sections).board, parsed(HOUSE).board);

    let level = proved(sections, Search::IfMissing).playable.unwrap();
    let stored = rotor_puzzle::with_findings(sections.as_bytes(), &level).unwrap();
    assert_eq!(Level::parse(&stored).unwrap().par, Some(level.par));
}

#[test]
fn a_row_that_is_nearly_level_is_made_level() {
    let leaning = parsed(&file(
        "{ size = 2 }, { size = 2, corner = 'right', turn = 10 }",
    ));
    assert!(leaning.cells.iter().all(|&[_, y]| y == 0.0));
}

#[test]
fn each_fault_of_a_shape_is_named_with_what_would_do() {
    for (shapes, expected) in [
        ("", "`shapes` has 0 entries"),
        ("4", "a shape is 4, but must be like { size = 3 }"),
        ("{}", "shape 1 has no `size`"),
        ("{ size = 7 }", "from 2 to 6"),
        ("{ size = 3, turn = nan }", "from -360 to 360"),
        (
            "{ size = 3, edge = 'top' }",
            "shape 1 has nothing to be joined to",
        ),
        (
            "{ size = 3 }, { size = 3 }",
            "shape 2 needs either `corner` or `edge`",
        ),
        (
            "{ size = 3 }, { size = 3, on = 2, edge = 'bottom' }",
            "`on` is 2",
        ),
        (
            "{ size = 3 }, { size = 3, edge = 'bottom', turn = 5 }",
            "cannot `turn`",
        ),
        (
            "{ size = 3 }, { size = 3, edge = 'top' }",
            r#"shape 1 has no edge at "top"; choose from "top right", "bottom", "top left""#,
        ),
    ] {
        let problem = Level::parse(file(shapes).as_bytes()).unwrap_err();
        assert!(problem.message.contains(expected), "{shapes}: {problem}");
        assert_eq!(problem.place.unwrap().line, 3);
    }

    let twice = format!("{HOUSE}shapes = [{{ size = 3 }}]");
    let problem = Level::parse(twice.as_bytes()).unwrap_err();
    assert!(problem.message.contains("the board is given twice"));
}

#[test]
fn a_problem_of_a_rotor_is_placed_at_its_shape() {
    let file =
        file("\n{ size = 4 },\n{ size = 3, edge = 'top' },\n  { size = 3, on = 1, edge = 'top' }");
    let mut report = proved(&file, Search::IfMissing);
    report.locate(file.as_bytes());
    assert_eq!(report.problems[0].kind, ProblemKind::Overlap);
    assert_eq!(report.problems[0].place, Some(Place { line: 6, column: 3 }));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn two_shapes_are_always_in_reading_order_and_clockwise(
        sizes in (2..=6, 2..=6),
        turn in 0..360,
        joint in prop::sample::select(vec!["corner", "edge"]),
        place in prop::sample::select(vec!["top", "right", "bottom left"]),
    ) {
        let (first, second) = sizes;
        let shapes = format!("{{ size = {first}, turn = {turn} }}, {{ size = {second}, {joint} = '{place}' }}");
        // Without a name, the proof stops short of searching.
        let file = file(&shapes).replace("name", "#");
        let level = Level::parse(file.as_bytes());
        prop_assume!(level.is_ok());

        let shared = if joint == "corner" { 1 } else { 2 };
        prop_assert_eq!(level.unwrap().cells.len() as i32, first + second - shared);
        let level = parsed(&file);
        let budget = rotor_puzzle::Budget { table_positions: 0, ..rotor_puzzle::Budget::untimed() };
        let mut solver = rotor_puzzle::Solver::new(&level.board, budget);
        for problem in rotor_puzzle::prove(&level, &mut solver, Search::IfMissing).unwrap().problems {
            let is_about_order = [ProblemKind::ReadingOrder, ProblemKind::Clockwise].contains(&problem.kind);
            prop_assert!(!is_about_order, "{shapes}: {problem}");
        }
    }
}
