//! Which triangles of the skin may poke through cloth: a quick test that errs only towards yes.

use wide::f32x4;

use super::facets::{Facets, Finds, ROUNDING};
use super::patches::{Patch, VERTICES};
use crate::geometry::lanes::{Bits, Vectors};

/// More than single precision loses of a corner's share.
const SLACK: f32 = 1e-3;

/// A vertex as four triangles see it: their corners' shares of it, and its height.
type Seen = [f32x4; 4];

/// What one search after another can use again.
pub type Storage = (Finds, [Seen; 16]);

/// Adds the pairs of a triangle of the patch and one of the cloth that may cross.
#[inline(never)]
pub fn suspects(
    patch: &Patch,
    points: &[f32x4],
    cloth: &Facets,
    (finds, seen): &mut Storage,
    pairs: &mut Vec<[u32; 2]>,
) {
    let vertices: [_; VERTICES] =
        std::array::from_fn(|it| Vectors::repeat(points[patch.vertices[it] as usize]));
    let under = f32x4::splat(-ROUNDING);
    for (quad, lanes) in cloth.within(&patch.bounds(points).widened(ROUNDING), finds) {
        // Skin mostly lies under all the cloth that is near it.
        let mut highest = under;
        for (seen, &vertex) in seen.iter_mut().zip(&vertices) {
            seen[3] = quad.height(vertex);
            highest = highest.fast_max(seen[3]);
        }
        let lanes = lanes & highest.simd_gt(under).to_bitmask();
        if lanes == 0 {
            continue;
        }
        for (seen, &vertex) in seen.iter_mut().zip(&vertices) {
            [seen[0], seen[1], seen[2]] = quad.shares(vertex);
        }
        let corners = |[a, b, c]: [u8; 3]| {
            [&seen[usize::from(a % 16)], &seen[usize::from(b % 16)], &seen[usize::from(c % 16)]]
        };
        let open = patch
            .ranks
            .iter()
            .rev()
            .fold(0, |bits, &it| bits << 1 | u32::from(lanes & reaches(corners(it)) != 0));
        for rank in Bits(open & ((1 << patch.count) - 1)) {
            for lane in Bits(lanes & cuts(corners(patch.ranks[rank]))) {
                pairs.push([patch.triangles[rank], quad.triangles[lane]]);
            }
        }
    }
}

/// A bit for each lane in which a triangle is neither all under the other, nor all past one of its sides.
#[inline(always)]
fn reaches([a, b, c]: [&Seen; 3]) -> u32 {
    let most = |part: usize| a[part].fast_max(b[part]).fast_max(c[part]);
    let is_over = most(0).fast_min(most(1)).fast_min(most(2)).simd_gt(f32x4::splat(-SLACK));
    (is_over & most(3).simd_gt(f32x4::splat(-ROUNDING))).to_bitmask()
}

/// A bit for each lane in which the line where a triangle cuts the other's plane is not all past one of its sides.
#[inline(always)]
fn cuts([a, b, c]: [&Seen; 3]) -> u32 {
    let mut inside = [f32x4::ZERO; 3];
    for (from, to) in [(a, b), (b, c), (c, a)] {
        let (low, high, weights) =
            (from[3].fast_min(to[3]), from[3].fast_max(to[3]), [to[3].abs(), from[3].abs()]);
        let passes = low.fast_max(-high).simd_lt(f32x4::splat(ROUNDING));
        let floor = (weights[0] + weights[1]) * -SLACK;
        for side in 0..3 {
            let rounding = (from[side].abs() + to[side].abs()) * ROUNDING;
            inside[side] |=
                passes & (from[side] * weights[0] + to[side] * weights[1] + rounding).simd_ge(floor);
        }
    }
    (inside[0] & inside[1] & inside[2]).to_bitmask()
}
