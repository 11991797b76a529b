//! What the beam drew.

use serde::{Deserialize, Serialize};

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
        }
    }
}

/// One redraw of the screen.
///
/// The hardware has no video frame. A picture ends when the program restarts its frame timer (timer
/// 2), as `Wait_Recal` does; for a program that has not done so in 0.1 s, one ends every 30,000
/// cycles.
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
