//! The `mesh` object in a scene's text.

use pliant::scene::{self, link};
use serde_json::{Value, json};

fn text(changes: Value) -> String {
    let mut mesh =
        json!({ "type": "mesh", "vertices": [[0, 0, 0], [1, 0, 0], [0, 1.5, 0]], "triangles": [[0, 1, 2]] });
    mesh.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    json!({ "objects": [mesh] }).to_string()
}

#[test]
fn a_link_carries_a_mesh() {
    let scene = scene::read(&text(json!({ "collider": "capsules" }))).unwrap().scene;
    assert_eq!(scene::read(&link::decode(&link::encode(&scene).unwrap()).unwrap()).unwrap().scene, scene);
}

#[test]
fn a_bad_mesh_is_refused_with_its_place_and_cause() {
    for (changes, place, cause) in [
        (json!({ "triangles": [[0, 1, 2], [1, 2, 3]] }), "objects[0].triangles[1] ", "count from 0"),
        (json!({ "triangles": [[0, 1, -1]] }), "objects[0].triangles[0][2] ", "from 0 to"),
        (json!({ "triangles": [0, 1, 2] }), "objects[0].triangles[0] ", "brackets of their own"),
        (json!({ "triangles": [[0, 1, 1]] }), "objects[0] ", "with an area"),
        (json!({ "vertices": [[0, 0, 0], [1, 0, 0], [0, 1e10, 0]] }), "objects[0].vertices[2][1] ", "1e10"),
        (json!({ "scale": 1e4 }), "objects[0].scale ", "15000 m long"),
        (json!({ "file": "model.obj" }), "objects[0].file ", "only the command line"),
        (json!({ "triangles": vec![[0, 1, 2]; 200_001] }), "objects[0].triangles ", "the limit is 200000"),
    ] {
        let error = scene::read(&text(changes)).unwrap_err();
        assert!(error.place.starts_with(place) && error.cause.contains(cause), "{error}");
    }
}

#[test]
fn no_command_changes_a_meshs_triangles_or_names_a_file() {
    let mut scene = scene::read(&text(json!({}))).unwrap().scene;
    for (key, value) in [("triangles", json!([[7, 8, 9]])), ("file", json!("a.obj")), ("scale", json!(2))] {
        assert!(scene.set(Some("mesh"), key, &value).unwrap_err().cause.contains("cannot change"));
    }
    assert_eq!(scene.set(Some("mesh"), "collider", &json!("capsules")), Ok(()));
}
