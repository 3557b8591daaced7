//! How bodies give way to impulses, and the solids as a solver that touches them sees them.

use std::cell::Cell;
use std::ops::Deref;

use glam::{DMat3, DVec3};

use super::Solid;

/// A rigid motion about a centre, and how impulses change it.
#[derive(Clone, Copy, Debug)]
pub struct Inertia {
    pub centre: DVec3,
    /// Of the centre, in m/s.
    pub velocity: DVec3,
    /// In rad/s.
    pub spin: DVec3,
    /// Zero in every direction in which it cannot give way.
    pub inverse_mass: f64,
    pub inverse_moment: DMat3,
}

impl Inertia {
    /// A motion that no impulse changes.
    pub fn driven(centre: DVec3, velocity: DVec3, spin: DVec3) -> Self {
        Self { centre, velocity, spin, inverse_mass: 0.0, inverse_moment: DMat3::ZERO }
    }

    pub fn at_rest(&self) -> Self {
        Self { velocity: DVec3::ZERO, spin: DVec3::ZERO, ..*self }
    }

    #[inline]
    pub fn velocity_at(&self, point: DVec3) -> DVec3 {
        self.velocity + self.spin.cross(point - self.centre)
    }

    /// The change in a point's speed along a direction, for a unit impulse there along it.
    #[inline]
    pub fn mobility(&self, point: DVec3, direction: DVec3) -> f64 {
        let lever = (point - self.centre).cross(direction);
        self.inverse_mass + lever.dot(self.inverse_moment * lever)
    }

    /// The change in a point's velocity for an impulse there.
    pub fn response(&self, point: DVec3) -> DMat3 {
        let arm = point - self.centre;
        let [x, y, z] =
            DVec3::AXES.map(|it| it * self.inverse_mass + (self.inverse_moment * arm.cross(it)).cross(arm));
        DMat3::from_cols(x, y, z)
    }

    #[inline]
    pub fn push(&mut self, point: DVec3, impulse: DVec3) {
        self.velocity += impulse * self.inverse_mass;
        self.twist((point - self.centre).cross(impulse));
    }

    #[inline]
    pub fn twist(&mut self, angular_impulse: DVec3) {
        self.spin += self.inverse_moment * angular_impulse;
    }
}

/// The solids at the end of a substep, and for each body the change in its motion that contact has made in it.
/// Every contact sees what the earlier ones did, so that many cannot overwhelm a light body.
#[derive(Clone, Copy)]
pub struct Solids<'a> {
    parts: &'a [Solid],
    recoils: &'a [Cell<Inertia>],
}

impl<'a> Solids<'a> {
    pub fn new(parts: &'a [Solid], recoils: &'a mut [Inertia]) -> Self {
        Self { parts, recoils: Cell::from_mut(recoils).as_slice_of_cells() }
    }

    /// `None` for a solid that does not yield.
    #[inline(always)]
    pub(super) fn recoil(&self, solid: &Solid) -> Option<&'a Cell<Inertia>> {
        solid.yields.then(|| &self.recoils[solid.body])
    }
}

impl Deref for Solids<'_> {
    type Target = [Solid];

    fn deref(&self) -> &[Solid] {
        self.parts
    }
}
