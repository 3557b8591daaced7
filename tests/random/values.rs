//! Values for any key of the schema, so that a new key is tried without a word here.

use std::sync::LazyLock;

use serde_json::{Map, Value, json};

use crate::dice::Dice;

pub static SCHEMA: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(&pliant::scene::schema()).unwrap());

/// The keys that set a scene's cost, and the range that keeps it small.
const SIZES: [(&str, f64, f64); 7] = [
    ("resolution", 2.0, 12.0),
    ("substeps", 1.0, 100.0),
    ("segments", 1.0, 16.0),
    ("meshes", 1.0, 3.0),
    ("capsules", 1.0, 6.0),
    ("tetrahedra", 500.0, 900.0),
    ("spacing", 0.05, 0.08),
];

/// A usual size for the keys that have no default, or one of zero. Any other such key has 1.
const USUAL: [(&str, f64); 17] = [
    ("density", 600.0),
    ("wet_density", 1000.0),
    ("strength", 8.0),
    ("max_force", 20.0),
    ("speed", 4.0),
    ("spin", 6.0),
    ("velocity", 3.0),
    ("rotation", 120.0),
    ("heading", 180.0),
    ("angle", 180.0),
    ("fray", 0.15),
    ("repulsion", 0.05),
    ("jitter", 0.002),
    ("stature", 1.5),
    ("ease", 0.08),
    ("load", 10.0),
    ("level", 0.3),
];

pub struct Values {
    pub dice: Dice,
    /// The share of numbers that come from anywhere in their range, its ends above all, and not from near the usual.
    pub wildness: f64,
}

/// Follows a reference, and takes the first of alternatives that is an object if one is.
pub fn resolve(schema: &Value) -> &Value {
    if let Some(path) = schema["$ref"].as_str() {
        return resolve(SCHEMA.pointer(&path[1..]).unwrap());
    }
    let mut others = schema["anyOf"].as_array().into_iter().flatten().map(resolve);
    others.find(|it| it["type"] == "object").unwrap_or(schema)
}

/// The schema of a type of object, or of a command.
pub fn variant(group: &str, tag: &str, word: &str) -> &'static Value {
    let variants = SCHEMA["$defs"][group]["oneOf"].as_array().unwrap();
    variants.iter().find(|it| it["properties"][tag]["const"] == word).unwrap()
}

pub fn words(group: &str, tag: &str) -> Vec<&'static str> {
    let variants = SCHEMA["$defs"][group]["oneOf"].as_array().unwrap();
    variants.iter().map(|it| it["properties"][tag]["const"].as_str().unwrap()).collect()
}

impl Values {
    /// Null where there is nothing to choose, as for free text.
    pub fn any(&mut self, key: &str, schema: &Value, usual: &Value) -> Value {
        let usual = schema.get("default").unwrap_or(usual);
        if let Some(path) = schema["$ref"].as_str() {
            return self.any(key, SCHEMA.pointer(&path[1..]).unwrap(), usual);
        } else if let Some(choices) = schema["oneOf"].as_array().or(schema["anyOf"].as_array()) {
            let choices: Vec<_> = choices.iter().filter(|it| it["type"] != "null").collect();
            let choice = self.dice.pick(&choices);
            return self.any(key, choice, usual);
        } else if let Some(words) = schema["enum"].as_array() {
            return self.dice.pick(words);
        } else if let Some(word) = schema.get("const") {
            return word.clone();
        }
        match schema["type"].as_str().or(schema["type"][0].as_str()) {
            Some("boolean") => self.dice.chance(0.5).into(),
            Some("number") => self.number(key, schema, usual).into(),
            Some("integer") => (self.number(key, schema, usual).round() as i64).into(),
            Some("object") if schema["properties"].get("loading").is_some() => self.curve(key),
            Some("object") => self.record(schema, 0.4),
            Some("array") => {
                let count = schema["minItems"].as_u64().map_or_else(|| self.dice.below(4), |it| it as usize);
                (0..count).map(|index| self.any(key, &schema["items"], &usual[index])).collect()
            }
            _ => Value::Null,
        }
    }

    /// With each key that it needs, and this share of the others.
    pub fn record(&mut self, schema: &Value, share: f64) -> Value {
        let mut record = Map::new();
        for (key, property) in schema["properties"].as_object().into_iter().flatten() {
            let is_needed = schema["required"].as_array().is_some_and(|it| it.contains(&json!(key)));
            if is_needed || self.dice.chance(share) {
                record.extend(
                    Some((key.clone(), self.any(key, property, &Value::Null))).filter(|it| !it.1.is_null()),
                );
            }
        }
        record.into()
    }

    fn number(&mut self, key: &str, schema: &Value, usual: &Value) -> f64 {
        let Self { dice, wildness } = self;
        let (low, high) =
            (schema["minimum"].as_f64().unwrap_or(-1e4), schema["maximum"].as_f64().unwrap_or(1e4));
        let size = USUAL.iter().find(|it| it.0 == key).map_or(1.0, |it| it.1);
        let number = if let Some(&(_, least, most)) = SIZES.iter().find(|it| it.0 == key) {
            dice.between(least, most)
        } else if dice.chance(*wildness) {
            let within = dice.magnitude(low.max(1e-12 * high), high)
                * if low < 0.0 { dice.pick(&[-1.0, 1.0]) } else { 1.0 };
            dice.pick(&[low, high, 0.0, within, within])
        } else {
            match usual.as_f64().filter(|&it| it != 0.0) {
                Some(usual) => usual * dice.magnitude(0.4, 2.5),
                None if low < 0.0 => size * dice.between(-0.6, 0.6) * dice.pick(&[0.0, 1.0, 1.0]),
                None => size * dice.magnitude(0.3, 2.0),
            }
        };
        number.clamp(low, high)
    }

    fn curve(&mut self, key: &str) -> Value {
        let (mut reach, mut force) = match key {
            "stretch_curves" => (0.03, 60.0),
            "bend_curves" => (100.0, 1e-3),
            _ => (0.1, 4.0),
        };
        let dice = &mut self.dice;
        let spread = if dice.chance(self.wildness) { 1e5 } else { 3.0 };
        (reach, force) =
            (reach * dice.magnitude(1.0 / spread, spread), force * dice.magnitude(1.0 / spread, spread));
        let (mut at, mut middle) = (vec![0.0], vec![0.0]);
        for index in 0..1 + dice.below(4) {
            at.push(at[index] + reach * dice.magnitude(1.0 / spread, 1.0));
            middle.push(
                middle[index] + force * dice.magnitude(1.0 / spread, 1.0) * dice.pick(&[1.0, 1.0, 1.0, 0.0]),
            );
        }
        let half = force * dice.pick(&[0.0, 0.05, 1.0]);
        let [loading, unloading] =
            [half, -half].map(|by| middle.iter().map(|it| it + by).collect::<Vec<_>>());
        json!({ "at": at, "loading": loading, "unloading": unloading })
    }
}
