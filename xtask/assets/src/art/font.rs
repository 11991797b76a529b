//! The stroke font, for words that are compiled into figures.

use super::strokes::{self, Stroke};

/// In the font's own units, as `cart/lib/font.art.toml` has them.
const HEIGHT: f64 = 10.0;
const WIDTH: f64 = 6.0;
const PITCH: f64 = 9.0;
/// On each side of the one letter that is a bare stroke.
const KERNING_OF_I: f64 = 2.0;
/// Before hanging words, as the BIOS leaves before its text.
const INDENT: f64 = 4.0;
/// A space is narrower than a letter.
const SPACE: f64 = 6.0;

/// The font's sets, and the characters that their figures stand for.
const SETS: [(&str, &str); 3] = [
    ("letter", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    ("digit", "0123456789:"),
    ("plus_sign", "+"),
];

#[derive(Default)]
pub struct Font {
    glyphs: Vec<(char, Vec<Stroke>)>,
}

impl Font {
    pub fn parse(text: &str) -> Result<Self, String> {
        let sets = super::parse_sets(text)?;
        let mut glyphs = Vec::new();
        for (name, characters) in SETS {
            let set = sets.get(name).ok_or(format!("[{name}] is missing"))?;
            let figures = set.figure.iter().chain(&set.figures);
            for (character, figure) in characters.chars().zip(figures) {
                glyphs.push((character, strokes::parse(figure)?));
            }
        }
        Ok(Self { glyphs })
    }

    /// One unit high. The origin is the middle of its foot, or if it hangs its top left corner.
    pub(super) fn write(&self, text: &str, is_hanging: bool) -> Result<Vec<Stroke>, String> {
        let mut strokes = Vec::new();
        let mut left = 0.0;
        for character in text.chars() {
            if character == ' ' {
                left += SPACE;
                continue;
            }
            let kerning = if character == 'I' { KERNING_OF_I } else { 0.0 };
            left -= kerning;
            for stroke in self.glyph(character)? {
                let moved = stroke.iter().map(|&[y, x]| [y, x + left]);
                strokes.push(Stroke::from_iter(moved));
            }
            left += PITCH - kerning;
        }

        strokes::check_points(strokes.iter().map(Vec::len).sum())?;

        let middle = (left - PITCH + WIDTH) / 2.0;
        let [origin_y, origin_x] = if is_hanging {
            [HEIGHT, -INDENT]
        } else {
            [0.0, middle]
        };
        for [y, x] in strokes.iter_mut().flatten() {
            *y = (*y - origin_y) / HEIGHT;
            *x = (*x - origin_x) / HEIGHT;
        }
        Ok(strokes)
    }

    fn glyph(&self, character: char) -> Result<&[Stroke], String> {
        match self.glyphs.iter().find(|(known, _)| *known == character) {
            Some((_, strokes)) => Ok(strokes),
            None => Err(format!(
                "the stroke font has no {character:?}, only capitals, digits, : and +"
            )),
        }
    }
}
