//! From a sketch to pixels. A tube draws the lines and the letters, and they are coloured
//! afterwards, as by an overlay.

use vectrex_display::{Image, Rectangle, SHEET_MM, Tube};

use super::Menu;
use super::layout::{Area, Picture};
use super::sketch::Sketch;

const GROUND_TOP: u32 = 0x0C_16_30;
const GROUND_BOTTOM: u32 = 0x04_07_12;
const INK: u32 = 0xE4_F0_FF;

/// Keeps the last painting until the menu looks different.
#[derive(Default)]
pub struct Painter {
    tube: Option<Tube>,
    last: Option<(Sketch, Image)>,
}

impl Painter {
    /// For when one of the pictures has changed.
    pub fn forget(&mut self) {
        self.last = None;
    }

    /// `picture` draws a screen of a given height, if it is ready.
    pub fn paint(
        &mut self,
        menu: &Menu,
        height: usize,
        picture: impl FnMut(Picture, usize) -> Option<Image>,
    ) -> &Image {
        let sketch = Sketch::of(menu);
        self.tube.take_if(|tube| tube.image().height != height);
        self.last
            .take_if(|(last, painting)| *last != sketch || painting.height != height);

        let (_, painting) = self.last.get_or_insert_with(|| {
            let tube = self.tube.get_or_insert_with(|| Tube::new(height));
            let painting = sketch.paint(tube, picture);
            (sketch, painting)
        });
        painting
    }
}

impl Sketch {
    fn paint(
        &self,
        tube: &mut Tube,
        mut picture: impl FnMut(Picture, usize) -> Option<Image>,
    ) -> Image {
        let light = tube.draw(&self.strokes);
        let Image { width, height, .. } = *light;

        let mut painting = Image::gradient(width, height, GROUND_TOP, GROUND_BOTTOM);
        for &(area, colour) in &self.grounds {
            painting.fill(&pixels_of(area, light), colour);
        }

        let mut inks = Image::gradient(width, height, INK, INK);
        for &(area, colour) in &self.inks {
            inks.fill(&pixels_of(area, light), colour);
        }
        painting.stencil(light, &inks);

        for &(area, which) in &self.pictures {
            let place = pixels_of(area, light);
            if let Some(image) = picture(which, place.rows.len()) {
                painting.paste(&place, &image);
            }
        }
        painting
    }
}

fn pixels_of(area: Area, screen: &Image) -> Rectangle {
    let scale = screen.height as f32 / SHEET_MM[1];
    let span = |from: f32, to: f32, most: usize| {
        let pixel = |mm: f32| ((mm * scale).round() as usize).min(most);
        pixel(from)..pixel(to)
    };
    Rectangle {
        columns: span(area.left, area.right(), screen.width),
        rows: span(area.top, area.bottom(), screen.height),
    }
}
