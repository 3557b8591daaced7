//! What clothes do to a body, and how it holds still or moves slowly for them.

use glam::{DAffine3, DMat3, DVec3};
use wide::f32x4;

use super::Body;
use crate::contact::worn::Point;

/// The flesh under a small dent gives as a layer of this depth would, in metres. An estimate.
const CUSHION: f64 = 0.012;
/// The share of a change in the clothes' force that the flesh takes up in a step.
const UPTAKE: f32 = 0.5;
/// A step that only seeks the shape at rest counts as this many seconds.
const CREEPING: f32 = 0.1;

#[derive(Clone, Debug, Default)]
pub(super) struct Wear {
    /// For each node of the flesh: the clothes' force in N, and a stiffness in N/m that keeps it from overshooting.
    pub burdens: Vec<f32x4>,
    /// Vertices of the skin and their shifts, in the world.
    pub dents: Vec<(u32, DVec3)>,
    /// The least gap in folds, in metres.
    pub room: f64,
}

impl Body {
    /// The skin's pressure over the depth of a small dent, in Pa/m.
    pub(crate) fn firmness(&self) -> f64 {
        self.settings.stiffness / CUSHION
    }

    /// Folds leave at least this gap from now on, in metres.
    pub(crate) fn make_room(&mut self, gap: f64) {
        self.wear.room = gap;
    }

    /// Takes forces on points of the skin, in the world and each with its stiffness, for the coming steps.
    pub(crate) fn bear(&mut self, forces: impl Iterator<Item = (Point, DVec3, f64)>, dents: &[(u32, DVec3)]) {
        let (mut sums, inward) =
            (vec![f32x4::ZERO; self.places.len()], DMat3::from_quat(self.placing.1.conjugate()));
        for (Point { corners, shares }, force, stiffness) in forces {
            let burden = f32x4::from((inward * force).extend(stiffness).as_vec4().to_array());
            (0..3).for_each(|it| sums[corners[it] as usize] += burden * (UPTAKE * shares[it] as f32));
        }
        let burdens = &mut self.wear.burdens;
        burdens.resize(self.loads.len(), f32x4::ZERO);
        burdens.iter_mut().for_each(|it| *it *= 1.0 - UPTAKE);
        for (vertex, sum) in (0..).zip(sums).filter(|it| it.1.as_array()[3] > 0.0) {
            if let Some(follower) = self.anatomy.skin.follower(vertex) {
                follower.spread(sum, burdens);
            }
        }
        self.wear.dents = dents.to_vec();
    }

    /// The equal steps in which it goes through some seconds of its task.
    pub(crate) fn strides(seconds: f64) -> impl Iterator<Item = f64> {
        let steps = (seconds / crate::scene::FRAME - 1e-9).ceil();
        (0..steps as u32).map(move |_| seconds / steps)
    }

    /// Moves the skeleton on by `dt` seconds, and the flesh towards its shape at rest there, without inertia.
    pub(crate) fn creep(&mut self, dt: f64, gravity: DVec3, accurate: bool) {
        self.mover.advance(&self.anatomy.figure.rig, dt);
        self.relax(gravity, accurate);
    }

    /// The same, in a pose that lies a share of the way from the rig's own to the present one.
    pub(crate) fn rehearse(&mut self, share: f64, gravity: DVec3) {
        self.mover.recall(&self.anatomy.figure.rig, share);
        self.relax(gravity, false);
    }

    pub(super) fn relax(&mut self, gravity: DVec3, accurate: bool) {
        self.guide(self.placing.1.conjugate() * gravity, f64::INFINITY);
        self.flesh.halt();
        self.deform(CREEPING, accurate);
        self.flesh.halt();
        self.guides.iter_mut().zip(&self.loads).for_each(|(guide, load)| guide.earlier = load.anchor);
    }

    /// From the rig at rest to where its root is in the world.
    pub(crate) fn root_motion(&self) -> DAffine3 {
        let (root, rest) = (self.mover.frames()[0], self.rig().joints[0].head);
        DAffine3::from_rotation_translation(
            self.placing.1 * root.rotation,
            self.placed(root.head - root.rotation * rest),
        )
    }

    pub fn figure(&self) -> &super::figure::Figure {
        &self.anatomy.figure
    }
}
