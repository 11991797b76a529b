//! Whether a level is well formed: what can be told from its file alone, with no search.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use super::{frame_cost, overlap, time};
use crate::layout::{ScreenLayout, edges};
use crate::level::{Fix, Level};
use crate::navigation::Navigation;
use crate::place::Subject;
use crate::point::Point;
use crate::problem::{Problem, ProblemKind};
use crate::sorting::sort_by;

pub(crate) const SECONDS: RangeInclusive<usize> = 20..=90;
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
pub fn printable(text: &str) -> String {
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

/// For the end of a message about a text's length, if the font makes the text longer.
pub(crate) fn respelling(text: &str) -> String {
    let printed = printable(text);
    if printed.len() <= text.chars().count() {
        return String::new();
    }
    format!(
        "; it has only Latin letters, and would show \"{:.40}\"",
        printed.trim()
    )
}

fn bad_time(level: &Level) -> Option<Problem> {
    let allowed = format!("from {} to {}", SECONDS.start(), SECONDS.end());
    let problem = |message| Problem::new(ProblemKind::TimeRange, message);
    let Some(seconds) = level.seconds else {
        return Some(problem(format!(
            "the key `seconds` is missing: give a time {allowed}"
        )));
    };

    let nearest = seconds.clamp(*SECONDS.start(), *SECONDS.end());
    if seconds == nearest {
        return None;
    }
    let message = format!("`seconds` is {seconds}, but must be {allowed}");
    Some(problem(message).mended_by(time::setting(nearest)))
}

fn missing_name(level: &Level) -> Option<Problem> {
    let is_missing = level.name.as_ref().is_none_or(String::is_empty);
    let message = "the level has no name: add `name = \"...\"`";
    is_missing.then(|| Problem::new(ProblemKind::Format, message).mended_by(Fix::Name))
}

fn broken_limits(level: &Level) -> Vec<Problem> {
    let name = level.name.as_deref().unwrap_or_default();
    let lesson = level.lesson.as_str();
    let numbers = level.board.cells();
    let rotors = level.board.rotors();
    let corners = rotors
        .iter()
        .map(|ring| if ring.len() == 2 { 4 } else { ring.len() })
        .sum();

    let limits = [
        (
            "name",
            "characters in `name`",
            printable(name).len(),
            LONGEST_NAME,
        ),
        (
            "lesson",
            "characters in `lesson`",
            printable(lesson).len(),
            LONGEST_LESSON,
        ),
        (
            "numerals",
            "numbers in this style of numerals",
            numbers,
            level.numerals.largest(),
        ),
        ("rotors", "rotors", rotors.len(), MOST_ROTORS),
        (
            "rotors",
            "rotor corners (a rotor of two has 4)",
            corners,
            MOST_CORNERS,
        ),
    ];
    let mut problems = Vec::new();
    for (key, what, count, most) in limits {
        if count > most {
            let note = match key {
                "name" => respelling(name),
                "lesson" => respelling(lesson),
                _ => String::new(),
            };
            let message = format!(
                "the level has {count} {what}, but the cartridge takes at most {most}{note}"
            );
            problems.push(Problem::new(ProblemKind::Limit, message).about(Subject::Key(key)));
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
    Some(Problem::new(ProblemKind::RotorSize, message).about(Subject::Rotor(rotor)))
}

fn misordered_rotor(level: &Level, layout: &ScreenLayout, rotor: usize) -> Option<Problem> {
    let ring = &level.board.rotors()[rotor];
    if is_clockwise(layout, rotor, ring) {
        return None;
    }

    let problem = |fault: &str| {
        let message = format!("rotor {} {fault}", rotor + 1);
        Problem::new(ProblemKind::Clockwise, message).about(Subject::Rotor(rotor))
    };
    let Some(mended) = clockwise_order(level, layout, rotor) else {
        return Some(problem(
            "does not go once round its centre; its cells must not stand in a line",
        ));
    };

    let is_reversed = mended[1..].iter().eq(ring[1..].iter().rev());
    let fault = if is_reversed {
        "runs counter-clockwise (y points down)"
    } else {
        "does not go once round its centre"
    };

    // A list in the old numbers would be wrong once the cells have been moved.
    let is_to_be_renumbered =
        places_in_reading_order(layout).is_some_and(|places| !places.is_sorted());
    let numbers: Vec<usize> = mended.iter().map(|cell| cell + 1).collect();
    let fault = if is_to_be_renumbered {
        format!("{fault}; the `cells` and `rotors` given below mend this too")
    } else if is_reversed {
        format!("{fault}; write it as {numbers:?}")
    } else {
        format!("{fault}; write it clockwise, as {numbers:?}")
    };
    Some(problem(&fault).mended_by(Fix::Reorder {
        rotor,
        cells: mended,
    }))
}

fn is_clockwise(layout: &ScreenLayout, rotor: usize, ring: &[usize]) -> bool {
    ring.len() == 2 || goes_round_clockwise(&layout.spokes(rotor, ring))
}

/// A rotor's cells in the order that they stand in, from the same first one.
fn clockwise_order(level: &Level, layout: &ScreenLayout, rotor: usize) -> Option<Vec<usize>> {
    let mut ring = level.board.rotors()[rotor].clone();
    let spoke = |cell: usize| layout.cells[cell] - layout.centres[rotor];
    let first = spoke(ring[0]);
    sort_by(&mut ring[1..], |&a, &b| {
        angle(first, spoke(a)).total_cmp(&angle(first, spoke(b)))
    });
    is_clockwise(layout, rotor, &ring).then_some(ring)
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
            problems
                .push(Problem::new(ProblemKind::LooseNumber, message).about(Subject::Cell(cell)));
        }
    }
    problems
}

fn misreading(level: &Level, layout: &ScreenLayout) -> Option<Problem> {
    let mut pairs = overlap::pairs(layout.cells.len());
    let (first, second) = pairs.find(|&(first, second)| !reads_before(layout, first, second))?;

    let message = format!(
        "cell {} reads before cell {}; list the cells left to right, top to bottom (y points down)",
        second + 1,
        first + 1
    );
    let problem =
        |message| Problem::new(ProblemKind::ReadingOrder, message).about(Subject::Cell(second));
    let Some(places) = places_in_reading_order(layout) else {
        return Some(problem(message));
    };
    let lines = renumbered(level, layout, &places);
    Some(problem(format!("{message}: {lines}")).mended_by(Fix::Renumber { places }))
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

/// A sloping row may have no order at all.
fn places_in_reading_order(layout: &ScreenLayout) -> Option<Vec<usize>> {
    let count = layout.cells.len();
    let mut places = Vec::new();
    for cell in 0..count {
        let earlier =
            (0..count).filter(|&other| other != cell && reads_before(layout, other, cell));
        places.push(earlier.count());
    }

    let are_distinct = (0..count).all(|place| places.contains(&place));
    are_distinct.then_some(places)
}

/// The file's `cells` and `rotors`, as they should be.
fn renumbered(level: &Level, layout: &ScreenLayout, places: &[usize]) -> String {
    let mut cells = vec![String::new(); places.len()];
    for ([x, y], &place) in level.cells.iter().zip(places) {
        cells[place] = format!("[{x}, {y}]");
    }

    let mut rotors: Vec<Vec<usize>> = Vec::new();
    for (rotor, written) in level.board.rotors().iter().enumerate() {
        let ring = clockwise_order(level, layout, rotor).unwrap_or_else(|| written.clone());
        rotors.push(ring.iter().map(|&cell| places[cell] + 1).collect());
    }
    format!("`cells = [{}]` and `rotors = {rotors:?}`", cells.join(", "))
}

fn dead_end(layout: &ScreenLayout) -> Option<Problem> {
    let (from, to) = Navigation::of(layout).dead_end()?;

    let message = format!(
        "the stick cannot get from rotor {} to rotor {}; move their centres apart",
        from + 1,
        to + 1
    );
    Some(Problem::new(ProblemKind::Navigation, message).about(Subject::Rotor(to)))
}
