//! Playing every deal of every level on a built cartridge.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use rotor_puzzle::{Position, Problem, ProblemKind, Solver};
use vectrex_harness::{Options, Session};

use crate::{Cabinet, GameMode, Player, Proof, ResultCard};

/// Most scrambles are skipped, to save time. One in this many is watched to its end.
const DEALS_PER_WATCHED_SCRAMBLE: usize = 4;
/// A level scores this, less the turns, plus the seconds left.
const POINTS_FOR_A_LEVEL: usize = 100;

/// `rom` holds the levels of these proofs, in their order, and no others. Each report gets its
/// level's worst frame, or what went wrong.
pub fn play_every_deal(rom: &[u8], bios: &[u8], proofs: &mut [&mut Proof]) -> Result<()> {
    let mut levels = Vec::new();
    for proof in proofs.iter() {
        let level = proof.report.playable.clone();
        levels.push(level.with_context(|| format!("{} has no deals", proof.name))?);
    }

    let session = Session::with_options(rom, bios, &Cabinet::with_noise(Options::default()))?;
    let mut menu = Player::new(Cabinet::new(session).booted()?, levels);
    menu.open_menu()?;

    let jobs = proofs.par_iter_mut().enumerate().with_max_len(1);
    jobs.for_each(|(index, proof)| match play_level(menu.clone(), index + 1) {
        Ok(cycles) => proof.report.worst_frame = Some(cycles),
        Err(error) => {
            let problem = Problem::new(ProblemKind::OnRom, format!("on the cartridge, {error:#}"));
            proof.report.problems.push(problem);
        }
    });
    Ok(())
}

/// The frame on which the game starts picks the deal, so starting one frame later each time gets
/// them all.
fn play_level(mut menu: Player, level: usize) -> Result<u64> {
    menu.choose(GameMode::Arcade, level)?;
    let mut unseen = BTreeSet::from_iter(menu.level().deals.positions(&menu.level().board));
    let mut solver = menu.solver();
    let mut worst_frame = 0;
    for attempt in 0..unseen.len() {
        let mut player = menu.clone();
        let deal = deal(&mut player, attempt % DEALS_PER_WATCHED_SCRAMBLE != 0)?;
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
    let solution = solver.solve(deal)?.turns;
    let par = player.level().par;
    ensure!(
        solution.len() == par,
        "the shortest solution has {} turns, not {par}",
        solution.len()
    );
    let seconds = player.finish(&solution)?;

    let expected = ResultCard {
        stars: 3,
        turns: par,
        par: None,
        bonus: Some(seconds),
        score: Some(POINTS_FOR_A_LEVEL - par + seconds),
    };
    let shown = player.result()?;
    ensure!(
        shown == expected,
        "the result is {shown:?}, not {expected:?}"
    );
    ensure!(
        player.cabinet.shows("PERFECT"),
        "matching par was not celebrated"
    );
    player.cabinet.check_frames()
}
