//! How much of a labyrinth the cartridge can draw 50 times a second.
//!
//! Sliding changes only where the tiles are, and taking a diamond only saves time, so a level's
//! busiest frame follows from its tiles at the start. The costs are upper bounds, which the game's
//! tests compare with the cartridge.

use vectrex_spec::FRAME_CYCLES;

use super::{DIAMOND, HOLE, Labyrinth, SIDE, SOLID, Tile};
use crate::advice::{Advice, AdviceKind};
use crate::navigation::Direction;

/// Input, sound, a move, the player, the wall and its arrow.
const ESSENTIALS: u64 = 9_150;
/// Placing and lighting a room, and each of its strokes, lit or dark.
const ROOM_BEGUN: u64 = 440;
const ROOM_STROKE: u64 = 82;
/// With only its two braces.
const BARE_CRATE: u64 = 770;
/// A diamond's first stroke, and each further one.
const DIAMOND_BEGUN: u64 = 120;
const DIAMOND_STROKE: u64 = 68;
/// The chevrons, which show the tiles that can slide, are drawn in whatever time is left. With this
/// much more than the bound, only a frame with a move can lack it.
const STEADY_CHEVRONS: u64 = 500;

/// Each adds one thing to the one before. `cart/labyrinth/view.c` has the same list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// A diamond is a single stroke, and a crate is only its braces.
    Bare,
    /// A diamond has three strokes, and a crate has its sides and one brace.
    Triangles,
    Diamonds,
    /// Without this, the count of slides is drawn only if time is left.
    Count,
    /// A crate's second brace, and time for the chevrons.
    Braces,
    Par,
    ExitSign,
    /// The word before the count of slides.
    Label,
}

impl Detail {
    pub const ALL: [Self; 8] = [
        Self::Bare,
        Self::Triangles,
        Self::Diamonds,
        Self::Count,
        Self::Braces,
        Self::Par,
        Self::ExitSign,
        Self::Label,
    ];
}

impl Labyrinth {
    /// The most that fits a frame. Every level fits when it is bare.
    pub fn detail(&self) -> Detail {
        let fits = |&detail: &Detail| self.frame_cost(detail) <= FRAME_CYCLES;
        Detail::ALL.into_iter().rfind(fits).unwrap_or(Detail::Bare)
    }

    /// The most cycles that a frame of this level takes.
    pub fn frame_cost(&self, detail: Detail) -> u64 {
        let shown = Detail::ALL.into_iter().filter(|&part| part <= detail);
        shown.map(|part| self.cost_of(part)).sum()
    }

    fn cost_of(&self, part: Detail) -> u64 {
        let crates = self.tiles_in_use().filter(|&tile| tile == SOLID).count() as u64;
        match part {
            Detail::Bare => ESSENTIALS + self.tiles_in_use().map(bare_cost).sum::<u64>(),
            Detail::Triangles => 2 * DIAMOND_STROKE * self.diamonds() as u64 + 180 * crates,
            Detail::Diamonds => DIAMOND_STROKE * self.diamonds() as u64,
            Detail::Count => 1_600,
            Detail::Braces => 240 * crates + STEADY_CHEVRONS,
            Detail::Par => match self.par {
                None | Some(..10) => 1_850,
                Some(10..20) => 2_100,
                Some(20..) => 2_900,
            },
            Detail::ExitSign => 1_350,
            Detail::Label => 2_300,
        }
    }

    fn tiles_in_use(&self) -> impl Iterator<Item = Tile> {
        let rows = self.tiles.chunks(SIDE).take(self.rows);
        rows.flat_map(|row| &row[..self.columns]).copied()
    }
}

fn bare_cost(tile: Tile) -> u64 {
    match tile {
        HOLE => 0,
        SOLID => BARE_CRATE,
        _ if tile & DIAMOND != 0 => bare_cost(tile & !DIAMOND) + DIAMOND_BEGUN,
        paths => ROOM_BEGUN + ROOM_STROKE * strokes(paths),
    }
}

/// Of a room's figure in `cart/labyrinth/labyrinth.art.toml`. The way from the top wall to the
/// diamond takes two.
fn strokes(paths: Tile) -> u64 {
    let has_only_a_top_door = paths == 1 << Direction::Up as u8;
    8 + u64::from(paths.count_ones()) + u64::from(has_only_a_top_door)
}

pub(super) fn advice(level: &Labyrinth) -> Option<Advice> {
    let loss = match level.detail() {
        Detail::Bare | Detail::Triangles => {
            "draws its diamonds with fewer strokes, hides par, and shows the count of slides and \
             the tiles that can slide only when it has time"
        }
        Detail::Diamonds => {
            "hides par, and shows the count of slides and the tiles that can slide only when it \
             has time"
        }
        Detail::Count => "hides par, and shows the tiles that can slide only when it has time",
        Detail::Braces => "hides par",
        Detail::Par | Detail::ExitSign | Detail::Label => return None,
    };
    let message = format!(
        "to draw this level 50 times a second, the cartridge {loss}; use fewer tiles, or fewer \
         crossings and junctions"
    );
    Some(Advice::new(AdviceKind::Busy, message))
}
