//! `levels --invent`.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::{Outcome, folder_with, xtask};

fn invent(folder: &Path, arguments: &str) -> Outcome {
    let words = ["levels", "--invent"]
        .into_iter()
        .chain(arguments.split(' '));
    xtask(folder, &Vec::from_iter(words))
}

#[test]
fn inventions_are_proved_new_and_as_large_and_as_hard_as_was_asked() {
    let folder = folder_with(&[]);
    for seed in 1..=3 {
        let outcome = invent(
            folder.path(),
            &format!("6 --cells 7 --difficulty medium --seed {seed} -o {seed}"),
        );
        assert_eq!(outcome.status, 0, "{}", outcome.errors);

        // A twin of another would be a problem, and one of a bundled level would get advice.
        let levels = xtask(folder.path(), &["levels", &seed.to_string(), "--json"]).json();
        assert_eq!(levels.as_array().unwrap().len(), 6);
        for level in levels.as_array().unwrap() {
            assert_eq!([&level["problems"], &level["advice"]], [&json!([]); 2]);
            assert!((17..=32).contains(&level["rating"].as_u64().unwrap()));

            let file = fs::read(folder.path().join(level["file"].as_str().unwrap())).unwrap();
            assert_eq!(rotor_puzzle::Level::parse(&file).unwrap().cells.len(), 7);
        }

        let sheet = fs::read_to_string(folder.path().join(format!("{seed}/sheet.svg"))).unwrap();
        assert_eq!(sheet.matches("rating").count(), 6);
    }
}

#[test]
fn a_seed_gives_the_same_levels_again_and_an_edited_one_is_not_overwritten() {
    let folder = folder_with(&[]);
    let first = invent(folder.path(), "2 --cells 6 --json").json();
    assert_eq!(invent(folder.path(), "2 --cells 6 --json").json(), first);
    let other = invent(folder.path(), "2 --cells 6 --json --seed 2 -o other").json();
    assert_ne!(other[0]["distance_counts"], first[0]["distance_counts"]);

    let sheet = || fs::read(folder.path().join("invented/sheet.svg")).unwrap();
    let first_sheet = sheet();
    let outcome = invent(folder.path(), "2 --cells 6 --seed 2");
    assert_eq!(outcome.status, 2);
    assert!(outcome.errors.contains("choose another folder"));
    assert_eq!(sheet(), first_sheet);
    assert_eq!(
        fs::read_dir(folder.path().join("invented"))
            .unwrap()
            .count(),
        3
    );

    let edited = folder.path().join(first[1]["file"].as_str().unwrap());
    fs::write(&edited, "# mine").unwrap();
    let outcome = invent(folder.path(), "2 --cells 6");
    assert_eq!(outcome.status, 2);
    assert!(outcome.errors.contains("is not overwritten"));
    assert_eq!(fs::read_to_string(edited).unwrap(), "# mine");
}

#[test]
fn a_wish_that_cannot_be_met_ends_with_what_could_be() {
    let folder = folder_with(&[]);
    let outcome = invent(folder.path(), "2 --cells 4 --difficulty hard");
    assert_eq!(outcome.status, 1);
    assert!(
        outcome.errors.contains("those tried were rated"),
        "{}",
        outcome.errors
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
