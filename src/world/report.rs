//! The world's measures, its hash, and what the user should know about them.

use std::collections::BTreeMap;

use glam::DVec3;
use serde::Serialize;
use xxhash_rust::xxh64::Xxh64;

use super::{World, cloth_settings};
use crate::cloth::Measures;
use crate::scene::{Model, Object};

/// What `pliant run` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Simulated seconds.
    pub time: f64,
    pub hash: String,
    /// Whether the latest frame had all the substeps that it needed.
    pub converged: bool,
    /// How many frames so far had not.
    pub unconverged_frames: u64,
    /// What bears on these numbers, in sentences.
    pub notices: Vec<String>,
    pub objects: BTreeMap<String, ObjectReport>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ObjectReport {
    Cloth(Box<Measures>),
    Sphere(SolidReport),
    Plane(SolidReport),
    Box(SolidReport),
    Capsule(SolidReport),
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SolidReport {
    /// In metres.
    pub position: DVec3,
    /// In m/s.
    pub velocity: DVec3,
}

impl World {
    /// Sixteen hexadecimal digits that cover the time and every vertex's position and velocity.
    pub fn hash(&self) -> String {
        let mut hash = Xxh64::new(self.frame);
        let cloths = self.cloths.iter().flat_map(|cloth| cloth.positions().iter().chain(cloth.velocities()));
        for vector in cloths.chain(self.solids.iter().map(|solid| &solid.position)) {
            // Adding zero makes the two zeros one.
            vector.to_array().into_iter().for_each(|value| hash.update(&(value + 0.0).to_le_bytes()));
        }
        format!("{:016x}", hash.digest())
    }

    /// A cloth's measures.
    pub fn measures(&self, name: &str) -> Option<Measures> {
        self.cloth(name).map(|cloth| cloth.measures(self.current.gravity.into()))
    }

    pub fn report(&self) -> Report {
        let mut solids =
            self.solids.iter().map(|it| SolidReport { position: it.position, velocity: DVec3::ZERO });
        let objects = self.current.objects.iter().filter_map(|object| {
            let report = match object {
                Object::Cloth(cloth) => ObjectReport::Cloth(Box::new(self.measures(&cloth.name)?)),
                Object::Sphere(_) => ObjectReport::Sphere(solids.next()?),
                Object::Plane(_) => ObjectReport::Plane(solids.next()?),
                Object::Box(_) => ObjectReport::Box(solids.next()?),
                Object::Capsule(_) => ObjectReport::Capsule(solids.next()?),
            };
            Some((object.name().to_owned(), report))
        });
        Report {
            time: self.time(),
            hash: self.hash(),
            converged: self.converged(),
            unconverged_frames: self.unconverged_frames,
            objects: objects.collect(),
            notices: self.notices(),
        }
    }

    fn notices(&self) -> Vec<String> {
        let mut notices = Vec::new();
        for (index, (cloth, settings)) in self.cloths.iter().zip(cloth_settings(&self.current)).enumerate() {
            let name = cloth.name();
            notices.extend(cloth.stopped().map(|why| format!("\"{name}\" was {why}")));
            notices.extend(cloth.first_empty_pin().map(|index| {
                format!("\"{name}\": pins[{index}] holds nothing, because no vertex starts inside its box.")
            }));
            if settings.model == Model::Woven && !settings.fabric.estimated().is_empty() {
                let keys = settings.fabric.estimated().join(", ");
                notices.push(format!("\"{name}\": these values of its fabric are estimates: {keys}."));
            }
            if self.wardrobe.is_tangled(index) {
                notices.push(format!(
                    "\"{name}\" started out crossing cloth, and passes through it there until they part."
                ));
            }
        }
        notices
    }
}
