//! The contacts between triangles of cloth that are near each other.

use glam::DVec3;
use wide::f32x4;

use super::layers::{MARGIN, Neighbours};
use super::{Blend, Contact, Sewn};
use crate::geometry::Order;
use crate::geometry::fours::{self, Triangles};
use crate::geometry::lanes::{Bits, Vectors, dot, fill, narrow};

/// Between the mid-surfaces of two layers that touch, in metres.
const THICKNESS: f64 = 0.003;
/// Parts of two triangles that are further apart have no contact, in metres.
const REACH: f32 = 3.0 * MARGIN;
/// Of a contact that just touches, in Pa/m over a particle's area. It rises without bound as the layers close.
const FIRMNESS: f32 = 6e5;

/// A triangle's sides, and the bits of [`Sewn`] for all its corners and sides.
const SIDES: [[usize; 2]; 3] = [[0, 1], [1, 2], [2, 0]];
const ALL_PARTS: u32 = 0x11_1111;

/// Up to four triangles.
struct Four {
    particles: [[u32; 3]; 4],
    points: Triangles,
    parts: u32,
}

impl Four {
    /// A bit for each that stands for one of its three corners or, counting on, its three sides.
    #[inline(always)]
    fn standing_for(&self, part: usize) -> u32 {
        self.parts >> (4 * part) & 15
    }
}

/// The cloth as a step begins.
pub struct Pressing<'a> {
    pub sewn: &'a Sewn,
    pub neighbours: &'a Neighbours,
    pub areas: &'a [f32],
    pub places: &'a [DVec3],
    /// What the particles would make at their present speeds.
    pub shifts: &'a [f32x4],
}

impl Pressing<'_> {
    /// Those that may act in the step. `watched` pairs have lately crossed, so the usual contacts do not suffice for
    /// them. They get all that there are, and stay on the list while any of those presses.
    pub fn contacts(&self, watched: &mut Vec<[u32; 2]>) -> Vec<Contact> {
        let mut contacts = Vec::new();
        self.neighbours.touching.chunks(4).for_each(|some| self.add_pairs(some, false, &mut contacts));
        watched.sort_unstable();
        watched.dedup();
        watched.retain(|&pair| {
            let first = contacts.len();
            self.add_pairs(&[pair], true, &mut contacts);
            contacts[first..].iter().any(|it| it.load > 0.0)
        });
        contacts
    }

    /// Takes up to four pairs. Of all the triangles that have a corner or a side, one usually stands for it.
    fn add_pairs(&self, some: &[[u32; 2]], is_watched: bool, contacts: &mut Vec<Contact>) {
        let (own, other) = (self.four(some, 0, is_watched), self.four(some, 1, is_watched));
        self.add_corners([&own, &other], is_watched, contacts);
        self.add_corners([&other, &own], is_watched, contacts);
        for (first, [a, b]) in SIDES.into_iter().enumerate() {
            for (second, [c, d]) in SIDES.into_iter().enumerate() {
                let ([s, t], is_near) =
                    passing([own.points[a], own.points[b]], [other.points[c], other.points[d]]);
                for lane in Bits(is_near & own.standing_for(3 + first) & other.standing_for(3 + second)) {
                    let (own, other) = (own.particles[lane], other.particles[lane]);
                    let (s, t) = (s.as_array()[lane], t.as_array()[lane]);
                    let particles @ [a, b, c, d] = [own[a], own[b], other[c], other[d]];
                    if a != c && a != d && b != c && b != d {
                        self.add(Blend { particles, weights: [1.0 - s, s, t - 1.0, -t] }, contacts);
                    }
                }
            }
        }
    }

    /// The first or the second triangles of some pairs.
    #[inline(always)]
    fn four(&self, some: &[[u32; 2]], which: usize, is_watched: bool) -> Four {
        let [p, q, r, s] = fill(some);
        let triangles = [p[which], q[which], r[which], s[which]];
        let owned =
            |lane: usize| if is_watched { ALL_PARTS } else { self.sewn.owned[triangles[lane] as usize] };
        let parts = (0..some.len()).fold(0, |parts, lane| parts | owned(lane) << lane);
        let particles = self.sewn.mesh.four(triangles);
        Four { particles, parts, points: fours::gather(&self.neighbours.facets.points, particles) }
    }

    /// The corners of some triangles against the faces of others.
    #[inline(always)]
    fn add_corners(&self, [from, to]: [&Four; 2], is_watched: bool, contacts: &mut Vec<Contact>) {
        let area = (to.points[1] - to.points[0]).cross(to.points[2] - to.points[0]);
        for corner in (0..3).filter(|&it| from.standing_for(it) != 0) {
            let ([v, w], offset) = fours::closest(from.points[corner], to.points);
            let (square, height, u) = (offset.dot(offset), offset.dot(area), 1.0 - v - w);
            // What lies beside a triangle, more than over it, is another's, or an edge's.
            let is_over = (height * height).simd_gt(square * area.dot(area) * 0.6)
                & u.fast_max(v).fast_max(w).simd_lt(f32x4::ONE);
            let is_near = square.simd_lt(f32x4::splat(REACH * REACH)) & square.simd_gt(f32x4::splat(1e-14));
            let counts = if is_watched { is_near } else { is_near & is_over };
            for lane in Bits(from.standing_for(corner) & counts.to_bitmask()) {
                let (vertex, [a, b, c]) = (from.particles[lane][corner], to.particles[lane]);
                let weights = [1.0, -u.as_array()[lane], -v.as_array()[lane], -w.as_array()[lane]];
                if vertex != a && vertex != b && vertex != c {
                    self.add(Blend { particles: [vertex, a, b, c], weights }, contacts);
                }
            }
        }
    }

    fn add(&self, blend: Blend, contacts: &mut Vec<Contact>) {
        let (normal, distance) = blend.at(self.places).normalize_and_length();
        let (normal, closing) = (narrow(normal), blend.of(self.shifts));
        if distance < 1e-9
            || (distance - THICKNESS) as f32 > 0.002 + 1.5 * (-dot(closing, normal)).at_least(0.0)
        {
            return;
        }
        // Neighbours in one sheet are never a thickness apart.
        let thickness = THICKNESS.at_most(0.3 * blend.at(&self.sewn.fitted).length().at_least(0.004));
        // This is the tangent of a force that goes inversely with the distance.
        let open = (distance / thickness).clamp(0.1, 1.0) as f32;
        let (a, d) = (blend.particles[0] as usize, blend.particles[3] as usize);
        let clearance = (distance - thickness) as f32 * open;
        let stiffness = FIRMNESS * self.areas[a].at_most(self.areas[d]) / (open * open);
        let friction = (self.sewn.finishes[a].friction * self.sewn.finishes[d].friction).sqrt();
        let load = (-clearance * stiffness).at_least(0.0);
        contacts.push(Contact { blend, normal, clearance, stiffness, friction, slip: f32x4::ZERO, load });
    }
}

/// The fractions of the way along two segments at which their lines come closest; and a bit for each lane in which that
/// is within both, and within reach.
#[inline(always)]
fn passing([a, b]: [Vectors; 2], [c, d]: [Vectors; 2]) -> ([f32x4; 2], u32) {
    let (ab, cd, ac) = (b - a, d - c, c - a);
    let across = ab.cross(cd);
    let (inverse, turn, height) = (1.0 / (across.dot(across) + 1e-30), across.cross(ac), ac.dot(across));
    let (s, t) = (turn.dot(cd) * inverse, turn.dot(ab) * inverse);
    let is_within =
        s.fast_min(t).simd_gt(f32x4::splat(1e-5)) & s.fast_max(t).simd_lt(f32x4::splat(1.0 - 1e-5));
    ([s, t], (is_within & (height * height * inverse).simd_lt(f32x4::splat(REACH * REACH))).to_bitmask())
}
