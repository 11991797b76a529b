//! ROTOR's picture, read from the strokes. The level file says only where to look.

use anyhow::{Context, Result, ensure};
use rotor_puzzle::{Numerals, Playable, Point};
use vectrex_harness::Stroke;

use crate::glyphs::{self, Area, is_dot};

/// Units to a board step: the scale, and the ramp's overrun.
const STEP: f64 = 131.0;
const SCORE: Area = Area {
    left: -16_000,
    right: -4_000,
    bottom: 16_000,
    top: 20_000,
};
const LIVES: Area = Area {
    left: -4_000,
    right: 6_000,
    ..SCORE
};
const CLOCK: Area = Area {
    left: 6_000,
    right: 16_000,
    ..SCORE
};
const FOOTER: Area = Area {
    left: -16_000,
    right: 16_000,
    bottom: -20_000,
    top: -16_000,
};
const MENU_LEVEL: Area = Area {
    left: -4_000,
    right: 4_000,
    bottom: 9_500,
    top: 14_800,
};
/// Intensities from here up count as bright.
const BRIGHT: u8 = 0x60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    pub value: usize,
    pub bright: bool,
}

#[derive(Clone, Copy)]
pub struct Screen<'a> {
    pub strokes: &'a [Stroke],
    pub level: &'a Playable,
}

fn units(steps: f64) -> i32 {
    (steps * STEP) as i32
}

fn area(at: Point, half_width: f64, half_height: f64) -> Area {
    Area::around(
        units(at.x),
        units(at.y),
        units(half_width),
        units(half_height),
    )
}

impl Screen<'_> {
    pub fn cell_area(&self, cell: usize) -> Area {
        let layout = &self.level.layout;
        area(
            layout.cells[cell],
            layout.numeral.x + 1.0,
            layout.numeral.y + 1.0,
        )
    }

    /// In reading order. Fails while a turn is under way.
    pub fn numbers(&self) -> Result<Vec<Number>> {
        (0..self.level.board.cells())
            .map(|cell| self.number(cell))
            .collect()
    }

    pub fn order(&self) -> Result<Vec<usize>> {
        Ok(self.numbers()?.iter().map(|number| number.value).collect())
    }

    fn number(&self, cell: usize) -> Result<Number> {
        let strokes = self.cell_area(cell).strokes(self.strokes);
        let text = || glyphs::read(&strokes);
        let value = match self.level.numerals {
            Numerals::Arabic => text().parse().ok(),
            Numerals::Roman => {
                let text = text();
                ["1", "11", "111", "1V", "V", "V1", "V11", "V111"]
                    .iter()
                    .position(|&roman| roman == text)
                    .map(|i| i + 1)
            }
            Numerals::Dice => {
                let pips = strokes.iter().filter(|stroke| is_dot(stroke)).count();
                (strokes.len() == pips + 4).then_some(pips)
            }
        };
        let value = value
            .with_context(|| format!("cell {} shows {:?}, which is no number", cell + 1, text()))?;
        let bright = strokes[0].intensity >= BRIGHT;
        ensure!(
            strokes.iter().all(|s| (s.intensity >= BRIGHT) == bright),
            "number {value} is only partly bright"
        );
        Ok(Number { value, bright })
    }

    /// The rotor with a dot at its centre.
    pub fn active_rotor(&self) -> Option<usize> {
        let has_dot = |&centre: &Point| {
            area(centre, 1.5, 1.5)
                .strokes(self.strokes)
                .iter()
                .any(is_dot)
        };
        self.level.layout.centres.iter().position(has_dot)
    }

    /// The intensity of the line from a resting rotor's first corner to its second, if that is
    /// drawn.
    pub fn rotor_intensity(&self, rotor: usize) -> Option<u8> {
        let corners = Vec::from_iter(
            self.level
                .layout
                .outline(rotor)
                .into_iter()
                .map(|corner| area(corner, 2.5, 2.5)),
        );
        let joins = |a, b| corners[0].contains(a) && corners[1].contains(b);
        self.strokes
            .iter()
            .find(|line| joins(line.from, line.to) || joins(line.to, line.from))
            .map(|line| line.intensity)
    }

    /// The coach's arrow: its rotor, and whether it points clockwise. It passes over the dot, with
    /// its head coming down.
    pub fn advice(&self) -> Option<(usize, bool)> {
        self.level
            .layout
            .centres
            .iter()
            .enumerate()
            .find_map(|(rotor, &centre)| {
                let mut strokes = area(centre, 13.0, 9.5).strokes(self.strokes);
                strokes.retain(|stroke| !is_dot(stroke) && stroke.duration < 14.0);
                let right_of_dot = strokes
                    .iter()
                    .filter(|stroke| stroke.from.x + stroke.to.x > 2 * units(centre.x));
                (strokes.len() >= 7).then(|| (rotor, 2 * right_of_dot.count() > strokes.len()))
            })
    }

    pub fn score(&self) -> Option<usize> {
        SCORE.read(self.strokes).parse().ok()
    }

    pub fn lives(&self) -> Option<usize> {
        LIVES.read(self.strokes).strip_prefix('♥')?.parse().ok()
    }

    pub fn clock(&self) -> Option<usize> {
        CLOCK.read(self.strokes).parse().ok()
    }

    pub fn turns_and_par(&self) -> Option<(usize, usize)> {
        let footer = FOOTER.read(self.strokes);
        let (turns, par) = footer.split_once('/')?;
        Some((turns.parse().ok()?, par.parse().ok()?))
    }

    /// The level that the options menu offers, counted from 1.
    pub fn menu_level(&self) -> Option<usize> {
        MENU_LEVEL.read(self.strokes).parse().ok()
    }
}
