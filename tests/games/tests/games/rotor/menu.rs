use std::collections::BTreeSet;

use anyhow::Result;
use rayon::prelude::*;
use vectrex_harness::Controller;

use super::*;

#[test]
fn the_title_shows_the_goal_credits_the_designer_and_does_not_pass_for_his() -> Result<()> {
    let mut player = title();
    player.cabinet.wait(TRANSITION);
    assert!(player.cabinet.reads("PLAY MAP LEARN HELP"));

    // The row is drawn only if there is time, and there must always be.
    let row = Area::on_page(-70, 70, -34, 31);
    for caption in ["PRESS 4", "SORT IT"] {
        player.cabinet.wait_for_line(1, caption)?;
        while player.cabinet.shows(caption) {
            assert!(row.strokes(player.screen().strokes).len() >= 8, "{caption}");
            player.cabinet.wait(1);
        }
    }
    assert_eq!(player.cabinet.lines(), ["UNOFFICIAL REMAKE", "BEST 0"]);
    player.cabinet.wait(3 * SECOND);
    assert_eq!(player.cabinet.lines(), ["DESIGNED BY", "PEER JOHANNSEN"]);
    player.cabinet.check_frames()
}

#[test]
fn no_frame_of_the_title_is_late_at_any_point_of_its_theme() -> Result<()> {
    // Each push puts off the demo, and an odd gap lets it meet every note and swing.
    let mut player = title();
    for _ in 0..400 {
        player.cabinet.wait(15);
        player.cabinet.tap(Controller::DOWN);
    }
    player.cabinet.wait(60 * SECOND);
    player.cabinet.check_frames()
}

#[test]
fn pressing_4_twice_starts_arcade_level_1_however_quickly() -> Result<()> {
    for pause in [0, 1, 2, 50] {
        let mut player = title();
        player.cabinet.press(4);
        player.cabinet.wait(pause);
        player.cabinet.press(4);
        player.await_play()?;
        assert_eq!(player.screen().score(), Some(100));
    }
    Ok(())
}

#[test]
fn button_1_changes_the_mode_and_2_and_3_step_the_level_round() -> Result<()> {
    let mut player = menu()?;
    let last = player.levels.len();
    assert!(player.cabinet.shows("ARCADE") && player.cabinet.reads("MODE LEVEL PLAY"));
    for (button, mode, level) in [
        (3, "ARCADE", last),
        (1, "TRAINING", last),
        (2, "TRAINING", 1),
        (2, "TRAINING", 2),
        (1, "ARCADE", 2),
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
fn the_menu_previews_each_level_with_its_name_and_record() -> Result<()> {
    // With three stars on every level, the screen is at its busiest.
    let pars = Vec::from_iter(title().levels.iter().map(|level| level.par as u8));
    let mut player = with_chip(&record(2, 0, &pars))?;
    player.open_menu()?;
    for number in 1..=player.levels.len() {
        player.choose(GameMode::Training, number)?;
        player.cabinet.wait(1);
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
        assert!(player.cabinet.shows(&level.name), "level {number}");
        assert_eq!(level_record(&mut player), (3, Some(level.par)));
    }
    player.cabinet.check_frames()
}

#[test]
fn every_level_opens_with_a_card_of_labels_then_its_lesson_and_a_scramble_in_view() -> Result<()> {
    (1..=title().levels.len())
        .into_par_iter()
        .try_for_each(|number| {
            let mut player = menu()?;
            player.choose(GameMode::Arcade, number)?;
            let level = player.level().clone();
            player.cabinet.press(4);
            player.cabinet.wait(SECOND / 2);
            assert!(player.cabinet.shows(&level.name));
            assert!(
                player.cabinet.reads("LEVEL SCORE TIME TURNS PAR"),
                "level {number}"
            );
            assert_eq!(player.screen().turns(), Some(0));
            assert_eq!(player.screen().par(), Some(level.par));
            assert_eq!(player.screen().clock(), Some(level.seconds));

            player.cabinet.wait_for_line(SECOND, &level.lesson)?;
            let mut orders = Vec::new();
            while player.screen().clock().is_none() {
                assert!(player.cabinet.shows(&level.lesson), "level {number}");
                orders.extend(player.screen().order());
                player.cabinet.wait(1);
            }
            orders.dedup();
            assert_eq!(orders[0], Vec::from_iter(1..=level.board.cells()));
            assert_eq!(orders.len(), 1 + level.deals.scramble, "level {number}");
            player.cabinet.check_frames()
        })
}

#[test]
fn the_first_level_has_time_for_its_labels_even_while_it_turns() -> Result<()> {
    for (mode, words) in [
        (GameMode::Arcade, "SCORE TIME TURNS"),
        (GameMode::Training, "TIME TURNS PAR"),
    ] {
        let mut player = playing(mode, 1)?;
        let mut lacking = 0;
        for frame in 0..10 * SECOND {
            let button = if frame % 20 == 0 {
                Controller::button(2)
            } else {
                Controller::REST
            };
            player.cabinet.hold(button, 1);
            lacking += usize::from(!player.cabinet.reads(words));
        }

        // Where a turn, a note and a new second meet, the last label gives way for a frame.
        assert!(lacking <= 10, "{mode:?}: {lacking} frames of 500");
    }
    Ok(())
}

#[test]
fn a_player_who_ponders_is_told_the_keys_for_help_and_undo() -> Result<()> {
    let mut arcade = playing(GameMode::Arcade, COTTAGE)?;
    await_words(&mut arcade, 6 * SECOND, "HELP")?;

    let mut training = playing(GameMode::Training, COTTAGE)?;
    await_words(&mut training, 8 * SECOND, "UNDO")?;
    await_words(&mut training, 3 * SECOND, "HELP")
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
    player.cabinet.wait_for_line(40 * SECOND, "PRESS 4")?;
    let board = player.cabinet.session.variable("round")?;
    assert!(board[..16].is_sorted(), "{board:?}");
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
