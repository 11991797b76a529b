mod walker;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use proptest::prelude::*;
use rotor_puzzle::Direction::*;
use rotor_puzzle::labyrinth::Action::*;
use rotor_puzzle::labyrinth::{Escape, Figures, Labyrinth, Obstacle, Solution};
use rotor_puzzle::{AdviceKind, Budget, GaveUp, ProblemKind, Report};
use serde_json::json;

use self::walker::Walker;
use crate::{HOUSE, seeded};

/// This sample of format 1 must always open.
const FORMAT_1: &str =
    "name = 'Step'\ntiles = ['E EW .', '# # we']\nstart = [1, 1]\nexit = 'E 1'\nversion = 1\n";
const PORCH: &str =
    "name = 'Porch'\ntiles = ['E ESW EW', 'NW N #', 'ES # .']\nstart = [2, 2]\nexit = 'E 1'\n";

fn prove(file: &[u8]) -> Result<Report, GaveUp> {
    assert!(Labyrinth::claims(file));
    Labyrinth::prove(file, &Budget::untimed())
}

fn parse(file: &str) -> Labyrinth {
    Labyrinth::parse(file.as_bytes()).unwrap()
}

fn file(rows: &[&str], exit: &str) -> String {
    format!("name = 'A'\ntiles = {rows:?}\nstart = [1, 1]\nexit = '{exit}'\n")
}

fn solve(file: &str, most_states: usize) -> Solution {
    parse(file).solve(most_states, &Budget::untimed()).unwrap()
}

fn escape(file: &str) -> Escape {
    solve(file, 1000).escape.unwrap()
}

fn advice(file: &str) -> Vec<AdviceKind> {
    let report = prove(file.as_bytes()).unwrap();
    assert_eq!(report.problems, []);
    report.advice.iter().map(|advice| advice.kind).collect()
}

#[test]
fn the_escape_takes_every_diamond_in_the_fewest_slides() {
    let answer = parse(FORMAT_1).answer(&Budget::untimed()).unwrap();
    assert_eq!(
        answer.to_string(),
        "Out with every diamond in 1 slide, the fewest possible:\n    \
         walk right\n  1 slide up\n    walk right, right"
    );

    let moves = ["walk right", "slide up", "walk right", "walk right"];
    assert_eq!(
        json!(answer),
        json!({"solvable": true, "optimal": true, "slides": 1, "moves": moves})
    );
}

#[test]
fn an_answer_tells_an_impossible_level_from_a_search_that_ran_out_of_time() {
    let impossible = parse(&file(&["E W", "# ."], "N 1"));
    let answer = impossible.answer(&Budget::untimed()).unwrap();
    assert!(answer.to_string().starts_with("Unsolvable: no tile has"));
    assert_eq!(json!(answer)["solvable"], false);

    let hours = AtomicU64::new(0);
    let hasty = Budget::timed_by(move || Duration::from_secs(3600 * hours.fetch_add(1, Relaxed)));
    let answer = json!(parse(PORCH).answer(&hasty).unwrap());
    assert_eq!(answer["solvable"], true);
    assert!(answer["reason"].as_str().unwrap().contains("gave up"));
}

#[test]
fn the_sheet_shows_each_diamond_and_keeps_a_name_as_text() {
    let report = prove(PORCH.replace("Porch", "<Porch>").as_bytes()).unwrap();
    let sheet = rotor_puzzle::sheet(&[report]);
    assert!(sheet.contains(">1 &lt;Porch&gt;<") && sheet.contains(">par 4, out in 0<"));
    assert_eq!(sheet.matches("#fd6").count(), 5);
}

#[test]
fn a_way_out_that_is_already_open_takes_no_slide_and_gets_advice() {
    let rows = ["E EW EW WS", "ES EW EW NW", "NE EW EW EW", "# # # ."];
    let winding = file(&rows, "E 3");
    assert_eq!(escape(&winding).actions.len(), 12);
    assert_eq!(escape(&winding).slides(), 0);
    assert!(advice(&winding).contains(&AdviceKind::OpenExit));
}

#[test]
fn a_level_that_pays_as_well_for_missing_diamonds_gets_advice() {
    // Three of its five diamonds lie on the way out: 20 * 8 / 1 is 20 * 32 / 4.
    let report = prove(PORCH.as_bytes()).unwrap();
    let json = serde_json::to_value(&report).unwrap();
    assert_eq!(json["par"], 4);
    assert_eq!(json["exit_slides"], 0);
    assert_eq!(json["best_score"], 160);
    assert_eq!(json["best_score_missing_a_diamond"], 160);
    assert_eq!(advice(PORCH), [AdviceKind::OpenExit, AdviceKind::Shortcut]);
    assert_eq!(advice(FORMAT_1), []);
}

#[test]
fn par_is_written_into_the_file_and_an_old_one_gets_advice() {
    let with_par = |file: &str| {
        let findings = prove(file.as_bytes()).unwrap().labyrinth.unwrap();
        String::from_utf8(findings.level.with_par(file.as_bytes()).unwrap()).unwrap()
    };
    assert_eq!(with_par(FORMAT_1), format!("{FORMAT_1}par = 1\n"));

    let old = format!("# Mine\n{FORMAT_1}Par = 7 # a guess\n").replace('\n', "\r\n");
    assert_eq!(advice(&old), [AdviceKind::OldPar]);
    assert_eq!(with_par(&old), old.replace('7', "1"));
}

#[test]
fn past_its_budget_the_search_says_that_fewer_may_do_and_gives_no_best_score() {
    let mut outcomes = Vec::new();
    for most_states in 1..200 {
        let Solution { escape, figures } = solve(PORCH, most_states);
        let outcome = escape.map(|escape| (escape.slides(), escape.optimal));
        assert_eq!(figures.best_score.is_some(), outcome == Ok((4, true)));
        outcomes.push(outcome);
    }

    assert_eq!(outcomes[0], Err(Obstacle::SearchTooShort));
    assert!(outcomes.iter().any(|end| matches!(end, Ok((4.., false)))));
    assert_eq!(outcomes.last(), Some(&Ok((4, true))));
}

#[test]
fn an_impossible_level_gets_its_reason() {
    let large = ["EW EW EW EW", "EW EW # #", "EW EW EW N", "EW EW # ."];
    for (rows, exit, reason) in [
        (&["E W", "# ."][..], "N 1", "no tile has a path N"),
        (&large, "E 1", "column 4, row 3 can never be taken"),
        (&large, "E 1", "has a path S to meet"),
    ] {
        let report = prove(file(rows, exit).as_bytes()).unwrap();
        let problem = &report.problems[0];
        assert_eq!((problem.kind, report.par), (ProblemKind::NoWayOut, None));
        assert!(problem.message.contains(reason), "{rows:?}: {problem}");
    }
}

#[test]
fn rotors_levels_are_not_labyrinths() {
    assert!(!Labyrinth::claims(HOUSE.as_bytes()));
}

#[test]
fn a_broken_file_gets_its_line_and_cause() {
    for (from, to, expected) in [
        (
            "Step",
            "A long, long name",
            "line 1: `name` must have 1 to 10",
        ),
        (
            "version = 1",
            "lesson = 'Far more words than a card has room for'",
            "line 5: `lesson` must have at most 22",
        ),
        (
            "Step",
            "迷宫之门",
            "line 1: `name` must have 1 to 10 characters; it has only Latin",
        ),
        ("version = 1", "par = -1", "line 5: `par` is -1"),
        ("we", "X", "line 2: \"X\" is no tile"),
        ("# # we", "# we", "line 2: row 2 has 2 tiles"),
        (
            "'E EW .'",
            "'E .', '# # #'",
            "line 2: row 1 has 2 tiles, but row 2 has 3",
        ),
        ("EW .", "EW #", "line 2: 0 holes"),
        (
            "'E EW .', '# # we'",
            "'E E E E', 'E E E E', 'E E E E', 'E . # #'",
            "line 2: 12 diamonds",
        ),
        (
            "[1, 1]",
            "[1, 2]",
            "line 3: the start must be a tile with a path",
        ),
        ("[1, 1]", "[4, 1]", "line 3: the start's column is 4"),
        ("E 1", "é 1", "line 4: `exit` must be"),
        ("E 1", "N 0", "line 4: `exit` must be"),
        ("E 1", "S 4", "line 4: `exit` must be"),
        ("E 1", "E 3", "line 4: `exit` must be"),
    ] {
        let problems = prove(FORMAT_1.replacen(from, to, 1).as_bytes())
            .unwrap()
            .problems;
        assert!(problems[0].message.starts_with(expected), "{problems:?}");
    }
}

/// With the cartridge's spare columns to slide into, 9 would do.
#[test]
fn the_hole_stays_within_a_small_level() {
    let rows = ["N W", "SEW ."];
    let fewest = Walker::new(&rows, (0, Left)).fewest_slides_by_diamonds();
    assert_eq!((escape(&file(&rows, "W 1")).slides(), fewest[&2]), (11, 11));
}

/// The player starts at the top left.
fn compare_with_the_walker(rows: &[&str], exit: &str) -> Result<(), TestCaseError> {
    let text = file(rows, exit);
    let level = parse(&text);
    let (exit_cell, exit_way) = level.exit;
    let start = Walker::new(
        rows,
        (exit_cell / 4 * level.columns + exit_cell % 4, exit_way),
    );

    let fewest = start.fewest_slides_by_diamonds();
    let best_with = |most: usize| {
        let plays = fewest.range(..most);
        plays
            .map(|(&taken, &slides)| 20 * 2usize.pow(taken as u32) / slides.max(1))
            .max()
    };
    let expected = Figures {
        exit_slides: fewest.values().min().copied(),
        best_score: best_with(level.diamonds() + 1),
        best_score_missing_a_diamond: best_with(level.diamonds()),
    };

    let Solution { escape, figures } = solve(&text, 1_000_000);
    let par = escape.as_ref().ok().map(Escape::slides);
    prop_assert_eq!(par, fewest.get(&level.diamonds()).copied());
    if let Ok(escape) = escape {
        prop_assert!(start.leaves_with_every_diamond(&escape.actions));
        prop_assert_eq!(figures, expected);
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_search_agrees_with_one_that_tries_every_step(
        others in prop::collection::vec("#|[NESW]{1,4}|[NESW]{2,5}|[NESW]{2,5}", 4),
        first in "[NESW]{2,4}",
        (columns, rows) in prop::sample::select(&[(2, 2), (3, 2), (2, 3)][..]),
        hole in 1..4usize,
        exit in "[NESW] [12]",
    ) {
        let mut tiles = [vec![first], others].concat();
        tiles.insert(hole, ".".into());
        let lines: Vec<String> = tiles.chunks(columns).map(|row| row.join(" ")).collect();
        let lines: Vec<&str> = lines[..rows].iter().map(String::as_str).collect();
        compare_with_the_walker(&lines, &exit)?;
    }
}

/// A row of four has cells that a set of bits could take for neighbours across the grid's edge.
#[test]
fn no_path_leads_round_from_one_row_to_the_next() {
    compare_with_the_walker(&["EW EW # EW", "EW # # ."], "W 2").unwrap();
    let report = prove(file(&["E EW EW EW", "W # # ."], "E 1").as_bytes()).unwrap();
    assert!(report.par > Some(0));
}

#[test]
fn the_player_may_pass_a_diamond_by() {
    let Solution { escape, figures } = solve(&file(&["ES EW", "N ."], "E 1"), 1000);
    assert_eq!(figures.best_score, Some(80));
    assert_eq!(figures.best_score_missing_a_diamond, Some(40));
    assert!(escape.unwrap().actions.starts_with(&[Walk(Down), Walk(Up)]));
}
