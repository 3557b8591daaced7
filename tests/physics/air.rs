//! Drag and lift, against a flat plate's.

use serde_json::json;

use crate::support::*;

/// Half the air's density times a square plate's drag coefficient (NACA report 513).
const PLATE: f64 = 0.5 * 1.204 * 1.16;

#[test]
fn level_cloth_falls_at_a_plate_s_terminal_speed() {
    for drag in [1.0, 4.0] {
        let cloth =
            sheet(json!({ "air_drag": drag, "resolution": [8, 8], "fabric": { "bend": [0.01, 0.01] } }));
        let world = after(1.0, json!({ "objects": [cloth] }));
        assert_within("terminal speed", -velocity(&world).y, (DENSITY * G / (PLATE * drag)).sqrt(), 0.01);
    }
}

#[test]
fn a_plate_at_an_angle_to_the_wind_feels_lift_as_well_as_drag() {
    let (sin, cos) = 30f64.to_radians().sin_cos();
    let cloth = sheet(
        json!({ "warp": [cos, -sin, 0], "weft": [0, 0, 1], "air_drag": 1, "fabric": { "areal_density": 50 } }),
    );
    let world = after(
        1.0 / 60.0,
        json!({ "gravity": [0, 0, 0], "wind": { "velocity": [10, 0, 0] }, "objects": [cloth] }),
    );
    let force = measures(&world).momentum * 60.0;
    let pressure = PLATE * 100.0 * sin;
    assert_within("normal force", force.x * sin + force.y * cos, pressure, 0.01);
    assert_within("lift", force.y, pressure * cos, 0.03);
}

#[test]
fn the_lightest_cloth_takes_on_a_gale_s_speed_and_never_passes_it() {
    let cloth = curtain(json!({ "pins": [], "air_drag": 1, "fabric": { "areal_density": 0.005 } }));
    let mut world =
        world(json!({ "gravity": [0, 0, 0], "wind": { "velocity": [0, 0, 30] }, "objects": [cloth] }));
    for _ in 0..30 {
        world.step();
        assert!(velocity(&world).z < 30.001);
    }
    assert!(velocity(&world).z > 29.9);
}
