//! Reading Labyrinth's picture, by where the ink is.

use anyhow::{Context, Result};
use rotor_puzzle::Direction;
use rotor_puzzle::labyrinth::{DIAMOND, HOLE, Labyrinth, SIDE, SOLID, Tile, has_path, letter_for};
use vectrex_harness::{Point, Stroke};

use crate::glyphs::Area;

/// In page steps, from the middle of a tile.
const PITCH: i32 = 40;
const TILE_REACH: i32 = 17;
const WALL_REACH: i32 = 22;
const CHEVRON_REACH: i32 = 8;
/// The player and a diamond lie within this, and a room's walls beyond it.
const FLOOR_REACH: i32 = 14;
const MOST_STROKES_OF_A_DIAMOND: usize = 4;
const LEAST_LIT_INTENSITY: u8 = 0x70;

/// A row and a column.
pub type Place = (i32, i32);

/// The maze itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// A tile is its paths, in the order NSWE, then `*` for a diamond. `#` is solid, and `.` the
    /// hole.
    pub tiles: Vec<Vec<String>>,
    pub player: Place,
    pub exit: (Place, Direction),
}

pub fn beside((row, column): Place, way: Direction) -> Place {
    let (down, right) = [(-1, 0), (1, 0), (0, -1), (0, 1)][way as usize];
    (row + down, column + right)
}

impl Picture {
    pub fn at_start(level: &Labyrinth) -> Self {
        let place = |cell: usize| ((cell / SIDE) as i32, (cell % SIDE) as i32);
        let row_of_words = |row: &[Tile]| row[..level.columns].iter().map(word).collect();
        let rows = level.tiles.chunks(SIDE).take(level.rows);
        let (exit_cell, exit_way) = level.exit;

        Self {
            tiles: rows.map(row_of_words).collect(),
            player: place(level.start),
            exit: (place(exit_cell), exit_way),
        }
    }
}

fn word(&tile: &Tile) -> String {
    match tile {
        SOLID => "#".to_owned(),
        HOLE => ".".to_owned(),
        _ => {
            let paths = Direction::ALL
                .into_iter()
                .filter(|&way| has_path(tile, way));
            let diamond = (tile & DIAMOND != 0).then_some('*');
            paths.map(letter_for).chain(diamond).collect()
        }
    }
}

/// A frame in which nothing glides.
pub struct Screen<'a> {
    strokes: &'a [Stroke],
    rows: i32,
    columns: i32,
}

impl<'a> Screen<'a> {
    /// Of the level, it takes only the size.
    pub fn new(strokes: &'a [Stroke], level: &Labyrinth) -> Self {
        Self {
            strokes,
            rows: level.rows as i32,
            columns: level.columns as i32,
        }
    }

    pub fn picture(&self) -> Result<Picture> {
        let row_of_words = |row| {
            (0..self.columns)
                .map(|column| self.tile((row, column)))
                .collect()
        };
        let is_player = |&place: &Place| self.on_floor(place) > MOST_STROKES_OF_A_DIAMOND;
        let player = self
            .places()
            .filter(|&place| self.is_room(place))
            .find(is_player);

        Ok(Picture {
            tiles: (0..self.rows).map(row_of_words).collect(),
            player: player.context("the player is nowhere")?,
            exit: self.exit().context("the wall has no gap")?,
        })
    }

    /// The rooms that are drawn brightly.
    pub fn lit_rooms(&self) -> Vec<Place> {
        let is_lit = |&place: &Place| {
            let strokes = self.within(place, TILE_REACH + 2);
            strokes
                .iter()
                .all(|stroke| stroke.intensity >= LEAST_LIT_INTENSITY)
        };
        self.places()
            .filter(|&place| self.is_room(place))
            .filter(is_lit)
            .collect()
    }

    /// The ways that the chevrons in the hole point.
    pub fn chevrons(&self, hole: Place) -> Vec<Direction> {
        let ways = Direction::ALL.into_iter();
        ways.filter(|way| self.is_inked(self.towards(hole, way.opposite(), CHEVRON_REACH)))
            .collect()
    }

    fn places(&self) -> impl Iterator<Item = Place> {
        (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (row, column)))
    }

    fn tile(&self, place: Place) -> String {
        if self.is_crate(place) {
            return "#".to_owned();
        }
        if !self.is_room(place) {
            return ".".to_owned();
        }

        let is_door = |&way: &Direction| !self.is_inked(self.towards(place, way, TILE_REACH));
        let doors = Direction::ALL.into_iter().filter(is_door).map(letter_for);
        let has_diamond = (1..=MOST_STROKES_OF_A_DIAMOND).contains(&self.on_floor(place));
        doors.chain(has_diamond.then_some('*')).collect()
    }

    /// It has a brace from corner to corner.
    fn is_crate(&self, place: Place) -> bool {
        let (x, y) = self.middle(place);
        self.is_inked((x + 12, y + 12))
    }

    fn is_room(&self, place: Place) -> bool {
        let (x, y) = self.middle(place);
        self.is_inked((x + TILE_REACH, y + TILE_REACH)) && !self.is_crate(place)
    }

    fn on_floor(&self, place: Place) -> usize {
        self.within(place, FLOOR_REACH).len()
    }

    fn within(&self, place: Place, reach: i32) -> Vec<Stroke> {
        let (x, y) = self.middle(place);
        Area::on_page(x - reach, x + reach, y - reach, y + reach).strokes(self.strokes)
    }

    fn exit(&self) -> Option<(Place, Direction)> {
        let is_gap = |&(place, way): &(Place, Direction)| {
            let is_at_edge = !self.places().any(|other| other == beside(place, way));

            // The arrow is in the middle of the gap, so look to one side of that.
            let (x, y) = self.towards(place, way, WALL_REACH);
            let spot = match way {
                Direction::Up | Direction::Down => (x + 5, y),
                Direction::Left | Direction::Right => (x, y + 5),
            };
            is_at_edge && !self.is_inked(spot)
        };
        let sides = self
            .places()
            .flat_map(|place| Direction::ALL.map(|way| (place, way)));
        sides.into_iter().find(is_gap)
    }

    /// Its x and y on the page.
    fn middle(&self, (row, column): Place) -> (i32, i32) {
        let x = PITCH * column - PITCH / 2 * (self.columns - 1);
        let y = PITCH / 2 * (self.rows - 1) - PITCH * row;
        (x, y)
    }

    fn towards(&self, place: Place, way: Direction, steps: i32) -> (i32, i32) {
        let (x, y) = self.middle(place);
        let (down, right) = beside((0, 0), way);
        (x + steps * right, y - steps * down)
    }

    /// Whether a stroke passes within two page steps of this point.
    fn is_inked(&self, (x, y): (i32, i32)) -> bool {
        const PIECES: i32 = 128;

        let spot = Area::on_page(x - 2, x + 2, y - 2, y + 2);
        let comes_near = |line: &&Stroke| {
            line.from.y.min(line.to.y) <= spot.top
                && line.from.y.max(line.to.y) >= spot.bottom
                && line.from.x.min(line.to.x) <= spot.right
                && line.from.x.max(line.to.x) >= spot.left
        };
        let along = |line: &Stroke, piece: i32| Point {
            x: line.from.x + (line.to.x - line.from.x) * piece / PIECES,
            y: line.from.y + (line.to.y - line.from.y) * piece / PIECES,
        };

        let mut near = self.strokes.iter().filter(comes_near);
        near.any(|line| (0..=PIECES).any(|piece| spot.contains(along(line, piece))))
    }
}

/// The number in this part of the page.
pub fn number(strokes: &[Stroke], area: Area) -> Option<usize> {
    area.read(strokes).parse().ok()
}

pub fn slides(strokes: &[Stroke]) -> Option<usize> {
    number(strokes, Area::on_page(-48, 10, 100, 120))
}

pub fn par(strokes: &[Stroke]) -> Option<usize> {
    number(strokes, Area::on_page(64, 101, 100, 120))
}

/// The large, bright stars of a row at this height.
pub fn stars(strokes: &[Stroke], y: i32) -> usize {
    let is_lit = |&x: &i32| {
        let lines = Area::on_page(x - 17, x + 17, y - 17, y + 17).strokes(strokes);
        let bright = lines
            .iter()
            .filter(|line| line.intensity >= LEAST_LIT_INTENSITY);
        bright.count() >= 5
    };
    [-36, 0, 36].into_iter().filter(is_lit).count()
}

/// The card that follows a level, once it has counted the diamonds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rating {
    pub stars: usize,
    pub taken: usize,
    pub diamonds: usize,
    pub slides: usize,
    pub par: usize,
    pub score: usize,
}

impl Rating {
    pub fn read(strokes: &[Stroke]) -> Option<Self> {
        let diamonds = Area::on_page(-12, 50, -32, -18).read(strokes);
        let (taken, diamonds) = diamonds.split_once('/')?;

        Some(Self {
            stars: stars(strokes, 14),
            taken: taken.parse().ok()?,
            diamonds: diamonds.parse().ok()?,
            slides: slides(strokes)?,
            par: par(strokes)?,
            score: number(strokes, Area::on_page(-60, 60, -92, -64))?,
        })
    }
}
