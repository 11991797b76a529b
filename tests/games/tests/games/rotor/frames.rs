use anyhow::{Context, Result};
use rayon::prelude::*;
use vectrex_harness::Controller;

use super::*;

/// A new random input in every frame, which is more than hands can do.
fn mash(player: &mut Player, seed: u64, frames: u32) {
    let mut random = fastrand::Rng::with_seed(seed);
    for _ in 0..frames {
        let stick = [
            Controller::REST,
            Controller::UP,
            Controller::DOWN,
            Controller::LEFT,
            Controller::RIGHT,
        ];
        let mut input = stick[random.usize(..5)];
        for _ in 0..[0, 1, 1, 1, 1, 1, 1, 1, 1, 2][random.usize(..10)] {
            input = input.with(Controller::button(random.u8(1..=4)));
        }
        player.cabinet.hold(input, random.u32(1..=3));
    }
}

#[test]
fn no_frame_is_late_on_any_level_however_the_buttons_are_mashed() -> Result<()> {
    mash_every_level(6)
}

#[test]
#[ignore = "mashes for three hours"]
fn slow_no_frame_is_late_on_any_level_with_many_seeds() -> Result<()> {
    mash_every_level(60)
}

/// Each level has seeds of its own.
fn mash_every_level(seeds: u64) -> Result<()> {
    let worst = |level: usize| {
        let mut worst: Option<Cabinet> = None;
        for (mode, with_coach) in [(GameMode::Arcade, false), (GameMode::Training, true)] {
            let mut start = playing(mode, level)?;
            if with_coach {
                start.pause_and_pick(1)?;
            } else {
                // The longest figures that the header can have: 12 lives, and a score of 8,889.
                start
                    .cabinet
                    .session
                    .set_variable("game", &[0, 12, 0, 0x22, 0xB9])?;
            }
            // Mashing soon pauses and quits, so go back to the level often.
            for seed in 0..seeds {
                let mut player = start.clone();
                mash(&mut player, 1000 * level as u64 + seed, 40);
                if worst
                    .as_ref()
                    .is_none_or(|worst| worst.worst_frame < player.cabinet.worst_frame)
                {
                    worst = Some(player.cabinet);
                }
            }
        }
        worst.context("nothing was played")
    };
    let worst = (1..=title().levels.len())
        .into_par_iter()
        .map(worst)
        .collect::<Result<Vec<_>>>()?;
    println!(
        "worst frames: {:?}",
        Vec::from_iter(worst.iter().map(|cabinet| cabinet.worst_frame))
    );
    let late = worst.iter().zip(1..).filter_map(|(cabinet, level)| {
        Some(format!("level {level}: {}", cabinet.check_frames().err()?))
    });
    assert_eq!(Vec::from_iter(late), [""; 0]);
    Ok(())
}

#[test]
#[ignore = "checks every bus access of half an hour's play"]
fn slow_the_console_checks_find_nothing_on_any_level_in_either_mode() -> Result<()> {
    let mut start = Player::new(Cabinet::with_checks("rotor")?, bundled_levels()?);
    start.cabinet.wait_for_line(20 * SECOND, "DEMO")?;
    start.open_menu()?;
    arcade::play_every_level(start.clone())?
        .cabinet
        .check_findings()?;
    (1..=start.levels.len())
        .into_par_iter()
        .try_for_each(|level| {
            let mut player = start.clone();
            player.start(GameMode::Training, level)?;
            player.pause_and_pick(1)?;
            player.turn(player.solution()?[0])?;
            player.chord(2, 3);
            player.solve()?;
            player.cabinet.wait(10 * SECOND);
            player
                .cabinet
                .check_findings()
                .with_context(|| format!("level {level}"))
        })
}
