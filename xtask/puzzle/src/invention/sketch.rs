//! Random boards, built of shapes. Most are made symmetrical, since those look designed, and have
//! plain rows.

use fastrand::Rng;

use crate::level::shapes::{Assembly, Shape};

/// Small rotors are the more common, or few boards would have more than two.
const SIZES: [usize; 9] = [2, 2, 3, 3, 3, 4, 4, 5, 6];
/// In degrees, about a shared corner.
const TURNS: [f64; 10] = [0.0, 0.0, 0.0, 0.0, 30.0, -30.0, 45.0, -45.0, 60.0, -60.0];
const SHARE_OF_SYMMETRICAL: f64 = 0.85;
/// A rotor of two on an edge always fits, so boards would be cluttered with them.
const SHARE_OF_SWAPS_AT_EDGES: f64 = 0.1;
/// A shape that adds no cell lies between cells that are there. So many tries end a sketch.
const MOST_STEPS: usize = 10;
/// Shapes whose centres are nearer than this are in the same spot.
const SAME_SPOT: f64 = 0.1;

/// `None` if the shapes did not come to so many cells. The board may still be ill formed.
pub(super) fn sketch(random: &mut Rng, cells: usize) -> Option<Assembly> {
    let is_symmetrical = random.f64() < SHARE_OF_SYMMETRICAL;
    let mut shapes = beginning(random);

    for _ in 0..MOST_STEPS {
        let shape = joined_shape(random, &shapes);
        let mut more = shapes.clone();
        add(&mut more, shape);
        if is_symmetrical {
            add(&mut more, shape.mirrored());
        }

        let assembly = Assembly::of(&more);
        if assembly.cells.len() == cells {
            return Some(assembly);
        }
        if assembly.cells.len() < cells {
            shapes = more;
        }
    }
    None
}

/// One shape that stands on an edge or a corner, or two alike on either side of the middle.
fn beginning(random: &mut Rng) -> Vec<Shape> {
    let size = pick(random, &SIZES);
    let half_sector = 180.0 / size as f64;

    // These have a corner to their left, and an edge.
    let mut pointing = Shape::first(size, 90.0 - half_sector);
    let mut facing = Shape::first(size, 90.0);
    match random.u8(..4) {
        0 => {
            pointing.centre = pointing.at_corner(90.0, size, 0.0).centre * 0.5;
            vec![pointing, pointing.mirrored()]
        }
        1 if size > 2 => {
            facing.centre = facing.at_edge(90.0, size).centre * 0.5;
            vec![facing, facing.mirrored()]
        }
        _ => vec![Shape::first(size, pick(random, &[0.0, half_sector]))],
    }
}

fn joined_shape(random: &mut Rng, shapes: &[Shape]) -> Shape {
    let base = pick(random, shapes);
    let size = pick(random, &SIZES);
    let share_at_edges = if size == 2 {
        SHARE_OF_SWAPS_AT_EDGES
    } else {
        0.5
    };
    if random.f64() < share_at_edges {
        base.at_edge(pick(random, &base.edge_bearings()), size)
    } else {
        let corner = pick(random, &base.corner_bearings());
        base.at_corner(corner, size, pick(random, &TURNS))
    }
}

/// A shape in the middle is its own mirror image.
fn add(shapes: &mut Vec<Shape>, shape: Shape) {
    let is_there = |other: &Shape| (other.centre - shape.centre).length() < SAME_SPOT;
    if !shapes.iter().any(is_there) {
        shapes.push(shape);
    }
}

/// By `u32`, so that a seed means the same on every machine.
pub(super) fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.u32(..choices.len() as u32) as usize]
}
