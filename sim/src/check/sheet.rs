//! The sheet of `rotor check --sheet`: the worst picture for each cause, with a close-up.

use vectrex_display::{Image, Tube, lettering};
use vectrex_emulator::{Point, Stroke};
use vectrex_harness::check::Comparison;

const PANEL_HEIGHT: usize = 560;
const MOST_COLUMNS: usize = 4;
const MAGNIFICATION: i32 = 4;
/// In units, from the middle of the part that the close-up shows to its side.
const CLOSE_UP_REACH: [i32; 2] = [17_500 / MAGNIFICATION, 22_400 / MAGNIFICATION];

const IDEAL_COLOUR: u32 = 0x20_A0_FF;
const WITHIN_LIMIT_COLOUR: u32 = 0x60_E0_80;
const PAST_LIMIT_COLOUR: u32 = 0xFF_70_40;
const RULE_COLOUR: u32 = 0x40_40_40;

const LETTER_HEIGHT: f32 = 1000.0;
/// Captions have a strip of their own, under the picture.
const CAPTION_HEIGHT: usize = 64;
const CAPTION_LINES: [i32; 2] = [20_400, 18_400];

/// A column for each comparison: the whole screen above, and the worst place below.
pub fn draw(comparisons: &[Comparison]) -> Image {
    let mut tube = Tube::new(PANEL_HEIGHT);
    let shown = &comparisons[..comparisons.len().min(MOST_COLUMNS)];
    if shown.is_empty() {
        return caption(&mut tube, ["Nothing was drawn", ""], IDEAL_COLOUR);
    }

    let columns: Vec<Image> = shown.iter().map(|one| column(&mut tube, one)).collect();
    side_by_side(&columns)
}

fn column(tube: &mut Tube, comparison: &Comparison) -> Image {
    let Comparison {
        cause,
        millimetres,
        limit,
        console,
        ..
    } = *comparison;
    let colour = if millimetres > limit {
        PAST_LIMIT_COLOUR
    } else {
        WITHIN_LIMIT_COLOUR
    };

    let verdict = format!("{cause} {millimetres:.1} mm, limit {limit}");
    let source = format!("Console {console}");
    let parts = [
        caption(tube, [&verdict, &source], colour),
        whole_screen(tube, comparison, colour),
        caption(
            tube,
            ["Close-up", "Blue is the ideal picture"],
            IDEAL_COLOUR,
        ),
        close_up(tube, comparison),
    ];

    Image {
        width: parts[0].width,
        height: parts.iter().map(|part| part.height).sum(),
        pixels: parts.map(|part| part.pixels).concat(),
    }
}

/// With a frame round the part that the close-up shows.
fn whole_screen(tube: &mut Tube, comparison: &Comparison, colour: u32) -> Image {
    let mut image = tube.draw(&comparison.strokes).clone();

    let corners = [(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)].map(|(x, y)| Point {
        x: comparison.at.x + x * CLOSE_UP_REACH[0],
        y: comparison.at.y + y * CLOSE_UP_REACH[1],
    });
    for side in corners.windows(2) {
        image.mark(side[0], side[1], colour);
    }
    image
}

fn close_up(tube: &mut Tube, comparison: &Comparison) -> Image {
    let magnify = |point: Point| Point {
        x: (point.x - comparison.at.x) * MAGNIFICATION,
        y: (point.y - comparison.at.y) * MAGNIFICATION,
    };
    let magnified = comparison.strokes.iter().map(|&original| {
        let mut stroke = original;
        stroke.from = magnify(original.from);
        stroke.to = magnify(original.to);
        stroke.duration *= MAGNIFICATION as f32;
        stroke
    });

    let mut image = tube.draw(&magnified.collect::<Vec<Stroke>>()).clone();
    for stroke in &comparison.ideal {
        image.mark(magnify(stroke.from), magnify(stroke.to), IDEAL_COLOUR);
    }
    image
}

fn caption(tube: &mut Tube, lines: [&str; 2], colour: u32) -> Image {
    let mut image = tube.draw(&[]).clone();
    for (line, y) in lines.into_iter().zip(CAPTION_LINES) {
        for stroke in lettering(line, Point { x: 0, y }, 0.5, LETTER_HEIGHT, 127) {
            image.mark(stroke.from, stroke.to, colour);
        }
    }

    image.height = CAPTION_HEIGHT;
    image.pixels.truncate(image.width * CAPTION_HEIGHT);
    image.pixels[..image.width].fill(RULE_COLOUR);
    image
}

fn side_by_side(columns: &[Image]) -> Image {
    let height = columns[0].height;
    let mut pixels = Vec::new();
    for row in 0..height {
        for column in columns {
            pixels.extend(&column.pixels[row * column.width..][..column.width]);
            pixels.push(RULE_COLOUR);
        }
    }

    Image {
        width: pixels.len() / height,
        height,
        pixels,
    }
}
