//! Where skin meets skin, it presses on the flesh through a stiff spring. What the coarse flesh cannot give, a
//! millimetre or two, is then taken out of the fine skin alone.

use glam::Vec3;

use super::flesh::Link;
use super::skin::Skin;
use crate::contact::folds::{self, Touch};
use crate::scene::Rig;

/// A touch's stiffness for each unit of area, in shear moduli over the spacing.
const STIFFNESS: f32 = 12.0;

#[derive(Debug)]
pub struct Folds {
    /// The skin that follows the flesh.
    pub surface: folds::Folds,
    /// For each vertex, its number among the skin's followers.
    followers: Vec<u32>,
}

impl Folds {
    /// `spacings` are the nodes'.
    pub fn new(rig: &Rig, skin: &Skin, spacings: &[f32]) -> Self {
        let mut followers = vec![u32::MAX; rig.points.len()];
        for (index, follower) in skin.followers.iter().enumerate().filter(|it| it.1.share > 0.5) {
            followers[follower.vertex as usize] = index as u32;
        }
        let mut groups: Vec<_> = spacings.iter().map(|&spacing| (Vec::new(), spacing)).collect();
        for &triangle in
            rig.triangles.iter().filter(|it| it.iter().all(|&it| followers[it as usize] != u32::MAX))
        {
            groups[skin.followers[followers[triangle[0] as usize] as usize].nodes[0] as usize]
                .0
                .push(triangle);
        }
        let rest = rig.points.iter().map(|point| point.as_vec3()).collect();
        Self { surface: folds::Folds::new(rest, groups), followers }
    }

    /// The spring of a touch that is closer than its gap, in flesh of some shear modulus.
    pub fn link(&self, touch: &Touch, skin: &Skin, places: &[Vec3], shear: f32) -> Option<Link> {
        let (direction, depth) = Some(touch.depth(places)).filter(|it| it.1 > 0.0)?;
        let of = |vertex: u32| skin.followers[self.followers[vertex as usize] as usize].shares();
        let (own, other) = (of(touch.vertex), of(touch.triangle[Vec3::from(touch.shares).max_position()]));
        let stiffness = STIFFNESS * shear * self.surface.area(touch.vertex) / touch.spacing;
        let shares = own.into_iter().chain(other.map(|(node, share)| (node, -share))).collect();
        Some(Link { shares, direction, stiffness, force: stiffness * depth })
    }
}
