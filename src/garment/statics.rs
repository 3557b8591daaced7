//! A dressed body that moves so slowly that it is always in equilibrium.

use glam::DVec3;

use super::Outfit;
use super::outfit::{ACCURATE, CREEPING, LIVE};
use super::solver::Effort;
use crate::body::Body;

/// Cloth is in equilibrium when its forces on the skin have changed by less than this share over so many steps,
const SETTLED: (f64, u32) = (0.02, 5);
/// and add up to its weight within a share of that weight and a share of the sum of their sizes.
const BALANCED: [f64; 2] = [0.01, 0.002];
/// Forces that add up to less than this are none, in N.
const NEGLIGIBLE: f64 = 0.05;

/// How near to equilibrium the clothes came.
#[derive(Clone, Copy, Debug)]
pub struct Balance {
    /// The latest change of the forces on the skin, as a share of them.
    pub residual: f64,
    pub converged: bool,
}

impl Outfit {
    /// Takes the body through `seconds` of its task without inertia, and the clothes with it.
    pub fn creep(&mut self, body: &mut Body, seconds: f64, gravity: DVec3) {
        for dt in Body::strides(seconds) {
            body.creep(dt, gravity, false);
            self.follow(body, CREEPING, gravity, &[], Effort { rounds: 3, iterations: 100, ..LIVE });
        }
    }

    /// Holds the pose for at most some steps, until cloth and flesh are in equilibrium.
    pub fn settle(&mut self, body: &mut Body, gravity: DVec3, most: u32) -> Balance {
        let (mut balance, mut before) = (Balance { residual: 1.0, converged: false }, self.particle_forces());
        let weight = gravity * f64::from(self.clothes.solver.membrane.masses.iter().sum::<f32>());
        for _ in 0..most / SETTLED.1 {
            for _ in 0..SETTLED.1 {
                body.creep(0.0, gravity, true);
                // Any speed that is kept makes yarns chatter between slack and taut.
                self.clothes.solver.halt();
                self.follow(body, CREEPING, gravity, &[], Effort { rounds: 3, ..ACCURATE });
            }
            let forces = self.particle_forces();
            let borne = forces.iter().map(|it| it.length()).sum::<f64>().max(NEGLIGIBLE);
            let residual =
                forces.iter().zip(&before).map(|(now, then)| now.distance(*then)).sum::<f64>() / borne;
            let excess = forces.iter().sum::<DVec3>().distance(weight);
            let is_balanced = excess < BALANCED[0] * weight.length() + BALANCED[1] * borne;
            balance =
                Balance { residual, converged: residual < SETTLED.0 && is_balanced && body.converged() };
            before = forces;
            if balance.converged {
                break;
            }
        }
        self.clothes.solver.halt();
        balance
    }

    /// What each particle bears on the skin with, in N.
    fn particle_forces(&self) -> Vec<DVec3> {
        let mut forces = vec![DVec3::ZERO; self.clothes.solver.places.len()];
        for bearing in &self.clothes.bearings {
            for (particle, weight) in bearing.cloth.particles.into_iter().zip(bearing.cloth.weights) {
                forces[particle as usize] += bearing.force * f64::from(weight);
            }
        }
        forces
    }

    /// Each force on the skin in N, with the corners of its triangle there and their shares of it.
    pub fn forces(&self) -> impl Iterator<Item = (DVec3, [u32; 3], [f64; 3])> {
        self.clothes.bearings.iter().map(|it| (it.force, it.skin.corners, it.skin.shares))
    }
}
