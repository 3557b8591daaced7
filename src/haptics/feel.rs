//! What a tool feels as a frame ends: all that the force loop knows of the world. Units are SI, in the world's axes.

use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

pub use crate::contact::Hold;
use crate::geometry::Shape;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Feel {
    pub hold: Option<Hold>,
    pub obstacles: Vec<Obstacle>,
    pub bath: Option<Bath>,
    pub blade: Option<Blade>,
}

/// A convex part of a solid.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Obstacle {
    pub shape: Shape,
    pub position: DVec3,
    pub rotation: DQuat,
    pub velocity: DVec3,
    pub friction: f64,
}

/// The water round the tool.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Bath {
    pub level: f64,
    pub flow: DVec3,
}

/// That of a paddle which is the tool.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Blade {
    pub position: DVec3,
    pub rotation: DQuat,
    pub velocity: DVec3,
    pub spin: DVec3,
}
