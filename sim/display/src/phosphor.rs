//! The light that the beam's spot leaves on the screen.
//!
//! The spot is a Gaussian. Swept along a line it has a closed form, which is worked out for each
//! pixel of the stroke's triangles. That anti-aliases the line, and lets strokes that meet end to
//! end join without a seam.

use lyon::math::{Point, Vector, vector};
use lyon::tessellation::{BuffersBuilder, LineCap, StrokeOptions, StrokeTessellator, StrokeVertex};

use crate::scan::{Mesh, scan};

/// The level of a pixel with one unit of light, which is most of the way to white.
pub(crate) const UNIT: f32 = 2048.0;

/// The spot is drawn out to this many standard deviations.
const REACH: f32 = 3.4;
const STEPS: usize = 256;

/// A stroke in pixels, with the peak light along it and in the spot at each end.
pub(crate) struct Mark {
    pub from: Point,
    pub to: Point,
    pub line: f32,
    pub ends: [f32; 2],
}

/// The spot's profile and its integral, from -REACH to REACH.
struct Spot([(f32, f32); STEPS]);

impl Spot {
    fn new() -> Self {
        let floor = (-REACH * REACH / 2.0).exp();
        let height = |step: usize| {
            let distance = (step as f32 / (STEPS - 1) as f32 * 2.0 - 1.0) * REACH;
            (-distance * distance / 2.0).exp() - floor
        };
        let (total, mut so_far): (f32, f32) = ((0..STEPS).map(height).sum(), 0.0);
        Spot(std::array::from_fn(|step| {
            so_far += height(step);
            (height(step), (so_far - height(step) / 2.0) / total)
        }))
    }

    /// `offset` is in steps from the centre.
    #[inline]
    fn at(&self, offset: f32) -> (f32, f32) {
        self.0[usize::from((offset + STEPS as f32 / 2.0) as u8)]
    }
}

pub(crate) struct Phosphor {
    size: [usize; 2],
    /// The spot's standard deviation, in pixels.
    pub sigma: f32,
    pub levels: Vec<u16>,
    spot: Spot,
    tessellator: StrokeTessellator,
    mesh: Mesh,
}

impl Phosphor {
    pub fn new(size: [usize; 2], sigma: f32) -> Self {
        let levels = vec![0; size[0] * size[1]];
        Phosphor {
            size,
            sigma,
            levels,
            spot: Spot::new(),
            tessellator: StrokeTessellator::new(),
            mesh: Mesh::new(),
        }
    }

    pub fn light(&mut self, mark: &Mark) {
        let length = (mark.to - mark.from).length();
        let direction = if length > 1e-3 {
            (mark.to - mark.from) / length
        } else {
            vector(1.0, 0.0)
        };
        self.tessellate(mark, direction);

        let steps_per_pixel = (STEPS - 1) as f32 / (2.0 * REACH * self.sigma);
        let (along, length) = (direction * steps_per_pixel, length * steps_per_pixel);
        let [line, first, last] = [mark.line, mark.ends[0], mark.ends[1]].map(|light| light * UNIT);
        let Phosphor {
            size,
            levels,
            spot,
            mesh,
            ..
        } = self;
        scan(mesh, *size, |row, columns| {
            let offset = vector(columns.start as i32 as f32 + 0.5, row as i32 as f32 + 0.5)
                - mark.from.to_vector();
            let (mut forward, mut aside) = (offset.dot(along), offset.cross(along));
            for level in &mut levels[row * size[0]..][columns] {
                let (start, end) = (spot.at(forward), spot.at(forward - length));
                let light =
                    spot.at(aside).0 * (line * (start.1 - end.1) + first * start.0 + last * end.0);
                *level = level.saturating_add(light as u16);
                (forward, aside) = (forward + along.x, aside + along.y);
            }
        });
    }

    /// Covers all that the spot reaches. The ends are extended here, because lyon drops a line of
    /// no length.
    fn tessellate(&mut self, mark: &Mark, direction: Vector) {
        let reach = REACH * self.sigma;
        let options = StrokeOptions::DEFAULT
            .with_line_width(2.0 * reach)
            .with_line_cap(LineCap::Butt);
        self.mesh.clear();
        let mut output =
            BuffersBuilder::new(&mut self.mesh, |vertex: StrokeVertex| vertex.position());
        let mut path = self.tessellator.builder(&options, &mut output);
        path.begin(mark.from - direction * reach);
        path.line_to(mark.to + direction * reach);
        path.end(false);
        path.build()
            .expect("one line cannot have too many vertices");
    }
}
