//! The window itself: the tube at the window's size, between black borders.

use anyhow::{Context, Result, anyhow};
use minifb::{ScaleMode, Window, WindowOptions};
use vectrex_display::{Image, Look, Overlay, SCREEN_UNITS, Tube};
use vectrex_emulator::{FRAME_CYCLES, Point};
use vectrex_harness::Session;

use super::controls::KeyListener;
use super::hud::{Hud, Layout};

/// macOS gives a window's size in points, and its screens have two pixels to each.
const DENSITY: usize = if cfg!(target_os = "macos") { 2 } else { 1 };
const DARK_MOVE: u32 = 0xC0_40_30;
const IN_TIME: u32 = 0x40_FF_60;
const LATE: u32 = 0xFF_30_20;

pub struct Screen {
    window: Window,
    focused: bool,
    size: [usize; 2],
    buffer: Vec<u32>,
    tube: Tube,
    /// Whether the tube has the overlay, or None if that must be seen to.
    overlay_fitted: Option<bool>,
    /// Messages have a tube of their own, so that no overlay hides them. It is drawn only when they
    /// change.
    messages: (Tube, Layout),
}

impl Screen {
    pub fn open(height: usize, keys: KeyListener) -> Result<Self> {
        let mut tube = Tube::new(height);
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::Stretch,
            ..WindowOptions::default()
        };
        let mut window = Window::new("Rotor", tube.image().width, height, options).map_err(|error| {
            anyhow!("cannot open a window ({error}). With no display, use `rotor run`, as in `rotor run rotor --frames 500 --png rotor.png`")
        })?;
        window.set_target_fps(0);
        window.set_input_callback(Box::new(keys));
        let messages = (Tube::new(0), Layout::default());
        Ok(Screen {
            window,
            focused: false,
            size: [0; 2],
            buffer: Vec::new(),
            tube,
            overlay_fitted: None,
            messages,
        })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    /// Takes the window's events, and says whether it has gained or lost the focus. Which of the
    /// two cannot be told: on macOS, minifb 0.29 has them the wrong way round.
    pub fn poll(&mut self) -> bool {
        self.window.update();
        let focused = self.window.is_active();
        std::mem::replace(&mut self.focused, focused) != focused
    }

    pub fn new_game(&mut self, title: &str) {
        self.window
            .set_title(&format!("{} - Rotor", title.replace(char::is_control, "")));
        self.overlay_fitted = None;
    }

    pub fn show(
        &mut self,
        session: &Session,
        cycles: u64,
        look: Look,
        overlay: Option<&Overlay>,
        hud: &Hud,
    ) -> Result<()> {
        self.follow_window();
        if self.overlay_fitted.replace(overlay.is_some()) != Some(overlay.is_some()) {
            self.tube.set_overlay(overlay);
        }
        self.tube.set_look(look);
        let image = self.tube.draw_after(cycles, session.strokes());

        let (layout, (message_tube, drawn)) = (hud.layout(session), &mut self.messages);
        if layout != *drawn {
            message_tube.draw(&layout.strokes);
            *drawn = layout;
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
        self.window
            .update_with_buffer(&self.buffer, width, height)
            .context("cannot draw in the window")
    }

    fn follow_window(&mut self) {
        let (width, height) = self.window.get_size();
        let size =
            [width, height].map(|length| (length * DENSITY).max(*vectrex_display::HEIGHTS.start()));
        if std::mem::replace(&mut self.size, size) != size {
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
                Layout::default(),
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
