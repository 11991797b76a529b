//! The arcs on which numbers swing in a turn, and what they pass over.

use std::f64::consts::PI;

use super::{ScreenLayout, edges};
use crate::point::Point;

/// Even on the longest arc, these lie closer together than a number is wide.
const POINTS_PER_ARC: u32 = 24;
/// The cartridge's arcs are rounded to whole steps, and so are this far from true at most.
const ROUNDING: f64 = 1.5;

/// A bit for each other rotor whose resting outline this one's numbers touch as they swing.
pub(super) fn in_the_way(layout: &ScreenLayout, outlines: &[Vec<Point>], rotor: usize) -> u16 {
    let ring = &layout.rotors[rotor];
    let mut spots = Vec::new();
    for (from, to) in edges(ring) {
        for step in 1..POINTS_PER_ARC {
            let share = f64::from(step) / f64::from(POINTS_PER_ARC);
            let spot = on_arc(layout.cells[from], layout.cells[to], ring.len(), share);
            spots.push(layout.number_at(spot));
        }
    }

    // A board of more rotors than there are bits cannot be played.
    let mut bits = 0;
    for (other, outline) in outlines.iter().enumerate().take(u16::BITS as usize) {
        let is_touched = spots
            .iter()
            .any(|spot| spot.gap_to_outline(outline) < ROUNDING);
        if other != rotor && is_touched {
            bits |= 1 << other;
        }
    }
    bits
}

/// Where a number is after a share of its way. It swings out as a circle through a regular polygon
/// of so many corners would.
pub(super) fn on_arc(from: Point, to: Point, corners: usize, share: f64) -> Point {
    let half_angle = PI / corners as f64;
    let angle = half_angle * (2.0 * share - 1.0);
    let radius = 0.5 / half_angle.sin();

    let edge = to - from;
    let along = 0.5 + radius * angle.sin();
    let outwards = radius * (angle.cos() - half_angle.cos());
    from + edge * along + edge.turned_left() * outwards
}
