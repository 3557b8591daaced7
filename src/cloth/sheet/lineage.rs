//! How the points after a cut or a tear came from those before.

use glam::DVec3;

/// A vertex that began between two others.
#[derive(Clone, Copy, Debug)]
pub struct Birth {
    pub vertex: u32,
    pub ends: [u32; 2],
    pub fraction: f64,
}

pub struct Lineage {
    /// The point that each was. It means nothing for those in `births`.
    pub sources: Vec<u32>,
    /// Whether each point is held by what held its source.
    pub heirs: Vec<bool>,
    /// In the order that they happened.
    pub births: Vec<Birth>,
}

impl Lineage {
    pub fn unchanged(count: usize) -> Self {
        Self { sources: (0..count as u32).collect(), heirs: vec![true; count], births: Vec::new() }
    }

    /// The new points' places on the surface as it lay, given the old ones'.
    pub fn carry(&self, old: &[DVec3]) -> Vec<DVec3> {
        let mut new: Vec<_> = self.sources.iter().map(|&source| old[source as usize]).collect();
        for &Birth { vertex, ends: [a, b], fraction } in &self.births {
            new[vertex as usize] = new[a as usize].lerp(new[b as usize], fraction);
        }
        new
    }
}
