//! Home marks: the small digit beside each cell that says which number belongs there.

use super::ScreenLayout;
use super::area::Area;
use crate::point::Point;

/// From the middle of a number to the middle of its mark, the most wanted first.
pub const MARK_OFFSETS: [Point; 8] = [
    Point::new(15.0, -11.0),
    Point::new(0.0, -18.0),
    Point::new(15.0, 11.0),
    Point::new(-15.0, -11.0),
    Point::new(0.0, 18.0),
    Point::new(-15.0, 11.0),
    Point::new(16.0, -3.0),
    Point::new(-16.0, -3.0),
];
/// The last offsets are nearly level with the number, where a mark reads as one of its digits.
const LAST_RESORTS: usize = 2;

/// Half the width and the height of a mark.
const ONE_DIGIT: Point = Point::new(3.0, 5.0);
const TWO_DIGITS: Point = Point::new(5.0, 5.0);
const DOT: Point = Point::new(1.0, 1.0);
/// The rest of the screen is the HUD's.
const BOARD_AREA: Point = Point::new(122.0, 112.0);
/// Lines nearer than this seem to touch.
const GAP: f64 = 1.5;
/// Any other number is at least this many times as far from a mark as its own.
const PLAINLY_NEARER: f64 = 1.5;

/// For each cell, an index of `MARK_OFFSETS`.
pub(super) fn choose_sides(layout: &ScreenLayout) -> Vec<usize> {
    let outlines = layout.outlines();
    let cells = 0..layout.cells.len();

    // Marks are read most easily when they all stand on one side.
    let blocked_cells = |side: &usize| {
        let is_blocked = |&cell: &usize| intrusion(layout, &outlines, cell, *side, &[]) > 0.0;
        cells.clone().filter(is_blocked).count()
    };
    let mut choices = Vec::from_iter(0..MARK_OFFSETS.len());
    choices[..MARK_OFFSETS.len() - LAST_RESORTS].sort_by_cached_key(blocked_cells);

    let mut sides = Vec::new();
    for cell in cells.clone() {
        let cost = |side: usize| intrusion(layout, &outlines, cell, side, &sides);
        let best = choices
            .iter()
            .min_by(|&&a, &&b| cost(a).total_cmp(&cost(b)));
        sides.push(best.copied().unwrap_or_default());
    }
    sides
}

/// The cells whose marks touch something, or could be taken for another number's.
pub(super) fn cramped(layout: &ScreenLayout) -> Vec<usize> {
    let outlines = layout.outlines();
    let sides = &layout.mark_sides;
    let is_cramped =
        |&cell: &usize| intrusion(layout, &outlines, cell, sides[cell], &sides[..cell]) > 0.0;
    (0..sides.len()).filter(is_cramped).collect()
}

fn mark(layout: &ScreenLayout, cell: usize, side: usize) -> Area {
    Area {
        middle: layout.cells[cell] + MARK_OFFSETS[side],
        half: if cell + 1 < 10 { ONE_DIGIT } else { TWO_DIGITS },
    }
}

/// By how many steps in all a mark comes too near to things: 0 where it is clear.
fn intrusion(
    layout: &ScreenLayout,
    outlines: &[Vec<Point>],
    cell: usize,
    side: usize,
    earlier_sides: &[usize],
) -> f64 {
    let own = mark(layout, cell, side);
    let mut gaps = Vec::new();
    for (outline, &middle) in outlines.iter().zip(&layout.centres) {
        gaps.push(own.gap_to_outline(outline));
        gaps.push(own.gap_to(Area { middle, half: DOT }));
    }
    for &middle in &layout.cells {
        gaps.push(own.gap_to(layout.number_at(middle)));
    }
    for (earlier, &side) in earlier_sides.iter().enumerate() {
        gaps.push(own.gap_to(mark(layout, earlier, side)));
    }
    let mut shortfalls: Vec<f64> = gaps.iter().map(|gap| GAP - gap).collect();

    let past_the_edge = own.middle.abs() + own.half - BOARD_AREA;
    shortfalls.extend([past_the_edge.x, past_the_edge.y]);

    let least_distance = MARK_OFFSETS[side].length() * PLAINLY_NEARER;
    for (other, &middle) in layout.cells.iter().enumerate() {
        if other != cell {
            shortfalls.push(least_distance - (middle - own.middle).length());
        }
    }
    shortfalls.iter().map(|shortfall| shortfall.max(0.0)).sum()
}
