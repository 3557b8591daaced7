//! The skin in small pieces that are nearly flat, and the pairs of them that may touch.

use glam::Vec3;
use wide::f32x4;

use super::{area, corners};
use crate::geometry::lanes::{row, vector};

/// A triangle joins a patch whose first triangle's normal is within this cosine of its own.
const FLAT: f32 = 0.6;
/// Patches whose normals are within this cosine of each other cannot touch.
const PARALLEL: f32 = 0.4;

#[derive(Debug, Default)]
pub struct Patch {
    pub triangles: Vec<[u32; 3]>,
    /// The corners of those. The first `owned` belong to no earlier patch.
    pub vertices: Vec<u32>,
    pub owned: usize,
    /// Of the flesh's nodes there, in metres.
    pub spacing: f32,
    pub rest_centre: Vec3,
}

/// Where a patch or a triangle is now.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    pub low: Vec3,
    pub high: Vec3,
    pub normal: Vec3,
}

impl Spot {
    pub fn of([a, b, c]: [Vec3; 3]) -> Self {
        Self { low: a.min(b).min(c), high: a.max(b).max(c), normal: area([a, b, c]).normalize_or_zero() }
    }

    pub fn centre(&self) -> Vec3 {
        self.low.midpoint(self.high)
    }
}

/// Divides groups of triangles, each with its spacing, into patches.
pub fn divide(groups: Vec<(Vec<[u32; 3]>, f32)>, rest: &[Vec3]) -> Vec<Patch> {
    let (mut patches, mut is_owned) = (Vec::new(), vec![false; rest.len()]);
    let normal = |triangle: [u32; 3]| area(corners(rest, triangle)).normalize_or_zero();
    for (mut left, spacing) in groups {
        while !left.is_empty() {
            let mean: Vec3 = left.iter().map(|&it| area(corners(rest, it))).sum();
            let typical =
                left.iter().copied().max_by(|&a, &b| normal(a).dot(mean).total_cmp(&normal(b).dot(mean)));
            let first = typical.unwrap_or_default();
            let mut patch = Patch { spacing, ..Patch::default() };
            patch
                .triangles
                .extend(left.extract_if(.., |it| *it == first || normal(*it).dot(normal(first)) > FLAT));
            let mut all = patch.triangles.as_flattened().to_vec();
            all.sort_unstable();
            all.dedup();
            patch
                .vertices
                .extend(all.extract_if(.., |it| !std::mem::replace(&mut is_owned[*it as usize], true)));
            patch.owned = patch.vertices.len();
            patch.vertices.extend(all);
            patch.rest_centre = patch.locate(rest).centre();
            patches.push(patch);
        }
    }
    patches
}

impl Patch {
    #[inline]
    pub fn locate(&self, places: &[Vec3]) -> Spot {
        let (mut low, mut high, mut normal) = (f32x4::splat(f32::MAX), f32x4::splat(f32::MIN), Vec3::ZERO);
        for &vertex in &self.vertices {
            let place = row(places[vertex as usize]);
            (low, high) = (low.fast_min(place), high.fast_max(place));
        }
        // Of a quadrilateral's two halves, one says enough.
        for &triangle in self.triangles.iter().step_by(2) {
            normal += area(corners(places, triangle));
        }
        Spot { low: vector(low), high: vector(high), normal: normal.normalize_or_zero() }
    }
}

/// Calls `meet` for each two spots that are not parallel, and whose boxes meet when each is wider by its margin.
pub fn pairs(spots: &[Spot], margin: &dyn Fn(usize) -> f32, meet: &mut dyn FnMut(usize, usize)) {
    let (low, high) =
        spots.iter().fold((Vec3::MAX, Vec3::MIN), |all, it| (all.0.min(it.low), all.1.max(it.low)));
    let axis = (high - low).max_position();
    // The bits of positive numbers are in their order.
    let key = |index: usize| (spots[index].low[axis] - margin(index) - low[axis] + 1.0).to_bits();
    let mut order: Vec<_> =
        (0..spots.len()).map(|index| u64::from(key(index)) << 32 | index as u64).collect();
    order.sort_unstable();
    let numbered = |rank: usize| order[rank] as u32 as usize;
    let mut fours = vec![[[f32::MAX; 4]; 9]; spots.len().div_ceil(4)];
    for rank in 0..spots.len() {
        let (spot, margin) = (&spots[numbered(rank)], margin(numbered(rank)));
        let parts = [(spot.low - margin).to_array(), (spot.high + margin).to_array(), spot.normal.to_array()];
        fours[rank / 4]
            .iter_mut()
            .zip(parts.as_flattened())
            .for_each(|(lanes, part)| lanes[rank % 4] = *part);
    }
    for rank in 0..spots.len() {
        let own = |part: usize| f32x4::splat(fours[rank / 4][part][rank % 4]);
        let (low, high, normal) =
            ([own(0), own(1), own(2)], [own(3), own(4), own(5)], [own(6), own(7), own(8)]);
        let end = fours[rank / 4][3 + axis][rank % 4];
        for (four, parts) in fours.iter().enumerate().skip(rank / 4) {
            if parts[axis][0] > end {
                break;
            }
            let part = |part: usize| f32x4::from_array(parts[part]);
            let apart = |axis: usize| (part(axis) - high[axis]).fast_max(low[axis] - part(3 + axis));
            let parallel = normal[0] * part(6) + normal[1] * part(7) + normal[2] * part(8) - PARALLEL;
            let mut lanes = apart(0)
                .fast_max(apart(1))
                .fast_max(apart(2))
                .fast_max(parallel)
                .simd_lt(f32x4::ZERO)
                .to_bitmask();
            while lanes != 0 {
                let other = 4 * four + lanes.trailing_zeros() as usize;
                if rank < other && other < spots.len() {
                    meet(numbered(rank), numbered(other));
                }
                lanes &= lanes - 1;
            }
        }
    }
}
