//! Seeded random scenes under random commands give no panic, no value that is not finite, and no invalid mesh.
//!
//! A seed that fails prints its scene, with the commands as events. `PLIANT_SEEDS=17` runs that one alone.
#![cfg(not(target_arch = "wasm32"))]

mod commands;
#[path = "../common/dice.rs"]
mod dice;
#[path = "../common/draws.rs"]
mod draws;
mod found;
mod objects;
#[path = "../common/shapes.rs"]
mod shapes;
#[path = "../common/soundness.rs"]
mod soundness;
#[path = "../common/trials.rs"]
mod trials;
mod values;

use std::collections::BTreeSet;

use pliant::scene::{self, Object, link};
use pliant::world::World;
use serde_json::json;

use self::dice::Dice;
use self::soundness::{assert_meshes, assert_state};
use self::trials::Witness;
use self::values::{Values, words};

const FRAMES: u64 = 16;
/// A scene has no further frame after so many substeps: wild values in accurate quality ask for thousands in each.
const SUBSTEPS: usize = 20_000;

/// Says whether the scene could be built. `met` gathers the kinds of object and of command that were.
fn play(seed: u64, witness: &Witness, met: &mut BTreeSet<String>) -> bool {
    let mut dice = Dice::seeded(seed);
    let mut values = Values { wildness: dice.pick(&[0.0, 0.0, 0.03, 0.1, 0.3]), dice };
    let mut text = values.scene(seed);
    witness.note(&text);
    let scene = scene::read(&text.to_string()).unwrap().scene;
    let view = scene.view.clone();
    // A garment may not fit its body, which only building shows.
    let Some(mut world) = World::new(scene).ok().filter(|it| !it.scene().objects.is_empty()) else {
        return false;
    };
    for object in &world.scene().objects {
        met.insert(object.kind().into());
        if let Object::Cloth(cloth) = object {
            met.insert(if cloth.is_mesh() {
                "mesh cloth".into()
            } else {
                format!("{:?} {:?}", cloth.model, cloth.integrator())
            });
        }
    }
    assert_state(&world);
    assert_meshes(&world, &view);
    let mut substeps = 0;
    while let frame @ ..FRAMES = world.frame()
        && substeps < SUBSTEPS
    {
        for _ in 0..values.dice.pick(&[0, 1, 1, 3]) {
            for given in values.gesture(&world) {
                let Ok(command) = scene::read_command(&given.to_string()) else { continue };
                let (mut event, hash) = (given.clone(), world.hash());
                event["at"] = json!(frame as f64 / 60.0);
                text["events"].as_array_mut().unwrap().push(event);
                witness.note(&text);
                if world.apply(command).is_ok() {
                    met.insert(given["do"].as_str().unwrap().into());
                } else {
                    assert_eq!(world.hash(), hash, "a command that is refused changes nothing");
                    text["events"].as_array_mut().unwrap().pop();
                    witness.note(&text);
                }
            }
        }
        assert_state(&world);
        let revision = world.stage_revision();
        while !world.substep() {
            substeps += 1;
            // The page draws a heavy frame before it has ended.
            if substeps % 29 == 0 {
                assert_state(&world);
            }
        }
        assert_state(&world);
        if world.stage_revision() != revision || frame % 8 == 7 {
            assert_meshes(&world, &view);
        }
    }
    if values.dice.chance(0.25) && world.bodies().next().is_none() {
        replay(&mut world, &mut values.dice);
        assert_meshes(&world, &view);
    }
    true
}

/// Its link gives the same bits, and it can go back.
fn replay(world: &mut World, dice: &mut Dice) {
    let shared = link::decode(&link::encode(&world.replay()).unwrap()).unwrap();
    let mut again = World::new(scene::read(&shared).unwrap().scene).unwrap();
    (0..world.frame()).for_each(|_| again.step());
    assert_eq!(again.hash(), world.hash(), "the replay differs");
    world.undo();
    world.seek(dice.below(4) as u64);
    while world.is_seeking() {
        world.substep();
    }
    assert_state(world);
}

fn play_all(usual: std::ops::Range<u64>) {
    let (mut met, seeds) = (BTreeSet::new(), trials::seeds(usual.clone()));
    let built = trials::run("random scenes", seeds.clone(), |seed, witness| play(seed, witness, &mut met));
    if seeds == usual {
        assert!(built * 10 >= usual.count() * 9, "only {built} could be built");
        let cloths = [
            "mesh cloth",
            "Woven Tuned",
            "Woven Verlet",
            "Woven Euler",
            "Springs Verlet",
            "Springs Euler",
            "Breen Newton",
            "Breen Stochastic",
            "Eberhardt RungeKutta",
        ];
        let all = words("Object", "type").into_iter().chain(words("Event", "do")).chain(cloths);
        assert_eq!(
            all.filter(|it| !met.contains(*it)).collect::<Vec<_>>(),
            [""; 0],
            "these were never tried"
        );
    }
}

#[test]
fn a_few_random_scenes_stay_sound() {
    play_all(1..90);
}

#[test]
#[ignore = "takes minutes: npm run validate -- random"]
fn a_thousand_random_scenes_stay_sound() {
    play_all(0..1000);
}
