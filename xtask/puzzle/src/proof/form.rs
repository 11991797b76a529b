//! Whether a level is well formed: what can be told from its file alone, with no search.

use std::f64::consts::TAU;

use super::frame_cost;
use crate::layout::{Layout, Point, edges};
use crate::level::Level;
use crate::navigation::Navigation;
use crate::problem::{Kind, Problem};

const SECONDS: std::ops::RangeInclusive<usize> = 20..=90;
const LARGEST_ROTOR: usize = 6;
const MOST_ROTORS: usize = 16;
/// The cartridge keeps every outline in RAM.
const MOST_CORNERS: usize = 48;
/// What fits across the screen, and in a frame beside the board.
const LONGEST_NAME: usize = 20;
const LONGEST_LESSON: usize = 26;
/// Numbers nearer than this in height read as one row.
const ROW_HEIGHT: f64 = 8.0;
/// Between numbers, and round a rotor's dot.
const GAP: f64 = 4.0;

pub(super) fn problems(level: &Level, layout: &Layout) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut report = |kind, message| problems.push(Problem::new(kind, message));
    check_settings(level, &mut report);
    check_rotors(level, layout, &mut report);
    // One misplaced cell breaks many pairs, so each of these names only the first.
    if let Some(message) = crowding(layout).or_else(|| collision(layout)) {
        report(Kind::Overlap, message);
    }
    if let Some(message) = misreading(level, layout) {
        report(Kind::ReadingOrder, message);
    }
    if let Some(message) = dead_end(layout) {
        report(Kind::Navigation, message);
    }
    if problems.is_empty() {
        problems.extend(frame_cost::plain_rotors(level, layout).err());
    }
    problems
}

/// Text as the BIOS's font can print it: capitals, digits and ASCII's signs up to `_`.
pub(crate) fn printable(text: &str) -> String {
    let plain = deunicode::deunicode(text).to_ascii_uppercase();
    let nearest = |sign| match sign {
        '{' => '(',
        '}' => ')',
        '|' => '/',
        '~' => '-',
        '`' => '\'',
        ' '..='_' => sign,
        _ => ' ',
    };
    plain.chars().map(nearest).collect()
}

fn check_settings(level: &Level, report: &mut impl FnMut(Kind, String)) {
    match level.seconds {
        Some(seconds) if SECONDS.contains(&seconds) => {}
        Some(seconds) => report(
            Kind::TimeRange,
            format!("`seconds` is {seconds}, but must be from 20 to 90"),
        ),
        None => report(
            Kind::TimeRange,
            "the key `seconds` is missing: give a time from 20 to 90".into(),
        ),
    }
    let name = level.name.as_deref().unwrap_or_default();
    if name.is_empty() {
        report(
            Kind::Format,
            "the level has no name: add `name = \"...\"`".into(),
        );
    }
    let rotors = level.board.rotors();
    let corners = rotors
        .iter()
        .map(|ring| if ring.len() == 2 { 4 } else { ring.len() })
        .sum();
    for (what, count, most) in [
        ("characters in `name`", printable(name).len(), LONGEST_NAME),
        (
            "characters in `lesson`",
            printable(&level.lesson).len(),
            LONGEST_LESSON,
        ),
        (
            "numbers in this style of numerals",
            level.board.cells(),
            level.numerals.largest(),
        ),
        ("rotors", rotors.len(), MOST_ROTORS),
        (
            "rotor corners (a rotor of two has 4)",
            corners,
            MOST_CORNERS,
        ),
    ] {
        if count > most {
            report(
                Kind::Limit,
                format!("the level has {count} {what}, but the cartridge takes at most {most}"),
            );
        }
    }
}

fn check_rotors(level: &Level, layout: &Layout, report: &mut impl FnMut(Kind, String)) {
    let rotors = level.board.rotors();
    for (index, ring) in rotors.iter().enumerate() {
        let rotor = index + 1;
        if ring.len() > LARGEST_ROTOR {
            report(
                Kind::RotorSize,
                format!(
                    "rotor {rotor} has {} cells, but a rotor has 2 to 6",
                    ring.len()
                ),
            );
        }
        let spoke = |cell: usize| layout.cells[cell] - layout.centres[index];
        let is_clockwise = |ring: &[usize]| {
            goes_round_clockwise(&Vec::from_iter(ring.iter().map(|&cell| spoke(cell))))
        };
        if ring.len() == 2 || is_clockwise(ring) {
            continue;
        }
        let mut mended = ring.clone();
        mended.sort_by(|&a, &b| {
            angle(spoke(ring[0]), spoke(a)).total_cmp(&angle(spoke(ring[0]), spoke(b)))
        });
        let cells = Vec::from_iter(mended.iter().map(|cell| cell + 1));
        let fault = if !is_clockwise(&mended) {
            "does not go once round its centre; its cells must not stand in a line".into()
        } else if mended[1..].iter().eq(ring[1..].iter().rev()) {
            format!("runs counter-clockwise (y points down); write it as {cells:?}")
        } else {
            format!("does not go once round its centre; write it clockwise, as {cells:?}")
        };
        report(Kind::Clockwise, format!("rotor {rotor} {fault}"));
    }
    for cell in
        (0..level.board.cells()).filter(|cell| rotors.iter().all(|ring| !ring.contains(cell)))
    {
        report(
            Kind::LooseNumber,
            format!(
                "cell {} is on no rotor; add it to one, or remove it",
                cell + 1
            ),
        );
    }
}

/// Clockwise, from 0 up to a whole turn.
fn angle(from: Point, to: Point) -> f64 {
    to.cross(from).atan2(to.dot(from)).rem_euclid(TAU)
}

/// Just once, with no two cells in one direction and no edge through the centre.
fn goes_round_clockwise(spokes: &[Point]) -> bool {
    let angles = Vec::from_iter(edges(spokes).map(|(from, to)| angle(from, to)));
    angles.iter().all(|angle| (0.1..3.0).contains(angle)) && angles.iter().sum::<f64>() < 1.5 * TAU
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|second| (0..second).map(move |first| (first, second)))
}

fn misreading(level: &Level, layout: &Layout) -> Option<String> {
    let reads_before =
        |first: usize, second: usize| match layout.cells[first] - layout.cells[second] {
            offset if offset.y.abs() < ROW_HEIGHT => offset.x <= 0.0,
            offset => offset.y > 0.0,
        };
    let count = layout.cells.len();
    let (first, second) = pairs(count).find(|&(a, b)| !reads_before(a, b))?;
    let mut message = format!(
        "cell {} reads before cell {}; list the cells left to right, top to bottom (y points down)",
        second + 1,
        first + 1
    );
    // A sloping row may have no order at all.
    let place = |cell: usize| {
        (0..count)
            .filter(|&other| other != cell && reads_before(other, cell))
            .count()
    };
    if let Some(order) = (0..count)
        .map(|wanted| (0..count).find(|&cell| place(cell) == wanted))
        .collect::<Option<Vec<_>>>()
    {
        let cells = Vec::from_iter(
            order
                .iter()
                .map(|&cell| format!("[{}, {}]", level.cells[cell][0], level.cells[cell][1])),
        );
        let renumbered =
            |ring: &Vec<usize>| Vec::from_iter(ring.iter().map(|&cell| place(cell) + 1));
        let rotors = Vec::from_iter(level.board.rotors().iter().map(renumbered));
        message += &format!(
            ": `cells = [{}]` and `rotors = {rotors:?}`",
            cells.join(", ")
        );
    }
    Some(message)
}

fn within(offset: Point, half_sides: Point) -> bool {
    offset.x.abs() < half_sides.x && offset.y.abs() < half_sides.y
}

fn crowding(layout: &Layout) -> Option<String> {
    let gap = Point { x: GAP, y: GAP };
    let touch = |&(a, b): &(usize, usize)| {
        within(
            layout.cells[a] - layout.cells[b],
            layout.numeral * 2.0 + gap,
        )
    };
    if let Some((a, b)) = pairs(layout.cells.len()).find(touch) {
        let (a, b) = (a + 1, b + 1);
        return Some(format!(
            "numbers {a} and {b} overlap once the board is fitted to the screen; space them out"
        ));
    }
    let cramped = |rotor: usize| (layout.outline(rotor)[0] - layout.centres[rotor]).length() < GAP;
    (0..layout.centres.len())
        .find(|&rotor| cramped(rotor))
        .map(|rotor| {
            format!(
                "rotor {} has no room between its numbers once the board is fitted to the screen",
                rotor + 1
            )
        })
}

fn collision(layout: &Layout) -> Option<String> {
    let outlines: Vec<_> = (0..layout.centres.len())
        .map(|rotor| layout.outline(rotor))
        .collect();
    for (rotor, outline) in outlines.iter().enumerate() {
        let along = |(from, to): (Point, Point)| {
            (0..32).map(move |step| from + (to - from) * (f64::from(step) / 32.0))
        };
        let drawn: Vec<_> = edges(outline)
            .flat_map(along)
            .chain([layout.centres[rotor]])
            .collect();
        let is_hit = |&cell: &Point| {
            drawn
                .iter()
                .any(|&point| within(point - cell, layout.numeral))
        };
        if let Some(cell) = layout.cells.iter().position(is_hit) {
            return Some(format!(
                "rotor {} is drawn over number {}; move one of them",
                rotor + 1,
                cell + 1
            ));
        }
    }
    let straddles = |(a, b): (Point, Point), (c, d): (Point, Point)| {
        (b - a).cross(c - a) * (b - a).cross(d - a) < 0.0
    };
    let overlap = |&(a, b): &(usize, usize)| {
        (layout.centres[a] - layout.centres[b]).length() < 2.0 * GAP
            || edges(&outlines[a])
                .any(|x| edges(&outlines[b]).any(|y| straddles(x, y) && straddles(y, x)))
    };
    let (a, b) = pairs(outlines.len()).find(overlap)?;
    Some(format!(
        "rotors {} and {} are drawn over each other; give each its own part of the board",
        a + 1,
        b + 1
    ))
}

fn dead_end(layout: &Layout) -> Option<String> {
    let navigation = Navigation::of(layout);
    let mut trips = (1..layout.centres.len()).flat_map(|rotor| [(0, rotor), (rotor, 0)]);
    let (from, to) = trips.find(|&(from, to)| navigation.route(from, to).is_none())?;
    Some(format!(
        "the stick cannot get from rotor {} to rotor {}; move their centres apart",
        from + 1,
        to + 1
    ))
}
