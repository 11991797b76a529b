use anyhow::{Context, Result};
use rotor_game_tests::rotor::{GameMode, Player};

use super::*;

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
        score = score - solution.len()
            + player
                .finish(&solution)
                .with_context(|| format!("level {level}"))?;
        lives += usize::from(level % 4 == 0);
        assert_eq!(
            (player.counted_score()?, player.screen().lives()),
            (score, Some(lives)),
            "after level {level}"
        );
        if level < player.levels.len() {
            player.index += 1;
            player.await_play()?;
        }
    }
    player.cabinet.wait_for_line(3 * SECOND, "ALL SORTED!")?;
    assert!(
        player.cabinet.shows(&format!("SCORE {score}")),
        "{:?}",
        player.cabinet.lines()
    );
    player.cabinet.wait(3 * SECOND);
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
    let mut player = playing(GameMode::Arcade, WINDOW)?;
    for turns in 1..=104usize {
        player.cabinet.press(2);
        assert_eq!(
            player.screen().score(),
            Some(100usize.saturating_sub(turns))
        );
        assert_eq!(player.screen().turns_and_par(), Some((turns, 8)));
    }
    // A turn that cost nothing gives nothing back.
    player.pause_and_pick(0)?;
    assert_eq!(player.screen().score(), Some(0));
    player.cabinet.wait(SECOND);
    let seconds = player.solve()?;
    assert!(
        player.cabinet.shows("SOLVED"),
        "only par gets the celebration"
    );
    assert_eq!(player.counted_score()?, seconds);
    Ok(())
}

#[test]
fn the_clock_counts_fifty_frames_to_the_second() -> Result<()> {
    let mut player = playing(GameMode::Arcade, 1)?;
    let start = player.cabinet.session.console().cycle();
    time_out(&mut player)?;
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
    assert_eq!(screen.turns_and_par(), Some((0, player.level().par)));
    assert_ne!(player.position()?, first_deal);
    Ok(())
}

#[test]
fn the_third_timeout_ends_the_game_and_the_best_score_goes_to_the_bios() -> Result<()> {
    let mut player = playing(GameMode::Arcade, 1)?;
    for lives in [2, 1, 0] {
        time_out(&mut player)?;
        assert_eq!(player.screen().lives(), Some(lives));
        if lives > 0 {
            player.await_play()?;
        }
    }
    player.cabinet.wait_for_line(3 * SECOND, "GAME OVER")?;
    assert_eq!(
        player.cabinet.lines(),
        ["GAME OVER", "SCORE 100", "NEW BEST"]
    );
    assert_eq!(player.cabinet.bios_high_score(), "100");

    player.open_menu()?;
    player.start(GameMode::Arcade, WINDOW)?;
    assert_eq!(
        (player.screen().score(), player.screen().lives()),
        (Some(100), Some(3))
    );
    player.turn(clockwise(0))?;
    player.pause_and_pick(1)?;
    assert_eq!(player.cabinet.lines(), ["GAME OVER", "SCORE 99"]);

    player.cabinet.session.reset();
    player.cabinet.boot()?;
    player.cabinet.wait_for_line(SECOND, "BEST 100").map(drop)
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
        player.cabinet.wait(115);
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
    late.cabinet.wait_for_line(5, "TIME UP")?;

    assert_eq!(player.finish(&[last])?, 1);
    assert_eq!(player.counted_score()?, 100 - solution.len() + 1);
    assert_eq!(player.screen().lives(), Some(3));
    Ok(())
}

#[test]
fn solving_the_last_level_wins_even_when_it_is_the_first() -> Result<()> {
    let mut player = menu()?;
    player.start(GameMode::Arcade, player.levels.len())?;
    let score = 100 - player.level().par + player.solve()?;
    player.cabinet.wait_for_line(3 * SECOND, "ALL SORTED!")?;
    assert_eq!(player.cabinet.bios_high_score(), score.to_string());
    player.open_menu()
}
