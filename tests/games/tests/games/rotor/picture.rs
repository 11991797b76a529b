//! What the board shows besides its numbers.

use anyhow::Result;
use rayon::prelude::*;
use vectrex_harness::{Controller, Point, Stroke};

use super::*;

/// Intensities.
const RESTING_ROTOR: u8 = 0x36;
const NUMBERS: [u8; 2] = [0x3C, 0x7F];

#[test]
fn no_swinging_number_touches_a_resting_rotor_on_any_level() -> Result<()> {
    (1..=title().levels.len())
        .into_par_iter()
        .try_for_each(|level| {
            let start = playing(GameMode::Training, level)?;
            let is_resting = |line: &Stroke| line.intensity == RESTING_ROTOR;
            assert!(
                start.screen().strokes.iter().any(is_resting),
                "level {level}"
            );

            for rotor in 0..start.level().layout.centres.len() {
                let mut player = start.clone();
                player.select(rotor)?;
                player.cabinet.hold(Controller::button(2), 1);
                for frame in 0..8 {
                    player.cabinet.wait(1);
                    let crossings = crossings(player.screen().strokes);
                    assert_eq!(crossings, 0, "level {level}, rotor {rotor}, frame {frame}");
                }
            }
            Ok(())
        })
}

/// How many lines of numbers cross a line of a resting rotor.
fn crossings(strokes: &[Stroke]) -> usize {
    let side = |line: &Stroke, point: Point| {
        let (run, rise) = (line.to.x - line.from.x, line.to.y - line.from.y);
        let area = i64::from(run) * i64::from(point.y - line.from.y)
            - i64::from(rise) * i64::from(point.x - line.from.x);
        area.signum()
    };
    let separates = |a: &Stroke, b: &Stroke| side(a, b.from) * side(a, b.to) < 0;

    let rotors = Vec::from_iter(
        strokes
            .iter()
            .filter(|line| line.intensity == RESTING_ROTOR),
    );
    let numbers = Vec::from_iter(
        strokes
            .iter()
            .filter(|line| NUMBERS.contains(&line.intensity)),
    );
    assert!(!numbers.is_empty());
    let crosses = |a: &&&Stroke| rotors.iter().any(|b| separates(a, b) && separates(b, a));
    numbers.iter().filter(crosses).count()
}

#[test]
fn a_ring_spreads_from_a_number_that_lands_at_home() -> Result<()> {
    let mut player = playing(GameMode::Training, COTTAGE)?;
    let turns = player
        .level()
        .coach
        .solution(&player.level().board, player.position()?);
    for &turn in &turns[..turns.len() - 1] {
        player.turn(turn)?;
        for &cell in &player.level().board.rotors()[turn.rotor] {
            let screen = player.screen();
            let Area {
                left,
                right,
                bottom,
                top,
            } = screen.cell_area(cell);
            let around = Area::around((left + right) / 2, (bottom + top) / 2, 2500, 2500);
            let mut ring = around.strokes(screen.strokes);
            ring.retain(|line| line.duration > 24.0);
            assert_eq!(ring.len() >= 6, screen.number(cell)?.bright, "cell {cell}");
        }
        player.cabinet.wait(12);
    }
    Ok(())
}

#[test]
fn on_every_level_each_wrong_cell_says_what_belongs_there_when_its_rotor_is_chosen() -> Result<()> {
    let mut levels_with_all_marks = 0;
    for level in 1..=title().levels.len() {
        let mut player = playing(GameMode::Arcade, level)?;
        lengthen_header(&mut player)?;
        player.pause_and_pick(RESUME)?;

        let order = player.screen().order()?;
        let expected = |cell: usize| (order[cell] != cell + 1).then_some(cell + 1);
        for (rotor, cells) in player.level().board.clone().rotors().iter().enumerate() {
            player.select(rotor)?;
            for &cell in cells {
                assert_eq!(player.screen().mark(cell), expected(cell), "level {level}");
            }
        }
        let shows_all = (0..order.len()).all(|cell| player.screen().mark(cell) == expected(cell));
        levels_with_all_marks += usize::from(shows_all);
    }
    println!("{levels_with_all_marks} levels show all their marks at once");
    assert!(levels_with_all_marks >= 24);
    Ok(())
}
