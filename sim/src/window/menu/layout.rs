//! What a page is made of. Lengths are millimetres on an overlay, from its top left corner.

use vectrex_display::{SHEET_MM, UNITS_PER_MM};
use vectrex_emulator::Point;

use super::Choice;

pub const MARGIN: f32 = 8.0;
pub const INNER_WIDTH: f32 = SHEET_MM[0] - 2.0 * MARGIN;
pub const HEADER_HEIGHT: f32 = 27.0;
pub const FOOTER_TOP: f32 = 190.0;
pub const ROW_HEIGHT: f32 = 10.0;
/// Between a row's edge and its letters.
pub const PADDING: f32 = 3.5;
pub const SMALL_PADDING: f32 = 2.0;
/// For the mouse.
pub const BACK_BUTTON: Area = Area::new(SHEET_MM[0] - MARGIN - 24.0, 10.0, 24.0, 9.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub x: f32,
    pub y: f32,
}

impl From<Point> for Spot {
    fn from(point: Point) -> Self {
        Spot {
            x: SHEET_MM[0] / 2.0 + point.x as f32 / UNITS_PER_MM,
            y: SHEET_MM[1] / 2.0 - point.y as f32 / UNITS_PER_MM,
        }
    }
}

impl From<Spot> for Point {
    fn from(spot: Spot) -> Self {
        Point {
            x: ((spot.x - SHEET_MM[0] / 2.0) * UNITS_PER_MM) as i32,
            y: ((SHEET_MM[1] / 2.0 - spot.y) * UNITS_PER_MM) as i32,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub const fn new(left: f32, top: f32, width: f32, height: f32) -> Self {
        Area {
            left,
            top,
            width,
            height,
        }
    }

    /// One with the shape of the screen.
    pub const fn screen(left: f32, top: f32, width: f32) -> Self {
        Area::new(left, top, width, width * SHEET_MM[1] / SHEET_MM[0])
    }

    pub fn right(self) -> f32 {
        self.left + self.width
    }

    pub fn bottom(self) -> f32 {
        self.top + self.height
    }

    pub fn centre(self) -> Spot {
        Spot {
            x: self.left + self.width / 2.0,
            y: self.top + self.height / 2.0,
        }
    }

    pub fn contains(self, spot: Spot) -> bool {
        (self.left..self.right()).contains(&spot.x) && (self.top..self.bottom()).contains(&spot.y)
    }

    pub fn lowered(self, by: f32) -> Self {
        Area {
            top: self.top + by,
            ..self
        }
    }

    pub fn grown(self, by: f32) -> Self {
        Area::new(
            self.left - by,
            self.top - by,
            self.width + 2.0 * by,
            self.height + 2.0 * by,
        )
    }

    /// Where a row shows a level or an amount, between two arrows.
    pub fn gauge(self) -> Self {
        Area::new(self.right() - 30.0, self.top, 22.0, self.height)
    }
}

/// A screen that the program draws for the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Picture {
    Playing,
    /// An index into the bundled games.
    Game(usize),
    Slot(u8),
}

/// What is at the right of a row.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    None,
    /// An arrow: the row leads to another page.
    More,
    Switch(bool),
    /// One of a few, which follow each other round.
    Word(&'static str),
    /// From 0 to 1.
    Level(f32),
    Amount(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Face {
    Row(Value),
    /// A row in small print, with this at its right.
    Line(String),
    /// A picture, or an empty frame, with the label under it.
    Card(Option<Picture>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub area: Area,
    pub label: String,
    pub face: Face,
    /// None if it cannot be chosen at present.
    pub choice: Option<Choice>,
    /// Shown at the foot of the page while the item is selected.
    pub note: String,
}

#[derive(Default)]
pub struct Page {
    pub title: String,
    /// Small print, under the title.
    pub remark: String,
    /// Where the game that is being played is shown, and its caption.
    pub preview: Option<(Area, String)>,
    /// Each from the middle of its left end.
    pub headings: Vec<(Spot, &'static str)>,
    pub items: Vec<Item>,
    pub first_selected: usize,
    /// How many are in sight at once, if the items are a list that scrolls.
    pub visible_rows: Option<usize>,
}
