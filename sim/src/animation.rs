//! From pictures to a small GIF: each frame holds only the pixels that have visibly changed, in a
//! palette of its own.

use std::collections::HashMap;
use std::io::{BufWriter, Write};

use anyhow::{Result, ensure};
use vectrex_display::{Image, Tube};
use vectrex_emulator::Stroke;

/// A smaller change in every colour channel is not worth its bytes.
const VISIBLE: u8 = 6;
/// One index is kept for "unchanged".
const MOST_COLOURS: usize = 255;

/// Each picture comes with its time in hundredths of a second.
pub fn encode(
    mut tube: Tube,
    pictures: impl IntoIterator<Item = (Vec<Stroke>, u16)>,
    file: impl Write,
) -> Result<()> {
    let blank = tube.draw(&[]).clone();
    let mut encoder = gif::Encoder::new(
        BufWriter::new(file),
        blank.width as u16,
        blank.height as u16,
        &[],
    )?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut shown = vec![None; blank.pixels.len()];
    for (strokes, delay) in pictures {
        encoder.write_frame(&gif::Frame {
            delay,
            ..changes(tube.draw(&strokes), &blank, &mut shown)
        })?;
    }
    ensure!(
        shown[0].is_some(),
        "the recording is shorter than one picture"
    );
    Ok(encoder.into_inner()?.flush()?)
}

fn difference(first: u32, second: u32) -> u8 {
    first
        .to_be_bytes()
        .iter()
        .zip(second.to_be_bytes())
        .map(|(a, b)| a.abs_diff(b))
        .max()
        .unwrap_or(0)
}

/// The frame that takes the viewer from what is `shown` to `image`.
fn changes(image: &Image, blank: &Image, shown: &mut [Option<u32>]) -> gif::Frame<'static> {
    let mut changed = Vec::new();
    for (index, ((&colour, &background), shown)) in image
        .pixels
        .iter()
        .zip(&blank.pixels)
        .zip(shown)
        .enumerate()
    {
        // Faint glow is left out, and the background is always restored exactly, or moving things
        // would leave trails.
        let colour = if difference(colour, background) < VISIBLE / 2 {
            background
        } else {
            colour
        };
        if shown.is_none_or(|old| {
            old != colour && (colour == background || difference(old, colour) >= VISIBLE)
        }) {
            *shown = Some(colour);
            changed.push(([index % image.width, index / image.width], colour));
        }
    }
    let [(left, width), (top, height)] = [0, 1].map(|axis| {
        let places = || changed.iter().map(|(at, _)| at[axis]);
        let (least, most) = places().min().zip(places().max()).unwrap_or_default();
        (least, most + 1 - least)
    });
    let (palette, indices) = quantise(changed.iter().map(|(_, colour)| *colour));
    let unchanged = palette.len() as u8;
    let mut buffer = vec![unchanged; width * height];
    changed
        .iter()
        .for_each(|([x, y], colour)| buffer[(y - top) * width + x - left] = indices[colour]);
    gif::Frame {
        left: left as u16,
        top: top as u16,
        width: width as u16,
        height: height as u16,
        transparent: Some(unchanged),
        palette: Some(
            palette
                .iter()
                .chain(&[0])
                .flat_map(|colour| [16, 8, 0].map(|shift| (colour >> shift) as u8))
                .collect(),
        ),
        buffer: buffer.into(),
        ..gif::Frame::default()
    }
}

/// A palette, and each colour's index in it. The commonest colours go in first and exactly: the
/// usual quantisers shift them a little, which shows as blotches on a flat background.
fn quantise(pixels: impl Iterator<Item = u32>) -> (Vec<u32>, HashMap<u32, u8>) {
    let mut counts = HashMap::new();
    pixels.for_each(|colour| *counts.entry(colour).or_insert(0u32) += 1);
    let mut colours: Vec<u32> = counts.keys().copied().collect();
    colours.sort_unstable_by_key(|colour| (std::cmp::Reverse(counts[colour]), *colour));
    // None if the colours do not fit when those within `tolerance` of each other share an entry.
    let attempt = |tolerance: u8| {
        let (mut palette, mut indices) = (Vec::new(), HashMap::new());
        for &colour in &colours {
            let common = palette.len() < 32 && counts[&colour] > 200;
            let tolerance = if common { 0 } else { tolerance };
            let index = palette
                .iter()
                .position(|&other| difference(colour, other) <= tolerance)
                .unwrap_or_else(|| {
                    palette.push(colour);
                    palette.len() - 1
                });
            indices.insert(
                colour,
                u8::try_from(index).ok().filter(|_| index < MOST_COLOURS)?,
            );
        }
        Some((palette, indices))
    };
    [3, 5, 8, 12, 20, 40, 80]
        .into_iter()
        .find_map(attempt)
        .expect("few colours are all that far apart")
}
