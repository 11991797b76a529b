//! The upright box that a figure fills, and how far other things are from it.

use super::edges;
use crate::point::Point;

#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub middle: Point,
    /// Half the width and the height.
    pub half: Point,
}

impl Area {
    /// Negative by as much as they overlap, as are the other gaps.
    pub fn gap_to(self, other: Self) -> f64 {
        let offset = other.middle - self.middle;
        let reach = self.half + other.half;
        (offset.x.abs() - reach.x).max(offset.y.abs() - reach.y)
    }

    pub fn gap_to_outline(self, corners: &[Point]) -> f64 {
        let gaps = edges(corners).map(|(from, to)| self.gap_to_line(from, to));
        gaps.fold(f64::INFINITY, f64::min)
    }

    /// A box and a line that do not meet have a gap across, upright, or square to the line.
    fn gap_to_line(self, from: Point, to: Point) -> f64 {
        let along = to - from;
        let bounds = Self {
            middle: from + along * 0.5,
            half: along.abs() * 0.5,
        };

        let normal = along.turned_left() * (1.0 / along.length());
        let beside = (self.middle - from).dot(normal).abs() - self.half.dot(normal.abs());
        self.gap_to(bounds).max(beside)
    }
}
