use std::cmp::Reverse;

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
    mash_levels(&Vec::from_iter(1..=title().levels.len()), 6)
}

#[test]
#[ignore = "mashes for three hours"]
fn slow_no_frame_is_late_on_any_level_with_many_seeds() -> Result<()> {
    mash_levels(&Vec::from_iter(1..=title().levels.len()), 30)?;

    let parts = |level: &usize| {
        let board = &title().levels[level - 1].board;
        board.cells() + board.rotors().len()
    };
    let mut busiest = Vec::from_iter(1..=title().levels.len());
    busiest.sort_by_key(|level| Reverse(parts(level)));
    mash_levels(&busiest[..10], 200)
}

fn mash_levels(levels: &[usize], seeds: u64) -> Result<()> {
    let worst: Vec<u64> = levels
        .par_iter()
        .map(|&level| mash_level(level, seeds).with_context(|| format!("level {level}")))
        .collect::<Result<_>>()?;
    println!("worst frame of {seeds} seeds: {:?}", worst.iter().max());
    Ok(())
}

/// Each level has seeds of its own. Returns the worst frame.
fn mash_level(level: usize, seeds: u64) -> Result<u64> {
    let mut arcade = playing(GameMode::Arcade, level)?;
    lengthen_header(&mut arcade)?;
    let mut coached = playing(GameMode::Training, level)?;
    coached.pause_and_pick(COACH)?;

    // Mashing soon pauses and quits, so each seed starts from the level again, and at a later
    // point of its music.
    let mut worst = 0;
    for mut start in [arcade, coached] {
        for seed in 0..seeds {
            let mut player = start.clone();
            mash(&mut player, 1000 * level as u64 + seed, 40);
            player
                .cabinet
                .check_frames()
                .with_context(|| format!("seed {seed}"))?;
            worst = worst.max(player.cabinet.worst_frame);
            start.cabinet.wait(5);
        }
    }
    Ok(worst)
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
            player.pause_and_pick(COACH)?;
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

#[test]
fn no_frame_is_late_for_a_player_who_makes_a_thousand_turns() -> Result<()> {
    for mode in [GameMode::Arcade, GameMode::Training] {
        let mut player = playing(mode, 45)?;
        waste_turns(&mut player, 1880)?;
        if mode == GameMode::Arcade {
            lengthen_header(&mut player)?;
        }
        player.solve()?;
        player.cabinet.wait(7 * SECOND);
        player
            .cabinet
            .check_frames()
            .with_context(|| format!("{mode:?}"))?;
    }
    Ok(())
}
