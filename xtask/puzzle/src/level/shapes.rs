//! Boards that are built from regular polygons, each joined to an earlier one at a corner or an
//! edge. Every edge is one unit long, and y points down, as in a level file.
//!
//! A *bearing* is an angle in degrees, clockwise from straight up.

use std::f64::consts::PI;

use crate::point::Point;
use crate::sorting::sort_by;

/// Corners nearer than this are one cell, so that a ring of shapes closes.
const SAME_CELL: f64 = 0.2;
/// Cells nearer than this in height are moved into one row.
const SAME_ROW: f64 = 0.25;

/// A rotor of two is a line, with an edge on each side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub size: usize,
    pub centre: Point,
    /// A bearing.
    first_corner: f64,
}

impl Shape {
    /// It stands on an edge, and is then turned clockwise.
    pub fn first(size: usize, turn: f64) -> Self {
        Self {
            size,
            centre: Point::default(),
            first_corner: 180.0 + half_sector(size) + turn,
        }
    }

    /// A shape that shares the corner at this bearing. It points straight away from this one, and
    /// is then turned clockwise about that corner.
    pub fn at_corner(self, bearing: f64, size: usize, turn: f64) -> Self {
        let joint = self.centre + towards(bearing) * radius(self.size);
        let heading = bearing + turn;
        Self {
            size,
            centre: joint + towards(heading) * radius(size),
            first_corner: heading + 180.0,
        }
    }

    /// A shape that shares the edge at this bearing.
    pub fn at_edge(self, bearing: f64, size: usize) -> Self {
        Self {
            size,
            centre: self.centre + towards(bearing) * (apothem(self.size) + apothem(size)),
            first_corner: bearing + 180.0 + half_sector(size),
        }
    }

    /// In the upright line through the origin.
    pub fn mirrored(self) -> Self {
        Self {
            size: self.size,
            centre: Point::new(-self.centre.x, self.centre.y),
            first_corner: -self.first_corner,
        }
    }

    /// Clockwise.
    pub fn corner_bearings(self) -> Vec<f64> {
        let sector = 2.0 * half_sector(self.size);
        let bearing = |corner| self.first_corner + sector * corner as f64;
        (0..self.size).map(bearing).collect()
    }

    pub fn edge_bearings(self) -> Vec<f64> {
        let corners = self.corner_bearings().into_iter();
        corners
            .map(|corner| corner + half_sector(self.size))
            .collect()
    }
}

fn half_sector(size: usize) -> f64 {
    180.0 / size as f64
}

/// From the centre to a corner.
fn radius(size: usize) -> f64 {
    0.5 / (PI / size as f64).sin()
}

/// From the centre to the middle of an edge.
fn apothem(size: usize) -> f64 {
    0.5 / (PI / size as f64).tan()
}

fn towards(bearing: f64) -> Point {
    let (sine, cosine) = bearing.to_radians().sin_cos();
    Point::new(sine, -cosine)
}

/// What some shapes come to, as a level file would give it.
pub(crate) struct Assembly {
    /// In reading order, from the top left corner of the board.
    pub cells: Vec<[f64; 2]>,
    /// Clockwise, and counted from 0.
    pub rotors: Vec<Vec<usize>>,
}

impl Assembly {
    pub fn of(shapes: &[Shape]) -> Self {
        let mut points = Vec::new();
        let mut rotors = Vec::new();
        for shape in shapes {
            let corner = |bearing| shape.centre + towards(bearing) * radius(shape.size);
            let corners = shape.corner_bearings().into_iter().map(corner);
            rotors.push(Vec::from_iter(
                corners.map(|corner| cell_at(&mut points, corner)),
            ));
        }

        let order = tidy_rows(&mut points);
        for ring in &mut rotors {
            for cell in ring.iter_mut() {
                *cell = order.iter().take_while(|&earlier| earlier != cell).count();
            }
            let lowest = (0..ring.len()).min_by_key(|&slot| ring[slot]);
            ring.rotate_left(lowest.unwrap_or_default());
        }

        let left = points
            .iter()
            .map(|point| point.x)
            .fold(f64::INFINITY, f64::min);
        let origin = Point::new(left, points[order[0]].y);
        let cells = order
            .iter()
            .map(|&cell| in_hundredths(points[cell] - origin));
        Self {
            cells: cells.collect(),
            rotors,
        }
    }
}

/// Adds a cell, unless there is one at that spot.
fn cell_at(points: &mut Vec<Point>, spot: Point) -> usize {
    let is_there = |&point: &Point| (point - spot).length() < SAME_CELL;
    points.iter().position(is_there).unwrap_or_else(|| {
        points.push(spot);
        points.len() - 1
    })
}

/// Levels each row that is nearly level, and gives the points' indices in reading order.
fn tidy_rows(points: &mut [Point]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..points.len());
    sort_by(&mut order, |&a, &b| points[a].y.total_cmp(&points[b].y));

    let mut rest = &mut order[..];
    while let Some(&highest) = rest.first() {
        let length = rest.partition_point(|&cell| points[cell].y < points[highest].y + SAME_ROW);
        let (row, lower) = rest.split_at_mut(length);

        let mean = row.iter().map(|&cell| points[cell].y).sum::<f64>() / length as f64;
        for &cell in row.iter() {
            points[cell].y = mean;
        }
        sort_by(row, |&a, &b| points[a].x.total_cmp(&points[b].x));
        rest = lower;
    }
    order
}

/// So that a board is the same on every machine, whatever the last digits of its sines.
fn in_hundredths(point: Point) -> [f64; 2] {
    [point.x, point.y].map(|part| (part * 100.0 + 1e-6).round() / 100.0)
}
