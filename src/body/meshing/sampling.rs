//! Scatters nodes on a skin and under it, no two closer than the spacing there (Poisson-disk sampling).

use glam::DVec3;

use super::{Cells, Dice, Node, Surface};
use crate::pause::now_and_then;

/// Places that are tried on the skin, in a square of the spacing's size. A few more are tried under each.
const TRIES: f64 = 14.0;
/// A node under the skin lies at least this many spacings deep.
const DEPTH: f64 = 0.55;

/// `spacing` is wanted round each point of the skin, in metres.
pub async fn scatter(surface: &Surface<'_>, spacing: &[f64]) -> Vec<Node> {
    let (mut dice, widest) = (Dice::default(), spacing.iter().copied().fold(0.0, f64::max));
    let (mut cells, mut nodes) = (Cells::new(surface.bounds(), widest), Vec::<Node>::new());
    let is_free = |cells: &Cells, nodes: &[Node], place: DVec3| {
        !cells.any(place, widest, |it| {
            nodes[it].place.distance_squared(place) < nodes[it].spacing * nodes[it].spacing
        })
    };
    let tries = on_skin(surface, spacing, &mut dice);
    for (index, node) in tries.iter().enumerate() {
        now_and_then(index).await;
        // Skin that lies inside other skin bounds nothing.
        if is_free(&cells, &nodes, node.place)
            && !surface.surrounds(node.place + node.normal * 0.02 * node.spacing)
        {
            cells.add(node.place, nodes.len());
            nodes.push(*node);
        }
    }
    let mut below = Vec::new();
    for (index, node) in tries.iter().step_by(3).enumerate() {
        now_and_then(index).await;
        let (start, reach) =
            (node.place - node.normal * 0.02 * node.spacing, surface.bounds().size().length());
        let depth = surface.exit(start, -node.normal, reach).unwrap_or_default();
        let count = (2.0 * depth / node.spacing).min(100.0) as usize;
        below.extend((0..count).map(|_| start - node.normal * depth * dice.roll()));
    }
    dice.shuffle(&mut below);
    for (index, place) in below.into_iter().enumerate() {
        now_and_then(index).await;
        if is_free(&cells, &nodes, place)
            && let (vertex, depth) = surface.nearest(place)
            && depth > DEPTH * spacing[vertex]
        {
            cells.add(place, nodes.len());
            nodes.push(Node { place, normal: DVec3::ZERO, spacing: spacing[vertex], vertex });
        }
    }
    nodes
}

fn on_skin(surface: &Surface, spacing: &[f64], dice: &mut Dice) -> Vec<Node> {
    let (mut tries, mut due) = (Vec::new(), 0.0);
    for (triangle, corners) in surface.triangles.iter().enumerate() {
        let (corners, area) = (corners.map(|it| it as usize), surface.area(triangle));
        due += TRIES * area.length() / (spacing[corners[0]] * spacing[corners[0]]);
        while due >= 1.0 {
            due -= 1.0;
            let (u, v) = (dice.roll().sqrt(), dice.roll());
            let shares = DVec3::new(1.0 - u, u * v, u * (1.0 - v));
            let mean = |values: &[DVec3]| (0..3).map(|it| values[corners[it]] * shares[it]).sum::<DVec3>();
            let (normal, vertex) = (mean(&surface.normals), corners[shares.max_position()]);
            // A coarse mesh's sharp edges bend its vertices' normals too far.
            let normal = if normal.dot(area) > 0.9 * area.length() { normal } else { area }.normalize();
            tries.push(Node { place: mean(surface.points), normal, spacing: spacing[vertex], vertex });
        }
    }
    dice.shuffle(&mut tries);
    tries
}
