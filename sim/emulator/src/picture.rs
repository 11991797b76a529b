//! What the beam drew.

use serde::{Deserialize, Serialize};

use crate::Filter;

/// A place on the tube, in units: one step of the DAC for one cycle. The origin is the centre; y is
/// up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "x and y")]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// A straight run of the beam at one speed and intensity. A curve is several strokes; a dot has
/// `from == to`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stroke {
    /// Where it starts.
    pub from: Point,
    /// Where it ends.
    pub to: Point,
    /// 1 to 127, or 0 for a dark move.
    pub intensity: u8,
    /// Cycles spent moving. A slower stroke deposits more light.
    pub duration: f32,
    /// Cycles spent lit and at rest at `from`, which makes a vertex brighter. All of a dot's time
    /// is here.
    pub rest_before: f32,
    /// Cycles spent lit and at rest at `to`.
    pub rest_after: f32,
    /// None unless a 3D imager is plugged in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub filter: Option<Filter>,
}

impl Stroke {
    /// A line with no rests.
    pub fn new(from: Point, to: Point, intensity: u8, duration: f32) -> Self {
        Stroke {
            from,
            to,
            intensity,
            duration,
            rest_before: 0.0,
            rest_after: 0.0,
            filter: None,
        }
    }

    /// From its nearest point, in units.
    #[doc(hidden)]
    pub fn distance_to(&self, place: Point) -> f32 {
        let from_start = |point: Point| {
            let x = point.x as f32 - self.from.x as f32;
            let y = point.y as f32 - self.from.y as f32;
            (x, y)
        };
        let (x, y) = from_start(place);
        let (across, up) = from_start(self.to);

        let length_squared = (across * across + up * up).max(1.0);
        let share = ((x * across + y * up) / length_squared).clamp(0.0, 1.0);
        (x - share * across).hypot(y - share * up)
    }
}

/// One redraw of the screen.
///
/// The hardware has no video frame. A picture ends when the program restarts its frame timer (timer
/// 2), as `Wait_Recal` does; for a program that has not done so in 0.1 s, one ends every 30,000
/// cycles. With a 3D imager, a picture is one turn of its disc.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Picture {
    /// How many pictures have ended since power-on, this one included.
    pub number: u64,
    /// The cycle at which it began.
    pub start: u64,
    /// The cycle at which it ended.
    pub end: u64,
    /// The lit strokes, in drawing order.
    pub strokes: Vec<Stroke>,
    /// The moves between them, under [`Drawing::WithDarkMoves`].
    pub dark_moves: Vec<Stroke>,
}

/// How much of the beam's path is kept. A program cannot tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Drawing {
    /// Nothing, which is faster. After turning drawing on again, positions are right from the next
    /// zeroing.
    Off,
    /// Lit strokes.
    #[default]
    Lit,
    /// Lit strokes and dark moves.
    WithDarkMoves,
}
