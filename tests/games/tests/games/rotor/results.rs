//! The card after a round, and its stars.

use anyhow::Result;
use rotor_game_tests::rotor::ResultCard;

use super::*;

/// Solves a level in this many turns, which differ from par by an even number.
fn stars_for(level: usize, turns: usize) -> Result<(usize, Player)> {
    let mut player = playing(GameMode::Training, level)?;
    let wasted = turns - player.level().par;
    waste_turns(&mut player, wasted)?;
    player.solve()?;

    let result = player.result()?;
    assert_eq!((result.turns, result.bonus), (turns, None));
    Ok((result.stars, player))
}

#[test]
fn three_stars_go_to_the_coachs_longest_deal_and_two_to_half_as_many_turns_again() -> Result<()> {
    for level in [1, COTTAGE, WINDOW, 46] {
        let facts = title().levels[level - 1].clone();
        let coached = facts.deals.positions(&facts.board).into_iter();
        let lengths = coached.map(|deal| facts.coach.solution(&facts.board, deal).len());
        let for_three = lengths.max().unwrap();
        let for_two = for_three * 3 / 2 + 2;

        for (most, stars) in [(for_three, 3), (for_two, 2)] {
            let within = most - (most - facts.par) % 2;
            assert_eq!(stars_for(level, within)?.0, stars, "level {level}");
            assert_eq!(stars_for(level, within + 2)?.0, stars - 1, "level {level}");
        }
    }
    Ok(())
}

#[test]
fn par_is_perfect_and_a_poorer_round_is_told_what_three_stars_take() -> Result<()> {
    let (_, player) = stars_for(1, 3)?;
    assert!(player.cabinet.shows("PERFECT") && player.cabinet.reads("TURNS"));

    let (_, mut player) = stars_for(1, 9)?;
    assert!(player.cabinet.shows("SOLVED") && player.cabinet.reads("TURNS PAR"));
    assert_eq!(player.screen().result().unwrap().par, Some(3));
    player.cabinet.wait(SECOND / 2);
    assert!(player.cabinet.reads("IN"));
    assert_eq!(stars_in(&player, Area::on_page(-42, -6, 72, 85)), 3);
    assert_eq!(player.screen().read(Area::on_page(11, 45, 69, 89)), Some(3));
    Ok(())
}

#[test]
fn the_time_bonus_is_counted_into_the_score_in_view() -> Result<()> {
    let mut player = playing(GameMode::Arcade, WINDOW)?;
    // The longest score, with the line about stars, is the busiest card.
    player
        .cabinet
        .session
        .set_variable("game", &[0, 12, 3, 0x22, 0xB8])?;
    waste_turns(&mut player, 80)?;
    let before = player.screen().score().unwrap() - player.level().par;
    let seconds = player.solve()?;

    let mut counts = Vec::new();
    for _ in 0..11 * SECOND / 2 {
        player.cabinet.wait(1);
        if let Some(ResultCard {
            bonus: Some(bonus),
            score: Some(score),
            ..
        }) = player.screen().result()
        {
            assert_eq!(score, before + bonus);
            counts.push(bonus);
        }
    }
    counts.dedup();
    assert_eq!(counts, Vec::from_iter(1..=seconds));
    assert!(player.cabinet.reads("BONUS SCORE") && player.cabinet.shows("EXTRA LIFE"));
    player.cabinet.check_frames()
}

#[test]
fn a_button_hurries_the_result_and_loses_no_points() -> Result<()> {
    let mut player = playing(GameMode::Arcade, 1)?;
    let score = 100 - player.level().par + player.solve()?;
    player.cabinet.wait(2 * SECOND);
    player.cabinet.press(4);
    player.index += 1;
    assert!(player.await_play()? <= 5 * SECOND);
    assert_eq!(player.screen().score(), Some(score + 100));
    Ok(())
}
