//! The packed drags in a link.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use glam::DVec3;
use pliant::scene::{self, Command, Event, library, limits, link};
use serde_json::json;

use crate::{Dice, apply, link_allowance, open, through_link};

fn link_to(json: &str, drags: &[u8]) -> String {
    let bytes = [json.as_bytes(), &[0], drags].concat();
    format!("#v1.{}", URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&bytes, 1)))
}

/// A hand sweeps hundreds of pixels to and fro, with a tremor. Its mouse reports whole pixels at 125 Hz, out of
/// step with the frames, and the camera looks along no axis, so that all three coordinates change.
#[test]
fn ten_seconds_of_dragging_fit_in_four_kilobytes() {
    let (mut world, mut dice) = (open("{}"), Dice(1));
    let (right, up) = (DVec3::new(0.8, 0.0, -0.6), DVec3::new(-0.21, 0.937, -0.28));
    for frame in 0..600 {
        let time = (f64::from(frame) / 60.0 * 125.0).floor() / 125.0;
        let x = 260.0 * (4.1 * time).sin() + 90.0 * (9.7 * time).sin() + 3.0 * dice.roll();
        let y = 180.0 * (3.3 * time).cos() + 60.0 * (11.3 * time).sin() + 3.0 * dice.roll();
        let point = DVec3::new(0.1, 0.6, 0.3) + 0.002_37 * (x.round() * right + y.round() * up);
        apply(&mut world, json!({"do": "drag", "point": point}));
        world.step();
    }
    let drags = world.replay();
    assert_eq!(drags.events.len(), 600);
    for (name, text) in library::SCENES {
        let mut scene = scene::read(text).unwrap().scene;
        scene.solver_version = drags.solver_version;
        scene.events.extend(drags.events.iter().cloned());
        let length = link::encode(&scene).unwrap().len();
        println!("{name}: {length} characters");
        assert!(length <= link_allowance(text), "{name}: {length} characters");
        assert_eq!(through_link(&scene), scene);
    }
}

#[test]
fn drags_in_any_order_and_off_the_grid_come_back_as_they_were() {
    let (mut scene, mut dice) = (scene::Scene::default(), Dice(2));
    for _ in 0..300 {
        let point = [1e4, -1e4, 0.123_456].map(|size| if dice.below(2) == 0 { size } else { 0.25 });
        let at = [0.0, 0.05, 0.051, 1e6][dice.below(4) as usize];
        scene.events.push(Event { at, command: Command::Drag { point, hand: dice.below(10) as u8 } });
    }
    assert_eq!(through_link(&scene), scene);
}

/// Written by hand from the layout: each list's length, then its items, with signed ones zigzagged.
const TWO_DRAGS: [u8; 18] = [2, 0, 1, 2, 3, 3, 2, 6, 6, 2, 20, 0, 2, 1, 4, 2, 0, 0];
const ONE_RELEASE: &str = r#"{"events": [{"do": "release"}]}"#;

#[test]
fn the_packed_form_of_version_1_stays() {
    let text = link::decode(&link_to(ONE_RELEASE, &TWO_DRAGS)).unwrap();
    let expected = r#"{"events": [{"do": "drag", "hand": 3, "at": 0.05, "point": [0.001, -0.0001, 0]},
        {"do": "release"}, {"do": "drag", "hand": 3, "at": 0.1, "point": [0.002, 0, 0]}]}"#;
    assert_eq!(scene::read(&text).unwrap().scene, scene::read(expected).unwrap().scene);
}

#[test]
fn packed_drags_that_do_not_add_up_are_refused() {
    let changed = |index: usize, byte| {
        let mut bytes = TWO_DRAGS.to_vec();
        bytes[index] = byte;
        bytes
    };
    let count = limits::EVENTS + 1;
    let too_many = postcard::to_allocvec(&vec![0_u8; count]).unwrap().repeat(6);
    let (no_such_event, no_such_hand, before_time) = (changed(2, 2), changed(4, 10), changed(7, 1));
    let (cut, longer, huge) = (TWO_DRAGS[..17].to_vec(), TWO_DRAGS.repeat(2), vec![255, 255, 255, 255, 15]);
    for bytes in [no_such_event, no_such_hand, before_time, cut, longer, huge, too_many] {
        assert!(link::decode(&link_to(ONE_RELEASE, &bytes)).unwrap_err().cause.contains("damaged"));
    }
}

#[test]
fn packed_strokes_that_do_not_add_up_are_refused() {
    let one_snip = r#"{"events": [{"do": "snip", "point": [0, 0, 0]}]}"#;
    let bytes = |skipped, form| [&[0; 6][..], &[1, skipped, 1, form, 1, 0, 1, 2, 1, 0, 1, 0]].concat();
    assert!(link::decode(&link_to(one_snip, &bytes(1, 1))).is_ok());
    let (nothing_before, no_such_event, no_such_stroke) = (bytes(0, 1), bytes(2, 1), bytes(1, 0));
    let (no_such_grain, cut, longer) = (bytes(1, 13), bytes(1, 1)[..17].to_vec(), bytes(1, 1).repeat(2));
    for bytes in [nothing_before, no_such_event, no_such_stroke, no_such_grain, cut, longer] {
        assert!(link::decode(&link_to(one_snip, &bytes)).unwrap_err().cause.contains("damaged"));
    }
}
