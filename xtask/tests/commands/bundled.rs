//! What the bundled levels are held to, beyond being proved.

use std::fs;

use rotor_puzzle::{Level, Playable};

fn levels() -> Vec<Playable> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../cart/rotor/levels");
    let mut paths = Vec::from_iter(
        fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path()),
    );
    paths.sort();
    assert!(paths.len() >= 48);

    let level = |path| Level::parse(&fs::read(path).unwrap()).unwrap();
    paths
        .into_iter()
        .map(|path| Playable::from_stored(&level(path)).unwrap())
        .collect()
}

#[test]
fn the_thinking_player_wins_every_deal_with_less_to_spare_on_each_level() {
    let mut share_before = 0.0;
    for level in levels() {
        let share = level.thinking_seconds() / level.seconds as f64;
        assert!(
            share >= share_before - 1e-9,
            "{} is easier than the level before",
            level.name
        );
        assert!((0.35..=0.85).contains(&share), "{}: {share}", level.name);
        share_before = share;
    }
    assert!(share_before > 0.8, "the last level is no finale");
}

#[test]
fn from_seven_cells_no_deal_takes_the_coach_half_as_long_again_as_another() {
    for level in levels().iter().filter(|level| level.board.cells() >= 7) {
        let [least, most] = level.coach_turns();
        assert!(2 * most <= 3 * least, "{}: {least} to {most}", level.name);
    }
}

/// Records are stored by a level's place, and judged against its par.
#[test]
fn the_released_levels_keep_their_places_and_pars() {
    let released = [
        3, 4, 3, 4, 4, 5, 4, 4, 5, 5, 6, 5, 5, 6, 5, 5, 7, 5, 6, 6, 6, 5, 7, 8, 6, 8, 10, 7, 8, 10,
        8, 9, 8, 8, 10, 9, 8, 8, 8, 10, 12, 11, 12, 10, 12, 12, 14, 12,
    ];
    let pars = Vec::from_iter(levels().iter().map(|level| level.par));
    assert_eq!(pars[..48], released);
}

/// ROTOR's repeats a board of the game, so it is proved apart from those.
#[test]
fn the_tutorials_levels_are_proved() {
    let cart = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../cart"));
    let outcome = crate::xtask(cart, &["levels", "rotor/tutorial", "labyrinth/tutorial"]);
    assert_eq!(outcome.status, 0, "{}", outcome.out);
}
