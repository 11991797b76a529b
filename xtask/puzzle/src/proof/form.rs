//! Whether a level is well formed: what can be told from its file alone, with no search.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use super::{frame_cost, overlap};
use crate::layout::{ScreenLayout, edges};
use crate::level::Level;
use crate::navigation::Navigation;
use crate::point::Point;
use crate::problem::{Problem, ProblemKind};

pub(super) const SECONDS: RangeInclusive<usize> = 20..=90;
const LARGEST_ROTOR: usize = 6;
const MOST_ROTORS: usize = 16;
/// The cartridge keeps every outline in RAM.
const MOST_CORNERS: usize = 48;
/// What fits across the screen, and in a frame beside the board.
const LONGEST_NAME: usize = 20;
const LONGEST_LESSON: usize = 26;
/// Numbers nearer than this in height read as one row.
pub(super) const ROW_HEIGHT: f64 = 8.0;
/// The angle between two neighbours of a rotor, seen from its centre: clear of none, and of a half
/// turn.
const SECTOR: RangeInclusive<f64> = 0.1..=3.0;

pub(super) fn problems(level: &Level, layout: &ScreenLayout) -> Vec<Problem> {
    let mut problems = Vec::new();
    problems.extend(bad_time(level));
    problems.extend(missing_name(level));
    problems.extend(broken_limits(level));
    for rotor in 0..level.board.rotors().len() {
        problems.extend(oversized_rotor(level, rotor));
        problems.extend(misordered_rotor(level, layout, rotor));
    }
    problems.extend(loose_numbers(level));

    // One misplaced cell breaks many pairs, so each of these names only the first.
    problems.extend(overlap::find(layout));
    problems.extend(misreading(level, layout));
    problems.extend(dead_end(layout));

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

fn bad_time(level: &Level) -> Option<Problem> {
    let allowed = format!("from {} to {}", SECONDS.start(), SECONDS.end());
    let message = match level.seconds {
        Some(seconds) if SECONDS.contains(&seconds) => return None,
        Some(seconds) => format!("`seconds` is {seconds}, but must be {allowed}"),
        None => format!("the key `seconds` is missing: give a time {allowed}"),
    };
    Some(Problem::new(ProblemKind::TimeRange, message))
}

fn missing_name(level: &Level) -> Option<Problem> {
    let is_missing = level.name.as_ref().is_none_or(String::is_empty);
    is_missing.then(|| {
        Problem::new(
            ProblemKind::Format,
            "the level has no name: add `name = \"...\"`",
        )
    })
}

fn broken_limits(level: &Level) -> Vec<Problem> {
    let name = printable(level.name.as_deref().unwrap_or_default());
    let lesson = printable(&level.lesson);
    let numbers = level.board.cells();
    let rotors = level.board.rotors();
    let corners = rotors
        .iter()
        .map(|ring| if ring.len() == 2 { 4 } else { ring.len() })
        .sum();

    let limits = [
        ("characters in `name`", name.len(), LONGEST_NAME),
        ("characters in `lesson`", lesson.len(), LONGEST_LESSON),
        (
            "numbers in this style of numerals",
            numbers,
            level.numerals.largest(),
        ),
        ("rotors", rotors.len(), MOST_ROTORS),
        (
            "rotor corners (a rotor of two has 4)",
            corners,
            MOST_CORNERS,
        ),
    ];
    let mut problems = Vec::new();
    for (what, count, most) in limits {
        if count > most {
            let message =
                format!("the level has {count} {what}, but the cartridge takes at most {most}");
            problems.push(Problem::new(ProblemKind::Limit, message));
        }
    }
    problems
}

fn oversized_rotor(level: &Level, rotor: usize) -> Option<Problem> {
    let size = level.board.rotors()[rotor].len();
    if size <= LARGEST_ROTOR {
        return None;
    }
    let message = format!(
        "rotor {} has {size} cells, but a rotor has 2 to {LARGEST_ROTOR}",
        rotor + 1
    );
    Some(Problem::new(ProblemKind::RotorSize, message))
}

fn misordered_rotor(level: &Level, layout: &ScreenLayout, rotor: usize) -> Option<Problem> {
    let ring = &level.board.rotors()[rotor];
    let is_clockwise = |ring: &[usize]| goes_round_clockwise(&layout.spokes(rotor, ring));
    if ring.len() == 2 || is_clockwise(ring) {
        return None;
    }

    // The same cells in the order that they stand in, to offer in the message.
    let spoke = |cell: usize| layout.cells[cell] - layout.centres[rotor];
    let bearing = |cell: usize| angle(spoke(ring[0]), spoke(cell));
    let mut mended = ring.clone();
    mended.sort_by(|&a, &b| bearing(a).total_cmp(&bearing(b)));
    let cells: Vec<usize> = mended.iter().map(|cell| cell + 1).collect();

    let is_reversed = mended[1..].iter().eq(ring[1..].iter().rev());
    let fault = if !is_clockwise(&mended) {
        "does not go once round its centre; its cells must not stand in a line".into()
    } else if is_reversed {
        format!("runs counter-clockwise (y points down); write it as {cells:?}")
    } else {
        format!("does not go once round its centre; write it clockwise, as {cells:?}")
    };
    Some(Problem::new(
        ProblemKind::Clockwise,
        format!("rotor {} {fault}", rotor + 1),
    ))
}

/// Clockwise, from 0 up to a whole turn.
fn angle(from: Point, to: Point) -> f64 {
    to.cross(from).atan2(to.dot(from)).rem_euclid(TAU)
}

/// Just once, with no two cells in one direction and no edge through the centre.
fn goes_round_clockwise(spokes: &[Point]) -> bool {
    let angles: Vec<f64> = edges(spokes).map(|(from, to)| angle(from, to)).collect();
    let whole_turns = (angles.iter().sum::<f64>() / TAU).round();
    angles.iter().all(|angle| SECTOR.contains(angle)) && whole_turns == 1.0
}

fn loose_numbers(level: &Level) -> Vec<Problem> {
    let mut problems = Vec::new();
    for cell in 0..level.board.cells() {
        if !level.board.rotors().iter().any(|ring| ring.contains(&cell)) {
            let message = format!(
                "cell {} is on no rotor; add it to one, or remove it",
                cell + 1
            );
            problems.push(Problem::new(ProblemKind::LooseNumber, message));
        }
    }
    problems
}

fn misreading(level: &Level, layout: &ScreenLayout) -> Option<Problem> {
    let mut pairs = overlap::pairs(layout.cells.len());
    let (first, second) = pairs.find(|&(first, second)| !reads_before(layout, first, second))?;

    let mut message = format!(
        "cell {} reads before cell {}; list the cells left to right, top to bottom (y points down)",
        second + 1,
        first + 1
    );
    if let Some(lines) = in_reading_order(level, layout) {
        message += &format!(": {lines}");
    }
    Some(Problem::new(ProblemKind::ReadingOrder, message))
}

fn reads_before(layout: &ScreenLayout, first: usize, second: usize) -> bool {
    let offset = layout.cells[first] - layout.cells[second];
    let share_a_row = offset.y.abs() < ROW_HEIGHT;
    if share_a_row {
        offset.x <= 0.0
    } else {
        offset.y > 0.0
    }
}

/// The file's `cells` and `rotors`, renumbered. A sloping row may have no order at all.
fn in_reading_order(level: &Level, layout: &ScreenLayout) -> Option<String> {
    let count = layout.cells.len();
    let mut places = Vec::new();
    for cell in 0..count {
        let earlier =
            (0..count).filter(|&other| other != cell && reads_before(layout, other, cell));
        places.push(earlier.count());
    }

    let mut cells = Vec::new();
    for wanted in 0..count {
        let cell = places.iter().position(|&place| place == wanted)?;
        let [x, y] = level.cells[cell];
        cells.push(format!("[{x}, {y}]"));
    }

    let mut rotors: Vec<Vec<usize>> = Vec::new();
    for ring in level.board.rotors() {
        rotors.push(ring.iter().map(|&cell| places[cell] + 1).collect());
    }
    Some(format!(
        "`cells = [{}]` and `rotors = {rotors:?}`",
        cells.join(", ")
    ))
}

fn dead_end(layout: &ScreenLayout) -> Option<Problem> {
    // Any rotor leads to any other if each leads to the first, and the first to each.
    let navigation = Navigation::of(layout);
    let mut trips = (1..layout.centres.len()).flat_map(|rotor| [(0, rotor), (rotor, 0)]);
    let (from, to) = trips.find(|&(from, to)| navigation.route(from, to).is_none())?;

    let message = format!(
        "the stick cannot get from rotor {} to rotor {}; move their centres apart",
        from + 1,
        to + 1
    );
    Some(Problem::new(ProblemKind::Navigation, message))
}
