use proptest::prelude::*;
use rotor_puzzle::Direction::*;
use rotor_puzzle::Kind;
use rotor_puzzle::labyrinth::Action::*;
use rotor_puzzle::labyrinth::Labyrinth;

use crate::{HOUSE, seeded};

/// This sample of format 1 must always open.
const FORMAT_1: &str = "name = 'Step'\ntiles = ['E EW .', '# # we']\nstart = [1, 1]\nexit = 'E 1'\nversion = 1\n";
const PORCH: &str = "name = 'Porch'\ntiles = ['E ESW EW', 'NW N #', 'ES # .']\nstart = [2, 2]\nexit = 'E 1'\n";

fn parse(file: &str) -> Labyrinth {
    Labyrinth::parse(file.as_bytes()).unwrap()
}

#[test]
fn the_escape_takes_every_diamond_in_the_fewest_slides() {
    let escape = parse(FORMAT_1).escape(1000).unwrap();
    assert_eq!((escape.tile_moves(), escape.optimal), (1, true));
    assert!(escape.actions.contains(&Slide(Up)) && escape.actions.ends_with(&[Walk(Right), Walk(Right)]));
}

#[test]
fn a_way_out_that_is_already_open_takes_no_slide() {
    let report = Labyrinth::prove(FORMAT_1.replace("EW .", "EW EW").replace("we", ".").as_bytes()).unwrap();
    assert_eq!((report.par, report.optimal), (Some(0), Some(true)));
}

#[test]
fn past_its_budget_the_search_says_that_fewer_may_do() {
    let outcomes = Vec::from_iter((1..200).map(|most| parse(PORCH).escape(most).map(|e| (e.tile_moves(), e.optimal))));
    assert!(outcomes[0].is_err_and(|message| message.contains("in its time")));
    assert!(outcomes.iter().any(|outcome| matches!(outcome, Ok((4.., false)))));
    assert_eq!(outcomes.last(), Some(&Ok((4, true))));
}

#[test]
fn a_diamond_that_no_path_meets_is_a_problem() {
    let report = Labyrinth::prove(FORMAT_1.replace("we", "N").as_bytes()).unwrap();
    assert_eq!((report.problems[0].kind, report.par), (Kind::NoWayOut, None));
    assert!(Labyrinth::prove(HOUSE.as_bytes()).is_none(), "ROTOR's levels are not labyrinths");
}

#[test]
fn a_broken_file_gets_its_line_and_cause() {
    for (from, to, expected) in [
        ("Step", "A long, long name", "line 1: `name` must have 1 to 10"),
        ("we", "X", "line 2: \"X\" is no tile"),
        ("# # we", "# we", "line 2: row 2 has 2 tiles"),
        ("EW .", "EW #", "line 2: 0 holes"),
        ("'E EW .', '# # we'", "'E E E E', 'E E E E', 'E E E E', 'E . # #'", "line 2: 12 diamonds"),
        ("[1, 1]", "[1, 2]", "line 3: the start must be a tile with a path"),
        ("[1, 1]", "[4, 1]", "line 3: the start's column is 4"),
        ("E 1", "E 3", "line 4: `exit` must be"),
    ] {
        let problems = Labyrinth::prove(FORMAT_1.replacen(from, to, 1).as_bytes()).unwrap().problems;
        assert!(problems[0].message.starts_with(expected), "{problems:?}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_small_level_panics_and_an_escape_ends_at_the_gap(
        tiles in prop::collection::vec("#|[NESW]{1,3}", 5),
        exit in "[NESWé][0-3]",
    ) {
        let (top, bottom) = (tiles[..3].join(" "), tiles[3..].join(" "));
        let file = format!("name = 'A'\ntiles = ['{top}', '. {bottom}']\nstart = [1, 1]\nexit = '{exit}'");
        if let Ok(level) = Labyrinth::parse(file.as_bytes()) && let Ok(escape) = level.escape(100_000) {
            prop_assert_eq!(escape.actions.last(), Some(&Walk(level.exit.1)));
        }
    }
}
