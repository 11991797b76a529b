//! Reading stroke characters as an eye would: by where the ink is, not by how or from what table it
//! was drawn.

use vectrex_harness::{Point, Stroke};

/// Each character as a tiny bitmap, top row first.
const BITMAPS: [(char, [&str; 5]); 14] = [
    ('0', ["###", "#.#", "#.#", "#.#", "###"]),
    ('2', ["###", "..#", "###", "#..", "###"]),
    ('3', ["###", ".##", ".##", "..#", "###"]),
    ('4', ["..#", ".##", "###", "###", "..#"]),
    ('5', ["###", "#..", "###", "..#", "###"]),
    ('6', ["###", "#..", "###", "#.#", "###"]),
    ('7', ["###", "..#", ".##", ".#.", ".#."]),
    ('8', ["###", "#.#", "###", "#.#", "###"]),
    ('9', ["###", "#.#", "###", "..#", "###"]),
    ('V', ["#.#", "#.#", "#.#", "###", ".#."]),
    ('/', ["..#", ".##", ".#.", "##.", "#.."]),
    ('+', [".#.", ".#.", "###", ".#.", ".#."]),
    ('=', ["###", "...", "...", "...", "###"]),
    ('♥', ["###", "###", "#.#", "###", ".#."]),
];
/// Diagonals blur a cell or two.
const MOST_WRONG_CELLS: usize = 2;

/// A part of the screen, in the emulator's units.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub left: i32,
    pub right: i32,
    pub bottom: i32,
    pub top: i32,
}

impl Area {
    pub fn around(x: i32, y: i32, half_width: i32, half_height: i32) -> Self {
        Self {
            left: x - half_width,
            right: x + half_width,
            bottom: y - half_height,
            top: y + half_height,
        }
    }

    /// In the games' page steps, of 163 units.
    pub const fn on_page(left: i32, right: i32, bottom: i32, top: i32) -> Self {
        const STEP: i32 = 163;
        Self {
            left: left * STEP,
            right: right * STEP,
            bottom: bottom * STEP,
            top: top * STEP,
        }
    }

    pub fn read(&self, strokes: &[Stroke]) -> String {
        read(&self.strokes(strokes))
    }

    pub fn contains(&self, point: Point) -> bool {
        (self.left..=self.right).contains(&point.x) && (self.bottom..=self.top).contains(&point.y)
    }

    /// The strokes that lie wholly within.
    pub fn strokes(&self, strokes: &[Stroke]) -> Vec<Stroke> {
        strokes
            .iter()
            .filter(|stroke| self.contains(stroke.from) && self.contains(stroke.to))
            .copied()
            .collect()
    }

    fn bounding(strokes: &[Stroke]) -> Self {
        let nothing = Self {
            left: i32::MAX,
            right: i32::MIN,
            bottom: i32::MAX,
            top: i32::MIN,
        };
        strokes
            .iter()
            .flat_map(|stroke| [stroke.from, stroke.to])
            .fold(nothing, |area, point| Self {
                left: area.left.min(point.x),
                right: area.right.max(point.x),
                bottom: area.bottom.min(point.y),
                top: area.top.max(point.y),
            })
    }
}

pub fn is_dot(stroke: &Stroke) -> bool {
    (stroke.to.x - stroke.from.x).abs() + (stroke.to.y - stroke.from.y).abs() < 40
}

/// One line of characters, left to right. Any upright bar is `1`, and what is not recognised is
/// `?`.
pub fn read(strokes: &[Stroke]) -> String {
    let line = Area::bounding(strokes);
    let gap = line.top.saturating_sub(line.bottom) / 10;
    let mut strokes = strokes.to_vec();
    strokes.sort_by_key(|stroke| stroke.from.x.min(stroke.to.x));
    let mut characters: Vec<Vec<Stroke>> = Vec::new();
    for stroke in strokes {
        match characters.last_mut() {
            Some(last) if stroke.from.x.min(stroke.to.x) < Area::bounding(last).right + gap => {
                last.push(stroke)
            }
            _ => characters.push(vec![stroke]),
        }
    }
    characters
        .iter()
        .map(|strokes| recognise(strokes))
        .collect()
}

fn recognise(strokes: &[Stroke]) -> char {
    let area = Area::bounding(strokes);
    let (width, height) = (area.right - area.left, area.top - area.bottom);
    if height == 0 {
        return '?';
    }
    if 10 * width < 3 * height {
        let is_short = |stroke: &Stroke| 3 * (stroke.to.y - stroke.from.y).abs() < height;
        return if strokes.iter().all(is_short) {
            ':'
        } else {
            '1'
        };
    }
    let mut ink = [[false; 3]; 5];
    for (stroke, step) in strokes
        .iter()
        .flat_map(|stroke| (0..=16).map(move |step| (stroke, step)))
    {
        let x = stroke.from.x + (stroke.to.x - stroke.from.x) * step / 16 - area.left;
        let y = area.top - stroke.from.y - (stroke.to.y - stroke.from.y) * step / 16;
        ink[((4 * y + height / 2) / height) as usize][(3 * x / (width + 1)) as usize] = true;
    }
    let wrong_cells = |bitmap: &[&str; 5]| {
        let cells = bitmap
            .iter()
            .flat_map(|row| row.chars())
            .zip(ink.as_flattened());
        cells
            .filter(|&(cell, &inked)| (cell == '#') != inked)
            .count()
    };
    let mut guesses = BITMAPS.map(|(character, bitmap)| (wrong_cells(&bitmap), character));
    guesses.sort_unstable();
    if guesses[0].0 <= MOST_WRONG_CELLS && guesses[0].0 < guesses[1].0 {
        guesses[0].1
    } else {
        '?'
    }
}
