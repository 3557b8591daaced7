//! The physics and the links as wasm in a browser, against closed forms. `npm test -- wasm` runs them.

#![cfg(target_arch = "wasm32")]

use pliant::scene::{self, link};
use pliant::world::{FRAME_RATE, World};
use serde_json::{Value, json};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

const GRAVITY: f64 = 9.81;

fn world(objects: Value) -> World {
    let text = json!({ "version": 1, "objects": objects }).to_string();
    World::new(scene::read(&text).unwrap().scene).unwrap()
}

fn run(world: &mut World, seconds: f64) {
    for _ in 0..(seconds * FRAME_RATE).round() as u32 {
        world.step();
    }
}

fn heights(world: &World) -> Vec<f64> {
    world.cloths().flat_map(|cloth| cloth.positions()).map(|position| position.y).collect()
}

#[wasm_bindgen_test]
fn free_cloth_falls_half_g_t_squared() {
    let mut world =
        world(json!([{ "type": "cloth", "resolution": [9, 9], "origin": [0, 0, 0], "air_drag": 0 }]));
    run(&mut world, 1.0);
    let heights = heights(&world);
    assert_eq!(heights.len(), 81);
    for height in heights {
        assert!((height / (-GRAVITY / 2.0) - 1.0).abs() < 0.01, "a vertex fell to {height} m");
    }
}

#[wasm_bindgen_test]
fn hanging_sheet_lengthens_by_its_weight_over_twice_its_stiffness() {
    let (density, stiffness) = (0.15, 2000.0);
    let mut world = world(json!([{
        "type": "cloth", "size": [1, 1], "resolution": [32, 32],
        "origin": [0, 0, 0], "warp": [0, -1, 0], "weft": [1, 0, 0],
        "fabric": { "areal_density": density, "stretch": [stiffness, stiffness] },
        "damping": 10, "air_drag": 0, "self_collision": false,
        "pins": [{ "min": [-1, -0.001, -1], "max": [2, 1, 1] }],
    }]));
    run(&mut world, 2.0);
    let hem: Vec<f64> = heights(&world).into_iter().skip(31).step_by(32).collect();
    let elongation = -hem.iter().sum::<f64>() / hem.len() as f64 - 1.0;
    let exact = density * GRAVITY / (2.0 * stiffness);
    assert!((elongation / exact - 1.0).abs() < 0.05, "{elongation} m against {exact} m");
}

#[wasm_bindgen_test]
fn dropped_cloth_comes_to_rest_on_the_floor() {
    let mut world = world(json!([
        { "type": "cloth", "resolution": [9, 9], "origin": [0, 0.2, 0], "fabric": { "thickness": 0.001 } },
        { "type": "plane" },
    ]));
    run(&mut world, 1.5);
    for height in heights(&world) {
        assert!((0.0..0.005).contains(&height), "a vertex rests at {height} m");
    }
}

#[wasm_bindgen_test]
fn link_carries_a_scene_unchanged() {
    let text = json!({
        "title": "Köper, 綾織",
        "objects": [{ "type": "cloth", "size": [0.1 + 0.2, 1.0 / 3.0] }, { "type": "sphere" }],
    });
    let sent = scene::read(&text.to_string()).unwrap().scene;
    let fragment = link::encode(&sent).unwrap();
    assert!(fragment.starts_with("#v1."), "{fragment}");
    assert_eq!(scene::read(&link::decode(&fragment).unwrap()).unwrap().scene, sent);
    assert!(link::decode(&fragment[..fragment.len() - 20]).is_err());
}
