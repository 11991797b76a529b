//! `play-deals ROM LEVEL...`, which `cargo xtask levels --on-rom` runs: plays every deal of a
//! cartridge built from those level files. Prints a JSON list with each level's worst frame (`Ok`)
//! or what went wrong (`Err`).

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use rotor_game_tests::Cabinet;
use rotor_game_tests::rotor::{Mode, Player, load_levels};
use rotor_puzzle::{Position, Solver};
use vectrex_harness::Options;

fn main() -> Result<()> {
    let paths = Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from));
    let (rom, levels) = paths
        .split_first()
        .context("usage: play-deals ROM LEVEL...")?;
    let mut menu = Player::new(
        Cabinet::start(&rotor_rom::files::read(rom)?, Options::default())?,
        load_levels(levels)?,
    );
    menu.open_menu()?;
    let outcome = |level| {
        play_level(menu.clone(), level).map_err(|error| format!("on the cartridge, {error:#}"))
    };
    let outcomes: Vec<_> = (1..levels.len() + 1)
        .into_par_iter()
        .with_max_len(1)
        .map(outcome)
        .collect();
    println!("{}", serde_json::to_string(&outcomes)?);
    Ok(())
}

/// The frame on which the game starts picks the deal, so starting one frame later each time gets
/// them all.
fn play_level(mut menu: Player, level: usize) -> Result<u64> {
    menu.choose(Mode::Arcade, level)?;
    let mut unseen = BTreeSet::from_iter(menu.level().deals.positions(&menu.level().board));
    let mut solver = menu.solver();
    let mut worst_frame = 0;
    for attempt in 0..unseen.len() {
        let mut player = menu.clone();
        let deal = deal(&mut player, attempt % 4 != 0)?;
        let numbers = deal.numbers(player.level().board.cells());
        ensure!(
            unseen.remove(&deal),
            "the deal {numbers:?} came twice, or is not a proved one"
        );
        play_deal(&mut player, &mut solver, deal)
            .with_context(|| format!("with the deal {numbers:?}"))?;
        worst_frame = worst_frame.max(player.cabinet.worst_frame);
        menu.cabinet.wait(1);
    }
    Ok(worst_frame)
}

fn deal(player: &mut Player, skip_scramble: bool) -> Result<Position> {
    player.cabinet.press(4);
    player.cabinet.wait(3);
    if skip_scramble {
        player.cabinet.press(1);
    }
    player.await_highlight()?;
    player.position()
}

fn play_deal(player: &mut Player, solver: &mut Solver, deal: Position) -> Result<()> {
    let (solution, par) = (solver.solve(deal)?.turns, player.level().par);
    ensure!(
        solution.len() == par,
        "the shortest solution has {} turns, not {par}",
        solution.len()
    );
    let seconds = player.finish(&solution)?;
    ensure!(
        player.cabinet.shows("PAR!"),
        "matching par was not celebrated"
    );
    let (score, expected) = (player.counted_score()?, 100 - par + seconds);
    ensure!(score == expected, "the score is {score}, not {expected}");
    player.cabinet.check_frames()
}
