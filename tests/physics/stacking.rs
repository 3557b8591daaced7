//! Contact between solids.

use std::f64::consts::PI;

use glam::DVec3;
use serde_json::{Value, json};

use crate::bodies::*;
use crate::support::*;

fn cube(name: &str, position: [f64; 3], changes: Value) -> Value {
    with(
        json!({ "type": "box", "name": name, "size": [0.1, 0.1, 0.1], "position": position, "density": 600 }),
        changes,
    )
}

/// A slope is a level floor under tilted gravity. The floor is a plane, and then a box.
fn on_slopes(degrees: f64, body: Value) -> [Value; 2] {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let table = json!({ "type": "box", "size": [40, 1, 40], "position": [0, -0.5, 0] });
    [json!({ "type": "plane" }), table]
        .map(|floor| json!({ "gravity": [G * sin, -G * cos, 0], "objects": [floor, body] }))
}

#[test]
fn eight_stacked_boxes_stand_for_a_minute_and_sink_by_under_a_hundredth() {
    for (shift, twist) in [(0.0, 0.0), (0.008, 11.0)] {
        let cubes = (0..8).map(|i| {
            let position = [shift * f64::from(i % 3), 0.05 + 0.1 * f64::from(i), -shift * f64::from(i % 2)];
            cube(&format!("{i}"), position, json!({ "rotation": [0, twist * f64::from(i), 0] }))
        });
        let objects: Vec<_> = cubes.chain([json!({ "type": "plane" })]).collect();
        let top = solid(&after(60.0, json!({ "objects": objects })), "7");
        let moved = top.position - DVec3::new(shift, 0.75, -shift);
        println!("the top box moved by {moved} m");
        assert!(moved.y < 0.0 && moved.y > -0.001 && moved.length() < 0.003, "{top:?}");
        assert!(top.velocity.length() < 1e-6, "{top:?}");
    }
}

#[test]
fn a_box_holds_on_a_slope_below_its_friction_angle_without_creep() {
    for scene in on_slopes(
        0.5_f64.atan().to_degrees() - 0.5,
        cube("it", [0.0, 0.05, 0.0], json!({ "rotation": [0, 25, 0] })),
    ) {
        let mut world = after(1.0, scene);
        let settled = solid(&world, "it").position;
        run(&mut world, 10.0);
        let crept = solid(&world, "it").position.distance(settled);
        println!("it settled {} m down the slope, and then crept {crept} m", settled.x);
        assert!(settled.x < 1e-3 && crept < 1e-9);
    }
}

#[test]
fn a_box_slides_down_a_steeper_slope_at_coulomb_s_rate() {
    let (sin, cos) = 30.0_f64.to_radians().sin_cos();
    for scene in on_slopes(30.0, cube("it", [0.0, 0.05, 0.0], json!({ "rotation": [0, 25, 0] }))) {
        let velocity = solid(&after(2.0, scene), "it").velocity;
        assert_within("speed", velocity.x, 2.0 * G * (sin - 0.5 * cos), 0.005);
        assert!(velocity.z.abs() < 1e-3);
    }
}

#[test]
fn a_tall_box_topples_once_its_weight_passes_its_edge() {
    let post = cube("it", [0.0, 0.2, 0.0], json!({ "size": [0.1, 0.4, 0.1] }));
    for (margin, stands) in [(-1.0, true), (0.5, false)] {
        for scene in on_slopes(0.25_f64.atan().to_degrees() + margin, post.clone()) {
            assert_eq!(solid(&after(3.0, scene), "it").position.y > 0.19, stands);
        }
    }
}

#[test]
fn a_ball_and_a_rod_roll_down_a_slope_as_their_inertia_says() {
    let ball =
        json!({ "type": "sphere", "name": "it", "radius": 0.05, "position": [0, 0.05, 0], "density": 900 });
    let rod = json!({ "type": "capsule", "name": "it", "from": [0, 0.05, -0.2], "to": [0, 0.05, 0.2], "density": 900 });
    // The rod's tube has six times the volume of its two ends.
    for (body, gyration) in [(ball, 0.4), (rod, (6.0 * 0.5 + 0.4) / 7.0)] {
        for scene in on_slopes(20.0, body) {
            let it = solid(&after(2.0, scene), "it");
            assert_within(
                "speed",
                it.velocity.x,
                2.0 * G * 20.0_f64.to_radians().sin() / (1.0 + gyration),
                0.002,
            );
            assert_within("spin", -it.spin.z * 0.05, it.velocity.x, 0.002);
        }
    }
}

#[test]
fn a_skidding_ball_ends_up_rolling_at_five_sevenths_of_its_speed() {
    let ball = json!({ "type": "sphere", "position": [0, 0.2, 0], "density": 900, "velocity": [2, 0, 0] });
    let world = after(5.0, json!({ "objects": [{ "type": "plane" }, ball] }));
    assert_within("speed", solid(&world, "sphere").velocity.x, 2.0 * 5.0 / 7.0, 0.001);
}

#[test]
fn friction_slows_a_spinning_box_by_the_mean_radius_of_its_base() {
    let objects = json!([{ "type": "plane" }, cube("it", [0.0, 0.05, 0.0], json!({ "spin": [0, 30, 0] }))]);
    let radius = 0.1 * (2.0_f64.sqrt() + 1.0_f64.asinh()) / 6.0;
    let lost = 30.0 - solid(&after(0.2, json!({ "objects": objects })), "it").spin.y;
    assert_within("spin lost", lost, 0.2 * 0.5 * G * radius / (0.01 / 6.0), 0.01);
}

#[test]
fn a_glancing_collision_keeps_momentum_for_every_pair_of_shapes() {
    let shapes = |x: f64, y: f64| {
        [
            json!({ "type": "sphere", "position": [x, y, 0], "radius": 0.1 }),
            json!({ "type": "box", "position": [x, y, 0], "size": [0.2, 0.15, 0.3], "rotation": [20, 30 + 40 * x as i32, 10] }),
            json!({ "type": "capsule", "from": [x, y - 0.1, 0.1 * x - 0.1], "to": [x, y + 0.1, 0.1] }),
        ]
    };
    for first in shapes(-1.0, 0.03) {
        for second in shapes(0.0, 0.0) {
            let objects = [
                with(first.clone(), json!({ "name": "a", "density": 500, "velocity": [20, 0, 0] })),
                with(second, json!({ "name": "b", "density": 2000 })),
            ];
            let world = after(0.2, json!({ "gravity": [0, 0, 0], "objects": objects }));
            let [(a, m), (b, n)] =
                ["a", "b"].map(|name| solid(&world, name)).map(|it| (it.velocity, it.mass.unwrap()));
            assert!((a * m + b * n).distance(DVec3::X * 20.0 * m) < 1e-9 * m, "{objects:?}");
            assert!(b.x > 0.3 * 20.0 * m / (m + n), "{objects:?} missed");
            assert!(m * a.length_squared() + n * b.length_squared() < m * 400.0);
        }
    }
}

#[test]
fn a_tumbled_heap_comes_to_rest_above_the_floor() {
    let bodies = (0..24).map(|i| {
        let (k, name) = (f64::from(i), format!("{i}"));
        let position = [0.06 * (2.4 * k).cos(), 0.2 + 0.2 * k, 0.06 * (2.4 * k).sin()];
        let size = [0.05 + 0.02 * f64::from(i % 5), 0.1, 0.04 + 0.03 * f64::from(i % 3)];
        let changes = json!({ "size": size, "rotation": [37.0 * k, 71.0 * k, 13.0 * k], "density": 200 + 900 * (i % 4) });
        cube(&name, position, changes)
    });
    let world =
        after(6.0, json!({ "objects": bodies.chain([json!({ "type": "plane" })]).collect::<Vec<_>>() }));
    assert!(world.bounds()[0].y > -1e-3 && world.report().unconverged_frames == 0, "{:?}", world.bounds());
    for it in (0..24).map(|i| solid(&world, &format!("{i}"))) {
        assert!(it.velocity.length() < 1e-4 && it.position.length() < 3.0, "{it:?}");
    }
}

#[test]
fn a_motor_turns_in_its_bearing_and_stalls_against_a_stop() {
    let hinge = json!({ "point": [0, 0, 0], "speed": 3, "max_torque": 2 });
    let objects = json!([
        { "type": "capsule", "name": "shaft", "from": [0, -1, 0], "to": [0, 1, 0], "radius": 0.02 },
        { "type": "box", "name": "arm", "size": [0.5, 0.04, 0.04], "position": [0.24, 0, 0], "hinge": hinge },
        { "type": "sphere", "name": "stop", "position": [-0.4, 0, 0.07], "radius": 0.05 },
    ]);
    let arm = solid(&after(2.0, json!({ "objects": objects })), "arm").hinge.unwrap();
    assert_within("angle", arm.angle, PI, 1e-3);
    assert_within("torque", arm.torque, 2.0, 1e-9);
    assert!(arm.speed.abs() < 1e-6);
}

#[test]
fn a_hand_takes_the_point_of_a_box_under_a_ray_and_hangs_the_box_from_it() {
    let mut world =
        after(0.1, json!({ "objects": [{ "type": "plane" }, cube("it", [0.0, 0.05, 0.0], json!({}))] }));
    assert_eq!(world.pick(DVec3::new(0.06, 1.0, 0.0), -DVec3::Y, 0.01), None);
    let pick = world.pick(DVec3::new(1.0, 0.08, 0.04), -DVec3::X, 0.01).unwrap();
    assert!(pick.solid && pick.object == "it" && pick.point.distance(DVec3::new(0.05, 0.08, 0.04)) < 1e-6);
    apply(&mut world, json!({ "do": "grab", "object": "it", "point": pick.point }));
    apply(&mut world, json!({ "do": "drag", "point": [1, 1, 0] }));
    run(&mut world, 6.0);
    let below = DVec3::new(1.0, 1.0 - 0.005_f64.sqrt(), 0.0);
    assert!(solid(&world, "it").position.distance(below) < 1e-3, "{:?}", solid(&world, "it"));
    apply(&mut world, json!({ "do": "release" }));
    run(&mut world, 3.0);
    assert_within("height", solid(&world, "it").position.y, 0.05, 1e-3);

    let (frame, hash) = (world.frame(), world.hash());
    world.keep_snapshots(1 << 20);
    for target in [0, frame, frame - 170, frame] {
        world.seek(target);
        while world.is_seeking() {
            world.substep();
        }
        assert_eq!(world.hash() == hash, target == frame);
    }
}
