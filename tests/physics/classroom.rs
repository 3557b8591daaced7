//! The classroom model, against what follows from the rules of Berkeley's CS184.

use serde_json::{Value, json};

use crate::support::*;

fn course(changes: Value) -> Value {
    let cloth = json!({
        "width": 1, "height": 1, "num_width_points": 12, "num_height_points": 12, "orientation": 0, "thickness": 0.0095,
        "density": 150, "ks": 5000, "damping": 0.2,
        "enable_structural": true, "enable_shearing": true, "enable_bending": true,
    });
    json!({ "cloth": with(cloth, changes) })
}

#[test]
fn free_cloth_falls_by_the_course_s_damped_verlet_steps() {
    let world = after(1.0 / 3.0, course(json!({})));
    // The geometric series of 900 steps of 1/2700 s, each keeping 99.8 % of the last.
    let terminal_step = 9.8 / (2700.0 * 2700.0) / 0.002;
    let fallen = terminal_step * (900.0 - 0.998 * (1.0 - 0.998f64.powi(900)) / 0.002);
    assert_within("fall", 1.0 - world.measures("cloth").unwrap().centre.y, fallen, 1e-9);
}

#[test]
fn the_course_s_plane_stops_cloth_just_above_itself() {
    let plane = json!({ "plane": { "point": [0, 0, 0], "normal": [0, 1, 0], "friction": 0.5 } });
    let cloth = after(1.5, with(course(json!({})), plane)).measures("cloth").unwrap();
    assert!(cloth.min.y >= 0.0 && cloth.max.y <= 2e-4, "{cloth:?}");
}

#[test]
fn under_the_course_s_friction_cloth_creeps_down_any_slope() {
    let plane = json!({ "plane": { "point": [0, 0.99, 0], "normal": [0.1, 1, 0], "friction": 0.5 } });
    let mut world = after(2.0, with(course(json!({})), plane));
    let before = world.measures("cloth").unwrap().centre.x;
    run(&mut world, 1.0);
    assert!(world.measures("cloth").unwrap().centre.x > before + 1e-3);
}

fn springs(values: Value) -> Value {
    let cloth =
        json!({ "model": "springs", "resolution": [6, 6], "springs": values, "self_collision": false });
    json!({ "objects": [curtain(with(cloth, json!({ "damping": 8 })))] })
}

/// With structural springs alone, each column is a chain whose nth spring from the bottom carries n masses.
#[test]
fn ks_and_density_set_a_hanging_chain_s_length_and_take_effect_while_it_runs() {
    let mut world =
        after(4.0, springs(json!({ "shear": false, "bending": false, "density": 20, "damping": 0 })));
    let elongation = |density: f64, ks: f64| density / 36.0 * G * 15.0 / ks;
    assert_within("elongation", -measures(&world).min.y, elongation(20.0, 5000.0), 1e-3);
    set(&mut world, "springs.ks", json!(2000));
    set(&mut world, "springs.density", json!(10));
    run(&mut world, 4.0);
    assert_within("elongation", -measures(&world).min.y, elongation(10.0, 2000.0), 1e-3);
}

#[test]
fn bending_springs_have_a_fifth_of_ks() {
    let world =
        after(4.0, springs(json!({ "structural": false, "shear": false, "density": 5, "damping": 0 })));
    // Rows 2 and 4 hang from the top row, by springs that carry two masses and one.
    assert_within("drop", 0.2 - positions(&world)[4].y, 5.0 / 36.0 * G * 3.0 / 1000.0, 1e-3);
}

#[test]
fn provot_s_limit_holds_soft_springs_to_a_tenth_longer() {
    let strain =
        |provot: bool| measures(&after(3.0, springs(json!({ "ks": 100, "provot": provot })))).peak_strain;
    assert_within("limited strain", strain(true), 0.1, 0.01);
    assert!(strain(false) > 0.5);
}

#[test]
fn self_collision_keeps_a_falling_cloth_s_particles_apart() {
    let crowded_pairs = |collides: bool| {
        let cloth = curtain(json!({
            "model": "springs", "resolution": [30, 30], "size": [0.6, 0.6], "pins": [], "origin": [0, 0.6, 0],
            "self_collision": collides, "springs": { "jitter": 0.001, "contact": "cs184" },
        }));
        let world = after(2.0, json!({ "objects": [cloth, { "type": "plane" }] }));
        let x = positions(&world);
        (0..x.len())
            .map(|i| x[..i].iter().filter(|other| other.distance(x[i]) < 0.0095).count())
            .sum::<usize>()
    };
    let (with, without) = (crowded_pairs(true), crowded_pairs(false));
    assert!(without > 100 && with < without / 5, "{with} pairs with it, {without} without");
}
