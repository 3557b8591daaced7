//! Cloth and moving solids, acting on each other.

use std::f64::consts::PI;

use glam::DVec3;
use pliant::world::World;
use serde_json::{Value, json};

use crate::bodies::*;
use crate::crossings::crossings;
use crate::layers::built_in;
use crate::support::*;

/// Pins along all four sides of the square metre.
fn frame() -> Value {
    let side =
        |min: [f64; 2], max: [f64; 2]| json!({ "min": [min[0], -9, min[1]], "max": [max[0], 9, max[1]] });
    json!([
        side([-9.0, -9.0], [0.001, 9.0]),
        side([0.999, -9.0], [9.0, 9.0]),
        side([-9.0, -9.0], [9.0, 0.001]),
        side([-9.0, 0.999], [9.0, 9.0]),
    ])
}

/// Of the mass given, in kg.
fn ball(radius: f64, mass: f64, position: [f64; 3], changes: Value) -> Value {
    let density = mass / (4.0 / 3.0 * PI * radius.powi(3));
    with(
        json!({ "type": "sphere", "name": "it", "radius": radius, "density": density, "position": position }),
        changes,
    )
}

#[test]
fn a_solid_that_hits_a_loose_sheet_shares_its_momentum_with_it() {
    let throw = json!({ "velocity": [0.5, -3, 0], "spin": [0, 0, 5] });
    let cuboid = json!({ "type": "box", "name": "it", "size": [0.2, 0.1, 0.15], "rotation": [30, 0, 40],
        "position": [0.5, 1.2, 0.5], "density": 50 });
    let [light, heavy] = [0.002, 3.0].map(|mass| ball(0.1, mass, [0.5, 1.2, 0.5], json!({})));
    for body in [light, heavy, cuboid] {
        for integrator in ["tuned", "verlet"] {
            let objects = [sheet(json!({ "integrator": integrator })), with(body.clone(), throw.clone())];
            let world =
                after(0.15, json!({ "gravity": [0, 0, 0], "quality": "accurate", "objects": objects }));
            let (it, taken) = (solid(&world, "it"), measures(&world).momentum);
            let lost = (DVec3::new(0.5, -3.0, 0.0) - it.velocity) * it.mass.unwrap();
            println!("{integrator}: the sheet took {taken}, and the solid lost {lost}");
            assert!(
                -taken.y > 0.5 * 3.0 * it.mass.unwrap().min(0.02)
                    && taken.distance(lost) < 0.01 * lost.length()
            );
        }
    }
}

#[test]
fn a_rod_in_a_sling_pulls_it_down_until_the_tension_carries_its_weight() {
    let ends =
        json!([{ "min": [-9, -9, -9], "max": [0.001, 9, 9] }, { "min": [0.999, -9, -9], "max": [9, 9, 9] }]);
    for (mass, quality) in [(0.2, "live"), (2.0, "live"), (2.0, "accurate")] {
        let fabric = json!({ "areal_density": 0.15, "bend": [0, 0] });
        let sling = sheet(
            json!({ "size": [1, 0.2], "resolution": [41, 5], "warp": [1, 0, 0], "weft": [0, 0, 1], "pins": ends, "damping": 20, "fabric": fabric }),
        );
        let (radius, length) = (0.03, 0.3);
        let density = mass / (PI * radius * radius * (length + 4.0 / 3.0 * radius));
        let rod = json!({ "type": "capsule", "name": "it", "from": [0.5, 1.0303, -0.05], "to": [0.5, 1.0303, 0.25],
            "radius": radius, "density": density });
        let mut world = world(json!({ "quality": quality, "objects": [sling, rod] }));
        // Gravity comes on slowly, or the rod would bounce for long.
        for frame in 0..=240 {
            let share = (f64::from(frame) / 240.0).powi(2);
            apply(&mut world, json!({ "do": "set", "key": "gravity.1", "value": -G * share }));
            world.step();
        }
        let mean = (0..120).map(|_| (world.step(), solid(&world, "it").position.y).1).sum::<f64>() / 120.0;
        // Two straight halves, wrapped a little round the rod. Half of the sling's own weight bears on the middle.
        let carried = |angle: f64| {
            let half = (0.5 - radius * angle.sin()) / angle.cos() + radius * angle;
            2.0 * STRETCH * 0.2 * (half / 0.5 - 1.0) * angle.sin()
        };
        let angles = (0..100_000).map(|step| f64::from(step) * 1e-5);
        let angle = angles.into_iter().find(|&it| carried(it) > (mass + DENSITY * 0.1) * G).unwrap();
        let sag = (0.5 - radius * angle.sin()) * angle.tan() + radius * (1.0 - angle.cos());
        assert_within("sag", 1.0 + radius - mean, sag, 0.03);
    }
}

#[test]
fn a_ball_at_20_m_s_does_not_pass_through_a_sheet_that_cannot_tear() {
    for (radius, mass, x) in
        [(0.11, 0.43, 0.5), (0.033, 0.057, 0.47), (0.02, 0.046, 0.31), (0.1, 7.0, 0.5), (0.005, 0.004, 0.52)]
    {
        for aside in [0.0, 6.0] {
            let ball = ball(radius, mass, [x, 1.3, 0.45], json!({ "velocity": [aside, -20, 0] }));
            let mut world = world(
                json!({ "objects": [sheet(json!({ "pins": frame(), "resolution": [24, 24] })), ball] }),
            );
            let mut deepest = 1.0_f64;
            for _ in 0..20 {
                world.step();
                deepest = deepest.min(solid(&world, "it").position.y);
                assert_eq!(crossings(&world), 0);
            }
            let it = solid(&world, "it");
            println!("{mass} kg went down to {deepest:.3} m, and left at {:.2} m/s", it.velocity);
            assert!(it.position.y > measures(&world).min.y && it.velocity.y > -3.3, "{radius} m: {it:?}");
            assert!(it.velocity.length() < 21.0);
        }
    }
}

#[test]
fn a_fast_thin_rod_sweeps_a_loose_sheet_before_it() {
    let rod = json!({ "type": "capsule", "name": "it", "from": [0.48, 1.5, -1], "to": [0.53, 1.5, 2], "radius": 0.004,
        "velocity": [0, -20, 0] });
    let world = after(0.1, json!({ "gravity": [0, 0, 0], "objects": [sheet(json!({})), rod] }));
    assert!(measures(&world).min.y < solid(&world, "it").position.y);
}

#[test]
fn a_weight_of_cloth_on_a_drum_loads_its_motor_and_can_stall_it() {
    let hoist = |most: f64| {
        let hinge = json!({ "axis": [0, 0, 1], "speed": 0.5, "max_torque": most });
        let drum = json!({ "type": "capsule", "name": "it", "from": [-0.0999, 1, -0.1], "to": [-0.0999, 1, 0.3],
            "radius": 0.1, "density": 20, "hinge": hinge, "holds": true });
        let strip = curtain(
            json!({ "size": [1, 0.2], "resolution": [41, 5], "weft": [0, 0, 1], "pins": [], "damping": 2 }),
        );
        let mut world = after(0.5, json!({ "objects": [strip, drum] }));
        let mean =
            (0..30).map(|_| (world.step(), solid(&world, "it").hinge.unwrap().torque).1).sum::<f64>() / 30.0;
        (mean, solid(&world, "it").hinge.unwrap())
    };
    let moment = DENSITY * 0.2 * G * 0.1;
    let (torque, strong) = hoist(2.0 * moment);
    assert_within("torque", torque, moment * (1.0 + 2.0 * 0.05 / G), 0.02);
    assert_within("angle", strong.angle, 0.5, 0.02);
    assert!(hoist(0.7 * moment).1.angle < 0.0);
}

#[test]
fn cloth_that_a_press_leaves_no_room_is_reported_and_comes_out_whole() {
    let press =
        json!({ "type": "box", "name": "press", "position": [0.5, 1.25, 0.5], "velocity": [0, -0.2, 0] });
    let floor = json!({ "type": "plane", "point": [0, 0.999, 0] });
    let mut world = after(0.2, json!({ "objects": [sheet(json!({})), floor, press] }));
    let says = |world: &World, words: &str| world.report().notices.iter().any(|it| it.contains(words));
    assert!(!says(&world, "pinched"));
    run(&mut world, 0.3);
    assert!(says(&world, r#""sheet" is pinched between "plane" and "press""#));
    change(&mut world, "press", "velocity.1", json!(0.2));
    run(&mut world, 1.5);
    let after = measures(&world);
    assert!(says(&world, "was pinched") && after.min.y > 0.999 && after.max.y < 1.005, "{after:?}");
    assert!(after.peak_strain < 1e-3 && crossings(&world) == 0);
}

#[test]
fn a_box_that_lands_on_a_cloth_on_the_floor_comes_to_rest() {
    let cuboid = json!({ "type": "box", "name": "it", "position": [0.5, 1.3, 0.5], "rotation": [10, 20, 5], "density": 700 });
    let world = after(
        3.0,
        json!({ "objects": [sheet(json!({})), cuboid, { "type": "plane", "point": [0, 0.999, 0] }] }),
    );
    let (it, cloth) = (solid(&world, "it"), measures(&world));
    assert!((it.position.y - 1.199).abs() < 1e-3 && it.velocity.length() < 1e-4, "{it:?}");
    assert!(cloth.min.y > 0.998 && cloth.energy.kinetic < 1e-6 && crossings(&world) == 0, "{cloth:?}");
}

#[test]
fn a_ball_on_a_trampoline_loses_energy_until_it_rests() {
    for (radius, mass) in [(0.06, 0.003), (0.15, 1.0)] {
        let ball = ball(radius, mass, [0.4, 1.04 + radius, 0.45], json!({}));
        let mut world = world(json!({ "objects": [sheet(json!({ "pins": frame(), "damping": 10 })), ball] }));
        for _ in 0..15 * 60 {
            world.step();
            assert!(solid(&world, "it").position.y < 1.04 + radius);
        }
        let it = solid(&world, "it");
        assert!(it.velocity.length() < 0.05 && it.position.y > measures(&world).min.y, "{it:?}");
    }
}

#[test]
fn a_sheet_holds_a_light_ball_and_tears_under_a_heavy_one() {
    // By then the light one would long have reached the floor. Later, the torn sheet may drop it or throw it off.
    let world = built_in("ball", 60);
    assert!(solid(&world, "heavy ball").position.y < 0.3 && solid(&world, "light ball").position.y > 0.4);
}

#[test]
fn a_towel_stays_in_the_bars_that_wring_it_and_never_crosses_itself() {
    let world = built_in("wring", 5 * 60);
    let (bar, towel) = (solid(&world, "left"), world.cloth("towel").unwrap().positions());
    let angle = bar.hinge.unwrap().angle;
    let corner = bar.position + DVec3::new(0.0, angle.sin(), -angle.cos()) * 0.22;
    assert!(angle > PI && towel[0].distance(corner) < 1e-3, "{} is not at {corner}", towel[0]);
}

#[test]
#[ignore = "takes about a minute"]
fn a_towel_never_crosses_itself_in_a_minute_of_wringing() {
    assert_eq!(built_in("wring", 62 * 60).report().notices, [""; 0]);
}

#[test]
fn a_net_catches_a_ball_and_a_rope_carries_a_weight_that_holds_its_end() {
    let net = json!({ "type": "net", "name": "sheet", "origin": [0, 1, 0], "pins": frame() });
    let thrown = ball(0.11, 0.43, [0.5, 1.3, 0.45], json!({ "velocity": [0, -20, 0] }));
    let world = after(0.2, json!({ "objects": [net, thrown] }));
    assert!(solid(&world, "it").position.y > 1.0, "{:?}", solid(&world, "it"));

    let rope = json!({ "type": "rope", "from": [0, 1, 0], "to": [0, 0, 0], "segments": 16,
        "pins": [pin_at(0.0, 1.0, 0.0)], "cord": { "stretch": 500 }, "air_drag": 0 });
    let weight = ball(0.02, 1.0, [0.0; 3], json!({ "holds": true }));
    let mut world = after(1.0, json!({ "quality": "accurate", "objects": [rope, weight] }));
    // Ten periods of the bounce.
    let mean = (0..169).map(|_| (world.step(), solid(&world, "it").position.y).1).sum::<f64>() / 169.0;
    assert_within("stretch", -mean, 1.01 * G / 500.0, 0.05);
}

#[test]
fn cloth_that_strikes_a_tiny_ball_spins_it_no_faster_than_it_could_roll() {
    let bead = ball(0.002, 4e-6, [0.52, 0.002, 0.47], json!({ "spin": [0, 0, 10] }));
    let heavy = ball(0.1, 10.0, [0.45, 1.11, 0.5], json!({ "name": "heavy", "velocity": [1, -4, 0] }));
    let mut world = world(
        json!({ "objects": [sheet(json!({ "resolution": [8, 8] })), bead, heavy, { "type": "plane" }] }),
    );
    for _ in 0..40 {
        world.step();
        let it = solid(&world, "it");
        assert!(it.mass.is_some() && it.spin.length() * 0.002 < 20.0, "{it:?}");
    }
}
