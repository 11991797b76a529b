//! What is heard, and when. The pieces' own notes are tested with the music player.

use anyhow::Result;

use super::*;

/// In the samples' units. The quietest note is well above it.
const AUDIBLE: i32 = 100;

/// The share of tenths of a second in which the speaker moves.
fn share_with_sound(player: &mut Player, seconds: u32) -> f64 {
    player.cabinet.session.console_mut().set_sound(true);
    player.cabinet.wait(5);

    let tenths = 10 * seconds;
    let mut heard = 0;
    for _ in 0..tenths {
        player.cabinet.session.console_mut().take_samples();
        player.cabinet.wait(SECOND / 10);
        let samples = player.cabinet.session.console_mut().take_samples();
        let [least, most] = [samples.iter().min(), samples.iter().max()];
        heard += u32::from(i32::from(*most.unwrap()) - i32::from(*least.unwrap()) > AUDIBLE);
    }
    f64::from(heard) / f64::from(tenths)
}

#[test]
fn with_no_input_the_title_and_every_chapter_have_sound_in_four_tenths_of_five() -> Result<()> {
    let mut shares = vec![share_with_sound(&mut title(), 40)];
    for level in (1..=title().levels.len()).step_by(6) {
        shares.push(share_with_sound(
            &mut playing(GameMode::Training, level)?,
            15,
        ));
    }
    println!("shares with sound: {shares:.2?}");
    assert!(shares.iter().all(|&share| share >= 0.8), "{shares:?}");
    Ok(())
}

#[test]
fn the_music_can_be_switched_off_for_good_and_turns_are_still_heard() -> Result<()> {
    let mut player = with_chip(&[])?;
    player.open_menu()?;
    player.start(GameMode::Training, WINDOW)?;
    player.pause_and_pick(QUIT_TRAINING + 2)?;
    assert!(player.cabinet.shows("MUSIC OFF"));
    player.cabinet.pick(1);
    player.cabinet.wait(SECOND);
    assert_eq!(share_with_sound(&mut player, 3), 0.0);

    let mut turning = player.clone();
    turning
        .cabinet
        .hold(vectrex_harness::Controller::button(2), 0);
    assert!(share_with_sound(&mut turning, 1) > 0.0);

    player.pause_and_pick(QUIT_TRAINING)?;
    player.cabinet.wait(5 * SECOND);
    let mut next_day = with_chip(&player.cabinet.saves())?;
    next_day.cabinet.wait(SECOND);
    assert_eq!(share_with_sound(&mut next_day, 3), 0.0);
    Ok(())
}
