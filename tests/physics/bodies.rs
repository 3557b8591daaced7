//! Helpers for tests of rigid bodies.

use pliant::world::{ObjectReport, SolidReport, World};
use serde_json::{Value, json};

use crate::support::apply;

pub fn solid(world: &World, name: &str) -> SolidReport {
    use ObjectReport::*;
    match world.report().objects.remove(name) {
        Some(Sphere(it) | Plane(it) | Box(it) | Capsule(it) | Compound(it) | Mesh(it)) => it,
        _ => panic!("{name} is no solid"),
    }
}

pub fn change(world: &mut World, object: &str, key: &str, value: Value) {
    apply(world, json!({ "do": "set", "object": object, "key": key, "value": value }));
}
