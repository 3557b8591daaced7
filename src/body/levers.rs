//! How the skin moves when one joint turns. By virtual work, that turns forces on the skin into the joint's torque.

use glam::{DQuat, DVec3};

use super::Body;
use crate::geometry::lanes::{row, vector};
use crate::geometry::rotation::turned;
use crate::scene::{Role, Side};

/// A joint is turned this far each way, in radians.
const NUDGE: f64 = 0.04;

/// The bones that make up a joint as anatomy names it, outermost first.
#[derive(Clone, Debug)]
pub struct Chain {
    pub name: String,
    pub bones: Vec<usize>,
}

impl Body {
    /// Those that its rig has.
    pub(crate) fn chains(&self) -> Vec<Chain> {
        use Role::{Chest, Clavicle, Foot, Forearm, Hand, Head, Shin, Thigh, UpperArm};
        let (rig, mut chains) = (self.rig(), Vec::new());
        let middle = [("back", Chest), ("neck", Head)].map(|it| (it, None));
        let limbs = [("shoulder", UpperArm), ("elbow", Forearm), ("wrist", Hand)];
        let limbs = limbs.into_iter().chain([("hip", Thigh), ("knee", Shin), ("ankle", Foot)]);
        let limbs = limbs.flat_map(|it| Side::BOTH.map(|side| (it, Some(side))));
        for ((name, role), side) in middle.into_iter().chain(limbs) {
            let is_part = |&bone: &usize| match rig.joints[bone].role {
                _ if bone == 0 => false,
                Some((own, _)) => own == role || matches!(own, Role::Spine | Role::Neck | Clavicle),
                None => true,
            };
            let upwards = std::iter::successors(rig.find(role, side), |&bone| rig.joints[bone].parent);
            let bones: Vec<_> = upwards.take_while(is_part).collect();
            let side = side.map_or("", |side| if side == Side::Left { "left " } else { "right " });
            chains.extend((!bones.is_empty()).then(|| Chain { name: format!("{side}{name}"), bones }));
        }
        chains
    }

    /// When its task starts to move, and when it has shown all that it has, in seconds.
    pub(crate) fn task_span(&self) -> [f64; 2] {
        self.mover.span()
    }

    /// Each bone's rotation in its parent's frame, as it will be after each of some intervals in turn.
    pub(crate) fn foresee(&self, intervals: &[f64]) -> Vec<Vec<DQuat>> {
        let mut mover = self.mover.clone();
        mover.advance(self.rig(), 0.0);
        let after = |&seconds: &f64| {
            Self::strides(seconds).for_each(|dt| mover.advance(self.rig(), dt));
            mover.locals(self.rig())
        };
        intervals.iter().map(after).collect()
    }

    /// The same body in the same pose, at rest under a share of its clothes' forces, which no longer change.
    pub(crate) fn relieved(&self, share: f32, gravity: DVec3) -> Self {
        let mut body = self.clone();
        body.wear.burdens.iter_mut().for_each(|it| *it = row(vector(*it) * share));
        (0..3).for_each(|_| body.relax(gravity, true));
        body
    }

    /// Each skin vertex's shift for a radian, as bones turn about axes in their parents' frames. The length of an axis
    /// is that bone's share of the radian.
    pub(crate) fn levers(&self, axes: &[(usize, DVec3)], gravity: DVec3) -> Vec<DVec3> {
        let [back, forth] = [-NUDGE, NUDGE].map(|angle| {
            let (mut body, mut locals) = (self.clone(), self.mover.locals(self.rig()));
            axes.iter().for_each(|&(bone, axis)| locals[bone] = turned(locals[bone], axis * angle));
            body.mover.set_locals(self.rig(), &locals);
            (0..2).for_each(|_| body.relax(gravity, true));
            body.bare_skin()
        });
        forth.iter().zip(back).map(|(forth, back)| (forth - back) / (2.0 * NUDGE)).collect()
    }
}
