//! Where skin meets skin, it presses on the flesh through a stiff spring. What the coarse flesh cannot give, a
//! millimetre or two, is then taken out of the fine skin alone.

use glam::Vec3;

use super::flesh::Link;
use super::skin::Skin;
use crate::contact::folds::{Folds, Touch};
use crate::scene::Rig;

/// A touch's stiffness for each unit of area, in shear moduli over the spacing.
const STIFFNESS: f32 = 12.0;

/// Those of the skin that follows the flesh. `spacings` are the nodes'.
pub fn of(rig: &Rig, skin: &Skin, spacings: &[f32]) -> Folds {
    let follower = |vertex: u32| skin.follower(vertex).filter(|it| it.share > 0.5);
    let mut groups: Vec<_> = spacings.iter().map(|&spacing| (Vec::new(), spacing)).collect();
    for &triangle in &rig.triangles {
        if let [Some(first), Some(_), Some(_)] = triangle.map(follower) {
            groups[first.nodes[0] as usize].0.push(triangle);
        }
    }
    Folds::new(rig.points.iter().map(|point| point.as_vec3()).collect(), groups)
}

/// The spring of a touch that is closer than its gap, in flesh of some shear modulus.
pub fn link(folds: &Folds, touch: &Touch, skin: &Skin, places: &[Vec3], shear: f32) -> Option<Link> {
    let (direction, depth) = Some(touch.depth(places)).filter(|it| it.1 > 0.0)?;
    let nearest = touch.triangle[Vec3::from(touch.shares).max_position()];
    let (own, other) = (skin.follower(touch.vertex)?.shares(), skin.follower(nearest)?.shares());
    let stiffness = STIFFNESS * shear * folds.area(touch.vertex) / touch.spacing;
    let shares = own.into_iter().chain(other.map(|(node, share)| (node, -share))).collect();
    Some(Link { shares, direction, stiffness, force: stiffness * depth })
}
