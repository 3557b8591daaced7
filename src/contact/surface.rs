//! A triangle mesh against solids.
//!
//! Each vertex is tested exactly, in every substep in which it could touch.

use glam::DVec3;

use super::response::{Response, coulomb};
use super::spots::{self, Spot};
use super::{Skin, Solid};
use crate::geometry::{Distance, Order};

/// A moving mesh at the moment of a search.
pub struct Surface<'a> {
    pub position: &'a [DVec3],
    pub velocity: &'a [DVec3],
    pub edges: &'a [[u32; 2]],
    pub triangles: &'a [[u32; 3]],
    /// At rest, in metres.
    pub longest_edge: f64,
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

/// The result of a search; it holds for a beat.
#[derive(Clone, Debug, Default)]
pub struct Contacts {
    clearances: Vec<Clearance>,
    spots: Vec<Spot>,
    earlier_spots: Vec<Spot>,
    /// For each solid that the mesh is deep inside, the one direction in which all of it leaves.
    escapes: Vec<Option<DVec3>>,
    /// Scratch: each vertex's distance from one solid.
    near: Vec<Distance>,
}

impl Contacts {
    /// Finds what may touch within the next `duration` seconds.
    pub fn search(&mut self, surface: &Surface, solids: &[Solid], duration: f64) {
        std::mem::swap(&mut self.spots, &mut self.earlier_spots);
        self.spots.clear();
        self.clearances.clear();
        self.escapes.clear();
        if solids.is_empty() {
            return;
        }
        let open = Clearance { nearest: 0, first: f32::INFINITY, second: f32::INFINITY };
        self.clearances.resize(surface.position.len(), open);
        let fastest =
            surface.velocity.iter().map(|velocity| velocity.length_squared()).fold(0.0, f64::at_least).sqrt();
        for (index, solid) in (0..).zip(solids) {
            let range = surface.skin.reach
                + 1.5 * (surface.longest_edge + (fastest + solid.sweep_speed()) * duration);
            let distances = || surface.position.iter().map(|&point| solid.distance(point));
            let mut nearest = f64::INFINITY;
            for (distance, clearance) in distances().zip(&mut self.clearances) {
                nearest = distance.value.at_most(nearest);
                let room = (distance.value - surface.skin.reach).at_least(0.0) as f32;
                if room < clearance.first {
                    *clearance = Clearance { nearest: index, first: room, second: clearance.first };
                } else if room < clearance.second {
                    clearance.second = room;
                }
            }
            let deep = nearest < -surface.longest_edge / 2.0;
            self.escapes.push(deep.then(|| way_out(distances())));
            if !deep && nearest < range && !spots::is_smooth(solid, surface) {
                self.near.clear();
                self.near.extend(distances());
                spots::search(surface, (index, solid), &self.near, range, &mut self.spots);
            }
        }
        spots::inherit(&mut self.spots, &self.earlier_spots, surface.position);
    }

    /// Corrects one substep's motion. Vertices come last, so that they never end inside.
    pub fn resolve(&mut self, motion: &mut impl Motion, solids: &[Solid], skin: Skin, dt: f64) {
        for spot in &mut self.spots {
            spot.resolve(motion, solids, skin, dt);
        }
        let travel = solids.iter().map(|solid| solid.travel).fold(0.0, f64::at_least) as f32;
        for (vertex, clearance) in self.clearances.iter().enumerate() {
            let strayed = motion.strayed_squared(vertex);
            let within = |room: f32| strayed < room * room.abs();
            if within(clearance.first - travel) || motion.inverse_mass(vertex) == 0.0 {
                continue;
            }
            let only_nearest = within(clearance.second - travel);
            let nearest = clearance.nearest as usize;
            for index in if only_nearest { nearest..nearest + 1 } else { 0..solids.len() } {
                let ((start, step), solid) = (motion.path(vertex), &solids[index]);
                let carried = if solid.moves { solid.carry(start, dt) } else { DVec3::ZERO };
                let mut distance = solid.distance(start + carried);
                if distance.value < 0.0 {
                    distance.normal = self.escapes[index].unwrap_or(distance.normal);
                }
                if let Some(Response { push, lift }) =
                    coulomb(distance, solid.friction, skin, step - carried, dt)
                {
                    motion.correct(vertex, push, lift);
                }
            }
        }
    }
}

/// If each vertex inside a solid took its own shortest way out, they would tear the mesh apart between them.
fn way_out(distances: impl Iterator<Item = Distance>) -> DVec3 {
    let inside = distances.filter(|distance| distance.value < 0.0);
    let (sum, count) = inside.fold((DVec3::ZERO, 0.0), |(sum, count), it| (sum + it.normal, count + 1.0));
    let mean = sum / count;
    if mean.length() > 0.1 { mean.normalize() } else { DVec3::Y }
}
