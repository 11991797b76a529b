//! From strokes to the BIOS's lists: a pen, y and x for each vector.

use super::strokes::{Point, Route, Stroke, quickest};

const PEN_UP: i32 = 0;
const PEN_DOWN: i32 = -1;
const FIGURE_END: i32 = 1;
const VECTOR_BYTES: usize = 3;
/// A part's length, y, x and scale.
const PART_HEADING: usize = 4;
pub(super) const LONGEST_PART: f64 = 127.0;
/// Far more than the screen at any scale, and few enough vectors to refuse at once.
const LONGEST_REACH: f64 = 4000.0;

/// The beam travels for about this many cycles longer than the scale says.
const RAMP_OVERRUN: f64 = 3.0;
/// `PAGE_SCALE` of `cart/lib/draw.h`, with its overrun.
const PAGE_RAMP: f64 = 163.0;
/// The BIOS looks at its timer this often, and blanks the beam early at the last three scales of
/// each such stretch. The one before those costs no more than the first.
const POLL_CYCLES: usize = 7;
/// Consoles differ by a cycle or two in a ramp's length, which shows at scales below this.
const LEAST_SCALE: u8 = 10;
/// That difference moves the beam by the sum of the vectors' parts since it was zeroed. Beyond this
/// sum it shows, at any scale. The figure's place on the page adds some more.
const LARGEST_SUM: f64 = 450.0;
const CYCLES_PER_VECTOR: usize = 63;
/// Zeroing the beam and moving it, with the C around that, in a transition.
const CYCLES_PER_PART: usize = 560;
/// After so many vectors the beam is zeroed again, before its drift shows.
const VECTORS_PER_ZEROING: usize = 24;

/// The beam draws `strokes` from `start`, and is left at `end`. One unit is `step` in the list.
pub(super) fn vectors(
    strokes: &[Stroke],
    start: Point,
    end: Option<Point>,
    step: f64,
) -> Result<Vec<i32>, String> {
    let mut bytes = Vec::new();
    let mut beam = scaled(start, step)?;
    for stroke in strokes {
        draw(&mut bytes, &mut beam, PEN_UP, scaled(stroke[0], step)?);

        // A dot is a line to where the beam already is.
        let later_points = &stroke[usize::from(stroke.len() > 1)..];
        for &point in later_points {
            draw(&mut bytes, &mut beam, PEN_DOWN, scaled(point, step)?);
        }
    }
    if let Some(end) = end {
        draw(&mut bytes, &mut beam, PEN_UP, scaled(end, step)?);
    }

    if bytes.is_empty() {
        return Err("the figure is empty, and the BIOS would draw what follows it".into());
    }
    bytes.push(FIGURE_END);
    Ok(bytes)
}

/// Where a part of a figure may start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Starts {
    /// At the nearest page step, which moves the whole part by up to half of one.
    Rounded,
    /// In its true place, for one more dark vector. Then parts meet where a curve has been cut.
    Exact,
}

/// Cuts the strokes that are too long for one part.
pub(super) fn in_short_strokes(strokes: &[Stroke]) -> Vec<Stroke> {
    let mut short = Vec::new();
    for stroke in strokes {
        let lines = stroke.len() - 1;
        if lines < VECTORS_PER_ZEROING {
            short.push(stroke.clone());
            continue;
        }

        let lines_each = lines.div_ceil(lines.div_ceil(VECTORS_PER_ZEROING - 1));
        for first in (0..lines).step_by(lines_each) {
            short.push(stroke[first..=lines.min(first + lines_each)].to_vec());
        }
    }
    short
}

/// A figure for `draw_figure`, at whichever sound scale draws it soonest. Its points are in page steps.
///
/// It is in parts, each drawn from a zeroed beam: the part's length, the y and x of its start, its
/// scale, and its list. A length of 0 ends it.
pub(super) fn placed(strokes: &[Stroke], starts: Starts) -> Result<Vec<i32>, String> {
    // A dot takes a vector too.
    let lines_of = |stroke: &Stroke| (stroke.len() - 1).max(1);
    let lines: usize = strokes.iter().map(lines_of).sum();

    let mut best: Option<(usize, Vec<i32>)> = None;
    for scale in (LEAST_SCALE..=u8::MAX).step_by(POLL_CYCLES) {
        let vector_cycles = CYCLES_PER_VECTOR + usize::from(scale);
        let cannot_win = |(cycles, _): &(usize, _)| lines * vector_cycles >= *cycles;
        if best.as_ref().is_some_and(cannot_win) {
            break;
        }

        // Long lines may be too many vectors at this scale, and few enough at a larger one.
        let is_last = usize::from(scale) + POLL_CYCLES > u8::MAX.into();
        let bytes = match placed_at(strokes, scale, starts) {
            Ok(bytes) if is_last || largest_sum(&bytes) <= LARGEST_SUM => bytes,
            Err(message) if is_last && best.is_none() => return Err(message),
            _ => continue,
        };

        let cycles = bytes.len() / VECTOR_BYTES * vector_cycles;
        if best.as_ref().is_none_or(|(least, _)| cycles < *least) {
            best = Some((cycles, bytes));
        }
    }
    Ok(best.expect("the last scale is never passed over").1)
}

fn placed_at(strokes: &[Stroke], scale: u8, starts: Starts) -> Result<Vec<i32>, String> {
    let step = PAGE_RAMP / (f64::from(scale) + RAMP_OVERRUN);
    let route = Route {
        start: None,
        end: None,
        reach: LONGEST_PART / step,
    };

    let mut bytes = Vec::new();
    for part in parts(&quickest(strokes, route)) {
        let mut start = part.first().map_or([0.0; 2], |stroke| stroke[0]);
        if starts == Starts::Exact {
            start = start.map(f64::round);
        }
        let list = vectors(&part, start, None, step)?;
        let mut heading = scaled(start, 1.0)?.to_vec();
        heading.push(i32::from(scale.cast_signed()));

        let length = u8::try_from(1 + heading.len() + list.len());
        let length = length.map_err(|_| "a stroke is too long to draw without zeroing the beam")?;
        bytes.push(i32::from(length.cast_signed()));
        bytes.extend(heading);
        bytes.extend(list);
    }
    bytes.push(0);
    Ok(bytes)
}

/// How far the vectors of any part of what `placed_at` gave add up to, on the way.
fn largest_sum(mut figure: &[i32]) -> f64 {
    let mut largest: f64 = 0.0;
    while let [length, mut y, mut x, ..] = *figure {
        let (part, rest) = figure.split_at(usize::from(length as u8));
        for vector in part[PART_HEADING..].chunks_exact(VECTOR_BYTES) {
            y += vector[1];
            x += vector[2];
            largest = largest.max(f64::from(y).hypot(f64::from(x)));
        }
        figure = rest;
    }
    largest
}

/// The scale of what `placed` gave.
pub(super) fn scale(figure: &[i32]) -> u8 {
    figure[PART_HEADING - 1] as u8
}

/// The most cycles that `draw_figure` takes over what `placed` gave.
pub(super) fn cycles(mut figure: &[i32]) -> usize {
    let unsigned = |byte: i32| usize::from(byte as u8);

    let mut cycles = 0;
    while let [length, _, _, scale, ..] = *figure {
        let vectors = unsigned(length) / VECTOR_BYTES - 1;
        cycles += CYCLES_PER_PART + vectors * (CYCLES_PER_VECTOR + unsigned(scale));
        figure = &figure[unsigned(length)..];
    }
    cycles
}

/// Cuts between strokes.
fn parts(strokes: &[Stroke]) -> Vec<Vec<Stroke>> {
    let mut parts = vec![Vec::new()];
    let mut vectors = 0;
    for stroke in strokes {
        if vectors > 0 && vectors + stroke.len() > VECTORS_PER_ZEROING {
            parts.push(Vec::new());
            vectors = 0;
        }
        vectors += stroke.len();
        parts.last_mut().expect("it has one").push(stroke.clone());
    }
    parts
}

pub(super) fn scaled(point: Point, step: f64) -> Result<[i32; 2], String> {
    let parts = point.map(|part| (part * step).round());
    if !parts.iter().all(|part| part.abs() <= LONGEST_REACH) {
        let [y, x] = point;
        return Err(format!("the point {x},{y} is off any screen"));
    }
    Ok(parts.map(|part| part as i32))
}

/// Adds vectors from the beam to `to`, as many as it takes for their parts to fit a byte.
fn draw(bytes: &mut Vec<i32>, beam: &mut [i32; 2], pen: i32, to: [i32; 2]) {
    let longest = beam[0].abs_diff(to[0]).max(beam[1].abs_diff(to[1]));
    let pieces = longest.div_ceil(127).max(u32::from(pen == PEN_DOWN)) as i32;
    for left in (1..=pieces).rev() {
        let vector = [0, 1].map(|axis| (to[axis] - beam[axis]) / left);
        bytes.extend([pen, vector[0], vector[1]]);
        *beam = [0, 1].map(|axis| beam[axis] + vector[axis]);
    }
}
