//! Where one game's picture lies under its overlay. A console has trimmers for this.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use vectrex_display::UNITS_PER_MM;
use vectrex_emulator::{Point, Stroke};

pub const SHIFT_MM: RangeInclusive<f32> = -20.0..=20.0;
pub const STRETCH_PERCENT: RangeInclusive<f32> = 75.0..=125.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Alignment {
    pub right_mm: f32,
    pub up_mm: f32,
    pub width_percent: f32,
    pub height_percent: f32,
}

impl Default for Alignment {
    fn default() -> Self {
        Alignment {
            right_mm: 0.0,
            up_mm: 0.0,
            width_percent: 100.0,
            height_percent: 100.0,
        }
    }
}

impl Alignment {
    pub(super) fn check(&self) -> Result<()> {
        let is_near = SHIFT_MM.contains(&self.right_mm) && SHIFT_MM.contains(&self.up_mm);
        let is_of_a_size = STRETCH_PERCENT.contains(&self.width_percent)
            && STRETCH_PERCENT.contains(&self.height_percent);
        ensure!(is_near && is_of_a_size, "its alignment is out of range");
        Ok(())
    }

    /// Where a place that the game draws at is shown.
    pub fn place(&self, drawn: Point) -> Point {
        let along = |units: i32, percent: f32, shift_mm: f32| {
            (units as f32 * (percent / 100.0) + shift_mm * UNITS_PER_MM).round() as i32
        };
        Point {
            x: along(drawn.x, self.width_percent, self.right_mm),
            y: along(drawn.y, self.height_percent, self.up_mm),
        }
    }

    /// The reverse of [`place`](Self::place).
    pub fn drawn_place(&self, shown: Point) -> Point {
        let along = |units: i32, percent: f32, shift_mm: f32| {
            ((units as f32 - shift_mm * UNITS_PER_MM) / (percent / 100.0)).round() as i32
        };
        Point {
            x: along(shown.x, self.width_percent, self.right_mm),
            y: along(shown.y, self.height_percent, self.up_mm),
        }
    }

    pub fn strokes(&self, drawn: &[Stroke]) -> Vec<Stroke> {
        let mut strokes = drawn.to_vec();
        for stroke in &mut strokes {
            stroke.from = self.place(stroke.from);
            stroke.to = self.place(stroke.to);
        }
        strokes
    }
}
