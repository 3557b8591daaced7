//! Actions, and taking them back.

use pliant::world::World;
use serde_json::json;

use crate::{SCENE, apply, arrive, grab, open, run_to, set};

fn spans(world: &World) -> Vec<(u64, u64)> {
    world.timeline().actions.iter().map(|action| (action.start, action.end)).collect()
}

#[test]
fn undo_takes_back_a_run_of_changes_then_a_pin_then_a_whole_drag() {
    let mut world = open(SCENE);
    world.keep_snapshots(1 << 20);
    // What would have become of the world without each action.
    let mut without = Vec::new();
    let mut begin = |world: &mut World, frame| {
        run_to(world, frame);
        without.push((frame, run_to(&mut world.clone(), 60)));
    };
    begin(&mut world, 5);
    grab(&mut world, 0);
    for frame in 6..=15 {
        run_to(&mut world, frame);
        apply(&mut world, json!({"do": "drag", "point": [1, 1.0 + 0.01 * frame as f64, 1]}));
    }
    apply(&mut world, json!({"do": "release"}));
    begin(&mut world, 20);
    apply(&mut world, json!({"do": "pin", "object": "sheet", "point": [0, 1, 1]}));
    begin(&mut world, 33);
    for frame in 33..=36 {
        run_to(&mut world, frame);
        set(&mut world, "damping", frame);
    }
    run_to(&mut world, 50);
    assert_eq!(spans(&world), [(5, 15), (20, 20), (33, 36)]);

    for (frame, hash) in without.into_iter().rev() {
        assert!(world.undo());
        arrive(&mut world);
        assert_eq!((world.frame(), world.timeline().end), (frame, frame));
        assert_eq!(run_to(&mut world, 60), hash);
    }
    assert!(!world.undo());
    assert_eq!((world.frame(), world.scene()), (60, open(SCENE).scene()));
}

#[test]
fn each_hand_is_an_action_of_its_own_and_a_pin_at_its_release_belongs_to_it() {
    let mut world = open(SCENE);
    grab(&mut world, 0);
    run_to(&mut world, 2);
    grab(&mut world, 1);
    run_to(&mut world, 4);
    apply(&mut world, json!({"do": "release", "hand": 0}));
    run_to(&mut world, 6);
    apply(&mut world, json!({"do": "release", "hand": 1}));
    apply(&mut world, json!({"do": "pin", "object": "sheet", "point": [1, 1, 1]}));
    assert_eq!(spans(&world), [(0, 4), (2, 6)]);
    world.undo();
    assert_eq!(spans(&world), [(0, 4)]);
}
