//! Overlays: the printed plastic sheets that give the screen its colour.

mod bitmap;
mod description;
mod figures;
mod layer;
mod shape;
mod sheet;
mod surplus;
mod work;

pub use bitmap::Bitmap;
pub use figures::Figures;
pub use layer::Layer;
pub use shape::{Shape, add_polyline};
pub use sheet::Sheet;

/// Red, green and blue, each already multiplied by the opacity, then the opacity. All are from 0 to
/// 1.
type Ink = [f32; 4];

/// Ink tints the beam this many times as strongly as its opacity.
pub const TINT_PER_OPACITY: f32 = 2.5;

/// Why a file is not an overlay.
#[derive(Debug, thiserror::Error)]
pub enum OverlayError {
    #[error("not a readable PNG")]
    Png(#[from] png::DecodingError),
    #[error("{0} x {1} pixels is more than the limit of 64 million")]
    TooLarge(u32, u32),
    #[error("{0}")]
    Toml(String),
    #[error("the overlay has format {0}, and this release reads only formats 1 and 2")]
    Format(u32),
    #[error("shape {0}: {1}")]
    Shape(usize, String),
}

impl From<toml::de::Error> for OverlayError {
    fn from(error: toml::de::Error) -> Self {
        OverlayError::Toml(rotor_wording::reworded(error))
    }
}

/// An overlay that covers the whole screen, at any size.
pub struct Overlay(Artwork);

/// What an overlay is made of.
pub enum Artwork {
    Bitmap(Bitmap),
    Sheet(Sheet),
}

impl From<Sheet> for Overlay {
    fn from(sheet: Sheet) -> Self {
        Overlay(Artwork::Sheet(sheet))
    }
}

impl Overlay {
    /// As [`from_png`](Self::from_png), for a front end that has a decoder of its own. None unless
    /// the pixels make whole rows.
    pub fn from_rgba(width: usize, pixels: &[[u8; 4]]) -> Option<Self> {
        if pixels.is_empty() || !pixels.len().is_multiple_of(width) {
            return None;
        }
        let bitmap = Bitmap::new([width, pixels.len() / width], pixels.into());
        Some(Overlay(Artwork::Bitmap(bitmap)))
    }

    /// Takes a PNG of any size and kind. One with no transparency at all is taken as a coloured
    /// film.
    pub fn from_png(bytes: &[u8]) -> Result<Self, OverlayError> {
        Ok(Overlay(Artwork::Bitmap(Bitmap::decode(bytes)?)))
    }

    pub fn artwork(&self) -> &Artwork {
        &self.0
    }

    /// The colour, as 0xRRGGBB, that a white beam has through each pixel, row by row.
    pub fn tints(&self, size: [usize; 2]) -> Vec<u32> {
        self.filter(size).passed
    }

    pub(crate) fn filter(&self, size: [usize; 2]) -> Filter {
        let inks = match &self.0 {
            Artwork::Bitmap(bitmap) => bitmap.resample(size),
            Artwork::Sheet(sheet) => sheet.print(size),
        };

        // Most of an overlay is long runs of one ink.
        let mut passed = Vec::with_capacity(inks.len());
        let mut reflected = Vec::with_capacity(inks.len());
        for run in inks.chunk_by(|ink, next| ink == next) {
            let (through, back) = optics(run[0]);
            passed.extend(std::iter::repeat_n(through, run.len()));
            reflected.extend(std::iter::repeat_n(back, run.len()));
        }
        Filter {
            width: size[0],
            passed,
            reflected,
        }
    }
}

/// The colour that an ink lets through from the tube, and the colour that it shows by the light of
/// the room. Thin ink tints the beam strongly and shows only faintly; solid ink hides the beam.
fn optics([red, green, blue, opacity]: Ink) -> (u32, u32) {
    let strongest = red.max(green).max(blue).max(1e-4);
    let (tinting, hiding) = (
        (TINT_PER_OPACITY * opacity).min(1.0),
        (opacity * opacity) * (opacity * opacity),
    );
    let reflect = |ink: f32| ink * (0.4 + 0.6 * opacity * opacity);
    let pass = |ink: f32| {
        (1.0 - tinting * (1.0 - ink / strongest)) * (1.0 - hiding) * (1.0 - reflect(ink))
    };
    let pack = |colour: [f32; 3]| {
        colour.iter().fold(0, |packed, value| {
            (packed << 8) | u32::from((value * 255.0 + 0.5) as u8)
        })
    };
    (
        pack([red, green, blue].map(pass)),
        pack([red, green, blue].map(reflect)),
    )
}

/// An overlay at the size of one tube.
pub(crate) struct Filter {
    width: usize,
    passed: Vec<u32>,
    reflected: Vec<u32>,
}

impl Filter {
    pub fn apply(&self, y: usize, pixels: &mut [u32]) {
        let [passed, reflected] = [&self.passed, &self.reflected]
            .map(|plane| bytemuck::cast_slice(&plane[y * self.width..]));
        for ((light, &passed), &reflected) in bytemuck::cast_slice_mut::<u32, u8>(pixels)
            .iter_mut()
            .zip(passed)
            .zip(reflected)
        {
            *light = filter(*light, passed, reflected);
        }
    }
}

#[inline]
fn filter(light: u8, passed: u8, reflected: u8) -> u8 {
    reflected.saturating_add((u16::from(light).wrapping_mul(passed.into()) >> 8) as u8)
}
