use anyhow::{Context, Result};
use rotor_game_tests::rotor::{GameMode, Player, ResultCard};

use super::*;

const VICTORY_SCORE: Area = Area::on_page(-36, 36, -88, -68);
const GAME_OVER_LEVEL: Area = Area::on_page(4, 60, 26, 46);
const GAME_OVER_SCORE: Area = Area::on_page(4, 70, -4, 16);

/// The level reached and the score.
fn game_over(player: &mut Player) -> Result<[Option<usize>; 2]> {
    await_words(player, 3 * SECOND, "GAME OVER")?;
    player.cabinet.wait(SECOND);
    Ok([GAME_OVER_LEVEL, GAME_OVER_SCORE].map(|area| player.screen().read(area)))
}

/// Plays from the menu to the victory screen, with the score and lives worked out here from the
/// rules.
pub fn play_every_level(mut player: Player) -> Result<Player> {
    player.start(GameMode::Arcade, 1)?;
    let (mut score, mut lives) = (0, 3);
    for level in 1..=player.levels.len() {
        score += 100;
        assert_eq!(
            (player.screen().score(), player.screen().lives()),
            (Some(score), Some(lives)),
            "level {level}"
        );
        assert_eq!(
            player.screen().clock(),
            Some(player.level().seconds),
            "level {level}"
        );
        let solution = player
            .solution()
            .with_context(|| format!("level {level}"))?;
        assert_eq!(solution.len(), player.level().par, "level {level}");

        let seconds = player
            .finish(&solution)
            .with_context(|| format!("level {level}"))?;
        score = score - solution.len() + seconds;
        let expected = ResultCard {
            stars: 3,
            turns: solution.len(),
            par: None,
            bonus: Some(seconds),
            score: Some(score),
        };
        assert_eq!(player.result()?, expected, "level {level}");

        lives += usize::from(level % 4 == 0);
        if level < player.levels.len() {
            player.index += 1;
            player.await_play()?;
        }
    }

    await_words(&mut player, 5 * SECOND, "ALL SORTED")?;
    player.wait_until(SECOND, "final score", |screen| {
        screen.read(VICTORY_SCORE) == Some(score)
    })?;
    player.cabinet.wait(30 * SECOND);
    Ok(player)
}

#[test]
fn a_whole_game_from_power_on_to_victory_keeps_the_rules_and_the_frame_rate() -> Result<()> {
    let player = play_every_level(menu()?)?;
    assert!(player.levels.len() >= 48);
    println!("worst frame: {} cycles", player.cabinet.worst_frame);
    player.cabinet.check_frames()
}

#[test]
fn each_turn_costs_a_point_and_the_score_stops_at_zero() -> Result<()> {
    let mut player = playing(GameMode::Arcade, COTTAGE)?;
    for turns in 1..=104usize {
        player.cabinet.press(2);
        assert_eq!(
            player.screen().score(),
            Some(100usize.saturating_sub(turns))
        );
        assert_eq!(player.screen().turns(), Some(turns));
    }
    // A turn that cost nothing gives nothing back.
    player.pause_and_pick(RESUME)?;
    assert_eq!(player.screen().score(), Some(0));
    player.cabinet.wait(SECOND);
    let seconds = player.solve()?;
    assert_eq!(player.result()?.score, Some(seconds));
    Ok(())
}

#[test]
fn the_clock_counts_fifty_frames_to_the_second() -> Result<()> {
    let mut player = playing(GameMode::Arcade, 1)?;
    let start = player.cabinet.session.console().cycle();
    player.wait_until(90 * SECOND, "empty clock", |screen| {
        screen.clock() == Some(0)
    })?;
    let seconds = (player.cabinet.session.console().cycle() - start) as f64 / 1.5e6;
    assert!(
        (seconds - player.level().seconds as f64).abs() < 0.06,
        "{seconds} s"
    );
    Ok(())
}

#[test]
fn running_out_of_time_costs_a_life_and_deals_again_without_an_advance() -> Result<()> {
    let mut player = playing(GameMode::Arcade, COTTAGE)?;
    let first_deal = player.position()?;
    player.turn(clockwise(0))?;
    time_out(&mut player)?;
    assert_eq!(player.screen().lives(), Some(2));
    player.await_play()?;
    let screen = player.screen();
    assert_eq!(
        (screen.score(), screen.lives(), screen.clock()),
        (Some(99), Some(2), Some(player.level().seconds))
    );
    assert_eq!(screen.turns(), Some(0));
    assert_ne!(player.position()?, first_deal);
    Ok(())
}

#[test]
fn the_third_timeout_ends_the_game_and_doing_nothing_is_no_record() -> Result<()> {
    let mut player = playing(GameMode::Arcade, 1)?;
    for lives in [2, 1, 0] {
        time_out(&mut player)?;
        assert_eq!(player.screen().lives(), Some(lives));
        if lives == 1 {
            player.cabinet.wait_for_line(2 * SECOND, "TRY AGAIN")?;
            player.cabinet.wait(2);
            player.cabinet.pick(1);
        }
        if lives > 0 {
            player.await_play()?;
        }
    }

    assert_eq!(game_over(&mut player)?, [Some(1), Some(100)]);
    assert_eq!(player.cabinet.lines(), ["CONTINUE", "END"]);
    player.cabinet.pick(1);
    assert_eq!(best_score(&mut player)?, 0);
    player.cabinet.check_frames()
}

#[test]
fn game_over_says_how_far_and_goes_on_from_there_with_a_new_score() -> Result<()> {
    let mut player = playing(GameMode::Arcade, COTTAGE)?;
    let score = 100 - player.level().par + player.solve()? + 100;
    player.index += 1;
    player.await_play()?;
    player.pause_and_pick(QUIT_ARCADE)?;
    assert_eq!(game_over(&mut player)?, [Some(COTTAGE + 1), Some(score)]);
    assert_eq!(player.cabinet.lines(), ["NEW BEST", "CONTINUE", "END"]);

    player.cabinet.press(4);
    player.await_play()?;
    let screen = player.screen();
    assert_eq!((screen.score(), screen.lives()), (Some(100), Some(3)));

    // The BIOS keeps the best score through a reset.
    player.cabinet.session.reset();
    player.cabinet.boot()?;
    assert_eq!(best_score(&mut player)?, score);
    Ok(())
}

#[test]
fn the_fourth_level_solved_gives_a_life_from_any_start_and_across_a_lost_one() -> Result<()> {
    let mut player = playing(GameMode::Arcade, 3)?;
    for (solved, lives) in [(1, 3), (2, 3), (3, 2), (4, 3), (5, 3)] {
        if solved == 3 {
            time_out(&mut player)?;
            player.await_play()?;
        }
        player.solve()?;
        player.result()?;
        player.cabinet.wait(3 * SECOND / 2);
        assert_eq!(player.cabinet.shows("EXTRA LIFE"), solved == 4);
        player.index += 1;
        player.await_play()?;
        assert_eq!(
            player.screen().lives(),
            Some(lives),
            "after {solved} levels"
        );
    }
    Ok(())
}

#[test]
fn a_last_turn_counts_if_pressed_before_the_clock_runs_out_and_not_after() -> Result<()> {
    let mut player = playing(GameMode::Arcade, COTTAGE)?;
    let solution = player.solution()?;
    let (&last, others) = solution.split_last().unwrap();
    others.iter().try_for_each(|&turn| player.turn(turn))?;
    player.select(last.rotor)?;
    while player.screen().clock() != Some(1) {
        player.cabinet.wait(1);
    }
    player.cabinet.wait(SECOND - 1);

    let mut late = player.clone();
    late.cabinet.wait(1);
    late.cabinet.press(if last.clockwise { 2 } else { 1 });
    await_words(&mut late, 2 * SECOND, "TIME UP")?;

    assert_eq!(player.finish(&[last])?, 1);
    assert_eq!(player.result()?.score, Some(100 - solution.len() + 1));
    Ok(())
}

#[test]
fn solving_the_last_level_wins_even_when_it_is_the_first() -> Result<()> {
    let mut player = menu()?;
    player.start(GameMode::Arcade, player.levels.len())?;
    let score = 100 - player.level().par + player.solve()?;
    await_words(&mut player, 8 * SECOND, "ALL SORTED")?;
    assert_eq!(player.cabinet.bios_high_score(), score.to_string());
    for line in ["NEW BEST", "DESIGNED BY", "PEER JOHANNSEN", "THANK YOU"] {
        player.cabinet.wait_for_line(9 * SECOND, line)?;
    }
    player.cabinet.press(4);
    assert_eq!(best_score(&mut player)?, score);
    player.cabinet.check_frames()
}
