//! OBJ and glTF files, good and bad.
#![cfg(not(target_arch = "wasm32"))]

use base64::Engine;
use glam::DVec3;
use pliant::scene::import::{Imported, drape_over, read_mesh};
use pliant::scene::{self, Object, SceneError};
use serde_json::{Value, json};

const CORNER: &str = "v 0 0 0\nv 2 0 0\nv 0 3 0\nv 0 0 4\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Imported, SceneError> {
    read_mesh(name, bytes.as_ref(), &|path| {
        if path == "my data.bin" { Ok(buffer()) } else { Err("is absent".into()) }
    })
}

fn corners(mesh: &Imported) -> impl Iterator<Item = [DVec3; 3]> {
    mesh.triangles.iter().map(|triangle| triangle.map(|vertex| mesh.vertices[vertex as usize].into()))
}

/// The corner's four points, and then its twelve indices.
fn buffer() -> Vec<u8> {
    let points = [0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0, 4].map(|it: u8| f32::from(it).to_le_bytes());
    [points.as_flattened(), &[0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3]].concat()
}

fn gltf() -> Value {
    let data = base64::prelude::BASE64_STANDARD.encode(buffer());
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" },
            { "bufferView": 0, "byteOffset": 48, "componentType": 5121, "count": 12, "type": "SCALAR" },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 60 }],
        "buffers": [{ "byteLength": 60, "uri": format!("data:application/octet-stream;base64,{data}") }],
    })
}

fn changed(pointer: &str, value: Value) -> String {
    let mut file = gltf();
    *file.pointer_mut(pointer).unwrap() = value;
    file.to_string()
}

fn glb() -> Vec<u8> {
    let json = format!("{:1000}", changed("/buffers/0", json!({ "byteLength": 60 })));
    let word = |value: u32| value.to_le_bytes();
    [b"glTF", &word(2), &word(1088), &word(1000), b"JSON", json.as_bytes(), &word(60), b"BIN\0", &buffer()]
        .concat()
}

#[test]
fn every_form_of_one_model_gives_the_same_mesh() {
    let plain = read("a.obj", CORNER).unwrap();
    assert_eq!(corners(&plain).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum::<f64>(), 2.0 * 3.0 * 4.0 / 6.0);
    let exported = b"\xef\xbb\xbfv 0 0 0 1 0 0 1 # caf\xe9\r\nmtllib a.mtl\r\n\tv  2.0 0 0\r\nvt 0.5\r\nv 0 3e0 \\\r\n0\r\nf 1/1 3/1 2/1\r\n\
        g next\r\nv -0 0 4\r\nl 1 2\r\nusemtl\r\nf -4//1 -3//1 -1//1\r\nf 1 4 3\r\nf 2 3 4\r\nf 4 3 2";
    for (name, bytes) in [
        ("A.OBJ", exported.to_vec()),
        ("a.obj", CORNER.replace('\n', "\r").into()),
        ("a.gltf", format!("\u{feff}{:#}", gltf()).into()),
        ("a.gltf", changed("/buffers/0/uri", json!("my%20data.bin")).into()),
        ("a.glb", glb()),
    ] {
        assert_eq!(read(name, bytes).as_ref(), Ok(&plain), "{name}");
    }
}

#[test]
fn a_concave_face_keeps_its_area() {
    let ell = read("a.obj", "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6").unwrap();
    let areas: Vec<_> = corners(&ell).map(|[a, b, c]| (b - a).cross(c - a).z / 2.0).collect();
    assert!(areas.iter().all(|&area| area > 0.0) && areas.iter().sum::<f64>() == 3.0, "{areas:?}");
}

#[test]
fn nodes_scale_then_turn_then_shift_their_children() {
    let half = 0.5_f64.sqrt();
    let parent = json!({ "children": [1], "translation": [10, 0, 0], "rotation": [0, 0, half, half], "scale": [-2, 1, 1] });
    let child = json!({ "mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1] });
    let mesh = read("a.gltf", changed("/nodes", json!([parent, child, { "mesh": 0 }]))).unwrap();
    assert_eq!(mesh.vertices.len(), 4);
    for point in [[10.0, -2.0, 0.0], [10.0, -6.0, 0.0], [7.0, -2.0, 0.0], [10.0, -2.0, 4.0]] {
        assert!(mesh.vertices.iter().any(|&it| DVec3::from(it).distance(point.into()) < 1e-5), "{point:?}");
    }
    let volume: f64 = corners(&mesh).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
    assert!((volume - 8.0).abs() < 1e-4, "a mirrored node is still wound outwards: {volume}");
}

#[test]
fn a_skinned_mesh_follows_its_joint_and_not_its_node() {
    let mut file = gltf();
    let extra = base64::prelude::BASE64_STANDARD.encode([[255, 0, 0, 0]; 4].as_flattened());
    let mut push = |list: &str, item: Value| file[list].as_array_mut().unwrap().push(item);
    push("buffers", json!({ "byteLength": 16, "uri": format!("data:;base64,{extra}") }));
    push("bufferViews", json!({ "buffer": 1, "byteLength": 16 }));
    push("accessors", json!({ "componentType": 5121, "count": 4, "type": "VEC4" }));
    push(
        "accessors",
        json!({ "bufferView": 1, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4" }),
    );
    file["meshes"][0]["primitives"][0]["attributes"] =
        json!({ "POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3 });
    file["nodes"] = json!([{ "mesh": 0, "skin": 0, "translation": [9, 9, 9] }, { "translation": [0, 5, 0] }]);
    file["skins"] = json!([{ "joints": [1] }]);
    assert_eq!(read("a.gltf", file.to_string()).unwrap().vertices[0], [0.0, 5.0, 0.0]);
}

#[test]
fn a_bad_file_is_refused_with_its_place_and_cause() {
    let compressed =
        json!({ "asset": { "version": "2.0" }, "extensionsRequired": ["KHR_draco_mesh_compression"] });
    let cases: [(&str, Vec<u8>, &str); 14] = [
        ("a.obj", CORNER.replace("v 2 0", "\nv 2,5 0").into(), "line 3: a vertex needs three numbers"),
        ("a.obj", CORNER.replace("v 2 0", "v nan 0").into(), "line 2: a vertex needs three numbers"),
        ("a.obj", CORNER.replace("v 2 0", "v2.0 0").into(), "line 2: \"v2.0\" is no statement"),
        ("a.obj", CORNER.replace("1 2 4", "1 2 5").into(), "line 6: the face uses vertex 5"),
        ("a.obj", CORNER.replace("1 2 4", "0 1 3").into(), "line 6: \"0\" is no vertex"),
        ("a.obj", "v 0 0 0".into(), "file: it has no triangle"),
        (
            "a.obj",
            format!("{CORNER}{}", "f 1 2 3 4\n".repeat(100_000)).into(),
            "line 100007: the model has more than",
        ),
        ("a.stl", CORNER.into(), "file: \"a.stl\" does not end in"),
        ("a.glb", glb()[..500].into(), "header: it states 1088 bytes"),
        ("a.gltf", "{\n\"asset\": ".into(), "line 2, column 9: not valid glTF"),
        ("a.gltf", compressed.to_string().into(), "extensionsRequired: \"KHR_draco"),
        (
            "a.gltf",
            changed("/buffers/0/uri", json!("other.bin")).into(),
            "buffers[0]: \"other.bin\": is absent",
        ),
        ("a.gltf", changed("/accessors/0/count", json!(6)).into(), "accessors[0]: it reaches past"),
        (
            "a.gltf",
            changed("/nodes/0", json!({ "mesh": 0, "children": [0] })).into(),
            "nodes[0]: it has two parents",
        ),
    ];
    for (name, bytes, start) in cases {
        let message = read(name, bytes).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn a_file_with_any_one_byte_damaged_is_refused_or_gives_a_valid_scene() {
    for (name, file) in [("a.glb", glb()), ("a.obj", CORNER.into())] {
        for (index, byte) in
            (0..file.len()).flat_map(|index| [0, b'0', b'9', b'-', 255].map(|it| (index, it)))
        {
            let mut damaged = file.clone();
            damaged[index] = byte;
            if let Ok(mesh) = read(name, damaged)
                && let Err(error) = scene::read(&drape_over(name, &mesh))
            {
                assert!(error.cause.contains("with an area"), "{name}, byte {index}: {error}");
            }
        }
    }
}

#[test]
fn a_model_is_scaled_to_stand_under_the_cloth_and_the_scene_says_so() {
    let scene = scene::read(&drape_over("a.obj", &read("a.obj", CORNER).unwrap())).unwrap().scene;
    let [Object::Cloth(cloth), Object::Mesh(mesh), _] = &scene.objects[..] else { panic!("{scene:?}") };
    assert_eq!(mesh.vertices[..2], [[-0.175, 0.0, -0.35], [-0.175, 0.525, -0.35]]);
    assert!(cloth.origin[1] > 0.525 && scene.description.contains("by 0.175"), "{}", scene.description);
}
