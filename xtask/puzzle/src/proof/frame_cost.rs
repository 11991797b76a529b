//! Whether the cartridge can draw a board 50 times a second.
//!
//! An estimate from the BIOS's costs and the game's measured overheads. `levels --on-rom` measures
//! the real thing.

use crate::layout::Layout;
use crate::level::{Level, Numerals};
use crate::problem::{Kind, Problem};

const FRAME: f64 = 30_000.0;
/// The HUD at its longest, input, sound and the wait for the next frame.
const ALL_BUT_THE_BOARD: f64 = 11_400.0;
/// For each number of the rotor that turns.
const SWINGING: f64 = 450.0;
/// Zeroing the beam and moving it to a number or a rotor, with the C around that.
const PLACING: f64 = 440.0;
/// A vector costs this much, plus its scale.
const VECTOR: f64 = 66.0;
const NUMERAL_SCALE: f64 = 16.0;
/// Choosing and scaling a rotor's outline.
const OUTLINING: f64 = 140.0;
const MARK: f64 = 75.0;
/// A busy board does without the count of turns.
const FOOTER: f64 = 2_400.0;

/// Whether the rotors at rest must shrink to a mark for the frame to fit.
pub(super) fn plain_rotors(level: &Level, layout: &Layout) -> Result<bool, Problem> {
    let vectors = |number: usize| match level.numerals {
        Numerals::Arabic if number >= 10 => 5.9,
        Numerals::Arabic | Numerals::Roman => 4.2,
        Numerals::Dice => 4.0 + 2.0 * number as f64,
    };
    let numbers: f64 = (1..=level.board.cells())
        .map(|number| PLACING + vectors(number) * (VECTOR + NUMERAL_SCALE))
        .sum();
    let outline = |rotor: usize| {
        OUTLINING
            + (layout.outline(rotor).len() + 1) as f64
                * (VECTOR + f64::from(layout.corner_scales[rotor]))
    };
    let outlines: Vec<_> = (0..layout.centres.len()).map(outline).collect();
    let swinging = SWINGING * level.board.rotors().iter().map(Vec::len).max().unwrap_or(0) as f64;
    let common = ALL_BUT_THE_BOARD + swinging + numbers + PLACING * outlines.len() as f64;
    let plain = common - FOOTER
        + outlines.iter().copied().fold(0.0, f64::max)
        + MARK * (outlines.len() - 1) as f64;
    if plain > FRAME {
        let message = format!(
            "drawing the board would take about {plain:.0} of a frame's 30000 cycles; remove a rotor"
        );
        return Err(Problem::new(Kind::Limit, message));
    }
    Ok(common + outlines.iter().sum::<f64>() > FRAME)
}
