//! The rules that tie one value of a scene to another. Single values' ranges are in `keys`.

use std::collections::BTreeSet;

use glam::DVec3;

use super::error::{Checked, Fault, SceneError, quote, unknown};
use super::image::check_image;
use super::limits::{
    ANY, CLASSIC_VERTICES, LENGTH, PARTS, PINS, VERTEX_SOLID_PAIRS, VERTICES, WIDEST_REPULSION,
};
use super::part::{Part, check_fields};
use super::{Cloth, Command, Cords, Event, Model, Object, Scene};
use crate::geometry::Sorting;

/// The cosine of 89 degrees, and a little.
const SQUARE_COSINE: f64 = 0.0175;
/// The shortest vector that still counts as a direction.
const SHORTEST: f64 = 1e-6;

impl Scene {
    /// Checks every range and limit. `set` events are tried out in the order of their frames.
    pub fn check(&self) -> Result<(), SceneError> {
        Ok(self.find_fault()?)
    }

    /// Checks that a command could be applied to the scene as it is now.
    pub fn check_command(&self, command: &Command) -> Result<(), SceneError> {
        let checked = check_fields(command.clone().fields()).and_then(|()| match command {
            Command::Set { object, key, value } => self.plan_change(object.as_deref(), key, value).map(drop),
            _ => self.check_target(command),
        });
        Ok(checked.map_err(|fault| fault.under("command"))?)
    }

    pub(super) fn find_fault(&self) -> Checked {
        let mut trial = self.clone();
        Part::check(&mut trial, &ANY)?;
        if self
            .camera
            .as_ref()
            .is_some_and(|it| DVec3::from(it.position).distance(it.target.into()) < SHORTEST)
        {
            return Err(Fault::new("the position and the target are the same point").under("camera"));
        }
        self.image.as_deref().map_or(Ok(()), check_image).map_err(|fault| fault.under("image"))?;
        self.check_objects()
            .and_then(|()| self.check_meshes())
            .and_then(|()| self.check_bodies())
            .and_then(|()| self.check_garments())
            .map_err(|fault| fault.under("objects"))?;

        let mut order: Vec<(u64, usize)> = self.events.iter().map(Event::frame).zip(0..).collect();
        order.arrange(Ord::cmp);
        for (_, index) in order {
            let checked = match &self.events[index].command {
                Command::Set { object, key, value } => trial.change(object.as_deref(), key, value),
                command => trial.check_target(command).or_else(|_| self.check_target(command)),
            };
            checked.map_err(|fault| fault.under(index).under("events"))?;
        }
        Ok(())
    }

    fn check_objects(&self) -> Checked {
        let mut names = BTreeSet::new();
        let (mut vertices, mut classic, mut pins) = (0, 0, 0);
        for (index, object) in self.objects.iter().enumerate() {
            let refuse = |key: &str, cause: String| Err(Fault::new(cause).under(key).under(index));
            if !names.insert(object.name()) {
                return refuse("name", format!("an earlier object is named {} too", quote(object.name())));
            }
            check_object(object)
                .and_then(|()| self.check_afloat(object))
                .map_err(|fault| fault.under(index))?;
            let Some(cloth) = object.as_cloth() else { continue };
            let nodes = (cloth.resolution[0] * cloth.resolution[1]) as usize;
            vertices += if cloth.is_mesh() { cloth.vertices.len() } else { nodes };
            pins += cloth.pins.len();
            if vertices > VERTICES {
                return refuse(
                    match object.cords() {
                        None if cloth.is_mesh() => "vertices",
                        None => "resolution",
                        Some(Cords::Rope) => "segments",
                        Some(Cords::Net(_)) => "meshes",
                    },
                    format!("makes {vertices} vertices in all; the limit is {VERTICES}"),
                );
            }
            if matches!(cloth.model, Model::Breen | Model::Eberhardt) {
                classic += nodes;
            }
            if classic > CLASSIC_VERTICES {
                let cause = format!(
                    "makes {classic} vertices in Breen's and Eberhardt's models; their limit is {CLASSIC_VERTICES}"
                );
                return refuse("resolution", cause);
            }
            if pins > PINS {
                return refuse("pins", format!("makes {pins} pins in all; the limit is {PINS}"));
            }
        }
        let parts = |object: &Object| match object {
            Object::Compound(compound) => compound.parts.len(),
            // It may be switched to its capsules, and its triangles cost about as much as this many.
            Object::Mesh(mesh) => (mesh.capsules as usize).max(16),
            Object::Canoe(_) => 16,
            Object::Paddle(_) => 3,
            Object::Water(_) => 5,
            other => usize::from(other.traits().is_some()),
        };
        let solids: usize = self.objects.iter().map(parts).sum();
        if solids > PARTS {
            return Err(Fault::new(format!("the solids have {solids} parts in all; the limit is {PARTS}")));
        }
        if vertices * solids > VERTEX_SOLID_PAIRS {
            let cause = format!(
                "{vertices} vertices times {solids} solids is over the limit of {VERTEX_SOLID_PAIRS}"
            );
            return Err(Fault::new(cause));
        }
        Ok(())
    }

    /// Checks that a command which handles a cloth names one, and that the scissors are given directions.
    /// A hand can also take a solid that yields.
    fn check_target(&self, command: &Command) -> Checked {
        if let Command::Scissors { heading, up, .. } = *command {
            heading.map(|it| direction(it, "heading")).transpose()?;
            up.map(|it| direction(it, "up")).transpose()?;
        }
        if let Command::Stroke { object, .. } = command
            && !matches!(&self.objects[self.index_of(object)?], Object::Paddle(it) if it.canoe.is_some())
        {
            return Err(
                Fault::new(format!("{} is no paddle that is held in a canoe", quote(object))).under("object")
            );
        }
        if let Command::Pose { object, .. } = command
            && !matches!(&self.objects[self.index_of(object)?], Object::Body(_))
        {
            return Err(
                Fault::new(format!("{} is no body, so it has no bones", quote(object))).under("object")
            );
        }
        let (Command::Grab { object, .. }
        | Command::Pin { object, .. }
        | Command::Unpin { object, .. }
        | Command::Cut { object: Some(object), .. }) = command
        else {
            return Ok(());
        };
        let is_grab = matches!(command, Command::Grab { .. });
        match &self.objects[self.index_of(object)?] {
            Object::Cloth(it)
                if Cloth::HAS_MESHES && it.is_mesh() && matches!(command, Command::Cut { .. }) =>
            {
                Err(Fault::new(format!("{} is cloth from a mesh, which cannot be cut", quote(object)))
                    .under("object"))
            }
            Object::Cloth(_) | Object::Rope(_) | Object::Net(_) => Ok(()),
            Object::Garment(_) if is_grab || matches!(command, Command::Cut { .. }) => Ok(()),
            Object::Water(_) | Object::Body(_) if is_grab => Ok(()),
            solid if is_grab && solid.traits().is_some_and(|it| it.yields()) => Ok(()),
            solid => {
                let also = if is_grab { ", or a solid with a density or a hinge" } else { "" };
                let cause = format!(
                    "{} is a {}; {} needs a cloth{also}",
                    quote(object),
                    solid.kind(),
                    command.verb()
                );
                Err(Fault::new(cause).under("object"))
            }
        }
    }

    /// Finds the object that a command names.
    pub(super) fn index_of(&self, name: &str) -> Checked<usize> {
        self.objects.iter().position(|object| object.name() == name).ok_or_else(|| {
            let names: Vec<&str> = self.objects.iter().map(Object::name).collect();
            unknown("object", name, &names).under("object")
        })
    }
}

/// The rules of an object whose values are in range.
pub(super) fn check_object(object: &Object) -> Checked {
    match object {
        Object::Cloth(cloth) => check_cloth(cloth),
        Object::Rope(rope) if DVec3::from(rope.from).distance(rope.to.into()) < LENGTH.min => {
            Err(Fault::new(format!("must be at least {} m from the rope's other end", LENGTH.min))
                .under("to"))
        }
        Object::Rope(_) | Object::Net(_) => object.as_cloth().map_or(Ok(()), |cloth| check_cords(&cloth)),
        Object::Water(water) => water.check_rules(),
        Object::Body(body) => body.check_rules(),
        Object::Garment(garment) => garment.check_rules(),
        Object::Plane(plane) => direction(plane.normal, "normal").map(drop),
        Object::Compound(it) if it.parts.is_empty() => {
            Err(Fault::new("needs at least one part").under("parts"))
        }
        solid => check_hinge(solid),
    }
}

fn check_hinge(solid: &Object) -> Checked {
    let Some((hinge, velocity)) = solid.traits().and_then(|it| Some((it.hinge?, it.velocity))) else {
        return Ok(());
    };
    if velocity != [0.0; 3] {
        return Err(Fault::new(r#"a hinged solid can only turn; give it a "spin" instead"#).under("velocity"));
    }
    direction(hinge.axis, "axis").map(drop).map_err(|fault| fault.under("hinge"))
}

/// Each segment is tested against all that lie within a diameter of it, so they must be few.
fn check_cords(cloth: &Cloth) -> Checked {
    let length = |axis: usize| cloth.size[axis] / f64::from(cloth.resolution[axis] - 1);
    let (shortest, diameter) = (length(0).min(length(1)), cloth.fabric.values().thickness);
    if shortest < diameter / 4.0 {
        let cause = format!(
            "each is {shortest:.2e} m long, under a quarter of the cord's diameter of {diameter} m; use fewer, or a thinner cord"
        );
        return Err(Fault::new(cause).under("segments"));
    }
    check_cloth(cloth)
}

fn check_cloth(cloth: &Cloth) -> Checked {
    let warp = direction(cloth.warp, "warp")?;
    if cloth.is_mesh() {
        if Cloth::HAS_MESHES {
            cloth.check_mesh_settings()?;
        }
    } else if warp.dot(direction(cloth.weft, "weft")?).abs() > SQUARE_COSINE {
        let ([x, y, z], [a, b, c]) = (cloth.warp, cloth.weft);
        let cause = format!("the weft ({a}, {b}, {c}) must be at a right angle to the warp ({x}, {y}, {z})");
        return Err(Fault::new(cause).under("weft"));
    }
    if !cloth.model.integrators().contains(&cloth.integrator()) {
        let fitting: Vec<_> = cloth.model.integrators().iter().map(|it| { *it }.write()).collect();
        let (named, model) = (cloth.integrator().write(), { cloth.model }.write());
        let cause = format!("{named} is for another model; {model} takes {}", fitting.join(" or "));
        return Err(Fault::new(cause).under("integrator"));
    }
    if cloth.model != Model::Woven && cloth.fray > 0.0 {
        return Err(Fault::new(r#"only the "woven" model has yarns to fray"#).under("fray"));
    }
    if cloth.model == Model::Breen && cloth.repulsion() > WIDEST_REPULSION * cloth.spacing() {
        let cause = format!(
            "must be at most {WIDEST_REPULSION} times the mesh's spacing of {:.2e} m",
            cloth.spacing()
        );
        return Err(Fault::new(cause).under("repulsion"));
    }
    for (index, pin) in cloth.pins.iter().enumerate() {
        if let Some(axis) = (0..3).find(|&axis| pin.min[axis] > pin.max[axis]) {
            let cause = format!("min is above max in {}; swap them", ["x", "y", "z"][axis]);
            return Err(Fault::new(cause).under(index).under("pins"));
        }
    }
    Ok(())
}

pub(super) fn direction(vector: [f64; 3], key: &str) -> Checked<DVec3> {
    let vector = DVec3::from(vector);
    if vector.length() < SHORTEST {
        return Err(Fault::new("is a direction, so it must not be zero").under(key));
    }
    Ok(vector.normalize())
}
