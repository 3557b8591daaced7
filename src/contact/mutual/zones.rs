//! Zones: sets of vertices that move as one, so that nothing within them can cross.
//!
//! A zone only translates. A turning one would not keep its shape along the straight lines that are checked.

use crate::geometry::Sorting;
use glam::DVec3;

#[derive(Clone, Debug, Default)]
pub struct Zones {
    /// Each vertex's parent in its zone's tree; empty while there are no zones.
    parent: Vec<u32>,
    /// The vertices that are in a zone.
    members: Vec<u32>,
}

const FREE: u32 = u32::MAX;

impl Zones {
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// Whether the vertices all lie in one zone. Needs the flat trees that [`Self::unify`] leaves.
    #[inline]
    pub fn hold_together(&self, vertices: impl Iterator<Item = usize>) -> bool {
        let mut zones = vertices.map(|vertex| self.parent[vertex]);
        !self.parent.is_empty()
            && zones.next().is_some_and(|first| first != FREE && zones.all(|it| it == first))
    }

    pub fn join(&mut self, vertices: impl IntoIterator<Item = usize>, vertex_count: usize) {
        self.parent.resize(vertex_count, FREE);
        let mut zone = None;
        for vertex in vertices {
            if self.parent[vertex] == FREE {
                self.parent[vertex] = vertex as u32;
                self.members.push(vertex as u32);
            }
            let root = self.root(vertex);
            self.parent[root] = *zone.get_or_insert(root as u32);
        }
    }

    fn root(&mut self, mut vertex: usize) -> usize {
        while self.parent[vertex] as usize != vertex {
            self.parent[vertex] = self.parent[self.parent[vertex] as usize];
            vertex = self.parent[vertex] as usize;
        }
        vertex
    }

    /// Every vertex of a zone, with the zone's mean of `value` by mass. A zone with a
    /// pinned vertex gets zero.
    pub fn unify(&mut self, inverse_mass: &[f64], value: impl Fn(usize) -> DVec3) -> Vec<(usize, DVec3)> {
        for index in 0..self.members.len() {
            let vertex = self.members[index] as usize;
            self.parent[vertex] = self.root(vertex) as u32;
        }
        self.members.arrange_by_key(|&vertex| (self.parent[vertex as usize], vertex));
        let mut unified = Vec::with_capacity(self.members.len());
        for zone in self.members.chunk_by(|&a, &b| self.parent[a as usize] == self.parent[b as usize]) {
            let vertices = || zone.iter().map(|&vertex| vertex as usize);
            let mass: f64 = vertices().map(|vertex| 1.0 / inverse_mass[vertex]).sum();
            let moment = || vertices().map(|vertex| value(vertex) / inverse_mass[vertex]).sum::<DVec3>();
            let mean = if mass.is_finite() { moment() / mass } else { DVec3::ZERO };
            unified.extend(vertices().map(|vertex| (vertex, mean)));
        }
        unified
    }
}
