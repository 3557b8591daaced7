//! The bodies' part in a frame. In each substep they move first; then other solvers touch them where they have
//! arrived, and the bodies take up the recoil as if it had acted throughout the substep.

use glam::DVec3;

use super::body::Mount;
use super::penalty::Memory;
use super::{Body, Rigid, place};
use crate::geometry::Shape;

/// Steps in a second, at the least.
const STEP_RATE: f64 = 600.0;
/// The most steps into which fast bodies divide a substep, in live and in accurate quality.
const MOST_PIECES: [f64; 2] = [16.0, 256.0];
/// No sound body is this fast, in m/s or rad/s.
const RUNAWAY_SPEED: f64 = 1e6;

/// The state at a beat's start, to take the beat again from.
#[derive(Clone, Debug, Default)]
pub struct Checkpoint {
    bodies: Vec<Body>,
    memories: Vec<Memory>,
}

impl Rigid {
    /// The fewest substeps that a second should have.
    pub fn wanted_rate(&self) -> f64 {
        if self.bodies.iter().all(Body::is_fixed) { 0.0 } else { STEP_RATE }
    }

    /// Whether the latest frame had all the steps that it needed.
    pub fn converged(&self) -> bool {
        !self.overwhelmed && self.bodies.iter().all(|body| body.stopped.is_none())
    }

    pub fn begin_frame(&mut self) {
        self.overwhelmed = false;
        for body in &mut self.bodies {
            if let Mount::Hinged(axle) = &mut body.mount {
                axle.effort = 0.0;
            }
        }
    }

    pub fn begin_beat(&mut self) -> Checkpoint {
        self.solids.iter_mut().for_each(|solid| solid.travel = 0.0);
        Checkpoint { bodies: self.bodies.clone(), memories: self.memories.clone() }
    }

    pub fn abandon_beat(&mut self, start: Checkpoint) {
        (self.bodies, self.memories) = (start.bodies, start.memories);
        self.place_parts();
    }

    /// Moves on by `dt` seconds, with all forces but those of other solvers. In each of its own steps, `load`
    /// has the last word on the bodies' velocities.
    pub fn substep(
        &mut self,
        gravity: DVec3,
        dt: f64,
        accurate: bool,
        load: &mut dyn FnMut(&mut [Body], f64),
    ) {
        let mut scratch = std::mem::take(&mut self.scratch);
        scratch.broad.pairs.clear();
        if self.bodies.iter().any(Body::yields) {
            self.overwhelmed |= !scratch.broad.search(&self.solids, dt);
            let bodies = |pair: &[u32; 2]| pair.map(|index| self.solids[index as usize].body);
            scratch.broad.pairs.retain(|pair| !self.bearings.contains(&bodies(pair)));
        }
        let (wanted, most) = (self.haste(&scratch.broad.pairs) * dt, MOST_PIECES[usize::from(accurate)]);
        self.overwhelmed |= wanted > most;
        let pieces = (2.0 * wanted).ceil().max(1.0).min(most);
        for _ in 0..pieces as u32 {
            self.accelerate(&mut scratch, gravity, dt / pieces);
            self.bodies.iter_mut().for_each(halt_if_lost);
            load(&mut self.bodies, dt / pieces);
            self.bodies.iter_mut().for_each(halt_if_lost);
            self.bodies.iter_mut().filter(|body| !body.is_fixed()).for_each(|body| body.coast(dt / pieces));
            self.place_parts();
            self.solids.iter_mut().for_each(|solid| solid.travel += solid.sweep_speed() * (dt / pieces));
        }
        self.scratch = scratch;
    }

    /// The highest rate, in 1/s, at which a part goes by its own half thickness past one that it may touch.
    fn haste(&self, pairs: &[[u32; 2]]) -> f64 {
        let rate = |pair: &[u32; 2]| {
            let [a, b] = pair.map(|index| &self.solids[index as usize]);
            // Nothing gets through a half-space.
            let thinnest = a.shape.inradius().min(b.shape.inradius());
            let thinnest =
                if [a, b].iter().any(|it| it.shape == Shape::HalfSpace) { f64::INFINITY } else { thinnest };
            (a.velocity.distance(b.velocity) + a.swing_speed() + b.swing_speed()) / thinnest
        };
        pairs.iter().map(rate).fold(0.0, f64::max)
    }

    /// Takes up what other solvers did in the substep.
    pub fn recoil(&mut self, dt: f64) {
        for solid in self.solids.iter_mut().filter(|solid| solid.yields) {
            let recoil = &self.recoils[solid.body];
            solid.travel +=
                (recoil.velocity_at(solid.position).length() + recoil.spin.length() * solid.lever()) * dt;
        }
        for (body, recoil) in self.bodies.iter_mut().zip(&mut self.recoils).filter(|(body, _)| body.yields())
        {
            if let Mount::Hinged(axle) = &mut body.mount {
                axle.drag = axle.axis.dot(recoil.spin) / dt;
            }
            if recoil.velocity != DVec3::ZERO || recoil.spin != DVec3::ZERO {
                body.inertia.velocity += recoil.velocity;
                body.inertia.spin += recoil.spin;
                halt_if_lost(body);
                if !body.is_lost {
                    body.displace(recoil.velocity * dt, recoil.spin * dt);
                }
                *recoil = recoil.at_rest();
            }
        }
    }

    /// A body whose state can no longer be computed goes back to the beat's start, and is set aside there.
    pub fn end_beat(&mut self, start: Checkpoint, time: f64) {
        let mut any_lost = false;
        for (body, before) in self.bodies.iter_mut().zip(start.bodies).filter(|(body, _)| body.yields()) {
            if body.is_lost || !(body.inertia.centre.is_finite() && body.rotation.is_finite()) {
                *body = before;
                body.set_aside(time);
                any_lost = true;
            }
        }
        if any_lost { self.lay_out() } else { self.place_parts() }
    }

    pub fn end_frame(&mut self) {
        self.stop_tools();
        self.solids.iter_mut().for_each(|solid| solid.travel = 0.0);
        self.place_parts();
    }

    /// Puts the parts where their bodies are.
    pub(super) fn place_parts(&mut self) {
        let mut solids = self.solids.iter_mut();
        for (body, recoil) in self.bodies.iter().zip(&mut self.recoils) {
            *recoil = body.inertia.at_rest();
            for (part, solid) in body.parts.iter().zip(&mut solids) {
                if solid.moves || !body.is_fixed() {
                    place(solid, part, body, &body.inertia);
                }
            }
        }
    }
}

/// A body that runs away halts at once: by the beat's end it would be infinite, and so would all that it touches.
fn halt_if_lost(body: &mut Body) {
    let is_sound = body.inertia.velocity.length() + body.inertia.spin.length() < RUNAWAY_SPEED;
    body.is_lost |= body.yields() && !is_sound;
    if body.is_lost {
        (body.inertia.velocity, body.inertia.spin) = (DVec3::ZERO, DVec3::ZERO);
    }
}
