//! The same scene and commands give the same bits.

use serde_json::{Value, json};

use crate::support::*;

fn scene(events: Value) -> Value {
    let springs =
        sheet(json!({ "name": "springs", "model": "springs", "resolution": [6, 6], "substeps": 7 }));
    let woven = sheet(json!({ "air_drag": 1, "pins": two_corners() }));
    json!({ "wind": { "velocity": [3, 0, 1], "gusts": 0.3 }, "objects": [woven, springs], "events": events })
}

#[test]
fn a_command_has_one_effect_as_an_event_between_frames_or_during_the_frame_before() {
    let commands = [
        json!({ "do": "grab", "object": "sheet", "point": [1, 1, 1] }),
        json!({ "do": "drag", "point": [1.00001, 2, 1] }),
        json!({ "do": "set", "object": "sheet", "key": "fabric.shear", "value": 3 }),
    ];
    let events: Vec<_> = commands.iter().map(|command| with(command.clone(), json!({ "at": 0.1 }))).collect();
    let scripted = after(0.3, scene(json!(events)));
    for during in [false, true] {
        let mut world = after(5.0 / 60.0, scene(json!([])));
        if during {
            assert!(!world.substep())
        } else {
            world.step()
        }
        commands.iter().for_each(|command| apply(&mut world, command.clone()));
        while world.frame() < 18 {
            world.substep();
            world.report();
        }
        assert_eq!(world.hash(), scripted.hash());
    }
    assert_ne!(after(0.3, scene(json!([]))).hash(), scripted.hash());
}

#[test]
fn events_at_time_zero_show_before_the_first_step_and_a_flood_of_them_does_not_hold_up_the_caller() {
    let pin = |index: u32| json!({ "do": "pin", "object": "sheet", "point": [f64::from(index % 100) / 99.0, 1, 0] });
    let events: Vec<_> =
        (0..1000).map(pin).chain([json!({ "do": "pin", "object": "sheet", "point": [1, 1, 1] })]).collect();
    let mut world =
        world(json!({ "objects": [sheet(json!({ "resolution": [100, 100] }))], "events": events }));
    let pinned = |world: &pliant::world::World, vertex: usize| world.cloth("sheet").unwrap().pinned()[vertex];
    assert!(pinned(&world, 0) && !pinned(&world, 9999));
    world.step();
    assert_eq!(positions(&world)[9999], glam::DVec3::ONE);
}

#[test]
fn the_hash_covers_the_physics_and_not_the_text() {
    let plain = after(0.1, json!({ "objects": [sheet(json!({}))] }));
    let dressed = after(
        0.1,
        json!({ "title": "Other", "objects": [sheet(json!({ "name": "x", "color": [0, 1, 0] }))] }),
    );
    assert_eq!(plain.hash(), dressed.hash());
}

#[test]
fn free_fall_is_exact_in_either_quality_and_far_from_the_origin() {
    for (quality, height) in [("live", 1), ("accurate", 1), ("live", 5000)] {
        let world = after(
            1.0,
            json!({ "quality": quality, "objects": [sheet(json!({ "origin": [0, height, 0] }))] }),
        );
        assert_within("speed", -velocity(&world).y, G, 1e-3);
        assert_within("fall", f64::from(height) - measures(&world).centre.y, G / 2.0, 3e-3);
    }
}
