//! Other programs' files: meshes, figures, motion and patterns.

use std::sync::LazyLock;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use glam::DMat3;
use pliant::scene::import::{
    drape_over, is_garment_code, is_rigged, read_mesh, read_motion, read_rig, read_with_files,
};
use pliant::scene::{self, Clip, Rig};
use serde_json::{Value, json};

use crate::building::{FIGURE, build, open_figure, open_objects};
use crate::dice::Dice;
use crate::mannequin;
use crate::trials::Witness;

const OBJ: &str = "# a house\nmtllib a.mtl\no walls\nv 0 0 0\nv 2 0 0 1\nv 2 0 2\nv 0 0 2\nv 0 1.5 0\nv 2 1.5 0\nv 2 1.5 2\n\
    v 0 1.5 2\nv 1 2.5 1 0.5 0.5 0.5\nv 1 0.5 0\nvt 0.5 0.5\nvn 0 1 0\nf 1 2 3 4\nf 1/1 5/1 6/1 2/1 10/1\nf 1 10 2\n\
    f 2//1 6//1 7//1 3//1\ng roof\nusemtl red\ns 1\nf 3/1/1 7/1/1 \\\n8/1/1 4/1/1\nf 4 8 5 1\nf -6 -2 -5\nf 6 9 7\nf 7 9 8\nf 8 9 5\nl 1 2\n";

const SVG: &str = r#"<?xml version="1.0" encoding="UTF-8"?><!-- a skirt -->
<svg xmlns="http://www.w3.org/2000/svg" width="200cm" height="1000mm" viewBox="0 0 200 100">
<defs><circle id="dot" r="3"/></defs>
<path id="skirt-front" d="M 0 0 H 60 l 2 20 C 62 25 61 30 60 40 Q 30 45 10 41 A 12 12 0 0 1 0 30 z"/>
<g transform="translate(90 0) rotate(2) scale(2)"><rect id="skirt-back" x="1" y="1" width="30" height="20"/></g>
<polygon id="pocket" transform="matrix(1 0 0 1 5 50)" points="0,0 10,0 10,12 0,12"/>
<ellipse id="patch" cx="50" cy="70" rx="6" ry="4" style="display:inline"/><text x="1">front &amp; back</text>
</svg>"#;

/// A tetrahedron, through most of what a file may use: nodes, strips, a morph and a sparse accessor.
fn model() -> Value {
    let points = [0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0, 4].map(|it: u8| f32::from(it).to_le_bytes());
    let data =
        BASE64_STANDARD.encode([points.as_flattened(), &[0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3]].concat());
    let sparse = json!({ "count": 1, "indices": { "bufferView": 1, "byteOffset": 1, "componentType": 5121 }, "values": { "bufferView": 0, "byteOffset": 12 } });
    json!({
        "asset": { "version": "2.0" }, "scene": 0, "scenes": [{ "nodes": [0, 2] }],
        "nodes": [
            { "children": [1], "translation": [1, 0, 0], "rotation": [0, 0, 0.6, 0.8], "scale": [-1, 1, 1] },
            { "mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1], "weights": [0.25] },
            { "mesh": 1, "translation": [5, 0, 0] },
        ],
        "meshes": [
            { "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1, "mode": 4, "targets": [{ "POSITION": 2 }] }], "weights": [0.5] },
            { "primitives": [{ "attributes": { "POSITION": 0 }, "mode": 5 }, { "attributes": { "POSITION": 3 }, "mode": 6 }] },
        ],
        "accessors": [
            { "bufferView": 0, "byteOffset": 0, "componentType": 5126, "count": 4, "type": "VEC3" },
            { "bufferView": 1, "componentType": 5121, "count": 12, "type": "SCALAR" },
            { "componentType": 5126, "count": 4, "type": "VEC3", "sparse": sparse },
            { "bufferView": 1, "componentType": 5120, "normalized": true, "count": 4, "type": "VEC3" },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 48, "byteStride": 12 }, { "buffer": 0, "byteOffset": 48, "byteLength": 12 }],
        "buffers": [{ "byteLength": 60, "uri": format!("data:;base64,{data}") }],
    })
}

/// Changes the JSON, the buffer, or the container of both.
fn gltf(mut file: Value, dice: &mut Dice, witness: &Witness) -> (&'static str, Vec<u8>) {
    let data = BASE64_STANDARD
        .decode(file["buffers"][0]["uri"].as_str().unwrap().split_once(',').unwrap().1)
        .unwrap();
    let (name, bytes) = match dice.below(6) {
        0 => {
            file["buffers"][0] = json!({ "byteLength": data.len() });
            let text = file.to_string();
            let text = format!("{text:width$}", width = text.len().next_multiple_of(4));
            let word = |value: usize| (value as u32).to_le_bytes();
            let head =
                [*b"glTF", word(2), word(28 + text.len() + data.len()), word(text.len()), *b"JSON"].concat();
            let mut parts = [head, text.into(), [word(data.len()), *b"BIN\0"].concat(), data];
            let part = dice.below(4);
            parts[part] = dice.bytes(&parts[part]);
            ("a.glb", parts.concat())
        }
        1 => {
            file["buffers"][0]["uri"] =
                format!("data:;base64,{}", BASE64_STANDARD.encode(dice.bytes(&data))).into();
            ("a.gltf", file.to_string().into())
        }
        _ => ("a.gltf", dice.json(&file.to_string()).into()),
    };
    witness.note(if name == "a.glb" {
        bytes.escape_ascii().to_string()
    } else {
        String::from_utf8_lossy(&bytes).into()
    });
    (name, bytes)
}

fn nothing_beside(_: &str) -> Result<Vec<u8>, String> {
    Err("is absent".into())
}

/// As the page shows a file that is dropped on it, and as a free solid and as cloth.
fn use_mesh(name: &str, bytes: &[u8], dice: &mut Dice) -> bool {
    let Ok(mesh) = read_mesh(name, bytes, &nothing_beside) else { return false };
    _ = scene::read(&drape_over(name, &mesh));
    let collider = dice.pick(&["triangles", "triangles", "triangles", "capsules"]);
    let solid = json!({ "type": "mesh", "density": 500, "collider": collider, "capsules": 2 });
    for mut object in [solid, json!({ "type": "cloth" })] {
        (object["vertices"], object["triangles"]) = (json!(mesh.vertices), json!(mesh.triangles));
        open_objects(json!([object, { "type": "plane" }, { "type": "cloth", "resolution": [3, 3] }]));
    }
    true
}

pub fn obj(dice: &mut Dice, witness: &Witness) -> bool {
    let bytes = if dice.chance(0.9) { dice.text(OBJ).into() } else { dice.bytes(OBJ.as_bytes()) };
    witness.note(bytes.escape_ascii());
    use_mesh("a.obj", &bytes, dice)
}

pub fn gltf_mesh(dice: &mut Dice, witness: &Witness) -> bool {
    let (name, bytes) = gltf(model(), dice, witness);
    use_mesh(name, &bytes, dice)
}

pub fn gltf_figure(dice: &mut Dice, witness: &Witness) -> bool {
    static FILE: LazyLock<Value> = LazyLock::new(|| mannequin::gltf(&mannequin::bones(), DMat3::IDENTITY, 6));
    let (name, bytes) = gltf(FILE.clone(), dice, witness);
    is_rigged(name, &bytes);
    _ = read_mesh(name, &bytes, &nothing_beside);
    let Ok(rig) = read_rig(name, &bytes, &nothing_beside) else { return false };
    Rig::from_text(&rig.to_text()).expect("an imported figure can be packed");
    open_figure("rig", &rig.to_text());
    true
}

pub fn bvh(dice: &mut Dice, witness: &Witness) -> bool {
    let whole = mannequin::bvh();
    let (skeleton, frames) = whole.split_at(whole.find("Frame Time").unwrap() + 23);
    let text = if dice.chance(0.7) {
        dice.text(skeleton) + frames
    } else {
        skeleton.to_owned() + &dice.text(frames)
    };
    witness.note(&text);
    let Ok(clip) = read_motion("a.bvh", text.as_bytes()) else { return false };
    Clip::from_text(&clip.to_text()).expect("imported motion can be packed");
    open_figure("motion", &clip.to_text());
    true
}

/// On the sample's figure, which is the quickest to build.
fn sew(garment: Value, file: &str) -> bool {
    let scene = json!({ "objects": [*FIGURE, garment] }).to_string();
    read_with_files(&scene, &|_| Ok(file.into())).map(|loaded| build(loaded.scene)).is_ok()
}

fn custom(pattern: Value) -> Value {
    json!({ "type": "garment", "style": "custom", "spacing": 0.08, "pattern": pattern })
}

pub fn svg(dice: &mut Dice, witness: &Witness) -> bool {
    let text = dice.text(SVG);
    witness.note(&text);
    sew(
        custom(json!({ "file": "a.svg", "seams": [{ "from": "skirt-front 1-2", "to": "skirt-back 4-3" }] })),
        &text,
    )
}

pub fn garment_code(dice: &mut Dice, witness: &Witness) -> bool {
    let mut file: Value = serde_json::from_str(include_str!("../samples/garment-code.json")).unwrap();
    let panels = &mut file["pattern"]["panels"];
    panels["skirt_front"]["edges"][0]["curvature"] = json!({ "type": "circle", "params": [90, 0, 1] });
    panels["skirt_front"]["edges"][2]["curvature"] = json!([0.5, 0.05]);
    panels["skirt_back"]["edges"][0]["curvature"] =
        json!({ "type": "cubic", "params": [[0.3, 0.05], [0.7, 0.05]] });
    panels["skirt_back"]["edges"][2]["curvature"] = json!({ "type": "quadratic", "params": [[0.5, 0.05]] });
    let text = dice.json(&file.to_string());
    witness.note(&text);
    is_garment_code(text.as_bytes());
    sew(custom(json!("a.json")), &text)
}

/// A pattern in a scene: its outlines, its runs of edges and its numbers.
pub fn sewing(dice: &mut Dice, witness: &Witness) -> bool {
    let sample: Value = serde_json::from_str(include_str!("../samples/v1-garment.json")).unwrap();
    let text = dice.json(&sample["objects"][1]["pattern"].to_string());
    witness.note(&text);
    serde_json::from_str(&text).is_ok_and(|pattern| sew(custom(pattern), ""))
}
