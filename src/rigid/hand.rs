//! A hand that holds a point of a body and follows a target, with a strength in proportion to the body's weight.

use glam::{DMat3, DVec3};

use super::form::outer;
use super::{Body, Rigid, body_index};
use crate::contact::Hold;
use crate::contact::Inertia;
use crate::geometry::Ray;
use crate::scene::Object;

/// Its greatest force over the body's weight, on Earth or under any stronger gravity.
const STRENGTH: f64 = 8.0;
/// It closes the last of the distance at this rate, and steadies a free body's spin at this, in 1/s.
const CLOSING_RATE: f64 = 25.0;
const STEADYING_RATE: f64 = 10.0;

#[derive(Clone, Copy, Debug)]
pub struct Hand {
    id: u8,
    pub body: usize,
    /// In the body's frame.
    grip: DVec3,
    target: DVec3,
    /// On the body in the latest step, in N.
    pub force: DVec3,
}

/// A hand during a step.
pub struct Pull {
    pub body: usize,
    point: DVec3,
    velocity: DVec3,
    /// The impulse for a change in the point's velocity.
    mass: DMat3,
    pub impulse: DVec3,
    most: f64,
}

impl Hand {
    fn point(&self, body: &Body) -> DVec3 {
        body.position() + body.rotation * self.grip
    }

    pub fn pull(&self, body: &mut Body, gravity: DVec3, dt: f64) -> Pull {
        let (point, greatest) = (self.point(body), STRENGTH * gravity.length().max(9.81));
        let way = self.target - point;
        // No faster than it can stop with half its strength.
        let velocity = (way * CLOSING_RATE).clamp_length_max((greatest * way.length()).sqrt());
        let mass = if let Some(axle) = body.axle() {
            let path = axle.axis.cross(point - body.inertia.centre);
            let squared = path.length_squared();
            if squared > 1e-12 {
                outer(path, path) * (axle.moment / (squared * squared))
            } else {
                DMat3::ZERO
            }
        } else {
            body.inertia.spin /= 1.0 + STEADYING_RATE * dt;
            body.inertia.response(point).inverse()
        };
        Pull { body: self.body, point, velocity, mass, impulse: DVec3::ZERO, most: greatest * body.mass * dt }
    }
}

impl Pull {
    pub fn relax(&mut self, body: &mut Inertia) {
        let wanted = self.impulse + self.mass * (self.velocity - body.velocity_at(self.point));
        let before = std::mem::replace(&mut self.impulse, wanted.clamp_length_max(self.most));
        body.push(self.point, self.impulse - before);
    }
}

impl Rigid {
    /// Takes the solid that is `objects[index]`, at its point nearest to the one given.
    pub fn grab(&mut self, id: u8, objects: &[Object], index: usize, point: DVec3) {
        if !objects[index].traits().is_some_and(|it| it.yields()) {
            return;
        }
        let body = body_index(objects, index);
        let parts = (0..self.solids.len()).filter(|&part| self.solids[part].body == body);
        let nearest =
            parts.map(|part| self.convex(part).distance(point)).min_by(|a, b| a.value.total_cmp(&b.value));
        let target = nearest.map_or(point, |it| point - it.normal * it.value.max(0.0));
        let grip = self.bodies[body].rotation.conjugate() * (target - self.bodies[body].position());
        self.hands.push(Hand { id, body, grip, target, force: DVec3::ZERO });
    }

    pub fn drag(&mut self, id: u8, target: DVec3) {
        self.hands.iter_mut().filter(|hand| hand.id == id).for_each(|hand| hand.target = target);
    }

    pub fn release(&mut self, id: u8) {
        self.hands.retain(|hand| hand.id != id);
    }

    /// Each hand's number, and the force of its body on it.
    pub fn holds(&self) -> impl Iterator<Item = (u8, Hold)> {
        self.hands.iter().map(|hand| (hand.id, Hold { point: hand.target, force: -hand.force }))
    }

    /// The points that hands hold.
    pub fn held(&self) -> impl Iterator<Item = DVec3> {
        self.hands.iter().map(|hand| hand.point(&self.bodies[hand.body]))
    }

    /// The first of the scene's solids that a ray enters: its body's index, and the distance along the ray.
    pub fn cast(&self, ray: Ray) -> Option<(usize, f64)> {
        let hits = self.parts().enumerate().filter_map(|(index, (solid, ..))| {
            // A convex part lies beyond each tangent plane, so the ray can jump to the nearest.
            let mut along = 0.0;
            for _ in 0..40 {
                let distance = self.convex(index).distance(ray.at(along));
                let approach = -distance.normal.dot(ray.direction);
                if distance.value < 1e-7 || approach <= 0.0 {
                    return (distance.value < 1e-7 && along > 0.0).then_some((solid.body, along));
                }
                along += distance.value / approach;
            }
            None
        });
        hits.min_by(|a, b| a.1.total_cmp(&b.1))
    }
}
