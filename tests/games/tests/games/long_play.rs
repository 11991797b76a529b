//! No game has a late frame, from power-on, whatever is pressed. Each game's own tests add its
//! busiest scenes, which random play seldom reaches.

use std::ops::Range;

use anyhow::{Context, Result};
use rayon::prelude::*;
use rotor_game_tests::{Cabinet, TestCabinet};
use vectrex_harness::Controller;

const MINUTE: u32 = 60 * 50;

fn random_input(random: &mut fastrand::Rng) -> Controller {
    let sticks = [
        Controller::REST,
        Controller::UP,
        Controller::DOWN,
        Controller::LEFT,
        Controller::RIGHT,
    ];
    let mut input = sticks[random.usize(..sticks.len())];
    if random.bool() {
        input = input.with(Controller::button(random.u8(1..=4)));
    }
    input
}

/// Gives the worst frame.
fn play(mut cabinet: Cabinet, seed: u64, frames: u32) -> Result<u64> {
    let mut random = fastrand::Rng::with_seed(seed);

    // From a new input in every frame to a thoughtful pace.
    let longest_hold = 1 << (seed % 5);
    let mut played = 0;
    while played < frames {
        let inputs = [random_input(&mut random), random_input(&mut random)];
        let hold = random.u32(1..=longest_hold);
        cabinet.session.console_mut().set_controllers(inputs);
        cabinet.wait(hold);
        played += hold;
    }
    cabinet.check_frames()?;
    Ok(cabinet.worst_frame)
}

fn play_every_game(seeds: Range<u64>, frames: u32) -> Result<()> {
    for game in rotor_cart::GAMES {
        let start = Cabinet::with_saves(game.name, &[]).context(game.name)?;
        let play_seed = |seed| {
            play(start.clone(), seed, frames).with_context(|| format!("{}, seed {seed}", game.name))
        };
        let worst: Vec<u64> = seeds
            .clone()
            .into_par_iter()
            .map(play_seed)
            .collect::<Result<_>>()?;
        println!("{}: worst frame seen: {:?}", game.name, worst.iter().max());
    }
    Ok(())
}

#[test]
fn no_frame_is_late_in_a_minute_of_random_play() -> Result<()> {
    play_every_game(0..5, MINUTE)
}

#[test]
#[ignore = "plays each game for two hours"]
fn slow_no_frame_is_late_in_long_random_play() -> Result<()> {
    play_every_game(5..25, 6 * MINUTE)
}
