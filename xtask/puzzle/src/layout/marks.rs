//! Home marks: the small digit beside each cell that says which number belongs there.

use super::ScreenLayout;
use super::area::Area;
use crate::point::Point;
use crate::sorting::sort_by_key;

/// From the middle of a number to the middle of its mark, the most wanted first.
const OFFSETS: [Point; 9] = [
    Point::new(15.0, -11.0),
    Point::new(0.0, -18.0),
    Point::new(15.0, 11.0),
    Point::new(-15.0, -11.0),
    Point::new(0.0, 18.0),
    Point::new(-15.0, 11.0),
    Point::new(16.0, -3.0),
    Point::new(-16.0, -3.0),
    Point::new(16.0, 0.0),
];
/// The last offsets are nearly level with the number, where a mark reads as one of its digits.
const LAST_RESORTS: usize = 3;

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

/// The middle of each cell's mark.
pub(super) fn place(layout: &ScreenLayout) -> Vec<Point> {
    let outlines = layout.outlines();

    // Marks are read most easily when they all stand on one side.
    let blocked_cells = |&offset: &Point| {
        let is_blocked = |&(cell, &middle): &(usize, &Point)| {
            intrusion(layout, &outlines, cell, middle + offset, &[]) > 0.0
        };
        layout.cells.iter().enumerate().filter(is_blocked).count()
    };
    let mut offsets = OFFSETS;
    sort_by_key(&mut offsets[..OFFSETS.len() - LAST_RESORTS], blocked_cells);

    let mut marks = Vec::new();
    for (cell, &middle) in layout.cells.iter().enumerate() {
        let cost = |spot: Point| intrusion(layout, &outlines, cell, spot, &marks);
        let spots = offsets.into_iter().map(|offset| middle + offset);
        marks.extend(spots.min_by(|&a, &b| cost(a).total_cmp(&cost(b))));
    }
    marks
}

/// The cells whose marks touch something, or could be taken for another number's.
pub(super) fn cramped(layout: &ScreenLayout) -> Vec<usize> {
    let outlines = layout.outlines();
    let marks = &layout.home_marks;
    let is_cramped =
        |&cell: &usize| intrusion(layout, &outlines, cell, marks[cell], &marks[..cell]) > 0.0;
    (0..marks.len()).filter(is_cramped).collect()
}

fn mark(cell: usize, middle: Point) -> Area {
    let half = if cell + 1 < 10 { ONE_DIGIT } else { TWO_DIGITS };
    Area { middle, half }
}

/// By how many steps in all a cell's mark at this spot comes too near to things: 0 where it is
/// clear.
fn intrusion(
    layout: &ScreenLayout,
    outlines: &[Vec<Point>],
    cell: usize,
    spot: Point,
    earlier_marks: &[Point],
) -> f64 {
    let own = mark(cell, spot);
    let mut gaps = Vec::new();
    for (outline, &middle) in outlines.iter().zip(&layout.centres) {
        gaps.push(own.gap_to_outline(outline));
        gaps.push(own.gap_to(Area { middle, half: DOT }));
    }
    for &middle in &layout.cells {
        gaps.push(own.gap_to(layout.number_at(middle)));
    }
    for (earlier, &middle) in earlier_marks.iter().enumerate() {
        gaps.push(own.gap_to(mark(earlier, middle)));
    }
    let mut shortfalls: Vec<f64> = gaps.iter().map(|gap| GAP - gap).collect();

    let past_the_edge = spot.abs() + own.half - BOARD_AREA;
    shortfalls.extend([past_the_edge.x, past_the_edge.y]);

    let least_distance = (spot - layout.cells[cell]).length() * PLAINLY_NEARER;
    for (other, &middle) in layout.cells.iter().enumerate() {
        if other != cell {
            shortfalls.push(least_distance - (middle - spot).length());
        }
    }
    shortfalls.iter().map(|shortfall| shortfall.max(0.0)).sum()
}
