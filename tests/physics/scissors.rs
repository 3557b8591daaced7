//! The scissors: how they move, what they push, and what they cut.

use glam::DVec3;
use pliant::world::World;
use serde_json::{Value, json};

use crate::layers::built_in;
use crate::support::*;

/// A square metre from the origin along x and y, at rest without gravity.
fn afloat(changes: Value) -> World {
    let cloth = sheet(
        json!({ "origin": [0, 0, 0], "warp": [1, 0, 0], "weft": [0, 1, 0], "resolution": [21, 21], "damping": 2 }),
    );
    world(json!({ "gravity": [0, 0, 0], "objects": [with(cloth, changes)] }))
}

fn steer(world: &mut World, pose: Value) {
    apply(world, with(json!({ "do": "scissors" }), pose));
}

/// The length of the edges that one triangle alone has, less the sheet's own outline, and halved: a cut has two lips.
fn cut_length(world: &World) -> f64 {
    let cloth = &world.stage().cloths[0];
    let sides = cloth.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let sides: std::collections::BTreeSet<_> = sides.collect();
    let open = sides.iter().filter(|&&[a, b]| !sides.contains(&[b, a]));
    let length = |ends: &[u32; 2]| {
        let [a, b] = ends.map(|end| glam::Vec2::from(cloth.rest[end as usize]).as_dvec2());
        a.distance(b)
    };
    open.map(length).sum::<f64>() / 2.0 - f64::from(cloth.size[0] + cloth.size[1])
}

/// The areas at rest of the connected pieces, smallest first.
fn pieces(world: &World) -> Vec<f64> {
    let mut areas: Vec<_> = measures(world).pieces.iter().map(|piece| piece.area).collect();
    areas.sort_by(f64::total_cmp);
    areas
}

fn top_speed(world: &World) -> f64 {
    world.cloth("sheet").unwrap().velocities().iter().map(|it| it.length()).fold(0.0, f64::max)
}

#[test]
fn scissors_reach_a_pose_at_a_bounded_speed_and_are_part_of_the_state() {
    let mut world = world(json!({}));
    let bare = world.hash();
    steer(&mut world, json!({ "point": [0, 1, 0] }));
    assert_ne!(world.hash(), bare);
    assert_eq!((world.stage().solids.len(), world.pose().solids.len()), (5, 5));
    steer(&mut world, json!({ "point": [3, 1, 0], "heading": [0, 0, -2], "up": [0, 1, 1], "opening": 0.25 }));
    run(&mut world, 0.5);
    // The manual says nine of their lengths a second. Turning swings the throat about the screw.
    assert_within("distance", world.scissors().unwrap().point.x, 0.5 * 9.0 * 0.3, 0.03);
    run(&mut world, 1.0);
    let it = world.scissors().unwrap();
    assert!(it.point.distance(DVec3::new(3.0, 1.0, 0.0)) < 1e-9 && it.opening == 0.25);
    assert!(it.heading.distance(-DVec3::Z) < 1e-9 && it.up.distance(DVec3::Y) < 1e-9);
    apply(&mut world, json!({ "do": "stow" }));
    assert_eq!((world.scissors(), world.stage().solids.len()), (None, 0));
}

#[test]
fn putting_scissors_through_cloth_and_taking_them_out_disturbs_nothing() {
    let poses =
        [([1, 0, 0], [0, 0, 1]), ([0, 0, 1], [0, 1, 0]), ([1, 0, 0], [0, 1, 0]), ([1, 1, 1], [0, 0, 1])];
    let mut world = afloat(json!({}));
    for ((heading, up), opening) in poses.into_iter().flat_map(|pose| [(pose, 0), (pose, 1)]) {
        let point = [0.51, 0.48, 0.0];
        steer(
            &mut world,
            json!({ "point": point, "heading": heading, "up": up, "opening": opening, "jump": true }),
        );
        run(&mut world, 0.1);
        assert!(top_speed(&world) < 0.001, "{heading:?} {up:?} {opening}: {} m/s", top_speed(&world));
    }
    apply(&mut world, json!({ "do": "stow" }));
    run(&mut world, 0.1);
    assert!(top_speed(&world) < 0.001 && cut_length(&world).abs() < 1e-5);
}

#[test]
fn scissors_that_do_not_close_push_cloth_ahead_of_them_and_cut_nothing() {
    for opening in [0, 1] {
        let mut world = afloat(json!({ "size": [0.3, 0.3], "resolution": [11, 11], "damping": 20 }));
        steer(&mut world, json!({ "point": [0.1, 0.15, -0.1], "up": [0, 1, 0], "opening": opening }));
        for frame in 1..=30 {
            steer(&mut world, json!({ "point": [0.1, 0.15, -0.1 + 0.005 * f64::from(frame)] }));
            world.step();
        }
        let furthest = positions(&world).iter().map(|it| it.z).fold(0.0, f64::max);
        assert!(furthest > 0.045, "{furthest} m");
        assert!(cut_length(&world).abs() < 1e-5);
    }
}

/// A cut ends on an edge of the mesh, so it may fall short by a cell at each end.
#[test]
fn closing_blades_cut_from_the_throat_to_the_points_and_only_what_is_between_them() {
    for (height, expected) in [(0.0, 0.46 * 0.6), (0.15, 0.0)] {
        let mut world = afloat(json!({ "resolution": [41, 41] }));
        steer(&mut world, json!({ "point": [0.31, 0.51, height], "size": 0.6 }));
        run(&mut world, 0.05);
        assert!(cut_length(&world).abs() < 1e-5);
        steer(&mut world, json!({ "opening": 0 }));
        run(&mut world, 0.2);
        let length = cut_length(&world);
        assert!(length < expected + 1e-3 && length > expected - 0.05, "{length} m");
    }
}

#[test]
fn snipping_round_a_circle_cuts_out_its_area_in_one_clean_line() {
    const RADIUS: f64 = 0.3;
    let at = |step: u32| {
        let (sin, cos) = (f64::from(step) * 5_f64.to_radians()).sin_cos();
        [0.503 + RADIUS * cos, 0.507 + RADIUS * sin, 0.0]
    };
    let frame = [[-1, -1, 2, 0], [-1, 1, 2, 2], [-1, -1, 0, 2], [1, -1, 2, 2]]
        .map(|[left, bottom, right, top]| json!({ "min": [left, bottom, -1], "max": [right, top, 1] }));
    let mut world = afloat(json!({ "resolution": [31, 31], "pins": frame }));
    steer(&mut world, json!({ "point": at(0), "heading": [0, 1, 0], "up": [1, 0, 1] }));
    (1..=73).for_each(|step| apply(&mut world, json!({ "do": "snip", "point": at(step) })));
    run(&mut world, 2.5);
    let areas = pieces(&world);
    assert_eq!(areas.len(), 2);
    assert_within("the disc", areas[0], std::f64::consts::PI * RADIUS * RADIUS, 0.02);
    assert_within("the cut", cut_length(&world), std::f64::consts::TAU * RADIUS, 0.03);
}

#[test]
fn snipping_finds_cloth_that_is_off_the_route() {
    let mut world = afloat(json!({}));
    steer(&mut world, json!({ "point": [-0.15, 0.31, 0.05] }));
    apply(&mut world, json!({ "do": "snip", "point": [1.15, 0.31, 0.05] }));
    run(&mut world, 2.0);
    assert_eq!(pieces(&world).len(), 2);
    assert_within("the strip", pieces(&world)[0], 0.31, 0.02);
}

#[test]
fn the_scissors_scene_cuts_a_piece_off_with_no_crossing_in_any_frame() {
    let world = built_in("scissors", 330);
    assert_eq!(pieces(&world).len(), 2);
    assert!(measures(&world).min.y < 0.19, "the piece has not fallen to the floor");
}
