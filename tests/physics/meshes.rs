//! Cloth against triangle meshes, and meshes as bodies. Crossings are counted by exact predicates.

use std::f64::consts::{PI, TAU};

use glam::{DQuat, DVec3};
use pliant::scene::{self, library};
use pliant::world::World;
use serde_json::{Value, json};

use crate::bodies::solid;
use crate::crossings::passes_through;
use crate::support::*;

fn mesh(vertices: impl Into<Value>, triangles: impl Into<Value>, changes: Value) -> Value {
    with(json!({ "type": "mesh", "vertices": vertices.into(), "triangles": triangles.into() }), changes)
}

/// An open square of this half side, in the plane y = 0.
fn square(half: f64, changes: Value) -> Value {
    let corners = json!([[-half, 0, -half], [half, 0, -half], [half, 0, half], [-half, 0, half]]);
    mesh(corners, json!([[0, 2, 1], [0, 3, 2]]), changes)
}

/// A profile of radii and heights, turned about the y axis.
fn turned(profile: &[[f64; 2]], sides: usize, changes: Value) -> Value {
    let angles = || (0..sides).map(|side| (TAU * side as f64 / sides as f64).sin_cos());
    let vertices: Vec<_> =
        profile.iter().flat_map(|[r, y]| angles().map(move |(s, c)| json!([r * c, y, r * s]))).collect();
    let quad = |a: usize| {
        let b = a - a % sides + (a + 1) % sides;
        [json!([a, a + sides, b]), json!([b, a + sides, b + sides])]
    };
    mesh(vertices, (0..sides * (profile.len() - 1)).flat_map(quad).collect::<Vec<_>>(), changes)
}

fn torus(ring: f64, tube: f64, changes: Value) -> Value {
    let round = |step: u32| (TAU * f64::from(step % 48) / 48.0).sin_cos();
    turned(&(0..=48).map(round).map(|(s, c)| [ring + tube * c, tube * s]).collect::<Vec<_>>(), 64, changes)
}

fn cube(changes: Value) -> Value {
    let r = 0.1 * 2.0_f64.sqrt();
    turned(&[[0.0, -0.1], [r, -0.1], [r, 0.1], [0.0, 0.1]], 4, changes)
}

/// Edges of the cloth through triangles of the mesh, and edges of the mesh through triangles of the cloth.
fn crossings(world: &World) -> usize {
    let mesh = world
        .scene()
        .objects
        .iter()
        .find_map(|it| if let scene::Object::Mesh(it) = it { Some(it) } else { None });
    let (mesh, cloth) = (mesh.unwrap(), world.cloths().next().unwrap());
    let report = solid(world, &mesh.name);
    let [x, y, z] = report.rotation.to_array().map(f64::to_radians);
    let turn = DQuat::from_rotation_z(z) * DQuat::from_rotation_y(y) * DQuat::from_rotation_x(x);
    let place =
        |vertex: u32| report.position + turn * DVec3::from(mesh.vertices[vertex as usize]) * mesh.scale;
    let boxed = |[a, b, c]: [DVec3; 3]| ([a, b, c], a.min(b).min(c), a.max(b).max(c));
    let rigid: Vec<_> = mesh.triangles.iter().map(|triangle| boxed(triangle.map(place))).collect();
    let pierces =
        |[a, b, c]: [DVec3; 3], other| [[a, b], [b, c], [c, a]].iter().any(|&it| passes_through(it, other));
    let count = |(own, min, max): ([DVec3; 3], DVec3, DVec3)| {
        let near = rigid.iter().filter(|it| it.1.cmple(max).all() && min.cmple(it.2).all());
        near.filter(|it| pierces(own, it.0) || pierces(it.0, own)).count()
    };
    cloth.triangles().iter().map(|it| count(boxed(it.map(|vertex| cloth.positions()[vertex as usize])))).sum()
}

#[track_caller]
fn run_uncrossed(world: &mut World, frames: u32) {
    for frame in 0..frames {
        world.step();
        assert_eq!(crossings(world), 0, "in frame {frame}");
    }
}

#[test]
fn cloth_never_crosses_the_knot_and_comes_to_rest_on_it() {
    let mut world = World::new(scene::read(library::text("mesh").unwrap()).unwrap().scene).unwrap();
    run_uncrossed(&mut world, 90);
    run(&mut world, 3.0);
    let cloth = world.measures("cloth").unwrap();
    assert!(cloth.max.y > 0.45 && cloth.energy.kinetic / cloth.mass < 0.5 * 0.05 * 0.05, "{cloth:?}");
    assert_eq!(crossings(&world), 0);
}

#[test]
fn an_open_sheet_of_triangles_stops_cloth_at_a_hundred_metres_a_second_from_either_side() {
    for side in [1.0, -1.0] {
        let cloth = sheet(json!({ "origin": [0, 5.0 * side, 0], "resolution": [6, 6] }));
        let world = after(
            0.3,
            json!({ "gravity": [0, -1000.0 * side, 0], "objects": [cloth, square(3.0, json!({}))] }),
        );
        assert!(positions(&world).iter().all(|point| (0.0..1e-3).contains(&(point.y * side))));
    }
}

#[test]
fn a_spike_does_not_poke_between_the_vertices_of_coarse_cloth() {
    for offset in [0.0, 0.013, 0.031] {
        let spike = turned(
            &[[0.0, 0.0], [0.03, 0.0], [0.0, 0.8]],
            5,
            json!({ "position": [0.5 + offset, 0, 0.49], "friction": 2 }),
        );
        let mut world =
            world(json!({ "objects": [sheet(json!({ "origin": [0, 0.85, 0], "damping": 2 })), spike] }));
        run_uncrossed(&mut world, 45);
        assert!(measures(&world).max.y > 0.8);
    }
}

#[test]
fn cloth_hangs_over_the_rim_of_an_open_blade() {
    let blade = square(0.7, json!({ "rotation": [90, 0, 0], "position": [0.5, 0.2, 0.51] }));
    let mut world = world(json!({ "objects": [sheet(json!({ "damping": 2 })), blade] }));
    run_uncrossed(&mut world, 60);
    assert!((0.9..0.95).contains(&measures(&world).max.y));
}

#[test]
fn cloth_falls_into_a_bowl_and_through_a_ring() {
    let small = sheet(json!({ "size": [0.2, 0.2], "origin": [-0.1, 0.6, -0.1], "resolution": [8, 8] }));
    let bowl = turned(&[[0.0, 0.0], [0.1, 0.02], [0.2, 0.1], [0.25, 0.3]], 9, json!({}));
    let mut caught = world(json!({ "objects": [small, bowl] }));
    run_uncrossed(&mut caught, 60);
    assert!(measures(&caught).min.y > 0.0 && measures(&caught).max.y < 0.1);

    let fallen = after(0.6, json!({ "objects": [small, torus(0.25, 0.08, json!({}))] }));
    assert_within("speed", -velocity(&fallen).y, 0.6 * G, 1e-3);
}

#[test]
fn cloth_slides_across_the_seams_of_a_slope_as_coulomb_says() {
    let vertices: Vec<_> = (0..41 * 41)
        .map(|it| json!([f64::from(it % 41) * 0.1 - 1.0, 0, f64::from(it / 41) * 0.1 - 1.0]))
        .collect();
    let cells = (0..40 * 41).filter(|it| it % 41 < 40);
    let triangles: Vec<_> =
        cells.flat_map(|a| [json!([a, a + 41, a + 1]), json!([a + 1, a + 41, a + 42])]).collect();
    let speed = |friction: f64| {
        let floor = mesh(vertices.clone(), triangles.clone(), json!({ "friction": friction }));
        let fabric = json!({ "friction": friction, "thickness": 0.001 });
        let cloth = sheet(json!({ "origin": [0, 0.0005, 0], "resolution": [8, 8], "fabric": fabric }));
        velocity(&after(1.0, json!({ "gravity": [4, -8, 0], "objects": [cloth, floor] }))).x
    };
    assert_within("speed", speed(0.3), 4.0 - 0.3 * 8.0, 0.01);
    assert!(speed(0.55).abs() < 1e-4);
}

#[test]
fn cloth_that_starts_inside_a_closed_mesh_is_eased_out() {
    let cloth = sheet(json!({ "size": [0.08, 0.08], "origin": [-0.04, 0.08, -0.04], "resolution": [5, 5] }));
    let world = after(1.0, json!({ "objects": [cloth, cube(json!({}))] }));
    assert!(positions(&world).iter().all(|point| (0.1..0.101).contains(&point.y)));
}

#[test]
fn a_rising_mesh_carries_cloth_at_its_own_speed() {
    let cloth = sheet(json!({ "resolution": [6, 6] }));
    let mut world = world(json!({ "objects": [cloth, square(2.0, json!({ "velocity": [0, 20, 0] }))] }));
    run_uncrossed(&mut world, 20);
    assert_within("speed", velocity(&world).y, 20.0, 1e-3);
}

#[test]
fn a_free_mesh_and_the_cloth_that_it_strikes_keep_their_momentum() {
    let thrown = cube(
        json!({ "position": [0.5, 1.3, 0.5], "rotation": [30, 10, 40], "density": 20, "velocity": [0, -2, 0] }),
    );
    let mut world = world(json!({ "gravity": [0, 0, 0], "objects": [sheet(json!({})), thrown] }));
    run_uncrossed(&mut world, 30);
    let (body, cloth) = (solid(&world, "mesh"), measures(&world).momentum.y);
    assert_within("mass", body.mass.unwrap(), 20.0 * 0.008, 1e-6);
    assert!(cloth < -0.05);
    assert_within("momentum", cloth + 0.16 * body.velocity.y, -0.32, 0.02);
}

#[test]
fn a_torus_has_the_mass_and_the_inertia_of_the_formula() {
    let (ring, tube, torque) = (0.3, 0.1, 2.0);
    let hinge = json!({ "axis": [0, 1, 0], "speed": 100, "max_torque": torque });
    let body = solid(
        &after(1.0, json!({ "objects": [torus(ring, tube, json!({ "density": 500, "hinge": hinge }))] })),
        "mesh",
    );
    let mass = 500.0 * 2.0 * PI * PI * ring * tube * tube;
    assert_within("mass", body.mass.unwrap(), mass, 0.01);
    assert_within("speed", body.spin.y, torque / (mass * (ring * ring + 0.75 * tube * tube)), 0.01);
}

#[test]
fn a_free_mesh_comes_to_rest_on_a_face() {
    let dropped = cube(json!({ "position": [0, 0.3, 0], "rotation": [10, 0, 5], "density": 500 }));
    let body = solid(&after(2.0, json!({ "objects": [dropped, { "type": "plane" }] })), "mesh");
    assert_within("height", body.position.y, 0.1, 0.01);
}

#[test]
fn capsules_hold_all_of_a_ring_and_leave_its_hole_open() {
    let ring = torus(0.3, 0.05, json!({ "collider": "capsules", "capsules": 16 }));
    let stage = world(json!({ "objects": [ring] })).stage();
    let mesh = stage.solids[0].mesh.as_ref().unwrap();
    let outside = |point: glam::Vec3| {
        let from = |&([a, b], radius): &([[f32; 3]; 2], f32)| {
            let (offset, span) = (point - glam::Vec3::from(a), glam::Vec3::from(b) - glam::Vec3::from(a));
            offset.distance(span * (offset.dot(span) / (span.length_squared() + 1e-20)).clamp(0.0, 1.0))
                - radius
        };
        mesh.capsules.iter().map(from).fold(f32::INFINITY, f32::min)
    };
    assert!(mesh.capsules.len() <= 16 && mesh.positions.iter().all(|&point| outside(point.into()) < 1e-6));
    assert!(outside(glam::Vec3::ZERO) > 0.22);

    let cloth = sheet(json!({ "origin": [-0.5, 0.1, -0.5], "damping": 3 }));
    let mut draped = world(json!({ "objects": [cloth, ring] }));
    run_uncrossed(&mut draped, 20);
    assert!((0.05..0.1).contains(&measures(&draped).max.y));
}

#[test]
fn seeking_back_over_a_mesh_gives_the_same_hash() {
    let cloth = sheet(json!({ "origin": [-0.5, 0.2, -0.5] }));
    let mut world = world(json!({ "objects": [cloth, cube(json!({ "rotation": [30, 0, 40] }))] }));
    world.keep_snapshots(1 << 24);
    run(&mut world, 1.5);
    let hash = world.hash();
    world.seek(70);
    while world.frame() < 90 {
        world.step();
    }
    assert_eq!(world.hash(), hash);
}
