//! A stroke font of capitals, digits and punctuation, for overlays and the window's own messages.

use vectrex_emulator::{Point, Stroke};

const HEIGHT: f32 = 6.0;
const WIDTH: f32 = 4.0;
const PITCH: f32 = 5.6;

/// Lines through points on a grid, each a digit for x (0-4) and one for y (0-6, up).
fn glyph(character: char) -> &'static str {
    match character.to_ascii_uppercase() {
        ' ' => "",
        'A' => "0004264440 0242",
        'B' => "00063645443342413000 0333",
        'C' => "4536160501103041",
        'D' => "00063645413000",
        'E' => "46060040 0333",
        'F' => "460600 0333",
        'G' => "45361605011030414323",
        'H' => "0006 4046 0343",
        'I' => "1636 2620 1030",
        'J' => "4641301001",
        'K' => "0006 461340 0313",
        'L' => "060040",
        'M' => "0006234640",
        'N' => "00064046",
        'O' => "100105163645413010",
        'P' => "00063645443303",
        'Q' => "100105163645413010 2240",
        'R' => "00063645443303 2340",
        'S' => "453616050413334241301001",
        'T' => "0646 2620",
        'U' => "060110304146",
        'V' => "062046",
        'W' => "0610233046",
        'X' => "0046 0640",
        'Y' => "062346 2320",
        'Z' => "06460040",
        '0' => "100105163645413010 1234",
        '1' => "152620 1030",
        '2' => "0516364544010040",
        '3' => "05163645443323 334241301001",
        '4' => "30360242",
        '5' => "460604344341301001",
        '6' => "36160501103041423303",
        '7' => "064610",
        '8' => "13040516364544331302011030414233",
        '9' => "10304145361605041343",
        '.' => "2021",
        ',' => "2110",
        ':' => "2122 2425",
        ';' => "2110 2324",
        '!' => "2622 2120",
        '\'' | '`' => "2624",
        '"' => "1614 3634",
        '-' => "1333",
        '_' => "0040",
        '+' => "0343 2125",
        '=' => "0242 0444",
        '*' => "0343 1135 1531",
        '/' => "1036",
        '\\' => "1630",
        '|' => "2026",
        '(' => "36242230",
        ')' => "16242210",
        '[' => "36161030",
        ']' => "16363010",
        '<' => "351331",
        '>' => "153311",
        '%' => "0046 0515 3141",
        '$' => "45150413334231 0131 2026",
        '&' => "4004152534011020 2042",
        '#' => "1016 3036 0242 0444",
        _ => "05163645442322 2120",
    }
}

/// The width of `text`, as a multiple of its height.
pub(crate) fn width(text: &str) -> f32 {
    ((text.chars().count() as f32 - 1.0) * PITCH + WIDTH).max(0.0) / HEIGHT
}

/// The lines of `text` at a height of 1, from the left end of its baseline, with y up.
pub(crate) fn polylines(text: &str) -> impl Iterator<Item = Vec<[f32; 2]>> {
    text.chars().enumerate().flat_map(|(column, character)| {
        let place = move |&[x, y]: &[u8; 2]| {
            [
                (column as f32 * PITCH + f32::from(x - b'0')) / HEIGHT,
                f32::from(y - b'0') / HEIGHT,
            ]
        };
        glyph(character)
            .split_whitespace()
            .map(move |line| line.as_bytes().as_chunks().0.iter().map(place).collect())
    })
}

/// `text` as strokes for the tube, `height` units high. `anchor` is 0 to start at `at`, and 0.5 to
/// be centred there.
pub fn lettering(text: &str, at: Point, anchor: f32, height: f32, intensity: u8) -> Vec<Stroke> {
    let left = anchor * width(text);
    let place = |[x, y]: [f32; 2]| Point {
        x: at.x + ((x - left) * height) as i32,
        y: at.y + (y * height) as i32,
    };
    let stroke = |ends: &[[f32; 2]]| {
        let length = (ends[1][0] - ends[0][0]).hypot(ends[1][1] - ends[0][1]) * height;
        Stroke::new(place(ends[0]), place(ends[1]), intensity, length / 100.0)
    };
    polylines(text)
        .flat_map(|line| line.windows(2).map(stroke).collect::<Vec<_>>())
        .collect()
}
