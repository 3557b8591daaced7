//! Commands, and the settings that `set` may change.

use pliant::fabric::{Fabric, FabricChoice};
use pliant::scene::{self, Command, Scene};
use serde_json::{Value, json};

use crate::{SAMPLE, assert_refused, assert_says, first_cloth, open, with_cloth};

#[test]
fn set_changes_its_key_and_nothing_else() {
    for (object, key, pointer, value) in [
        (None, "quality", "/quality", json!("live")),
        (None, "gravity.1", "/gravity/1", json!(-1.62)),
        (None, "wind.velocity", "/wind/velocity", json!([1.0, 2.0, 3.0])),
        (Some("woven"), "fabric", "/objects/0/fabric", json!("jersey")),
        (Some("woven"), "fabric.bend.1", "/objects/0/fabric/bend/1", json!(0.0)),
        (Some("woven"), "integrator", "/objects/0/integrator", json!("euler")),
        (Some("woven"), "color.2", "/objects/0/color/2", json!(1.0)),
        (Some("springs"), "springs.provot", "/objects/1/springs/provot", json!(true)),
        (Some("springs"), "substeps", "/objects/1/substeps", json!(7)),
        (Some("ball"), "radius", "/objects/3/radius", json!(0.5)),
        (Some("rail"), "to.0", "/objects/6/to/0", json!(4.0)),
    ] {
        let mut scene = open(SAMPLE);
        let mut expected = serde_json::to_value(&scene).unwrap();
        scene.set(object, key, &value).unwrap();
        *expected.pointer_mut(pointer).unwrap() = value;
        assert_eq!(serde_json::to_value(&scene).unwrap(), expected, "{key}");
    }
}

#[test]
fn setting_one_value_of_a_preset_keeps_its_others() {
    let mut scene = open(&with_cloth(r#""fabric": "jersey""#));
    let expected = Fabric { shear: 3.0, ..first_cloth(&scene).fabric.values() };
    scene.set(Some("cloth"), "fabric.shear", &json!(3)).unwrap();
    assert_eq!(first_cloth(&scene).fabric, FabricChoice::Values(expected));
}

#[test]
fn null_restores_an_optional_setting() {
    let mut scene = open(&with_cloth(r#""integrator": "euler""#));
    scene.set(Some("cloth"), "integrator", &Value::Null).unwrap();
    assert_eq!(first_cloth(&scene).integrator, None);
}

#[test]
fn a_refused_set_says_why_and_leaves_the_scene() {
    let original = open(SAMPLE);
    for (object, key, value, cause) in [
        (None, "title", json!("x"), "cannot change"),
        (None, "view.bump", json!(1), "cannot change"),
        (None, "wind", json!({}), "group of settings"),
        (None, "gravity", json!([0, 0, "x"]), "gravity[2]: expected a number"),
        (None, "gravity.3", json!(0), "unknown setting"),
        (None, "", json!(0), "unknown setting"),
        (Some("wovn"), "damping", json!(1), r#"did you mean "woven""#),
        (Some("woven"), "resolution.0", json!(8), "cannot change"),
        (Some("woven"), "pins", json!([]), "cannot change"),
        (Some("woven"), "fabric", json!("jersy"), r#"did you mean "jersey""#),
        (Some("preset"), "fabric.shear", json!(-1), "fabric.shear: must be from 0"),
        (Some("preset"), "fabric.sheer", json!(1), r#"did you mean "shear""#),
        (Some("preset"), "color.0", json!(1), "set the whole"),
        (Some("springs"), "springs.jitter", json!(0), "cannot change"),
        (Some("springs"), "springs", json!({"jitter": 1}), "group of settings"),
        (Some("springs"), "integrator", json!("tuned"), "another model"),
        (Some("ball"), "name", json!("x"), "cannot change"),
        (Some("ball"), "type", json!("box"), "cannot change"),
        (Some("slope"), "normal", json!([0, 0, 0]), "zero"),
    ] {
        let mut scene = original.clone();
        let error = scene.set(object, key, &value).unwrap_err();
        assert_says(&error, &[cause]);
        assert_eq!(scene, original);
        let command = Command::Set { object: object.map(String::from), key: key.into(), value };
        assert_eq!(scene.check_command(&command), Err(error));
    }
}

#[test]
fn set_events_are_tried_in_time_order() {
    // The normal turns from +y to +x, and is zero on the way if y goes first.
    let scene = |x_at: f64| {
        format!(
            r#"{{"objects": [{{"type": "plane"}}], "events": [
                {{"at": 2, "do": "set", "object": "plane", "key": "normal.1", "value": 0}},
                {{"at": {x_at}, "do": "set", "object": "plane", "key": "normal.0", "value": 1}}]}}"#
        )
    };
    assert_eq!(open(&scene(1.0)).objects, open(r#"{"objects": [{"type": "plane"}]}"#).objects);
    assert_refused(&scene(3.0), &["events[0].value", "zero"]);
}

#[test]
fn commands_need_a_cloth_a_hand_and_a_finite_point() {
    let scene: Scene = open(SAMPLE);
    let grab = |object: &str, x, hand| {
        scene.check_command(&Command::Grab { object: object.into(), point: [x, 0.0, 0.0], hand })
    };
    assert_eq!(grab("woven", 0.0, 9), Ok(()));
    assert_says(grab("woven", 0.0, 10).unwrap_err(), &["command.hand", "0 to 9"]);
    assert_says(grab("woven", f64::NAN, 0).unwrap_err(), &["command.point[0]"]);
    assert_says(grab("ball", 0.0, 0).unwrap_err(), &["is a sphere", "needs a cloth"]);
}

#[test]
fn a_command_reads_alone_as_it_does_in_a_file() {
    let drag = scene::read_command(r#"{"do": "drag", "point": [1, 2, 3]}"#);
    assert_eq!(drag, Ok(Command::Drag { point: [1.0, 2.0, 3.0], hand: 0 }));
    assert_says(
        scene::read_command(r#"{"do": "drag", "pont": []}"#).unwrap_err(),
        &["command.pont", "\"point\""],
    );
}

#[test]
fn a_garment_keeps_its_pattern_through_a_change() {
    let mut scene = open(include_str!("../samples/v1-garment.json"));
    let scene::Object::Garment(before) = scene.objects[1].clone() else { panic!("no garment") };
    scene.set(Some("tube"), "friction", &0.2.into()).unwrap();
    let changed = scene::Garment { friction: Some(0.2), ..*before };
    assert!(changed.pattern.as_ref().is_some_and(|it| it.panels.len() == 2));
    assert_eq!(scene.objects[1], scene::Object::Garment(Box::new(changed)));
}
