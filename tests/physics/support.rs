//! Building and running small scenes.

use glam::DVec3;
use pliant::cloth::Measures;
use pliant::scene;
use pliant::world::World;
use serde_json::{Value, json};

pub const G: f64 = 9.81;
/// The default fabric's areal density and stretch stiffness.
pub const DENSITY: f64 = 0.15;
pub const STRETCH: f64 = 2000.0;

/// `base`, with the keys of `changes` added or replaced.
pub fn with(mut base: Value, changes: Value) -> Value {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    base
}

/// A level square metre named "sheet", 1 m up, in a vacuum.
pub fn sheet(changes: Value) -> Value {
    with(
        json!({ "type": "cloth", "name": "sheet", "origin": [0, 1, 0], "resolution": [16, 16], "air_drag": 0 }),
        changes,
    )
}

/// The same, hanging from its top row.
pub fn curtain(changes: Value) -> Value {
    with(
        sheet(json!({ "warp": [0, -1, 0], "pins": [{ "min": [-9, 0.9999, -9], "max": [9, 9, 9] }] })),
        changes,
    )
}

pub fn pin_at(x: f64, y: f64, z: f64) -> Value {
    json!({ "min": [x - 1e-4, y - 1e-4, z - 1e-4], "max": [x + 1e-4, y + 1e-4, z + 1e-4] })
}

pub fn two_corners() -> Value {
    json!([pin_at(0.0, 1.0, 0.0), pin_at(1.0, 1.0, 0.0)])
}

pub fn world(scene: Value) -> World {
    World::new(scene::read(&scene.to_string()).unwrap().scene).unwrap()
}

pub fn run(world: &mut World, seconds: f64) {
    (0..(seconds * 60.0).round() as u32).for_each(|_| world.step());
}

pub fn after(seconds: f64, scene: Value) -> World {
    let mut world = world(scene);
    run(&mut world, seconds);
    world
}

pub fn apply(world: &mut World, command: Value) {
    world.apply(scene::read_command(&command.to_string()).unwrap()).unwrap();
}

pub fn set(world: &mut World, key: &str, value: Value) {
    apply(world, json!({ "do": "set", "object": "sheet", "key": key, "value": value }));
}

pub fn measures(world: &World) -> Measures {
    world.measures("sheet").unwrap()
}

pub fn positions(world: &World) -> &[DVec3] {
    world.cloth("sheet").unwrap().positions()
}

pub fn velocity(world: &World) -> DVec3 {
    let measures = measures(world);
    measures.momentum / measures.mass
}

/// Prints the comparison, which `--nocapture` shows, and checks it.
#[track_caller]
pub fn assert_within(what: &str, found: f64, expected: f64, tolerance: f64) {
    let error = found / expected - 1.0;
    println!("{what}: {found:.6} against {expected:.6}, {:+.2} %", 100.0 * error);
    assert!(error.abs() <= tolerance, "{what}: {found} is not within {} % of {expected}", 100.0 * tolerance);
}
