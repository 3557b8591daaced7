//! The bodies' part in a frame. In each substep they move first; then other solvers touch them where they have
//! arrived, and the bodies take up the recoil as if it had acted throughout the substep.

use glam::DVec3;

use super::body::Mount;
use super::{Body, Rigid, place};
use crate::contact::Inertia;

/// Steps in a second, at the least.
pub const STEP_RATE: f64 = 600.0;
/// No sound body is this fast, in m/s or rad/s.
const RUNAWAY_SPEED: f64 = 1e6;

/// The state at a beat's start, to take the beat again from.
#[derive(Clone, Debug, Default)]
pub struct Checkpoint {
    bodies: Vec<Body>,
}

impl Rigid {
    /// The fewest substeps that a second should have.
    pub fn wanted_rate(&self) -> f64 {
        if self.bodies.iter().all(Body::is_fixed) { 0.0 } else { STEP_RATE }
    }

    pub fn begin_frame(&mut self) {
        for body in &mut self.bodies {
            if let Mount::Hinged(axle) = &mut body.mount {
                axle.effort = 0.0;
            }
        }
    }

    pub fn begin_beat(&mut self) -> Checkpoint {
        self.solids.iter_mut().for_each(|solid| solid.travel = 0.0);
        Checkpoint { bodies: self.bodies.clone() }
    }

    pub fn abandon_beat(&mut self, start: Checkpoint) {
        self.bodies = start.bodies;
        self.place_parts();
    }

    /// Moves on by `dt` seconds, with all forces but those of other solvers.
    pub fn substep(&mut self, gravity: DVec3, dt: f64) {
        for body in self.bodies.iter_mut().filter(|body| !body.is_fixed()) {
            body.fall(gravity, dt);
            if let Mount::Hinged(axle) = &mut body.mount
                && let Some((speed, most)) = axle.motor
            {
                let wanted = (speed - axle.drag - axle.axis.dot(body.inertia.spin)) * axle.moment;
                let impulse = wanted.clamp(-most * dt, most * dt);
                axle.effort += impulse;
                body.inertia.twist(axle.axis * impulse);
            }
            body.coast(dt);
        }
        self.place_parts();
        self.solids.iter_mut().for_each(|solid| solid.travel += solid.sweep_speed() * dt);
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
                axle.drag = axle.axis.dot(recoil.spin);
            }
            if recoil.velocity != DVec3::ZERO || recoil.spin != DVec3::ZERO {
                body.inertia.velocity += recoil.velocity;
                body.inertia.spin += recoil.spin;
                body.displace(recoil.velocity * dt, recoil.spin * dt);
                *recoil = recoil.at_rest();
            }
        }
    }

    /// A body whose state can no longer be computed goes back to the beat's start, and is set aside there.
    pub fn end_beat(&mut self, start: Checkpoint, time: f64) {
        let mut any_lost = false;
        for (body, before) in self.bodies.iter_mut().zip(start.bodies).filter(|(body, _)| body.yields()) {
            let Inertia { centre, velocity, spin, .. } = body.inertia;
            if !(velocity.length() + spin.length() < RUNAWAY_SPEED
                && centre.is_finite()
                && body.rotation.is_finite())
            {
                *body = before;
                body.set_aside(time);
                any_lost = true;
            }
        }
        if any_lost { self.lay_out() } else { self.place_parts() }
    }

    pub fn end_frame(&mut self) {
        self.stop_tools();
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
