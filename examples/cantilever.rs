//! Slides a strip of each preset fabric over an edge, as in Peirce's test: `cargo run --example cantilever`.
#![cfg(not(target_arch = "wasm32"))]

use pliant::fabric::{Fabric, PRESETS};
use pliant::lab::instruments::{Test, TestError, Trial};

/// Half the overhang at which the tip lies 41.5 degrees below the edge, in metres.
fn bending_length(fabric: &Fabric) -> Result<f64, TestError> {
    let reading = Trial::new(fabric, &Test::Cantilever { length: None, grain: 0.0 })?.finish();
    Ok(reading.figures[0].value)
}

fn main() -> Result<(), TestError> {
    for preset in PRESETS.iter() {
        println!("{:24} {:5.1} mm", preset.name, 1e3 * bending_length(&preset.fabric())?);
    }
    Ok(())
}

#[test]
fn the_bending_length_is_the_cube_root_of_rigidity_over_weight() {
    let fabric = Fabric { areal_density: 0.15, bend: [1e-5; 2], ..Fabric::default() };
    let (found, peirce) = (bending_length(&fabric).unwrap(), (1e-5 / (0.15 * 9.81_f64)).cbrt());
    assert!((found / peirce - 1.0).abs() < 0.05, "{found} m against {peirce} m");
}
