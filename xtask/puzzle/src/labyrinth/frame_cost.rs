//! Whether the cartridge can draw a labyrinth 50 times a second.
//!
//! Sliding changes only where the tiles are, and taking a diamond only saves time, so a level's
//! busiest frame follows from its tiles at the start. The costs are upper bounds, which the game's
//! tests compare with the cartridge.

use vectrex_spec::FRAME_CYCLES;

use super::{DIAMOND, HOLE, Labyrinth, SIDE, SOLID, Tile, has_path};
use crate::advice::{Advice, AdviceKind};
use crate::navigation::Direction;

/// Input, sound, a slide, the player, the wall and the counts at their longest.
const ALL_BUT_THE_TILES: u64 = 11_600;
/// Zeroing the beam and moving it to a tile, with the C around that.
const PLACING: u64 = 420;
/// A line of a tile, or a dark move between two.
const VECTOR: u64 = 110;
/// Dimming the beam for a solid tile, and brightening it again.
const DIMMING: u64 = 60;
const DIAMOND_COST: u64 = 340;

impl Labyrinth {
    /// The most cycles that a frame of this level takes.
    pub fn frame_cost(&self) -> u64 {
        let mut cycles = ALL_BUT_THE_TILES;
        for row in self.tiles.chunks(SIDE).take(self.rows) {
            for &tile in &row[..self.columns] {
                cycles += tile_cost(tile);
            }
        }
        cycles
    }
}

fn tile_cost(tile: Tile) -> u64 {
    match tile {
        HOLE => 0,
        SOLID => PLACING + 4 * VECTOR + DIMMING,
        _ if tile & DIAMOND != 0 => tile_cost(tile & !DIAMOND) + DIAMOND_COST,
        paths => PLACING + vectors(paths) * VECTOR,
    }
}

/// Of a corridor's figure in `cart/labyrinth/labyrinth.art.toml`.
fn vectors(paths: Tile) -> u64 {
    let is_straight = Direction::ALL
        .into_iter()
        .all(|way| has_path(paths, way) == has_path(paths, way.opposite()));
    match paths.count_ones() {
        1 => 4,
        2 if is_straight => 4,
        2 => 6,
        3 => 8,
        _ => 12,
    }
}

pub(super) fn advice(level: &Labyrinth) -> Option<Advice> {
    let cycles = level.frame_cost();
    if cycles > FRAME_CYCLES {
        let message = format!(
            "drawing the level would take up to {cycles} of a frame's {FRAME_CYCLES} cycles, \
             so it would flicker; use fewer crossings and junctions, or make a tile solid"
        );
        return Some(Advice::new(AdviceKind::Busy, message));
    }
    None
}
