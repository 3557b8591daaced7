//! The blocks of a sparse matrix over points in space.

use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use wide::f32x4;

use super::Order;
use super::lanes::{Vectors, once, twice};

/// A 3 x 3 matrix, by its diagonals: lane i of the kth is the entry in row i and column i + k, modulo 3.
/// So a product with its transpose is as cheap as one with itself, and a symmetric matrix needs only one triangle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Block([f32x4; 3]);

#[inline(always)]
pub fn outer(column: f32x4, row: f32x4) -> Block {
    Block([column * row, column * once(row), column * twice(row)])
}

impl Block {
    #[inline(always)]
    pub fn even(value: f32) -> Self {
        Self([f32x4::splat(value) * f32x4::from_array([1.0, 1.0, 1.0, 0.0]), f32x4::ZERO, f32x4::ZERO])
    }

    /// One for each lane of three diagonals.
    #[inline(always)]
    pub fn four([a, b, c]: [Vectors; 3]) -> [Self; 4] {
        let (a, b, c) = (a.rows(), b.rows(), c.rows());
        let lane = |lane: usize| Self([a[lane], b[lane], c[lane]]);
        [lane(0), lane(1), lane(2), lane(3)]
    }

    #[inline(always)]
    pub fn first(&self) -> f32 {
        self.0[0].as_array()[0]
    }

    /// Whether a matrix with no negative eigenvalue is zero.
    #[inline(always)]
    pub fn is_zero(&self) -> bool {
        !self.0[0].simd_gt(f32x4::ZERO).any()
    }

    #[inline(always)]
    pub fn times(&self, vector: f32x4) -> f32x4 {
        self.0[0] * vector + self.0[1] * once(vector) + self.0[2] * twice(vector)
    }

    #[inline(always)]
    pub fn transposed_times(&self, vector: f32x4) -> f32x4 {
        self.0[0] * vector + twice(self.0[1] * vector) + once(self.0[2] * vector)
    }

    #[inline(always)]
    pub fn transposed(&self) -> Self {
        Self([self.0[0], once(self.0[2]), twice(self.0[1])])
    }

    /// Of the symmetric matrix with this lower triangle: L's three entries and D's, where it is L D Lᵀ.
    #[inline(always)]
    fn eliminated(&self) -> [[f32; 3]; 2] {
        let ([xx, yy, zz, _], zx, [_, yx, zy, _]) =
            (self.0[0].to_array(), self.0[1].as_array()[2], self.0[2].to_array());
        let (a, b) = (yx / xx, zx / xx);
        let (second, rest) = (yy - a * yx, zy - a * zx);
        let c = rest / second;
        [[a, b, c], [xx, second, zz - b * zx - c * rest]]
    }

    /// Whether a symmetric matrix is positive definite.
    #[inline(always)]
    pub fn is_positive(&self) -> bool {
        let [_, [x, y, z]] = self.eliminated();
        (x > 0.0) & (y > 0.0) & (z > 0.0)
    }

    /// The inverse of a positive definite matrix's Cholesky factor. A pivot that is lost to rounding stays positive.
    #[inline(always)]
    pub fn inverse_root(&self) -> Self {
        let [[a, b, c], [x, y, z]] = self.eliminated();
        let (pivots, least) = (f32x4::from_array([x, y, z, 1.0]), self.0[0] * 1e-7);
        let pivots = pivots.simd_gt(least).select(pivots, least);
        let (scales, c) =
            (f32x4::from_array([1.0, 1.0, 1.0, 0.0]) / pivots.sqrt(), c.at_least(-1e4).at_most(1e4));
        let below = [f32x4::from_array([0.0, 0.0, a * c - b, 0.0]), f32x4::from_array([0.0, -a, -c, 0.0])];
        Self([scales, below[0] * scales, below[1] * scales])
    }
}

impl Add for Block {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1], self.0[2] + other.0[2]])
    }
}

impl Sub for Block {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self([self.0[0] - other.0[0], self.0[1] - other.0[1], self.0[2] - other.0[2]])
    }
}

impl AddAssign for Block {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Block {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Mul<f32> for Block {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}

impl Mul for Block {
    type Output = Self;
    #[inline(always)]
    fn mul(self, Self([p, q, r]): Self) -> Self {
        let [a, b, c] = self.0;
        Self([
            a * p + b * once(r) + c * twice(q),
            a * q + b * once(p) + c * twice(r),
            a * r + b * once(q) + c * twice(p),
        ])
    }
}

#[cfg(test)]
mod tests {
    use glam::{Mat3, Vec3};

    use super::*;
    use crate::geometry::lanes::{row, vector};

    fn block(matrix: Mat3) -> Block {
        (0..3).fold(Block::default(), |sum, it| sum + outer(row(matrix.col(it)), row(Vec3::AXES[it])))
    }

    fn matrix(block: Block) -> Mat3 {
        Mat3::from_cols_array_2d(&Vec3::AXES.map(|it| vector(block.times(row(it))).into()))
    }

    #[test]
    fn blocks_multiply_and_factor_as_matrices_do() {
        let a = Mat3::from_cols_array(&[2.0, -1.0, 3.0, 0.5, 4.0, 1.0, -2.0, 7.0, 5.0]);
        let (b, v) = (a * a.transpose(), Vec3::new(1.0, -2.0, 0.5));
        assert_eq!(matrix(block(a) * block(b)), a * b);
        assert_eq!(matrix(block(a).transposed()), a.transpose());
        assert_eq!(vector(block(a).transposed_times(row(v))), a.transpose() * v);
        let root = matrix(block(b).inverse_root());
        assert!((root * b * root.transpose()).abs_diff_eq(Mat3::IDENTITY, 1e-5));
        assert!(block(b).is_positive() && !(block(b) - Block::even(20.0)).is_positive());
    }
}
