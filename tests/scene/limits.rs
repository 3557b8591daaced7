//! What is at a limit opens, and what is over it is refused by name.

use pliant::scene::{self, Object, limits::*};
use serde_json::Value;

use crate::{SAMPLE, assert_refused, assert_says, open, with_cloth};

fn repeated(item: &str, count: usize) -> String {
    format!("[{}]", vec![item; count].join(","))
}

#[test]
fn zero_and_huge_sizes_are_refused() {
    for keys in [
        r#""size": [0, 1]"#,
        r#""size": [1, 1e30]"#,
        r#""resolution": [1, 8]"#,
        r#""resolution": [8, 4294967304]"#,
    ] {
        assert_refused(&with_cloth(keys), &["objects[0]", "must be from"]);
    }
}

#[test]
fn vertices_are_counted_over_all_cloths() {
    let cloths = |count| {
        format!(r#"{{"objects": {}}}"#, repeated(r#"{"type": "cloth", "resolution": [512, 512]}"#, count))
    };
    open(&cloths(1));
    assert_refused(&cloths(2), &["objects[1].resolution", "524288 vertices"]);
}

#[test]
fn a_fine_cloth_may_meet_only_so_many_solids() {
    let among = |solids: usize| {
        let cloth = r#"{"type": "cloth", "resolution": [500, 500]}"#;
        format!(r#"{{"objects": [{cloth}{}]}}"#, r#", {"type": "box"}"#.repeat(solids))
    };
    open(&among(20));
    assert_refused(&among(21), &["objects", "250000 vertices times 21 solids"]);
}

#[test]
fn lists_open_up_to_their_limits() {
    let objects = |count| format!(r#"{{"objects": {}}}"#, repeated(r#"{"type": "box"}"#, count));
    assert_eq!(open(&objects(OBJECTS)).objects.last().map(Object::name), Some("box1000"));
    assert_refused(&objects(OBJECTS + 1), &["1001 objects; the limit is 1000"]);

    let pins = |count| {
        with_cloth(&format!(r#""pins": {}"#, repeated(r#"{"min": [0, 0, 0], "max": [1, 1, 1]}"#, count)))
    };
    open(&pins(PINS));
    assert_refused(&pins(PINS + 1), &["4097 pins"]);
}

#[test]
fn a_full_log_of_drags_survives_being_saved_with_indentation() {
    let drag = r#"{"at": 1234.5666666666666, "do": "drag", "point": [-0.12345678901234566, 1.2345678901234567, 0.1]}"#;
    let events = |count| format!(r#"{{"events": {}}}"#, repeated(drag, count));
    let scene = open(&events(EVENTS));
    assert_eq!(open(&serde_json::to_string_pretty(&scene).unwrap()), scene);
    assert_refused(&events(EVENTS + 1), &["100001 events"]);
}

#[test]
fn oversized_texts_are_refused_before_they_are_parsed() {
    assert_refused(&" ".repeat(FILE_BYTES + 1), &["32 MiB"]);
    assert_refused(&"[".repeat(1_000_000), &["column 33", "nested deeper"]);
    assert_refused(&repeated("0", JSON_VALUES), &["keys and values"]);
    assert_refused(&with_cloth(&format!(r#""name": "{}""#, "é".repeat(201))), &["name", "201 characters"]);
}

#[test]
fn every_number_in_the_format_has_a_range() {
    fn numbers(value: &Value, pointer: String, found: &mut Vec<String>) {
        match value {
            Value::Number(_) => found.push(pointer),
            Value::Array(items) => {
                (0..).zip(items).for_each(|(i, it)| numbers(it, format!("{pointer}/{i}"), found))
            }
            Value::Object(map) => {
                map.iter().for_each(|(key, it)| numbers(it, format!("{pointer}/{key}"), found))
            }
            _ => {}
        }
    }
    let sample: Value = serde_json::from_str(SAMPLE).unwrap();
    let mut pointers = Vec::new();
    numbers(&sample, String::new(), &mut pointers);
    assert!(pointers.len() > 100);
    for pointer in pointers {
        for extreme in [1e38, -1e38] {
            let mut changed = sample.clone();
            *changed.pointer_mut(&pointer).unwrap() = extreme.into();
            assert!(scene::read(&changed.to_string()).is_err(), "{pointer} takes {extreme}");
        }
    }
}

#[test]
fn a_scene_built_in_code_is_checked_too() {
    let mut scene = open("{}");
    scene.gravity[1] = f64::NAN;
    assert_says(scene.check().unwrap_err(), &["gravity[1]", "NaN"]);
}
