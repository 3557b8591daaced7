//! Hangs a strip of cloth from one edge, and compares its stretch with Hooke's law: `cargo run --example hang`.
#![cfg(not(target_arch = "wasm32"))]

use pliant::scene::{self, SceneError};
use pliant::world::World;

const STRIP: &str = r#"{ "objects": [{
    "name": "strip", "type": "cloth", "size": [1, 0.2], "resolution": [21, 5],
    "origin": [0, 1, 0], "warp": [0, -1, 0], "weft": [1, 0, 0],
    "fabric": { "areal_density": 0.2, "stretch": [100, 100] }, "damping": 20,
    "pins": [{ "min": [-1, 0.99, -1], "max": [1, 1.01, 1] }]
}] }"#;

/// Its weight for each metre of width, times its length, over twice its stiffness.
const HOOKE: f64 = 0.2 * 9.81 / (2.0 * 100.0);

/// How far the hem has sunk after two seconds, in metres.
fn elongation() -> Result<f64, SceneError> {
    let mut world = World::new(scene::read(STRIP)?.scene)?;
    while world.time() < 2.0 {
        world.step();
    }
    Ok(-world.measures("strip").expect("the scene has a strip").min.y)
}

fn main() -> Result<(), SceneError> {
    println!("The strip is {:.2} mm longer. Hooke's law gives {:.2} mm.", 1e3 * elongation()?, 1e3 * HOOKE);
    Ok(())
}

#[test]
fn a_hanging_strip_stretches_as_hooke_says() {
    let found = elongation().unwrap();
    assert!((found / HOOKE - 1.0).abs() < 0.03, "{found} m");
}
