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
