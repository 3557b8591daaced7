//! Which nodes of the flesh each vertex of the skin follows, and by how much.

use crate::body::meshing::{Cells, Node, Surface};
use crate::body::middle::Weights;
use crate::pause::collect;

/// The most nodes that a vertex follows.
pub const NEAR: usize = 12;
/// Nodes are looked for within this many spacings. Skin with none there follows its bones.
const REACH: f64 = 2.6;
/// How often each vertex takes the mean of its neighbours' weights, so that the skin does not ripple.
const SMOOTHINGS: usize = 3;

/// Nodes and their weights, the greatest first. They sum to one, or there are none.
pub type Shares = Vec<(u32, f64)>;

/// For each vertex that has a `spacing`, which is the nodes' round it. `bones` are the vertices' and the nodes'.
pub async fn find(
    surface: &Surface<'_>,
    nodes: &[Node],
    bones: [&[Weights]; 2],
    spacing: &[Option<f64>],
) -> Vec<Shares> {
    let mut cells = Cells::new(surface.bounds(), spacing.iter().flatten().copied().fold(0.0, f64::max));
    nodes.iter().enumerate().for_each(|(index, node)| cells.add(node.place, index));
    let nearby = |vertex: usize| {
        let (point, reach, mut near) = (surface.points[vertex], REACH * spacing[vertex]?, Vec::new());
        cells.any(point, reach, |index| {
            let offset = nodes[index].place - point;
            if offset.length_squared() < reach * reach {
                // A node of another limb is far, however near it lies.
                let facing = offset.dot(surface.normals[vertex]).min(-offset.dot(nodes[index].normal));
                let apart = estrangement(&bones[0][vertex], &bones[1][index]);
                near.push((
                    index as u32,
                    offset.length() + 4.0 * facing.max(0.0) + reach * apart * apart * apart,
                ));
            }
            false
        });
        near.sort_by(|a, b| a.1.total_cmp(&b.1));
        near.first().filter(|it| it.1 < 0.8 * reach)?;
        let edge = 1.001 * near.get(8).map_or(1.5 * near[near.len() - 1].1, |it| it.1) + 1e-9;
        let fall = |distance: f64| 1.0 - distance * distance / (edge * edge);
        Some(greatest(near.iter().take(8).map(|&(node, it)| (node, fall(it) * fall(it))).collect()))
    };
    let mut all = collect((0..spacing.len()).map(|vertex| nearby(vertex).unwrap_or_default())).await;
    let mut neighbours: Vec<_> = (0..all.len()).map(|vertex| vec![vertex]).collect();
    for [a, b, c] in surface.triangles.iter().map(|it| it.map(|it| it as usize)) {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            // A coarse skin's neighbours are too far off to have a say.
            if spacing[from].is_some_and(|it| surface.points[from].distance(surface.points[to]) < it) {
                neighbours[from].push(to);
            }
        }
    }
    for _ in 0..SMOOTHINGS {
        let mean = |(own, round): (&Shares, &Vec<usize>)| {
            let mut sums = Shares::new();
            for &(node, weight) in round.iter().filter(|_| !own.is_empty()).flat_map(|&it| &all[it]) {
                match sums.iter_mut().find(|it| it.0 == node) {
                    Some(sum) => sum.1 += weight,
                    None => sums.push((node, weight)),
                }
            }
            greatest(sums)
        };
        all = collect(all.iter().zip(&neighbours).map(mean)).await;
    }
    all
}

/// Each loses the greatest weight that is left out, so that none jumps from one vertex to the next.
fn greatest(mut shares: Shares) -> Shares {
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    let floor = shares.get(NEAR).map_or(0.0, |it| 0.999 * it.1);
    shares.truncate(NEAR);
    let sum: f64 = shares.iter().map(|it| it.1 - floor).sum();
    shares.into_iter().map(|(node, weight)| (node, (weight - floor) / sum)).collect()
}

/// How much two points follow different bones, from 0 to 1.
fn estrangement(a: &Weights, b: &Weights) -> f64 {
    let shared = a.iter().flat_map(|a| b.iter().filter(move |b| a.0 == b.0).map(move |b| a.1.min(b.1)));
    1.0 - f64::from(shared.sum::<f32>())
}
