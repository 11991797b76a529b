//! What the window shows: the tube at the window's size, between black borders.

use vectrex_display::{Image, Look, Overlay, SCREEN_UNITS, Tube};
use vectrex_emulator::{FRAME_CYCLES, Point};
use vectrex_harness::Session;

use super::hud::{Hud, HudPicture};

/// macOS gives a window's size in points, and its screens have two pixels to each.
const DENSITY: usize = if cfg!(target_os = "macos") { 2 } else { 1 };
const DARK_MOVE: u32 = 0xC0_40_30;
const IN_TIME: u32 = 0x40_FF_60;
const LATE: u32 = 0xFF_30_20;

pub struct Screen {
    size: [usize; 2],
    buffer: Vec<u32>,
    tube: Tube,
    /// Whether the tube has the overlay, or None if that must be seen to.
    overlay_fitted: Option<bool>,
    /// Messages have a tube of their own, so that no overlay hides them. It is drawn only when they
    /// change.
    messages: (Tube, HudPicture),
}

impl Screen {
    pub fn new(height: usize) -> Self {
        let mut tube = Tube::new(height);
        Screen {
            size: [tube.image().width, height],
            buffer: Vec::new(),
            tube,
            overlay_fitted: None,
            messages: (Tube::new(0), HudPicture::default()),
        }
    }

    /// The width and the height, in pixels.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    pub fn pixels(&self) -> &[u32] {
        &self.buffer
    }

    pub fn overlay_changed(&mut self) {
        self.overlay_fitted = None;
    }

    pub fn draw(
        &mut self,
        session: &Session,
        cycles: u64,
        look: Look,
        overlay: Option<&Overlay>,
        hud: &Hud,
    ) {
        if self.overlay_fitted.replace(overlay.is_some()) != Some(overlay.is_some()) {
            self.tube.set_overlay(overlay);
        }
        self.tube.set_look(look);
        let image = self.tube.draw_after(cycles, session.strokes());

        let (picture, (message_tube, drawn)) = (hud.picture(session), &mut self.messages);
        if picture != *drawn {
            message_tube.draw(&picture.strokes);
            *drawn = picture;
        }
        drawn
            .bands
            .iter()
            .for_each(|&band| lay_over(image, message_tube.image(), band));
        if hud.budget && !hud.shows_help() {
            show_budget(image, session);
        }

        let [width, height] = self.size;
        let (left, top) = ((width - image.width) / 2, (height - image.height) / 2);
        for (row, pixels) in self
            .buffer
            .chunks_exact_mut(width)
            .skip(top)
            .zip(image.pixels.chunks_exact(image.width))
        {
            row[left..left + image.width].copy_from_slice(pixels);
        }
    }

    pub fn fit_window(&mut self, (width, height): (usize, usize)) {
        let size =
            [width, height].map(|length| (length * DENSITY).max(*vectrex_display::HEIGHTS.start()));
        if std::mem::replace(&mut self.size, size) != size || self.buffer.is_empty() {
            let height = Tube::height_within(size[0], size[1]);
            self.buffer = vec![0; size[0] * size[1]];
            (self.tube, self.overlay_fitted) = (Tube::new(height), None);
            self.messages = (
                Tube::with(
                    height,
                    Look {
                        plain: true,
                        ..Look::default()
                    },
                    None,
                ),
                HudPicture::default(),
            );
        }
    }
}

/// Darkens a band of the picture, and puts the messages on it.
fn lay_over(image: &mut Image, messages: &Image, band: [i32; 2]) {
    let row = |y: i32| ((0.5 - y as f32 / SCREEN_UNITS[1]) * image.height as f32).round() as usize;
    let [start, end] = band.map(|y| row(y).min(image.height) * image.width);
    for (pixel, &letter) in image.pixels[start..end]
        .iter_mut()
        .zip(&messages.pixels[start..end])
    {
        *pixel = ((*pixel >> 3) & 0x1F_1F_1F) + (letter - ((letter >> 3) & 0x1F_1F_1F));
    }
}

/// The beam's dark moves, and a bar along the top that reaches the right edge when the frame is
/// full.
fn show_budget(image: &mut Image, session: &Session) {
    for dark in &session.console().picture().dark_moves {
        image.mark(dark.from, dark.to, DARK_MOVE);
    }
    let used = session.frame().busy_cycles as f32 / FRAME_CYCLES as f32;
    let [left, right] = [0.0, used.min(1.0)].map(|part| ((part - 0.5) * SCREEN_UNITS[0]) as i32);
    for y in (0..200)
        .step_by(8)
        .map(|depth| SCREEN_UNITS[1] as i32 / 2 - depth)
    {
        image.mark(
            Point { x: left, y },
            Point { x: right, y },
            if used > 1.0 { LATE } else { IN_TIME },
        );
    }
}
