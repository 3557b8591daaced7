//! Thickness and friction between sheets, in each substep, at the contacts that were foreseen for the beat.

use glam::DVec3;

use super::layer::Touch;
use super::lever::Lever;
use super::pair::{COINCIDENT, Closest, Pair};
use crate::contact::response::held_back;
use crate::geometry::Order;

/// Sheets that are too near part at no more than the first speed, and a cut's lips than the second, in m/s.
const PARTING_SPEEDS: [f64; 2] = [0.1, 0.02];
/// The least cosine between a contact's direction and its elements' own normal. Beside that lie the elements'
/// borders, where a neighbouring pair has the true contact and this one would only snag.
const FACING: f64 = 0.95;
/// Within this many gaps a pair is a contact whichever way it faces: it is in a crease, or at a hem.
const CRAMPED_GAPS: f64 = 0.7;
/// A correction of more than this many gaps is deep.
const DEEP_GAPS: f64 = 0.25;

#[derive(Clone, Copy, Debug)]
pub struct Press<const N: usize> {
    pub lever: Lever<N>,
    normal: DVec3,
    gap: f64,
    /// The distance asked for so far: it grows from what the beat began with, up to the gap.
    level: f64,
    /// How fast it grows, in m/s.
    parting: f64,
    friction: f64,
    /// The inverse of the contact's mobility.
    mass: f64,
}

/// The direction of the contact that a pair makes where it first comes within reach, with these `points`, if it makes one.
#[inline]
pub fn direction(pair: Pair, (points, at): &([DVec3; 4], Closest), touch: Touch) -> Option<DVec3> {
    let facing = if touch.round { DVec3::ZERO } else { pair.facing(*points) };
    let cosine = facing.dot(at.normal);
    if at.distance < COINCIDENT {
        None
    } else if cosine.abs() >= FACING {
        Some(facing * cosine.signum())
    } else {
        (touch.round || at.distance <= CRAMPED_GAPS * touch.gap).then_some(at.normal)
    }
}

impl<const N: usize> Press<N> {
    /// `None` if nothing can move.
    #[inline]
    pub fn new(
        lever: Lever<N>,
        normal: DVec3,
        Touch { gap, friction, akin, .. }: Touch,
        inverse_mass: &[f64],
    ) -> Option<Self> {
        let mobility = lever.mobility(inverse_mass);
        (mobility > 0.0).then(|| Self {
            lever,
            normal,
            gap,
            level: gap,
            parting: PARTING_SPEEDS[usize::from(akin)],
            friction,
            mass: 1.0 / mobility,
        })
    }

    /// A pair that begins the beat too near is not thrown apart at once.
    pub fn accept(&mut self, start: &[DVec3]) {
        self.level = self.level.at_most(self.normal.dot(self.lever.between(start)));
    }

    #[inline]
    pub fn begin_substep(&mut self, dt: f64) {
        self.level = (self.level + self.parting * dt).at_most(self.gap);
    }

    /// Corrects `end`, the vertices' places after a substep that began at `start`. Says whether the correction
    /// was so deep that another pass is worth its cost.
    #[inline]
    pub fn resolve(&self, start: &[DVec3], end: &mut [DVec3], inverse_mass: &[f64]) -> bool {
        let (normal, after) = (self.normal, self.lever.between(end));
        let depth = self.level - normal.dot(after);
        if depth > 0.0 {
            let slip = (after - self.lever.between(start)).reject_from_normalized(normal);
            let push = normal * depth - held_back(slip, self.friction * self.friction, depth);
            self.lever.push(end, inverse_mass, push * self.mass);
        }
        depth > DEEP_GAPS * self.gap
    }
}
