//! A body's step: the skeleton moves the contours, those and the muscles guide the flesh, and the skin follows it.

use glam::{DVec3, Vec3};

use super::flesh::{Effort, Link, Load, derivative};
use super::{Body, folds, middle, skin};
use crate::geometry::lanes::{row, vector};
use crate::scene::Skinning;

/// In live and in accurate quality: the most Newton steps, and the change at which they stop, in a node's size.
const NEWTON: [(u32, f32); 2] = [(3, 0.25), (40, 0.004)];
/// The same for conjugate gradients: the most iterations, and the share of the residual that they may leave.
const GRADIENTS: [(u32, f32); 2] = [(200, 0.05), (2000, 0.01)];
/// Flesh that would move less than this, in metres, is at rest.
const NEGLIGIBLE: f32 = 5e-7;
/// The most sweeps that part the fine skin, and the overlap in metres at which they stop.
const PARTING: (u32, f32) = (16, 1e-4);

/// What the latest step took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    pub iterations: u32,
    pub contacts: usize,
    pub converged: bool,
}

impl Body {
    /// Advances by `dt` seconds.
    pub fn step(&mut self, dt: f64, gravity: DVec3, accurate: bool) {
        let gravity = self.placing.1.conjugate() * gravity;
        self.mover.advance(&self.anatomy.figure.rig, dt);
        self.guide(gravity, dt);
        self.deform(dt as f32, accurate);
    }

    /// Finds where the middle layer would have each node, and starts the node's search at the same offset from that.
    pub(super) fn guide(&mut self, gravity: DVec3, dt: f64) {
        let Self { anatomy, settings, mover, contours, flesh, .. } = self;
        anatomy.middle.pose(mover.frames(), contours);
        let mut flexed: Vec<_> = anatomy.nodes.iter().map(|node| (node.0, 1.0)).collect();
        for (muscle, state) in self.muscles.iter().zip(&mut self.flexions) {
            muscle.flex(
                state,
                &anatomy.figure.rig,
                mover.frames(),
                (settings.activation, gravity * settings.load),
                dt,
            );
            muscle.deform(state, &anatomy.nodes, &mut flexed);
        }
        for (node, (load, guide)) in self.loads.iter_mut().zip(&mut self.guides).enumerate() {
            let (carriage, (relaxed, firmness)) =
                (middle::carriage(&anatomy.bindings[node], contours), flexed[node]);
            let (anchor, rotation) = (carriage.carry(relaxed).as_vec3(), carriage.rotation.as_quat());
            flesh.guess(
                node,
                anchor + rotation * guide.rotation.conjugate() * (flesh.place(node) - load.anchor),
            );
            flesh.flex(node, relaxed.as_vec3(), firmness as f32);
            let drift = vector(derivative([row(anchor), row(load.anchor), row(guide.earlier)], dt as f32));
            (guide.earlier, guide.rotation) = (load.anchor, rotation);
            // The skin was shaped on someone who stood in gravity, so only the change in its direction loads it.
            let weight = (gravity - carriage.rotation * gravity).as_vec3() * flesh.material.density;
            let hold = anatomy.holds[node] * flesh.material.shear();
            *load = Load { anchor, hold, force: weight * flesh.elements.volumes[node], drift };
        }
    }

    pub(super) fn deform(&mut self, dt: f32, accurate: bool) {
        let (rig, frames) = (&self.anatomy.figure.rig, self.mover.frames());
        if self.settings.skinning == Skinning::Linear {
            (self.places, self.work) =
                (skin::linear(rig, frames), Work { converged: true, ..Work::default() });
            return self.flesh.end_step(dt);
        }
        let (mut ridden, mut affines) = (Vec::new(), Vec::new());
        self.anatomy.skin.ride(rig, frames, &mut ridden);
        self.places.clone_from(&ridden);
        let ((steps, enough), (most_iterations, tolerance)) =
            (NEWTON[usize::from(accurate)], GRADIENTS[usize::from(accurate)]);
        let effort = Effort {
            tolerance,
            most_iterations,
            negligible: NEGLIGIBLE,
            preconditioned: self.settings.preconditioner,
        };
        let mut loads = self.loads.clone();
        for (node, (load, &burden)) in loads.iter_mut().zip(&self.wear.burdens).enumerate() {
            let (force, stiffness) = (vector(burden), burden.as_array()[3]);
            // The clothes' stiffness holds the node where its search starts.
            load.force += force + (self.flesh.place(node) - load.anchor) * stiffness;
            load.hold += stiffness;
        }
        // The first Newton step needs only the skin that is touched.
        self.flesh.elements.affines(self.flesh.places(), &mut affines);
        let touched =
            self.touches.iter().flat_map(|it| it.vertices()).filter_map(|it| self.anatomy.skin.follower(it));
        for follower in touched.chain(self.fingers.iter().map(|it| &it.follower)) {
            follower.follow(&affines, &ridden, &mut self.places);
        }
        self.work = Work::default();
        for _ in 0..steps {
            let (anatomy, shear) = (&self.anatomy, self.flesh.material.shear());
            let pressing = self
                .touches
                .iter()
                .filter_map(|it| folds::link(&anatomy.folds, it, &anatomy.skin, &self.places, shear));
            let mut links: Vec<Link> = pressing.collect();
            self.work.contacts = links.len();
            for finger in &self.fingers {
                links.extend(finger.links(
                    &self.places,
                    anatomy.spacings[finger.follower.nodes[0] as usize],
                    shear,
                ));
            }
            let progress = self.flesh.relax(dt, &loads, &links, effort);
            self.work.iterations += progress.iterations;
            self.work.converged = progress.solved && progress.change < enough;
            self.flesh.elements.affines(self.flesh.places(), &mut affines);
            anatomy.skin.followers.iter().for_each(|it| it.follow(&affines, &ridden, &mut self.places));
            self.touches =
                self.anatomy.folds.find(&self.places, self.settings.gap.max(self.wear.room) as f32);
            if self.work.converged {
                break;
            }
        }
        self.flesh.end_step(dt);
        for _ in 0..PARTING.0 {
            if self.touches.iter().map(|touch| touch.part(&mut self.places)).fold(0.0, f32::max) < PARTING.1 {
                break;
            }
        }
        self.anatomy.folds.round_off(&self.touches, &mut self.places);
    }
}

/// What is remembered of the middle layer at a node: its rotation, and the anchor of the step before.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Guide {
    pub rotation: glam::Quat,
    pub earlier: Vec3,
}
