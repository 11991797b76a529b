//! A board fitted to the screen, in the cartridge's coordinates: x right, y up, 128 to the screen's
//! edge.

mod area;
mod marks;
mod swing;

use self::area::Area;
use crate::level::{Level, Numerals};
use crate::point::Point;
use crate::sorting::sort_by;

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
/// The beam's scale for the numbers' places.
const BOARD_SCALE: f64 = 128.0;
/// Rounding both ends of an edge to whole steps can lengthen it by this much.
const ROUNDING: f64 = 1.5;

#[derive(Clone, Debug, PartialEq)]
pub struct ScreenLayout {
    /// The middle of each number, in whole steps.
    pub cells: Vec<Point>,
    /// The centre of each rotor, in whole steps.
    pub centres: Vec<Point>,
    /// The beam scale for each rotor's outline. An odd one asks the cartridge to double the figure,
    /// which then takes half the scale and so less time.
    pub corner_scales: Vec<u8>,
    /// Half the width and height of the widest number.
    pub numeral: Point,
    /// For each cell, the middle of the small digit that says which number belongs there.
    pub home_marks: Vec<Point>,
    /// For each rotor, a bit for each other whose resting outline its numbers touch as they swing.
    pub in_the_way: Vec<u16>,
    rotors: Vec<Vec<usize>>,
}

impl ScreenLayout {
    pub fn fit(level: &Level) -> Self {
        let rotors = level.board.rotors().to_vec();
        let points = centred(&level.cells);
        let zoom = zoom(&points, &rotors);
        let cells: Vec<Point> = points
            .iter()
            .map(|&point| (point * zoom).rounded())
            .collect();
        let numeral = numeral_size(level.numerals, cells.len());

        let mut centres = Vec::new();
        let mut corner_scales = Vec::new();
        for ring in &rotors {
            let sum = ring
                .iter()
                .fold(Point::default(), |sum, &cell| sum + points[cell]);
            let centre = (sum * (zoom / ring.len() as f64)).rounded();
            centres.push(centre);
            corner_scales.push(corner_scale(&spokes(ring, &cells, centre), numeral));
        }

        let mut layout = Self {
            cells,
            centres,
            corner_scales,
            numeral,
            home_marks: Vec::new(),
            in_the_way: Vec::new(),
            rotors,
        };

        layout.home_marks = marks::place(&layout);

        let outlines = layout.outlines();
        layout.in_the_way = (0..outlines.len())
            .map(|rotor| swing::in_the_way(&layout, &outlines, rotor))
            .collect();
        layout
    }

    /// The cells that have no clear place for their home mark.
    pub(crate) fn cramped_marks(&self) -> Vec<usize> {
        marks::cramped(self)
    }

    /// How near the outlines of two rotors come, if they do not cross.
    pub(crate) fn gap_between(&self, first: usize, second: usize) -> f64 {
        let mut least = f64::INFINITY;
        for (pointing, facing) in [(first, second), (second, first)] {
            let facing = self.outline(facing);
            for middle in self.outline(pointing) {
                let half = Point::default();
                least = least.min(Area { middle, half }.gap_to_outline(&facing));
            }
        }
        least
    }

    /// How near a rotor's outline comes to the number in a cell.
    pub(crate) fn gap_to_number(&self, rotor: usize, cell: usize) -> f64 {
        self.number_at(self.cells[cell])
            .gap_to_outline(&self.outline(rotor))
    }

    /// How far a rotor's corners reach from its centre towards its numbers, from 0 to 1.
    pub(crate) fn reach_of(&self, rotor: usize) -> f64 {
        reach(self.corner_scales[rotor])
    }

    /// A rotor's cells, each with its distance from the rotor's centre, the nearest first.
    pub(crate) fn cells_by_distance(&self, rotor: usize) -> Vec<(usize, f64)> {
        let distance = |&cell: &usize| (cell, (self.cells[cell] - self.centres[rotor]).length());
        let mut cells = Vec::from_iter(self.rotors[rotor].iter().map(distance));
        sort_by(&mut cells, |a, b| a.1.total_cmp(&b.1));
        cells
    }

    fn number_at(&self, middle: Point) -> Area {
        Area {
            middle,
            half: self.numeral,
        }
    }

    pub(crate) fn outlines(&self) -> Vec<Vec<Point>> {
        (0..self.rotors.len())
            .map(|rotor| self.outline(rotor))
            .collect()
    }

    /// From a rotor's centre to each of its numbers.
    pub(crate) fn spokes(&self, rotor: usize, ring: &[usize]) -> Vec<Point> {
        spokes(ring, &self.cells, self.centres[rotor])
    }

    /// The corners of a rotor at rest: a polygon, or a lozenge for a rotor of two.
    pub fn outline(&self, rotor: usize) -> Vec<Point> {
        let mut spokes = self.spokes(rotor, &self.rotors[rotor]);
        if let [first, second] = spokes[..] {
            let side = |spoke: Point| spoke.turned_left() * LOZENGE_WIDTH;
            spokes = vec![first, side(second), second, side(first)];
        }

        let centre = self.centres[rotor];
        let reach = self.reach_of(rotor);
        spokes
            .into_iter()
            .map(|spoke| centre + spoke * reach)
            .collect()
    }
}

/// A designer's cells, whose y points down, about the middle of the box that holds them.
fn centred(cells: &[[f64; 2]]) -> Vec<Point> {
    let points: Vec<Point> = cells.iter().map(|&[x, y]| Point::new(x, -y)).collect();

    let mut least = Point::new(f64::INFINITY, f64::INFINITY);
    let mut greatest = least * -1.0;
    for point in &points {
        least = Point::new(least.x.min(point.x), least.y.min(point.y));
        greatest = Point::new(greatest.x.max(point.x), greatest.y.max(point.y));
    }

    let middle = (least + greatest) * 0.5;
    points.into_iter().map(|point| point - middle).collect()
}

fn spokes(ring: &[usize], cells: &[Point], centre: Point) -> Vec<Point> {
    ring.iter().map(|&cell| cells[cell] - centre).collect()
}

/// Half the width and height of the widest of so many numbers, as the cartridge's art has them.
fn numeral_size(numerals: Numerals, count: usize) -> Point {
    let half_width = match numerals {
        Numerals::Arabic if count < 10 => 5.5,
        Numerals::Arabic => 8.5,
        Numerals::Roman | Numerals::Dice => 9.5,
    };
    Point::new(half_width, 9.5)
}

/// The largest usable scale at which a rotor's corners stay clear of its numbers.
fn corner_scale(spokes: &[Point], numeral: Point) -> u8 {
    let keep_out = numeral + Point::new(CLEARANCE, CLEARANCE);
    let mut farthest = LARGEST_INSET;
    for spoke in spokes {
        farthest = farthest.min(1.0 - spoke.room_within(keep_out));
    }

    let is_short =
        |(from, to): (Point, Point)| from.length().max((to - from).length()) <= LONGEST_DOUBLED;
    let can_double = spokes.len() == 2 || edges(spokes).all(is_short);

    let is_usable = |&scale: &u8| {
        let doubles = scale % 2 == 1;
        doubles == can_double && closes_corners(scale) && reach(scale) <= farthest + SLACK
    };
    (0..u8::MAX).rev().find(is_usable).unwrap_or(0)
}

/// How far towards its numbers a rotor drawn at this scale reaches, from 0 to 1.
fn reach(scale: u8) -> f64 {
    (f64::from(scale) + RAMP_OVERRUN) * f64::from(1 + scale % 2) / (BOARD_SCALE + RAMP_OVERRUN)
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
    let mut zoom = f64::INFINITY;
    for point in points {
        zoom = zoom.min(point.room_within(STANDING_REACH));
    }

    let mut shortest_edge = f64::INFINITY;
    for ring in rotors {
        for (from, to) in edges(ring) {
            let edge = points[to] - points[from];
            let widest = swing::on_arc(points[from], points[to], ring.len(), 0.5);
            zoom = zoom.min(widest.room_within(SWINGING_REACH));
            zoom = zoom.min(LONGEST_EDGE / edge.length());
            shortest_edge = shortest_edge.min(edge.length());
        }
    }

    let spacing = if points.len() + rotors.len() > MOST_PARTS_AT_FULL_SIZE {
        LONGEST_DOUBLED - ROUNDING
    } else {
        WIDEST_SPACING
    };
    zoom = zoom.min(spacing / shortest_edge);

    // With all its cells in one spot, a board has no size to fit.
    if zoom.is_finite() { zoom } else { 0.0 }
}
