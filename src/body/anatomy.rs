//! Builds a body's layers from its rigged skin. None of it changes while the body moves.

use std::sync::Arc;

use glam::{DMat3, DQuat, DVec3};

use super::figure::{self, Figure};
use super::flesh::Elements;
use super::meshing::{self, Node, Surface, Volume};
use super::middle::{Binding, Middle, Weights};
use super::skin::Skin;
use crate::contact::folds::Folds;
use crate::geometry::Sets;
use crate::geometry::mesh::Moments;
use crate::pause::{collect, pause};
use crate::scene::{self, Rig, SceneError};

/// Tetrahedra grow with this power of a limb's radius, but count none as thinner than this share of the thickest.
const GRADING: [f64; 2] = [0.6, 0.3];
/// The middle layer holds flesh as firmly as a shear layer of this share of the limb's radius would.
const HOLD: f64 = 0.1;
/// Flesh outside it has this share of that hold, so that no flap swings free.
const LOOSEST: f64 = 0.002;

#[derive(Debug)]
pub struct Anatomy {
    pub figure: Figure,
    pub middle: Middle,
    pub elements: Arc<Elements>,
    /// For each node: its place at rest and its bones, its contours, and its hold over the shear modulus, in metres.
    pub nodes: Vec<(DVec3, Weights)>,
    pub bindings: Vec<Binding>,
    pub holds: Vec<f32>,
    pub spacings: Vec<f32>,
    pub skin: Skin,
    pub folds: Folds,
    /// Within the skin at rest, in m3.
    pub volume: f64,
}

impl Anatomy {
    pub async fn new(settings: &scene::Body) -> Result<Self, SceneError> {
        let figure = figure::build(settings)?;
        let rig = &figure.rig;
        pause().await;
        let surface = Surface::new(&rig.points, &rig.triangles);
        pause().await;
        let middle = Middle::new(rig, &surface);
        let thickest = middle.bones.iter().map(|bone| bone.radius).fold(0.0, f64::max);
        let radius = |weights: &Weights| {
            let parts = weights.iter().map(|it| middle.bones[usize::from(it.0)].radius * f64::from(it.1));
            parts.sum::<f64>().max(GRADING[1] * thickest)
        };
        let grading: Vec<_> = rig.weights.iter().map(|it| libm::pow(radius(it), GRADING[0])).collect();
        let Volume { nodes: placed, tetrahedra, scale } =
            meshing::fill(&surface, &grading, settings.tetrahedra as usize).await.ok_or_else(|| {
                SceneError {
                place: "rig".into(),
                cause:
                    "its skin encloses too little to fill with flesh; it must be a solid shape, not a sheet"
                        .into(),
            }
            })?;
        let nodes = collect(placed.iter().map(|node| (node.place, bones_of(node, &placed, rig)))).await;
        let spacing: Vec<_> = grading.iter().map(|it| it * scale).collect();
        let skin = Skin::new(
            rig,
            &surface,
            &middle,
            (&placed, &nodes.iter().map(|it| it.1).collect::<Vec<_>>()),
            &spacing,
        )
        .await;
        let spacings: Vec<_> = placed.iter().map(|node| node.spacing as f32).collect();
        let elements = Elements::new(placed.iter().map(|node| node.place.as_vec3()).collect(), tetrahedra);
        pause().await;
        let holds = grips(&middle, &nodes, &elements).into_iter().zip(&nodes).zip(&elements.volumes);
        let holds = holds.map(|((grip, node), volume)| {
            let layer = HOLD * radius(&node.1);
            (grip.max(LOOSEST) / (layer * layer)) as f32 * volume
        });
        pause().await;
        Ok(Self {
            bindings: nodes
                .iter()
                .map(|(place, weights)| middle.bind(*place, &middle.owners(*place, weights)))
                .collect(),
            holds: holds.collect(),
            folds: super::folds::of(rig, &skin, &spacings),
            volume: Moments::over(&rig.points, &rig.triangles).volume,
            elements: Arc::new(elements),
            figure,
            middle,
            nodes,
            spacings,
            skin,
        })
    }

    /// Where a hand holds a bar, from its joint; and the rotation that lays the x axis along that bar.
    pub fn palm(&self, hand: usize) -> (DVec3, DQuat) {
        let (rig, bone) = (&self.figure.rig, &self.middle.bones[hand]);
        let owned =
            rig.points.iter().zip(rig.shares(hand)).filter(|it| it.1 > 0.9).map(|it| *it.0 - bone.head);
        let (sum, count) = owned.fold((DVec3::ZERO, 1e-9), |(sum, count), point| (sum + point, count + 1.0));
        let (centre, along) = (sum / count, sum.normalize_or(bone.axis));
        // At rest the thumb is in front, and the palm faces the body or the floor.
        let bar = DVec3::Z.reject_from_normalized(along).normalize_or(DVec3::X);
        let inward = bar.cross(along) * -bone.head.x.signum();
        (
            0.85 * centre + inward * 0.22 * centre.length(),
            DQuat::from_mat3(&DMat3::from_cols(bar, along, bar.cross(along))),
        )
    }
}

/// A node under the skin takes the weights of the skin that it sees from inside, the nearest most.
fn bones_of(node: &Node, all: &[Node], rig: &Rig) -> Weights {
    if node.normal != DVec3::ZERO {
        return rig.weights[node.vertex];
    }
    let mut sums: Vec<_> = (0..rig.joints.len().max(4) as u16).map(|joint| (joint, 0.0)).collect();
    for other in all.iter().filter(|it| it.normal.dot(it.place - node.place) > 0.0) {
        let nearness = (node.spacing * node.spacing / other.place.distance_squared(node.place)) as f32;
        for (joint, weight) in rig.weights[other.vertex] {
            sums[usize::from(joint)].1 += weight * nearness * nearness * nearness;
        }
    }
    sums.sort_by(|a, b| b.1.total_cmp(&a.1));
    let total: f32 = sums[..4].iter().map(|it| it.1).sum();
    let share = |rank: usize| (sums[rank].0.min(rig.joints.len() as u16 - 1), sums[rank].1 / total);
    if total > 0.0 { [0, 1, 2, 3].map(share) } else { rig.weights[node.vertex] }
}

/// The share of each node's volume that the middle layer holds.
fn grips(middle: &Middle, nodes: &[(DVec3, Weights)], elements: &Elements) -> Vec<f64> {
    let (mut sums, mut pieces) = (vec![[0.0; 2]; nodes.len()], Sets::new(nodes.len()));
    for corners in elements.tetrahedra.iter().map(|it| it.map(|node| node as usize)) {
        let centre = corners.iter().map(|&node| nodes[node].0).sum::<DVec3>() / 4.0;
        for node in corners {
            let (place, weights) = &nodes[node];
            sums[node] = [sums[node][0] + middle.grip(place.midpoint(centre), weights), sums[node][1] + 1.0];
            pieces.unite(node, corners[0]);
        }
    }
    let bony = |weights: &Weights| -> f32 {
        weights.iter().filter(|it| middle.bones[usize::from(it.0)].is_bony).map(|it| it.1).sum()
    };
    let grips: Vec<_> =
        sums.iter().zip(nodes).map(|(sum, node)| (sum[0] / sum[1]).max(bony(&node.1).into())).collect();
    // A piece that no bone runs through, such as a hat, is held all over.
    let mut is_held = vec![false; nodes.len()];
    (0..nodes.len()).for_each(|node| is_held[pieces.root(node)] |= grips[node] > 0.3);
    (0..nodes.len()).map(|node| if is_held[pieces.root(node)] { grips[node] } else { 1.0 }).collect()
}
