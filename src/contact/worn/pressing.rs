//! The contacts between triangles of cloth that are near each other.

use glam::DVec3;
use wide::f32x4;

use super::grid::Bounds;
use super::layers::{MARGIN, Neighbours};
use super::{Blend, Contact, Sewn};
use crate::geometry::lanes::{Bits, dot, narrow};
use crate::geometry::triangle::{area, corners};
use crate::geometry::{closest_on_segments, closest_on_triangle};

/// Between the mid-surfaces of two layers that touch, in metres.
const THICKNESS: f64 = 0.003;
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
        for pair in self.neighbours.pairs.iter().filter(|it| it.may_touch) {
            self.add_pair(pair.triangles, false, &mut contacts);
        }
        watched.sort_unstable();
        watched.dedup();
        watched.retain(|&pair| {
            let first = contacts.len();
            self.add_pair(pair, true, &mut contacts);
            contacts[first..].iter().any(|it| it.load > 0.0)
        });
        contacts
    }

    /// Of all the triangles that have a corner or a side, one usually stands for it.
    fn add_pair(&self, [first, second]: [u32; 2], is_watched: bool, contacts: &mut Vec<Contact>) {
        let Self { sewn, places, .. } = *self;
        let (near, points) = (2.0 * MARGIN, &self.neighbours.facets.points);
        let side = |it: u32| {
            (sewn.mesh.triangles[it as usize], if is_watched { 63 } else { sewn.owned[it as usize] })
        };
        let ((own, own_parts), (other, other_parts)) = (side(first), side(second));
        for (from, parts, to @ [a, b, c]) in [(own, own_parts, other), (other, other_parts, own)] {
            for corner in Bits(u32::from(parts & 7)) {
                let vertex = from[corner];
                let around = Bounds::of_rows([points[vertex as usize]; 3]).widened(near);
                if around.meets(&Bounds::of_rows(corners(points, to)))
                    && vertex != a
                    && vertex != b
                    && vertex != c
                {
                    let (place, to) = (places[vertex as usize], corners(places, to));
                    let [u, v, w] = closest_on_triangle(place, to);
                    let is_inside = u > 0.0 && v > 0.0 && w > 0.0;
                    // What is beside a triangle is another's, or an edge's.
                    if is_watched
                        || is_inside
                        || u < 1.0 && v < 1.0 && w < 1.0 && is_over(place, to, [u, v, w])
                    {
                        let weights = [1.0, -u as f32, -v as f32, -w as f32];
                        self.add(Blend { particles: [vertex, a, b, c], weights }, contacts);
                    }
                }
            }
        }
        for side in Bits(u32::from(own_parts >> 3)) {
            let (a, b) = (own[side], own[(side + 1) % 3]);
            let around = Bounds::of_rows(corners(points, [a, b, b])).widened(near);
            for side in Bits(u32::from(other_parts >> 3)) {
                let (c, d) = (other[side], other[(side + 1) % 3]);
                if around.meets(&Bounds::of_rows(corners(points, [c, d, d])))
                    && a != c
                    && a != d
                    && b != c
                    && b != d
                {
                    let ([from, to, start], end) = (corners(places, [a, b, c]), places[d as usize]);
                    let [s, t] = closest_on_segments([from, to], [start, end]);
                    if s > 0.0 && t > 0.0 && s < 1.0 && t < 1.0 {
                        let weights = [(1.0 - s) as f32, s as f32, (t - 1.0) as f32, -t as f32];
                        self.add(Blend { particles: [a, b, c, d], weights }, contacts);
                    }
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

/// Whether a point lies over its nearest point of a triangle, more than beside it.
#[inline(always)]
fn is_over(place: DVec3, triangle @ [a, b, c]: [DVec3; 3], [u, v, w]: [f64; 3]) -> bool {
    let (offset, normal) = (place - (a * u + b * v + c * w), area(triangle));
    offset.dot(normal) * offset.dot(normal) > 0.6 * offset.length_squared() * normal.length_squared()
}
