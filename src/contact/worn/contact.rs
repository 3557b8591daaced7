//! A contact during one step: a spring along a fixed normal that only pushes, with Coulomb friction.

use wide::f32x4;

use super::Blend;
use crate::geometry::Order;
use crate::geometry::block::{Block, outer};
use crate::geometry::lanes::dot;

/// A contact gives this far sideways before it slips, in metres. So what friction holds does not creep.
const GIVE: f32 = 3e-4;

#[derive(Clone, Copy, Debug, Default)]
pub struct Contact {
    pub blend: Blend,
    pub normal: f32x4,
    /// By how much it would be clear if no particle moved in this step, in metres.
    pub clearance: f32,
    /// In N/m.
    pub stiffness: f32,
    pub friction: f32,
    /// How far it would have given sideways if no particle moved.
    pub slip: f32x4,
    /// The latest known force along the normal, in N. It takes part in a Newton step while that is positive.
    pub load: f32,
}

impl Contact {
    /// Its depth and its slip, after the particles have shifted.
    #[inline(always)]
    fn state(&self, shifts: &[f32x4]) -> (f32, f32x4) {
        let (shift, normal) = (self.blend.of(shifts), self.normal);
        (-self.clearance - dot(shift, normal), self.slip + shift - normal * dot(self.slip + shift, normal))
    }

    /// The secant of friction's force over the slip, in N/m.
    #[inline(always)]
    fn grip(&self, slip: f32x4) -> f32 {
        self.friction * self.load / dot(slip, slip).sqrt().at_least(GIVE)
    }

    /// Its stiffness and its force, if it takes part in a Newton step.
    #[inline(always)]
    pub fn spring(&self, shifts: &[f32x4]) -> Option<(Block, f32x4)> {
        let (depth, slip) = self.state(shifts);
        (depth > 0.0 || self.load > 0.0).then(|| {
            let grip = self.grip(slip);
            let stiffness = outer(self.normal, self.normal * (self.stiffness - grip)) + Block::even(grip);
            (stiffness, self.normal * (self.stiffness * depth) - slip * grip)
        })
    }

    /// Takes the load that a Newton step has left, which it `took_part` in or not.
    #[inline]
    pub fn weigh(&mut self, shifts: &[f32x4], took_part: bool) {
        self.load = if took_part { (self.stiffness * self.state(shifts).0).at_least(0.0) } else { 0.0 };
    }

    /// Takes back what is deeper than its load accounts for. Says whether that was much.
    #[inline]
    pub fn stop(&self, shifts: &mut [f32x4]) -> bool {
        let excess = self.state(shifts).0 - self.load / self.stiffness;
        if excess > 1e-5 {
            let weights = f32x4::from_array(self.blend.weights);
            let squares = dot(weights, weights) + self.blend.weights[3] * self.blend.weights[3];
            self.blend.spread(self.normal * (excess / squares), shifts);
        }
        excess > 2e-4
    }

    /// At the step's end: its whole force, and the slip that friction still holds.
    pub fn outcome(&self, shifts: &[f32x4]) -> (f32x4, f32x4) {
        let slip = if self.load > 0.0 { self.state(shifts).1 } else { f32x4::ZERO };
        (
            self.normal * self.load - slip * self.grip(slip),
            slip * (GIVE / dot(slip, slip).sqrt().at_least(GIVE)),
        )
    }
}
