//! A cloth's live state.

use glam::DVec3;

/// One entry for each vertex, in SI units.
#[derive(Clone, Debug)]
pub struct Particles {
    pub position: Vec<DVec3>,
    pub velocity: Vec<DVec3>,
    pub mass: Vec<f64>,
    /// What the solvers see: zero under a pin, and the hand's own under a hand.
    pub inverse_mass: Vec<f64>,
    pub pinned: Vec<bool>,
}

impl Particles {
    pub fn total_mass(&self) -> f64 {
        self.mass.iter().sum()
    }

    /// The vertex nearest to a point, among those that `admits` accepts.
    pub fn nearest(&self, point: DVec3, admits: impl Fn(usize) -> bool) -> Option<usize> {
        let apart = |vertex: usize| self.position[vertex].distance_squared(point);
        (0..self.position.len())
            .filter(|&vertex| admits(vertex))
            .min_by(|&a, &b| apart(a).total_cmp(&apart(b)))
    }
}

/// A number from -1 to 1 that depends on the vertex alone, and on nothing near it.
pub fn scatter(vertex: u32) -> f64 {
    let bits = xxhash_rust::xxh64::xxh64(&vertex.to_le_bytes(), 0);
    (bits >> 11) as f64 / (1u64 << 52) as f64 - 1.0
}
