use anyhow::{Context, Result};
use rayon::prelude::*;

use super::*;

const COACH: usize = 1;
const NEW_DEAL: usize = 2;
const QUIT: usize = 3;

#[test]
fn training_shows_turns_and_four_minutes_but_no_score_and_plays_one_level() -> Result<()> {
    let mut player = playing(GameMode::Training, COTTAGE)?;
    let screen = player.screen();
    assert_eq!(
        (screen.score(), screen.lives(), screen.clock()),
        (None, None, Some(240))
    );
    assert_eq!(screen.turns_and_par(), Some((0, 5)));
    player.solve()?;
    player.cabinet.wait_for_line(3 * SECOND, "4 START")?;
    assert_eq!(player.screen().menu_level(), Some(COTTAGE));
    assert_eq!(player.cabinet.bios_high_score(), "0");
    player
        .cabinet
        .wait_for_line(5 * SECOND, "PAR 5  BEST 5")
        .map(drop)
}

#[test]
fn training_ends_when_its_time_does() -> Result<()> {
    let mut player = playing(GameMode::Training, 1)?;
    time_out(&mut player)?;
    player
        .cabinet
        .wait_for_line(3 * SECOND, "4 START")
        .map(drop)
}

#[test]
fn buttons_2_and_3_undo_back_to_the_deal_and_no_further() -> Result<()> {
    let mut player = playing(GameMode::Training, WINDOW)?;
    let mut orders = vec![player.screen().order()?];
    for rotor in [0, 3, 1, 1] {
        player.turn(Turn {
            rotor,
            clockwise: rotor != 3,
        })?;
        orders.push(player.screen().order()?);
    }
    for turns in [3, 2, 1, 0, 0] {
        player.chord(2 + turns as u8 % 2, 3 - turns as u8 % 2);
        player.expect_order(&orders[turns])?;
        assert_eq!(player.screen().turns_and_par(), Some((turns, 8)));
    }
    Ok(())
}

#[test]
fn the_pause_menu_keeps_the_board_in_view_and_offers_a_new_deal() -> Result<()> {
    let mut player = playing(GameMode::Training, WINDOW)?;
    let first_deal = player.position()?;
    let mut paused = player.clone();
    paused.chord(4, 1);
    assert_eq!(
        paused.cabinet.lines(),
        ["RESUME", "COACH", "NEW DEAL", "QUIT"]
    );
    assert_eq!(
        paused
            .cabinet
            .session
            .calls()
            .iter()
            .filter(|call| call.name == Some("Draw_VLp"))
            .count(),
        9 + 4
    );

    player.turn(clockwise(0))?;
    player.pause_and_pick(NEW_DEAL)?;
    player.await_play()?;
    assert_ne!(player.position()?, first_deal);
    assert_eq!(
        (player.screen().turns_and_par(), player.screen().clock()),
        (Some((0, 8)), Some(240))
    );
    player.pause_and_pick(QUIT)?;
    player.cabinet.wait_for_line(5, "4 START").map(drop)
}

/// Makes the turn that the arrow shows. Returns false once the level is solved.
fn take_advice(player: &mut Player) -> Result<bool> {
    if player.cabinet.shows("SOLVED") || player.cabinet.shows("PAR!") {
        return Ok(false);
    }
    let (rotor, clockwise) = player
        .screen()
        .advice()
        .context("the coach shows no arrow")?;
    player.press_turn(Turn { rotor, clockwise })?;
    player.cabinet.wait(10);
    Ok(true)
}

#[test]
fn the_coach_sorts_random_positions_of_every_level() -> Result<()> {
    (1..=title().levels.len())
        .into_par_iter()
        .try_for_each(|level| {
            let mut random = fastrand::Rng::with_seed(level as u64);
            let mut start = playing(GameMode::Training, level)?;
            assert_eq!(start.screen().advice(), None);
            start.pause_and_pick(COACH)?;
            for _ in 0..2 {
                // Wander from the deal, with the coach watching, but never through the sorted
                // order.
                let board = start.level().board.clone();
                let mut position = start.position()?;
                for _ in 0..30 {
                    let turn = Turn {
                        rotor: random.usize(..board.rotors().len()),
                        clockwise: random.bool(),
                    };
                    if board.play(position, &[turn]) != rotor_puzzle::Position::SORTED {
                        position = board.play(position, &[turn]);
                        start.press_turn(turn)?;
                    }
                }
                start.cabinet.wait(SECOND);
                let mut player = start.clone();
                let mut turns = 0;
                while take_advice(&mut player).with_context(|| format!("level {level}"))? {
                    turns += 1;
                    assert!(turns < 150, "level {level}: the coach goes in circles");
                }
                player
                    .cabinet
                    .check_frames()
                    .with_context(|| format!("level {level}"))?;
            }
            Ok(())
        })
}

#[test]
fn the_coach_keeps_its_place_through_a_pause_and_its_help_sets_no_record() -> Result<()> {
    let mut player = playing(GameMode::Training, WINDOW)?;
    let planned = player
        .level()
        .coach
        .solution(&player.level().board, player.position()?);
    player.pause_and_pick(COACH)?;
    for turn in planned {
        player.pause_and_pick(0)?;
        assert_eq!(player.screen().advice(), Some((turn.rotor, turn.clockwise)));
        take_advice(&mut player)?;
    }
    assert!(!take_advice(&mut player)?);
    player.cabinet.wait_for_line(8 * SECOND, "PAR 8").map(drop)
}
