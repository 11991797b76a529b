//! Whether the cartridge can draw a board 50 times a second.
//!
//! An estimate from the BIOS's costs and the game's measured overheads. `levels --on-rom` measures the real thing.

use crate::layout::Layout;
use crate::level::{Level, Numerals};
use crate::problem::{Kind, Problem};

const FRAME: f64 = 30_000.0;
/// The HUD, input, sound and rules in the busiest frame of play.
const ALL_BUT_THE_BOARD: f64 = 12_000.0;
/// Zeroing the beam and moving it to a number or a rotor.
const PLACING: f64 = 370.0;
/// A vector costs this much, plus its scale.
const VECTOR: f64 = 66.0;
const NUMERAL_SCALE: f64 = 16.0;

/// Whether the rotors at rest must shrink to a mark for the frame to fit.
pub(super) fn plain_rotors(level: &Level, layout: &Layout) -> Result<bool, Problem> {
    let vectors = |number: usize| match level.numerals {
        Numerals::Arabic => 5.2 + if number >= 10 { 2.0 } else { 0.0 },
        Numerals::Roman => 5.0,
        Numerals::Dice => 5.0 + 2.0 * number as f64,
    };
    let numbers: f64 =
        (1..=level.board.cells()).map(|number| PLACING + vectors(number) * (VECTOR + NUMERAL_SCALE)).sum();
    let outline = |rotor: usize| (layout.outline(rotor).len() + 1) as f64 * (VECTOR + 128.0 * layout.insets[rotor]);
    let outlines: Vec<_> = (0..layout.centres.len()).map(outline).collect();
    let common = ALL_BUT_THE_BOARD + numbers + PLACING * outlines.len() as f64;
    let plain = common + outlines.iter().copied().fold(0.0, f64::max) + VECTOR * outlines.len() as f64;
    if plain > FRAME {
        let message =
            format!("drawing the board would take about {plain:.0} of a frame's 30000 cycles; remove a rotor");
        return Err(Problem::new(Kind::Limit, message));
    }
    Ok(common + outlines.iter().sum::<f64>() > FRAME)
}
