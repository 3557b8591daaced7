//! Keeps solids from showing through the cloth that lies on them.
//!
//! Cloth touches a solid at its vertices, so the flat triangles between them dip into anything convex. Round
//! solids are drawn smaller by that dip and boxes with rounded edges. What is left is hidden by testing the
//! cloth's depth as if it were a little nearer the eye, which changes no outline.

use glam::Vec2;

use crate::geometry::Shape;
use crate::world::picture::{Stage, StageCloth};

/// The most that a cell is taken to stretch: Provot's limit.
const STRETCH: f32 = 1.1;

/// The most that a round solid is shrunk, as a part of its radius.
const MAX_INSET: f32 = 0.08;

/// The longest side of any triangle of the flat cloth, in metres.
pub fn span(cloth: &StageCloth) -> f32 {
    let rest = |vertex: u32| Vec2::from(cloth.rest[vertex as usize]);
    let sides = cloth.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
    sides.map(|(a, b)| rest(a).distance(rest(b))).fold(0.0, f32::max)
}

/// The radius to draw, so that chords of length `span` on the true surface stay outside.
pub fn drawn_radius(radius: f32, span: f32) -> f32 {
    let half_chord = STRETCH * span / 2.0;
    (radius * radius - half_chord * half_chord).max(0.0).sqrt().max((1.0 - MAX_INSET) * radius)
}

/// The radius of a box's drawn edges, where `half_thickness` is its least half size.
pub fn edge_radius(half_thickness: f32, span: f32) -> f32 {
    (0.4 * span).max(0.02 * half_thickness).min(0.2 * half_thickness)
}

/// How much nearer the eye a cloth counts in the depth test, in metres. It is less than any primitive is thick,
/// so that cloth behind one stays hidden.
pub fn depth_lead(cloth: &StageCloth, stage: &Stage) -> f32 {
    let wanted = (0.5 * span(cloth)).min(0.03 * cloth.size[0].max(cloth.size[1]));
    stage
        .solids
        .iter()
        .filter(|solid| solid.mesh.is_none())
        .map(|solid| half_thickness(solid.shape))
        .fold(wanted, f32::min)
}

/// The distance from a solid's centre to the nearest point of its surface.
pub fn half_thickness(shape: Shape) -> f32 {
    match shape {
        Shape::Sphere { radius } | Shape::Capsule { radius, .. } => radius as f32,
        Shape::Box { half_size } => half_size.min_element() as f32,
        Shape::HalfSpace => f32::INFINITY,
    }
}
