//! Zones: sets of vertices that move as one, so that nothing within them can cross.
//!
//! A zone only translates. A turning one would not keep its shape along the straight lines that are checked.

use glam::DVec3;

use crate::geometry::{Sets, Sorting};

#[derive(Default)]
pub struct Zones {
    sets: Option<Sets>,
    /// Each vertex's zone as of the latest [`Self::unify`], or `FREE`; empty while there are no zones.
    zone: Vec<u32>,
    /// The vertices that are in a zone.
    members: Vec<u32>,
}

const FREE: u32 = u32::MAX;

impl Zones {
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// Whether the vertices all lie in one zone.
    #[inline]
    pub fn hold_together(&self, vertices: impl Iterator<Item = usize>) -> bool {
        let mut zones = vertices.map(|vertex| self.zone[vertex]);
        !self.zone.is_empty()
            && zones.next().is_some_and(|first| first != FREE && zones.all(|it| it == first))
    }

    pub fn join(&mut self, vertices: impl IntoIterator<Item = usize>, vertex_count: usize) {
        self.zone.resize(vertex_count, FREE);
        let (sets, mut first) = (self.sets.get_or_insert_with(|| Sets::new(vertex_count)), None);
        for vertex in vertices {
            if self.zone[vertex] == FREE {
                self.zone[vertex] = vertex as u32;
                self.members.push(vertex as u32);
            }
            sets.unite(*first.get_or_insert(vertex), vertex);
        }
    }

    /// Every vertex of a zone, with the zone's mean of `value` by mass. A zone with a
    /// pinned vertex gets zero.
    pub fn unify(&mut self, inverse_mass: &[f64], value: impl Fn(usize) -> DVec3) -> Vec<(usize, DVec3)> {
        let Some(sets) = &mut self.sets else { return Vec::new() };
        self.members
            .iter()
            .for_each(|&vertex| self.zone[vertex as usize] = sets.root(vertex as usize) as u32);
        self.members.arrange_by_key(|&vertex| (self.zone[vertex as usize], vertex));
        let mut unified = Vec::with_capacity(self.members.len());
        for zone in self.members.chunk_by(|&a, &b| self.zone[a as usize] == self.zone[b as usize]) {
            let vertices = || zone.iter().map(|&vertex| vertex as usize);
            let mass: f64 = vertices().map(|vertex| 1.0 / inverse_mass[vertex]).sum();
            let moment = || vertices().map(|vertex| value(vertex) / inverse_mass[vertex]).sum::<DVec3>();
            let mean = if mass.is_finite() { moment() / mass } else { DVec3::ZERO };
            unified.extend(vertices().map(|vertex| (vertex, mean)));
        }
        unified
    }
}
