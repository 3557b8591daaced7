//! The lab's tables and cells, string rigs, and the reports of controllers.

use glam::DVec3;
use pliant::haptics::sony::{self, Model};
use pliant::haptics::spidar::{PRESETS, Pose, Rig, Wrench};
use pliant::lab::cell::Cell;
use pliant::lab::export::{self, Outcome};
use pliant::lab::measured::{self, EXAMPLES, Entry, Measured};
use pliant::scene;
use serde_json::json;

use crate::building::build;
use crate::dice::Dice;
use crate::soundness::assert_finite;
use crate::trials::Witness;

/// A fabric that the lab accepts is one that a scene accepts, and can be exported.
fn use_fabric(measured: Measured) {
    assert_finite("the fabric", &measured);
    let scene = json!({ "objects": [{ "type": "cloth", "resolution": [3, 3], "fabric": measured.fabric }] });
    assert!(build(scene::read(&scene.to_string()).unwrap().scene));
    let outcomes = [Ok(Outcome { measured, reading: None })];
    export::csv(&outcomes);
}

pub fn lab_table(dice: &mut Dice, witness: &Witness) -> bool {
    let example = dice.pick(&EXAMPLES).1;
    let text = match dice.below(6) {
        0 => example.replace(',', "\t"),
        1 => example.replace(',', ";").replace('.', ","),
        _ => example.into(),
    };
    let text = dice.json(&text);
    witness.note(&text);
    measured::read(&text).map(|all| all.into_iter().take(3).for_each(use_fabric)).is_ok()
}

pub fn lab_form(dice: &mut Dice, witness: &Witness) -> bool {
    let mut entries = measured::read(EXAMPLES[dice.below(2)].1).unwrap().remove(0).entries;
    let index = dice.below(entries.len());
    let Entry { key, unit, value, warp, weft } = &mut entries[index];
    for text in [key, unit, value, warp, weft] {
        if dice.chance(0.3) {
            *text = dice.text(text);
        }
    }
    witness.note(format!("{entries:?}"));
    measured::read_form("a", &entries, &[]).map(use_fabric).is_ok()
}

pub fn lab_cell(dice: &mut Dice, witness: &Witness) -> bool {
    let mut cell = serde_json::to_value(Cell::default()).unwrap();
    cell["weave"] = dice.pick(&[
        json!("plain"),
        json!("plain"),
        json!({ "twill": { "over": 2, "under": 1 } }),
        json!({ "satin": { "shafts": 5 } }),
    ]);
    if dice.chance(0.5) {
        for (key, value) in [
            ("packing", 0.6),
            ("diameter_mm", 0.17),
            ("stretch_n", 30.0),
            ("bend_n_mm2", 0.01),
            ("conductivity_w_mk", 0.1),
        ] {
            cell["weft"][key] = value.into();
        }
    }
    let text = dice.json(&cell.to_string());
    witness.note(&text);
    Cell::read(&text).and_then(|cell| cell.homogenise()).inspect(|it| assert_finite("the cell", it)).is_ok()
}

pub fn string_rig(dice: &mut Dice, witness: &Witness) -> bool {
    let preset = dice.pick(&PRESETS).1;
    let text = dice.json(preset);
    witness.note(&text);
    let Ok(rig) = Rig::read(&text) else { return false };
    let pose = Pose { position: rig.reach * dice.between(-1.0, 1.0), ..Pose::default() };
    let tensions = rig.tensions(&pose, Wrench { force: DVec3::ONE, torque: DVec3::X * 0.01, grasp: 0.5 });
    assert!(tensions.iter().all(|it| (rig.tension[0]..=rig.tension[1]).contains(it)), "{tensions:?}");
    let found = rig.pose(&rig.lengths(&pose), Pose::default());
    assert_finite("the rig", &(found, rig.wrench(&pose, &tensions), rig.shortfall(pose.position, 1.0)));
    true
}

pub fn controller_report(dice: &mut Dice, witness: &Witness) -> bool {
    let (id, length) = dice.pick(&[(0x01, 9), (0x01, 63), (0x11, 77), (0x31, 77), (0x02, 0)]);
    let noise: Vec<_> = (0..length).map(|_| dice.below(256) as u8).collect();
    let mut data = dice.bytes(&noise);
    if let Some(end) = data.len().checked_sub(4).filter(|_| dice.chance(0.8)) {
        let checksum = crc32fast::hash(&[&[0xa1, id], &data[..end]].concat());
        data[end..].copy_from_slice(&checksum.to_le_bytes());
    }
    witness.note(format!("{id} {data:?}"));
    let Some(controls) =
        sony::input(dice.pick(&[Model::DualSense, Model::OldDualSense, Model::DualShock]), id, &data)
    else {
        return false;
    };
    assert!(controls.sticks.iter().chain(&controls.triggers).all(|it| it.abs() <= 1.0), "{controls:?}");
    assert_finite("the controls", &controls);
    true
}
