//! What a replay holds, and that it plays as the live run did.

use pliant::scene::{self, Command, Event, SOLVER_VERSION, limits};
use pliant::world::World;
use serde_json::json;

use crate::{Dice, SCENE, apply, grab, open, run_to, set, through_link};

#[test]
fn a_link_plays_random_commands_to_the_live_hash_of_every_frame() {
    for seed in 0..12 {
        let mut live = open(SCENE);
        let hashes = Dice(seed).play(&mut live, 45);
        assert_ne!(live.hash(), run_to(&mut open(SCENE), 45));
        let mut replay = World::new(through_link(&live.replay())).unwrap();
        for (frame, hash) in (0..).zip(hashes) {
            assert_eq!(run_to(&mut replay, frame), hash, "seed {seed}, frame {frame}");
        }
    }
}

#[test]
fn only_the_last_drag_of_each_hand_in_a_frame_is_kept_and_it_is_rounded() {
    let mut world = open("{}");
    run_to(&mut world, 3);
    for (x, hand) in [(0.1, 0), (0.2, 1), (0.300_04, 0), (0.4, 1)] {
        apply(&mut world, json!({"do": "drag", "point": [x, 0, 0], "hand": hand}));
    }
    let drag = |x, hand| Event { at: 0.05, command: Command::Drag { point: [x, 0.0, 0.0], hand } };
    assert_eq!(world.replay().events, [drag(0.3, 0), drag(0.4, 1)]);
}

#[test]
fn a_hand_that_still_holds_lets_go_after_the_last_frame() {
    let mut live = open(SCENE);
    grab(&mut live, 3);
    let hash = run_to(&mut live, 12);
    let mut replay = World::new(live.replay()).unwrap();
    assert_eq!((run_to(&mut replay, 12), replay.pose().hands.len()), (hash, 1));
    replay.step();
    assert_eq!((replay.pose().hands.len(), live.pose().hands.len()), (0, 1));
}

#[test]
fn an_event_that_the_user_made_impossible_does_not_spoil_the_replay() {
    let mut live = open(
        r#"{"objects": [{"type": "cloth", "name": "sheet", "resolution": [4, 4]},
                        {"type": "plane", "name": "floor", "normal": [1, 1, 0]}],
            "events": [{"at": 0.1, "do": "set", "object": "floor", "key": "normal.0", "value": 0}]}"#,
    );
    apply(&mut live, json!({"do": "set", "object": "floor", "key": "normal.1", "value": 0}));
    let hash = run_to(&mut live, 10);
    assert_eq!(run_to(&mut World::new(live.replay()).unwrap(), 10), hash);
}

#[test]
fn a_full_log_says_so_and_its_replay_still_opens() {
    let mut scene = scene::read(SCENE).unwrap().scene;
    scene.events.resize(limits::EVENTS - 15, Event { at: 100.0, ..Event::default() });
    let mut world = World::new(scene).unwrap();
    grab(&mut world, 0);
    assert!(!world.timeline().full);
    (1..=20).for_each(|damping| set(&mut world, "damping", damping));
    assert!(world.timeline().full);
    assert_eq!(serde_json::to_value(&world.scene().objects[0]).unwrap()["damping"], 20.0);
    world.replay().check().unwrap();
}

#[test]
fn a_replay_from_another_solver_plays_and_says_that_the_outcome_may_differ() {
    let mut live = open(SCENE);
    grab(&mut live, 0);
    let mut scene = live.replay();
    assert_eq!(scene.solver_version, Some(SOLVER_VERSION));
    let read =
        |scene: &scene::Scene| scene::read(&serde_json::to_string(&through_link(scene)).unwrap()).unwrap();
    assert_eq!(read(&scene).warnings, [""; 0]);
    scene.solver_version = Some(SOLVER_VERSION + 1);
    let loaded = read(&scene);
    assert!(loaded.warnings[0].contains("the outcome may differ"));
    assert_eq!(World::new(loaded.scene).unwrap().pose().hands.len(), 1);
}
