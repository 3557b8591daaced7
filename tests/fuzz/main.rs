//! Every parser of Pliant's own, on seeded changes to good input. What one accepts is then built and used.
//! None may panic, hang or take huge memory. A seed that fails prints its input, and `PLIANT_SEEDS=17` runs it alone.
#![cfg(not(target_arch = "wasm32"))]

mod building;
#[path = "../common/dice.rs"]
mod dice;
#[path = "../common/draws.rs"]
mod draws;
mod files;
mod found;
mod instruments;
#[path = "../common/mannequin.rs"]
mod mannequin;
mod mutation;
mod scenes;
#[path = "../common/soundness.rs"]
mod soundness;
#[path = "../common/trials.rs"]
mod trials;

use self::dice::Dice;
use self::trials::Witness;

/// The long run has this many times the cases of the quick one.
const LONG: u64 = 50;

/// Each target says whether its parser accepted the input.
fn fuzz(name: &'static str, cases: u64, target: fn(&mut Dice, &Witness) -> bool) {
    let seeds = trials::seeds(0..cases);
    let accepted =
        trials::run(name, seeds.clone(), |seed, witness| target(&mut Dice::seeded(seed), witness)) as u64;
    // Input that is always refused, or never, tries only half of a parser.
    assert!(seeds != (0..cases) || (1..cases).contains(&accepted), "{name} accepted {accepted} of {cases}");
}

macro_rules! targets {
    ($($module:ident::$name:ident: $cases:literal),* $(,)?) => {
        mod quick {
            $(#[test]
            fn $name() {
                crate::fuzz(stringify!($name), $cases, crate::$module::$name);
            })*
        }

        mod long {
            $(#[test]
            #[ignore = "takes minutes: npm run validate -- fuzz"]
            fn $name() {
                crate::fuzz(stringify!($name), crate::LONG * $cases, crate::$module::$name);
            })*
        }
    };
}

targets! {
    scenes::link_text: 1000,
    scenes::link_contents: 600,
    scenes::scene_json: 300,
    scenes::cs184: 300,
    scenes::commands: 300,
    scenes::packed_rig: 20,
    scenes::packed_clip: 40,
    scenes::packed_map: 300,
    files::obj: 600,
    files::gltf_mesh: 600,
    files::gltf_figure: 40,
    files::bvh: 100,
    files::svg: 200,
    files::garment_code: 200,
    files::sewing: 100,
    instruments::lab_table: 1000,
    instruments::lab_form: 500,
    instruments::lab_cell: 40,
    instruments::string_rig: 1000,
    instruments::controller_report: 2000,
}
