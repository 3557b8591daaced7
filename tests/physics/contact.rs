//! Cloth against solids.

use glam::DVec3;
use serde_json::{Value, json};

use crate::support::*;

fn on_slope(degrees: f64, friction: [f64; 2], changes: Value) -> Value {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let cloth = sheet(json!({
        "size": [0.3, 0.3], "origin": [0.0005 * sin, 0.0005 * cos, 0], "warp": [cos, -sin, 0], "weft": [0, 0, 1],
        "fabric": { "friction": friction[0] },
    }));
    json!({ "objects": [with(cloth, changes), { "type": "plane", "normal": [sin, cos, 0], "friction": friction[1] }] })
}

#[test]
fn cloth_holds_still_on_a_slope_below_its_friction_angle() {
    // The friction angle is 26.57 degrees.
    for degrees in [10.0, 26.0] {
        let mut world = after(0.2, on_slope(degrees, [0.5; 2], json!({})));
        let before = measures(&world).centre;
        run(&mut world, 5.0);
        assert!(measures(&world).centre.distance(before) < 1e-6, "at {degrees} degrees");
    }
}

#[test]
fn cloth_slides_down_a_steeper_slope_at_coulomb_s_rate() {
    let verlet = json!({ "integrator": "verlet", "resolution": [5, 5] });
    for (degrees, friction, changes) in [
        (28.0, [0.5; 2], json!({})),
        (45.0, [0.5; 2], json!({})),
        (35.0, [0.25, 1.0], json!({})),
        (35.0, [0.5; 2], verlet),
    ] {
        let (sin, cos) = f64::to_radians(degrees).sin_cos();
        let world = after(1.0, on_slope(degrees, friction, changes));
        assert_within(
            &format!("speed at {degrees} degrees"),
            velocity(&world).length(),
            G * (sin - 0.5 * cos),
            0.01,
        );
    }
}

/// A strip over a rod slips when one end outweighs the other by more than exp(friction times pi).
#[test]
fn a_strip_over_a_rod_holds_up_to_the_capstan_ratio() {
    let lowest_after = |friction: f64| {
        let strip = sheet(json!({
            "size": [1.0628, 0.05], "resolution": [108, 3], "origin": [-0.3314, 1.0205, 0], "warp": [1, 0, 0],
            "weft": [0, 0, 1], "fabric": { "friction": 2, "bend": [1e-7, 1e-7] }, "damping": 12,
        }));
        let rod = json!({ "type": "capsule", "name": "rod", "from": [0, 1, -1], "to": [0, 1, 1], "radius": 0.02, "friction": 2 });
        let mut world = after(2.5, json!({ "objects": [strip, rod] }));
        set(&mut world, "fabric.friction", json!(friction));
        apply(&mut world, json!({ "do": "set", "object": "rod", "key": "friction", "value": friction }));
        let before = measures(&world).min.y;
        run(&mut world, 2.0);
        before - measures(&world).min.y
    };
    let critical = (0.7f64 / 0.3).ln() / std::f64::consts::PI;
    assert!(lowest_after(1.1 * critical) < 0.003, "it slid {}", lowest_after(1.1 * critical));
    assert!(lowest_after(0.8 * critical) > 0.05);
}

/// The least of `distance` over points spread across every triangle.
fn least(world: &pliant::world::World, distance: impl Fn(DVec3) -> f64) -> f64 {
    let x = positions(world);
    let points = world.cloth("sheet").unwrap().triangles().iter().flat_map(|triangle| {
        let [a, b, c] = triangle.map(|vertex| x[vertex as usize]);
        (0..=6).flat_map(move |i| {
            (0..=6 - i).map(move |j| a + ((b - a) * f64::from(i) + (c - a) * f64::from(j)) / 6.0)
        })
    });
    points.map(distance).fold(f64::INFINITY, f64::min)
}

#[test]
fn draped_cloth_rests_on_each_solid_with_no_part_of_a_triangle_inside() {
    let centre = DVec3::new(0.5, 0.7, 0.5);
    let check = |solid: Value, distance: &dyn Fn(DVec3) -> f64| {
        let cloth = sheet(json!({ "resolution": [24, 24], "damping": 5, "fabric": { "shear": 5 } }));
        let world = after(3.0, json!({ "objects": [cloth, solid] }));
        let gap = least(&world, |point| distance(point - centre));
        assert!((-0.0005..0.001).contains(&gap), "{solid}: {gap}");
        assert!(measures(&world).energy.kinetic < 1e-4 && measures(&world).max.y > 0.7, "{solid}");
    };
    check(json!({ "type": "sphere", "position": centre, "radius": 0.15 }), &|p| p.length() - 0.15);
    check(json!({ "type": "box", "position": centre, "size": [0.3, 0.3, 0.3] }), &|p| {
        p.abs().max_element() - 0.15
    });
    // Thinner than the cloth's spacing.
    let rod = json!({ "type": "capsule", "from": [-1, 0.7, 0.5], "to": [2, 0.7, 0.5], "radius": 0.01 });
    check(rod, &|p| p.y.hypot(p.z) - 0.01);
}

#[test]
fn fast_cloth_does_not_pass_through_a_thin_slab() {
    let slab = json!({ "type": "box", "position": [0.5, -40, 0.5], "size": [4, 0.002, 4] });
    let world = after(3.5, json!({ "objects": [sheet(json!({})), slab] }));
    assert!((measures(&world).min.y - (-40.0 + 0.001 + 0.0005)).abs() < 1e-5);
}

#[test]
fn cloth_that_starts_through_the_middle_of_a_ball_comes_out_on_top_unharmed() {
    let ball = json!({ "type": "sphere", "position": [0.5, 0.99, 0.5], "radius": 0.4 });
    let mut world =
        world(json!({ "objects": [sheet(json!({ "resolution": [32, 32], "damping": 2 })), ball] }));
    for _ in 0..90 {
        world.step();
        let cloth = measures(&world);
        assert!(cloth.mean_strain < 0.01 && cloth.max.y < 1.6, "{cloth:?}");
    }
    assert!(least(&world, |point| point.distance(DVec3::new(0.5, 0.99, 0.5))) > 0.399);
}

#[test]
fn cloth_that_starts_inside_a_solid_comes_out_without_being_thrown() {
    let mut world =
        world(json!({ "objects": [sheet(json!({})), { "type": "plane", "point": [0, 1.2, 0] }] }));
    for _ in 0..60 {
        world.step();
        assert!(measures(&world).max.y < 1.2006);
    }
    assert!(measures(&world).min.y > 1.2004);
}
