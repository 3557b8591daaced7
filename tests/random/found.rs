//! Scenes that random ones have led to, cut down to what failed.

use pliant::scene;
use pliant::world::World;
use serde_json::{Value, json};

use crate::soundness::assert_state;

/// After some frames, with every substep checked.
fn played(scene: Value, frames: u64) -> World {
    let mut world = World::new(scene::read(&scene.to_string()).unwrap().scene).unwrap();
    while world.frame() < frames {
        world.substep();
        assert_state(&world);
    }
    world
}

#[test]
fn a_rope_of_one_or_two_segments_falls() {
    for segments in [1, 2] {
        let world =
            played(json!({ "objects": [{ "type": "rope", "segments": segments, "air_drag": 0 }] }), 6);
        assert!(world.cloth("rope").unwrap().velocities().iter().all(|it| (it.y + 0.981).abs() < 1e-3));
    }
}

#[test]
fn cloth_that_blows_up_is_finite_between_substeps_too() {
    let springs = json!({ "ks": 1e9, "density": 0.01, "provot": false, "jitter": 0.001 });
    let pins = json!([{ "min": [-9, -9, -9], "max": [-0.4, 9, 9] }]);
    let cloth = json!({ "type": "cloth", "model": "springs", "resolution": [6, 6], "springs": springs, "pins": pins });
    assert!(played(json!({ "objects": [cloth] }), 2).cloth("cloth").unwrap().stopped().is_some());
}

#[test]
fn commands_given_one_by_one_in_a_frame_replay_to_the_same_bits() {
    let pins = json!([{ "min": [-9, -9, -9], "max": [-0.4, 9, 9] }]);
    let cases = [
        (json!({ "model": "breen", "substeps": 50 }), "fabric.areal_density", [json!(0.001), json!(0.15)]),
        (json!({ "fabric": "suiting-with-curves" }), "fabric", [json!({}), json!("suiting-with-curves")]),
    ];
    for (mut cloth, key, values) in cases {
        (cloth["type"], cloth["resolution"], cloth["pins"]) = (json!("cloth"), json!([5, 5]), pins.clone());
        let mut world = played(json!({ "objects": [cloth] }), 10);
        for value in values {
            world
                .apply(scene::Command::Set { object: Some("cloth".into()), key: key.into(), value })
                .unwrap();
        }
        (0..2).for_each(|_| world.step());
        assert_eq!(played(json!(world.replay()), 12).hash(), world.hash(), "{key}");
    }
}

/// A mesh spins deep in the water's bed, and then changes its collider.
#[test]
fn a_solid_that_runs_away_is_finite_between_substeps_too() {
    let world = played(serde_json::from_str(include_str!("runaway.json")).unwrap(), 6);
    assert!(world.report().notices.iter().any(|it| it.contains("\"mesh1\" was stopped")));
}
