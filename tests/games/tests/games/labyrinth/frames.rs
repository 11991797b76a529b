//! The proof's bound on a level's frames, against the cartridge.

use anyhow::{Result, ensure};
use rayon::prelude::*;
use rotor_puzzle::labyrinth::{HOLE, SIDE};

use super::*;

/// Slides in nearly every frame, with both sticks. Sliding alone leaves every diamond to be drawn.
fn worst_frame_of_sliding(mut cabinet: Cabinet, seed: u64, slides_before: u16) -> Result<u64> {
    let mut maze = cabinet.session.variable("maze")?.to_vec();
    let count = maze.len() - 2;
    maze[count..].copy_from_slice(&slides_before.to_be_bytes());
    cabinet.session.set_variable("maze", &maze)?;
    cabinet.wait(2);
    cabinet.worst_frame = 0;

    let mut random = fastrand::Rng::with_seed(seed);
    for _ in 0..300 {
        let [first, second] = [(); 2].map(|()| stick(Direction::ALL[random.usize(..4)]));
        let inputs = [first.with(Controller::button(2)), second];
        cabinet.session.console_mut().set_controllers(inputs);
        cabinet.wait(1);
    }
    Ok(cabinet.worst_frame)
}

/// The counts start just below those with the most strokes, and the longest carries.
fn worst_frame(cabinet: &Cabinet, seeds: u64) -> Result<u64> {
    let counts = [0, 850, 950, 8850, 9950, 58850, 58950];
    let mut worst = 0;
    for seed in 0..seeds {
        let slides_before = counts[seed as usize % counts.len()];
        worst = worst.max(worst_frame_of_sliding(
            cabinet.clone(),
            seed,
            slides_before,
        )?);
    }
    Ok(worst)
}

#[test]
fn the_bundled_levels_keep_the_frame_rate_however_long_they_are_slid() -> Result<()> {
    (1..=4).into_par_iter().try_for_each(|index| {
        let worst = worst_frame(&Pair::start(index)?.cabinet, 42)?;
        let bound = level(index)?.frame_cost();
        println!("level {index}: worst frame seen: {worst}, of {bound} at most");
        ensure!(
            worst <= bound && bound <= 30_000,
            "level {index}: {worst}, {bound}"
        );
        Ok(())
    })
}

/// Each kind of tile fills a level in turn, so that no error in one cost can hide behind another.
#[test]
fn the_proofs_bound_is_close_above_the_cartridges_frames_for_every_tile() -> Result<()> {
    let Pair { cabinet, .. } = Pair::start(4)?;
    let tiles = (0..16).chain([0x11, 0x1F]);
    let check = |tile: u8| {
        let mut level = level(4)?;
        level.tiles = level.tiles.map(|old| if old == HOLE { HOLE } else { tile });

        // The tiles follow the seven facts that a plan starts with.
        let mut cabinet = cabinet.clone();
        let mut maze = cabinet.session.variable("maze")?.to_vec();
        maze[7..][..SIDE * SIDE].copy_from_slice(&level.tiles);
        cabinet.session.set_variable("maze", &maze)?;

        let worst = worst_frame(&cabinet, 7)?;
        let bound = level.frame_cost();
        ensure!(
            (worst..worst + 1500).contains(&bound),
            "tile {tile}: {worst}, {bound}"
        );
        Ok(())
    };
    tiles.par_bridge().try_for_each(check)
}

#[test]
fn the_count_of_slides_carries() -> Result<()> {
    let mut pair = Pair::start(1)?;
    for way in [Down, Up].repeat(56) {
        pair.act(Slide(way))?;
    }
    assert_eq!(pair.model.slides, 112);
    Ok(())
}
