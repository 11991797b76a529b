//! What the window shows: the tube at the window's size, between black borders.

use std::sync::Arc;

use vectrex_display::{HEIGHTS, Image, Look, Overlay, Rectangle, SCREEN_UNITS, Tube};
use vectrex_emulator::{FRAME_CYCLES, Point};
use vectrex_harness::Session;

use super::gallery::Scene;
use super::hud::HudPicture;
use crate::settings::Alignment;

/// macOS gives a window's size in points, and its screens have two pixels to each.
const DENSITY: usize = if cfg!(target_os = "macos") { 2 } else { 1 };
const DARK_MOVE: u32 = 0xC0_40_30;
const IN_TIME: u32 = 0x40_FF_60;
const LATE: u32 = 0xFF_30_20;
/// The frame budget's bar would fit into the picture this many times.
const BARS_IN_HEIGHT: usize = 220;
/// The sight round the beam, in units: how far its arms reach, and half their width.
const SIGHT: std::ops::Range<i32> = 350..1100;
const SIGHT_WIDTH: i32 = 50;

pub struct Screen {
    size: [usize; 2],
    buffer: Vec<u32>,
    tube: Tube,
    picture_height: usize,
    /// The one that the tube has.
    overlay: Option<Arc<Overlay>>,
    /// Messages have a tube of their own, so that no overlay hides them. It is drawn only when they
    /// change.
    message_tube: Tube,
    messages: HudPicture,
}

impl Screen {
    /// It has no pixels until it is [fitted](Self::fit_window).
    pub fn new() -> Self {
        Screen {
            size: [0, 0],
            buffer: Vec::new(),
            tube: Tube::new(0),
            picture_height: 0,
            overlay: None,
            message_tube: Tube::new(0),
            messages: HudPicture::default(),
        }
    }

    /// The width and the height, in pixels.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    pub fn pixels(&self) -> &[u32] {
        &self.buffer
    }

    pub fn picture_height(&self) -> usize {
        self.picture_height
    }

    /// The place on the tube of a place in the window.
    pub fn place_of(&self, [x, y]: [f32; 2]) -> Point {
        let [width, height] = self.size.map(|length| length as f32);
        let units_per_pixel = SCREEN_UNITS[1] / self.picture_height as f32;
        Point {
            x: ((x * DENSITY as f32 - width / 2.0) * units_per_pixel) as i32,
            y: ((height / 2.0 - y * DENSITY as f32) * units_per_pixel) as i32,
        }
    }

    /// `cycles` have passed since the last.
    pub fn draw_game(&mut self, scene: &Scene, cycles: u64) {
        if !scene.has_overlay(&self.overlay) {
            self.overlay = scene.overlay.clone();
            self.tube.set_overlay(self.overlay.as_deref());
        }
        self.tube.set_look(scene.look);
        self.tube.draw_after(cycles, &scene.strokes);
    }

    pub fn draw_menu(&mut self, painting: &Image) {
        self.tube.image().pixels.copy_from_slice(&painting.pixels);
    }

    pub fn draw_messages(&mut self, picture: HudPicture) {
        if picture != self.messages {
            self.message_tube.draw(&picture.strokes);
            self.messages = picture;
        }
        for &band in &self.messages.bands {
            self.tube.image().lay_over(band, self.message_tube.image());
        }
    }

    pub fn draw_budget(&mut self, session: &Session, alignment: Alignment) {
        show_budget(self.tube.image(), session, alignment);
    }

    /// A sight round the beam, which is green while that is lit. Off the screen it keeps to the edge.
    pub fn mark_beam(&mut self, beam: Point, is_lit: bool) {
        let [across, up] = SCREEN_UNITS.map(|units| units as i32 / 2 - SIGHT.start);
        let centre = [beam.x.clamp(-across, across), beam.y.clamp(-up, up)];
        let colour = if is_lit { IN_TIME } else { DARK_MOVE };

        for [right, above] in [[1, 0], [-1, 0], [0, 1], [0, -1]] {
            for aside in (-SIGHT_WIDTH..=SIGHT_WIDTH).step_by(10) {
                let [from, to] = [SIGHT.start, SIGHT.end].map(|reach| Point {
                    x: centre[0] + right * reach + above * aside,
                    y: centre[1] + above * reach + right * aside,
                });
                self.tube.image().mark(from, to, colour);
            }
        }
    }

    /// Puts what has been drawn between the borders.
    pub fn finish(&mut self) {
        let image = self.tube.image();
        let [width, height] = self.size;
        let left = (width - image.width) / 2;
        let top = (height - image.height) / 2;
        for (y, row) in (top..).zip(image.pixels.chunks_exact(image.width)) {
            self.buffer[y * width + left..][..image.width].copy_from_slice(row);
        }
    }

    pub fn fit_window(&mut self, (width, height): (usize, usize)) {
        let size = [width, height].map(|length| (length * DENSITY).max(*HEIGHTS.start()));
        if size == self.size {
            return;
        }
        self.size = size;
        self.buffer = vec![0; size[0] * size[1]];

        let height = Tube::height_within(size[0], size[1]);
        self.tube = Tube::new(height);
        self.picture_height = self.tube.image().height;
        self.overlay = None;

        let plain = Look {
            plain: true,
            ..Look::default()
        };
        self.message_tube = Tube::with(height, plain, None);
        self.messages = HudPicture::default();
    }
}

/// The beam's dark moves, and a bar along the top that reaches the right edge when the frame is
/// full.
fn show_budget(image: &mut Image, session: &Session, alignment: Alignment) {
    for dark in alignment.strokes(&session.console().picture().dark_moves) {
        image.mark(dark.from, dark.to, DARK_MOVE);
    }

    let used = session.frame().busy_cycles as f32 / FRAME_CYCLES as f32;
    let colour = if used > 1.0 { LATE } else { IN_TIME };
    let bar = Rectangle {
        columns: 0..(used.min(1.0) * image.width as f32) as usize,
        rows: 0..image.height.div_ceil(BARS_IN_HEIGHT),
    };
    image.fill(&bar, colour);
}
