//! How a contact's two points follow the particles, and how its impulse reaches them.

use glam::DVec3;

use super::pair::Closest;
use crate::contact::Blends;
use crate::contact::response::mobility;

/// A weighted sum of up to `N` particles: the vector between a contact's two points.
#[derive(Clone, Copy, Debug)]
pub struct Lever<const N: usize> {
    /// The unused ones come last, and have no weight.
    pub particles: [u32; N],
    weights: [f64; N],
}

/// Enough for four vertices that are all blends.
pub type LongLever = Lever<12>;

impl Lever<4> {
    /// For a pair whose vertices are all particles.
    #[inline]
    pub fn plain(at: &Closest, blends: &Blends) -> Option<Self> {
        let is_plain =
            blends.all().is_empty() || at.vertices.iter().all(|&it| blends.get(it as usize).is_none());
        is_plain.then(|| Self::direct(at))
    }

    /// Over the vertices themselves.
    #[inline]
    pub fn direct(at: &Closest) -> Self {
        Self { particles: at.vertices, weights: at.weights }
    }
}

impl LongLever {
    pub fn new(at: &Closest, blends: &Blends) -> Self {
        let (mut lever, mut count) = (Self { particles: [0; 12], weights: [0.0; 12] }, 0);
        for (vertex, weight) in at.vertices.into_iter().zip(at.weights) {
            for (particle, share) in blends.carriers(vertex).filter(|(_, share)| share * weight != 0.0) {
                let slot = lever.particles[..count].iter().position(|&it| it == particle).unwrap_or(count);
                count = count.max(slot + 1);
                lever.particles[slot] = particle;
                lever.weights[slot] += weight * share;
            }
        }
        let first = lever.particles[0];
        lever.particles[count..].fill(first);
        lever
    }

    /// 1 if the two points share no particle, and 0 if they always move alike.
    pub fn freedom(&self) -> f64 {
        self.weights.iter().map(|weight| weight.abs()).sum::<f64>() / 2.0
    }
}

impl<const N: usize> Lever<N> {
    #[inline(always)]
    fn terms(&self) -> impl Iterator<Item = (usize, f64)> {
        let used = (0..N).take_while(|&i| N == 4 || i == 0 || self.particles[i] != self.particles[0]);
        used.map(|i| (self.particles[i] as usize, self.weights[i]))
    }

    #[inline(always)]
    pub fn between(&self, x: &[DVec3]) -> DVec3 {
        self.terms().fold(DVec3::ZERO, |sum, (particle, weight)| sum + x[particle] * weight)
    }

    /// How far the two points part for a unit impulse.
    pub fn mobility(&self, inverse_mass: &[f64]) -> f64 {
        mobility(self.weights, self.particles.map(|particle| inverse_mass[particle as usize]))
    }

    /// Applies an impulse to the first point, and its opposite to the second.
    #[inline(always)]
    pub fn push(&self, x: &mut [DVec3], inverse_mass: &[f64], impulse: DVec3) {
        self.terms()
            .for_each(|(particle, weight)| x[particle] += impulse * (weight * inverse_mass[particle]));
    }
}
