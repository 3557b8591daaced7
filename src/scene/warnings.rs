//! What is valid in a scene but may mislead: settings that do nothing, and a replay from another solver.

use std::collections::BTreeSet;

use super::{Cloth, Command, Integrator, Model, Object, SOLVER_VERSION, Scene, Springs};

pub(super) fn other_solver(scene: &Scene) -> Option<String> {
    let version = scene.solver_version.filter(|&version| version != SOLVER_VERSION)?;
    Some(format!(
        "solver_version: this was recorded with version {version} of the solver and plays with version \
         {SOLVER_VERSION}, so the outcome may differ"
    ))
}

/// A value counts only where it differs from its default, since a saved scene has every key written out.
pub(super) fn ineffective(scene: &Scene) -> Vec<String> {
    let mut cloths: Vec<(usize, &Cloth, Touched)> = Vec::new();
    for (index, object) in scene.objects.iter().enumerate() {
        if let Object::Cloth(cloth) = object {
            cloths.push((index, cloth, Touched::in_file(cloth)));
        }
    }
    for event in &scene.events {
        if let Command::Set { object: Some(name), key, .. } = &event.command
            && let Some((.., touched)) = cloths.iter_mut().find(|(_, cloth, _)| cloth.name == *name)
        {
            touched.fabric |= key.starts_with("fabric");
            touched.springs |= key.starts_with("springs");
            touched.substeps |= key == "substeps";
            touched.explicit |= key == "integrator";
        }
    }

    let mut warnings = Vec::new();
    for (index, cloth, touched) in cloths {
        let mut warn =
            |key: &str, why: &str| warnings.push(format!("objects[{index}].{key}: has no effect {why}"));
        if Cloth::HAS_MESHES {
            cloth.idle_keys().for_each(|(key, why)| warn(key, why));
        }
        if touched.springs && cloth.model.is_woven() {
            warn("springs", r#"on woven cloth; add "model": "springs", or use "fabric""#);
        }
        if touched.fabric && cloth.model == Model::Springs {
            warn("fabric", r#"on the spring model, which takes its values from "springs""#);
        }
        if cloth.repulsion.is_some() && cloth.model != Model::Breen {
            warn("repulsion", r#"without "model": "breen""#);
        }
        if cloth.model == Model::Breen && scene.wind.velocity != [0.0; 3] && cloth.air_drag > 0.0 {
            warn("air_drag", "on Breen's model, which is at rest and feels no wind");
        }
        if cloth.model == Model::Breen && scene.water().is_some() {
            warn("wet_density", "on Breen's model, which does not feel the water");
        }
        if touched.substeps && cloth.model == Model::Eberhardt {
            warn("substeps", r#"with Runge-Kutta, which chooses its own; "quality" gives it more"#);
        }
        if touched.substeps && !touched.explicit {
            warn("substeps", r#"with the tuned solver, which chooses its own; "quality" gives it more"#);
        }
    }
    warnings.extend(idle_motors(scene));
    warnings
}

fn idle_motors(scene: &Scene) -> Vec<String> {
    let started: BTreeSet<&str> = (scene.events.iter())
        .filter_map(|event| match &event.command {
            Command::Set { object, key, .. } if key == "hinge.speed" => object.as_deref(),
            _ => None,
        })
        .collect();
    let is_idle = |object: &Object| {
        let hinge = object.traits().and_then(|it| it.hinge);
        hinge.is_some_and(|it| it.max_torque.is_some() && it.speed.is_none())
            && !started.contains(object.name())
    };
    let idle = scene.objects.iter().enumerate().filter(|(_, object)| is_idle(object));
    let why = r#"has no effect without a motor; add a "speed", which is 0 for a brake"#;
    idle.map(|(index, _)| format!("objects[{index}].hinge.max_torque: {why}")).collect()
}

/// What a cloth's file and events change.
struct Touched {
    fabric: bool,
    springs: bool,
    substeps: bool,
    /// The cloth has an explicit integrator, or may get one.
    explicit: bool,
}

impl Touched {
    fn in_file(cloth: &Cloth) -> Self {
        Self {
            fabric: cloth.fabric != Cloth::default().fabric,
            springs: cloth.springs != Springs::default(),
            substeps: cloth.substeps.is_some(),
            explicit: cloth.integrator() != Integrator::Tuned,
        }
    }
}
