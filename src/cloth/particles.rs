//! A cloth's live state.

use glam::DVec3;

/// One entry for each point, in SI units.
#[derive(Clone, Debug)]
pub struct Particles {
    pub position: Vec<DVec3>,
    pub velocity: Vec<DVec3>,
    pub mass: Vec<f64>,
    /// What the solvers see: zero under a pin and for a blend, and the hand's own under a hand.
    pub inverse_mass: Vec<f64>,
    pub pinned: Vec<bool>,
}

impl Particles {
    pub fn is_fixed(&self, point: u32) -> bool {
        self.inverse_mass[point as usize] == 0.0
    }

    pub fn total_mass(&self) -> f64 {
        self.mass.iter().sum()
    }
}

/// A number from -1 to 1 that depends on the vertex alone, and on nothing near it.
pub fn scatter(vertex: u32) -> f64 {
    let bits = xxhash_rust::xxh64::xxh64(&vertex.to_le_bytes(), 0);
    (bits >> 11) as f64 / (1u64 << 52) as f64 - 1.0
}

/// A vector in the cube from -1 to 1 that depends on an index alone.
pub fn noise(index: u32) -> DVec3 {
    DVec3::from([0, 1, 2].map(|axis| scatter(index.wrapping_mul(3).wrapping_add(axis))))
}
