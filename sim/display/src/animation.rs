//! From pictures to the frames of a small GIF: each holds only the pixels that have visibly changed,
//! in a palette of its own.

use std::cmp::Reverse;

use crate::Image;

/// A smaller change in every colour channel is not worth its bytes.
const VISIBLE: u8 = 6;
/// One index is kept for "unchanged".
const MOST_COLOURS: usize = 255;
/// How far apart colours may be and still share an entry. Each is tried until the palette fits.
const TOLERANCES: [u8; 7] = [3, 5, 8, 12, 20, 40, 80];
/// Up to this many colours are kept exactly, if they have more than this many pixels.
const MOST_EXACT: usize = 32;
const COMMON: usize = 200;

/// What the viewer has been shown so far.
pub struct Animation {
    blank: Image,
    shown: Vec<Option<u32>>,
}

/// A rectangle to lay over the last frame.
pub struct Patch {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
    /// Red, green and blue for each index.
    pub palette: Vec<u8>,
    pub indices: Vec<u8>,
    /// The index of a pixel that stays as it was.
    pub unchanged: u8,
}

struct Change {
    x: usize,
    y: usize,
    colour: u32,
}

impl Animation {
    /// `blank` is the screen with nothing drawn on it.
    pub fn new(blank: Image) -> Self {
        let shown = vec![None; blank.pixels.len()];
        Animation { blank, shown }
    }

    /// The frame that takes the viewer to `image`.
    pub fn patch_to(&mut self, image: &Image) -> Patch {
        let changes = self.show(image);
        let [left, width] = extent(&changes, |change| change.x);
        let [top, height] = extent(&changes, |change| change.y);

        let palette = Palette::of(&changes);
        let unchanged = palette.entries.len() as u8;
        let mut indices = vec![unchanged; width * height];
        for Change { x, y, colour } in changes {
            indices[(y - top) * width + x - left] = palette.index_of(colour);
        }

        let mut bytes = Vec::new();
        for colour in palette.entries.iter().chain(&[0]) {
            bytes.extend(&colour.to_be_bytes()[1..]);
        }
        Patch {
            left,
            top,
            width,
            height,
            palette: bytes,
            indices,
            unchanged,
        }
    }

    fn show(&mut self, image: &Image) -> Vec<Change> {
        let mut changes = Vec::new();
        for (index, shown) in self.shown.iter_mut().enumerate() {
            // Faint glow is left out, and the background is always restored exactly, or moving
            // things would leave trails.
            let background = self.blank.pixels[index];
            let mut colour = image.pixels[index];
            if difference(colour, background) < VISIBLE / 2 {
                colour = background;
            }
            let is_worth_showing = |old: u32| {
                old != colour && (colour == background || difference(old, colour) >= VISIBLE)
            };

            if shown.is_none_or(is_worth_showing) {
                *shown = Some(colour);
                let x = index % image.width;
                let y = index / image.width;
                changes.push(Change { x, y, colour });
            }
        }
        changes
    }
}

/// Where the changes start along one axis, and their length. With none, that is one pixel.
fn extent(changes: &[Change], place: fn(&Change) -> usize) -> [usize; 2] {
    let least = changes.iter().map(place).min().unwrap_or(0);
    let most = changes.iter().map(place).max().unwrap_or(0);
    [least, most + 1 - least]
}

/// In the channel that differs most.
fn difference(first: u32, second: u32) -> u8 {
    let channel = |shift: u32| ((first >> shift) as u8).abs_diff((second >> shift) as u8);
    channel(16).max(channel(8)).max(channel(0))
}

/// The commonest colours go in first and exactly: the usual quantisers shift them a little, which
/// shows as blotches on a flat background.
struct Palette {
    entries: Vec<u32>,
    /// Each colour of the frame with the entry that stands for it, in order of the colours.
    indices: Vec<(u32, u8)>,
}

impl Palette {
    fn of(changes: &[Change]) -> Self {
        let mut pixels: Vec<u32> = changes.iter().map(|change| change.colour).collect();
        pixels.sort_unstable();
        let mut by_count: Vec<&[u32]> = pixels.chunk_by(u32::eq).collect();
        by_count.sort_unstable_by_key(|alike| (Reverse(alike.len()), alike[0]));

        let attempt = |tolerance| Palette::within(tolerance, &by_count);
        let fitting = TOLERANCES.into_iter().find_map(attempt);
        fitting.expect("few colours are all that far apart")
    }

    /// `by_count` has the pixels of each colour, the commonest first. None if they do not fit.
    fn within(tolerance: u8, by_count: &[&[u32]]) -> Option<Self> {
        let mut entries: Vec<u32> = Vec::new();
        let mut indices = Vec::new();
        for alike in by_count {
            let colour = alike[0];
            let is_exact = entries.len() < MOST_EXACT && alike.len() > COMMON;
            let tolerance = if is_exact { 0 } else { tolerance };

            let is_near = |&entry: &u32| difference(colour, entry) <= tolerance;
            let index = entries.iter().position(is_near).unwrap_or(entries.len());
            if index == MOST_COLOURS {
                return None;
            }
            if index == entries.len() {
                entries.push(colour);
            }
            indices.push((colour, index as u8));
        }

        indices.sort_unstable();
        Some(Palette { entries, indices })
    }

    fn index_of(&self, colour: u32) -> u8 {
        let place = self.indices.partition_point(|&(other, _)| other < colour);
        let (_, index) = self.indices[place];
        index
    }
}
