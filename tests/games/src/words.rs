//! Finding words in the stroke font anywhere on the screen, by where their ink lies.

use std::sync::LazyLock;

use vectrex_harness::Stroke;

type Point = [f64; 2];
type Line = [Point; 2];

const FONT: &str = include_str!("../../../cart/lib/font.art.toml");
const FONT_HEIGHT: f64 = 10.0;
/// In the emulator's units: the lines of one letter touch, and those of two do not.
const TOUCHING: f64 = 110.0;
/// In heights of a letter: how far ink may lie from the font's, and the widest gap within a word.
const MOST_ASTRAY: f64 = 0.09;
const WIDEST_GAP: f64 = 0.7;

static LETTERS: LazyLock<Vec<(char, Glyph)>> = LazyLock::new(|| {
    let font: toml::Table = FONT.parse().expect("the build has read it");
    let figures = font["letter"]["figures"].as_array().expect("it is a list");
    let glyphs = figures.iter().filter_map(|figure| figure.as_str());
    ('A'..='Z').zip(glyphs.map(Glyph::of_figure)).collect()
});

struct Glyph(Vec<Line>);

/// Each run of letters on one line. A letter that is not recognised ends a word.
pub fn words(strokes: &[Stroke]) -> Vec<String> {
    let mut letters: Vec<(char, Glyph)> = glyphs(strokes)
        .into_iter()
        .filter_map(|glyph| Some((glyph.letter()?, glyph)))
        .collect();
    letters.sort_by(|(_, a), (_, b)| a.span(0)[0].total_cmp(&b.span(0)[0]));

    let mut words: Vec<(String, Glyph)> = Vec::new();
    for (letter, glyph) in letters {
        match words.iter_mut().find(|(_, last)| glyph.follows(last)) {
            Some((word, last)) => {
                word.push(letter);
                *last = glyph;
            }
            None => words.push((letter.into(), glyph)),
        }
    }
    words.into_iter().map(|(word, _)| word).collect()
}

fn glyphs(strokes: &[Stroke]) -> Vec<Glyph> {
    let mut glyphs: Vec<Glyph> = Vec::new();

    // The BIOS's text is many strokes of a cycle or two.
    for stroke in strokes.iter().filter(|stroke| stroke.duration > 8.0) {
        let line = [stroke.from, stroke.to].map(|end| [end.x, end.y].map(f64::from));
        let mut joined = Glyph(vec![line]);
        let touches = |glyph: &mut Glyph| {
            let new = Glyph(vec![line]);
            let ends = glyph.0.as_flattened();
            let middle = [0, 1].map(|axis| f64::midpoint(line[0][axis], line[1][axis]));
            [line[0], middle, line[1]]
                .iter()
                .any(|&point| glyph.distance(point) < TOUCHING)
                || ends.iter().any(|&end| new.distance(end) < TOUCHING)
        };
        for glyph in glyphs.extract_if(.., touches) {
            joined.0.extend(glyph.0);
        }
        glyphs.push(joined);
    }
    glyphs
}

impl Glyph {
    fn of_figure(figure: &str) -> Self {
        let point = |text: &str| {
            let (x, y) = text.split_once(',').expect("the build has read it");
            [x, y].map(|part| part.parse::<f64>().expect("and this") / FONT_HEIGHT)
        };

        let mut lines = Vec::new();
        for stroke in figure.split('/') {
            let points: Vec<Point> = stroke.split_whitespace().map(point).collect();
            lines.extend(points.windows(2).map(|pair| [pair[0], pair[1]]));
        }
        Self(lines).normalised()
    }

    /// The least and the greatest x, or y.
    fn span(&self, axis: usize) -> [f64; 2] {
        let values = self.0.as_flattened().iter().map(|point| point[axis]);
        values.fold([f64::MAX, f64::MIN], |[least, most], value| {
            [least.min(value), most.max(value)]
        })
    }

    /// One unit high, with its bottom left corner at the origin.
    fn normalised(&self) -> Self {
        let [left, _] = self.span(0);
        let [bottom, top] = self.span(1);
        let place = |[x, y]: Point| [x - left, y - bottom].map(|part| part / (top - bottom));
        Self(self.0.iter().map(|line| line.map(place)).collect())
    }

    fn distance(&self, [x, y]: Point) -> f64 {
        let to_line = |&[[from_x, from_y], [to_x, to_y]]: &Line| {
            let (run, rise) = (to_x - from_x, to_y - from_y);
            let along = ((x - from_x) * run + (y - from_y) * rise) / (run * run + rise * rise);
            let along = if along.is_nan() {
                0.0
            } else {
                along.clamp(0.0, 1.0)
            };
            (from_x + along * run - x).hypot(from_y + along * rise - y)
        };
        self.0.iter().map(to_line).fold(f64::MAX, f64::min)
    }

    /// Whether points all along each line lie on the other's ink.
    fn lies_on(&self, other: &Self) -> bool {
        self.0.iter().all(|&[from, to]| {
            (0..=8).all(|eighths| {
                let share = f64::from(eighths) / 8.0;
                let point = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share);
                other.distance(point) < MOST_ASTRAY
            })
        })
    }

    fn letter(&self) -> Option<char> {
        let shape = self.normalised();
        let is_alike = |(_, glyph): &&(char, Self)| shape.lies_on(glyph) && glyph.lies_on(&shape);
        LETTERS.iter().find(is_alike).map(|&(letter, _)| letter)
    }

    fn follows(&self, last: &Self) -> bool {
        let [bottom, top] = self.span(1);
        let [last_bottom, last_top] = last.span(1);
        let height = top - bottom;
        let gap = self.span(0)[0] - last.span(0)[1];
        (bottom - last_bottom).abs().max((top - last_top).abs()) < MOST_ASTRAY * height
            && gap < WIDEST_GAP * height
    }
}
