//! Where the stick takes the highlight.

use crate::board::graph_distances;
use crate::layout::ScreenLayout;
use crate::point::Point;

/// The cartridge's tables are in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    pub fn vector(self) -> Point {
        match self {
            Self::Up => Point::new(0.0, 1.0),
            Self::Down => Point::new(0.0, -1.0),
            Self::Left => Point::new(-1.0, 0.0),
            Self::Right => Point::new(1.0, 0.0),
        }
    }
}

/// A rotor counts as lying in a direction when it is at most twice as far to the side as ahead:
/// within 63 degrees.
const WIDEST_SLANT: f64 = 2.0;
/// Of two rotors equally far away, the one straighter ahead is meant.
const SIDEWAYS_PENALTY: f64 = 2.0;
/// Every direction breaks ties to the same hand, so that four diagonal neighbours get a direction
/// each.
const LEAN: f64 = 0.1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Navigation {
    /// By rotor, then by direction.
    targets: Vec<[usize; 4]>,
    /// The fewest pushes, by the rotor to go to, then by the one to start from.
    distances: Vec<Vec<Option<usize>>>,
}

impl Navigation {
    pub fn of(layout: &ScreenLayout) -> Self {
        let mut targets = Vec::new();
        for from in 0..layout.centres.len() {
            targets.push(Direction::ALL.map(|way| nearest_rotor(&layout.centres, from, way)));
        }

        // Searching backwards gives each rotor's distance to the goal.
        let mut sources = vec![Vec::new(); targets.len()];
        for (source, targets) in targets.iter().enumerate() {
            for &target in targets {
                sources[target].push(source);
            }
        }
        let distances = (0..targets.len())
            .map(|goal| graph_distances(&sources, &[goal]))
            .collect();
        Self { targets, distances }
    }

    /// The rotor that a push selects: `from` itself where none lies that way.
    pub fn step(&self, from: usize, direction: Direction) -> usize {
        self.targets[from][direction as usize]
    }

    /// How long the route is.
    pub(crate) fn pushes(&self, from: usize, to: usize) -> Option<usize> {
        self.distances[to][from]
    }

    /// The fewest pushes from one rotor to another.
    pub fn route(&self, mut from: usize, to: usize) -> Option<Vec<Direction>> {
        let pushes_left = &self.distances[to];
        let mut route = Vec::new();
        for remaining in (0..pushes_left[from]?).rev() {
            let leads_nearer =
                |&push: &Direction| pushes_left[self.step(from, push)] == Some(remaining);
            let push = Direction::ALL.into_iter().find(leads_nearer)?;
            from = self.step(from, push);
            route.push(push);
        }
        Some(route)
    }
}

/// `from` itself, where no rotor lies that way.
fn nearest_rotor(centres: &[Point], from: usize, way: Direction) -> usize {
    let mut nearest = from;
    let mut least_effort = f64::INFINITY;
    for (rotor, &centre) in centres.iter().enumerate() {
        let offset = centre - centres[from];
        let ahead = offset.dot(way.vector());
        let aside = offset.cross(way.vector());

        let lies_that_way = ahead > 0.0 && aside.abs() <= WIDEST_SLANT * ahead;
        let effort = ahead + SIDEWAYS_PENALTY * aside.abs() + LEAN * aside;
        if lies_that_way && effort < least_effort {
            nearest = rotor;
            least_effort = effort;
        }
    }
    nearest
}
