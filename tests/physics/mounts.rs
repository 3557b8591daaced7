//! Driven, hinged and free solids on their own.

use std::f64::consts::PI;

use glam::{DQuat, DVec3, EulerRot};
use serde_json::json;

use crate::bodies::*;
use crate::support::*;

#[test]
fn a_driven_solid_goes_on_from_where_it_is_when_its_settings_change() {
    let cuboid = json!({ "type": "box", "velocity": [2, 0, 0], "spin": [0, 0, PI / 2.0] });
    let mut world = after(0.5, json!({ "objects": [cuboid] }));
    change(&mut world, "box", "velocity", json!([0, -1, 0]));
    change(&mut world, "box", "size.0", json!(0.1));
    run(&mut world, 1.0);
    let cuboid = solid(&world, "box");
    assert!(cuboid.position.distance(DVec3::new(1.0, -1.0, 0.0)) < 1e-9, "{cuboid:?}");
    assert!(cuboid.rotation.distance(DVec3::Z * 135.0) < 1e-9, "{cuboid:?}");
    change(&mut world, "box", "position", json!([5, 5, 5]));
    assert_eq!(solid(&world, "box").position, DVec3::splat(5.0));
}

#[test]
fn a_tumbling_box_falls_freely_and_keeps_its_angular_momentum_and_energy() {
    let cuboid = json!({ "type": "box", "size": [0.1, 0.2, 0.4], "density": 500, "spin": [0.1, 10, 0.1] });
    let mut world = world(json!({ "objects": [cuboid] }));
    let moments = DVec3::new(0.04 + 0.16, 0.01 + 0.16, 0.01 + 0.04) * (4.0 / 12.0);
    let start = DVec3::new(0.1, 10.0, 0.1);
    let mut flipped = false;
    for _ in 0..180 {
        world.step();
        let it = solid(&world, "box");
        let [x, y, z] = it.rotation.to_array().map(f64::to_radians);
        let rotation = DQuat::from_euler(EulerRot::ZYX, z, y, x);
        let momentum = rotation * (moments * (rotation.inverse() * it.spin));
        assert!(momentum.distance(moments * start) < 1e-3 * momentum.length());
        assert!((momentum.dot(it.spin) / (moments * start).dot(start) - 1.0).abs() < 1e-3);
        flipped |= (rotation * DVec3::Y).y < -0.9;
    }
    assert!(flipped, "turning about the middle axis is unstable");
    assert_within("fall", -solid(&world, "box").position.y, G * 4.5, 1e-3);
}

#[test]
fn a_hinged_hammer_swings_with_the_period_of_a_compound_pendulum() {
    let parts = json!([
        { "type": "box", "position": [0, -0.25, 0], "size": [0.02, 0.5, 0.02] },
        { "type": "sphere", "position": [0, -0.55, 0], "radius": 0.05 },
    ]);
    let hammer =
        json!({ "type": "compound", "parts": parts, "hinge": { "axis": [0, 0, 1] }, "spin": [0, 0, 0.1] });
    let (shaft, head) = (0.2, 4000.0 / 3.0 * PI * 0.05_f64.powi(3));
    let moment = shaft * (0.25 / 3.0 + 0.0004 / 12.0) + head * (0.55 * 0.55 + 0.4 * 0.0025);
    let rate = (G * (shaft * 0.25 + head * 0.55) / moment).sqrt();
    let hinge = solid(&after(5.0, json!({ "objects": [hammer] })), "compound").hinge.unwrap();
    assert_within("angle", hinge.angle, 0.1 / rate * (5.0 * rate).sin(), 0.01);
}

#[test]
fn a_motor_holds_its_speed_until_the_load_passes_its_greatest_torque() {
    // Level, the arm's weight has a moment of 0.4 kg times g times 0.5 m.
    let arm = |most: f64| {
        let hinge = json!({ "point": [0, 0, 0], "axis": [0, 0, 1], "speed": 0.2, "max_torque": most });
        let arm = json!({ "type": "box", "position": [0.5, 0, 0], "size": [1, 0.02, 0.02], "hinge": hinge });
        solid(&after(0.5, json!({ "objects": [arm] })), "box").hinge.unwrap()
    };
    let (strong, weak) = (arm(5.0), arm(1.5));
    assert_within("speed", strong.speed, 0.2, 1e-4);
    assert_within("torque", strong.torque, 0.2 * G * strong.angle.cos(), 1e-3);
    assert_within("stalled torque", weak.torque, 1.5, 1e-9);
    assert!(weak.speed < 0.0);
}

#[test]
fn a_moving_table_takes_cloth_along_as_fast_as_friction_allows() {
    let table = json!({ "type": "box", "size": [20, 0.2, 20], "position": [0, 0.8997, 0], "friction": 0.3 });
    let mut world =
        after(0.2, json!({ "objects": [sheet(json!({ "fabric": { "friction": 0.3 } })), table] }));
    change(&mut world, "box", "velocity", json!([2, 0, 0]));
    run(&mut world, 0.5);
    assert_within("speed while it slips", velocity(&world).x, 0.3 * G * 0.5, 0.01);
    run(&mut world, 0.5);
    assert_within("speed once it sticks", velocity(&world).x, 2.0, 1e-4);
}

#[test]
fn a_body_whose_spin_runs_away_is_set_aside_and_the_rest_go_on() {
    // Friction spins the speck at the belt's speed over its radius: ten million radians a second.
    let speck = json!({ "type": "sphere", "name": "speck", "radius": 1e-4, "position": [0, 1e-4, 0], "density": 1000 });
    let belt = json!({ "type": "box", "size": [1000, 1, 1], "position": [-400, -0.5, 0], "velocity": [1000, 0, 0], "friction": 100 });
    let other = json!({ "type": "sphere", "name": "other", "position": [0, 0, 9], "density": 1 });
    let world = after(0.5, json!({ "gravity": [0, -1000, 0], "objects": [speck, belt, other] }));
    assert!(world.report().notices[0].starts_with(r#""speck" was stopped at"#) && !world.converged());
    assert!(solid(&world, "speck").position.is_finite() && solid(&world, "speck").spin == DVec3::ZERO);
    assert_within("the other's speed", -solid(&world, "other").velocity.y, 500.0, 1e-9);
}

#[test]
fn keys_that_contradict_each_other_are_refused_or_warned_of() {
    let read = |object| pliant::scene::read(&json!({ "objects": [object] }).to_string());
    for (object, place) in [
        (json!({ "type": "box", "hinge": {}, "velocity": [1, 0, 0] }), "objects[0].velocity"),
        (json!({ "type": "box", "hinge": { "axis": [0, 0, 0] } }), "objects[0].hinge.axis"),
        (json!({ "type": "compound", "parts": [] }), "objects[0].parts"),
        (json!({ "type": "compound", "parts": [{ "type": "plane" }] }), "objects[0].parts[0].type"),
        (
            json!({ "type": "compound", "parts": [{ "type": "box", "density": 1 }] }),
            "objects[0].parts[0].density",
        ),
    ] {
        let error = read(object).unwrap_err().to_string();
        assert!(error.starts_with(place), "{error}");
    }
    let warnings = read(json!({ "type": "box", "hinge": { "max_torque": 1 } })).unwrap().warnings;
    assert!(warnings[0].starts_with("objects[0].hinge.max_torque: has no effect"));
}
