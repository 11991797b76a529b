//! Where the stick takes the highlight.

use crate::board::hops;
use crate::layout::{Layout, Point};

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
        Self::ALL[self as usize ^ 1]
    }

    pub fn vector(self) -> Point {
        let (x, y) = [(0.0, 1.0), (0.0, -1.0), (-1.0, 0.0), (1.0, 0.0)][self as usize];
        Point { x, y }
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
    targets: Vec<[usize; 4]>,
}

impl Navigation {
    pub fn of(layout: &Layout) -> Self {
        let target = |from: usize, direction: Direction| {
            let candidates = layout
                .centres
                .iter()
                .enumerate()
                .filter_map(|(to, &centre)| {
                    let offset = centre - layout.centres[from];
                    let (ahead, aside) = (
                        offset.dot(direction.vector()),
                        offset.cross(direction.vector()),
                    );
                    let effort = ahead + SIDEWAYS_PENALTY * aside.abs() + LEAN * aside;
                    (ahead > 0.0 && aside.abs() <= WIDEST_SLANT * ahead).then_some((to, effort))
                });
            candidates
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .map_or(from, |nearest| nearest.0)
        };
        Self {
            targets: (0..layout.centres.len())
                .map(|from| Direction::ALL.map(|way| target(from, way)))
                .collect(),
        }
    }

    /// The rotor that a push selects: `from` itself where none lies that way.
    pub fn step(&self, from: usize, direction: Direction) -> usize {
        self.targets[from][direction as usize]
    }

    /// The fewest pushes from one rotor to another.
    pub fn route(&self, mut from: usize, to: usize) -> Option<Vec<Direction>> {
        let rotors = self.targets.len();
        let left = hops(rotors, &[to], |rotor| {
            (0..rotors).filter(move |&other| self.targets[other].contains(&rotor))
        });
        let mut route = Vec::new();
        for remaining in (0..left[from]?).rev() {
            let push = Direction::ALL
                .into_iter()
                .find(|&push| left[self.step(from, push)] == Some(remaining))?;
            from = self.step(from, push);
            route.push(push);
        }
        Some(route)
    }
}
