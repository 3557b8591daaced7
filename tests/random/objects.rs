//! Scenes of every type of object, near enough together to meet.

use glam::DVec3;
use serde_json::{Value, json};

use crate::shapes::Mesh;
use crate::values::{SCHEMA, Values, variant, words};

/// Bodies and garments take a hundred times as long as the rest, so only every so many seeds has one.
const BODY_EVERY: u64 = 16;
const GARMENT_EVERY: u64 = 32;

pub fn opens(scene: &Value) -> bool {
    pliant::scene::read(&scene.to_string()).is_ok()
}

fn sample(text: &str, index: usize) -> Value {
    serde_json::from_str::<Value>(text).unwrap()["objects"][index].take()
}

impl Values {
    pub fn scene(&mut self, seed: u64) -> Value {
        let mut scene = json!({ "objects": [], "events": [] });
        for (key, share) in [("gravity", 0.2), ("wind", 0.4), ("quality", 0.25), ("view", 1.0)] {
            if self.dice.chance(share) {
                scene[key] = self.any(key, &SCHEMA["properties"][key], &Value::Null);
            }
        }
        let mut kinds = words("Object", "type");
        kinds.retain(|it| !matches!(*it, "body" | "garment"));
        kinds.extend(["cloth"; 6]);
        let mut chosen: Vec<_> = (0..1 + self.dice.below(5)).map(|_| self.dice.pick(&kinds)).collect();
        if self.dice.chance(0.1) {
            chosen.extend(["water", "canoe", "paddle"]);
        }
        chosen.extend(seed.is_multiple_of(BODY_EVERY).then_some("body"));
        chosen.extend(std::iter::repeat_n(
            "garment",
            if seed.is_multiple_of(GARMENT_EVERY) { self.dice.pick(&[1, 1, 2]) } else { 0 },
        ));
        for kind in chosen {
            // Most that the format refuses are tried again.
            let mut tries = (0..40).map(|_| {
                let (mut more, mut object) = (scene.clone(), self.object(kind, &scene));
                object["name"] = format!("{kind}{}", scene["objects"].as_array().unwrap().len()).into();
                more["objects"].as_array_mut().unwrap().push(object);
                more
            });
            scene = tries.find(opens).unwrap_or(scene);
        }
        scene
    }

    fn object(&mut self, kind: &str, scene: &Value) -> Value {
        let schema = variant("Object", "type", kind);
        let share = self.dice.pick(&[0.1, 0.3, 0.5]);
        let mut object = self.record(schema, share);
        for key in ["resolution", "meshes", "segments", "capsules", "tetrahedra", "spacing"] {
            if let Some(property) = schema["properties"].get(key) {
                object[key] = self.any(key, property, &Value::Null);
            }
        }
        let keys = object.as_object_mut().unwrap();
        keys.retain(|key, _| {
            !matches!(key.as_str(), "vertices" | "triangles" | "pins" | "fabrics" | "open" | "pattern")
        });
        let mut others = scene["objects"].as_array().unwrap().iter().rev();
        match kind {
            "cloth" | "net" | "rope" => self.lay_out(kind, &mut object),
            "mesh" if self.dice.chance(0.1) => {
                let mapped = sample(include_str!("../samples/v1-map.json"), 0);
                ["vertices", "triangles", "map"]
                    .into_iter()
                    .for_each(|key| object[key] = mapped[key].clone());
            }
            "mesh" => object = self.mesh().with(object),
            "paddle" => others
                .find(|it| it["type"] == "canoe")
                .into_iter()
                .for_each(|it| object["canoe"] = it["name"].clone()),
            "water" if self.dice.chance(0.3) => others.take(1).for_each(|it| {
                (object["follow"], object["edges"]) = (it["name"].clone(), json!("absorbing"));
            }),
            "body" => self.figure(&mut object),
            "garment" if object["style"] == "custom" => {
                let tube = sample(include_str!("../samples/v1-garment.json"), 1);
                ["pattern", "fabrics", "open"].into_iter().for_each(|key| object[key] = tube[key].clone());
            }
            _ => {}
        }
        object
    }

    fn lay_out(&mut self, kind: &str, object: &mut Value) {
        if kind != "rope" {
            let dice = &mut self.dice;
            let slanted = DVec3::from([0; 3].map(|_| dice.between(-1.0, 1.0))).normalize();
            let warp = dice.pick(&[DVec3::Z, DVec3::NEG_Y, slanted]);
            (object["warp"], object["weft"]) =
                (json!(warp), json!(if warp == slanted { warp.any_orthonormal_vector() } else { DVec3::X }));
            if object.get("origin").is_none() {
                object["origin"] = json!([
                    -0.5,
                    dice.pick(&[0.0, 0.21, 0.21, 0.5]),
                    if warp == DVec3::Z { -0.5 } else { 0.0 }
                ]);
            }
        }
        if kind == "cloth" {
            let model =
                self.dice.pick(&["mesh", "mesh", "woven", "woven", "woven", "springs", "breen", "eberhardt"]);
            object["model"] = json!(if model == "mesh" { "woven" } else { model });
            if model == "mesh" {
                *object = self.mesh().with(object.take());
            } else if self.dice.chance(0.7) {
                object["integrator"] = self.any("integrator", &SCHEMA["$defs"]["Integrator"], &Value::Null);
            }
        }
        let pin = |_| {
            let (axis, at, mut corners) =
                (self.dice.below(3), self.dice.between(-0.5, 0.6), [[-1e5; 3], [1e5; 3]]);
            corners[usize::from(at < 0.0)][axis] = at;
            json!({ "min": corners[0], "max": corners[1] })
        };
        let pins: Vec<_> = (0..2).map(pin).collect();
        object["pins"] = json!(pins[..self.dice.below(3)]);
    }

    /// Open or closed, in one piece or two, and often with what real files have.
    fn mesh(&mut self) -> Mesh {
        let dice = &mut self.dice;
        let piece = |dice: &mut crate::dice::Dice| {
            let (cells, radius, bulge) =
                ([1 + dice.below(7), 1 + dice.below(5)], dice.between(0.1, 0.5), dice.between(-0.5, 0.5));
            match dice.below(4) {
                0 => Mesh::ball(1 + dice.below(3), radius),
                1 => Mesh::patch(cells, 0.2, |u, v| [u - 0.5, 0.3 + bulge * u * v, v * v * v - 0.5]),
                2 => Mesh::patch(cells, 0.0, |u, v| [u - 0.5, 0.25, v - 0.5]),
                _ => Mesh::patch([3 + cells[0], cells[1]], 0.0, |u, v| {
                    let (sin, cos) = libm::sincos(std::f64::consts::TAU * u.fract());
                    [radius * cos, v, radius * sin]
                }),
            }
        };
        let mut mesh = if dice.chance(0.25) { piece(dice).and(piece(dice)) } else { piece(dice) };
        for _ in 0..dice.pick(&[0, 0, 1, 3, 10]) {
            let ([a, b, c], triangle) =
                ([0; 3].map(|_| dice.below(mesh.vertices.len())), dice.below(mesh.triangles.len()));
            let [p, q, r] = mesh.triangles[triangle];
            let [at_p, at_q, at_r] = [p, q, r].map(|it| DVec3::from(mesh.vertices[it]));
            match dice.below(6) {
                0 => mesh.triangles.push([a, b, c]),
                1 => mesh.triangles.push([p, q, c]),
                2 => mesh.triangles[triangle] = [q, p, r],
                3 => mesh.vertices.push([dice.roll(); 3]),
                4 => mesh.vertices[p] = at_q.lerp(at_p, dice.magnitude(1e-12, 0.1)).into(),
                _ => mesh.vertices[p] = at_q.midpoint(at_r).lerp(at_p, dice.magnitude(1e-12, 0.1)).into(),
            }
        }
        mesh
    }

    fn figure(&mut self, body: &mut Value) {
        if self.dice.chance(0.3) || body["task"] == "clip" {
            let imported = sample(include_str!("../samples/v1-body.json"), 0);
            body["motion"] = imported["motion"].clone();
            if self.dice.chance(0.5) {
                body["rig"] = imported["rig"].clone();
            }
        }
        for turn in body.get_mut("pose").and_then(Value::as_array_mut).into_iter().flatten() {
            turn["joint"] =
                self.dice.pick(&["head", "spine", "left_forearm", "left_upper_arm", "right_thigh"]).into();
        }
        let usual = [
            ("chest", 1.0),
            ("waist", 0.85),
            ("hip", 1.0),
            ("upper_arm", 0.32),
            ("forearm", 0.27),
            ("thigh", 0.58),
            ("calf", 0.38),
        ];
        for (key, girth) in usual {
            body.pointer_mut(&format!("/girths/{key}"))
                .into_iter()
                .for_each(|it| *it = json!(girth * self.dice.magnitude(0.65, 1.7)));
        }
    }
}
