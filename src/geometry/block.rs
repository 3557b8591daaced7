//! The blocks of a sparse matrix over points in space.

use std::ops::{Add, Mul};

use glam::DMat3;
use wide::f32x4;

use super::lanes::{narrow, widen};

/// A 3 x 3 matrix, by its columns.
#[derive(Clone, Copy, Debug, Default)]
pub struct Block(pub [f32x4; 3]);

#[inline(always)]
pub fn outer(column: f32x4, row: f32x4) -> Block {
    let [x, y, z, _] = row.to_array();
    Block([column * x, column * y, column * z])
}

impl Block {
    #[inline(always)]
    pub fn even(value: f32) -> Self {
        Self([[value, 0.0, 0.0, 0.0].into(), [0.0, value, 0.0, 0.0].into(), [0.0, 0.0, value, 0.0].into()])
    }

    #[inline(always)]
    pub fn times(&self, vector: &f32x4) -> f32x4 {
        let [x, y, z, _] = *vector.as_array();
        self.0[0] * x + self.0[1] * y + self.0[2] * z
    }

    /// This, times another, times this transposed.
    #[inline(always)]
    pub fn around(&self, inner: &Self) -> Self {
        let part = |column: usize| outer(self.times(&inner.0[column]), self.0[column]);
        part(0) + part(1) + part(2)
    }

    /// By Sylvester's criterion.
    #[inline(always)]
    pub fn is_positive(&self) -> bool {
        let (a, b, c) = (widen(self.0[0]), widen(self.0[1]), widen(self.0[2]));
        let across = a.cross(b);
        a.x > 0.0 && across.z > 0.0 && across.dot(c) > 0.0
    }

    pub fn inverse(&self) -> Self {
        let inverse = DMat3::from_cols(widen(self.0[0]), widen(self.0[1]), widen(self.0[2])).inverse();
        Self([narrow(inverse.x_axis), narrow(inverse.y_axis), narrow(inverse.z_axis)])
    }
}

impl Add for Block {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1], self.0[2] + other.0[2]])
    }
}

impl Mul<f32> for Block {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}
