//! An estimate of the work of drawing layers, so that too much is refused before it starts.
//!
//! Counts of shapes and points do not bound it: a line may cover the sheet many times, a wide pen
//! puts thousands of triangles in each corner, and a filled outline is cut wherever it crosses
//! itself. The unit is the time that one pixel takes, on a sheet of [`PIXELS_PER_MM`].

use lyon::geom::LineSegment;
use lyon::math::{Box2D, Point};
use lyon::path::Event;
use lyon::path::iterator::PathIterator;

use super::Layer;
use crate::SHEET_MM;

pub(super) const TOO_MUCH: &str = "the limit is the work of 1,500 shapes that each cover the \
                                   sheet: use fewer or smaller shapes, or outlines that cross less";

const PIXELS_PER_MM: f32 = 4.0;
const TOLERANCE_MM: f32 = 0.03;
const SHEET: Box2D = Box2D::new(Point::new(0.0, 0.0), Point::new(SHEET_MM[0], SHEET_MM[1]));

const PER_SQUARE_MM: f32 = PIXELS_PER_MM * PIXELS_PER_MM;
/// For each triangle that reaches so far down the sheet.
const PER_MM_DOWN: f32 = 16.0 * PIXELS_PER_MM;
const PER_VERTEX: f32 = 100.0;
/// For two sides of a filled outline that lie at the same height.
const PER_PAIR: f32 = 4.0;

/// Each pixel is visited twice, to cover it and to ink it. The rest is for the shape's sides.
const FULL_SHAPE: f32 = 2.1 * SHEET_MM[0] * SHEET_MM[1] * PER_SQUARE_MM;
/// Format 1 has room for 1,000.
const MOST_WORK: f64 = 1500.0 * FULL_SHAPE as f64;

type Line = LineSegment<f32>;

pub(super) fn is_too_much(layers: &[Layer]) -> bool {
    let mut work = 0.0;
    for layer in layers {
        let lines = lines_of(layer);
        work += match layer.pen {
            Some(pen) => work_of_stroke(&lines, pen),
            None => work_of_fill(lines, MOST_WORK - work),
        };
        if work > MOST_WORK {
            return true;
        }
    }
    false
}

fn lines_of(layer: &Layer) -> Vec<Line> {
    let mut lines = Vec::new();
    for event in layer.path.iter().flattened(TOLERANCE_MM) {
        match event {
            Event::Line { from, to } => lines.push(Line { from, to }),
            Event::End { last, first, close } if close || layer.pen.is_none() => {
                lines.push(Line {
                    from: last,
                    to: first,
                });
            }
            _ => {}
        }
    }
    lines
}

/// The part of the sheet that is in the box round these lines, with a margin.
fn box_on_sheet(lines: &[Line], margin: f32) -> Box2D {
    let ends = lines.iter().flat_map(|line| [line.from, line.to]);
    let whole = Box2D::from_points(ends).inflate(margin, margin);
    let on_sheet = |corner: Point| corner.clamp(SHEET.min, SHEET.max);
    Box2D::new(on_sheet(whole.min), on_sheet(whole.max))
}

fn work_of_stroke(lines: &[Line], pen: f32) -> f64 {
    // Two for the line's end, and about this many more for a round corner.
    let vertices = 2.0 + (pen / TOLERANCE_MM).sqrt() / 2.0;

    let mut work = f64::from(PER_SQUARE_MM * box_on_sheet(lines, pen / 2.0).area());
    for &line in lines {
        let visible = box_on_sheet(&[line], pen / 2.0);
        let area = ((line.length() + pen) * pen).min(visible.area());
        work += f64::from(PER_SQUARE_MM * area + 2.0 * PER_MM_DOWN * visible.height());
        work += f64::from(PER_VERTEX * vertices);
    }
    work
}

/// It stops counting once it is past `most`.
fn work_of_fill(mut lines: Vec<Line>, most: f64) -> f64 {
    let top = |line: &Line| line.from.y.min(line.to.y);
    lines.sort_unstable_by(|a, b| top(a).total_cmp(&top(b)));

    // At each crossing, lyon looks through the other sides again.
    let per_crossing = PER_VERTEX + lines.len() as f32;

    let mut work = f64::from(2.0 * PER_SQUARE_MM * box_on_sheet(&lines, 0.0).area());
    for (index, line) in lines.iter().enumerate() {
        work += f64::from(PER_VERTEX + PER_MM_DOWN * box_on_sheet(&[*line], 0.0).height());

        let bottom = line.from.y.max(line.to.y);
        let later = lines[index + 1..].iter();
        for other in later.take_while(|other| top(other) <= bottom) {
            work += f64::from(PER_PAIR);
            if line.intersects(other) {
                work += f64::from(per_crossing);
            }
        }
        if work > most {
            break;
        }
    }
    work
}
