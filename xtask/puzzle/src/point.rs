//! Points and vectors of the plane, with y up.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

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

    pub(crate) fn turned_left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub(crate) fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs())
    }

    pub(crate) fn rounded(self) -> Self {
        Self::new(self.x.round(), self.y.round())
    }

    /// The factor that takes this point to the edge of a box with these half sides.
    pub(crate) fn room_within(self, half_sides: Self) -> f64 {
        (half_sides.x / self.x.abs()).min(half_sides.y / self.y.abs())
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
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
        Self::new(self.x * factor, self.y * factor)
    }
}
