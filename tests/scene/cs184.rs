//! CS184 scene files, converted with that course's meaning.

use pliant::scene::{self, Cloth, Integrator, Model, Object, Plane, SolidContact, Sphere, Springs};
use serde_json::{Value, json};

use crate::{assert_refused, assert_says, first_cloth, open};

/// A cloth of 5 by 4 points that are 0.5 m and 0.1 m apart.
fn file() -> Value {
    json!({
        "sphere": { "origin": [1, 0.3, 0.1], "radius": 0.25, "friction": 0.4 },
        "plane": { "point": [0, -1, 0], "normal": [0, 2, 0], "friction": 0.6 },
        "cloth": {
            "width": 2, "height": 0.3, "num_width_points": 5, "num_height_points": 4, "orientation": 0,
            "thickness": 0.01, "density": 30, "ks": 700, "damping": 0.5,
            "enable_structural": true, "enable_shearing": false, "enable_bending": true
        }
    })
}

/// The indices of the vertices that start inside a pin, even when moved by the whole jitter.
fn held(cloth: &Cloth) -> Vec<u32> {
    let [across, along] = cloth.resolution;
    let is_held = |index: &u32| {
        let (u, v) = (
            f64::from(index % across) / f64::from(across - 1),
            f64::from(index / across) / f64::from(along - 1),
        );
        let at = |k: usize| {
            cloth.origin[k] + u * cloth.size[0] * cloth.warp[k] + v * cloth.size[1] * cloth.weft[k]
        };
        let off = |k| if cloth.warp[k] + cloth.weft[k] == 0.0 { cloth.springs.jitter } else { 0.0 };
        cloth
            .pins
            .iter()
            .any(|pin| (0..3).all(|k| pin.min[k] < at(k) - off(k) && at(k) + off(k) < pin.max[k]))
    };
    (0..across * along).filter(is_held).collect()
}

#[test]
fn a_course_file_gets_the_courses_step_gravity_and_contact() {
    let loaded = scene::read(&file().to_string()).unwrap();
    assert!(loaded.warnings.is_empty());
    assert_eq!(loaded.scene.gravity, [0.0, -9.8, 0.0]);
    let springs = Springs {
        ks: 700.0,
        density: 30.0,
        damping: 0.5,
        thickness: 0.01,
        shear: false,
        contact: SolidContact::Cs184,
        ..Springs::default()
    };
    let cloth = Cloth {
        name: "cloth".into(),
        size: [2.0, 0.3],
        resolution: [5, 4],
        origin: [0.0, 1.0, 0.0],
        warp: [1.0, 0.0, 0.0],
        weft: [0.0, 0.0, 1.0],
        model: Model::Springs,
        springs,
        integrator: Some(Integrator::Verlet),
        substeps: Some(90 * 30 / 60),
        air_drag: 0.0,
        ..Cloth::default()
    };
    let plane = Plane {
        name: "plane".into(),
        point: [0.0, -1.0, 0.0],
        normal: [0.0, 2.0, 0.0],
        friction: 0.6,
        color: None,
    };
    let sphere = Sphere {
        name: "sphere".into(),
        position: [1.0, 0.3, 0.1],
        radius: 0.25,
        friction: 0.4,
        ..Sphere::default()
    };
    assert_eq!(
        loaded.scene.objects,
        [Object::Cloth(Box::new(cloth)), Object::Plane(plane), Object::Sphere(sphere)]
    );
}

#[test]
fn an_upright_cloth_stands_on_the_origin_with_a_millimetre_of_jitter() {
    let mut file = file();
    file["cloth"]["orientation"] = json!(1);
    let scene = open(&file.to_string());
    let cloth = first_cloth(&scene);
    assert_eq!((cloth.origin, cloth.weft, cloth.springs.jitter), ([0.0; 3], [0.0, 1.0, 0.0], 0.001));
}

#[test]
fn a_pin_holds_one_vertex_with_the_width_index_first() {
    for orientation in [0, 1] {
        let mut file = file();
        file["cloth"]["orientation"] = json!(orientation);
        file["cloth"]["pinned"] = json!([[4, 0], [1, 2], [0, 3]]);
        assert_eq!(held(first_cloth(&open(&file.to_string()))), [4, 2 * 5 + 1, 3 * 5]);
    }
}

#[test]
fn a_pin_outside_the_grid_warns_and_holds_nothing() {
    let mut file = file();
    file["cloth"]["pinned"] = json!([[0, 4], [-1, 0], [0, 0]]);
    let loaded = scene::read(&file.to_string()).unwrap();
    assert_eq!(held(first_cloth(&loaded.scene)), [0]);
    assert_says(loaded.warnings.concat(), &["cloth.pinned", "[0, 4], [-1, 0]", "[4, 3]"]);
}

#[test]
fn a_forks_keys_are_named_in_warnings_and_change_nothing() {
    let mut fork = file();
    fork["torus"] = json!({ "radius": 1 });
    fork["cloth"]["tear_at"] = json!(2);
    fork["cloth"]["pined"] = json!([[0, 0]]);
    fork["plane"]["bounce"] = json!(true);
    let loaded = scene::read(&fork.to_string()).unwrap();
    assert_eq!(loaded.scene, open(&file().to_string()));
    assert_says(
        loaded.warnings.concat(),
        &["\"torus\"", "\"tear_at\"", "plane: ignored \"bounce\"", "mean \"pinned\""],
    );
}

#[test]
fn each_missing_key_is_named() {
    for (section, keys) in file().as_object().unwrap() {
        for key in keys.as_object().unwrap().keys() {
            let mut file = file();
            file[section].as_object_mut().unwrap().remove(key);
            assert_refused(&file.to_string(), &[section, &format!("\"{key}\" is missing")]);
        }
    }
}

#[test]
fn errors_use_the_courses_own_keys() {
    for (key, value) in
        [("num_width_points", json!(1)), ("orientation", json!(2)), ("ks", json!(-1)), ("pinned", json!([3]))]
    {
        let mut file = file();
        file["cloth"][key] = value;
        assert_refused(&file.to_string(), &[&format!("cloth.{key}"), "line 1"]);
    }
}
