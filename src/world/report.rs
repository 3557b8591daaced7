//! The world's measures, its hash, and what the user should know about them.

use std::collections::BTreeMap;

use glam::DVec3;
use serde::Serialize;
use xxhash_rust::xxh64::Xxh64;

use super::afloat::Afloat;
use super::scissors::Scissors;
use super::{Immersion, WaterMeasures, World, cloth_settings};
use crate::cloth::{FRAME, Measures};
use crate::rigid::{Body, to_degrees};
use crate::scene::{Model, Object};
use crate::{body, garment};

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
    Rope(Box<Measures>),
    Net(Box<Measures>),
    Sphere(SolidReport),
    Plane(SolidReport),
    Box(SolidReport),
    Capsule(SolidReport),
    Compound(SolidReport),
    Mesh(SolidReport),
    Canoe(SolidReport),
    Paddle(SolidReport),
    Water(WaterMeasures),
    Body(Box<body::Measures>),
    Garment(Box<garment::Measures>),
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SolidReport {
    /// In metres.
    pub position: DVec3,
    /// In m/s.
    pub velocity: DVec3,
    /// In degrees about x, then y, then z of the world. A capsule's or a plane's is that of the y axis.
    pub rotation: DVec3,
    /// The axis times the rate in rad/s.
    pub spin: DVec3,
    /// Of a free or hinged solid, in kg.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mass: Option<f64>,
    #[serde(flatten)]
    pub hinge: Option<HingeReport>,
    /// Of a solid that moves, in a scene with water.
    #[serde(flatten)]
    pub immersion: Option<Immersion>,
    /// Of a paddle that is held: whether it paddles by itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub automatic: Option<bool>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct HingeReport {
    /// Turned since the start, in radians.
    pub angle: f64,
    /// In rad/s.
    pub speed: f64,
    /// The motor's, as a mean over the latest frame, in N m.
    pub torque: f64,
}

impl SolidReport {
    fn new(index: usize, body: &Body, afloat: Option<&Afloat>) -> Self {
        let spin = body.inertia.spin;
        Self {
            position: body.position(),
            velocity: body.velocity(),
            rotation: to_degrees(body.rotation),
            spin,
            immersion: afloat.and_then(|it| it.immersion(index)),
            automatic: afloat.and_then(|it| it.is_automatic(index)),
            mass: body.yields().then_some(body.mass),
            hinge: body.axle().map(|it| HingeReport {
                angle: it.angle,
                speed: it.axis.dot(spin),
                torque: it.effort / FRAME,
            }),
        }
    }
}

pub(super) fn absorb(hash: &mut Xxh64, vector: DVec3) {
    // Adding zero makes the two zeros one.
    vector.to_array().into_iter().for_each(|value| hash.update(&(value + 0.0).to_le_bytes()));
}

impl World {
    /// Sixteen hexadecimal digits that cover the time and the place and motion of every vertex, solid, node of flesh and cell of water.
    pub fn hash(&self) -> String {
        let mut hash = Xxh64::new(self.frame);
        let cloths = self.cloths.iter().flat_map(|cloth| cloth.positions().iter().chain(cloth.velocities()));
        for vector in
            cloths.copied().chain(self.solids.state()).chain(self.scissors.iter().flat_map(Scissors::state))
        {
            absorb(&mut hash, vector);
        }
        self.people.add_to_hash(&mut hash);
        self.water()
            .iter()
            .flat_map(|it| it.state())
            .for_each(|values| hash.update(bytemuck::cast_slice(values)));
        format!("{:016x}", hash.digest())
    }

    /// A cloth's measures.
    pub fn measures(&self, name: &str) -> Option<Measures> {
        self.cloth(name).map(|cloth| cloth.measures(self.current.gravity.into()))
    }

    pub fn report(&self) -> Report {
        let bodies = self.solids.bodies().iter().enumerate();
        let mut solids = bodies.map(|(index, body)| SolidReport::new(index, body, self.afloat.as_ref()));
        let (water, mut notices) = (self.water().map(|it| it.measures()), self.notices());
        if let Some((afloat, measures)) = self.afloat.as_ref().zip(water.as_ref()) {
            afloat.notices(&self.current, measures, &mut notices);
        }
        let objects = self.current.objects.iter().filter_map(|object| {
            let report = match object {
                Object::Cloth(cloth) => ObjectReport::Cloth(Box::new(self.measures(&cloth.name)?)),
                Object::Rope(rope) => ObjectReport::Rope(Box::new(self.measures(&rope.name)?)),
                Object::Net(net) => ObjectReport::Net(Box::new(self.measures(&net.name)?)),
                Object::Sphere(_) => ObjectReport::Sphere(solids.next()?),
                Object::Plane(_) => ObjectReport::Plane(solids.next()?),
                Object::Box(_) => ObjectReport::Box(solids.next()?),
                Object::Capsule(_) => ObjectReport::Capsule(solids.next()?),
                Object::Compound(_) => ObjectReport::Compound(solids.next()?),
                Object::Mesh(_) => ObjectReport::Mesh(solids.next()?),
                Object::Canoe(_) => ObjectReport::Canoe(solids.next()?),
                Object::Paddle(_) => ObjectReport::Paddle(solids.next()?),
                Object::Water(_) => ObjectReport::Water(water.clone()?),
                Object::Body(_) | Object::Garment(_) => self.people.report(object.name())?,
            };
            Some((object.name().to_owned(), report))
        });
        Report {
            time: self.time(),
            hash: self.hash(),
            converged: self.converged(),
            unconverged_frames: self.unconverged_frames,
            objects: objects.collect(),
            notices,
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
            if settings.model.is_woven() && !settings.fabric.estimated().is_empty() {
                let keys = settings.fabric.estimated().join(", ");
                notices.push(format!("\"{name}\": these values of its fabric are estimates: {keys}."));
            }
            if settings.model == Model::Breen && !cloth.converged() {
                notices.push(format!(
                    "\"{name}\" is still searching for its shape at rest, and is too stretchy until it is found."
                ));
            }
            if cloth.has_resisted() {
                notices.push(format!("\"{name}\" is cloth from a mesh, which can be neither cut nor torn."));
            }
            if cloth.is_spent() {
                notices.push(format!(
                    "\"{name}\" is cut as finely as its mesh allows, and comes apart no further."
                ));
            }
            notices.extend(cloth.contacts().pinch().map(|pinch| {
                let [first, second] = pinch.bodies.map(|body| self.solid_name(body));
                let tense = if pinch.is_over { "was" } else { "is" };
                format!("\"{name}\" {tense} pinched between \"{first}\" and \"{second}\", with no room to stay out of both.")
            }));
            if self.wardrobe.is_tangled(index) {
                notices.push(format!(
                    "\"{name}\" started out crossing cloth, and passes through it there until they part."
                ));
            }
        }
        self.people.add_notices(!self.cloths.is_empty(), &mut notices);
        let solids = self.current.objects.iter().filter(|object| object.traits().is_some());
        for (name, body) in solids.map(Object::name).zip(self.solids.bodies()) {
            if body.yields() && body.model.as_ref().is_some_and(|model| !model.mesh.closed) {
                notices.push(format!(
                    "\"{name}\" is not closed, so its mass is estimated from its convex hull."
                ));
            }
            notices.extend(body.stopped.map(|time| {
                format!(
                    "\"{name}\" was stopped at {time:.2} s: its speed went beyond what can be computed. Use \
                     gentler values, then reset."
                )
            }));
        }
        notices
    }
}
