//! Using what a parser has accepted.

use std::sync::LazyLock;

use pliant::scene::{self, Object, Scene};
use pliant::world::{Dressing, World};
use serde_json::{Value, json};

use crate::soundness::{assert_meshes, assert_state};

/// Substeps are counted, since a changed number may rightly ask for millions in a frame.
const SUBSTEPS: usize = 30;

pub fn advance(world: &mut World) {
    assert_state(world);
    (0..SUBSTEPS).find(|_| world.substep() && world.frame() >= 2);
    assert_state(world);
    assert_meshes(world, &world.scene().view);
}

/// Garments are cut, sewn and placed, but not left to settle: the random scenes do that.
pub fn build(scene: Scene) -> bool {
    let has_garments = scene.objects.iter().any(|it| matches!(it, Object::Garment(_)));
    let Ok(dressing) = Dressing::new(scene) else { return false };
    if !has_garments {
        advance(&mut dressing.finish());
    }
    true
}

pub fn open(text: &str) -> bool {
    scene::read(text).is_ok_and(|loaded| build(loaded.scene))
}

pub fn open_objects(objects: Value) -> bool {
    open(&json!({ "objects": objects }).to_string())
}

/// The first object of the sample that has a packed rig and clip.
pub static FIGURE: LazyLock<Value> = LazyLock::new(|| {
    let mut body =
        serde_json::from_str::<Value>(include_str!("../samples/v1-body.json")).unwrap()["objects"][0].take();
    body["tetrahedra"] = 500.into();
    body
});

/// That body, with one key replaced.
pub fn open_figure(key: &str, text: &str) -> bool {
    let mut body = FIGURE.clone();
    body[key] = text.into();
    open_objects(json!([body]))
}
