//! Links, scenes, commands, and the packed texts in scenes.

use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;
use pliant::scene::{self, library, link};
use pliant::world::World;
use serde_json::{Value, json};

use crate::building::{FIGURE, advance, open, open_figure, open_objects};
use crate::dice::Dice;
use crate::trials::Witness;

const CS184: &str = r#"{
  "cloth": { "width": 1, "height": 1, "num_width_points": 6, "num_height_points": 5, "thickness": 0.01, "orientation": 1,
    "pinned": [[0, 4], [5, 4]], "enable_structural": true, "enable_shearing": true, "enable_bending": true,
    "damping": 0.2, "density": 150, "ks": 5000 },
  "sphere": { "origin": [0.5, 0.2, 0.1], "radius": 0.2, "friction": 0.3 },
  "plane": { "point": [0, -0.1, 0], "normal": [0, 1, 0], "friction": 0.5 }
}"#;

/// A small scene of many kinds, and every command for it.
fn handled() -> Value {
    let stroke = (0..10).flat_map(|step| {
        let (x, at) = (0.01 * f64::from(step), f64::from(step / 5) / 60.0);
        [
            json!({ "at": at, "do": "drag", "point": [x, 1, 0], "hand": step % 2 }),
            json!({ "at": at, "do": "snip", "point": [0, 1, x], "speed": 2 }),
            json!({ "at": at, "do": "cut", "blade": [[0, 2, 0], [x, 0, 0.1], [x + 0.01, 0, 0.1]] }),
        ]
    });
    let others = json!([
        { "do": "grab", "object": "cloth", "point": [0, 1, 0], "hand": 1 },
        { "do": "pin", "object": "rope", "point": [0, 1, 0] },
        { "do": "unpin", "object": "rope", "point": [0, 1, 0] },
        { "do": "release", "hand": 0 },
        { "do": "stow" },
        { "do": "scissors", "point": [0, 1, 0], "heading": [1, 0, 0], "up": [0, 1, 0], "opening": 0.5, "size": 0.3, "jump": true },
        { "do": "stroke", "object": "paddle", "side": "left", "back": true, "sweep": 0.5 },
        { "do": "pose", "object": "cloth2", "point": [0, 1, 0] },
        { "do": "set", "object": "cloth", "key": "fabric.stretch.0", "value": 500 },
        { "do": "set", "object": "cloth2", "key": "fabric", "value": "jersey" },
        { "do": "set", "object": "rope", "key": "cord.diameter", "value": 0.01 },
        { "do": "set", "object": "box", "key": "hinge", "value": { "axis": [1, 0, 0], "speed": 2, "max_torque": 5 } },
        { "do": "set", "object": "water", "key": "waves", "value": [{ "from": [0, 0], "frequency": 2, "height": 0.01 }] },
        { "do": "set", "key": "wind.velocity", "value": [1, 0, 2] },
    ]);
    json!({
        "objects": [
            { "type": "cloth", "resolution": [5, 5] },
            { "type": "cloth", "vertices": [[0, 2, 0], [1, 2, 0], [0, 2, 1], [1, 2.5, 1]], "triangles": [[0, 1, 2], [1, 3, 2]], "scale": 1 },
            { "type": "rope", "segments": 4 }, { "type": "box", "density": 500, "position": [0, 0, 2] },
            { "type": "water", "resolution": [8, 8] }, { "type": "canoe" }, { "type": "paddle", "canoe": "canoe" },
        ],
        "events": others.as_array().unwrap().iter().cloned().chain(stroke).collect::<Vec<_>>(),
    })
}

static LINKS: LazyLock<[String; 3]> = LazyLock::new(|| {
    let mut scene = handled();
    scene["events"].as_array_mut().unwrap().retain(|event| event["do"] != "pose");
    let own = link::encode(&scene::read(&scene.to_string()).unwrap().scene).unwrap();
    [&own, include_str!("../samples/v1-strokes.link"), include_str!("../samples/v1.link")]
        .map(|it| it.trim().into())
});

pub fn inflated(text: &str) -> Vec<u8> {
    decompress_to_vec_zlib(&URL_SAFE_NO_PAD.decode(text).unwrap()).unwrap()
}

pub fn deflated(bytes: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(bytes, 1))
}

/// A link that opens also comes back from a link of its own.
fn follow(link: &str, witness: &Witness) -> Option<String> {
    witness.note(link);
    link::is_link(link);
    let text = link::decode(link).ok()?;
    let scene = scene::read(&text).ok()?.scene;
    assert_eq!(scene::read(&link::decode(&link::encode(&scene).unwrap()).unwrap()).unwrap().scene, scene);
    Some(text)
}

/// The checksum stops most of these, and the rest are scenes that are known.
pub fn link_text(dice: &mut Dice, witness: &Witness) -> bool {
    let before = dice.pick(&["", "https://example.org/pliant/", "see%20"]);
    let link = format!("{before}{}", dice.pick(&[&LINKS[0], &LINKS[1], &LINKS[2], "#flag", "%23v1.eJw"]));
    let link = if dice.chance(0.5) {
        dice.text(&link)
    } else {
        String::from_utf8_lossy(&dice.bytes(link.as_bytes())).into()
    };
    follow(&link, witness).is_some()
}

/// With a sound checksum over changed JSON, drags or strokes.
pub fn link_contents(dice: &mut Dice, witness: &Witness) -> bool {
    let bytes = inflated(LINKS[dice.pick(&[0, 0, 0, 1, 1, 2])].split_once("v1.").unwrap().1);
    let (text, packed) = bytes.split_at(bytes.iter().position(|&it| it == 0).unwrap_or(bytes.len()));
    let changed = match dice.below(4) {
        0 => [dice.json(str::from_utf8(text).unwrap()).as_bytes(), packed].concat(),
        _ if packed.is_empty() => dice.bytes(text),
        1 => [text, &dice.bytes(packed)].concat(),
        _ => [text, &[0], &dice.varints(&packed[1..])].concat(),
    };
    follow(&format!("#v1.{}", deflated(&changed)), witness).is_some_and(|text| open(&text))
}

pub fn scene_json(dice: &mut Dice, witness: &Witness) -> bool {
    static SCENES: LazyLock<Vec<String>> = LazyLock::new(|| {
        let samples = [
            include_str!("../samples/v1.json"),
            include_str!("../samples/v1-curves.json"),
            include_str!("../samples/v1-map.json"),
        ];
        let coarse = |text: &str| {
            // With every key written out, so that every key is changed.
            let mut scene = serde_json::to_value(scene::read(text).unwrap().scene).unwrap();
            for object in scene["objects"].as_array_mut().unwrap() {
                for (key, small) in [
                    ("resolution", json!([6, 6])),
                    ("tetrahedra", json!(500)),
                    ("capsules", json!(2)),
                    ("spacing", json!(0.08)),
                ] {
                    object.get_mut(key).into_iter().for_each(|it| *it = small.clone());
                }
            }
            scene.to_string()
        };
        library::SCENES.iter().map(|it| it.1).chain(samples).map(coarse).collect()
    });
    // Bodies take long to build, so they are drawn less often.
    let drawn: Vec<_> = (0..3).map(|_| &SCENES[dice.below(SCENES.len())]).collect();
    let text = dice.json(drawn.iter().find(|it| !it.contains("tetrahedra")).unwrap_or(&drawn[0]));
    witness.note(&text);
    open(&text)
}

pub fn cs184(dice: &mut Dice, witness: &Witness) -> bool {
    let text = dice.json(CS184);
    witness.note(&text);
    open(&text)
}

pub fn commands(dice: &mut Dice, witness: &Witness) -> bool {
    let mut scene = handled();
    let events = scene["events"].take();
    scene["events"] = json!([]);
    let mut command = events[dice.below(17)].clone();
    command.as_object_mut().unwrap().remove("at");
    let text = dice.json(&command.to_string());
    witness.note(&text);
    let Ok(command) = scene::read_command(&text) else { return false };
    let mut world = World::new(scene::read(&scene.to_string()).unwrap().scene).unwrap();
    world.apply(command).inspect(|()| advance(&mut world)).is_ok()
}

/// Mostly under a sound checksum.
fn repacked(
    text: &Value,
    dice: &mut Dice,
    change: fn(&mut Dice, &[u8]) -> Vec<u8>,
    witness: &Witness,
) -> String {
    let text = text.as_str().unwrap();
    let text = match dice.below(10) {
        0 => dice.text(text),
        1 => deflated(&dice.bytes(&inflated(text))),
        _ => deflated(&change(dice, &inflated(text))),
    };
    witness.note(&text);
    text
}

pub fn packed_rig(dice: &mut Dice, witness: &Witness) -> bool {
    open_figure("rig", &repacked(&FIGURE["rig"], dice, Dice::varints, witness))
}

pub fn packed_clip(dice: &mut Dice, witness: &Witness) -> bool {
    open_figure("motion", &repacked(&FIGURE["motion"], dice, Dice::varints, witness))
}

/// The sample's tetrahedron, moving under water.
pub fn mapped_mesh() -> Value {
    let mut mesh =
        serde_json::from_str::<Value>(include_str!("../samples/v1-map.json")).unwrap()["objects"][0].take();
    (mesh["density"], mesh["position"], mesh["velocity"]) =
        (json!(500), json!([0, -0.5, 0]), json!([1, 0, 0.5]));
    mesh
}

pub fn packed_map(dice: &mut Dice, witness: &Witness) -> bool {
    let mut mesh = mapped_mesh();
    mesh["map"] = repacked(&mesh["map"], dice, Dice::bytes, witness).into();
    open_objects(json!([mesh, { "type": "water", "resolution": [12, 12] }]))
}
