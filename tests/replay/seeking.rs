//! Going back and forth.

use pliant::world::World;
use serde_json::json;

use crate::{Dice, SCENE, apply, arrive, grab, open, run_to, set};

/// A snapshot of the test's scene is counted as 61 KB.
const TEN_SNAPSHOTS: usize = 620_000;

#[test]
fn seeking_gives_each_frames_live_hash_with_any_number_of_snapshots() {
    for bytes in [0, TEN_SNAPSHOTS / 5, TEN_SNAPSHOTS] {
        let (mut world, mut dice) = (open(SCENE), Dice(7));
        world.keep_snapshots(bytes);
        let hashes = dice.play(&mut world, 60);
        for frame in [59, 0, 30, 31, 30, 60, 6, 45, 10, 60] {
            world.substep();
            world.seek(frame);
            arrive(&mut world);
            assert_eq!((world.frame(), &world.hash()), (frame, &hashes[frame as usize]), "{bytes} bytes");
        }
    }
}

#[test]
fn a_replay_agrees_with_any_mix_of_acting_seeking_and_undoing() {
    for seed in 0..8 {
        let (mut world, mut dice) = (open(SCENE), Dice(seed));
        world.keep_snapshots(TEN_SNAPSHOTS);
        for _ in 0..6 {
            dice.play(&mut world, 14);
            world.seek(world.frame() - u64::from(dice.below(12)));
            (0..dice.below(3)).for_each(|_| _ = world.undo());
            arrive(&mut world);
            let mut replay = World::new(world.replay()).unwrap();
            assert_eq!(run_to(&mut replay, world.frame()), world.hash(), "seed {seed}");
        }
    }
}

#[test]
fn snapshots_thin_out_with_age_and_stay_within_their_budget() {
    let mut world = open(SCENE);
    world.keep_snapshots(TEN_SNAPSHOTS);
    run_to(&mut world, 1000);
    let start_for = |frame| {
        let mut world = world.clone();
        world.seek(frame);
        world.frame()
    };
    let mut starts: Vec<_> = (1..=100).map(|tens| start_for(10 * tens)).filter(|&start| start > 0).collect();
    starts.dedup();
    assert_eq!(starts.len(), 10);
    for age in [5, 20, 100, 400] {
        assert!(1000 - age - start_for(1000 - age) <= 2 * age, "{age} frames back, from {starts:?}");
    }
}

#[test]
fn playing_on_repeats_the_log_and_its_settings() {
    let damping = |world: &World| serde_json::to_value(&world.scene().objects[0]).unwrap()["damping"].clone();
    let mut world = open(SCENE);
    let before = damping(&world);
    run_to(&mut world, 10);
    set(&mut world, "damping", 9);
    let hash = run_to(&mut world, 20);
    world.seek(5);
    arrive(&mut world);
    assert_eq!((damping(&world), world.timeline().end), (before, 20));
    assert_eq!((run_to(&mut world, 20), damping(&world)), (hash, json!(9.0)));
}

#[test]
fn acting_after_a_seek_drops_the_later_log_and_lets_go_of_its_hold() {
    let (mut world, mut direct) = (open(SCENE), open(SCENE));
    world.keep_snapshots(TEN_SNAPSHOTS);
    grab(&mut world, 0);
    run_to(&mut world, 15);
    apply(&mut world, json!({"do": "drag", "point": [1, 2, 1]}));
    run_to(&mut world, 40);
    world.seek(12);
    arrive(&mut world);
    set(&mut world, "damping", 5);
    assert_eq!(world.timeline().end, 12);
    world.seek(40);
    arrive(&mut world);

    grab(&mut direct, 0);
    run_to(&mut direct, 12);
    apply(&mut direct, json!({"do": "release"}));
    set(&mut direct, "damping", 5);
    assert_eq!(world.hash(), run_to(&mut direct, 40));
}
