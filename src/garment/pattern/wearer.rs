//! The measurements that a tailor takes of a figure at rest. They are of its left side, and in metres.

use glam::{DVec2, DVec3};

use super::refusal;
use crate::body::figure::tape::{LEVELS, girth, head, joint, on_trunk};
use crate::body::figure::{Figure, Sizes};
use crate::geometry::pierces;
use crate::geometry::triangle::{area, corners};
use crate::scene::{Rig, Role, SceneError, Side};

pub struct Wearer<'a> {
    rig: &'a Rig,
    pub sizes: &'a Sizes,
}

/// A left arm or leg.
pub struct Limb<'a> {
    rig: &'a Rig,
    skin: Vec<[u32; 3]>,
    /// Shoulder, elbow and wrist, or hip, knee and ankle.
    pub joints: [DVec3; 3],
}

pub struct Trunk {
    pub chest: f64,
    pub waist: f64,
    pub hip: f64,
    /// Heights.
    pub waist_level: f64,
    pub hip_level: f64,
    pub crotch_level: f64,
    pub armpit_level: f64,
    /// From the waist in front, between the legs, to the waist behind.
    pub crotch_length: f64,
    pub neck: f64,
    /// On top of the shoulder: where a neckline crosses it, and its tip.
    pub neck_point: DVec2,
    pub shoulder_tip: DVec2,
    /// From the neck point down to the waist's level: the mean of the lengths in front and behind.
    pub waist_length: f64,
    /// The least and the greatest z.
    pub depth: [f64; 2],
}

/// A part of the skin: the triangles with most of their corners in it.
fn skin(rig: &Rig, has: &dyn Fn(usize) -> bool) -> Vec<[u32; 3]> {
    let is_in = |corners: &[u32; 3]| corners.iter().filter(|&&it| has(it as usize)).count() > 1;
    rig.triangles.iter().copied().filter(is_in).collect()
}

impl<'a> Wearer<'a> {
    pub fn new(figure: &'a Figure) -> Self {
        Self { rig: &figure.rig, sizes: &figure.sizes }
    }

    /// Its stature over 1.75 m, by which a draft's small fixed lengths grow.
    pub fn scale(&self) -> f64 {
        self.sizes.stature / 1.75
    }

    pub fn arm(&self) -> Result<Limb<'a>, SceneError> {
        self.limb([Role::UpperArm, Role::Forearm, Role::Hand])
            .ok_or_else(|| refusal("body", "has no left arm to wear this on"))
    }

    pub fn leg(&self) -> Result<Limb<'a>, SceneError> {
        self.limb([Role::Thigh, Role::Shin, Role::Foot]).ok_or_else(no_human)
    }

    fn limb(&self, roles: [Role; 3]) -> Option<Limb<'a>> {
        let [Some(a), Some(b), Some(c)] = roles.map(|role| self.rig.find(role, Some(Side::Left))) else {
            return None;
        };
        let shares = self.rig.shares(a);
        let joints = [a, b, c].map(|it| self.rig.joints[it].head);
        Some(Limb { rig: self.rig, skin: skin(self.rig, &|it| shares[it] >= 0.5), joints })
    }

    /// The least and the greatest corner of what is above a height, between the shoulders.
    pub fn head(&self, above: f64) -> [DVec3; 2] {
        let reach = head(self.rig, Role::UpperArm, Side::Left).x;
        let points = self.rig.points.iter().filter(|it| it.y > above && it.x.abs() < reach);
        let start = DVec3::Y * above;
        points.fold([start; 2], |[low, high], &it| [low.min(it), high.max(it)])
    }

    /// Where a line from inside first meets the skin, or its end.
    fn exit(&self, from: DVec3, way: DVec3) -> DVec3 {
        let mut to = from + way * self.scale();
        for &triangle in &self.rig.triangles {
            let [a, b, c] = corners(&self.rig.points, triangle);
            if a.min(b).min(c).cmple(from.max(to)).all()
                && a.max(b).max(c).cmpge(from.min(to)).all()
                && pierces([from, to], [a, b, c])
            {
                let normal = area([a, b, c]);
                to = from + way * ((a - from).dot(normal) / way.dot(normal));
            }
        }
        to
    }

    /// The length of a tape over the skin in a plane of constant x, from a level in front to that behind, by way of
    /// what lies between that level and another.
    fn arch(&self, x: f64, level: f64, limit: f64) -> f64 {
        let range = level.min(limit)..level.max(limit);
        let skin = skin(self.rig, &|it| range.contains(&self.rig.points[it].y));
        let ends = [DVec3::Z, DVec3::NEG_Z].map(|way| self.exit(self.at_level(level).with_x(x), way));
        girth(&self.rig.points, &skin, DVec3::X * x, DVec3::X) - ends[0].distance(ends[1])
    }

    fn at_level(&self, y: f64) -> DVec3 {
        let [low, high] = [0.0, 1.0].map(|level| on_trunk(self.rig, level));
        low.lerp(high, (y - low.y) / (high.y - low.y))
    }

    pub fn trunk(&self) -> Result<Trunk, SceneError> {
        let (rig, scale) = (self.rig, self.scale());
        let (Some(chest), Some(waist), Some(hip)) = (self.sizes.chest, self.sizes.waist, self.sizes.hip)
        else {
            return Err(no_human());
        };
        let [_, waist_level, hip_level] = LEVELS.map(|level| on_trunk(rig, level).y);
        let shoulder = head(rig, Role::UpperArm, Side::Left);
        // Off the middle by a hair, where the skin has edges.
        let hips = on_trunk(rig, 0.0) + DVec3::X * 1e-4;
        let below = |from: DVec3| self.exit(from, DVec3::NEG_Y).y;
        let offsets = [-0.02, 0.0, 0.02].map(|z| DVec3::Z * z * scale);
        let crotch_level =
            offsets.map(|it| below(hips + it)).into_iter().fold(hips.y, f64::min).max(hips.y - 0.15 * scale);
        let vault = |offset: DVec3| {
            let starts = (-4..=6).map(|step| shoulder + offset + DVec3::X * f64::from(step) * 0.008 * scale);
            starts.map(below).fold(shoulder.y - 0.16 * scale, f64::max)
        };
        let armpit_level = offsets.map(vault).into_iter().fold(shoulder.y, f64::min);

        let [left, right] = Side::BOTH.map(|side| rig.shares(joint(rig, Role::UpperArm, side)));
        let middle = skin(rig, &|it| left[it] + right[it] < 0.5);
        // The neck leans forward, and is thinnest a little above the shoulders.
        let across = |step: u32| {
            let origin = shoulder.with_x(0.0) + DVec3::Y * scale * (0.06 + 0.01 * f64::from(step));
            girth(&rig.points, &middle, origin, DVec3::new(0.0, 0.94, 0.34))
        };
        let neck = (0..10).map(across).filter(|&it| it > 0.0).fold(0.5 * chest, f64::min);
        let top = |x: f64| {
            let tops =
                offsets.map(|it| self.exit(shoulder.with_x(x) + it - DVec3::Z * 0.02 * scale, DVec3::Y).y);
            DVec2::new(x, tops.into_iter().fold(shoulder.y, f64::max).min(shoulder.y + 0.14 * scale))
        };
        let neck_point = top((0.2 * neck + 0.012 * scale).min(0.7 * shoulder.x));
        let zs = middle
            .iter()
            .flatten()
            .map(|&it| rig.points[it as usize])
            .filter(|it| it.y > crotch_level)
            .map(|it| it.z);
        Ok(Trunk {
            chest,
            waist,
            hip,
            waist_level,
            hip_level,
            crotch_level,
            armpit_level,
            crotch_length: self.arch(1e-4, waist_level, crotch_level - 0.005),
            neck,
            neck_point,
            shoulder_tip: top(shoulder.x + 0.01 * scale),
            waist_length: (self.arch(neck_point.x, waist_level, neck_point.y + 0.005) / 2.0)
                .max(neck_point.y - waist_level),
            depth: zs.fold([shoulder.z; 2], |[low, high], z| [low.min(z), high.max(z)]),
        })
    }
}

fn no_human() -> SceneError {
    refusal(
        "body",
        r#"is not a whole human, which this garment needs; an arm alone can wear the style "sleeve""#,
    )
}

impl Limb<'_> {
    /// The point at a station, which is 0, 1 and 2 at the joints.
    pub fn at(&self, station: f64) -> DVec3 {
        let bone = usize::from(station > 1.0);
        self.joints[bone].lerp(self.joints[bone + 1], station - bone as f64)
    }

    /// From the first joint.
    pub fn reach(&self, station: f64) -> f64 {
        let [a, b, c] = self.joints;
        a.distance(b) * station.min(1.0) + b.distance(c) * (station - 1.0).max(0.0)
    }

    pub fn girth(&self, station: f64) -> f64 {
        let bone = usize::from(station > 1.0);
        let normal = (self.joints[bone + 1] - self.joints[bone]).normalize_or(DVec3::Y);
        girth(&self.rig.points, &self.skin, self.at(station), normal)
    }

    /// The greatest girth between two stations.
    pub fn widest(&self, from: f64, to: f64) -> f64 {
        (0..=4).map(|step| self.girth(from + (to - from) * f64::from(step) / 4.0)).fold(0.0, f64::max)
    }

    /// Its angle from hanging straight down, seen from the front, in radians.
    pub fn spread(&self) -> f64 {
        let way = self.joints[2] - self.joints[0];
        libm::atan2(way.x, -way.y)
    }

    /// The least and the greatest z of its skin, down to a station.
    pub fn depth(&self, station: f64) -> [f64; 2] {
        let radius = self.widest(0.5, 1.3) / 5.0;
        let zs = [0.0, station.min(1.0), station].map(|it| self.at(it).z);
        [zs.into_iter().fold(f64::MAX, f64::min) - radius, zs.into_iter().fold(f64::MIN, f64::max) + radius]
    }
}
