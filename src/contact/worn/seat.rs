//! Where cloth is near skin, and the contact that it has there.

use glam::DVec3;
use wide::f32x4;

use super::{Blend, Contact, Point, Sewn, Skin};
use crate::geometry::lanes::{dot, narrow, unit};

/// Cloth keeps this far from a vertex of the skin that lies under a triangle of it, in metres.
const OFF_BUMPS: f32 = 0.0008;

/// A particle over a point of the skin, or a point of the cloth over one of its vertices.
#[derive(Clone, Copy, Debug, Default)]
pub struct Seat {
    pub cloth: Blend,
    pub skin: Point,
    /// What stays the same while it lasts, in the order in which seats are found: its particle, or else more than any
    /// particle's number.
    pub key: u32,
    /// The cloth's normal there, less the skin's. For a particle the skin's own serves, so this is zero.
    pub(super) tilt: f32x4,
    /// Of the cloth over the skin, in metres.
    pub(super) height: f32,
    /// As the last step left them.
    pub load: f32,
    pub slip: f32x4,
}

impl Seat {
    /// Its contact for a step in which the skin goes from one state to another. `firmness` is the skin's, in Pa/m.
    #[inline]
    pub fn contact(
        &self,
        sewn: &Sewn,
        areas: &[f32],
        places: &[DVec3],
        [before, after]: [&Skin; 2],
        firmness: f32,
    ) -> Contact {
        let (particle, point) = (self.cloth.particles[0] as usize, self.skin.of(&after.places));
        let (normal, finish) = (unit(self.skin.of_rows(&after.normals) + self.tilt), sewn.finishes[particle]);
        let (standoff, share) =
            if (self.key as usize) < places.len() { (finish.standoff, 1.0) } else { (OFF_BUMPS, 0.3) };
        Contact {
            blend: self.cloth,
            normal,
            clearance: dot(normal, narrow(self.cloth.at(places) - point)) - standoff,
            stiffness: firmness * share * areas[particle],
            friction: finish.skin_friction,
            slip: self.slip - narrow(point - self.skin.of(&before.places)),
            load: self.load,
        }
    }
}

/// Seats that are those of the step before take over their loads and slips.
pub fn inherit(seats: &mut [Seat], earlier: &[Seat], normals: &[f32x4]) {
    let mut earlier = earlier.iter().peekable();
    for seat in seats {
        while earlier.next_if(|it| it.key < seat.key).is_some() {}
        if let Some(same) = earlier.next_if(|it| it.key == seat.key)
            && same.load > 0.0
            && dot(same.skin.of_rows(normals), seat.skin.of_rows(normals)) > 0.3
        {
            (seat.load, seat.slip) = (same.load, same.slip);
        }
    }
}
