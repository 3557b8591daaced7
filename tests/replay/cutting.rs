//! The knife and the scissors in replays, links, seeks and undo.

use glam::DVec3;
use pliant::scene::{self, library, link};
use pliant::world::World;
use serde_json::json;

use crate::{Dice, apply, arrive, link_allowance, open, run_to, through_link};

/// A square metre that hangs from its top edge, facing z.
const CURTAIN: &str = r#"{"objects": [{"type": "plane", "point": [0, -0.2, 0]},
    {"type": "cloth", "name": "sheet", "resolution": [13, 13], "origin": [0, 0, 0], "warp": [1, 0, 0], "weft": [0, 1, 0], "damping": 2,
     "pins": [{"min": [-1, 0.99, -1], "max": [2, 2, 1]}]}]}"#;
const EYE: DVec3 = DVec3::new(1.3127, 1.1093, 2.6408);

/// The page rounds the points of a stroke to a millimetre at this distance.
fn millimetres(point: DVec3) -> DVec3 {
    (point * 1000.0).round() / 1000.0
}

/// Gives one step of a stroke in each frame.
fn slash(world: &mut World, path: &[DVec3]) {
    for pair in path.windows(2) {
        let [from, to] = [pair[0], pair[1]].map(|point| millimetres(EYE.lerp(point, 1.8)));
        apply(world, json!({"do": "cut", "blade": [EYE, from, to]}));
        world.step();
    }
}

fn shear(world: &mut World, path: &[DVec3]) {
    let (point, heading) = (millimetres(path[0]), ((path[1] - path[0]).normalize() * 100.0).round() / 100.0);
    apply(
        world,
        json!({"do": "scissors", "point": point, "heading": heading, "up": [0.31, 0.67, 0.67], "opening": 1, "jump": true}),
    );
    for &point in &path[1..] {
        apply(world, json!({"do": "snip", "point": millimetres(point)}));
        world.step();
    }
}

fn line(y: f64) -> Vec<DVec3> {
    (0..=20).map(|step| DVec3::new(-0.1 + 0.04 * f64::from(step), y, 0.0)).collect()
}

/// A hand sweeps to and fro with a tremor. Its mouse reports whole pixels at 125 Hz, out of step with the frames,
/// and all three coordinates change. It drags, slashes and shears by turns, a second at a time.
fn ten_busy_seconds() -> World {
    let (mut world, mut dice) = (open(CURTAIN), Dice(3));
    let (right, up) = (DVec3::new(0.998, 0.0, -0.06), DVec3::new(-0.01, 0.999, -0.04));
    for second in 0..10 {
        let at = |frame: u32| {
            let time = (f64::from(60 * second + frame) / 60.0 * 125.0).floor() / 125.0;
            let x = 200.0 * (2.1 * time).sin() + 40.0 * (9.7 * time).sin() + 3.0 * dice.roll();
            let y = 140.0 * (1.3 * time).cos() + 30.0 * (11.3 * time).sin() + 3.0 * dice.roll();
            DVec3::new(0.5, 0.4, 0.0) + 0.002_37 * (x.round() * right + y.round() * up)
        };
        let path: Vec<_> = (0..=60).map(at).collect();
        match second % 3 {
            0 => {
                apply(&mut world, json!({"do": "grab", "object": "sheet", "point": path[0]}));
                for point in &path[1..] {
                    apply(&mut world, json!({"do": "drag", "point": point}));
                    world.step();
                }
                apply(&mut world, json!({"do": "release"}));
            }
            1 => slash(&mut world, &path),
            _ => shear(&mut world, &path),
        }
    }
    world
}

#[test]
fn ten_seconds_of_dragging_and_cutting_fit_in_four_kilobytes_and_play_to_the_same_hash() {
    let world = ten_busy_seconds();
    assert_eq!(world.timeline().actions.len(), 10);
    assert!(world.cloth("sheet").unwrap().positions().len() > 13 * 13 + 100);
    let replay = world.replay();
    assert_eq!(run_to(&mut World::new(through_link(&replay)).unwrap(), 600), world.hash());
    for (name, text) in library::SCENES {
        let mut scene = scene::read(text).unwrap().scene;
        let cloth = scene.objects.iter().find(|it| matches!(it, scene::Object::Cloth(_)));
        let Some(cloth) = cloth.map(|it| json!(it.name()).to_string()) else { continue };
        let events = serde_json::to_string(&replay.events).unwrap().replace("\"sheet\"", &cloth);
        scene.events.extend(
            scene::read(&format!(
                r#"{{"objects": [{{"type": "cloth", "name": {cloth}}}], "events": {events}}}"#
            ))
            .unwrap()
            .scene
            .events,
        );
        let length = link::encode(&scene).unwrap().len();
        println!("{name}: {length} characters");
        assert!(length <= link_allowance(text), "{name}: {length} characters");
        assert_eq!(through_link(&scene), scene);
    }
}

#[test]
fn undo_takes_back_one_whole_stroke_of_either_tool() {
    let (mut world, mut reference) = (open(CURTAIN), open(CURTAIN));
    world.keep_snapshots(1 << 24);
    let mut before = Vec::new();
    for (index, stroke) in [slash, slash, shear, shear].into_iter().enumerate() {
        run_to(&mut world, 30 * index as u64 + 5);
        before.push((world.hash(), world.stage()));
        stroke(&mut world, &line(0.2 + 0.15 * index as f64));
        assert!(world.stage().cloths[0].triangles.len() > before[index].1.cloths[0].triangles.len());
    }
    apply(&mut world, json!({"do": "stow"}));
    assert_eq!(world.timeline().actions.len(), 4);
    for state in before.into_iter().rev() {
        assert!(world.undo());
        arrive(&mut world);
        assert_eq!((world.hash(), world.stage()), state);
    }
    assert_eq!(run_to(&mut world, 40), run_to(&mut reference, 40));
}

/// A viewer takes the stage anew only when its revision changes.
#[test]
fn the_stage_follows_a_seek_across_cuts() {
    let mut world = open(CURTAIN);
    world.keep_snapshots(1 << 24);
    slash(&mut world, &line(0.3));
    shear(&mut world, &line(0.6));
    run_to(&mut world, 70);
    apply(&mut world, json!({"do": "stow"}));
    run_to(&mut world, 75);
    let mut plain = World::new(world.replay()).unwrap();
    let states: Vec<_> = (0..=75).map(|frame| (run_to(&mut plain, frame), plain.stage())).collect();
    let mut shown = (world.stage_revision(), world.stage());
    for frame in [3, 55, 12, 0, 75, 33].into_iter().chain(0..=75) {
        world.seek(frame);
        arrive(&mut world);
        if shown.0 != world.stage_revision() {
            shown = (world.stage_revision(), world.stage());
        }
        assert!((world.hash(), shown.1.clone()) == states[frame as usize], "frame {frame}");
    }
}

#[test]
fn a_flood_of_cuts_is_taken_in_small_pieces() {
    let cut = json!({"do": "cut", "blade": [[0, 5, 0], [1, 5, 0], [0, 5, 1]]});
    let snip = json!({"do": "snip", "point": [0, 5, 0]});
    let events = [vec![cut; 2000], vec![snip; 20_000]].concat();
    let mut world =
        open(&json!({"objects": [{"type": "cloth", "resolution": [40, 40]}], "events": events}).to_string());
    let pieces = std::iter::repeat_with(|| world.substep()).take_while(|ended| !ended).count();
    assert!(pieces > 100, "{pieces} pieces");
}

#[test]
fn strokes_in_any_order_and_off_the_grid_come_back_as_they_were() {
    let (mut dice, mut events) = (Dice(4), Vec::new());
    let mut last = [0.0; 3];
    for _ in 0..400 {
        let point = [1e4, -1e4, 0.123_456].map(|size| [size, 0.25, 0.1, 0.0031][dice.below(4) as usize]);
        let at = [0.0, 0.05, 0.051, 1e6][dice.below(4) as usize];
        events.push(match dice.below(7) {
            0 => json!({"at": at, "do": "drag", "point": point}),
            1 => json!({"at": at, "do": "snip", "point": point, "speed": 1 + dice.below(2)}),
            2 => json!({"at": at, "do": "scissors", "point": point, "jump": dice.below(3) == 0}),
            3 => json!({"at": at, "do": "scissors", "opening": 0}),
            _ => json!({"at": at, "do": "cut", "blade": [[1, 2, 3], std::mem::replace(&mut last, point), point]}),
        });
    }
    let scene = scene::read(&json!({"events": events}).to_string()).unwrap().scene;
    assert_eq!(through_link(&scene), scene);
}

#[test]
fn the_sample_of_packed_strokes_opens_whole() {
    let linked = link::decode(include_str!("../samples/v1-strokes.link")).unwrap();
    let expected = scene::read(include_str!("../samples/v1-strokes.json")).unwrap().scene;
    assert_eq!(scene::read(&linked).unwrap().scene, expected);
}
