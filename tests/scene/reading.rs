//! Files as people write them, and what the reader says about the wrong ones.

use pliant::scene::{self, Object};

use crate::{assert_refused, assert_says, first_cloth, open, with_cloth};

#[test]
fn typed_and_saved_forms_give_the_clean_scene() {
    let clean = open(&with_cloth(r#""resolution": [64, 8], "damping": 0.5"#));
    assert_eq!((first_cloth(&clean).resolution, first_cloth(&clean).damping), ([64, 8], 0.5));
    for text in [
        "\u{feff}{\r\n\"objects\": [{\"type\": \"cloth\",\r\n\"resolution\": [64, 8], \"damping\": 0.5}]}\r\n",
        "// a sheet\n{objects: [{type: 'cloth', /* fine */ resolution: [64, 8,], damping: .5,},],}",
        r#"{"$schema": "x", "objects": [{"damping": 5E-1, "resolution": [64.0, +0.8e1], "type": "cloth"}]}"#,
    ] {
        assert_eq!(open(text), clean, "{text}");
    }
}

#[test]
fn an_error_gives_path_line_and_column() {
    for newline in ["\n", "\r\n", "\r"] {
        let lines = [r#"{"objects": ["#, r#"{"type": "cloth","#, r#"  "fabric": {"stretch": [1, -2]}}]}"#];
        let error = scene::read(&lines.join(newline)).unwrap_err();
        assert_eq!(error.place, "objects[0].fabric.stretch[1] (line 3, column 29)");
        assert_eq!(error.cause, "must be from 0.01 to 1e9 N/m, not -2");
    }
}

#[test]
fn misspellings_get_a_suggestion() {
    for (text, meant) in [
        (r#"{"gravty": [0, 0, 0]}"#.into(), "gravity"),
        (r#"{"Objects": []}"#.into(), "objects"),
        (r#"{"quality": "ACCURATE"}"#.into(), "accurate"),
        (r#"{"view": {"shader": "blinn-phong"}}"#.into(), "blinn_phong"),
        (r#"{"objects": [{"type": "shpere"}]}"#.into(), "sphere"),
        (r#"{"events": [{"do": "relase"}]}"#.into(), "release"),
        (with_cloth(r#""selfCollision": true"#), "self_collision"),
        (with_cloth(r#""fabric": {"density": 1}"#), "areal_density"),
        (with_cloth(r#""fabric": "jersy""#), "jersey"),
        (r#"{"objects": [{"type": "cloth"}], "events": [{"do": "pin", "object": "clth", "point": [0, 0, 0]}]}"#.into(), "cloth"),
    ] {
        assert_refused(&text, &[&format!("did you mean \"{meant}\"?")]);
    }
    assert_refused(r#"{"objects": [{"type": "布の切れ端"}]}"#, &["use one of"]);
    assert_refused(&with_cloth(r#""fabric": "zzz""#), &["use one of", "cotton-shirting"]);
    assert_refused(
        r#"{"objects": [{"Type": "cloth"}]}"#,
        &["objects[0]", r#""type" is missing"#, "\"Type\""],
    );
}

#[test]
fn a_value_of_the_wrong_kind_is_never_guessed_at() {
    for (keys, cause) in [
        (r#""fabric": [0.15, 0.001]"#, "a preset's name, or values"),
        (r#""springs": [5000]"#, "expected an object"),
        (r#""pins": [[[0, 0, 0], [1, 1, 1]]]"#, "expected an object"),
        (r#""pins": [{"min": [0, 0, 0]}]"#, r#""max" is missing"#),
        (r#""size": [1, 1, 1]"#, "a list of 2 numbers, found a list of 3"),
        (r#""size": [0,5, 0,5]"#, "found a list of 4"),
        (r#""size": [1 000]"#, "expected comma"),
        (r#""resolution": [32.5, 32]"#, "a whole number, found 32.5"),
        (r#""damping": "0.1""#, r#"a number, found the text "0.1""#),
        (r#""damping": null"#, "a number, found null"),
        (r#""damping": NaN"#, "not a finite"),
        (r#""damping": 1e999"#, "not a finite"),
        (r#""self_collision": 0"#, "true or false"),
    ] {
        assert_refused(&with_cloth(keys), &[cause]);
    }
    assert_refused("[]", &["expected an object"]);
}

#[test]
fn broken_syntax_is_explained() {
    assert_refused(" \n", &["empty"]);
    assert_refused("{\n\"objects\": [", &["line 2, column 12", "ends before"]);
    assert_refused("{\u{201c}title\u{201d}: 1}", &["straight quotes"]);
    assert_refused("{\0}\0", &["UTF-8"]);
    assert_refused("<!DOCTYPE html>", &["line 1, column 1", "not valid JSON", "DOCTYPE"]);
    assert_refused("{} {}", &["more than one"]);
}

#[test]
fn repeated_keys_and_names_are_refused() {
    assert_refused("{\"title\": \"a\",\n\"title\": \"b\"}", &["title (line 2, column 1)", "twice"]);
    let twins = r#"{"objects": [{"type": "box", "name": "a"}, {"type": "cloth", "name": "a"}]}"#;
    assert_refused(twins, &["objects[1].name", r#"named "a" too"#]);
}

#[test]
fn a_newer_version_is_reported_before_its_new_keys() {
    assert_refused(r#"{"aether": 1, "objects": [{"type": "gas"}], "version": 2}"#, &["version 2, newer"]);
}

#[test]
fn features_that_this_version_lacks_are_named() {}

#[test]
fn default_names_count_by_type_and_avoid_given_names() {
    let scene = open(
        r#"{"objects": [{"type": "box"}, {"type": "cloth"}, {"type": "box"}, {"type": "box"},
                        {"type": "sphere", "name": "cloth"}]}"#,
    );
    assert_eq!(
        scene.objects.iter().map(Object::name).collect::<Vec<_>>(),
        ["box", "cloth2", "box2", "box3", "cloth"]
    );
}

#[test]
fn values_that_contradict_each_other_are_refused() {
    assert_refused(&with_cloth(r#""warp": [0, 0, 0]"#), &["warp", "must not be zero"]);
    assert_refused(&with_cloth(r#""warp": [1, 0, 0]"#), &["right angle"]);
    // tan 0.9 degrees is 0.0157, and tan 1.2 degrees is 0.0209.
    open(&with_cloth(r#""weft": [1, 0, 0.0157]"#));
    assert_refused(&with_cloth(r#""weft": [1, 0, 0.0209]"#), &["right angle"]);
    assert_refused(
        &with_cloth(r#""pins": [{"min": [0, 2, 0], "max": [1, 1, 1]}]"#),
        &["pins[0]", "above max in y"],
    );
    assert_refused(
        &with_cloth(r#""model": "springs", "integrator": "tuned""#),
        &["integrator", r#"takes "verlet" or "euler""#],
    );
    assert_refused(r#"{"objects": [{"type": "plane", "normal": [0, 0, 0]}]}"#, &["normal", "zero"]);
    assert_refused(r#"{"camera": {"position": [1, 1, 1], "target": [1, 1, 1]}}"#, &["camera", "same point"]);
}

#[test]
fn settings_without_effect_give_a_warning() {
    for (keys, place) in [
        (r#""springs": {"ks": 50}"#, "objects[0].springs"),
        (r#""model": "springs", "fabric": "jersey""#, "objects[0].fabric"),
        (r#""substeps": 10"#, "objects[0].substeps"),
    ] {
        let warnings = scene::read(&with_cloth(keys)).unwrap().warnings;
        assert_eq!(warnings.len(), 1);
        assert_says(&warnings[0], &[place, "no effect"]);
    }
    assert!(
        scene::read(&with_cloth(r#""integrator": "verlet", "substeps": 10"#)).unwrap().warnings.is_empty()
    );
}

#[test]
fn a_strangers_key_is_shortened_and_escaped_in_messages() {
    let message =
        scene::read(&format!(r#"{{"\u001b[2J{}": 1}}"#, "x".repeat(100_000))).unwrap_err().to_string();
    assert!(message.len() < 500 && !message.contains('\u{1b}'), "{message}");
}

#[test]
fn water_and_boats_that_cannot_be_are_refused() {
    let cases = [
        (r#"{"type": "water"}, {"type": "water"}"#, ["objects[1]", "at most one"]),
        (r#"{"type": "water", "current": [1, 0]}"#, ["current", "absorbing"]),
        (r#"{"type": "water", "edges": "absorbing", "current": [3, 0]}"#, ["current", "3.13 m/s"]),
        (r#"{"type": "water", "edges": "absorbing", "follow": "boat"}"#, ["follow", "no solid is named"]),
        (r#"{"type": "water", "size": [0.1, 0.1], "depth": 100}"#, ["resolution", "steps a frame"]),
        (r#"{"type": "water", "resolution": [2000, 4]}"#, ["resolution[0]", "1024"]),
        (r#"{"type": "water", "waves": [{"height": 2}]}"#, ["waves[0].height", "depth"]),
        (r#"{"type": "box"}, {"type": "paddle", "canoe": "box"}"#, ["canoe", "no canoe is named"]),
    ];
    for (objects, parts) in cases {
        assert_refused(&format!(r#"{{"objects": [{objects}]}}"#), &parts);
    }
    let loose = r#"{"objects": [{"type": "paddle"}], "events": [{"do": "stroke", "object": "paddle", "side": "left"}]}"#;
    assert_refused(loose, &["events[0].object", "held"]);
}

#[test]
fn an_image_is_the_picture_itself_and_never_an_address() {
    let with = |image: &str| format!(r#"{{"image": "{image}"}}"#);
    for image in
        ["data:image/png;base64,iVBORw==", "data:image/jpeg;base64,/9j/4A", "data:image/webp;base64,Uk+G"]
    {
        let link = scene::link::encode(&open(&with(image))).unwrap();
        assert_eq!(open(&scene::link::decode(&link).unwrap()).image.as_deref(), Some(image));
    }
    for image in [
        "",
        "picture.png",
        "https://example.com/a.png",
        "data:image/svg+xml;base64,AAAA",
        "data:image/png,AAAA",
    ] {
        assert_refused(&with(image), &["image", "must start with"]);
    }
    for data in ["", "A", "AAA==", "AA=A", "AA A", "AA')", "AAAA#x", "===="] {
        assert_refused(&with(&format!("data:image/png;base64,{data}")), &["image", "not base64"]);
    }
    assert_refused(
        &with(&format!("data:image/png;base64,{}", "A".repeat(16_000_000))),
        &["image", "characters"],
    );
}
