//! The top level of a scene file. SI units, y up.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Body, Camera, Canoe, Capsule, Cloth, Compound, Cuboid, Event, Garment, Mesh, Net, Paddle, Plane, Rope,
    Sphere, View, Water,
};

/// The newest format version that this build reads, and the one that it writes.
pub const VERSION: u32 = 1;

/// Raise this with every release in which the same scene and commands give another hash.
pub const SOLVER_VERSION: u32 = 3;

/// A Pliant scene. SI units, y up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Scene {
    /// The format's version. Default 1.
    pub version: u32,
    /// The version of the solver that recorded the events. Any other warns that the outcome may differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solver_version: Option<u32>,
    /// Shown above the scene.
    pub title: String,
    /// A line on what to try and what it shows.
    pub description: String,
    /// How much work a frame may take. Default "live".
    pub quality: Quality,
    /// In m/s2. Default (0, -9.81, 0).
    pub gravity: [f64; 3],
    /// Still air by default.
    pub wind: Wind,
    /// Without one, the page frames the objects.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub camera: Option<Camera>,
    /// How the page draws the scene.
    pub view: View,
    /// The picture for the texture, bump and displacement shaders: a PNG, JPEG or WebP as a base64 `data:` URL.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<Arc<str>>,
    pub objects: Vec<Object>,
    /// Commands, each applied at its time.
    pub events: Vec<Event>,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            version: VERSION,
            solver_version: None,
            title: String::new(),
            description: String::new(),
            quality: Quality::Live,
            gravity: [0.0, -9.81, 0.0],
            wind: Wind::default(),
            camera: None,
            view: View::default(),
            image: None,
            objects: Vec::new(),
            events: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Quality {
    /// Caps the work in a frame, and says so when that was too little.
    Live,
    /// Takes as long as convergence needs.
    Accurate,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Wind {
    /// The mean velocity in m/s. Default (0, 0, 0).
    pub velocity: [f64; 3],
    /// The gusts' root mean square speed over the mean speed, 0 to 1. Default 0.
    pub gusts: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Object {
    Cloth(Box<Cloth>),
    Sphere(Sphere),
    Plane(Plane),
    Box(Cuboid),
    Capsule(Capsule),
    Compound(Compound),
    Mesh(Mesh),
    Rope(Box<Rope>),
    Net(Box<Net>),
    Water(Box<Water>),
    Canoe(Canoe),
    Paddle(Paddle),
    Body(Box<Body>),
    Garment(Box<Garment>),
}

impl Default for Object {
    fn default() -> Self {
        Self::Cloth(Box::default())
    }
}

impl Object {
    /// The object's `type` in a scene file.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Cloth(_) => "cloth",
            Self::Rope(_) => "rope",
            Self::Net(_) => "net",
            Self::Sphere(_) => "sphere",
            Self::Plane(_) => "plane",
            Self::Box(_) => "box",
            Self::Capsule(_) => "capsule",
            Self::Compound(_) => "compound",
            Self::Mesh(_) => "mesh",
            Self::Water(_) => "water",
            Self::Canoe(_) => "canoe",
            Self::Paddle(_) => "paddle",
            Self::Body(_) => "body",
            Self::Garment(_) => "garment",
        }
    }

    pub(super) fn name_mut(&mut self) -> &mut String {
        match self {
            Self::Cloth(cloth) => &mut cloth.name,
            Self::Rope(rope) => &mut rope.name,
            Self::Net(net) => &mut net.name,
            Self::Water(water) => &mut water.name,
            Self::Body(body) => &mut body.name,
            Self::Garment(garment) => &mut garment.name,
            Self::Sphere(Sphere { name, .. })
            | Self::Plane(Plane { name, .. })
            | Self::Box(Cuboid { name, .. })
            | Self::Capsule(Capsule { name, .. })
            | Self::Compound(Compound { name, .. })
            | Self::Canoe(Canoe { name, .. })
            | Self::Paddle(Paddle { name, .. })
            | Self::Mesh(Mesh { name, .. }) => name,
        }
    }

    /// The name by which commands and results refer to the object.
    pub fn name(&self) -> &str {
        match self {
            Self::Cloth(cloth) => &cloth.name,
            Self::Rope(rope) => &rope.name,
            Self::Net(net) => &net.name,
            Self::Water(water) => &water.name,
            Self::Body(body) => &body.name,
            Self::Garment(garment) => &garment.name,
            Self::Sphere(Sphere { name, .. })
            | Self::Plane(Plane { name, .. })
            | Self::Box(Cuboid { name, .. })
            | Self::Capsule(Capsule { name, .. })
            | Self::Compound(Compound { name, .. })
            | Self::Canoe(Canoe { name, .. })
            | Self::Paddle(Paddle { name, .. })
            | Self::Mesh(Mesh { name, .. }) => name,
        }
    }
}
