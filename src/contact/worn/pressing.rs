//! The contacts between triangles of cloth that are near each other.

use glam::DVec3;
use wide::f32x4;

use super::layers::{MARGIN, Neighbours};
use super::{Blend, Contact, Sewn};
use crate::geometry::fours;
use crate::geometry::lanes::{Bits, Vectors, dot, narrow};

/// Between the mid-surfaces of two layers that touch, in metres.
const THICKNESS: f64 = 0.003;
/// Parts of two triangles that are further apart have no contact, in metres.
const REACH: f32 = 3.0 * MARGIN;
/// Of a contact that just touches, in Pa/m over a particle's area. It rises without bound as the layers close.
const FIRMNESS: f32 = 6e5;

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
        let (sewn, reach) = (self.sewn, f32x4::splat(REACH * REACH));
        let side = |side: usize| {
            let lane = |lane: usize| some[lane.min(some.len() - 1)][side];
            let four = [lane(0), lane(1), lane(2), lane(3)];
            let owned =
                |lane: usize| if is_watched { 0x11_1111 } else { sewn.owned[four[lane] as usize] } << lane;
            let (particles, used) = (sewn.mesh.four(four), ((1 << some.len()) - 1) * 0x11_1111);
            let parts = (owned(0) | owned(1) | owned(2) | owned(3)) & used;
            (particles, parts, fours::gather(&self.neighbours.facets.points, particles))
        };
        let (own, other) = (side(0), side(1));
        for ((from, parts, points), (to, _, triangles @ [a, b, c])) in [(&own, &other), (&other, &own)] {
            let area = (*b - *a).cross(*c - *a);
            for corner in (0..3).filter(|corner| parts >> (4 * corner) & 15 != 0) {
                let (point, lanes) = (points[corner], parts >> (4 * corner) & 15);
                let ([v, w], offset) = fours::closest(point, *triangles);
                let (square, height, u) = (offset.dot(offset), offset.dot(area), 1.0 - v - w);
                // What lies beside a triangle, more than over it, is another's, or an edge's.
                let is_over = (height * height).simd_gt(square * area.dot(area) * 0.6)
                    & u.fast_max(v).fast_max(w).simd_lt(f32x4::ONE);
                let is_near = square.simd_lt(reach) & square.simd_gt(f32x4::splat(1e-14));
                for lane in Bits(lanes & if is_watched { is_near } else { is_near & is_over }.to_bitmask()) {
                    let (vertex, [a, b, c]) = (from[lane][corner], to[lane]);
                    let weights = [1.0, -u.as_array()[lane], -v.as_array()[lane], -w.as_array()[lane]];
                    if vertex != a && vertex != b && vertex != c {
                        self.add(Blend { particles: [vertex, a, b, c], weights }, contacts);
                    }
                }
            }
        }
        for (first, second) in (0..3).flat_map(|first| (0..3).map(move |second| (first, second))) {
            let ends = |side: usize| [side, if side == 2 { 0 } else { side + 1 }];
            let ([a, b], [c, d]) = (ends(first), ends(second));
            let ([s, t], is_near) = passing([own.2[a], own.2[b]], [other.2[c], other.2[d]], reach);
            for lane in Bits(is_near & own.1 >> (12 + 4 * first) & other.1 >> (12 + 4 * second)) {
                let particles @ [a, b, c, d] =
                    [own.0[lane][a], own.0[lane][b], other.0[lane][c], other.0[lane][d]];
                let (s, t) = (s.as_array()[lane], t.as_array()[lane]);
                if a != c && a != d && b != c && b != d {
                    self.add(Blend { particles, weights: [1.0 - s, s, t - 1.0, -t] }, contacts);
                }
            }
        }
    }

    #[inline(always)]
    fn add(&self, blend: Blend, contacts: &mut Vec<Contact>) {
        let (normal, distance) = blend.at(self.places).normalize_and_length();
        let (normal, closing) = (narrow(normal), blend.of(self.shifts));
        if distance < 1e-9 || (distance - THICKNESS) as f32 > 0.002 + 1.5 * (-dot(closing, normal)).max(0.0) {
            return;
        }
        // Neighbours in one sheet are never a thickness apart.
        let thickness = THICKNESS.min(0.3 * blend.at(&self.sewn.fitted).length().max(0.004));
        // This is the tangent of a force that goes inversely with the distance.
        let open = (distance / thickness).clamp(0.1, 1.0) as f32;
        let (a, d) = (blend.particles[0] as usize, blend.particles[3] as usize);
        let clearance = (distance - thickness) as f32 * open;
        let stiffness = FIRMNESS * self.areas[a].min(self.areas[d]) / (open * open);
        let friction = (self.sewn.finishes[a].friction * self.sewn.finishes[d].friction).sqrt();
        let load = (-clearance * stiffness).max(0.0);
        contacts.push(Contact { blend, normal, clearance, stiffness, friction, slip: f32x4::ZERO, load });
    }
}

/// The fractions of the way along two segments at which their lines come closest; and a bit for each lane in which that
/// is within both, at less than a distance squared.
#[inline(always)]
fn passing([a, b]: [Vectors; 2], [c, d]: [Vectors; 2], reach: f32x4) -> ([f32x4; 2], u32) {
    let (ab, cd, ac) = (b - a, d - c, c - a);
    let across = ab.cross(cd);
    let (inverse, turn, height) = (1.0 / (across.dot(across) + 1e-30), across.cross(ac), ac.dot(across));
    let (s, t) = (turn.dot(cd) * inverse, turn.dot(ab) * inverse);
    let is_within =
        s.fast_min(t).simd_gt(f32x4::splat(1e-5)) & s.fast_max(t).simd_lt(f32x4::splat(1.0 - 1e-5));
    ([s, t], (is_within & (height * height * inverse).simd_lt(reach)).to_bitmask())
}
