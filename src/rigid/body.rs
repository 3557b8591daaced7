//! One rigid body: how it is mounted, its state, and its motion between impulses.
//!
//! A hinge is no constraint to be solved. A hinged body simply has no mobility but about its axle.

use std::sync::Arc;

use glam::{DMat3, DQuat, DVec3};

use super::form::{Bulk, Form, Part, outer};
use super::model::Model;
use super::rotation::turned;
use crate::contact::{Inertia, Screw};
use crate::scene::Traits;

/// Of a hinged solid that states none, in kg/m3.
const DEFAULT_DENSITY: f64 = 1000.0;

#[derive(Clone, Copy, Debug)]
pub enum Mount {
    /// It keeps its velocity and spin whatever it meets. With none, it is fixed.
    Driven,
    Hinged(Axle),
    Free,
}

#[derive(Clone, Copy, Debug)]
pub struct Axle {
    /// Of unit length.
    pub axis: DVec3,
    /// The moment of inertia about it, in kg m2.
    pub moment: f64,
    /// Turned since the start, in radians.
    pub angle: f64,
    /// The motor's aim in rad/s, and its greatest torque in N m.
    pub motor: Option<(f64, f64)>,
    /// The angular impulse that the motor has given in this frame, in N m s.
    pub effort: f64,
    /// The angular acceleration that cloth gave it in the last substep, in rad/s2.
    pub drag: f64,
}

#[derive(Clone, Debug)]
pub struct Body {
    pub parts: Arc<[Part]>,
    pub model: Option<Arc<Model>>,
    pub traits: Traits,
    pub mount: Mount,
    /// In kg; zero for a driven body.
    pub mass: f64,
    /// In its own frame: the point that it turns about, its centre of mass, and its inertia about that.
    pivot: DVec3,
    centre_of_mass: DVec3,
    own_inertia: DMat3,
    own_inverse: DMat3,
    pub rotation: DQuat,
    /// The pivot's place and motion in the world.
    pub inertia: Inertia,
    /// Its velocity and spin when water last acted on it.
    pub earlier: Screw,
    /// The force and torque that it had then. They act with gravity, so that contact holds what is left of its
    /// weight, until [`Self::forget_expected`] makes way for the true ones.
    pub expected: Screw,
    /// Whether it has ever been anything but fixed.
    pub has_moved: bool,
    /// When it was set aside for a state that could not be computed, in seconds.
    pub stopped: Option<f64>,
    /// Whether it has run away in this beat, and so waits to be set aside.
    pub is_lost: bool,
}

impl Body {
    pub fn new(form: Form, traits: Traits) -> Self {
        let mut body = Self {
            parts: form.parts.into(),
            model: form.model,
            traits,
            mount: Mount::Driven,
            mass: 0.0,
            pivot: DVec3::ZERO,
            centre_of_mass: DVec3::ZERO,
            own_inertia: DMat3::ZERO,
            own_inverse: DMat3::ZERO,
            rotation: form.rotation,
            inertia: Inertia::driven(form.position, traits.velocity.into(), traits.spin.into()),
            earlier: [DVec3::ZERO; 2],
            expected: [DVec3::ZERO; 2],
            has_moved: false,
            stopped: None,
            is_lost: false,
        };
        body.remount(form.position);
        body.earlier = [body.inertia.velocity, body.inertia.spin];
        body
    }

    /// Takes new settings, of which `key` has changed. All else about its place and motion stays.
    pub fn configure(&mut self, form: Form, traits: Traits, key: &str) {
        let (mut position, mut velocity, mut spin) = (self.position(), self.velocity(), self.inertia.spin);
        let head = key.split('.').next().unwrap_or(key);
        if matches!(head, "position" | "point" | "from" | "to") {
            position = form.position;
        }
        if matches!(head, "rotation" | "normal" | "from" | "to") {
            self.rotation = form.rotation;
        }
        if head == "velocity" || !traits.yields() {
            velocity = traits.velocity.into();
        }
        if head == "spin" || !traits.yields() {
            spin = traits.spin.into();
        }
        // An axle that names no point stays where it is, while the solid's position may have swung away.
        let kept =
            matches!(self.mount, Mount::Hinged(_)) && position == self.position() && key != "hinge.point";
        let axle_point = if kept { self.inertia.centre } else { position };
        (self.parts, self.traits) = (form.parts.into(), traits);
        self.inertia = Inertia::driven(position, velocity, spin);
        self.remount(axle_point);
        self.earlier = [self.inertia.velocity, self.inertia.spin];
    }

    /// Puts its frame somewhere, with a velocity and no spin.
    pub fn put(&mut self, position: DVec3, rotation: DQuat, velocity: DVec3) {
        (self.rotation, self.earlier) = (rotation, [velocity, DVec3::ZERO]);
        self.inertia = Inertia::driven(position, velocity, DVec3::ZERO);
        self.remount(position);
    }

    /// Derives its mount and mass from its traits. `inertia` has to be that of its frame's origin.
    fn remount(&mut self, axle_point: DVec3) {
        let Inertia { centre: position, velocity, spin, .. } = self.inertia;
        self.has_moved |= self.traits.yields() || velocity != DVec3::ZERO || spin != DVec3::ZERO;
        if self.stopped.is_some() {
            self.inertia = Inertia::driven(position, DVec3::ZERO, DVec3::ZERO);
        }
        if !self.traits.yields() || self.stopped.is_some() {
            (self.mount, self.mass, self.pivot) = (Mount::Driven, 0.0, DVec3::ZERO);
            return;
        }
        let bulk = self.model.as_ref().map_or_else(|| Bulk::of(&self.parts), |model| model.bulk);
        let density = self.traits.density.unwrap_or(DEFAULT_DENSITY);
        (self.mass, self.centre_of_mass) = (bulk.volume * density, bulk.centre);
        self.own_inertia = bulk.inertia * density;
        self.own_inverse = self.own_inertia.inverse();
        let Some(hinge) = self.traits.hinge else {
            (self.mount, self.pivot) = (Mount::Free, bulk.centre);
            let arm = self.rotation * self.pivot;
            self.inertia = Inertia::driven(position + arm, velocity + spin.cross(arm), spin);
            (self.inertia.inverse_mass, self.inertia.inverse_moment) =
                (1.0 / self.mass, in_world(self.own_inverse, self.rotation));
            return;
        };
        let (point, axis) =
            (hinge.point.map_or(axle_point, DVec3::from), DVec3::from(hinge.axis).normalize());
        self.pivot = self.rotation.conjugate() * (point - position);
        let moment = density * axis.dot(in_world(bulk.inertia_about(self.pivot), self.rotation) * axis);
        let motor = hinge.speed.map(|speed| (speed, hinge.max_torque.unwrap_or(f64::INFINITY)));
        let (angle, effort) = self.axle().map_or((0.0, 0.0), |it| (it.angle, it.effort));
        self.mount = Mount::Hinged(Axle { axis, moment, angle, motor, effort, drag: 0.0 });
        self.inertia = Inertia::driven(point, DVec3::ZERO, axis * axis.dot(spin));
        self.inertia.inverse_moment = outer(axis, axis / moment);
    }

    /// Its frame's origin, in metres.
    pub fn position(&self) -> DVec3 {
        self.inertia.centre - self.rotation * self.pivot
    }

    /// Of its frame's origin, in m/s.
    pub fn velocity(&self) -> DVec3 {
        self.inertia.velocity_at(self.position())
    }

    /// Its frame's origin and rotation after `dt` more seconds of its present motion.
    pub fn ahead(&self, dt: f64) -> (DVec3, DQuat) {
        let rotation = turned(self.rotation, self.inertia.spin * dt);
        (self.inertia.centre + self.inertia.velocity * dt - rotation * self.pivot, rotation)
    }

    pub fn axle(&self) -> Option<&Axle> {
        if let Mount::Hinged(axle) = &self.mount { Some(axle) } else { None }
    }

    /// Whether forces move it.
    pub fn yields(&self) -> bool {
        !matches!(self.mount, Mount::Driven)
    }

    pub fn is_fixed(&self) -> bool {
        !self.yields() && self.inertia.velocity == DVec3::ZERO && self.inertia.spin == DVec3::ZERO
    }

    pub fn fall(&mut self, gravity: DVec3, dt: f64) {
        let point = self.inertia.centre + self.rotation * (self.centre_of_mass - self.pivot);
        self.inertia.push(point, gravity * (self.mass * dt));
        self.take_expected(dt);
    }

    pub fn forget_expected(&mut self, dt: f64) {
        self.take_expected(-dt);
        self.expected = [DVec3::ZERO; 2];
    }

    fn take_expected(&mut self, dt: f64) {
        self.inertia.velocity += self.expected[0] * (self.inertia.inverse_mass * dt);
        self.inertia.twist(self.expected[1] * dt);
    }

    /// Moves on by `dt` seconds with no force. A free body keeps its angular momentum, by the midpoint rule.
    pub fn coast(&mut self, dt: f64) {
        let Inertia { velocity, spin, .. } = self.inertia;
        if !matches!(self.mount, Mount::Free) || spin == DVec3::ZERO {
            return self.displace(velocity * dt, spin * dt);
        }
        let momentum = self.rotation * (self.own_inertia * (self.rotation.conjugate() * spin));
        let halfway = turned(self.rotation, spin * (dt / 2.0));
        self.displace(velocity * dt, halfway * (self.own_inverse * (halfway.conjugate() * momentum)) * dt);
        let after = self.inertia.inverse_moment * momentum;
        // A thin body that turns far in one step would gain energy from the rule's error.
        let gain = after.dot(momentum) / spin.dot(momentum);
        self.inertia.spin = if gain > 1.0 + 1e-6 { after / gain.sqrt() } else { after };
    }

    /// Shifts its pivot, and turns it about that by an axis times an angle.
    pub fn displace(&mut self, shift: DVec3, turn: DVec3) {
        self.inertia.centre += shift;
        self.rotation = turned(self.rotation, turn);
        match &mut self.mount {
            Mount::Driven => {}
            Mount::Hinged(axle) => axle.angle += axle.axis.dot(turn),
            Mount::Free => self.inertia.inverse_moment = in_world(self.own_inverse, self.rotation),
        }
    }

    /// Fixes it for good where it is.
    pub fn set_aside(&mut self, time: f64) {
        self.inertia.centre = self.position();
        self.stopped = Some(time);
        self.remount(self.inertia.centre);
    }
}

fn in_world(tensor: DMat3, rotation: DQuat) -> DMat3 {
    let axes = DMat3::from_quat(rotation);
    axes * tensor * axes.transpose()
}
