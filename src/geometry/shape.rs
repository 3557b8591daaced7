//! The convex primitives, each in its own frame.

use glam::DVec3;
use serde::{Deserialize, Serialize};

/// A convex solid centred on the origin. Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Sphere {
        radius: f64,
    },
    /// Everything below y = 0.
    HalfSpace,
    Box {
        half_size: DVec3,
    },
    /// Every point within `radius` of the y axis between `-half_length` and `half_length`.
    Capsule {
        half_length: f64,
        radius: f64,
    },
}
