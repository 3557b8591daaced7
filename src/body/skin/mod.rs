//! How the fine skin follows the coarse tetrahedra.
//!
//! Each vertex blends the affine motions of a dozen nodes near it, with weights that fall smoothly to zero.
//! Half of each node's gradient is used, as in Phong deformation (James 2020). That is exact for bends and twists to
//! second order, so the tetrahedra's facets do not show, and the skin's own detail is only carried along.

mod weights;

use glam::{Affine3A, DVec3, Vec3};
use wide::f32x4;

use self::weights::{NEAR, Shares};
use super::meshing::{Node, Surface};
use super::middle::{Middle, Weights};
use super::motion::Frame;
use crate::geometry::lanes::{row, vector};
use crate::scene::Rig;

#[derive(Clone, Copy, Debug)]
pub struct Follower {
    pub vertex: u32,
    /// How much of it follows the flesh, and not its bones.
    pub share: f32,
    /// The weightiest first.
    pub nodes: [u32; NEAR],
    /// For each node: its weight times the lever of its gradient, and in the fourth lane that weight.
    levers: [f32x4; NEAR],
}

#[derive(Debug)]
pub struct Skin {
    pub followers: Vec<Follower>,
    /// For each vertex: its number among those, or more.
    numbers: Vec<u32>,
    /// The vertices that follow bones, wholly or in part, with their places at rest.
    riders: Vec<(u32, Vec3, Weights)>,
}

impl Follower {
    pub fn shares(&self) -> [(u32, f32); NEAR] {
        std::array::from_fn(|it| (self.nodes[it], self.levers[it].as_array()[3] * self.share))
    }

    /// Adds each node's share of a value to what it has.
    #[inline(always)]
    pub fn spread(&self, value: f32x4, values: &mut [f32x4]) {
        for (&node, lever) in self.nodes.iter().zip(&self.levers) {
            values[node as usize] += value * self.share * lever.as_array()[3];
        }
    }

    /// Adds the part that follows the flesh to what `ridden` holds.
    #[inline(always)]
    pub fn follow(&self, affines: &[[f32x4; 4]], ridden: &[Vec3], places: &mut [Vec3]) {
        let mut sum = f32x4::ZERO;
        for (&node, lever) in self.nodes.iter().zip(&self.levers) {
            sum += applied(&affines[node as usize], lever.as_array());
        }
        places[self.vertex as usize] = ridden[self.vertex as usize] + vector(sum * self.share);
    }
}

impl Skin {
    /// `spacing` is the nodes' round each vertex.
    pub async fn new(
        rig: &Rig,
        surface: &Surface<'_>,
        middle: &Middle,
        (nodes, bones): (&[Node], &[Weights]),
        spacing: &[f64],
    ) -> Self {
        let bony = |vertex: usize| {
            rig.weights[vertex].map(|it| (it.0, it.1 * f32::from(middle.bones[usize::from(it.0)].is_bony)))
        };
        let fleshy = |vertex: usize| 1.0 - bony(vertex).iter().map(|it| it.1).sum::<f32>();
        let spacing: Vec<_> =
            spacing.iter().enumerate().map(|(vertex, &it)| (fleshy(vertex) > 1e-3).then_some(it)).collect();
        let mut skin =
            Self { followers: Vec::new(), numbers: vec![u32::MAX; rig.points.len()], riders: Vec::new() };
        for (vertex, shares) in
            weights::find(surface, nodes, [&rig.weights, bones], &spacing).await.iter().enumerate()
        {
            let (point, riding) =
                (rig.points[vertex], if shares.is_empty() { rig.weights[vertex] } else { bony(vertex) });
            if !shares.is_empty() {
                skin.numbers[vertex] = skin.followers.len() as u32;
                skin.followers.push(follower(vertex, point, fleshy(vertex), shares, nodes));
            }
            if riding.iter().any(|it| it.1 > 0.0) {
                skin.riders.push((vertex as u32, point.as_vec3(), riding));
            }
        }
        skin
    }

    #[inline]
    pub fn follower(&self, vertex: u32) -> Option<&Follower> {
        self.followers.get(self.numbers[vertex as usize] as usize)
    }

    /// Puts the part that follows bones into `places`, and nothing else.
    pub fn ride(&self, rig: &Rig, frames: &[Frame], places: &mut Vec<Vec3>) {
        let bones = bone_motions(rig, frames);
        places.clear();
        places.resize(rig.points.len(), Vec3::ZERO);
        for (vertex, point, weights) in &self.riders {
            places[*vertex as usize] = blended(&bones, *point, weights);
        }
    }
}

fn follower(vertex: usize, point: DVec3, share: f32, shares: &Shares, nodes: &[Node]) -> Follower {
    let picked: [_; NEAR] =
        std::array::from_fn(|rank| shares.get(rank).copied().unwrap_or((shares[0].0, 0.0)));
    let centre: DVec3 = picked.iter().map(|&(node, weight)| nodes[node as usize].place * weight).sum();
    let levers = picked.map(|(node, weight)| {
        let lever = point - centre.midpoint(nodes[node as usize].place);
        (lever.extend(1.0) * weight).as_vec4().to_array().into()
    });
    Follower { vertex: vertex as u32, share, nodes: picked.map(|it| it.0), levers }
}

#[inline(always)]
fn applied(affine: &[f32x4; 4], &[x, y, z, weight]: &[f32; 4]) -> f32x4 {
    affine[0] * x + affine[1] * y + affine[2] * z + affine[3] * weight
}

fn bone_motions(rig: &Rig, frames: &[Frame]) -> Vec<[f32x4; 4]> {
    let motions = rig.joints.iter().zip(frames).map(|(joint, frame)| {
        let shift = frame.head - frame.rotation * joint.head;
        let motion = Affine3A::from_rotation_translation(frame.rotation.as_quat(), shift.as_vec3());
        motion.to_cols_array_2d().map(|column| row(column.into()))
    });
    motions.collect()
}

#[inline(always)]
fn blended(bones: &[[f32x4; 4]], point: Vec3, weights: &Weights) -> Vec3 {
    let mut sum = f32x4::ZERO;
    for &(joint, weight) in weights {
        sum += applied(&bones[usize::from(joint)], &[point.x, point.y, point.z, 1.0]) * weight;
    }
    vector(sum)
}

/// The skin by linear blend skinning, for comparison.
pub fn linear(rig: &Rig, frames: &[Frame]) -> Vec<Vec3> {
    let bones = bone_motions(rig, frames);
    rig.points
        .iter()
        .zip(&rig.weights)
        .map(|(point, weights)| blended(&bones, point.as_vec3(), weights))
        .collect()
}
