use anyhow::{Context, Result};
use rayon::prelude::*;

use super::*;

/// Makes the turn that the arrow shows, and holds the coach to what it says of its number. Returns
/// false once the level is solved.
fn take_advice(player: &mut Player) -> Result<bool> {
    if player.screen().order()?.is_sorted() {
        return Ok(false);
    }
    let screen = player.screen();
    let (rotor, clockwise) = screen.advice().context("the coach shows no arrow")?;
    let (number, turns) = screen.promise().context("the coach names no number")?;

    player.press_turn(Turn { rotor, clockwise })?;
    player.cabinet.wait(10);
    let order = player.screen().order()?;
    if turns == 1 {
        assert_eq!(order[number - 1], number);
    } else if !order.is_sorted() {
        assert_eq!(player.screen().promise(), Some((number, turns - 1)));
    }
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
fn the_coach_keeps_its_place_through_a_pause_and_its_help_earns_one_star() -> Result<()> {
    let mut player = playing(GameMode::Training, WINDOW)?;
    let planned = player
        .level()
        .coach
        .solution(&player.level().board, player.position()?);
    player.pause_and_pick(COACH)?;
    for turn in planned {
        player.pause_and_pick(RESUME)?;
        assert_eq!(player.screen().advice(), Some((turn.rotor, turn.clockwise)));
        take_advice(&mut player)?;
    }
    assert!(!take_advice(&mut player)?);
    assert_eq!(player.result()?.stars, 1);
    assert!(player.cabinet.shows("NOW TRY IT ALONE"));
    player.await_menu(5 * SECOND)?;
    assert_eq!(level_record(&mut player), (1, None));
    Ok(())
}

#[test]
fn a_level_lost_twice_offers_the_coach_whose_round_costs_the_game_nothing() -> Result<()> {
    let mut player = playing(GameMode::Arcade, 1)?;
    player.turn(clockwise(0))?;
    time_out(&mut player)?;
    player.await_play()?;
    time_out(&mut player)?;
    player.cabinet.wait_for_line(2 * SECOND, "COACH ME")?;
    player.cabinet.wait(2);
    player.cabinet.press(4);

    player.await_play()?;
    player.cabinet.wait(2);
    while take_advice(&mut player)? {}
    assert_eq!(player.result()?.score, None);

    player.await_play()?;
    player.cabinet.wait(2);
    let screen = player.screen();
    assert_eq!((screen.score(), screen.lives()), (Some(99), Some(1)));
    assert_eq!(screen.advice(), None);
    player.cabinet.check_frames()
}
