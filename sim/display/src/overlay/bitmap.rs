//! Overlays that come as PNG files.

use png::Transformations;

use super::{Ink, OverlayError};

const MOST_PIXELS: u64 = 64_000_000;
/// A longer side is thinned as it is read. It still has several pixels for each of any screen's,
/// and stretching takes time for each of them in each row of the screen.
const LONGEST_SIDE: usize = 32_768;
/// The opacity given to a picture that has none of its own, and would otherwise hide the game.
const FILM: u8 = 110;

/// A decoded PNG.
#[derive(Clone)]
pub struct Bitmap {
    pub size: [usize; 2],
    /// Red, green, blue and opacity, row by row.
    pub pixels: Vec<[u8; 4]>,
}

impl Bitmap {
    pub(super) fn decode(bytes: &[u8]) -> Result<Self, OverlayError> {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
        decoder.set_transformations(Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let (width, height) = reader.info().size();
        let length = reader
            .output_buffer_size()
            .filter(|_| u64::from(width) * u64::from(height) <= MOST_PIXELS);
        let mut buffer = vec![0; length.ok_or(OverlayError::TooLarge(width, height))?];
        let frame = reader.next_frame(&mut buffer)?;
        let rgba = |pixel: &[u8]| match *pixel {
            [grey] => [grey, grey, grey, 255],
            [grey, alpha] => [grey, grey, grey, alpha],
            _ => [
                pixel[0],
                pixel[1],
                pixel[2],
                pixel.get(3).copied().unwrap_or(255),
            ],
        };

        let size = [frame.width as usize, frame.height as usize];
        let [across, down] = size.map(|side| side.div_ceil(LONGEST_SIDE));
        let mut pixels = Vec::new();
        let rows = buffer[..frame.buffer_size()].chunks_exact(frame.line_size);
        for row in rows.step_by(down) {
            let row = row.chunks_exact(frame.color_type.samples());
            pixels.extend(row.step_by(across).map(rgba));
        }
        let size = [size[0].div_ceil(across), size[1].div_ceil(down)];
        Ok(Bitmap::new(size, pixels))
    }

    pub(super) fn new(size: [usize; 2], mut pixels: Vec<[u8; 4]>) -> Self {
        if pixels.iter().all(|pixel| pixel[3] == 255) {
            pixels.iter_mut().for_each(|pixel| pixel[3] = FILM);
        }
        Bitmap { size, pixels }
    }

    /// Stretches the picture over the screen, with a tent filter as wide as the larger of the two
    /// kinds of pixel.
    pub(super) fn resample(&self, size: [usize; 2]) -> Vec<Ink> {
        let [across, down] = [0, 1].map(|axis| taps(self.size[axis], size[axis]));
        let mut inks = Vec::with_capacity(size[0] * size[1]);
        for rows in &down {
            let column =
                |x: usize| weighted(rows, |y| premultiply(self.pixels[y * self.size[0] + x]));
            let row: Vec<Ink> = (0..self.size[0]).map(column).collect();
            inks.extend(across.iter().map(|columns| weighted(columns, |x| row[x])));
        }
        inks
    }
}

fn premultiply(pixel: [u8; 4]) -> Ink {
    let [red, green, blue, alpha] = pixel.map(|value| f32::from(value) / 255.0);
    [red * alpha, green * alpha, blue * alpha, alpha]
}

fn weighted(taps: &[(usize, f32)], ink_at: impl Fn(usize) -> Ink) -> Ink {
    taps.iter().fold([0.0; 4], |sum, &(at, weight)| {
        let ink = ink_at(at);
        std::array::from_fn(|channel| sum[channel] + weight * ink[channel])
    })
}

/// For each pixel of the target, the source's pixels and their weights.
fn taps(source: usize, target: usize) -> Vec<Vec<(usize, f32)>> {
    let step = source as f32 / target as f32;
    let reach = step.max(1.0);
    let around = |centre: f32| {
        let weight = move |at: usize| (reach - (at as f32 + 0.5 - centre).abs()).max(0.0);
        let span = (centre - reach) as usize..source.min((centre + reach) as usize + 1);
        let total: f32 = span.clone().map(weight).sum();
        span.map(|at| (at, weight(at) / total)).collect()
    };
    (0..target)
        .map(|pixel| around((pixel as f32 + 0.5) * step))
        .collect()
}
