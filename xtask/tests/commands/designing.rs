//! Places in messages, `--fix`, and ratings.

use std::fs;

use serde_json::json;

use crate::{HOUSE, folder_with, xtask};

/// The file after `--fix`, which must leave it proved and with nothing more to fix.
fn fixed(text: &str) -> String {
    let folder = folder_with(&[("07-old_mill.toml", text)]);
    let read = || fs::read_to_string(folder.path().join("07-old_mill.toml")).unwrap();

    let outcome = xtask(folder.path(), &["levels", ".", "--fix"]);
    assert_eq!(outcome.status, 0, "{}{}", outcome.out, read());
    assert!(outcome.errors.starts_with("fixed "), "{}", outcome.errors);

    let mended = read();
    assert_eq!(xtask(folder.path(), &["levels", ".", "--fix"]).errors, "");
    assert_eq!(read(), mended);
    mended
}

#[test]
fn every_problem_and_piece_of_advice_has_its_line_and_column() {
    let text = "name = 'É'\nseconds = 5\n\
                cells = [[0.5, -0.866], [0, 0], [1, 0], [0, 1], [1, 1]]\n\
                rotors = [\n  [2, 3, 5, 4],\n  [1, 2, 3],\n]\n";
    let folder = folder_with(&[("a.toml", text), ("b.toml", "name = 'É' 3")]);
    let out = xtask(folder.path(), &["levels", "a.toml", "b.toml"]).out;
    for line in [
        "\na.toml:2:11: `seconds` is 5",
        "\na.toml:6:3: rotor 2 runs counter-clockwise",
        "\na.toml:4:10: advice: this is the bundled level 9, Cottage",
        "\nb.toml:1:12: not valid TOML",
    ] {
        assert!(out.contains(line), "{line}\n{out}");
    }

    let report = &xtask(folder.path(), &["levels", "a.toml", "--json"]).json()[0];
    let problem = &report["problems"][1];
    assert_eq!(
        [&report["file"], &problem["line"], &problem["column"]],
        [&json!("a.toml"), &json!(6), &json!(3)]
    );
}

#[test]
fn fix_makes_every_correction_and_each_comment_stays_with_its_cell() {
    let draft = "\
# My first level.
secnds = 500  # ample
cells = [
    # The ground floor.
    [0, 1],  # left
    [1, 1],  # right
    [0, 0],
    [1, 0],
    [0.5, -0.866],  # the roof
]
rotors = [[3, 1, 2, 4], [5, 4, 3]]  # room, attic
par = 12
";
    let mended = "\
# My first level.
seconds = 90  # ample
cells = [
    [0.5, -0.866],  # the roof
    [0, 0],
    [1, 0],
    # The ground floor.
    [0, 1],  # left
    [1, 1],  # right
]
rotors = [[2, 3, 5, 4], [1, 3, 2]]  # room, attic
par = 7
name = \"old mill\"
";
    assert_eq!(fixed(draft), mended);
    assert_eq!(
        fixed(&draft.replace('\n', "\r\n")),
        mended.replace('\n', "\r\n")
    );
}

#[test]
fn fix_keeps_the_lines_of_a_list_that_has_several_cells_on_each() {
    let cells = |first: &str| {
        format!("name = 'A'\nseconds = 40\ncells = [{first}, # top\n  [0, 1], [1, 1] # floor\n]\n")
    };
    assert_eq!(
        fixed(&(cells("[1, 0], [0, 0]") + "rotors = [[2, 1, 4, 3], [3, 4]]\n")),
        cells("[0, 0], [1, 0]") + "rotors = [[1, 2, 4, 3], [3, 4]]\n"
    );
}

#[test]
fn fix_gives_a_time_and_renews_findings_that_an_edit_outdated() {
    assert!(fixed(&HOUSE.replace("seconds = 40\n", "")).contains("\nseconds = "));

    let stored = include_str!("../../../cart/rotor/levels/09-cottage.toml");
    let mended = fixed(&(stored.replace("par = 5", "par = 4") + "numerals = 'dice'\n"));
    assert!(mended.find("numerals").unwrap() < mended.find("[found]").unwrap());
}

#[test]
fn fix_corrects_a_key_inside_a_shape() {
    let spoon =
        "name = 'Spoon'\nseconds = 60\nshapes = [{ size = 5 }, { size = 2, corner = 'top' }]";
    assert_eq!(fixed(&spoon.replace("corner", "conrer")), spoon);
}

#[test]
fn the_sheet_shows_a_board_that_has_a_problem_so_that_its_cells_can_be_found() {
    let folder = folder_with(&[("a.toml", &HOUSE.replace("[1, 3, 2], ", ""))]);
    assert_eq!(
        xtask(folder.path(), &["levels", "a.toml", "--sheet", "a.svg"]).status,
        1
    );

    let sheet = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert_eq!(sheet.matches("class=\"n\"").count(), 5);
    assert_eq!(sheet.matches("class=\"r\"").count(), 1);
    assert!(sheet.contains("NOT PROVED"));
}

#[test]
fn fix_leaves_what_it_cannot_mend() {
    let loose = HOUSE.replace("[1, 3, 2], ", "");
    let folder = folder_with(&[("a.toml", &loose), ("b.toml", "cells = [")]);
    let outcome = xtask(folder.path(), &["levels", ".", "--fix"]);
    assert_eq!((outcome.status, outcome.errors.as_str()), (1, ""));
    assert_eq!(
        fs::read_to_string(folder.path().join("a.toml")).unwrap(),
        loose
    );
}

#[test]
fn a_bundled_level_in_disguise_gets_advice_and_about_that_levels_rating() {
    let bow = "name = 'My bow'\nseconds = 30\n\
               cells = [[0,0],[2,0],[1,1],[0,2],[2,2]]\nrotors = [[1,2,3],[3,5,4]]";
    let original = include_str!("../../../cart/rotor/levels/07-bow-tie.toml");
    let folder = folder_with(&[("mine.toml", bow), ("original.toml", original)]);
    let report = |file| xtask(folder.path(), &["levels", file, "--json"]).json()[0].clone();

    let (mine, original) = (report("mine.toml"), report("original.toml"));
    assert_eq!(mine["problems"], json!([]));
    assert_eq!(mine["advice"][0]["kind"], "disguise");
    assert_eq!(original["advice"], json!([]));
    for level in [mine, original] {
        assert!((4..=10).contains(&level["rating"].as_u64().unwrap()));
    }
}

#[test]
fn solve_gives_the_way_out_of_a_labyrinth() {
    let maze = "name = 'Step'\ntiles = ['E . W', '# # #']\nstart = [1, 1]\nexit = 'S 1'";
    let open = maze.replace("'E . W'", "'EN . W'").replace("S 1", "N 1");
    let folder = folder_with(&[("shut.toml", maze), ("open.toml", &open)]);

    let answer = xtask(folder.path(), &["solve", "open.toml", "--json"]).json();
    assert_eq!(
        [&answer["solvable"], &answer["slides"]],
        [&json!(true), &json!(1)]
    );

    let shut = xtask(folder.path(), &["solve", "shut.toml"]);
    assert_eq!(shut.status, 1, "{}", shut.errors);
    assert!(shut.out.starts_with("Unsolvable: "));
}

const ATTIC: &str = "name = 'Attic'\ntiles = ['ES EW SW', 'N . NS', '# EW NE']\n\
                     start = [1, 2]\nexit = 'E 1'\n";

#[test]
fn fix_knows_a_labyrinth_whose_keys_are_misspelt() {
    let one_slip = ATTIC.replace("tiles", "tile");
    assert_eq!(fixed(&one_slip), ATTIC);
    assert_eq!(
        fixed(&one_slip.replace("start", "strat").replace("exit", "exits")),
        ATTIC
    );
}

#[test]
fn fix_names_a_labyrinth_after_its_file() {
    let nameless = ATTIC.replace("name = 'Attic'\n", "");
    assert_eq!(fixed(&nameless), nameless + "name = \"old mill\"\n");
}

#[test]
fn a_shortcut_that_only_draws_level_is_said_to() {
    let folder = folder_with(&[("a.toml", ATTIC)]);
    let out = xtask(folder.path(), &["levels", "a.toml"]).out;
    assert!(
        out.contains("scores 213, as much as taking them all"),
        "{out}"
    );
}
