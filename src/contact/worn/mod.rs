//! Worn cloth: finds where it touches skin and other cloth, and sees to it that it crosses neither.
//!
//! Its solver takes one implicit step a frame, so contacts are springs that it solves for, and are found between steps.

mod blend;
mod bumps;
mod contact;
pub mod dents;
mod facets;
mod layers;
pub mod mending;
mod mesh;
mod patches;
mod poking;
mod pressing;
mod seat;
mod skin;

use std::collections::BTreeSet;

use glam::DVec3;

pub use self::blend::Blend;
pub use self::contact::Contact;
pub use self::facets::{Facets, Finds};
pub use self::layers::Neighbours;
pub use self::mesh::{Mesh, Point};
pub use self::pressing::Pressing;
pub use self::seat::Seat;
pub use self::skin::Skin;

/// Cloth lies this far off skin that it does not press on, beyond half its thickness, in metres. Its triangles are
/// chords of the limb, and need that room.
pub const STANDOFF: f64 = 0.0015;

/// All the garments of an outfit as one mesh, with what contact needs to know of it.
#[derive(Debug)]
pub struct Sewn {
    pub mesh: Mesh,
    /// The finest garment's, in metres.
    spacing: f32,
    /// For each triangle: its panel among all, and every fourth bit for each corner and side that no earlier one has.
    panels: Vec<u16>,
    owned: Vec<u32>,
    /// For each particle: where it was first put, and how it touches.
    fitted: Vec<DVec3>,
    pub finishes: Vec<Finish>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Finish {
    /// How far it lies off skin, in metres.
    pub standoff: f32,
    /// On cloth, and on skin.
    pub friction: f32,
    pub skin_friction: f32,
}

impl Sewn {
    pub fn new(
        triangles: Vec<[u32; 3]>,
        panels: Vec<u16>,
        fitted: Vec<DVec3>,
        finishes: Vec<Finish>,
        spacing: f32,
    ) -> Self {
        let mut seen = BTreeSet::new();
        let owned = triangles.iter().map(|&[a, b, c]: &[u32; 3]| {
            let parts = [[a, a], [b, b], [c, c], [a, b], [b, c], [c, a]].into_iter().enumerate();
            parts.map(|(bit, [p, q])| u32::from(seen.insert([p.min(q), p.max(q)])) << (4 * bit)).sum()
        });
        let (owned, mesh) = (owned.collect(), Mesh::labelled(triangles, &fitted, |it| panels[it as usize]));
        Self { mesh, spacing, panels, owned, fitted, finishes }
    }
}
