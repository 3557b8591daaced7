//! Finds each vertex's nearest touch.

use glam::Vec3;
use wide::f32x4;

use super::patches::{self, Spot};
use super::{Folds, Touch, area, mix};
use crate::geometry::Order;
use crate::geometry::fours::{self, Triangles};
use crate::geometry::lanes::{Bits, Vectors, dot, fill, row};
use crate::geometry::triangle::corners;

/// A touch is found from this many of the flesh's spacings before its gap, down to this many under the other skin.
const SOON: f32 = 0.1;
const DEEPEST: f32 = 0.5;
/// Two normals face each other below this cosine.
const FACING: f32 = 0.0;
/// The two sides of a crease meet at its bottom, so a gap is no more than this share of their distance at rest.
const CREASE: f32 = 0.3;

/// The skin in one pose, with what has been worked out of it so far.
struct Search<'a> {
    folds: &'a Folds,
    places: &'a [Vec3],
    gap: f32,
    spots: &'a [Spot],
    /// For each patch: its triangles, four at a time and with their normals.
    fours: Vec<Vec<(Triangles, Vectors)>>,
    touches: Vec<Touch>,
}

impl Folds {
    /// Each vertex's nearest touch, of those that are less than `gap` apart or nearly so.
    pub fn find(&self, places: &[Vec3], gap: f32) -> Vec<Touch> {
        let spots: Vec<_> = self.patches.iter().map(|patch| patch.locate(places)).collect();
        let fours = vec![Vec::new(); spots.len()];
        let mut search = Search { folds: self, places, gap, spots: &spots, fours, touches: Vec::new() };
        let margin = |patch: usize| 0.5 * gap.at_least(DEEPEST * self.patches[patch].spacing);
        patches::pairs(&spots, &margin, &mut |a, b| {
            let now = spots[b].centre() - spots[a].centre();
            let before = self.patches[b].rest_centre - self.patches[a].rest_centre;
            // Patches that lie back to back touch only if they have passed through each other.
            if now.dot(spots[a].normal - spots[b].normal) > 0.0
                || now.length_squared() < 0.6 * before.length_squared()
            {
                search.between(a, b);
                search.between(b, a);
            }
        });
        let mut touches = search.touches;
        touches.sort_by(|a, b| a.vertex.cmp(&b.vertex).then(a.distance.total_cmp(&b.distance)));
        touches.dedup_by_key(|touch| touch.vertex);
        touches
    }
}

impl Search<'_> {
    /// One patch's vertices against another's triangles.
    fn between(&mut self, from: usize, to: usize) {
        let (places, spot) = (self.places, self.spots[to]);
        let (own, other) = (&self.folds.patches[from], &self.folds.patches[to]);
        let before = self.gap + SOON * other.spacing;
        let (reach, low, high) = (before.at_least(DEEPEST * other.spacing), row(spot.low), row(spot.high));
        let heights = other.vertices.iter().map(|&it| places[it as usize].dot(spot.normal));
        let top = heights.fold(f32::MIN, Order::at_least);
        for &vertex in &own.vertices[..own.owned] {
            let place = places[vertex as usize];
            let outside = (low - row(place)).fast_max(row(place) - high).fast_max(f32x4::ZERO);
            if (place.dot(spot.normal) > top + before) | (dot(outside, outside) > reach * reach) {
                continue;
            }
            if self.fours[to].is_empty() {
                self.fours[to] = other.triangles.chunks(4).map(|some| four(places, some)).collect();
            }
            self.touches.extend(self.nearest(vertex, to, [before, reach]));
        }
    }

    /// A vertex's touch on a patch, no higher than `before` and no further than `least`.
    fn nearest(&self, vertex: u32, to: usize, [before, mut least]: [f32; 2]) -> Option<Touch> {
        let (Folds { patches, rest, fans }, mut best) = (self.folds, None);
        let outward: Vec3 = fans[vertex as usize].iter().map(|&it| area(corners(self.places, it))).sum();
        let (point, outward) = (
            Vectors::repeat(row(self.places[vertex as usize])),
            Vectors::repeat(row(outward.normalize_or_zero())),
        );
        for ((triangles, normal), some) in self.fours[to].iter().zip(patches[to].triangles.chunks(4)) {
            let height = (point - triangles[0]).dot(*normal);
            let faces = normal.dot(outward).simd_lt(f32x4::splat(FACING))
                & height.simd_le(f32x4::splat(before))
                & height.abs().simd_lt(f32x4::splat(least));
            if !faces.any() {
                continue;
            }
            let ([v, w], offset) = fours::closest(point, *triangles);
            // A touch lies over the triangle, more than beside it.
            let distances = offset.length();
            let is_over = distances.simd_lt((height.abs() / 0.6).fast_min(f32x4::splat(least)));
            for lane in Bits((faces & is_over).to_bitmask() & ((1 << some.len()) - 1)) {
                let (triangle, distance, v, w) =
                    (some[lane], distances.as_array()[lane], v.as_array()[lane], w.as_array()[lane]);
                let (shares, at_rest) = ([1.0 - v - w, v, w], corners(rest, triangle));
                // The far side of a thin limb lies behind the near side, as it always did.
                let offset = rest[vertex as usize] - mix(at_rest, shares);
                let is_fold = height.as_array()[lane] > 0.0
                    || offset.dot(area(at_rest)) > 0.0
                    || distance < 0.5 * offset.length();
                if distance < least && is_fold && !triangle.contains(&vertex) {
                    let (gap, spacing) = (self.gap.at_most(CREASE * offset.length()), patches[to].spacing);
                    (least, best) =
                        (distance, Some(Touch { vertex, triangle, shares, gap, distance, spacing }));
                }
            }
        }
        best
    }
}

#[inline(always)]
fn four(places: &[Vec3], some: &[[u32; 3]]) -> (Triangles, Vectors) {
    let ([p, q, r, s], at) = (fill(some), |vertex: u32| row(places[vertex as usize]));
    let corner = |it: usize| Vectors::from_rows([at(p[it]), at(q[it]), at(r[it]), at(s[it])]);
    let (a, b, c) = (corner(0), corner(1), corner(2));
    let area = (b - a).cross(c - a);
    ([a, b, c], area * (1.0 / area.length()))
}
