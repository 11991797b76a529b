//! Whether any part of a board is drawn over another, once it is fitted to the screen.

use crate::layout::{ScreenLayout, edges};
use crate::place::Subject;
use crate::point::Point;
use crate::problem::{Problem, ProblemKind};

/// Between numbers, and round a rotor's dot.
const GAP: f64 = 4.0;
/// Even on the longest edge, these lie closer together than a number is wide.
const POINTS_PER_EDGE: u32 = 32;

type Segment = (Point, Point);

/// Only the first that is found.
pub(super) fn find(layout: &ScreenLayout) -> Option<Problem> {
    let outlines = layout.outlines();
    touching_numbers(layout)
        .or_else(|| cramped_rotor(layout, &outlines))
        .or_else(|| rotor_over_number(layout, &outlines))
        .or_else(|| crossing_rotors(layout, &outlines))
}

fn overlap(subject: Subject, message: String) -> Option<Problem> {
    Some(Problem::new(ProblemKind::Overlap, message).about(subject))
}

/// Each two of so many things, the earlier first.
pub(super) fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|second| (0..second).map(move |first| (first, second)))
}

fn is_within(offset: Point, half_sides: Point) -> bool {
    offset.x.abs() < half_sides.x && offset.y.abs() < half_sides.y
}

fn touching_numbers(layout: &ScreenLayout) -> Option<Problem> {
    let least_apart = layout.numeral * 2.0 + Point::new(GAP, GAP);
    let touch =
        |&(a, b): &(usize, usize)| is_within(layout.cells[a] - layout.cells[b], least_apart);
    let (a, b) = pairs(layout.cells.len()).find(touch)?;
    overlap(
        Subject::Cell(b),
        format!(
            "numbers {} and {} overlap once the board is fitted to the screen; space them out",
            a + 1,
            b + 1
        ),
    )
}

fn cramped_rotor(layout: &ScreenLayout, outlines: &[Vec<Point>]) -> Option<Problem> {
    let is_cramped = |&rotor: &usize| (outlines[rotor][0] - layout.centres[rotor]).length() < GAP;
    let rotor = (0..outlines.len()).find(is_cramped)?;
    overlap(
        Subject::Rotor(rotor),
        format!(
            "rotor {} has no room between its numbers once the board is fitted to the screen",
            rotor + 1
        ),
    )
}

fn rotor_over_number(layout: &ScreenLayout, outlines: &[Vec<Point>]) -> Option<Problem> {
    for (rotor, outline) in outlines.iter().enumerate() {
        let mut drawn = vec![layout.centres[rotor]];
        for (from, to) in edges(outline) {
            for step in 0..POINTS_PER_EDGE {
                drawn.push(from + (to - from) * (f64::from(step) / f64::from(POINTS_PER_EDGE)));
            }
        }

        for (cell, &middle) in layout.cells.iter().enumerate() {
            if drawn
                .iter()
                .any(|&point| is_within(point - middle, layout.numeral))
            {
                return overlap(
                    Subject::Rotor(rotor),
                    format!(
                        "rotor {} is drawn over number {}; move one of them",
                        rotor + 1,
                        cell + 1
                    ),
                );
            }
        }
    }
    None
}

fn crossing_rotors(layout: &ScreenLayout, outlines: &[Vec<Point>]) -> Option<Problem> {
    for (a, b) in pairs(outlines.len()) {
        let dots_touch = (layout.centres[a] - layout.centres[b]).length() < 2.0 * GAP;
        if dots_touch || outlines_cross(&outlines[a], &outlines[b]) {
            return overlap(
                Subject::Rotor(b),
                format!(
                    "rotors {} and {} are drawn over each other; give each its own part of the board",
                    a + 1,
                    b + 1
                ),
            );
        }
    }
    None
}

fn outlines_cross(first: &[Point], second: &[Point]) -> bool {
    edges(first).any(|a| edges(second).any(|b| separates(a, b) && separates(b, a)))
}

/// Whether the ends of `other` lie on opposite sides of the line through `from` and `to`.
fn separates((from, to): Segment, other: Segment) -> bool {
    let side = |point: Point| (to - from).cross(point - from);
    side(other.0) * side(other.1) < 0.0
}
