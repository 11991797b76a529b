//! The halo that light scattered in the glass puts round each stroke. It is smooth, so it is worked
//! out on a coarse grid.

use lyon::math::Point;

use crate::phosphor::{Mark, UNIT};

/// Pixels to a cell of the grid, each way.
const CELL: usize = 4;
/// The close halo and the wide one: the reach of each blur as a part of the screen's height, and
/// its share of the light.
const HALOS: [(f32, f32); 2] = [(0.004, 0.13), (0.017, 0.08)];

pub(crate) struct Glow {
    columns: usize,
    rows: usize,
    radii: [usize; 2],
    light: Vec<f32>,
    scratch: Vec<f32>,
    levels: Vec<u16>,
    between_rows: Vec<u16>,
}

impl Glow {
    /// Cell (1, 1) is centred on the first 4 x 4 pixels, so that every pixel has a cell on each
    /// side.
    pub fn new([width, height]: [usize; 2]) -> Self {
        let (columns, rows) = (width.div_ceil(CELL) + 2, height.div_ceil(CELL) + 2);
        Glow {
            columns,
            rows,
            radii: HALOS.map(|(reach, _)| (reach * (height / CELL) as f32).round() as usize),
            light: vec![0.0; columns * rows],
            scratch: vec![0.0; columns * rows],
            levels: vec![0; columns * rows],
            between_rows: vec![0; columns],
        }
    }

    /// Takes in all the light of a mark whose spot has this standard deviation.
    pub fn light(&mut self, mark: &Mark, sigma: f32) {
        let spot_width = sigma * std::f32::consts::TAU.sqrt();
        let length = (mark.to - mark.from).length();
        let steps = (length / CELL as f32) as u32 + 1;
        for step in 0..steps {
            let at = mark.from.lerp(mark.to, (step as f32 + 0.5) / steps as f32);
            self.deposit(at, mark.line * spot_width * length / steps as f32);
        }
        self.deposit(mark.from, mark.ends[0] * spot_width * spot_width);
        self.deposit(mark.to, mark.ends[1] * spot_width * spot_width);
    }

    fn deposit(&mut self, at: Point, light: f32) {
        let (x, y) = (at.x / CELL as f32 + 0.5, at.y / CELL as f32 + 0.5);
        let (column, row) = (x as u32, y as u32);
        if x < 0.0
            || y < 0.0
            || column as usize + 1 >= self.columns
            || row as usize + 1 >= self.rows
        {
            return;
        }
        let (right, down) = (x - column as f32, y - row as f32);
        let index = row as usize * self.columns + column as usize;
        for (index, light) in [
            (index, light * (1.0 - down)),
            (index + self.columns, light * down),
        ] {
            self.light[index] += light * (1.0 - right);
            self.light[index + 1] += light * right;
        }
    }

    /// Spreads the light that was taken in, and starts afresh.
    pub fn spread(&mut self) {
        self.levels.fill(0);
        for (radius, (_, share)) in self.radii.into_iter().zip(HALOS) {
            // Two box blurs each way are round enough.
            for _ in 0..2 {
                blur_across(&self.light, &mut self.scratch, self.columns, radius);
                blur_down(&self.scratch, &mut self.light, self.columns, radius);
            }
            let scale = share * UNIT / (CELL * CELL) as f32;
            self.levels
                .iter_mut()
                .zip(&self.light)
                .for_each(|(level, light)| *level += quarter_range(light * scale));
        }
        self.light.fill(0.0);
    }

    /// Fills `out` with the glow of one row of pixels, from pixel -2 on.
    pub fn row(&mut self, y: usize, out: &mut [u16]) {
        let (row, down) = (
            (y + CELL / 2) / CELL,
            2 * ((y + CELL / 2) % CELL) as u16 + 1,
        );
        let (above, below) = self.levels[row * self.columns..].split_at(self.columns);
        for ((level, above), below) in self.between_rows.iter_mut().zip(above).zip(below) {
            *level = mix(*above, *below, down);
        }
        let pairs = self.between_rows.iter().zip(&self.between_rows[1..]);
        for (pixels, (&left, &right)) in out.as_chunks_mut::<CELL>().0.iter_mut().zip(pairs) {
            // All four pixels at once, a lane of 16 bits each. No lane can overflow.
            let lanes = u64::from(left).wrapping_mul(0x0001_0003_0005_0007)
                + u64::from(right) * 0x0007_0005_0003_0001;
            *pixels = bytemuck::cast(((lanes >> 3) & 0x1FFF_1FFF_1FFF_1FFF).to_le());
        }
    }

    /// The length that [`row`](Self::row) needs, and where pixel 0 is in it.
    pub fn row_layout(&self) -> (usize, usize) {
        ((self.columns - 1) * CELL, CELL / 2)
    }
}

/// Rounds to 0..=4095, so that two halos times eight still fit in 16 bits. Adding 2^23 leaves the
/// whole number in the low bits, which vectorises where a cast does not.
#[inline]
fn quarter_range(value: f32) -> u16 {
    (value.clamp(0.0, 4095.0) + 8_388_608.0).to_bits() as u16
}

#[inline]
fn mix(from: u16, to: u16, eighths: u16) -> u16 {
    from.wrapping_mul(8 - eighths)
        .wrapping_add(to.wrapping_mul(eighths))
        >> 3
}

fn blur_across(source: &[f32], out: &mut [f32], columns: usize, radius: usize) {
    let weight = 1.0 / (2 * radius + 1) as f32;
    for (source, out) in source
        .chunks_exact(columns)
        .zip(out.chunks_exact_mut(columns))
    {
        out.copy_from_slice(source);
        for shift in 1..=radius.min(columns) {
            out.iter_mut()
                .zip(&source[shift..])
                .for_each(|(sum, value)| *sum += value);
            out[shift..]
                .iter_mut()
                .zip(source)
                .for_each(|(sum, value)| *sum += value);
        }
        out.iter_mut().for_each(|sum| *sum *= weight);
    }
}

fn blur_down(source: &[f32], out: &mut [f32], columns: usize, radius: usize) {
    let weight = 1.0 / (2 * radius + 1) as f32;
    let row = |index: Option<usize>| {
        index
            .and_then(|index| source.chunks_exact(columns).nth(index))
            .unwrap_or(&[])
    };
    let mut sums = vec![0.0; columns];
    for entering in 0..source.len() / columns + radius {
        sums.iter_mut()
            .zip(row(Some(entering)))
            .for_each(|(sum, value)| *sum += value);
        sums.iter_mut()
            .zip(row(entering.checked_sub(2 * radius + 1)))
            .for_each(|(sum, value)| *sum -= value);
        if let Some(centre) = entering.checked_sub(radius) {
            out[centre * columns..]
                .iter_mut()
                .zip(&sums)
                .for_each(|(out, sum)| *out = sum * weight);
        }
    }
}
