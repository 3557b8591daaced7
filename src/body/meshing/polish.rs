//! Rids a mesh of slivers, which would be far stiffer than the flesh that they stand for.

use glam::DVec3;

use super::{Dice, Node};
use crate::pause::now_and_then;

/// Below these qualities: a tetrahedron on the skin is peeled off, its nodes are moved, and it is dropped at last.
const PEELED: f64 = 0.25;
const MOVED: f64 = 0.45;
const DROPPED: f64 = 0.08;
/// How many spacings a node may move: under the skin, and on it.
const LEEWAY: [f64; 2] = [0.5, 0.2];

/// Volume over the cube of the edges' root mean square: 1 if regular, 0 if flat, and negative if inside out.
pub fn quality([a, b, c, d]: [DVec3; 4]) -> f64 {
    let edges = [b - a, c - a, d - a, c - b, d - b, d - c];
    let square = edges.iter().map(|edge| edge.length_squared()).sum::<f64>() / 6.0;
    std::f64::consts::SQRT_2 * edges[0].cross(edges[1]).dot(edges[2]) / (square * square.sqrt())
}

fn quality_of(nodes: &[Node], corners: &[u32; 4]) -> f64 {
    quality(corners.map(|it| nodes[it as usize].place))
}

fn round_nodes(nodes: &[Node], tetrahedra: &[[u32; 4]]) -> Vec<Vec<[u32; 4]>> {
    let mut round = vec![Vec::new(); nodes.len()];
    tetrahedra.iter().for_each(|it| it.iter().for_each(|&node| round[node as usize].push(*it)));
    round
}

/// Drops the flat tetrahedra that have two faces bare.
pub fn peel(nodes: &[Node], tetrahedra: &mut Vec<[u32; 4]>) {
    for _ in 0..2 {
        let round = round_nodes(nodes, tetrahedra);
        tetrahedra.retain(|own| {
            let is_bare = |&left_out: &usize| {
                let has_face = |other: &&[u32; 4]| (1..4).all(|it| other.contains(&own[(left_out + it) % 4]));
                round[own[(left_out + 1) % 4] as usize].iter().filter(has_face).count() == 1
            };
            quality_of(nodes, own) > PEELED || (0..4).filter(is_bare).count() < 2
        });
    }
}

/// Tries each node of a poor tetrahedron in other places, and keeps those that better the worst one round it.
pub async fn smooth(nodes: &mut [Node], tetrahedra: &mut Vec<[u32; 4]>) {
    let (round, starts, mut dice) = (round_nodes(nodes, tetrahedra), nodes.to_vec(), Dice::default());
    for _ in 0..6 {
        for (index, start) in starts.iter().enumerate() {
            now_and_then(index).await;
            // It stops at the first that is no better than a bar.
            let worst = |nodes: &[Node], bar: f64| {
                let mut qualities = round[index].iter().map(|it| quality_of(nodes, it));
                qualities.try_fold(1.0, |least, it| (it > bar).then(|| it.min(least)))
            };
            let leeway = LEEWAY[usize::from(start.normal != DVec3::ZERO)] * start.spacing;
            let mut best = worst(nodes, -1.0).unwrap_or_default();
            for _ in 0..if best < MOVED { 16 } else { 0 } {
                let before = nodes[index].place;
                let offset = before + dice.in_ball() * 0.15 * start.spacing - start.place;
                nodes[index].place = start.place + offset.clamp_length_max(leeway);
                match worst(nodes, best) {
                    Some(better) => best = better,
                    None => nodes[index].place = before,
                }
            }
        }
    }
    tetrahedra.retain(|it| quality_of(nodes, it) > DROPPED);
}
