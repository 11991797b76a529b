//! Even deals, and the player who stops to think.

use rotor_puzzle::{AdviceKind, Level, Playable, Search, with_findings};

use crate::{ROW, WINDOW, proved};

#[test]
fn the_thinking_player_takes_two_seconds_more_for_each_word() {
    // The reversed row takes six turns and six pushes, and each turn is a word.
    let report = proved(&format!("{ROW}par = 6"), Search::IfMissing);
    assert_eq!(report.coach_turns, Some([6, 6]));
    assert_eq!(report.thinking_margin, Some(30.0 - 12.0 / 1.5 - 6.0 * 2.0));
    assert_eq!(report.advice, []);
}

#[test]
fn too_little_time_to_think_is_advice_and_names_a_time_that_is_enough() {
    let needed = 90.0 - proved(WINDOW, Search::IfMissing).thinking_margin.unwrap();
    let enough = needed.ceil() as usize;
    let within = |seconds: usize| {
        proved(
            &WINDOW.replace("90", &seconds.to_string()),
            Search::IfMissing,
        )
    };

    let short = within(enough - 1);
    assert_eq!(short.problems, []);
    assert_eq!(short.advice[0].kind, AdviceKind::Thinking);
    assert!(
        short.advice[0]
            .message
            .ends_with(&format!("to {enough} or more"))
    );
    assert_eq!(within(enough).advice, []);
}

#[test]
fn searched_deals_are_even_and_are_stored_with_their_salt() {
    let level = proved(WINDOW, Search::IfMissing).playable.unwrap();
    let [least, most] = level.coach_turns();
    assert!(2 * most <= 3 * least, "{least} to {most}");
    assert_eq!(level.deals.seeds.len(), 32);

    let mut salted = level.clone();
    salted.deals.salt = 200;
    let file = with_findings(WINDOW.as_bytes(), &salted).unwrap();
    let stored = Playable::from_stored(&Level::parse(&file).unwrap()).unwrap();
    assert_eq!(stored.deals, salted.deals);
    assert_ne!(
        stored.deals.positions(&level.board),
        level.deals.positions(&level.board)
    );
}

#[test]
fn uneven_deals_that_a_file_holds_are_kept_with_advice() {
    let report = proved(include_str!("uneven-format-1.toml"), Search::IfOutdated);
    assert_eq!(report.problems, []);
    assert_eq!(report.coach_turns, Some([16, 68]));
    assert_eq!(report.thinking_margin, Some(-16.0));

    let [uneven, thinking] = &report.advice[..] else {
        panic!("{:?}", report.advice)
    };
    assert_eq!(uneven.kind, AdviceKind::UnevenDeals);
    assert!(thinking.message.contains("loses 6 of the 32 deals"));
}

/// The file has the least time with which it proves when each push takes the straightest rotor.
#[test]
fn a_level_that_is_in_time_only_with_the_straightest_rotors_keeps_those() {
    let file = include_str!("tight-format-1.toml");
    let report = proved(file, Search::IfMissing);
    assert_eq!(report.problems, []);

    let level = report.playable.unwrap();
    assert_ne!(
        level.navigation,
        rotor_puzzle::Navigation::of(&level.layout)
    );
}
