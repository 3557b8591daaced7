//! Every command, aimed where the objects are.

use glam::DVec3;
use pliant::world::World;
use serde_json::{Value, json};

use crate::values::{SCHEMA, Values, resolve, variant, words};

impl Values {
    /// One command, or a few that belong together. Some are of no use on their object, and must be refused.
    pub fn gesture(&mut self, world: &World) -> Vec<Value> {
        let mut verbs = words("Event", "do");
        verbs.extend(["set", "set", "set", "cut", "cut", "grab"]);
        let verb = self.dice.pick(&verbs);
        let suits = |kind: &str| match verb {
            "stroke" => kind == "paddle",
            "pose" => kind == "body",
            "pin" | "unpin" | "cut" | "snip" | "scissors" => {
                matches!(kind, "cloth" | "rope" | "net" | "garment")
            }
            _ => true,
        };
        let all: Vec<_> = world.scene().objects.iter().collect();
        let suited: Vec<_> = all.iter().copied().filter(|it| suits(it.kind())).collect();
        let object = self.dice.pick(if suited.is_empty() { &all } else { &suited });
        let (name, kind) = (object.name(), object.kind());
        let mut command = self.record(variant("Event", "do", verb), 0.5);
        command.as_object_mut().unwrap().remove("at");
        let (spot, hand) = (self.spot(world, name), self.dice.pick(&[0, 0, 1, 9]));
        let keys = &variant("Event", "do", verb)["properties"];
        for (key, value) in [("point", json!(spot)), ("hand", json!(hand)), ("object", json!(name))] {
            if keys.get(key).is_some() {
                command[key] = value;
            }
        }
        let then = match verb {
            "set" => return vec![self.setting(name, kind)],
            "cut" => {
                let [a, b] = [0; 2].map(|_| self.offset(0.8));
                command["blade"] = json!([spot + a, spot + b, spot - a - b]);
                if self.dice.chance(0.5) {
                    command.as_object_mut().unwrap().remove("object");
                }
                None
            }
            "grab" | "pose" => Some(json!({ "do": "drag", "hand": hand, "point": spot + self.offset(1.0) })),
            "scissors" => Some(json!({ "do": "snip", "point": self.spot(world, name), "speed": 5 })),
            _ => None,
        };
        [command].into_iter().chain(then).collect()
    }

    /// Often along the axes, where things coincide.
    fn offset(&mut self, reach: f64) -> DVec3 {
        let reach = if self.dice.chance(self.wildness) { self.dice.magnitude(1e-5, 1e4) } else { reach };
        let flat = self.dice.pick(&[1.0, 1.0, 0.0]);
        DVec3::from([flat, 1.0, 1.0].map(|it| it * self.dice.between(-reach, reach)))
    }

    /// At one of an object's vertices, or near it.
    fn spot(&mut self, world: &World, name: &str) -> DVec3 {
        let points = world
            .cloth(name)
            .map(|it| it.positions().to_vec())
            .or_else(|| Some(world.outline(name)?.positions));
        let vertex = points.filter(|it| !it.is_empty()).map_or(DVec3::ZERO, |it| self.dice.pick(&it));
        if self.dice.chance(0.5) { vertex } else { vertex + self.offset(0.1) }
    }

    fn setting(&mut self, name: &str, kind: &str) -> Value {
        let (mut command, mut path) = (json!({ "do": "set" }), Vec::new());
        let mut schema = &*SCHEMA;
        if self.dice.chance(0.2) {
            path.push(self.dice.pick(&["gravity", "wind", "quality"]));
            schema = &schema["properties"][path[0]];
        } else {
            (command["object"], schema) = (name.into(), variant("Object", "type", kind));
        }
        while let Some(keys) = resolve(schema)["properties"].as_object()
            && (path.is_empty() || self.dice.chance(0.7))
        {
            let key;
            (key, schema) = keys.iter().nth(self.dice.below(keys.len())).unwrap();
            path.push(key);
        }
        (command["key"], command["value"]) =
            (path.join(".").into(), self.any(path[path.len() - 1], schema, &Value::Null));
        command
    }
}
