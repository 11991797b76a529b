use anyhow::{Context, Result};
use rayon::prelude::*;
use vectrex_harness::Controller;

use super::*;

/// A new random input in every frame, which is more than hands can do.
fn mash(player: &mut Player, seed: u64, frames: u32) {
    let mut random = fastrand::Rng::with_seed(seed);
    for _ in 0..frames {
        let stick = [Controller::REST, Controller::UP, Controller::DOWN, Controller::LEFT, Controller::RIGHT];
        let mut input = stick[random.usize(..5)];
        for _ in 0..[0, 1, 1, 1, 1, 1, 1, 1, 1, 2][random.usize(..10)] {
            input = input.with(Controller::button(random.u8(1..=4)));
        }
        player.cabinet.hold(input, random.u32(1..=3));
    }
}

#[test]
fn no_frame_is_late_on_any_level_however_the_buttons_are_mashed() -> Result<()> {
    let worst = |level: usize| {
        let mut worst = 0;
        for (mode, with_coach) in [(Mode::Arcade, false), (Mode::Training, true)] {
            let mut start = playing(mode, level)?;
            if with_coach {
                start.pause_and_pick(1)?;
            }
            // Mashing soon pauses and quits, so go back to the level often.
            for seed in 0..6 {
                let mut player = start.clone();
                mash(&mut player, seed, 40);
                player.cabinet.check_frames().with_context(|| format!("level {level}, {mode:?}, seed {seed}"))?;
                worst = worst.max(player.cabinet.worst_frame);
            }
        }
        Ok(worst)
    };
    let worst = (1..=title().levels.len()).into_par_iter().map(worst).collect::<Result<Vec<_>>>()?;
    println!("worst frames: {worst:?}");
    Ok(())
}
