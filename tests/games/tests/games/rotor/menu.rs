use std::collections::BTreeSet;

use anyhow::Result;

use super::*;

#[test]
fn the_title_credits_the_designer_and_does_not_pass_for_his() {
    let mut player = title();
    player.cabinet.wait(5);
    assert_eq!(
        player.cabinet.lines(),
        ["UNOFFICIAL", "REMAKE", "BEST 0", "PRESS 4"]
    );
    player.cabinet.wait(3 * SECOND);
    assert_eq!(player.cabinet.lines()[..2], ["DESIGN BY", "PEER JOHANNSEN"]);
}

#[test]
fn button_1_changes_the_mode_and_2_and_3_step_the_level_round() -> Result<()> {
    let mut player = menu()?;
    let last = player.levels.len();
    assert!(player.cabinet.shows("1 ARCADE"));
    for (button, mode, level) in [
        (3, "1 ARCADE", last),
        (1, "1 TRAINING", last),
        (2, "1 TRAINING", 1),
        (2, "1 TRAINING", 2),
        (1, "1 ARCADE", 2),
    ] {
        player.cabinet.press(button);
        assert_eq!(
            (player.cabinet.shows(mode), player.screen().menu_level()),
            (true, Some(level))
        );
    }
    Ok(())
}

#[test]
fn the_menu_previews_each_level_with_its_name_lesson_and_par() -> Result<()> {
    let mut player = menu()?;
    for number in 1..=player.levels.len() {
        player.choose(GameMode::Training, number)?;
        let level = player.level().clone();
        // The preview is the board at half size.
        let mut strokes = player.cabinet.session.strokes().to_vec();
        for point in strokes
            .iter_mut()
            .flat_map(|stroke| [&mut stroke.from, &mut stroke.to])
        {
            (point.x, point.y) = (point.x * 131 / 65, point.y * 131 / 65);
        }
        let preview = rotor_game_tests::rotor::Screen {
            strokes: &strokes,
            level: &level,
        };
        assert!(
            (0..level.board.rotors().len()).all(|rotor| preview.rotor_intensity(rotor).is_some()),
            "level {number}"
        );
        for line in [&level.name, &level.lesson, &format!("PAR {}", level.par)] {
            assert!(
                player.cabinet.shows(line),
                "level {number}: {:?}",
                player.cabinet.lines()
            );
            player.cabinet.wait(110);
        }
    }
    player.cabinet.check_frames()
}

#[test]
fn a_level_is_shown_sorted_then_scrambled_in_view_before_the_clock_starts() -> Result<()> {
    let mut player = menu()?;
    player.choose(GameMode::Arcade, WINDOW)?;
    player.cabinet.press(4);
    player.cabinet.wait_for_line(5, "WINDOW")?;
    player.expect_order(&[1, 2, 3, 4, 5, 6, 7, 8, 9])?;
    player
        .cabinet
        .wait_until(2 * SECOND, "scramble", |cabinet| cabinet.lines().is_empty())?;
    let (mut frames, mut orders) = (0, Vec::new());
    while player.screen().active_rotor().is_none() {
        assert_eq!(player.screen().clock(), Some(player.level().seconds));
        orders.extend(player.screen().order());
        player.cabinet.wait(1);
        frames += 1;
    }
    orders.dedup();
    assert!((90..=150).contains(&frames), "{frames} frames");
    assert!(
        orders.len() >= 3 * player.level().par,
        "far more turns than a solution, at over 10 a second"
    );
    Ok(())
}

#[test]
fn play_begins_within_five_seconds_and_a_button_shortens_that() -> Result<()> {
    let longest = (title().levels.iter().zip(1..))
        .max_by_key(|(level, _)| level.deals.scramble)
        .unwrap()
        .1;
    let mut player = menu()?;
    player.choose(GameMode::Arcade, longest)?;
    player.cabinet.press(4);
    let mut hasty = player.clone();
    assert!(player.await_play()? + 2 <= 5 * SECOND);
    hasty.cabinet.wait(5);
    hasty.cabinet.press(3);
    assert!(hasty.await_highlight()? < SECOND / 2);
    assert_eq!(
        (hasty.position()?, hasty.screen().score()),
        (player.position()?, Some(100))
    );
    Ok(())
}

#[test]
fn the_deal_follows_the_players_timing_and_not_power_on_ram() -> Result<()> {
    let deal = |ram_seed, delay| {
        let mut options = Options::default();
        options.ram_seed = Some(ram_seed);
        let mut player = power_on(options)?;
        player.open_menu()?;
        player.cabinet.wait(delay);
        player.start(GameMode::Arcade, COTTAGE)?;
        player.position()
    };
    assert_eq!(
        (2..5)
            .map(|seed| deal(seed, 1))
            .collect::<Result<BTreeSet<_>>>()?
            .len(),
        1
    );
    assert_eq!(
        (1..4)
            .map(|delay| deal(2, delay))
            .collect::<Result<BTreeSet<_>>>()?
            .len(),
        3
    );
    Ok(())
}

#[test]
fn left_alone_the_title_shows_the_coach_solving_a_level() -> Result<()> {
    let mut player = title();
    player.cabinet.wait_for_line(18 * SECOND, "DEMO")?;
    let mut interrupted = player.clone();
    player
        .cabinet
        .wait_until(40 * SECOND, "result", |cabinet| {
            cabinet.shows("SOLVED") || cabinet.shows("PAR!")
        })?;
    player.cabinet.wait_for_line(3 * SECOND, "BEST 0")?;
    interrupted.open_menu()?;
    player.cabinet.check_frames()
}

#[test]
fn the_c_variables_agree_with_the_screen() -> Result<()> {
    let mut player = playing(GameMode::Arcade, WINDOW)?;
    player.turn(clockwise(3))?;
    let board = player.cabinet.session.variable("round")?;
    assert_eq!(
        Vec::from_iter(board[..9].iter().map(|&number| usize::from(number) + 1)),
        player.screen().order()?
    );
    assert_eq!(
        player.cabinet.session.variable("game")?,
        [0, 3, 0, 0, 99],
        "mode, lives, levels solved, score"
    );
    assert_eq!(
        player.cabinet.session.value("chosen_level")?,
        WINDOW as u32 - 1
    );
    Ok(())
}
