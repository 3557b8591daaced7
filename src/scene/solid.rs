//! Solids as a scene file describes them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A ball.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Sphere {
    /// Default: the type, numbered from the second on.
    pub name: String,
    /// The centre, in metres. Default (0, 0, 0).
    pub position: [f64; 3],
    /// In metres. Default 0.2.
    pub radius: f64,
    /// Coulomb coefficient. Default 0.5.
    pub friction: f64,
    /// Red, green and blue in sRGB, 0 to 1. Default: from a palette.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<[f64; 3]>,
}

impl Default for Sphere {
    fn default() -> Self {
        Self { name: String::new(), position: [0.0; 3], radius: 0.2, friction: 0.5, color: None }
    }
}

/// An endless plane, solid behind its normal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Plane {
    /// Default: the type, numbered from the second on.
    pub name: String,
    /// Any point on it, in metres. Default (0, 0, 0).
    pub point: [f64; 3],
    /// Default (0, 1, 0).
    pub normal: [f64; 3],
    /// Coulomb coefficient. Default 0.5.
    pub friction: f64,
    /// Red, green and blue in sRGB, 0 to 1. Default: from a palette.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<[f64; 3]>,
}

impl Default for Plane {
    fn default() -> Self {
        Self { name: String::new(), point: [0.0; 3], normal: [0.0, 1.0, 0.0], friction: 0.5, color: None }
    }
}

/// A box.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Cuboid {
    /// Default: the type, numbered from the second on.
    pub name: String,
    /// The centre, in metres. Default (0, 0, 0).
    pub position: [f64; 3],
    /// Edge lengths in metres. Default (0.4, 0.4, 0.4).
    pub size: [f64; 3],
    /// Degrees about x, then y, then z of the world. Default (0, 0, 0).
    pub rotation: [f64; 3],
    /// Coulomb coefficient. Default 0.5.
    pub friction: f64,
    /// Red, green and blue in sRGB, 0 to 1. Default: from a palette.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<[f64; 3]>,
}

impl Default for Cuboid {
    fn default() -> Self {
        Self {
            name: String::new(),
            position: [0.0; 3],
            size: [0.4; 3],
            rotation: [0.0; 3],
            friction: 0.5,
            color: None,
        }
    }
}

/// A rod with round ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Capsule {
    /// Default: the type, numbered from the second on.
    pub name: String,
    /// One end's centre, in metres. Default (-0.5, 0, 0).
    pub from: [f64; 3],
    /// The other end's centre, in metres. Default (0.5, 0, 0).
    pub to: [f64; 3],
    /// In metres. Default 0.05.
    pub radius: f64,
    /// Coulomb coefficient. Default 0.5.
    pub friction: f64,
    /// Red, green and blue in sRGB, 0 to 1. Default: from a palette.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<[f64; 3]>,
}

impl Default for Capsule {
    fn default() -> Self {
        Self {
            name: String::new(),
            from: [-0.5, 0.0, 0.0],
            to: [0.5, 0.0, 0.0],
            radius: 0.05,
            friction: 0.5,
            color: None,
        }
    }
}
