//! Every level that the format allows is drawn at 50 Hz.

use rayon::prelude::*;
use rotor_levels::labyrinth::play_every_solution;
use rotor_levels::{Proof, stick};
use rotor_puzzle::ProblemKind;
use vectrex_harness::emulator::FRAME_CYCLES;

use super::*;

/// Where `Maze` in `maze.h` has its count of slides.
const SLIDES_AT: usize = 5;
/// The chevrons, the spreading of the light and a long count use whatever time the bound leaves.
const EXTRAS: u64 = 4_000;

/// It starts again if the player walks out.
fn worst_frame_of_mashing(start: &Cabinet, seed: u64, frames: u32) -> Result<u64> {
    let mut cabinet = start.clone();
    cabinet.worst_frame = 0;

    // Just below the counts with the most strokes, and those with another digit.
    let slides: u16 = [0, 80, 95, 880, 995][seed as usize % 5];
    let mut maze = cabinet.session.variable("maze")?.to_vec();
    maze[SLIDES_AT..][..2].copy_from_slice(&slides.to_be_bytes());
    cabinet.session.set_variable("maze", &maze)?;

    let mut random = fastrand::Rng::with_seed(seed);
    let longest_rest = 1 << (seed % 4);
    let mut played = 0;
    while played < frames && cabinet.lines().is_empty() {
        let push = stick(Direction::ALL[random.usize(..4)]);
        let inputs = match random.u8(..8) {
            0 => [chord(2, 3), Controller::REST],
            1..3 => [push, Controller::REST],
            3..6 => [push.with(Controller::button(2)), Controller::REST],
            _ => [Controller::REST, push],
        };
        let rest = random.u32(..=longest_rest);

        let worst_in_play = cabinet.worst_frame;
        cabinet.session.console_mut().set_controllers(inputs);
        cabinet.wait(1);
        if rest > 0 {
            cabinet
                .session
                .console_mut()
                .set_controllers([Controller::REST; 2]);
            cabinet.wait(rest);
        }
        if !cabinet.lines().is_empty() {
            cabinet.check_frames()?;
            return Ok(worst_in_play);
        }
        played += 1 + rest;
    }
    Ok(cabinet.worst_frame)
}

fn check_against_bound(pair: Pair, seeds: std::ops::Range<u64>) -> Result<u64> {
    let mut worst = 0;
    for seed in seeds {
        worst = worst.max(worst_frame_of_mashing(&pair.cabinet, seed, 200)?);
    }

    let detail = pair.level.detail();
    let bound = pair.level.frame_cost(detail);
    let tiles = &pair.model.picture.tiles;
    ensure!(
        bound <= FRAME_CYCLES && worst <= FRAME_CYCLES.min(bound + EXTRAS),
        "{worst} cycles, with a bound of {bound} for {detail:?}: {tiles:?}"
    );
    Ok(worst)
}

fn check_bundled(seeds: u64) -> Result<()> {
    let worst: Vec<u64> = (0..LEVELS)
        .into_par_iter()
        .map(|index| check_against_bound(Pair::start(index)?, 0..seeds))
        .collect::<Result<_>>()?;
    println!("worst frame seen: {:?}", worst.iter().max());
    Ok(())
}

#[test]
fn no_frame_of_a_bundled_level_is_late() -> Result<()> {
    check_bundled(5)
}

#[test]
#[ignore = "plays for nearly three hours"]
fn slow_no_frame_of_a_bundled_level_is_late_in_200_seeds() -> Result<()> {
    check_bundled(200)
}

/// Each kind of room fills a level in turn, so that no error in one cost can hide behind another.
#[test]
fn the_largest_level_of_each_kind_of_room_keeps_the_frame_rate() -> Result<()> {
    (1..16).into_par_iter().try_for_each(|paths: u8| {
        let letters = "NSWE".chars().enumerate();
        let room: String = letters
            .filter(|(bit, _)| paths >> bit & 1 != 0)
            .map(|(_, letter)| letter)
            .collect();
        let row = [room.as_str(); 4].join(" ");
        let level = own_level(&[&row, &row, &row, "# # # ."], "S 1")?;
        check_against_bound(Pair::with_own(level)?, 0..5).map(drop)
    })
}

fn random_level(random: &mut fastrand::Rng) -> Result<Labyrinth> {
    const ROOMS: [&str; 12] = [
        "N", "E", "S", "W", "NS", "EW", "NE", "SW", "NW", "NES", "ESW", "NESW",
    ];
    let columns = random.usize(3..=4);
    let cells = columns * random.usize(3..=4);
    let rooms = random.usize(6..=12).min(cells - 1);

    let mut tiles: Vec<&str> = (0..rooms).map(|_| ROOMS[random.usize(..12)]).collect();
    tiles.push(".");
    tiles.resize(cells, "#");
    random.shuffle(&mut tiles[1..]);

    let rows: Vec<String> = tiles.chunks(columns).map(|row| row.join(" ")).collect();
    let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
    own_level(&rows, ["N 2", "E 3", "S 3", "W 2"][random.usize(..4)])
}

/// For each detail, these are the levels that only just have time for it.
#[test]
fn the_busiest_levels_of_each_detail_keep_the_frame_rate() -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut levels: Vec<Labyrinth> = (0..500)
        .map(|_| random_level(&mut random))
        .collect::<Result<_>>()?;
    levels.sort_by_key(|level| FRAME_CYCLES - level.frame_cost(level.detail()));

    Detail::ALL.into_par_iter().try_for_each(|detail| {
        let busiest: Vec<&Labyrinth> = levels
            .iter()
            .filter(|level| level.detail() == detail)
            .take(2)
            .collect();
        ensure!(busiest.len() == 2, "no levels have {detail:?}");
        for level in busiest {
            check_against_bound(Pair::with_own(level.clone())?, 0..5)?;
        }
        Ok(())
    })
}

#[test]
fn each_solution_plays_on_the_rom_and_another_levels_does_not() -> Result<()> {
    let mut proofs = super::levels::proofs()?;
    proofs.swap(2, 3);
    let rom = rotor_game_tests::rom("labyrinth")?;
    let mut borrowed: Vec<&mut Proof> = proofs.iter_mut().collect();
    play_every_solution(&rom, &rotor_game_tests::bios()?, &mut borrowed)?;

    for (index, Proof { report, .. }) in proofs.iter().enumerate() {
        if matches!(index, 2 | 3) {
            assert_eq!(report.problems[0].kind, ProblemKind::OnRom);
        } else {
            assert_eq!(report.problems, []);
            assert!(report.worst_frame > Some(20_000));
        }
    }
    Ok(())
}

/// Every number on the card has as many digits as it can with the others.
#[test]
fn the_busiest_result_card_keeps_the_frame_rate() -> Result<()> {
    let rows = ["E EW EW WS", "ES EW EW NW", "NE EW EW EW", "# # # ."];
    for slides in [0, 28, 888] {
        let mut pair = Pair::with_own(own_level(&rows, "E 3")?)?;
        for way in [Right, Left].into_iter().cycle().take(slides) {
            pair.cabinet.tap(input(Slide(way)));
            pair.model.act(Slide(way));
        }
        pair.solve()?;
        pair.cabinet.wait(150);
        pair.cabinet.check_frames()?;

        // Back among the levels' cards.
        pair.cabinet.pick(0);
        pair.cabinet.wait(150);
        pair.cabinet.check_frames()?;
    }
    Ok(())
}
