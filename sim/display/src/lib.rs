//! From the beam's strokes to pixels. Internal to Rotor: its items may change in any release.
//!
//! A [`Tube`] tessellates each stroke with lyon, lights the phosphor under it, adds glow, and shows
//! the result through an [`Overlay`]. It knows nothing of the CPU, of windows or of files.
//!
//! ```
//! use vectrex_display::Tube;
//! use vectrex_emulator::{Point, Stroke};
//!
//! let line = Stroke::new(Point { x: -8000, y: 0 }, Point { x: 8000, y: 0 }, 127, 255.0);
//! let mut tube = Tube::new(600);
//! let image = tube.draw(&[line]);
//! assert!(image.brightness_at(Point { x: 0, y: 0 }) > 200);
//! assert!(image.brightness_at(Point { x: 0, y: 4000 }) < 10);
//! ```

mod animation;
mod compose;
mod font;
mod glow;
mod image;
mod imager;
mod overlay;
mod phosphor;
mod scan;
mod svg;
mod tube;

pub use animation::{Animation, Patch};
pub use compose::Rectangle;
pub use font::{lettering, polylines, width as text_width};
pub use image::{Image, is_screenshot};
pub use imager::ImagerView;
pub use overlay::{
    Artwork, Bitmap, Figures, Layer, Overlay, OverlayError, Shape, Sheet, TINT_PER_OPACITY,
    add_polyline,
};
pub use svg::strokes_to_svg;
pub use tube::{Look, Tube};

/// The size of an overlay, and so the shape of the screen.
pub const SHEET_MM: [f32; 2] = [163.0, 209.0];
/// How much of the beam's range the screen shows, in units. Consoles vary: this fits the original
/// overlays.
pub const SCREEN_UNITS: [f32; 2] = [35_000.0, 35_000.0 * SHEET_MM[1] / SHEET_MM[0]];
/// How many of those units make a millimetre of an overlay.
pub const UNITS_PER_MM: f32 = SCREEN_UNITS[0] / SHEET_MM[0];
/// The heights, in pixels, that a [`Tube`] can have.
pub const HEIGHTS: std::ops::RangeInclusive<usize> = 16..=4320;
