//! Properties over seeded random input. Serde's derived reader and writer are the independent reference.

use pliant::scene::{self, Scene, link};
use serde_json::Value;

use crate::{SAMPLE, open};

/// SplitMix64.
struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    fn below(&mut self, end: usize) -> usize {
        self.next() as usize % end
    }
}

/// Drops some keys, and gives some fractions all their digits or a negative zero.
fn vary(value: &mut Value, random: &mut Random) {
    match value {
        Value::Number(number) if number.is_f64() => {
            let factor = 1.0 - (random.next() >> 11) as f64 / 2f64.powi(56);
            *value = if random.below(20) == 0 { -0.0 } else { number.as_f64().unwrap() * factor }.into();
        }
        Value::Array(items) => items.iter_mut().for_each(|item| vary(item, random)),
        Value::Object(map) => {
            map.retain(|_, _| random.below(25) > 0);
            map.values_mut().for_each(|item| vary(item, random));
        }
        _ => {}
    }
}

#[test]
fn random_scenes_come_back_from_a_link_bit_for_bit() {
    let mut random = Random(1);
    let mut opened = 0;
    for _ in 0..2000 {
        let mut value: Value = serde_json::from_str(SAMPLE).unwrap();
        value.as_object_mut().unwrap().remove("$schema");
        vary(&mut value, &mut random);
        let Ok(loaded) = scene::read(&value.to_string()) else { continue };
        opened += 1;
        let mut reference: Scene = serde_json::from_value(value).unwrap();
        reference.name_objects();
        let shared = open(&link::decode(&link::encode(&loaded.scene).unwrap()).unwrap());
        // As text, since 0.0 == -0.0.
        assert_eq!(serde_json::to_string(&shared).unwrap(), serde_json::to_string(&reference).unwrap());
    }
    assert!(opened > 100, "only {opened} scenes were valid");
}

fn mutate(text: &str, random: &mut Random) -> String {
    const PIECES: [&str; 20] = [
        "{",
        "}",
        "[",
        "]",
        "\"",
        "'",
        "\\",
        ",",
        ":",
        "/*",
        "//",
        "-",
        "1e400",
        "null",
        "é",
        "\u{1f9f5}",
        "\\ud800",
        "\0",
        "%",
        "#",
    ];
    let mut chars: Vec<char> = text.chars().collect();
    for _ in 0..=random.below(3) {
        let start = random.below(chars.len());
        let end = chars.len().min(start + random.below(8));
        chars.splice(start..end, PIECES[random.below(PIECES.len())].chars());
    }
    if random.below(10) == 0 {
        chars.truncate(random.below(chars.len()));
    }
    chars.into_iter().collect()
}

#[test]
fn a_mutated_file_gives_a_checked_scene_or_a_short_message() {
    let mut random = Random(2);
    for _ in 0..10_000 {
        match scene::read(&mutate(SAMPLE, &mut random)) {
            Ok(loaded) => assert_eq!(loaded.scene.check(), Ok(())),
            Err(error) => {
                assert!(!error.place.is_empty() && (1..600).contains(&error.cause.len()), "{error}")
            }
        }
    }
}

#[test]
fn a_mutated_link_gives_the_same_scene_or_an_error() {
    let link = link::encode(&open(SAMPLE)).unwrap();
    let text = link::decode(&link).unwrap();
    let mut random = Random(3);
    for _ in 0..10_000 {
        match link::decode(&mutate(&link, &mut random)) {
            Ok(decoded) => assert_eq!(decoded, text),
            Err(error) => assert_eq!(error.place, "link"),
        }
    }
}
