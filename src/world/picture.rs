//! What there is to draw, as plain data.
//!
//! The renderer is a wasm module of its own, so that one back end can replace another while the world runs
//! on. These types cross between the modules as `postcard` bytes, which are never stored.

use serde::{Deserialize, Serialize};

use crate::geometry::Shape;

/// What changes rarely. Colours are sRGB, 0 to 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub cloths: Vec<StageCloth>,
    pub solids: Vec<StageSolid>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StageCloth {
    pub color: [f32; 3],
    /// The flat cloth's extent along warp and weft, in metres.
    pub size: [f32; 2],
    /// Each vertex's place on the flat cloth, in metres along warp and weft.
    pub rest: Vec<[f32; 2]>,
    /// Consistently wound.
    pub triangles: Vec<[u32; 3]>,
    /// The structural, shear and bending springs in use. Woven cloth has its yarn segments as the first kind.
    pub wires: [Vec<[u32; 2]>; 3],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StageSolid {
    pub color: [f32; 3],
    pub shape: Shape,
}

/// What changes every frame, in the order of the [`Stage`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// For each cloth and vertex: x, y, z, and the greatest strain of the yarns or springs that meet there.
    pub cloths: Vec<Vec<[f32; 4]>>,
    pub solids: Vec<Placement>,
    /// Where the pinned vertices are.
    pub pins: Vec<[f32; 3]>,
    /// Where the vertices held by hands are.
    pub hands: Vec<[f32; 3]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    pub position: [f32; 3],
    /// A unit quaternion: x, y, z, w.
    pub rotation: [f32; 4],
}
