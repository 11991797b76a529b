//! A labyrinth's picture for a contact sheet, as the cartridge draws it at the start.

use super::{DIAMOND, HOLE, Labyrinth, SIDE, SOLID, has_path};
use crate::navigation::Direction;

/// From one tile to the next. The shapes below are drawn about a tile's middle, with y down.
const PITCH: i32 = 50;
/// From the middle of a tile at the edge to the outer wall.
const WALL_REACH: i32 = 28;
const SOLID_TILE: &str = "M-22-22H22V22H-22ZL22 22M22-22L-22 22";
const DIAMOND_SHAPE: &str = "M0-9L7 0L0 9L-7 0Z";
const PLAYER: &str = "M-6 14L0 4L6 14M0 4V-6M-8-2H8M0-6a4 4 0 1 0-.1 0";
/// These are for the top side, and are turned for the others.
const CLOSED_SIDE: &str = "M-22-22H22";
const OPEN_SIDE: &str = "M-22-22H-10M10-22H22";
const GAP: &str = "M-14-28H14";
const ARROW: &str = "M0-27V-42M-6-35L0-42L6-35";

const WALLS: &str = "#5bd";
const DULL: &str = "#467";
const GOLD: &str = "#fd6";
const BACKGROUND: &str = "#0b1016";

impl Labyrinth {
    /// SVG elements about the origin, within 120 of it.
    pub(crate) fn picture(&self) -> String {
        let width = PITCH * (self.columns as i32 - 1) + 2 * WALL_REACH;
        let height = PITCH * (self.rows as i32 - 1) + 2 * WALL_REACH;
        let wall = format!("M{} {}h{width}v{height}h-{width}Z", -width / 2, -height / 2);

        let mut picture = path(&wall, DULL, Direction::Up);
        for row in 0..self.rows {
            for column in 0..self.columns {
                let x = PITCH * column as i32 + WALL_REACH - width / 2;
                let y = PITCH * row as i32 + WALL_REACH - height / 2;
                let cell = self.cell_picture(row * SIDE + column);
                picture += &format!("<g transform=\"translate({x} {y})\">{cell}</g>");
            }
        }
        format!("<g fill=\"none\" stroke-width=\"2\" stroke-linecap=\"round\">{picture}</g>")
    }

    fn cell_picture(&self, cell: usize) -> String {
        let tile = self.tiles[cell];
        let mut picture = String::new();

        if tile == SOLID {
            picture += &path(SOLID_TILE, DULL, Direction::Up);
        } else if tile != HOLE {
            for way in Direction::ALL {
                let is_open = has_path(tile, way);
                picture += &path(if is_open { OPEN_SIDE } else { CLOSED_SIDE }, WALLS, way);
            }
        }

        if tile & DIAMOND != 0 {
            picture += &path(DIAMOND_SHAPE, GOLD, Direction::Up);
        }
        if cell == self.start {
            picture += &path(PLAYER, "#fff", Direction::Up);
        }

        let (exit_cell, exit_way) = self.exit;
        if cell == exit_cell {
            let gap = path(GAP, BACKGROUND, exit_way);
            picture += &format!("<g stroke-width=\"4\">{gap}</g>");
            picture += &path(ARROW, "#fff", exit_way);
        }
        picture
    }
}

/// The shape's top is turned to face `way`.
fn path(shape: &str, colour: &str, way: Direction) -> String {
    let turn = match way {
        Direction::Up => "",
        Direction::Right => " transform=\"rotate(90)\"",
        Direction::Down => " transform=\"rotate(180)\"",
        Direction::Left => " transform=\"rotate(270)\"",
    };
    format!("<path d=\"{shape}\" stroke=\"{colour}\"{turn}/>")
}
