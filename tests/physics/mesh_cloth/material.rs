//! A mesh has its fabric's mass, stretch, shear and bending, and the air's drag.

use glam::DVec3;

use super::*;
use crate::elastica::elastica;

/// A strip 1 m long that hangs from its top row, whose own z points down.
fn elongation(quality: &str, disorder: f64, changes: Value) -> f64 {
    let strip = Mesh::patch([4, 20], disorder, |u, v| [0.2 * u, 0.0, v]);
    let pins = json!([{ "min": [-9, -1e-6, -9], "max": [9, 9, 9] }]);
    let strip = cloth(&strip, with(json!({ "rotation": [90, 0, 0], "pins": pins, "damping": 20 }), changes));
    let world = after(1.0, json!({ "quality": quality, "objects": [strip] }));
    assert!(world.converged());
    -positions(&world)[100..].iter().map(|it| it.y).sum::<f64>() / 5.0 - 1.0
}

#[test]
fn a_hanging_strip_stretches_by_its_weight_over_twice_its_stiffness() {
    for (quality, disorder) in
        ["live", "accurate"].into_iter().flat_map(|it| DISORDERS.map(|other| (it, other)))
    {
        for stretch in [200.0, STRETCH, 1e5] {
            let found = elongation(quality, disorder, json!({ "fabric": { "stretch": [stretch, 700] } }));
            let what = format!("{quality}, {stretch} N/m, disorder {disorder}");
            assert_within(&what, found, DENSITY * G / (2.0 * stretch), 0.02);
        }
    }
}

#[test]
fn the_warp_s_direction_gives_the_grain() {
    let (stretch, shear) = ([4000.0, 1000.0], 400.0);
    let found = |warp: Value| {
        elongation(
            "live",
            DISORDERS[1],
            json!({ "warp": warp, "fabric": { "stretch": stretch, "shear": shear, "bend": [0.1, 0.1] } }),
        )
    };
    assert_within("weft down", found(json!([1, 0, 0])), DENSITY * G / (2.0 * stretch[1]), 0.02);
    // An orthotropic sheet's compliance at 45 degrees. The clamp holds the top from narrowing.
    let bias = (1.0 / stretch[0] + 1.0 / stretch[1] + 1.0 / shear) / 4.0;
    assert_within("on the bias", found(json!([1, 0, 1])), DENSITY * G * bias / 2.0, 0.05);
}

#[test]
fn a_cantilever_follows_the_elastica() {
    for (disorder, gamma) in DISORDERS.into_iter().flat_map(|it| [(it, 10.0), (it, 100.0)]) {
        // Two straight rows make the clamp.
        let clamp = Mesh::patch([4, 1], 0.0, |u, v| [0.04 * u, 0.0, 0.01 * (v - 1.0)]);
        let mut strip = Mesh::patch([4, 20], disorder, |u, v| [0.04 * u, 0.0, 0.2 * v]);
        strip.vertices[..5].copy_from_slice(&clamp.vertices[5..]);
        let bend = DENSITY * G * 0.2f64.powi(3) / gamma;
        let pins = json!([{ "min": [-1, -1, -1], "max": [1, 1, 1e-6] }]);
        let strip = cloth(
            &clamp.and(strip),
            json!({ "fabric": { "bend": [bend, bend] }, "damping": 15, "pins": pins }),
        );
        let world = after(1.5, json!({ "objects": [strip] }));
        let tip = positions(&world).last().unwrap();
        assert_within(&format!("Gamma {gamma}, disorder {disorder}"), -tip.y / tip.z, elastica(gamma), 0.2);
    }
}

#[test]
fn a_ball_keeps_its_shape_and_has_its_mass_as_it_falls_freely() {
    let ball = cloth(
        &Mesh::ball(8, 100.0),
        json!({ "scale": 0.002, "position": [1, 2, 3], "rotation": [10, 20, 30] }),
    );
    let mut world = world(json!({ "objects": [ball] }));
    let start = positions(&world).to_vec();
    assert!(start.iter().all(|it| (it.distance(DVec3::new(1.0, 2.0, 3.0)) - 0.2).abs() < 1e-6));
    assert_eq!(start.len(), 6 * 8 * 8 + 2);
    // The facets lie a little inside the sphere.
    assert_within("mass", measures(&world).mass, DENSITY * 4.0 * std::f64::consts::PI * 0.04, 0.012);
    run(&mut world, 0.5);
    assert_within("speed", -velocity(&world).y, G * 0.5, 1e-4);
    let fall = positions(&world)[0] - start[0];
    assert_within("fall", -fall.y, G * 0.125, 0.004);
    let strayed = positions(&world).iter().zip(&start).map(|(&now, &then)| now.distance(then + fall));
    assert!(strayed.fold(0.0, f64::max) < 1e-4 && world.converged());
}

#[test]
fn a_level_mesh_falls_at_a_flat_plate_s_terminal_speed() {
    let world = after(1.0, json!({ "objects": [cloth(&square(8, 1.0), json!({ "air_drag": 1 }))] }));
    assert_within("speed", -velocity(&world).y, (2.0 * DENSITY * G / (1.204 * 1.16)).sqrt(), 0.02);
}

#[test]
fn a_swinging_mesh_never_gains_energy() {
    let pins = json!([pin_at(-0.5, 0.0, -0.5), pin_at(0.5, 0.0, -0.5)]);
    let mut world = world(json!({ "objects": [cloth(&square(14, 1.0), json!({ "pins": pins }))] }));
    let mut lowest = 0f64;
    for _ in 0..120 {
        world.step();
        let measures = measures(&world);
        assert!(measures.energy.total < 1e-3 && measures.mean_strain < 0.01, "{measures:?}");
        lowest = lowest.min(measures.min.y);
    }
    assert!((-1.2..-1.0).contains(&lowest), "{lowest}");
}
