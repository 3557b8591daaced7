//! Ropes, nets and frayed yarns.

use glam::DVec3;
use pliant::scene;
use pliant::world::World;
use serde_json::{Value, json};

use crate::crossings::crossings;
use crate::support::*;

fn rope(changes: Value) -> Value {
    with(json!({ "type": "rope", "name": "sheet", "air_drag": 0 }), changes)
}

fn hanging_rope(changes: Value) -> Value {
    with(
        rope(json!({ "from": [0, 1, 0], "to": [0, 0, 0], "pins": [pin_at(0.0, 1.0, 0.0)], "damping": 30 })),
        changes,
    )
}

#[test]
fn a_hanging_rope_stretches_by_half_its_weight_over_its_stiffness() {
    let world = after(1.5, json!({ "objects": [hanging_rope(json!({ "cord": { "stretch": 20 } }))] }));
    assert_within("elongation", -measures(&world).min.y, 0.02 * G / 20.0 / 2.0, 0.01);
    assert_within("mass", measures(&world).mass, 0.02, 1e-12);
}

#[test]
fn a_slack_rope_hangs_in_a_catenary() {
    let slack = rope(json!({ "pins": [pin_at(-0.5, 1.0, 0.0)], "damping": 5, "cord": { "bend": 0 } }));
    let mut world = world(json!({ "objects": [slack] }));
    apply(&mut world, json!({ "do": "grab", "object": "sheet", "point": [0.5, 1, 0] }));
    apply(&mut world, json!({ "do": "drag", "point": [0.3, 1, 0] }));
    run(&mut world, 4.0);
    // Half the length is a sinh(span / 2a).
    let span = positions(&world)[64].x + 0.5;
    let a = (0..60).fold([0.1, 10.0], |[low, high]: [f64; 2], _| {
        let a = (low + high) / 2.0;
        if a * (span / 2.0 / a).sinh() > 0.5 { [a, high] } else { [low, a] }
    })[0];
    let level = (1.0 + positions(&world)[64].y) / 2.0;
    assert_within("sag", level - measures(&world).min.y, a * ((span / 2.0 / a).cosh() - 1.0), 0.01);
}

#[test]
fn a_rope_breaks_under_a_weight_past_its_strength_and_not_before() {
    for (strength, pieces) in [(1.1, 1), (0.9, 2)] {
        let cord = json!({ "stretch": 2, "strength": strength * 0.02 * G });
        let world = after(1.5, json!({ "objects": [hanging_rope(json!({ "cord": cord, "damping": 40 }))] }));
        assert_eq!(measures(&world).pieces.len(), pieces);
    }
}

#[test]
fn a_rope_that_falls_across_another_hangs_from_it() {
    let ends = json!([pin_at(0.0, 0.5, -0.5), pin_at(0.0, 0.5, 0.5)]);
    let line = rope(
        json!({ "name": "line", "from": [0, 0.5, -0.5], "to": [0, 0.5, 0.5], "segments": 15, "pins": ends }),
    );
    let falling = rope(json!({ "from": [-0.5, 2, 0], "to": [0.5, 2, 0], "segments": 31, "damping": 1 }));
    let world = after(3.0, json!({ "objects": [line, falling] }));
    assert!((0.45..0.52).contains(&measures(&world).max.y), "{:?}", measures(&world));
}

#[test]
fn a_net_has_its_cords_mass_and_a_blade_parts_it() {
    let net =
        json!({ "type": "net", "name": "sheet", "size": [0.6, 1], "meshes": [3, 4], "origin": [0, 1, 0] });
    let mut world = world(json!({ "objects": [net] }));
    let mass = 0.02 * (5.0 * 0.6 + 4.0 * 1.0);
    assert_within("mass", measures(&world).mass, mass, 1e-12);
    apply(&mut world, json!({ "do": "cut", "blade": [[-9, 0, 0.33], [9, 0, 0.33], [0, 9, 0.33]] }));
    run(&mut world, 0.1);
    assert_eq!(measures(&world).pieces.len(), 2);
    assert_within("mass", measures(&world).mass, mass, 1e-12);
}

#[test]
fn a_net_winds_on_the_propeller_until_the_motor_stalls() {
    let mut world =
        World::new(scene::read(scene::library::text("propeller").unwrap()).unwrap().scene).unwrap();
    let mut motor = |seconds: f64| {
        run(&mut world, seconds);
        let report = serde_json::to_value(world.report()).unwrap();
        ["angle", "torque"].map(|key| report["objects"]["propeller"][key].as_f64().unwrap().abs())
    };
    let ([_, free], [wound, _], [later, stalled]) = (motor(0.2), motor(6.0), motor(1.0));
    assert!(
        free < 1.0 && wound > std::f64::consts::PI && (later - wound).abs() < 0.5,
        "{free} {wound} {later}"
    );
    assert_within("torque", stalled, 2.0, 0.01);
}

fn frayed() -> World {
    let fabric =
        json!({ "areal_density": 0.3, "thickness": 0.001, "stretch": [1000, 1000], "friction": 0.7 });
    let swatch =
        json!({ "size": [0.1, 0.06], "resolution": [21, 13], "fabric": fabric, "fray": 0.025, "damping": 4 });
    let mut world = world(json!({ "objects": [curtain(swatch)] }));
    apply(&mut world, json!({ "do": "cut", "blade": [[-1, 0.929, -1], [1, 0.929, -1], [0, 0.929, 1]] }));
    world
}

/// The bare yarns that run along the weft and have not fallen.
fn loose_wefts(world: &World) -> Vec<DVec3> {
    let x = positions(world);
    let strands = world.cloth("sheet").unwrap().strands().0;
    let whole = strands.iter().filter(|strand| strand.len() == 13).map(|strand| x[strand[12] as usize]);
    whole.filter(|end| end.y > 0.9).collect()
}

#[test]
fn along_a_cut_the_surface_gives_way_to_yarns_that_friction_holds() {
    let mut world = frayed();
    for _ in 0..40 {
        world.step();
        assert_eq!(crossings(&world), 0);
    }
    // Five rows of cells go on either side of the row of nodes nearest to the cut.
    assert_eq!(world.cloth("sheet").unwrap().triangles().len(), 2 * 12 * (20 - 10));
    assert_within("mass", measures(&world).mass, 0.3 * 0.006, 1e-12);
    assert!(measures(&world).min.y < 0.6 && !loose_wefts(&world).is_empty());
}

#[test]
fn a_frayed_yarn_can_be_pulled_out() {
    let mut world = frayed();
    run(&mut world, 0.5);
    let end = loose_wefts(&world).into_iter().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
    apply(&mut world, json!({ "do": "grab", "object": "sheet", "point": end }));
    apply(&mut world, json!({ "do": "drag", "point": [0.3, 0.95, 0] }));
    run(&mut world, 1.5);
    let x = positions(&world);
    let strands = world.cloth("sheet").unwrap().strands().0;
    assert!(
        strands.iter().any(|strand| strand.len() == 13 && strand.iter().all(|&it| x[it as usize].x > 0.2))
    );
}
