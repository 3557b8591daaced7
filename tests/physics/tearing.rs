//! Tearing.

use pliant::world::World;
use serde_json::{Value, json};

use crate::crossings::crossings;
use crate::support::*;

/// Stretches a strip of 0.3 by 0.1 m slowly, by gravity along it, and returns the tension per width at its top when it breaks.
fn breaking_tension(changes: Value, expected: f64) -> f64 {
    let strip = with(curtain(json!({ "size": [0.3, 0.1], "damping": 40 })), changes);
    let mut world = world(json!({ "gravity": [0, 0, 0], "objects": [strip] }));
    let mass = measures(&world).mass;
    for step in 0..200 {
        let tension = expected * (f64::from(step) / 20.0).min(0.6 + f64::from(step) * 0.005);
        apply(&mut world, json!({ "do": "set", "key": "gravity.1", "value": -tension * 0.1 / mass }));
        world.step();
        if measures(&world).pieces.len() > 1 {
            return tension;
        }
    }
    f64::INFINITY
}

#[test]
fn a_strip_breaks_at_its_strength_at_three_resolutions() {
    for resolution in [[13, 5], [25, 9], [49, 17]] {
        let fabric = json!({ "areal_density": 1, "stretch": [5000, 5000], "strength": [100, 900] });
        let found = breaking_tension(json!({ "resolution": resolution, "fabric": fabric }), 100.0);
        assert_within("strength", found, 100.0, 0.1);
    }
}

#[test]
fn the_weft_has_a_strength_of_its_own() {
    let fabric = json!({ "areal_density": 1, "stretch": [5000, 5000], "strength": [900, 60] });
    let across = json!({ "size": [0.1, 0.3], "resolution": [9, 25], "warp": [1, 0, 0], "weft": [0, -1, 0], "fabric": fabric });
    assert_within("strength", breaking_tension(across, 60.0), 60.0, 0.1);
}

#[test]
fn a_classroom_spring_breaks_at_its_greatest_force() {
    // Each of five columns of springs carries a fifth of the weight, less the pinned row's.
    let springs = json!({ "max_force": 4, "density": 10, "shear": false, "bending": false, "provot": false });
    let expected = 5.0 * 4.0 / 0.1 * 13.0 / 12.0;
    let found =
        breaking_tension(json!({ "model": "springs", "resolution": [13, 5], "springs": springs }), expected);
    assert_within("force", found, expected, 0.03);
}

fn loaded_curtain(notch: bool) -> World {
    let fabric = json!({ "areal_density": 1, "shear": 200, "strength": [22, 22] });
    let mut world = world(
        json!({ "objects": [curtain(json!({ "resolution": [21, 21], "fabric": fabric, "damping": 6 }))] }),
    );
    if notch {
        apply(&mut world, json!({ "do": "cut", "blade": [[-1, 0.72, -1], [-1, 0.72, 1], [0.3, 0.72, 0]] }));
    }
    world
}

#[test]
fn a_crack_runs_on_from_a_notch_along_the_grain_under_a_load_that_whole_cloth_bears() {
    let (mut whole, mut notched) = (loaded_curtain(false), loaded_curtain(true));
    for _ in 0..90 {
        whole.step();
        notched.step();
        assert_eq!(crossings(&notched), 0);
    }
    assert_eq!(measures(&whole).vertices, 21 * 21);
    let pieces = measures(&notched).pieces;
    assert!((pieces[0].area - 0.72).abs() < 0.05 && (pieces[1].area - 0.28).abs() < 0.05, "{pieces:?}");
}

#[test]
fn cloth_without_a_strength_never_tears() {
    let world = after(0.3, json!({ "gravity": [0, -1000, 0], "objects": [curtain(json!({}))] }));
    assert_eq!(measures(&world).vertices, 256);
}

#[test]
fn a_hand_can_tear_cloth_off_its_pins() {
    let mut world = world(json!({ "objects": [curtain(json!({ "fabric": { "strength": [300, 300] } }))] }));
    apply(&mut world, json!({ "do": "grab", "object": "sheet", "point": [0, 0, 0] }));
    apply(&mut world, json!({ "do": "drag", "point": [-1, -2, 1] }));
    run(&mut world, 1.5);
    assert!(measures(&world).pieces.len() > 1);
}
