use anyhow::{Context, Result};
use rotor_game_tests::mame::Mame;
use rotor_game_tests::rotor::{bundled_levels, stick};
use rotor_puzzle::{Budget, Playable, Position, Solver};
use vectrex_harness::Controller;

/// Fields of the C variables `round` and `game`.
const ACTIVE_ROTOR: usize = 17;
const SECONDS_LEFT: usize = 18;
const LIVES: usize = 1;
const SCORE: usize = 3;

fn seconds_left(mame: &Mame) -> Result<usize> {
    Ok(mame.variable("round")?[SECONDS_LEFT].into())
}

fn score_and_lives(mame: &Mame) -> Result<(usize, u8)> {
    let game = mame.variable("game")?;
    Ok((
        u16::from_be_bytes([game[SCORE], game[SCORE + 1]]).into(),
        game[LIVES],
    ))
}

fn await_play(mame: &mut Mame, level: &Playable) -> Result<()> {
    mame.wait_until(15, "full clock", |mame| {
        Ok(seconds_left(mame)? == level.seconds)
    })?;
    mame.wait_until(10, "running clock", |mame| {
        Ok(seconds_left(mame)? == level.seconds - 1)
    })
}

/// Returns the seconds on the clock at the end.
fn solve(mame: &mut Mame, level: &Playable) -> Result<usize> {
    let numbers = Vec::from_iter(
        mame.variable("round")?[..level.board.cells()]
            .iter()
            .map(|&n| usize::from(n) + 1),
    );
    let solution = Solver::new(&level.board, Budget::untimed())
        .solve(Position::from_numbers(&numbers, numbers.len())?)?;
    assert_eq!(solution.turns.len(), level.par);
    for turn in solution.turns {
        let active = mame.variable("round")?[ACTIVE_ROTOR].into();
        for way in level
            .navigation
            .route(active, turn.rotor)
            .context("no way")?
        {
            mame.tap(stick(way))?;
        }
        mame.tap(Controller::button(if turn.clockwise { 2 } else { 1 }))?;
    }
    seconds_left(mame)
}

#[test]
#[ignore = "needs MAME"]
fn mame_keeps_score_and_lives_through_five_levels_and_a_timeout() -> Result<()> {
    let mut mame = Mame::start("rotor")?;
    mame.boot()?;
    mame.tap(Controller::button(1))?;
    mame.tap(Controller::button(4))?;
    let (mut score, mut lives) = (0, 3);
    for (level, number) in bundled_levels()?.iter().zip(1..=5) {
        await_play(&mut mame, level)?;
        score += 100;
        if number == 2 {
            mame.wait_until(level.seconds as u32, "timeout", |mame| {
                Ok(seconds_left(mame)? == 0)
            })?;
            lives -= 1;
            await_play(&mut mame, level)?;
        }
        assert_eq!(
            score_and_lives(&mame)?,
            (score, lives),
            "at the start of level {number}"
        );
        score = score - level.par + solve(&mut mame, level)?;
        lives += u8::from(number == 4);
        mame.wait(30)?;
        assert_eq!(
            score_and_lives(&mame)?,
            (score, lives),
            "after level {number}"
        );
    }
    Ok(())
}

#[test]
#[ignore = "needs MAME"]
fn mame_plays_a_pack_of_three_new_levels_to_its_end() -> Result<()> {
    let (rom, proofs) = rotor_game_tests::pack(&[
        "name = 'Spoon'\nseconds = 60\nshapes = [{ size = 5 }, { size = 2, corner = 'top' }]",
        "name = 'Gable'\nseconds = 70\nshapes = [{ size = 4 }, { size = 3, corner = 'top right' },\
         { size = 3, on = 1, corner = 'top left' }]",
        "name = 'Pennant'\nseconds = 40\ncells = [[0, 0], [1, 0.5], [0, 1], [0, 2], [1, 2]]\n\
         rotors = [[1, 2, 3], [3, 4], [4, 5]]",
    ])?;
    let mut mame = Mame::with_rom(&rom.image, &rom.symbols)?;
    mame.boot()?;
    mame.tap(Controller::button(1))?;
    mame.tap(Controller::button(4))?;

    let mut score = 0;
    for proof in &proofs {
        let level = proof.report.playable.as_ref().context("no deals")?;
        await_play(&mut mame, level)?;
        score += 100 - level.par + solve(&mut mame, level)?;
        mame.wait(30)?;
        assert_eq!(score_and_lives(&mame)?, (score, 3), "after {}", level.name);
    }
    Ok(())
}
