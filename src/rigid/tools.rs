//! Driven bodies that are no objects of the scene, such as the blades of scissors.

use glam::{DQuat, DVec3};

use super::form::Form;
use super::rotation::between;
use super::{Body, Part, Rigid};
use crate::scene::Traits;

impl Rigid {
    /// Puts a tool into the world at rest, in place of any other with its number.
    pub fn place_tool(
        &mut self,
        number: u8,
        parts: Vec<Part>,
        friction: f64,
        position: DVec3,
        rotation: DQuat,
    ) {
        self.remove_tool(number);
        let mut body = Body::new(
            Form { parts, model: None, position, rotation },
            Traits { friction, ..Traits::default() },
        );
        body.has_moved = true;
        self.tools.insert(number, self.bodies.len());
        self.bodies.push(body);
        self.lay_out();
    }

    /// Makes a tool move steadily to a pose in `duration` seconds, which must be the next frame. It stops there.
    pub fn steer_tool(&mut self, number: u8, position: DVec3, rotation: DQuat, duration: f64) {
        if let Some(&index) = self.tools.get(&number) {
            let body = &mut self.bodies[index];
            body.inertia.velocity = (position - body.position()) / duration;
            body.inertia.spin = between(body.rotation, rotation) / duration;
            self.place_parts();
        }
    }

    pub fn remove_tool(&mut self, number: u8) {
        if let Some(index) = self.tools.remove(&number) {
            self.bodies.remove(index);
            self.tools.values_mut().for_each(|other| *other -= usize::from(*other > index));
            self.lay_out();
        }
    }

    pub(super) fn stop_tools(&mut self) {
        for &index in self.tools.values() {
            let inertia = &mut self.bodies[index].inertia;
            *inertia = inertia.at_rest();
        }
    }
}
