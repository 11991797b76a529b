//! The tutorial and the help, followed as their words say.

use anyhow::{Context, Result};
use rotor_game_tests::rotor::tutorial_levels;
use rotor_puzzle::Direction;

use super::*;

fn start() -> Result<Player> {
    let mut player = Player::new(title().cabinet, tutorial_levels()?);
    player.cabinet.pick(TUTORIAL);
    Ok(player)
}

/// Waits for a step's first line, and for its numbers to settle.
fn expect_step(player: &mut Player, line: &str, order: &[usize]) -> Result<()> {
    player.cabinet.wait_for_line(2 * SECOND, line)?;
    player.cabinet.wait(SECOND);
    player.expect_order(order).with_context(|| line.to_owned())
}

#[test]
fn doing_as_the_tutorial_says_leads_through_it_to_the_first_level() -> Result<()> {
    let mut player = start()?;
    expect_step(&mut player, "THE GOAL: PUT THE", &[1, 2, 3])?;
    player.cabinet.press(4);
    expect_step(&mut player, "BRIGHT: IN ITS PLACE", &[2, 1, 3])?;
    player.cabinet.press(4);
    expect_step(&mut player, "A SMALL NUMBER SHOWS", &[2, 1, 3])?;
    let marks = [0, 1, 2].map(|cell| player.screen().mark(cell));
    assert_eq!(marks, [Some(1), Some(2), None]);
    player.cabinet.press(4);

    expect_step(&mut player, "PRESS 4 TO TURN THE", &[2, 1, 3])?;
    player.cabinet.press(4);
    await_words(&mut player, 5, "SORTED")?;
    expect_step(&mut player, "THE STICK MOVES THE", &[1, 3, 2])?;
    player.push(Direction::Right);
    player.cabinet.press(4);

    player.index = 1;
    expect_step(&mut player, "ORDER IS AS YOU READ:", &[1, 2, 3, 4, 5])?;
    player.cabinet.press(4);
    expect_step(&mut player, "2 OR 4: CLOCKWISE", &[3, 2, 4, 1, 5])?;
    player.cabinet.press(1);

    player
        .cabinet
        .wait_for_line(2 * SECOND, "THE COACH'S ARROW")?;
    player.cabinet.wait(SECOND);
    while !player.screen().order()?.is_sorted() {
        let (rotor, clockwise) = player.screen().advice().context("no arrow")?;
        player.turn(Turn { rotor, clockwise })?;
    }
    player
        .cabinet
        .wait_for_line(2 * SECOND, "1+4 CALLS A COACH")?;
    player.cabinet.wait(SECOND);
    player.open_menu()?;
    assert_eq!(player.screen().menu_level(), Some(1));
    player.cabinet.check_frames()
}

#[test]
fn the_tutorial_has_no_clock_forgives_mistakes_and_can_be_left() -> Result<()> {
    let mut player = start()?;
    for _ in 0..3 {
        player.cabinet.wait(SECOND);
        player.cabinet.press(4);
    }
    player.cabinet.wait(5 * 60 * SECOND);

    player.turn(clockwise(1))?;
    expect_step(&mut player, "PRESS 4 TO TURN THE", &[2, 3, 1])?;
    assert_eq!(player.screen().advice(), None);
    player.turn(clockwise(0))?;
    while !player.screen().order()?.is_sorted() {
        let (rotor, clockwise) = player
            .screen()
            .advice()
            .context("the coach did not step in")?;
        player.turn(Turn { rotor, clockwise })?;
    }
    expect_step(&mut player, "THE STICK MOVES THE", &[1, 3, 2])?;
    player.chord(1, 4);
    player.await_menu(5)
}

#[test]
fn help_is_five_pages_from_the_title_and_from_a_pause() -> Result<()> {
    let mut from_title = title();
    from_title.cabinet.pick(HELP);
    let mut from_pause = playing(GameMode::Arcade, 1)?;
    from_pause.pause_and_pick(QUIT_ARCADE + 1)?;

    for (mut player, afterwards) in [(from_title, "PRESS 4"), (from_pause, "RESUME")] {
        for heading in ["GOAL", "KEYS", "SCORE", "STARS", "COACH"] {
            player.cabinet.wait(TRANSITION);
            assert!(player.cabinet.reads(heading), "{heading}");
            player.cabinet.press(4);
        }
        player.cabinet.wait_for_line(5, afterwards)?;
        player.cabinet.check_frames()?;
    }
    Ok(())
}
