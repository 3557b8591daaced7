//! Four vectors at once.
//!
//! Only operations that IEEE 754 defines exactly are used, so that every platform gives the same bits.

use std::ops::{Add, Mul, Sub};

use glam::{DVec3, Vec3};
use wide::f32x4;

/// Four vectors, one in each lane.
#[derive(Clone, Copy, Debug, Default)]
pub struct Vectors {
    x: f32x4,
    y: f32x4,
    z: f32x4,
}

impl Vectors {
    pub const ZERO: Self = Self::splat(0.0);

    pub const fn splat(value: f32) -> Self {
        Self { x: f32x4::splat(value), y: f32x4::splat(value), z: f32x4::splat(value) }
    }

    #[inline(always)]
    pub fn from_rows(rows: [f32x4; 4]) -> Self {
        let [x, y, z, _] = f32x4::transpose(rows);
        Self { x, y, z }
    }

    /// The vectors from one vertex to another, subtracted in double precision.
    #[inline(always)]
    pub fn spans(position: &[DVec3], from: [u32; 4], to: [u32; 4]) -> Self {
        let span = |lane: usize| narrow(position[to[lane] as usize] - position[from[lane] as usize]);
        Self::from_rows([span(0), span(1), span(2), span(3)])
    }

    #[inline(always)]
    pub fn gather(from: &[f32x4], [a, b, c, d]: [u32; 4]) -> Self {
        Self::from_rows([from[a as usize], from[b as usize], from[c as usize], from[d as usize]])
    }

    #[inline(always)]
    pub fn scatter(self, to: &mut [f32x4], [a, b, c, d]: [u32; 4]) {
        [to[a as usize], to[b as usize], to[c as usize], to[d as usize]] = self.rows();
    }

    #[inline(always)]
    pub fn rows(self) -> [f32x4; 4] {
        f32x4::transpose([self.x, self.y, self.z, f32x4::ZERO])
    }

    #[inline(always)]
    pub fn parts(self) -> [f32x4; 3] {
        [self.x, self.y, self.z]
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x4 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    /// The products of like parts.
    #[inline(always)]
    pub fn each(self, other: Self) -> Self {
        Self { x: self.x * other.x, y: self.y * other.y, z: self.z * other.z }
    }

    #[inline(always)]
    pub fn least(self, other: Self) -> Self {
        Self { x: self.x.fast_min(other.x), y: self.y.fast_min(other.y), z: self.z.fast_min(other.z) }
    }

    #[inline(always)]
    pub fn greatest(self, other: Self) -> Self {
        Self { x: self.x.fast_max(other.x), y: self.y.fast_max(other.y), z: self.z.fast_max(other.z) }
    }

    /// A mask of the lanes in which no part is greater than the other's.
    #[inline(always)]
    pub fn is_below(self, other: Self) -> f32x4 {
        self.x.simd_le(other.x) & self.y.simd_le(other.y) & self.z.simd_le(other.z)
    }

    /// A mask of the lanes in which the two are equal.
    #[inline(always)]
    pub fn is(self, other: Self) -> f32x4 {
        self.x.simd_eq(other.x) & self.y.simd_eq(other.y) & self.z.simd_eq(other.z)
    }

    /// From x, y, z to y, z, x.
    #[inline(always)]
    pub fn turned(self) -> Self {
        Self { x: self.y, y: self.z, z: self.x }
    }

    /// One vector, given as x, y, z and a spare number, in every lane.
    #[inline(always)]
    pub fn repeat(row: f32x4) -> Self {
        let [x, y, z, _] = row.to_array();
        Self { x: f32x4::splat(x), y: f32x4::splat(y), z: f32x4::splat(z) }
    }

    /// Two vectors, each in two lanes that follow each other.
    #[inline(always)]
    pub fn twice([first, second]: [f32x4; 2]) -> Self {
        let (low, high) = (first.interleave_low(second), first.interleave_high(second));
        Self { x: low.interleave_low(low), y: low.interleave_high(low), z: high.interleave_low(high) }
    }

    /// These in the lanes that are `kept`, and the others in the rest.
    #[inline(always)]
    pub fn or(self, other: Self, kept: f32x4) -> Self {
        let pick = |own: f32x4, other: f32x4| other ^ ((own ^ other) & kept);
        Self { x: pick(self.x, other.x), y: pick(self.y, other.y), z: pick(self.z, other.z) }
    }

    /// Never zero, so that it can divide.
    #[inline(always)]
    pub fn length(self) -> f32x4 {
        (self.dot(self) + f32x4::splat(1e-24)).sqrt()
    }
}

impl Add for Vectors {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Vectors {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Mul<f32x4> for Vectors {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f32x4) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

/// One vector as x, y, z and zero. What is under 1e-17 or so becomes zero: as cloth comes to rest its motion
/// would otherwise decay into subnormal numbers, which many processors handle a hundred times slower.
#[inline(always)]
pub fn narrow(vector: DVec3) -> f32x4 {
    const FLUSH: f32x4 = f32x4::splat(1.0 / (1u64 << 32) as f32);
    f32x4::from_array([vector.x as f32, vector.y as f32, vector.z as f32, 0.0]) + FLUSH - FLUSH
}

#[inline(always)]
pub fn widen(vector: f32x4) -> DVec3 {
    let [x, y, z, _] = vector.to_array();
    DVec3::new(x.into(), y.into(), z.into())
}

/// One vector as x, y, z and zero.
#[inline(always)]
pub fn row(vector: Vec3) -> f32x4 {
    f32x4::from_array([vector.x, vector.y, vector.z, 0.0])
}

#[inline(always)]
pub fn vector(row: f32x4) -> Vec3 {
    let [x, y, z, _] = row.to_array();
    Vec3::new(x, y, z)
}

/// The sum of a row's x, y and z.
#[inline(always)]
pub fn total(row: f32x4) -> f32 {
    let [x, y, z, _] = row.to_array();
    x + y + z
}

/// Of two rows.
#[inline(always)]
pub fn dot(a: f32x4, b: f32x4) -> f32 {
    total(a * b)
}

/// From x, y, z to y, z, x.
#[inline(always)]
pub fn once(row: f32x4) -> f32x4 {
    row.shuffle_consts::<1, 2, 0, 3>()
}

#[inline(always)]
pub fn twice(row: f32x4) -> f32x4 {
    row.shuffle_consts::<2, 0, 1, 3>()
}

#[inline(always)]
pub fn cross(a: f32x4, b: f32x4) -> f32x4 {
    once(a * once(b) - once(a) * b)
}

/// A row of length one, or zero.
#[inline(always)]
pub fn unit(row: f32x4) -> f32x4 {
    let squares = row * row;
    row / (squares + once(squares) + twice(squares) + 1e-36).sqrt()
}

/// The first lane that has the least value, and that value.
#[inline(always)]
pub fn lowest(values: f32x4) -> (usize, f32) {
    let halves = values.fast_min(values.shuffle_consts::<2, 3, 0, 1>());
    let least = halves.fast_min(halves.shuffle_consts::<1, 0, 3, 2>());
    (values.simd_eq(least).to_bitmask().trailing_zeros() as usize % 4, least.as_array()[0])
}

/// One value for each lane.
pub fn each(value: impl Fn(usize) -> f64) -> f32x4 {
    f32x4::from_array([0, 1, 2, 3].map(|lane| value(lane) as f32))
}

/// Fills four lanes from one to four items. Spare lanes repeat the last item: they compute and store the
/// same values as its own lane, so no kernel needs a mask.
pub fn fill<T>(items: &[T]) -> [&T; 4] {
    let lane = |lane: usize| &items[lane.min(items.len() - 1)];
    [lane(0), lane(1), lane(2), lane(3)]
}

/// The positions of the bits that are set.
pub struct Bits(pub u32);

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }
}

/// Points all over the unit cube, always the same.
#[cfg(test)]
pub fn scattered() -> impl Iterator<Item = Vec3> {
    let part = |seed: u64| (xxhash_rust::xxh64::xxh64(b"scattered", seed) >> 40) as f32 / (1 << 24) as f32;
    (0..).map(move |it| Vec3::new(part(3 * it), part(3 * it + 1), part(3 * it + 2)))
}
