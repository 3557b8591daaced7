//! A triangle mesh against fixed solids.
//!
//! Vertices are tested exactly in every substep in which they could touch. Edges, corners and thin rods
//! could still slip between vertices, so each search also finds the points inside edges and triangles that
//! come nearest to a solid (after Macklin et al. 2020, "Local optimization for robust signed distance field
//! collision"), and those are tested like vertices until the next search.

use glam::DVec3;

use super::response::{Response, coulomb};
use super::{Skin, Solid};
use crate::geometry::Shape;

/// A moving mesh at the moment of a search.
pub struct Surface<'a> {
    pub position: &'a [DVec3],
    pub velocity: &'a [DVec3],
    pub edges: &'a [[u32; 2]],
    pub triangles: &'a [[u32; 3]],
    pub skin: Skin,
}

/// A solver's vertices during a substep. Each solver keeps them in its own layout and precision.
pub trait Motion {
    /// The square of the distance from its place at the search to the end of its step.
    fn strayed_squared(&self, vertex: usize) -> f32;
    /// Its place at the substep's start, and the step that it is about to take.
    fn path(&self, vertex: usize) -> (DVec3, DVec3);
    fn inverse_mass(&self, vertex: usize) -> f64;
    /// Moves the step's end by `push`, and both its ends by `lift`.
    fn correct(&mut self, vertex: usize, push: DVec3, lift: DVec3);
}

/// How far a vertex may stray before it can touch the nearest solid, and any other.
#[derive(Clone, Copy, Debug)]
struct Clearance {
    nearest: u32,
    first: f32,
    second: f32,
}

/// A point inside an edge or a triangle.
#[derive(Clone, Copy, Debug)]
struct Spot {
    solid: u32,
    vertices: [u32; 3],
    weights: [f64; 3],
}

/// The result of a search; it holds until the solids change.
#[derive(Clone, Debug, Default)]
pub struct Contacts {
    clearances: Vec<Clearance>,
    spots: Vec<Spot>,
    /// Scratch: each vertex's gap to one solid, and the direction in which that grows.
    gaps: Vec<(f64, DVec3)>,
}

impl Contacts {
    /// Finds what may touch within the next `duration` seconds.
    pub fn search(&mut self, surface: &Surface, solids: &[Solid], duration: f64) {
        self.spots.clear();
        self.clearances.clear();
        if solids.is_empty() {
            return;
        }
        let open = Clearance { nearest: 0, first: f32::INFINITY, second: f32::INFINITY };
        self.clearances.resize(surface.position.len(), open);
        for (index, solid) in (0..).zip(solids) {
            self.gaps.clear();
            for (&point, clearance) in surface.position.iter().zip(&mut self.clearances) {
                let distance = solid.distance(point);
                let gap = distance.value - surface.skin.reach;
                self.gaps.push((gap, distance.normal));
                let room = gap.max(0.0) as f32;
                if room < clearance.first {
                    *clearance = Clearance { nearest: index, first: room, second: clearance.first };
                } else if room < clearance.second {
                    clearance.second = room;
                }
            }
            if solid.shape != Shape::HalfSpace {
                self.search_edges(surface, solid, index, duration);
                self.search_triangles(surface, solid, index, duration);
            }
        }
    }

    /// Whether an element with these vertices could come to touch the solid whose gaps are at hand.
    #[inline]
    fn within_reach(&self, surface: &Surface, [a, b]: [usize; 2], duration: f64) -> bool {
        let length_squared = surface.position[a].distance_squared(surface.position[b]);
        let travel_squared = surface.velocity[a].length_squared() * duration * duration;
        let gap = self.gaps[a].0.max(0.0);
        gap * gap < 2.0 * (length_squared + travel_squared)
    }

    fn search_edges(&mut self, surface: &Surface, solid: &Solid, index: u32, duration: f64) {
        for &[first, second] in surface.edges {
            let (a, b) = (first as usize, second as usize);
            let (from, to) = (surface.position[a], surface.position[b]);
            let dips = self.gaps[a].1.dot(to - from) < 0.0 && self.gaps[b].1.dot(to - from) > 0.0;
            if dips && self.within_reach(surface, [a, b], duration) {
                let (fraction, _) = solid.nearest_on_segment(from, to, 6);
                let weights = [1.0 - fraction, fraction, 0.0];
                self.spots.push(Spot { solid: index, vertices: [first, second, second], weights });
            }
        }
    }

    /// The inside of a triangle is nearest only where the solid's farthest point along its normal faces it.
    fn search_triangles(&mut self, surface: &Surface, solid: &Solid, index: u32, duration: f64) {
        for &vertices in surface.triangles {
            let [a, b, c] = vertices.map(|vertex| vertex as usize);
            if !self.within_reach(surface, [a, b], duration) {
                continue;
            }
            let origin = surface.position[a];
            let (ab, ac) = (surface.position[b] - origin, surface.position[c] - origin);
            let normal = ab.cross(ac);
            let outward = self.gaps[a].1 + self.gaps[b].1 + self.gaps[c].1;
            let offset = solid.core_support(normal * normal.dot(outward)) - origin;
            let scale = 1.0 / normal.length_squared();
            let (u, v) = (offset.cross(ac).dot(normal) * scale, ab.cross(offset).dot(normal) * scale);
            if u > 0.0 && v > 0.0 && u + v < 1.0 {
                self.spots.push(Spot { solid: index, vertices, weights: [1.0 - u - v, u, v] });
            }
        }
    }

    /// Corrects one substep's motion. Vertices come last, so that they never end inside.
    pub fn resolve(&self, motion: &mut impl Motion, solids: &[Solid], skin: Skin, dt: f64) {
        for spot in &self.spots {
            spot.resolve(motion, &solids[spot.solid as usize], skin, dt);
        }
        for (vertex, clearance) in self.clearances.iter().enumerate() {
            let strayed = motion.strayed_squared(vertex);
            if strayed < clearance.first * clearance.first || motion.inverse_mass(vertex) == 0.0 {
                continue;
            }
            let only_nearest = strayed < clearance.second * clearance.second;
            for solid in if only_nearest { &solids[clearance.nearest as usize..][..1] } else { solids } {
                let (start, step) = motion.path(vertex);
                if let Some(Response { push, lift }) = coulomb(solid, skin, start, step, dt) {
                    motion.correct(vertex, push, lift);
                }
            }
        }
    }
}

impl Spot {
    fn resolve(&self, motion: &mut impl Motion, solid: &Solid, skin: Skin, dt: f64) {
        let (mut start, mut step, mut mobility) = (DVec3::ZERO, DVec3::ZERO, 0.0);
        for (vertex, weight) in self.vertices.into_iter().zip(self.weights) {
            let path = motion.path(vertex as usize);
            start += path.0 * weight;
            step += path.1 * weight;
            mobility += motion.inverse_mass(vertex as usize) * weight;
        }
        // A spot that is deep inside is past help: its vertices lie on both sides of the solid.
        if mobility == 0.0 || solid.distance(start).value < -solid.shape.inradius() / 2.0 {
            return;
        }
        let Some(Response { push, lift }) = coulomb(solid, skin, start, step, dt) else { return };
        let shares = [0, 1, 2].map(|i| motion.inverse_mass(self.vertices[i] as usize) * self.weights[i]);
        // Beside a pin, the lever would throw the free end; the floor keeps its move to that of the spot twice over.
        let leverage =
            (shares[0] * self.weights[0] + shares[1] * self.weights[1] + shares[2] * self.weights[2])
                .max(shares[0].max(shares[1]).max(shares[2]) / 2.0);
        for (vertex, share) in self.vertices.into_iter().zip(shares) {
            motion.correct(vertex as usize, push * (share / leverage), lift * (share / leverage));
        }
    }
}
