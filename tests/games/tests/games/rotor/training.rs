use anyhow::Result;

use super::*;

#[test]
fn training_shows_turns_and_four_minutes_but_no_score_and_plays_one_level() -> Result<()> {
    let mut player = playing(GameMode::Training, COTTAGE)?;
    let screen = player.screen();
    assert_eq!(
        (screen.score(), screen.lives(), screen.clock()),
        (None, None, Some(240))
    );
    assert_eq!(screen.turns(), Some(0));
    let clock = Area::on_page(36, 98, 100, 114).read(screen.strokes);
    assert_eq!(clock, "4:00");
    player.solve()?;
    player.await_menu(7 * SECOND)?;
    assert_eq!(player.screen().menu_level(), Some(COTTAGE));
    assert_eq!(player.cabinet.bios_high_score(), "0");
    assert_eq!(level_record(&mut player), (3, Some(5)));
    Ok(())
}

#[test]
fn training_ends_when_its_time_does() -> Result<()> {
    let mut player = playing(GameMode::Training, 1)?;
    time_out(&mut player)?;
    player.await_menu(3 * SECOND)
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
        assert_eq!(player.screen().turns(), Some(turns));
    }
    Ok(())
}

#[test]
fn the_pause_menu_offers_the_coach_and_a_new_deal() -> Result<()> {
    let mut player = playing(GameMode::Training, WINDOW)?;
    let first_deal = player.position()?;
    let mut paused = player.clone();
    paused.chord(4, 1);
    assert_eq!(
        paused.cabinet.lines(),
        ["RESUME", "COACH", "NEW DEAL", "QUIT", "HELP", "MUSIC ON"]
    );

    player.turn(clockwise(0))?;
    player.pause_and_pick(NEW_DEAL)?;
    player.await_play()?;
    assert_ne!(player.position()?, first_deal);
    assert_eq!(
        (player.screen().turns(), player.screen().clock()),
        (Some(0), Some(240))
    );
    player.pause_and_pick(QUIT_TRAINING)?;
    player.await_menu(5)
}
