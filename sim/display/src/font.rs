//! A stroke font of capitals, digits and punctuation, for overlays and the window's own messages.

use vectrex_emulator::{Point, Stroke};

const HEIGHT: f32 = 6.0;
const WIDTH: f32 = 4.0;
const PITCH: f32 = 5.6;
/// The beam's, in units a cycle.
const SPEED: f32 = 100.0;

/// Lines through points on a grid, each a digit for x (0-4) and one for y (0-6, up).
fn glyph(character: char) -> &'static str {
    match character.to_ascii_uppercase() {
        // Letters.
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

        // Digits.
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

        // Punctuation.
        ' ' => "",
        '.' => "2021",
        ',' => "2110",
        ':' => "2122 2425",
        ';' => "2110 2324",
        '!' => "2622 2120",
        '\'' | '`' => "2624",
        '"' => "1614 3634",
        '-' => "1333",
        '_' => "0040",

        // Signs and brackets.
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
        '@' => "34141232344245361605011040",
        '^' => "142634",
        '~' => "03143243",
        '{' => "36252413222130",
        '}' => "16252433222110",

        // A question mark.
        _ => "05163645442322 2120",
    }
}

/// A mark over or under a letter.
struct Accent {
    /// The mark as a character of its own, which follows its letter in decomposed text.
    combining: char,
    /// The capitals that have it built in.
    letters: &'static str,
    /// As in [`glyph`]. Below the baseline, y goes on as ASCII does: `/` is -1 and `.` is -2.
    lines: &'static str,
}

#[rustfmt::skip]
const ACCENTS: &[Accent] = &[
    Accent { combining: '\u{300}', letters: "ÀÈÌÒÙ", lines: "1928" },
    Accent { combining: '\u{301}', letters: "ÁĆÉÍĹŃÓŔŚÚÝŹ", lines: "2839" },
    Accent { combining: '\u{302}', letters: "ÂĈÊĜĤÎĴÔŜÛŴŶ", lines: "182938" },
    Accent { combining: '\u{303}', letters: "ÃĨÑÕŨ", lines: "08193849" },
    Accent { combining: '\u{304}', letters: "ĀĒĪŌŪ", lines: "1838" },
    Accent { combining: '\u{306}', letters: "ĂĔĞĬŎŬ", lines: "09183849" },
    Accent { combining: '\u{307}', letters: "ĊĖĠİŻ", lines: "2829" },
    Accent { combining: '\u{308}', letters: "ÄËÏÖÜŸ", lines: "1819 3839" },
    Accent { combining: '\u{30A}', letters: "ÅŮ", lines: "2718293827" },
    Accent { combining: '\u{30B}', letters: "ŐŰ", lines: "1829 3849" },
    Accent { combining: '\u{30C}', letters: "ČĎĚĽŇŘŠŤŽ", lines: "192839" },
    Accent { combining: '\u{327}', letters: "ÇĢĶĻŅŞȘŢȚ", lines: "202/1." },
    Accent { combining: '\u{328}', letters: "ĄĘĮŲ", lines: "403/4." },
    Accent { combining: '\u{337}', letters: "Ł", lines: "0224" },
    Accent { combining: '\u{338}', letters: "Ø", lines: "0046" },
];

/// One column of text.
struct Letter {
    glyph: &'static str,
    accent: &'static str,
}

#[cfg(not(target_family = "wasm"))]
fn in_ascii(character: char) -> &'static str {
    deunicode::deunicode_char(character).unwrap_or("?")
}

/// The table of spellings would be half of the player's page. A page decomposes its text instead,
/// which keeps accented letters, but not other scripts.
#[cfg(target_family = "wasm")]
fn in_ascii(character: char) -> String {
    match character {
        '\u{300}'..='\u{36F}' => String::new(),
        plain if plain.is_ascii() => plain.into(),
        _ => "?".into(),
    }
}

/// `text` in the font's own characters. Others are spelt with those, as SS for ß and 1/2 for ½.
fn spell(text: &str) -> Vec<Letter> {
    let mut letters = Vec::new();
    for character in text.chars().flat_map(char::to_uppercase) {
        let plain = in_ascii(character);
        letters.extend(plain.chars().map(|plain| Letter {
            glyph: glyph(plain),
            accent: "",
        }));

        let accent = ACCENTS
            .iter()
            .find(|accent| accent.combining == character || accent.letters.contains(character));
        if let (Some(accent), Some(letter)) = (accent, letters.last_mut()) {
            letter.accent = accent.lines;
        }
    }
    letters
}

/// The width of `text`, as a multiple of its height.
pub fn width(text: &str) -> f32 {
    ((spell(text).len() as f32 - 1.0) * PITCH + WIDTH).max(0.0) / HEIGHT
}

/// The lines of `text` at a height of 1, from the left end of its baseline, with y up.
pub fn polylines(text: &str) -> Vec<Vec<[f32; 2]>> {
    let coordinate = |digit: u8| f32::from(digit) - f32::from(b'0');
    let mut polylines = Vec::new();
    for (column, Letter { glyph, accent }) in spell(text).iter().enumerate() {
        let left = column as f32 * PITCH;
        let place = |&[x, y]: &[u8; 2]| [(left + coordinate(x)) / HEIGHT, coordinate(y) / HEIGHT];
        for line in glyph.split_whitespace().chain(accent.split_whitespace()) {
            let (points, _) = line.as_bytes().as_chunks();
            polylines.push(points.iter().map(place).collect());
        }
    }
    polylines
}

/// `text` as strokes for the tube, `height` units high. `anchor` is 0 to start at `at`, and 0.5 to
/// be centred there.
pub fn lettering(text: &str, at: Point, anchor: f32, height: f32, intensity: u8) -> Vec<Stroke> {
    let left = anchor * width(text);
    let place = |[x, y]: [f32; 2]| Point {
        x: at.x + ((x - left) * height) as i32,
        y: at.y + (y * height) as i32,
    };

    let mut strokes = Vec::new();
    for line in polylines(text) {
        for &[from, to] in line.array_windows() {
            let length = (to[0] - from[0]).hypot(to[1] - from[1]) * height;
            strokes.push(Stroke::new(
                place(from),
                place(to),
                intensity,
                length / SPEED,
            ));
        }
    }
    strokes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_latin_letter_or_sign_is_a_question_mark() {
        for character in (' '..='~').chain('\u{C0}'..='\u{17F}') {
            let letters = spell(&character.to_string());
            let is_question = letters.iter().any(|letter| letter.glyph == glyph('?'));
            assert_eq!(is_question, character == '?', "{character}");
        }
    }

    #[test]
    fn an_accent_is_drawn_over_its_letter_however_it_was_typed() {
        let (plain, accented) = (polylines("CAFE"), polylines("Café"));
        let (letters, accent) = accented.split_at(plain.len());
        assert_eq!(letters, plain);
        assert!(accent[0].iter().all(|&[x, y]| x > width("CAF") && y > 1.0));
        assert_eq!(polylines("Cafe\u{301}"), accented);
    }

    #[test]
    fn other_characters_are_spelt_out() {
        assert_eq!(polylines("Maße ’½’"), polylines("MASSE '1/2'"));
    }
}
