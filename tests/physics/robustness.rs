//! Nothing that a user does explodes the tuned solver.

use pliant::world::World;
use serde_json::{Value, json};

use crate::support::*;

/// The cloth is still running, and within `reach` metres of the origin.
#[track_caller]
fn assert_sound(world: &World, reach: f64, what: &str) {
    let cloth = measures(world);
    assert_eq!(cloth.stopped, None, "{what}");
    assert!(
        cloth.min.min_element() > -reach && cloth.max.max_element() < reach,
        "{what}: {} to {}",
        cloth.min,
        cloth.max
    );
}

#[test]
fn a_light_fine_cloth_stays_stable_and_keeps_its_mass() {
    let fabric = json!({ "areal_density": 0.01, "stretch": [20_000, 20_000], "bend": [1e-7, 1e-7] });
    let pins = json!([pin_at(0.0, 1.0, 0.0), pin_at(0.2, 1.0, 0.0)]);
    let cloth = sheet(
        json!({ "size": [0.2, 0.2], "resolution": [101, 101], "fabric": fabric, "pins": pins, "air_drag": 1 }),
    );
    let mut world = world(json!({ "objects": [cloth] }));
    for _ in 0..60 {
        world.step();
        let cloth = measures(&world);
        assert!(cloth.mean_strain < 0.001 && cloth.energy.kinetic + cloth.energy.gravity < 0.0, "{cloth:?}");
    }
    assert_within("mass", measures(&world).mass, 0.01 * 0.04, 1e-9);
    assert!(measures(&world).min.y < 0.9);
}

#[test]
fn a_violent_drag_leaves_the_cloth_as_it_was() {
    let cloth =
        curtain(json!({ "resolution": [40, 40], "pins": two_corners(), "damping": 2, "air_drag": 1 }));
    let ball = json!({ "type": "sphere", "position": [0.5, 0.5, 0.4] });
    let mut world = world(json!({ "objects": [cloth, ball, { "type": "plane", "point": [0, -0.2, 0] }] }));
    for (hand, x) in [(0, 0.1), (1, 0.9)] {
        apply(&mut world, json!({ "do": "grab", "object": "sheet", "point": [x, 0.1, 0], "hand": hand }));
    }
    for frame in 0..150 {
        let turn = f64::from(if frame < 60 { frame } else { frame / 12 });
        let point = [2.4, 1.7, 4.1].map(|rate| 1000.0 * (rate * turn).sin());
        apply(&mut world, json!({ "do": "drag", "point": point, "hand": frame % 2 }));
        world.step();
        assert_sound(&world, 3.0, "dragged");
        assert!(measures(&world).mean_strain < 0.03);
    }
    (0..2).for_each(|hand| apply(&mut world, json!({ "do": "release", "hand": hand })));
    run(&mut world, 3.0);
    assert!(measures(&world).mean_strain < 0.001 && world.converged());
}

/// The ends of ranges that are at least as wide as the page's sliders.
fn extremes() -> Vec<(Option<&'static str>, &'static str, [Value; 2])> {
    let cloth = Some("sheet");
    vec![
        (cloth, "fabric.areal_density", [json!(0.001), json!(10)]),
        (cloth, "fabric.thickness", [json!(1e-5), json!(0.02)]),
        (cloth, "fabric.stretch.0", [json!(10), json!(1e9)]),
        (cloth, "fabric.stretch.1", [json!(10), json!(1e9)]),
        (cloth, "fabric.shear", [json!(0), json!(1e6)]),
        (cloth, "fabric.bend.0", [json!(0), json!(10)]),
        (cloth, "fabric.bend.1", [json!(0), json!(10)]),
        (cloth, "fabric.friction", [json!(0), json!(5)]),
        (cloth, "damping", [json!(0), json!(100)]),
        (cloth, "air_drag", [json!(0), json!(10)]),
        (None, "wind.velocity", [json!([0, 0, 0]), json!([10, 0, 40])]),
        (None, "wind.gusts", [json!(0), json!(1)]),
        (None, "gravity.1", [json!(0), json!(-50)]),
    ]
}

fn slider_scene() -> World {
    let cloth = sheet(json!({ "resolution": [24, 24], "pins": two_corners(), "air_drag": 1 }));
    let block = json!({ "type": "box", "position": [0.5, 0.5, 0.3], "rotation": [10, 30, 0] });
    after(0.3, json!({ "objects": [cloth, block, { "type": "plane" }] }))
}

#[test]
fn no_setting_at_either_end_explodes_the_cloth() {
    for (object, key, ends) in extremes() {
        let mut world = slider_scene();
        for value in [&ends[0], &ends[1], &ends[0]] {
            apply(&mut world, json!({ "do": "set", "object": object, "key": key, "value": value }));
            run(&mut world, 0.5);
            assert_sound(&world, 3.0, &format!("{key} = {value}"));
        }
    }
}

/// Soft yarns in a gale really do stretch far. But once the air is calm and the fabric ordinary, so is the cloth.
#[test]
fn no_seeded_mix_of_extreme_settings_explodes_the_cloth() {
    for seed in 0..12u64 {
        let mut world = slider_scene();
        let bits = xxhash_rust::xxh64::xxh64(b"settings", seed);
        for (index, (object, key, ends)) in extremes().into_iter().enumerate() {
            let value = &ends[(bits >> index & 1) as usize];
            apply(&mut world, json!({ "do": "set", "object": object, "key": key, "value": value }));
        }
        run(&mut world, 0.5);
        let soft = bits >> 2 & 3 != 3;
        assert_sound(&world, if soft { 100.0 } else { 3.0 }, &format!("seed {seed}"));
        set(&mut world, "fabric", json!({}));
        set(&mut world, "damping", json!(5));
        apply(&mut world, json!({ "do": "set", "key": "wind.velocity", "value": [0, 0, 0] }));
        run(&mut world, 1.5);
        assert_sound(&world, 3.0, &format!("seed {seed}, calmed"));
    }
}

#[test]
fn the_smallest_meshes_and_an_empty_scene_run() {
    for resolution in [[2, 2], [2, 9], [9, 2], [3, 3]] {
        let world =
            after(1.0, json!({ "objects": [curtain(json!({ "resolution": resolution, "damping": 20 }))] }));
        assert_within("elongation", -measures(&world).min.y, DENSITY * G / (2.0 * STRETCH), 0.01);
    }
    assert_eq!(after(1.0, json!({})).time(), 1.0);
}
