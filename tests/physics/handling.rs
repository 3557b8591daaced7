//! Picking, hands and pins.

use glam::DVec3;
use pliant::world::World;
use serde_json::json;

use crate::support::*;

#[test]
fn a_ray_picks_the_nearest_vertex_of_the_first_cloth_unless_a_solid_hides_it() {
    let lower = sheet(json!({ "name": "lower", "origin": [0, 0, 0] }));
    let ball = json!({ "type": "sphere", "position": [0.8, 2, 0.8], "radius": 0.1 });
    let world = world(json!({ "objects": [lower, sheet(json!({ "resolution": [11, 11] })), ball] }));
    let down = |x, z, tolerance| world.pick(DVec3::new(x, 3.0, z), DVec3::NEG_Y, tolerance);
    let pick = down(0.32, 0.48, 0.0).unwrap();
    assert!(pick.object == "sheet" && pick.point.distance(DVec3::new(0.3, 1.0, 0.5)) < 1e-9);
    assert_eq!(world.pick(DVec3::new(0.3, -1.0, 0.5), DVec3::Y, 0.0).unwrap().object, "lower");
    assert_eq!(down(0.8, 0.8, 0.0), None);
    assert_eq!(down(-0.02, 0.5, 0.0), None);
    assert!(down(-0.02, 0.5, 0.02).is_some());
    assert_eq!(world.pick(DVec3::Y, DVec3::ZERO, 0.1), None);
}

#[test]
fn a_hand_lifts_cloth_off_the_floor_to_its_target_and_drops_it() {
    for changes in [json!({}), json!({ "model": "springs" })] {
        let floor = json!({ "type": "plane", "point": [0, 0.999, 0] });
        let mut world = world(json!({ "objects": [with(sheet(json!({ "damping": 2 })), changes), floor] }));
        apply(&mut world, json!({ "do": "grab", "object": "sheet", "point": [0, 1, 0] }));
        apply(&mut world, json!({ "do": "drag", "point": [0.5, 3, 0.5] }));
        run(&mut world, 4.0);
        assert!(positions(&world)[0].distance(DVec3::new(0.5, 3.0, 0.5)) < 0.03, "{}", positions(&world)[0]);
        assert!(measures(&world).min.y > 1.3);
        apply(&mut world, json!({ "do": "release" }));
        run(&mut world, 2.5);
        assert!(measures(&world).centre.y < 1.2);
    }
}

#[test]
fn a_pin_holds_where_it_was_put_moves_with_a_hand_and_lets_go() {
    let mut world = after(0.2, json!({ "objects": [sheet(json!({ "damping": 3 }))] }));
    let corner = positions(&world)[0];
    apply(&mut world, json!({ "do": "pin", "object": "sheet", "point": corner }));
    run(&mut world, 1.0);
    assert_eq!(positions(&world)[0], corner);

    apply(&mut world, json!({ "do": "grab", "object": "sheet", "point": corner }));
    apply(&mut world, json!({ "do": "drag", "point": [1, 1, 1] }));
    run(&mut world, 1.0);
    apply(&mut world, json!({ "do": "release" }));
    run(&mut world, 1.0);
    assert!(positions(&world)[0].distance(DVec3::ONE) < 0.02);

    apply(&mut world, json!({ "do": "unpin", "object": "sheet", "point": [1, 1, 1] }));
    run(&mut world, 1.0);
    assert!(measures(&world).max.y < 0.0);
}

#[test]
fn a_shared_scene_has_the_user_s_settings_and_pins_however_often_it_is_passed_on() {
    let mut world = after(0.1, json!({ "objects": [sheet(json!({ "pins": two_corners() }))] }));
    let far_corner = positions(&world)[255];
    apply(&mut world, json!({ "do": "pin", "object": "sheet", "point": far_corner }));
    apply(&mut world, json!({ "do": "unpin", "object": "sheet", "point": [0, 1, 0] }));
    set(&mut world, "fabric.areal_density", json!(0.4));
    for frames in [0, 2, 0, 1] {
        world = World::new(world.scene_with_pins()).unwrap();
        (0..frames).for_each(|_| world.step());
    }
    let pinned = world.cloth("sheet").unwrap().pinned();
    assert_eq!((0..256).filter(|&vertex| pinned[vertex]).collect::<Vec<_>>(), [240, 255]);
    assert_eq!(world.scene().events.len(), 2);
    assert_within("mass", measures(&world).mass, 0.4, 1e-12);
}

#[test]
fn a_pin_box_that_holds_nothing_is_reported() {
    let world = world(
        json!({ "objects": [sheet(json!({ "pins": [pin_at(0.0, 1.0, 0.0), pin_at(0.03, 1.0, 0.0)] }))] }),
    );
    assert!(world.report().notices.iter().any(|notice| notice.contains("pins[1] holds nothing")));
}
