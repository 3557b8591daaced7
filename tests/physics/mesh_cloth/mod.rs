//! Cloth from a mesh of triangles.

mod material;
mod touching;
mod untidy;

use pliant::world::World;
use serde_json::{Value, json};

use crate::shapes::Mesh;
use crate::support::*;

/// A regular mesh, and one whose inner vertices stray by up to this share of a cell.
const DISORDERS: [f64; 2] = [0.0, 0.24];

/// Named "sheet", in a vacuum.
fn cloth(mesh: &Mesh, changes: Value) -> Value {
    mesh.with(with(json!({ "type": "cloth", "name": "sheet", "air_drag": 0 }), changes))
}

/// A level square about the y axis.
fn square(cells: usize, side: f64) -> Mesh {
    Mesh::patch([cells; 2], DISORDERS[1], |u, v| [side * (u - 0.5), 0.0, side * (v - 0.5)])
}

fn fastest(world: &World) -> f64 {
    world.cloth("sheet").unwrap().velocities().iter().map(|it| it.length()).fold(0.0, f64::max)
}
