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
/// And as lying straight that way within 40 degrees.
const STRAIGHT_SLANT: f64 = 0.84;
/// For the rule that prefers a straight line to a near rotor.
const SIDEWAYS_PENALTY: f64 = 2.0;
/// Every direction breaks ties to the same hand, so that four diagonal neighbours get a direction
/// each.
const LEAN: f64 = 0.1;
/// Rounding to whole steps must not decide between rotors that are equally near.
const ROUNDING: f64 = 2.0;

/// Given the rotors' centres: where a push leads from one of them, if anywhere.
type Rule = fn(&[Point], usize, Direction) -> Option<usize>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Navigation {
    /// By rotor, then by direction.
    targets: Vec<[usize; 4]>,
    /// The fewest pushes, by the rotor to go to, then by the one to start from.
    distances: Vec<Vec<Option<usize>>>,
}

impl Navigation {
    /// A push picks the nearest rotor that lies straight that way, or else the straightest. Where
    /// that would leave a rotor out of reach, it always picks the straightest.
    pub fn of(layout: &ScreenLayout) -> Self {
        let usual = Self::by_rule(layout, |centres, from, way| {
            nearest_ahead(centres, from, way).or(straightest(centres, from, way))
        });
        match usual.dead_end() {
            None => usual,
            Some(_) => Self::straightest(layout),
        }
    }

    pub(crate) fn straightest(layout: &ScreenLayout) -> Self {
        Self::by_rule(layout, straightest)
    }

    fn by_rule(layout: &ScreenLayout, rule: Rule) -> Self {
        let mut targets = Vec::new();
        for from in 0..layout.centres.len() {
            let target = |way| rule(&layout.centres, from, way).unwrap_or(from);
            targets.push(Direction::ALL.map(target));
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

    /// Two rotors with no way from the first to the second.
    pub(crate) fn dead_end(&self) -> Option<(usize, usize)> {
        // Any rotor leads to any other if each leads to the first, and the first to each.
        let mut trips = (1..self.targets.len()).flat_map(|rotor| [(0, rotor), (rotor, 0)]);
        trips.find(|&(from, to)| self.pushes(from, to).is_none())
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

/// A rotor as seen from another, looking one way.
struct Sighting {
    rotor: usize,
    ahead: f64,
    aside: f64,
}

impl Sighting {
    fn all(centres: &[Point], from: usize, way: Direction, slant: f64) -> Vec<Self> {
        let mut sightings = Vec::new();
        for (rotor, &centre) in centres.iter().enumerate() {
            let offset = centre - centres[from];
            let ahead = offset.dot(way.vector());
            let aside = offset.cross(way.vector());
            if ahead > 0.0 && aside.abs() <= slant * ahead {
                sightings.push(Self {
                    rotor,
                    ahead,
                    aside,
                });
            }
        }
        sightings
    }

    fn distance(&self) -> f64 {
        self.ahead.hypot(self.aside)
    }

    fn effort(&self) -> f64 {
        self.ahead + SIDEWAYS_PENALTY * self.aside.abs() + LEAN * self.aside
    }
}

fn nearest_ahead(centres: &[Point], from: usize, way: Direction) -> Option<usize> {
    let mut sightings = Sighting::all(centres, from, way, STRAIGHT_SLANT);
    let nearest = sightings.iter().map(Sighting::distance).reduce(f64::min)?;
    sightings.retain(|sighting| sighting.distance() <= nearest + ROUNDING);
    least_effort(&sightings)
}

fn straightest(centres: &[Point], from: usize, way: Direction) -> Option<usize> {
    least_effort(&Sighting::all(centres, from, way, WIDEST_SLANT))
}

fn least_effort(sightings: &[Sighting]) -> Option<usize> {
    let least = sightings
        .iter()
        .min_by(|a, b| a.effort().total_cmp(&b.effort()))?;
    Some(least.rotor)
}
