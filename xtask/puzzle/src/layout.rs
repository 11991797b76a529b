//! A board fitted to the screen, in the cartridge's coordinates: x right, y up, 128 to the screen's
//! edge.

use std::f64::consts::PI;
use std::ops::{Add, Mul, Sub};

use crate::level::{Level, Numerals};

/// How far from the centre a number may stand, and how far it may swing in a turn. The rest is the
/// HUD's.
const STANDING_REACH: Point = Point { x: 105.0, y: 96.0 };
const SWINGING_REACH: Point = Point { x: 116.0, y: 108.0 };
/// Small boards are not blown up past this distance between neighbours.
const WIDEST_SPACING: f64 = 88.0;
/// With more numbers and rotors than this, a board is kept small enough for doubled rotors, which
/// draw faster.
const MOST_PARTS_AT_FULL_SIZE: usize = 14;
/// An edge of a rotor is one vector, whose parts must fit a signed byte.
const LONGEST_EDGE: f64 = 118.0;
/// Between a rotor's corner and the number that it points at.
const CLEARANCE: f64 = 5.5;
const LARGEST_INSET: f64 = 0.7;
/// Few scales are usable, so one may reach this much further than is wanted.
const SLACK: f64 = 0.04;
/// A lozenge is this wide for its length.
const LOZENGE_WIDTH: f64 = 0.375;
/// A polygon whose edges and spokes are no longer than this still fits bytes at twice the size, in
/// mid-turn too.
const LONGEST_DOUBLED: f64 = 60.0;
/// The beam travels for about 3 cycles longer than the scale says.
const RAMP_OVERRUN: f64 = 3.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive when `other` lies counter-clockwise of this.
    pub(crate) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    fn turned_left(self) -> Self {
        Self {
            x: -self.y,
            y: self.x,
        }
    }

    fn rounded(self) -> Self {
        Self {
            x: self.x.round(),
            y: self.y.round(),
        }
    }

    /// The factor that takes this point to the edge of a box with these half sides.
    fn room_within(self, half_sides: Self) -> f64 {
        (half_sides.x / self.x.abs()).min(half_sides.y / self.y.abs())
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            x: self.x + other.x,
            y: self.y + other.y,
        }
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self {
            x: self.x * factor,
            y: self.y * factor,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// The middle of each number, in whole steps.
    pub cells: Vec<Point>,
    /// The centre of each rotor, in whole steps.
    pub centres: Vec<Point>,
    /// The beam scale for each rotor's outline. An odd one asks the cartridge to double the figure,
    /// which then takes half the scale and so less time.
    pub corner_scales: Vec<u8>,
    /// Half the width and height of the widest number.
    pub numeral: Point,
    rotors: Vec<Vec<usize>>,
}

impl Layout {
    pub fn fit(level: &Level) -> Self {
        let rotors = level.board.rotors().to_vec();
        let points: Vec<_> = level
            .cells
            .iter()
            .map(|&[x, y]| Point { x, y: -y })
            .collect();
        let middle = |part: fn(&Point) -> f64| {
            let parts = || points.iter().map(part);
            (parts().fold(f64::INFINITY, f64::min) + parts().fold(f64::NEG_INFINITY, f64::max))
                / 2.0
        };
        let middle = Point {
            x: middle(|point| point.x),
            y: middle(|point| point.y),
        };
        let points: Vec<_> = points.iter().map(|&point| point - middle).collect();
        let zoom = zoom(&points, &rotors);

        let centre = |ring: &Vec<usize>| {
            (ring
                .iter()
                .fold(Point::default(), |sum, &cell| sum + points[cell])
                * (zoom / ring.len() as f64))
                .rounded()
        };
        let centres: Vec<_> = rotors.iter().map(centre).collect();
        let cells: Vec<_> = points
            .iter()
            .map(|&point| (point * zoom).rounded())
            .collect();
        let half_width = match level.numerals {
            Numerals::Arabic if cells.len() < 10 => 5.5,
            Numerals::Arabic => 8.5,
            Numerals::Roman | Numerals::Dice => 9.5,
        };
        let numeral = Point {
            x: half_width,
            y: 9.5,
        };
        let keep_out = numeral
            + Point {
                x: CLEARANCE,
                y: CLEARANCE,
            };
        let corner_scale = |(ring, &centre): (&Vec<usize>, &Point)| {
            let spokes = Vec::from_iter(ring.iter().map(|&cell| cells[cell] - centre));
            let inset = spokes
                .iter()
                .map(|spoke| 1.0 - spoke.room_within(keep_out))
                .fold(LARGEST_INSET, f64::min);
            let is_short = |(from, to): (Point, Point)| {
                from.length().max((to - from).length()) <= LONGEST_DOUBLED
            };
            let doubled = u8::from(ring.len() == 2 || edges(&spokes).all(is_short));
            let fits = |&scale: &u8| {
                scale % 2 == doubled && closes_corners(scale) && reach(scale) <= inset + SLACK
            };
            (0..u8::MAX).rev().find(fits).unwrap_or(0)
        };
        let corner_scales = rotors.iter().zip(&centres).map(corner_scale).collect();
        Self {
            cells,
            centres,
            corner_scales,
            numeral,
            rotors,
        }
    }

    /// The corners of a rotor at rest: a polygon, or a lozenge for a rotor of two.
    pub fn outline(&self, rotor: usize) -> Vec<Point> {
        let centre = self.centres[rotor];
        let mut spokes: Vec<_> = self.rotors[rotor]
            .iter()
            .map(|&cell| self.cells[cell] - centre)
            .collect();
        if let [first, second] = spokes[..] {
            spokes = vec![
                first,
                second.turned_left() * LOZENGE_WIDTH,
                second,
                first.turned_left() * LOZENGE_WIDTH,
            ];
        }
        spokes
            .into_iter()
            .map(|spoke| centre + spoke * reach(self.corner_scales[rotor]))
            .collect()
    }
}

/// How far towards its numbers a rotor drawn at this scale reaches, from 0 to 1.
fn reach(scale: u8) -> f64 {
    (f64::from(scale) + RAMP_OVERRUN) * f64::from(1 + scale % 2) / (128.0 + RAMP_OVERRUN)
}

/// The BIOS polls its timer every 7 cycles, and at the last three scales of each 7 it blanks the
/// beam just short of a line's end. The preview's half size must be clear of those too.
fn closes_corners(scale: u8) -> bool {
    scale >= 3 && scale % 7 <= 3 && (scale - 3) / 2 % 7 <= 3
}

/// Each neighbouring pair round a ring.
pub(crate) fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    (0..ring.len()).map(|index| (ring[index], ring[(index + 1) % ring.len()]))
}

/// The largest magnification that breaks no limit.
fn zoom(points: &[Point], rotors: &[Vec<usize>]) -> f64 {
    let mut limits: Vec<f64> = points
        .iter()
        .map(|point| point.room_within(STANDING_REACH))
        .collect();
    let mut shortest = f64::INFINITY;
    for ring in rotors {
        // A number swings out from the straight way by as much as a circle through a regular
        // polygon would.
        let bulge = (PI / 2.0 / ring.len() as f64).tan() / 2.0;
        for (from, to) in edges(ring) {
            let edge = points[to] - points[from];
            let widest = points[from] + edge * 0.5 + edge.turned_left() * bulge;
            limits.extend([
                widest.room_within(SWINGING_REACH),
                LONGEST_EDGE / edge.length(),
            ]);
            shortest = shortest.min(edge.length());
        }
    }
    let spacing = if points.len() + rotors.len() > MOST_PARTS_AT_FULL_SIZE {
        LONGEST_DOUBLED - 1.5
    } else {
        WIDEST_SPACING
    };
    let zoom = limits.into_iter().fold(spacing / shortest, f64::min);
    if zoom.is_finite() { zoom } else { 0.0 }
}
