//! Making one picture out of others, as the window's menu and messages do.

use std::ops::Range;

use crate::{Image, SCREEN_UNITS};

/// In pixels. It must lie within the picture.
pub struct Rectangle {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Image {
    /// Its colour goes evenly from `top` to `bottom`.
    pub fn gradient(width: usize, height: usize, top: u32, bottom: u32) -> Self {
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            let colour = mix(top, bottom, (255 * y / height) as u8);
            pixels.resize((y + 1) * width, colour);
        }
        Image {
            width,
            height,
            pixels,
        }
    }

    pub fn fill(&mut self, area: &Rectangle, colour: u32) {
        for y in area.rows.clone() {
            self.row_mut(y, area).fill(colour);
        }
    }

    /// Where the two differ in size, their top left corners meet.
    pub fn paste(&mut self, area: &Rectangle, other: &Image) {
        for (y, source) in area.rows.clone().zip(other.pixels.chunks(other.width)) {
            let row = self.row_mut(y, area);
            let length = row.len().min(source.len());
            row[..length].copy_from_slice(&source[..length]);
        }
    }

    fn row_mut(&mut self, y: usize, area: &Rectangle) -> &mut [u32] {
        &mut self.pixels[y * self.width..][area.columns.clone()]
    }

    /// Takes on the colours of `inks` wherever a tube's picture is lit. All three have one size.
    pub fn stencil(&mut self, light: &Image, inks: &Image) {
        let sources = light.pixels.iter().zip(&inks.pixels);
        for (pixel, (light, &ink)) in self.pixels.iter_mut().zip(sources) {
            // Blue is the phosphor's strongest colour. Squaring thins the halo, in which small
            // letters would drown.
            let blue = light & 0xFF;
            let strength = (blue * (blue + 64) / 320) as u8;
            if strength > 0 {
                *pixel = mix(*pixel, ink, strength);
            }
        }
    }

    /// Darkens a band, which is given from its top to its bottom in units, and puts the same band
    /// of `letters` on it.
    pub fn lay_over(&mut self, band: [i32; 2], letters: &Image) {
        let [start, end] = band.map(|y| {
            let row = (0.5 - y as f32 / SCREEN_UNITS[1]) * self.height as f32;
            (row.round() as usize).min(self.height) * self.width
        });

        let eighth = |colour: u32| (colour >> 3) & 0x1F_1F_1F;
        let letters = &letters.pixels[start..end];
        for (pixel, &letter) in self.pixels[start..end].iter_mut().zip(letters) {
            *pixel = eighth(*pixel) + (letter - eighth(letter));
        }
    }

    /// Each pixel is the mean of four.
    pub fn halved(&self) -> Image {
        let width = self.width / 2;
        let height = self.height / 2;
        let quarter = |x: usize, y: usize| (self.pixels[y * self.width + x] >> 2) & 0x3F_3F_3F;
        let pair = |x: usize, y: usize| quarter(2 * x, y) + quarter(2 * x + 1, y);

        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            for x in 0..width {
                pixels.push(pair(x, 2 * y) + pair(x, 2 * y + 1));
            }
        }
        Image {
            width,
            height,
            pixels,
        }
    }
}

/// Goes from one colour to the other as `share` goes to 255.
fn mix(from: u32, to: u32, share: u8) -> u32 {
    let share = u32::from(share);
    let channels = |mask: u32| (((from & mask) * (256 - share) + (to & mask) * share) >> 8) & mask;
    channels(0xFF_00_FF) | channels(0x00_FF_00)
}
