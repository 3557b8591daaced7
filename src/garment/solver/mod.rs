//! Advances sewn cloth by implicit Euler steps.
//!
//! Garments bear high tension against a body, which would cost the tuned solver hundreds of substeps. Implicit steps
//! take any tension, and whatever they leave unsolved is taken up by the next, so cloth at rest is in true equilibrium.

mod edges;
mod membrane;
mod stress;
mod sweeps;
mod system;
mod triangles;

use std::sync::Arc;

use glam::DVec3;
use wide::f32x4;

pub use self::membrane::Membrane;
use self::system::System;
use self::triangles::Deformed;
use crate::contact::worn::{Blend, Contact};
use crate::geometry::Order;
use crate::geometry::block::Block;
use crate::geometry::lanes::{dot, narrow, widen};

/// No Newton step moves a particle by more than this, in metres.
const LONGEST_STEP: f32 = 0.02;
/// Sweeps over the contacts that the last Newton step ran into.
const STOPPING: usize = 6;

/// How hard a step tries.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The most Newton steps, and the change in metres at which they stop.
    pub rounds: u32,
    pub enough: f32,
    /// The most conjugate gradients in each, and the share of the residual that they may leave.
    pub iterations: u32,
    pub tolerance: f32,
    /// The search starts as if this share of the last step's acceleration went on.
    pub foresight: f32,
}

/// A spring that draws a blend of particles to a place.
#[derive(Clone, Copy, Debug)]
pub struct Spring {
    pub blend: Blend,
    pub goal: DVec3,
    /// In N/m, and the most that it pulls with in N.
    pub stiffness: f32,
    pub strength: f32,
}

/// What a step took, and what it left.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    pub iterations: u32,
    /// The root mean square of the last Newton step, in metres.
    pub change: f32,
}

#[derive(Clone, Debug)]
pub struct Solver {
    pub membrane: Arc<Membrane>,
    pub places: Vec<DVec3>,
    pub velocities: Vec<f32x4>,
    /// What the last step added to those.
    gains: Vec<f32x4>,
    deformed: Vec<Deformed>,
    system: System,
}

impl Solver {
    pub fn new(membrane: Membrane, places: Vec<DVec3>) -> Self {
        let mut deformed = Vec::new();
        membrane.remember(&places, &mut deformed);
        let velocities = vec![f32x4::ZERO; places.len()];
        Self {
            membrane: Arc::new(membrane),
            places,
            gains: velocities.clone(),
            velocities,
            deformed,
            system: System::default(),
        }
    }

    /// For each triangle: along warp and weft, and in shear.
    pub fn strains(&self) -> Vec<[f32; 3]> {
        self.membrane.strains(&self.deformed)
    }

    /// In joules.
    pub fn energy(&self) -> f64 {
        self.membrane.energy(&self.places, &self.deformed)
    }

    /// Finds how far each particle shifts in `dt` seconds, and the contacts' loads. Nothing moves yet.
    pub fn plan(
        &mut self,
        contacts: &mut [Contact],
        springs: &[Spring],
        (gravity, dt): (DVec3, f64),
        effort: Effort,
    ) -> (Vec<f32x4>, Work) {
        let Self { membrane, system, .. } = self;
        let (edges, fall, rate) = (&membrane.edges, narrow(gravity * dt * dt), (1.0 / (dt * dt)) as f32);
        let coasted: Vec<_> = self.velocities.iter().map(|&velocity| velocity * dt as f32).collect();
        let guess = |(&coasted, &gain): (&f32x4, &f32x4)| coasted + gain * (effort.foresight * dt as f32);
        let (mut shifts, mut work): (Vec<_>, _) =
            (coasted.iter().zip(&self.gains).map(guess).collect(), Work::default());
        let starts: Vec<_> = self.places.iter().map(|&place| narrow(place - self.places[0])).collect();
        for _ in 0..effort.rounds {
            let points: Vec<_> = starts.iter().zip(&shifts).map(|(&start, &shift)| start + shift).collect();
            membrane.assemble((&self.places, &self.deformed, dt), [&shifts, &points], system);
            for (particle, mass) in membrane.masses.iter().enumerate() {
                let lag = coasted[particle] + fall - shifts[particle];
                system.hold(particle, Block::even(mass * rate), lag * (mass * rate));
            }
            for spring in springs {
                let offset = spring.goal - spring.blend.at(&self.places) - widen(spring.blend.of(&shifts));
                let stiffness = spring.stiffness.min(spring.strength / offset.length() as f32);
                system.tie(edges, &spring.blend, Block::even(stiffness), narrow(offset) * stiffness);
            }
            let taking_part: Vec<_> = contacts
                .iter()
                .map(|contact| {
                    contact
                        .spring(&shifts)
                        .map(|(stiffness, force)| system.tie(edges, &contact.blend, stiffness, force))
                        .is_some()
                })
                .collect();
            work.iterations += system.solve(edges, effort.tolerance, 1e-4 * effort.enough, effort.iterations);
            let squares: f32 = system.step.iter().map(|&step| dot(step, step)).sum();
            work.change = (squares / shifts.len() as f32).sqrt();
            if !work.change.is_finite() {
                break;
            }
            for (shift, &step) in shifts.iter_mut().zip(&system.step) {
                *shift += step * (LONGEST_STEP / dot(step, step).sqrt().at_least(LONGEST_STEP));
            }
            contacts
                .iter_mut()
                .zip(taking_part)
                .for_each(|(contact, took_part)| contact.weigh(&shifts, took_part));
            if work.change < effort.enough {
                break;
            }
        }
        for _ in 0..STOPPING {
            if !contacts.iter().fold(false, |any, contact| contact.stop(&mut shifts) | any) {
                break;
            }
        }
        (shifts, work)
    }

    pub fn halt(&mut self) {
        self.velocities.fill(f32x4::ZERO);
        self.gains.fill(f32x4::ZERO);
    }

    /// Ends a step of `dt` seconds at some places.
    pub fn accept(&mut self, places: Vec<DVec3>, dt: f64) {
        let moves = places.iter().zip(&self.places);
        for ((now, before), (velocity, gain)) in moves.zip(self.velocities.iter_mut().zip(&mut self.gains)) {
            let new = narrow((now - before) / dt);
            (*velocity, *gain) = (new, new - *velocity);
        }
        self.membrane.remember(&places, &mut self.deformed);
        self.places = places;
    }
}
