//! Overlays made of shapes, which are sharp at any size and can be printed.

use std::ops::Range;

use super::{Figures, Ink, Layer, OverlayError, description, surplus, work};
use crate::SHEET_MM;
use crate::scan::scan;

/// Samples to a pixel, each way: a bit of a `u16` each.
const SAMPLES: usize = 4;
/// The outline to cut: corners of radius 10, and a finger notch 23 wide and 12 deep.
const CUT: &str = "M10 0H70V.5a11.5 11.5 0 0 0 23 0V0H153a10 10 0 0 1 10 10V199a10 10 0 0 1-10 \
                   10H10a10 10 0 0 1-10-10V10A10 10 0 0 1 10 0Z";

/// An overlay described in TOML.
pub struct Sheet {
    layers: Vec<Layer>,
    figures: Figures,
    warnings: Vec<String>,
}

impl Sheet {
    pub fn from_toml(text: &str) -> Result<Self, OverlayError> {
        let (layers, figures) = description::parse(text)?;
        Ok(Sheet {
            layers,
            figures,
            warnings: surplus::warnings(text)?,
        })
    }

    /// Refuses a sheet that would take too long to draw. A user's file needs this, and a bundled
    /// one does not.
    pub fn check_work(&self) -> Result<(), OverlayError> {
        if work::is_too_much(&self.layers) {
            return Err(OverlayError::Toml(work::TOO_MUCH.into()));
        }
        Ok(())
    }

    /// From the bottom up.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The colours and figures that it names, such as the game's logo.
    pub fn figures(&self) -> &Figures {
        &self.figures
    }

    /// What the description has that was ignored, and so is hardly what its author meant.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// At true size, with a line to cut along. Letters are paths, so no font is needed.
    pub fn to_svg(&self) -> String {
        let [width, height] = SHEET_MM;
        let paths: String = self.layers.iter().map(Layer::to_svg).collect();
        let size = format!(r#"width="{width}mm" height="{height}mm""#);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}">
<g stroke-linecap="round" stroke-linejoin="round" fill-rule="evenodd">
{paths}</g>
<path id="cut" d="{CUT}" fill="none" stroke="gray" stroke-width="0.2"/>
</svg>
"#
        )
    }

    /// The ink of each pixel.
    pub(super) fn print(&self, size: [usize; 2]) -> Vec<Ink> {
        let mut inks = vec![[0.0; 4]; size[0] * size[1]];
        let mut stencil = Stencil::new(size);
        for layer in &self.layers {
            stencil.cut(layer);
            stencil.print(layer, &mut inks);
        }
        inks
    }
}

/// The samples that one layer covers. They are marked before any is inked, so that a layer is no
/// darker where it crosses itself.
struct Stencil {
    size: [usize; 2],
    covered: Vec<u16>,
    /// Most layers are small, so only the box round each is inked.
    columns: Range<usize>,
    rows: Range<usize>,
}

impl Stencil {
    fn new(size: [usize; 2]) -> Self {
        Stencil {
            size,
            covered: vec![0; size[0] * size[1]],
            columns: 0..0,
            rows: 0..0,
        }
    }

    fn cut(&mut self, layer: &Layer) {
        // Inside out, so that the first run sets all four sides.
        let [width, height] = self.size;
        self.columns = width..0;
        self.rows = height..0;

        let samples = [width * SAMPLES, height * SAMPLES];
        scan(&layer.tessellate(samples), samples, |row, columns| {
            self.cover(row, columns);
        });
    }

    /// The row and the columns are counted in samples.
    fn cover(&mut self, row: usize, columns: Range<usize>) {
        const WHOLE_ROW: u16 = (1 << SAMPLES) - 1;

        let y = row / SAMPLES;
        let first = columns.start / SAMPLES;
        let last = (columns.end - 1) / SAMPLES;
        self.rows = self.rows.start.min(y)..self.rows.end.max(y + 1);
        self.columns = self.columns.start.min(first)..self.columns.end.max(last + 1);

        let pixels = &mut self.covered[y * self.size[0] + first..];
        for (x, covered) in (first..=last).zip(pixels) {
            let mut bits = WHOLE_ROW;
            if x == first {
                bits &= WHOLE_ROW << (columns.start % SAMPLES);
            }
            if x == last {
                bits &= WHOLE_ROW >> (SAMPLES - 1 - (columns.end - 1) % SAMPLES);
            }
            *covered |= bits << (row % SAMPLES * SAMPLES);
        }
    }

    /// This leaves the stencil blank.
    fn print(&mut self, layer: &Layer, inks: &mut [Ink]) {
        let channels = layer.colour.to_be_bytes();
        let [_, red, green, blue] = channels.map(|value| f32::from(value) / 255.0);

        for y in self.rows.clone() {
            let start = y * self.size[0];
            let touched = start + self.columns.start..start + self.columns.end;
            let pixels = inks[touched.clone()]
                .iter_mut()
                .zip(&mut self.covered[touched]);
            for (ink, covered) in pixels.filter(|(_, covered)| **covered != 0) {
                let samples = std::mem::take(covered).count_ones();
                let opacity = layer.opacity * samples as f32 / u16::BITS as f32;
                for (old, new) in ink.iter_mut().zip([red, green, blue, 1.0]) {
                    *old += (new - *old) * opacity;
                }
            }
        }
    }
}
