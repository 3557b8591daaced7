//! Thickness and friction between sheets, in each substep, at the contacts that were foreseen for the beat.

use glam::DVec3;

use super::layer::Touch;
use super::pair::{COINCIDENT, Closest, Pair};
use crate::contact::response::held_back;
use crate::geometry::Order;

/// Sheets that are too near part at no more than this speed, in m/s.
const PARTING_SPEED: f64 = 0.1;
/// The least cosine between a contact's direction and its elements' own normal. Beside that lie the elements'
/// borders, where a neighbouring pair has the true contact and this one would only snag.
const FACING: f64 = 0.95;
/// Within this many gaps a pair is a contact whichever way it faces: it is in a crease, or at a hem.
const CRAMPED_GAPS: f64 = 0.7;
/// A correction of more than this many gaps is deep.
const DEEP_GAPS: f64 = 0.25;

#[derive(Clone, Copy, Debug)]
pub struct Press {
    pub at: Closest,
    gap: f64,
    /// The distance asked for so far: it grows from what the beat began with, up to the gap.
    level: f64,
    friction: f64,
    /// The inverse of the contact's mobility.
    mass: f64,
}

impl Press {
    /// The contact that a pair makes where it first comes within reach, with these `points`, if it makes one.
    #[inline]
    pub fn new(
        pair: Pair,
        (points, mut at): ([DVec3; 4], Closest),
        touch: Touch,
        inverse_mass: &[f64],
    ) -> Option<Self> {
        let Touch { gap, friction } = touch;
        let facing = pair.facing(points);
        let cosine = facing.dot(at.normal);
        if cosine.abs() >= FACING {
            at.normal = facing * cosine.signum();
        } else if at.distance > CRAMPED_GAPS * gap {
            return None;
        }
        if at.distance < COINCIDENT {
            return None;
        }
        let mobility = at.mobility(inverse_mass);
        (mobility > 0.0).then(|| Self { at, gap, level: gap, friction, mass: 1.0 / mobility })
    }

    /// A pair that begins the beat too near is not thrown apart at once.
    pub fn accept(&mut self, start: &[DVec3]) {
        self.level = self.level.at_most(self.at.normal.dot(self.at.between(start)));
    }

    #[inline]
    pub fn begin_substep(&mut self, dt: f64) {
        self.level = (self.level + PARTING_SPEED * dt).at_most(self.gap);
    }

    /// Corrects `end`, the vertices' places after a substep that began at `start`. Says whether the correction
    /// was so deep that another pass is worth its cost.
    #[inline]
    pub fn resolve(&self, start: &[DVec3], end: &mut [DVec3], inverse_mass: &[f64]) -> bool {
        let (normal, after) = (self.at.normal, self.at.between(end));
        let depth = self.level - normal.dot(after);
        if depth > 0.0 {
            let slip = (after - self.at.between(start)).reject_from_normalized(normal);
            let push = normal * depth - held_back(slip, self.friction * self.friction, depth);
            self.at.push(end, inverse_mass, push * self.mass);
        }
        depth > DEEP_GAPS * self.gap
    }
}
