//! A mesh among solids, cloth, water and hands.

use glam::DVec3;
use pliant::scene;

use super::*;
use crate::crossings::crossings;

#[test]
fn a_mesh_drapes_over_a_ball_as_a_rectangle_does_and_comes_to_rest() {
    let keys = json!({ "air_drag": 1, "damping": 2 });
    let meshed = cloth(&square(20, 0.8), with(keys.clone(), json!({ "position": [0, 0.21, 0] })));
    let woven = sheet(with(
        keys,
        json!({ "size": [0.8, 0.8], "resolution": [21, 21], "origin": [-0.4, 0.21, -0.4] }),
    ));
    let [meshed, woven] =
        [meshed, woven].map(|it| after(3.0, json!({ "objects": [it, { "type": "sphere" }] })));
    assert!(positions(&meshed).iter().all(|it| it.length() > 0.2));
    assert_within(
        "drop of its centre",
        0.2 - measures(&meshed).centre.y,
        0.2 - measures(&woven).centre.y,
        0.05,
    );
    assert!(fastest(&meshed) < 0.05, "{}", fastest(&meshed));
    assert_eq!(crossings(&meshed), 0);
}

#[test]
fn a_closed_mesh_caves_in_under_a_rectangle_without_crossing_it_or_itself() {
    let ball = cloth(&Mesh::ball(6, 0.15), json!({ "position": [0, 0.25, 0], "air_drag": 1 }));
    let cover =
        json!({ "type": "cloth", "size": [0.4, 0.4], "resolution": [12, 12], "origin": [-0.2, 0.45, -0.2] });
    let mut world = world(json!({ "objects": [ball, cover, { "type": "plane" }] }));
    for frame in 0..90 {
        world.step();
        assert_eq!(crossings(&world), 0, "in frame {frame}");
    }
    let found = measures(&world);
    assert!(found.min.y >= 0.0 && found.max.y < 0.2 && found.mean_strain < 0.01, "{found:?}");
}

#[test]
fn a_mesh_floats_or_sinks_by_its_wet_density() {
    let height = |density: f64| {
        let water = json!({ "type": "water", "size": [2, 2], "resolution": [16, 16] });
        let keys = json!({ "position": [0, -0.02, 0], "wet_density": density });
        measures(&after(2.0, json!({ "objects": [cloth(&square(6, 0.4), keys), water] }))).centre.y
    };
    assert!(height(500.0).abs() < 0.006 && height(1540.0) < -0.05);
}

#[test]
fn a_hand_lifts_a_mesh_and_the_replay_has_the_same_bits() {
    let lying = cloth(&square(8, 0.4), json!({ "position": [0, 0.01, 0], "air_drag": 1, "damping": 3 }));
    let mut world =
        world(json!({ "wind": { "velocity": [0.5, 0, 0] }, "objects": [lying, { "type": "plane" }] }));
    run(&mut world, 0.2);
    apply(&mut world, json!({ "do": "grab", "object": "sheet", "point": [-0.2, 0, -0.2] }));
    apply(&mut world, json!({ "do": "drag", "point": [0, 0.8, 0] }));
    run(&mut world, 1.5);
    assert!(positions(&world)[0].distance(DVec3::new(0.0, 0.8, 0.0)) < 0.05, "{}", positions(&world)[0]);
    apply(&mut world, json!({ "do": "pin", "object": "sheet", "point": [0, 0.8, 0] }));
    apply(&mut world, json!({ "do": "release" }));
    set(&mut world, "fabric", json!("cotton-suiting"));
    run(&mut world, 0.5);
    assert!(measures(&world).min.y > 0.1);

    let (hash, frames) = (world.hash(), world.frame());
    let link = scene::link::encode(&world.replay()).unwrap();
    let mut again = World::new(scene::read(&scene::link::decode(&link).unwrap()).unwrap().scene).unwrap();
    (0..frames).for_each(|_| again.step());
    assert_eq!(again.hash(), hash);
    world.seek(frames - 50);
    while world.frame() < frames {
        world.step();
    }
    assert_eq!(world.hash(), hash);
}

#[test]
fn a_blade_leaves_a_mesh_whole_and_says_so() {
    let mut world = world(json!({ "objects": [cloth(&square(4, 1.0), json!({}))] }));
    let cut = json!({ "do": "cut", "blade": [[0.1, -9, -9], [0.1, -9, 9], [0.1, 9, 0]] });
    let named = scene::read_command(&with(cut.clone(), json!({ "object": "sheet" })).to_string()).unwrap();
    assert!(world.apply(named).unwrap_err().to_string().contains("cannot be cut"));
    assert_eq!(world.report().notices, [""; 0]);
    apply(&mut world, cut);
    assert!(world.report().notices[0].contains("neither cut nor torn"));
    assert_eq!(measures(&world).pieces.len(), 1);
}
