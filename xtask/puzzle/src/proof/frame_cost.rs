//! Whether the cartridge can draw a board 50 times a second.
//!
//! An estimate from the BIOS's costs and the game's measured overheads. `levels --on-rom` measures
//! the real thing.

use crate::layout::ScreenLayout;
use crate::level::{Level, Numerals};
use crate::problem::{Problem, ProblemKind};

const FRAME: f64 = vectrex_spec::FRAME_CYCLES as f64;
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
pub(super) fn plain_rotors(level: &Level, layout: &ScreenLayout) -> Result<bool, Problem> {
    let board = &level.board;
    let rotors = board.rotors().len();
    let numbers: f64 = (1..=board.cells())
        .map(|number| number_cost(level.numerals, number))
        .sum();
    let swinging = SWINGING * board.largest_rotor() as f64;
    let all_but_outlines = ALL_BUT_THE_BOARD + swinging + numbers + PLACING * rotors as f64;

    // Even a plain board outlines the rotor that is selected.
    let outlines: Vec<f64> = (0..rotors)
        .map(|rotor| outline_cost(layout, rotor))
        .collect();
    let costliest = outlines.iter().copied().fold(0.0, f64::max);
    let plain = all_but_outlines - FOOTER + costliest + MARK * (rotors - 1) as f64;
    if plain > FRAME {
        let message = format!(
            "drawing the board would take about {plain:.0} of a frame's {FRAME} cycles; \
             remove a rotor"
        );
        return Err(Problem::new(ProblemKind::Limit, message));
    }

    let outlined = all_but_outlines + outlines.iter().sum::<f64>();
    Ok(outlined > FRAME)
}

fn number_cost(numerals: Numerals, number: usize) -> f64 {
    // The first two are means over their figures.
    let vectors = match numerals {
        Numerals::Arabic if number >= 10 => 5.9,
        Numerals::Arabic | Numerals::Roman => 4.2,
        Numerals::Dice => 4.0 + 2.0 * number as f64,
    };
    PLACING + vectors * (VECTOR + NUMERAL_SCALE)
}

fn outline_cost(layout: &ScreenLayout, rotor: usize) -> f64 {
    // One more vector leads from the centre to the first corner.
    let vectors = layout.outline(rotor).len() + 1;
    OUTLINING + vectors as f64 * (VECTOR + f64::from(layout.corner_scales[rotor]))
}
