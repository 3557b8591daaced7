//! The part of the cloth that a contact or a spring acts on.

use glam::DVec3;
use wide::f32x4;

/// A weighted sum of up to four particles. Spare weights are zero.
#[derive(Clone, Copy, Debug, Default)]
pub struct Blend {
    pub particles: [u32; 4],
    pub weights: [f32; 4],
}

impl Blend {
    pub fn one(particle: u32) -> Self {
        Self { particles: [particle; 4], weights: [1.0, 0.0, 0.0, 0.0] }
    }

    #[inline(always)]
    pub fn is_one(&self) -> bool {
        self.particles[0] == self.particles[3] && self.weights[0] == 1.0 && self.weights[1] == 0.0
    }

    #[inline(always)]
    pub fn of(&self, values: &[f32x4]) -> f32x4 {
        if self.is_one() {
            return values[self.particles[0] as usize];
        }
        let part = |it: usize| values[self.particles[it] as usize] * self.weights[it];
        part(0) + part(1) + part(2) + part(3)
    }

    /// The same for places.
    #[inline(always)]
    pub fn at(&self, places: &[DVec3]) -> DVec3 {
        let origin = places[self.particles[0] as usize];
        if self.is_one() {
            return origin;
        }
        // The weights sum to one or to zero.
        let sum = u8::from(self.weights.iter().sum::<f32>() > 0.5);
        let part = |it: usize| (places[self.particles[it] as usize] - origin) * f64::from(self.weights[it]);
        origin * f64::from(sum) + part(1) + part(2) + part(3)
    }

    #[inline(always)]
    pub fn spread(&self, value: f32x4, values: &mut [f32x4]) {
        for it in 0..4 {
            values[self.particles[it] as usize] += value * self.weights[it];
        }
    }
}
