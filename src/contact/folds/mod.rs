//! Where skin meets skin: finds the vertices that are near skin that faces them, and keeps them a gap apart.

mod creases;
mod patches;

use glam::Vec3;

use self::patches::{Patch, Spot};
use crate::geometry::closest_on_triangle;
use crate::geometry::triangle::corners;

/// A touch is found from this many of the flesh's spacings before its gap, down to this many under the other skin.
const SOON: f32 = 0.1;
const DEEPEST: f32 = 0.5;
/// Two normals face each other below this cosine.
const FACING: f32 = 0.0;
/// The two sides of a crease meet at its bottom, so a gap is no more than this share of their distance at rest.
const CREASE: f32 = 0.3;

#[derive(Debug)]
pub struct Folds {
    patches: Vec<Patch>,
    /// For each vertex: its place at rest, and its triangles.
    rest: Vec<Vec3>,
    fans: Vec<Vec<[u32; 3]>>,
}

/// A vertex near a point of a triangle.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub vertex: u32,
    pub triangle: [u32; 3],
    pub shares: [f32; 3],
    /// In metres: the gap that it should have, its distance when it was found, and the flesh's spacing.
    gap: f32,
    distance: f32,
    pub spacing: f32,
}

#[inline(always)]
fn area([a, b, c]: [Vec3; 3]) -> Vec3 {
    0.5 * (b - a).cross(c - a)
}

#[inline(always)]
fn mix([a, b, c]: [Vec3; 3], [u, v, w]: [f32; 3]) -> Vec3 {
    a * u + b * v + c * w
}

impl Touch {
    /// The triangle's normal, and how much is missing of the gap along it, in metres.
    pub fn depth(&self, places: &[Vec3]) -> (Vec3, f32) {
        let corners = corners(places, self.triangle);
        let normal = area(corners).normalize_or_zero();
        (normal, self.gap - (places[self.vertex as usize] - mix(corners, self.shares)).dot(normal))
    }

    /// Moves both skins apart by equal shares, and says how far in all.
    pub fn part(&self, places: &mut [Vec3]) -> f32 {
        let ([u, v, w], (normal, depth)) = (self.shares, self.depth(places));
        let push = normal * (depth.max(0.0) / (1.0 + u * u + v * v + w * w));
        places[self.vertex as usize] += push;
        self.triangle
            .iter()
            .zip(self.shares)
            .for_each(|(&corner, share)| places[corner as usize] -= push * share);
        depth.max(0.0)
    }
}

impl Folds {
    /// Takes the triangles that may touch in groups that lie together, each with the flesh's spacing there.
    pub fn new(rest: Vec<Vec3>, groups: Vec<(Vec<[u32; 3]>, f32)>) -> Self {
        let mut fans = vec![Vec::new(); rest.len()];
        for &triangle in groups.iter().flat_map(|it| &it.0) {
            triangle.iter().for_each(|&vertex| fans[vertex as usize].push(triangle));
        }
        Self { patches: patches::divide(groups, &rest), rest, fans }
    }

    /// A vertex's share of the surface at rest, in m2.
    pub fn area(&self, vertex: u32) -> f32 {
        self.fans[vertex as usize].iter().map(|&it| area(corners(&self.rest, it)).length() / 3.0).sum()
    }

    /// Each vertex's nearest touch, of those that are less than `gap` apart or nearly so.
    pub fn find(&self, places: &[Vec3], gap: f32) -> Vec<Touch> {
        let spots: Vec<_> = self.patches.iter().map(|patch| patch.locate(places)).collect();
        let mut touches = Vec::new();
        let margin = |patch: usize| 0.5 * gap.max(DEEPEST * self.patches[patch].spacing);
        patches::pairs(&spots, &margin, &mut |a, b| {
            let now = spots[b].centre() - spots[a].centre();
            let before = self.patches[b].rest_centre - self.patches[a].rest_centre;
            // Patches that lie back to back touch only if they have passed through each other.
            if now.dot(spots[a].normal - spots[b].normal) > 0.0
                || now.length_squared() < 0.6 * before.length_squared()
            {
                self.search(&self.patches[a], (&self.patches[b], &spots[b]), places, gap, &mut touches);
                self.search(&self.patches[b], (&self.patches[a], &spots[a]), places, gap, &mut touches);
            }
        });
        touches.sort_by(|a, b| a.vertex.cmp(&b.vertex).then(a.distance.total_cmp(&b.distance)));
        touches.dedup_by_key(|touch| touch.vertex);
        touches
    }

    /// One patch's vertices against another's triangles.
    fn search(
        &self,
        from: &Patch,
        (to, spot): (&Patch, &Spot),
        places: &[Vec3],
        gap: f32,
        touches: &mut Vec<Touch>,
    ) {
        let (before, behind) = (gap + SOON * to.spacing, DEEPEST * to.spacing);
        let top = to.vertices.iter().map(|&it| places[it as usize].dot(spot.normal)).fold(f32::MIN, f32::max);
        for &vertex in &from.vertices[..from.owned] {
            let (place, mut least) = (places[vertex as usize], before.max(behind));
            let is_far = |low: Vec3, high: Vec3, reach: f32| {
                (low - place).max(place - high).max(Vec3::ZERO).length_squared() > reach * reach
            };
            if place.dot(spot.normal) > top + before || is_far(spot.low, spot.high, least) {
                continue;
            }
            let (mut own, mut best) = (None, None);
            for &triangle in &to.triangles {
                let [a, b, c] = corners(places, triangle);
                let normal = area([a, b, c]).normalize_or_zero();
                let height = (place - a).dot(normal);
                // A touch lies over the triangle, more than beside it.
                let reach = least.min(height.abs() / 0.6);
                if height > before
                    || is_far(a.min(b).min(c), a.max(b).max(c), reach)
                    || triangle.contains(&vertex)
                {
                    continue;
                }
                let fan = || {
                    self.fans[vertex as usize]
                        .iter()
                        .map(|&it| area(corners(places, it)))
                        .sum::<Vec3>()
                        .normalize_or_zero()
                };
                if normal.dot(*own.get_or_insert_with(fan)) >= FACING {
                    continue;
                }
                let shares =
                    closest_on_triangle(place.as_dvec3(), [a.as_dvec3(), b.as_dvec3(), c.as_dvec3()]);
                let shares = [shares[0] as f32, shares[1] as f32, shares[2] as f32];
                let (distance, at_rest) =
                    (place.distance(mix([a, b, c], shares)), corners(&self.rest, triangle));
                // The far side of a thin limb lies behind the near side, as it always did.
                let offset = self.rest[vertex as usize] - mix(at_rest, shares);
                let is_fold =
                    height > 0.0 || offset.dot(area(at_rest)) > 0.0 || distance < 0.5 * offset.length();
                if distance < reach && is_fold {
                    let gap = gap.min(CREASE * offset.length());
                    (least, best) = (
                        distance,
                        Some(Touch { vertex, triangle, shares, gap, distance, spacing: to.spacing }),
                    );
                }
            }
            touches.extend(best);
        }
    }
}
