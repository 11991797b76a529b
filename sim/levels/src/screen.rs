//! ROTOR's picture, read from the strokes. The level file says only where to look.

use anyhow::{Context, Result, ensure};
use rotor_puzzle::{Numerals, Playable, Point};
use vectrex_harness::Stroke;

use crate::glyphs::{self, Area, is_dot};

/// Units to a board step: the scale, and the ramp's overrun.
const STEP: f64 = 131.0;
const SCORE: Area = Area::on_page(-98, -24, 100, 114);
const LIVES: Area = Area::on_page(-24, 36, 100, 114);
const CLOCK: Area = Area::on_page(36, 98, 100, 114);
const TURNS: Area = Area::on_page(-98, -40, -112, -98);
const PAR: Area = Area::on_page(40, 98, -112, -98);
const COACHED_NUMBER: Area = Area::on_page(-98, -73, 100, 114);
const TURNS_TO_HOME: Area = Area::on_page(-29, -9, 100, 114);
const MENU_LEVEL: Area = Area::on_page(-24, 24, 53, 77);
const OPENING_LEVEL: Area = Area::on_page(-36, 36, 10, 44);
/// The x of the result's stars.
const STAR_PLACES: [i32; 3] = [-46, 0, 46];
const LINES_OF_A_STAR: usize = 5;
const FULL_INTENSITY: u8 = 0x7F;
/// Intensities from here up count as bright.
const BRIGHT: u8 = 0x60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    pub value: usize,
    pub bright: bool,
}

/// The card that follows a solved round. Only arcade mode has a bonus and a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ResultCard {
    pub stars: usize,
    pub turns: usize,
    /// A round of exactly par is called perfect instead.
    pub par: Option<usize>,
    pub bonus: Option<usize>,
    pub score: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Screen<'a> {
    pub strokes: &'a [Stroke],
    pub level: &'a Playable,
}

fn units(steps: f64) -> i32 {
    (steps * STEP) as i32
}

fn is_shorter(stroke: &Stroke, steps: f64) -> bool {
    (stroke.to.x - stroke.from.x).abs() + (stroke.to.y - stroke.from.y).abs() < units(steps)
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

    pub fn number(&self, cell: usize) -> Result<Number> {
        let strokes = self.cell_area(cell).strokes(self.strokes);
        let text = || glyphs::read(&strokes);
        let value = match self.level.numerals {
            Numerals::Arabic => text().parse().ok(),
            Numerals::Roman => {
                // All stand between two bars.
                let mut letters = strokes.clone();
                letters.retain(|stroke| (stroke.to.y - stroke.from.y).abs() > units(4.0));
                let text = glyphs::read(&letters);
                ["1", "11", "111", "1V", "V", "V1", "V11", "V111"]
                    .iter()
                    .position(|&roman| roman == text)
                    .map(|i| i + 1)
            }
            Numerals::Dice => {
                // A pip is two tiny strokes.
                let tiny = strokes
                    .iter()
                    .filter(|stroke| is_shorter(stroke, 4.0))
                    .count();
                (strokes.len() == tiny + 4).then_some(tiny / 2)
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

    /// The small number beside a cell, which says what belongs there.
    pub fn mark(&self, cell: usize) -> Option<usize> {
        self.read(area(self.level.layout.home_marks[cell], 6.5, 6.5))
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
                strokes.retain(|stroke| {
                    !is_dot(stroke) && stroke.duration < 14.0 && stroke.intensity >= BRIGHT
                });
                let right_of_dot = strokes
                    .iter()
                    .filter(|stroke| stroke.from.x + stroke.to.x > 2 * units(centre.x));
                (strokes.len() >= 7).then(|| (rotor, 2 * right_of_dot.count() > strokes.len()))
            })
    }

    pub fn score(&self) -> Option<usize> {
        self.read(SCORE)
    }

    pub fn lives(&self) -> Option<usize> {
        LIVES.read(self.strokes).strip_prefix('♥')?.parse().ok()
    }

    /// In seconds, however it is written.
    pub fn clock(&self) -> Option<usize> {
        let clock = CLOCK.read(self.strokes);
        match clock.split_once(':') {
            Some((minutes, seconds)) => {
                Some(60 * minutes.parse::<usize>().ok()? + seconds.parse::<usize>().ok()?)
            }
            None => clock.parse().ok(),
        }
    }

    pub fn turns(&self) -> Option<usize> {
        self.read(TURNS)
    }

    pub fn par(&self) -> Option<usize> {
        self.read(PAR)
    }

    /// The number that the coach is bringing home, and the turns that it says that will take.
    pub fn promise(&self) -> Option<(usize, usize)> {
        Some((self.read(COACHED_NUMBER)?, self.read(TURNS_TO_HOME)?))
    }

    pub fn result(&self) -> Option<ResultCard> {
        // No board has so many lines where the card has its first word.
        if Area::on_page(-58, -26, -6, 4).strokes(self.strokes).len() < 16 {
            return None;
        }

        let mut stars = 0;
        for x in STAR_PLACES {
            let lines = Area::on_page(x - 20, x + 20, 24, 63).strokes(self.strokes);
            let bright = lines.iter().filter(|line| line.intensity == FULL_INTENSITY);
            if bright.count() == LINES_OF_A_STAR {
                stars += 1;
            } else if lines.len() < LINES_OF_A_STAR {
                return None;
            }
        }

        let row = |foot: i32| self.read(Area::on_page(2, 60, foot - 2, foot + 16));
        Some(ResultCard {
            stars,
            turns: row(-6)?,
            par: row(-24),
            bonus: row(-48),
            score: row(-72),
        })
    }

    /// The level that the card before a round names.
    pub fn opening_level(&self) -> Option<usize> {
        self.read(OPENING_LEVEL)
    }

    pub fn read(&self, area: Area) -> Option<usize> {
        area.read(self.strokes).parse().ok()
    }

    /// The level that the options menu offers, counted from 1.
    pub fn menu_level(&self) -> Option<usize> {
        self.read(MENU_LEVEL)
    }
}
