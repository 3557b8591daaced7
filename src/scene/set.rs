//! The `set` command: changes one setting of a running scene, by its path in the scene file.

use serde_json::Value;

use super::check::check_object;
use super::error::{Checked, Fault, SceneError, quote, unknown};
use super::json::Json;
use super::limits::ANY;
use super::part::{Part, keys_of};
use super::{Body, Cloth, Garment, Net, Object, Pattern, Rope, Scene};
use crate::fabric::FabricChoice;

const FIXED: &str = "cannot change while the scene runs";
const LIVE_CORD_KEYS: [&str; 4] = ["cord", "damping", "air_drag", "color"];

/// A changed and checked copy of a part of the scene. It leaves out the lists, so that its cost is fixed.
pub(super) enum Change {
    Settings(Box<Scene>),
    Object(usize, Box<Object>),
}

impl Scene {
    /// Changes a setting of an object or, without one, of the scene. An error leaves the scene as it was.
    pub fn set(&mut self, object: Option<&str>, key: &str, value: &Value) -> Result<(), SceneError> {
        Ok(self.change(object, key, value).map_err(|fault| fault.under("command"))?)
    }

    pub(super) fn change(&mut self, object: Option<&str>, key: &str, value: &Value) -> Checked {
        match self.plan_change(object, key, value)? {
            Change::Settings(new) => {
                (self.quality, self.gravity, self.wind) = (new.quality, new.gravity, new.wind)
            }
            Change::Object(index, mut new) => {
                if let Some((new, old)) = new.pins_mut().zip(self.objects[index].pins_mut()) {
                    std::mem::swap(new, old);
                }
                if let (Object::Garment(new), Object::Garment(old)) = (&mut *new, &mut self.objects[index]) {
                    new.pattern = old.pattern.take();
                }
                self.objects[index] = *new;
            }
        }
        Ok(())
    }

    pub(super) fn plan_change(&self, object: Option<&str>, key: &str, value: &Value) -> Checked<Change> {
        let head = key.split('.').next().unwrap_or(key);
        let Some(name) = object else {
            let (quality, gravity, wind) = (self.quality, self.gravity, self.wind.clone());
            let mut settings = Box::new(Scene { quality, gravity, wind, ..Scene::default() });
            let is_live = matches!(head, "quality" | "gravity" | "wind");
            assign(settings.as_mut(), key, value, is_live)?;
            return Ok(Change::Settings(settings));
        };
        let index = self.index_of(name)?;
        let (mut copy, is_live) = match &self.objects[index] {
            Object::Cloth(cloth) => {
                let shapes_the_cloth =
                    ["name", "size", "resolution", "origin", "warp", "weft", "model", "fray", "pins"];
                let shapes_its_mesh = ["position", "rotation", "scale", "file", "vertices", "triangles"];
                let is_live = !shapes_the_cloth.contains(&head)
                    && !shapes_its_mesh.contains(&head)
                    && key != "springs.jitter";
                (Object::Cloth(Box::new(without_pins(cloth))), is_live)
            }
            mesh @ Object::Mesh(_) => {
                let shapes_the_mesh =
                    ["name", "holds", "scale", "capsules", "file", "vertices", "triangles", "map"];
                (mesh.clone(), !shapes_the_mesh.contains(&head))
            }
            Object::Rope(rope) => {
                let copy = Rope { name: rope.name.clone(), pins: Vec::new(), ..**rope };
                (Object::Rope(Box::new(copy)), LIVE_CORD_KEYS.contains(&head))
            }
            Object::Net(net) => {
                let copy = Net { name: net.name.clone(), pins: Vec::new(), ..**net };
                (Object::Net(Box::new(copy)), LIVE_CORD_KEYS.contains(&head))
            }
            water @ Object::Water(_) => (
                water.clone(),
                matches!(head, "damping" | "current" | "resistance" | "waves" | "gauges" | "color"),
            ),
            body @ Object::Body(_) => (body.clone(), !Body::FIXED_KEYS.contains(&head)),
            Object::Garment(garment) => {
                let mut copy = Box::new(without_panels(garment));
                copy.fabric = if head == "fabric" { Some(garment.fabric()) } else { copy.fabric };
                (Object::Garment(copy), Garment::LIVE_KEYS.contains(&head))
            }
            solid => (solid.clone(), !matches!(head, "name" | "parts" | "holds" | "mast" | "canoe")),
        };
        assign(&mut copy, key, value, is_live)?;
        let fabric = match &mut copy {
            Object::Cloth(cloth) => Some(&mut cloth.fabric),
            Object::Garment(garment) => garment.fabric.as_mut(),
            _ => None,
        };
        if let Some(FabricChoice::Values(fabric)) = fabric {
            fabric.straighten(key.split('.').nth(1).unwrap_or_default());
        }
        check_object(&copy).and_then(|()| self.check_afloat(&copy)).map_err(bad_value)?;
        Ok(Change::Object(index, Box::new(copy)))
    }
}

fn without_pins(cloth: &Cloth) -> Cloth {
    let (name, fabric, springs) = (cloth.name.clone(), cloth.fabric.clone(), cloth.springs.clone());
    let (vertices, triangles) = (cloth.vertices.clone(), cloth.triangles.clone());
    Cloth { name, fabric, springs, vertices, triangles, file: None, pins: Vec::new(), ..*cloth }
}

fn without_panels(garment: &Garment) -> Garment {
    let Garment { name, body, fabric, fabrics, open, pattern, .. } = garment;
    let (name, body, fabric, fabrics, open) =
        (name.clone(), body.clone(), fabric.clone(), fabrics.clone(), open.clone());
    Garment {
        name,
        body,
        fabric,
        fabrics,
        open,
        pattern: pattern.as_ref().map(|_| Pattern::default()),
        ..*garment
    }
}

/// Follows a dotted key down from `root`, and reads the value into the part that it names.
fn assign(root: &mut dyn Part, key: &str, value: &Value, is_live: bool) -> Checked {
    let bad_key = |cause: &str| Fault::new(format!("{} {cause}", quote(key))).under("key");
    let (mut part, mut range) = (root, &ANY);
    for step in key.split('.') {
        let mut fields = part.fields(range);
        let Some(index) = fields.iter().position(|field| field.key == step) else {
            return Err(match key {
                "type" => bad_key(FIXED),
                _ if fields.is_empty() => {
                    bad_key("names a part of something that has none; set the whole of it")
                }
                _ => unknown("setting", step, &keys_of(&fields)).under("key"),
            });
        };
        let field = fields.swap_remove(index);
        if !is_live {
            return Err(bad_key(FIXED));
        }
        (part, range) = (field.part, field.range);
    }
    if matches!(key, "wind" | "springs" | "cord") {
        return Err(bad_key("is a group of settings; add a dot and the one to change"));
    }
    let assigned = part.read(&Json::from_value(value), range).and_then(|()| part.check(range));
    assigned.map_err(|fault| bad_value(key.rsplit('.').fold(fault, Fault::under)))
}

/// Moves a fault from the setting to the command's value, keeping the setting's name.
fn bad_value(fault: Fault) -> Fault {
    Fault::new(format!("{}: {}", fault.place(), fault.cause)).under("value")
}
