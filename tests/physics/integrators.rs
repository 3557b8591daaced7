//! The explicit integrators, and the tuned solver against them.

use serde_json::{Value, json};

use crate::support::*;

/// Two masses of 1 kg, each on one spring of 100 N/m: harmonic oscillators at 10 rad/s.
fn oscillator(integrator: &str) -> Value {
    let springs = json!({ "ks": 100, "density": 4, "damping": 0, "shear": false, "provot": false });
    let cloth = json!({ "model": "springs", "resolution": [2, 2], "springs": springs, "integrator": integrator, "substeps": 10 });
    json!({ "objects": [curtain(cloth)] })
}

/// The energy of the oscillation at the start, in joules.
const SWING: f64 = G * G / 100.0;

#[test]
fn euler_multiplies_an_oscillator_s_energy_by_one_plus_omega_dt_squared_each_step() {
    let energy = measures(&after(4.0, oscillator("euler"))).energy.total + SWING;
    assert_within("energy", energy, SWING * (1.0 + (10.0f64 / 600.0).powi(2)).powi(2400), 1e-9);
}

#[test]
fn verlet_keeps_an_oscillator_s_energy() {
    let mut world = world(oscillator("verlet"));
    for _ in 0..600 {
        world.step();
        assert!(measures(&world).energy.total.abs() < 0.01 * SWING);
    }
}

/// Part of an edge is held. Hung by two points, a corner would snap through, which magnifies any difference.
#[test]
fn the_tuned_solver_moves_cloth_as_verlet_does() {
    let cloth = sheet(json!({
        "size": [0.3, 0.2], "resolution": [10, 7], "pins": [{ "min": [-1, 0, -1], "max": [0.14, 2, 1e-4] }], "damping": 3,
        "fabric": { "stretch": [300, 100], "shear": 10, "bend": [2e-4, 1e-4] }, "air_drag": 1,
    }));
    let scene = |changes| json!({ "quality": "accurate", "wind": { "velocity": [1, 0, 0] }, "objects": [with(cloth.clone(), changes)] });
    let (mut tuned, mut verlet) =
        (world(scene(json!({}))), world(scene(json!({ "integrator": "verlet", "substeps": 400 }))));
    for _ in 0..60 {
        tuned.step();
        verlet.step();
        let apart =
            positions(&tuned).iter().zip(positions(&verlet)).map(|(a, b)| a.distance(*b)).fold(0.0, f64::max);
        assert!(apart < 0.003, "{apart} m apart at {} s", tuned.time());
    }
    assert!(measures(&tuned).min.y < 0.85);
}

#[test]
fn verlet_chooses_a_stable_step_for_woven_cloth() {
    let world = after(1.0, json!({ "objects": [curtain(json!({ "integrator": "verlet", "damping": 20 }))] }));
    assert_within("elongation", -measures(&world).min.y, DENSITY * G / (2.0 * STRETCH), 0.01);
    assert_eq!(world.report().unconverged_frames, 0);
}

#[test]
fn an_explicit_integrator_that_blows_up_is_stopped_and_explained_and_the_rest_goes_on() {
    for (integrator, substeps, cause) in [("verlet", 5, "step is too long"), ("euler", 200, "adds energy")] {
        let doomed = curtain(json!({ "integrator": integrator, "substeps": substeps }));
        let world = after(1.0, json!({ "objects": [doomed, sheet(json!({ "name": "other" }))] }));
        let stopped = measures(&world);
        assert!(stopped.stopped.as_ref().is_some_and(|why| why.contains(cause)), "{:?}", stopped.stopped);
        assert!(stopped.min.cmpgt(glam::DVec3::splat(-2.0)).all() && stopped.max.max_element() < 3.0);
        assert!(!world.converged() && world.report().notices.iter().any(|notice| notice.contains(cause)));
        assert_within("the other's speed", -world.measures("other").unwrap().momentum.y / DENSITY, G, 1e-3);
    }
}
