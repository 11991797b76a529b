//! Playing Labyrinth's levels on a built cartridge.

pub mod screen;

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use rotor_puzzle::labyrinth::{Action, Findings, Labyrinth, score};
use rotor_puzzle::{Problem, ProblemKind};
use vectrex_harness::{Controller, Options, Session};

use self::screen::{Picture, Rating, Screen};
use crate::{Cabinet, Proof, stick};

/// Its place in the title's menu.
const LEVELS_ITEM: usize = 1;
/// After the level's card, for its tiles to appear.
pub const FRAMES_TO_SET_OUT: u32 = 24;
/// After a tap, for what moved to stop gliding.
pub const FRAMES_TO_GLIDE: u32 = 6;
/// After the last step, for the player to leave and the most diamonds to be counted.
pub const FRAMES_TO_RATE: u32 = 130;

pub fn input(action: Action) -> Controller {
    match action {
        Action::Walk(way) => stick(way),
        Action::Slide(way) => stick(way).with(Controller::button(2)),
    }
}

/// From the title into a level, counted from 0.
pub fn enter_level(cabinet: &mut Cabinet, index: usize) {
    cabinet.pick(LEVELS_ITEM);
    cabinet.pick(index);
    cabinet.press(2);
    cabinet.wait(FRAMES_TO_SET_OUT);
}

/// `rom` holds the levels of these proofs, in their order, and no others. Each report gets the
/// worst frame of its level's solution, or what went wrong.
pub fn play_every_solution(rom: &[u8], bios: &[u8], proofs: &mut [&mut Proof]) -> Result<()> {
    let session = Session::with_options(rom, bios, &Cabinet::with_noise(Options::default()))?;
    let title = Cabinet::new(session).booted()?;

    let jobs = proofs.par_iter_mut().enumerate().with_max_len(1);
    jobs.try_for_each(|(index, proof)| {
        let Some(Findings {
            level,
            escape: Some(escape),
            ..
        }) = &proof.report.labyrinth
        else {
            bail!("{} has no solution", proof.name);
        };

        let mut cabinet = title.clone();
        enter_level(&mut cabinet, index);
        match play(&mut cabinet, level, &escape.actions) {
            Ok(()) => proof.report.worst_frame = Some(cabinet.worst_frame),
            Err(error) => {
                let message = format!("on the cartridge, {error:#}");
                let problem = Problem::new(ProblemKind::OnRom, message);
                proof.report.problems.push(problem);
            }
        }
        Ok(())
    })
}

fn play(cabinet: &mut Cabinet, level: &Labyrinth, actions: &[Action]) -> Result<()> {
    let shown = Screen::new(cabinet.session.strokes(), level).picture()?;
    let expected = Picture::at_start(level);
    ensure!(
        shown == expected,
        "the level is {shown:?}, not {expected:?}"
    );

    for &action in actions {
        cabinet.tap(input(action));
        cabinet.wait(FRAMES_TO_GLIDE);
    }
    cabinet.wait(FRAMES_TO_RATE);

    let par = level.par.context("the level has no par")?;
    let diamonds = level.diamonds();
    let expected = Rating {
        stars: 3,
        taken: diamonds,
        diamonds,
        slides: par,
        par,
        score: score(diamonds, par),
    };
    let shown = Rating::read(cabinet.session.strokes());
    let shown = shown.context("the solution did not lead out")?;
    ensure!(
        shown == expected,
        "the result is {shown:?}, not {expected:?}"
    );
    cabinet.check_frames()
}
