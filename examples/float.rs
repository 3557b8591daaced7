//! Drops rafts of several densities into a pond, and prints how deep each floats: `cargo run --example float`.
#![cfg(not(target_arch = "wasm32"))]

use pliant::scene::{self, SceneError};
use pliant::world::{ObjectReport, World};

/// In metres.
const HEIGHT: f64 = 0.2;

/// How far under the level a raft's bottom lies after ten seconds, in metres. Its density is in kg/m3.
fn draft(density: f64) -> Result<f64, SceneError> {
    let text = serde_json::json!({ "objects": [
        { "type": "water", "size": [6, 6], "resolution": [48, 48], "level": 0, "depth": 1 },
        { "name": "raft", "type": "box", "size": [0.6, HEIGHT, 0.6], "position": [0, 0.1, 0], "density": density },
    ] });
    let mut world = World::new(scene::read(&text.to_string())?.scene)?;
    while world.time() < 10.0 {
        world.step();
    }
    let ObjectReport::Box(raft) = &world.report().objects["raft"] else { unreachable!("the raft is a box") };
    Ok(HEIGHT / 2.0 - raft.position.y)
}

fn main() -> Result<(), SceneError> {
    for density in [200.0, 500.0, 800.0] {
        println!(
            "At {density} kg/m3 the raft draws {:.0} mm of its {} mm.",
            1e3 * draft(density)?,
            1e3 * HEIGHT
        );
    }
    Ok(())
}

#[test]
fn a_raft_displaces_its_own_weight_of_water() {
    let found = draft(400.0).unwrap();
    assert!((found / (0.4 * HEIGHT) - 1.0).abs() < 0.05, "{found} m");
}
