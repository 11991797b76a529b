//! From lyon's triangles to runs of pixels.

use std::ops::Range;

use lyon::math::Point;
use lyon::tessellation::VertexBuffers;

pub(crate) type Mesh = VertexBuffers<Point, u32>;

/// The first pixel whose centre is at or past `edge`. Casts saturate, and `ceil` would be a library
/// call.
#[inline]
fn first_pixel(edge: f32, size: usize) -> usize {
    ((edge + 0.499_99) as i32).clamp(0, size as i32) as usize
}

/// Calls `run` with each row's pixels whose centres lie in a triangle. Neighbouring triangles share
/// no pixel.
#[inline]
pub(crate) fn scan(
    mesh: &Mesh,
    [width, height]: [usize; 2],
    mut run: impl FnMut(usize, Range<usize>),
) {
    for triangle in mesh.indices.chunks_exact(3) {
        let mut corners = [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize]);
        corners.sort_unstable_by(|a, b| a.y.total_cmp(&b.y));
        let [top, middle, bottom] = corners;
        let slope = |from: Point, to: Point| (to.x - from.x) / (to.y - from.y).max(1e-6);
        let long_slope = slope(top, bottom);
        for (from, to) in [(top, middle), (middle, bottom)] {
            let short_slope = slope(from, to);
            for row in first_pixel(from.y, height)..first_pixel(to.y, height) {
                let y = row as i32 as f32 + 0.5;
                let a = first_pixel(top.x + (y - top.y) * long_slope, width);
                let b = first_pixel(from.x + (y - from.y) * short_slope, width);
                if a != b {
                    run(row, a.min(b)..a.max(b));
                }
            }
        }
    }
}
