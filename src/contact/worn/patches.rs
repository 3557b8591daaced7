//! Groups a mesh's triangles into small patches, once. Searches then handle a patch at a time.

use glam::DVec3;
use wide::f32x4;

use super::mesh::Mesh;
use crate::geometry::boxes::{Bounds, gathered};

/// The most triangles in a patch, and so the most vertices.
const TRIANGLES: usize = 8;
pub const VERTICES: usize = TRIANGLES + 2;

/// Triangles that hang together by their edges. Its lists are filled up with repeats, so that loops have one length.
#[derive(Clone, Debug)]
pub struct Patch {
    pub triangles: [u32; TRIANGLES],
    pub count: u8,
    /// Of each triangle's corners among the vertices.
    pub ranks: [[u8; 3]; TRIANGLES],
    /// The first `owned` belong to no other patch in that way.
    pub vertices: [u32; VERTICES],
    pub owned: u8,
}

impl Patch {
    fn new(mesh: &Mesh, triangles: &[u32], mut vertices: Vec<u32>, is_owned: &mut [bool]) -> Self {
        let mut all: Vec<_> =
            vertices.extract_if(.., |it| !std::mem::replace(&mut is_owned[*it as usize], true)).collect();
        let (owned, count) = (all.len() as u8, triangles.len() as u8);
        all.append(&mut vertices);
        let triangles = std::array::from_fn(|it| triangles[it.min(triangles.len() - 1)]);
        let rank = |vertex: u32| all.iter().take_while(|&&it| it != vertex).count() as u8;
        let ranks = triangles.map(|it| mesh.triangles[it as usize].map(rank));
        Self {
            triangles,
            count,
            ranks,
            vertices: std::array::from_fn(|it| all[it.min(all.len() - 1)]),
            owned,
        }
    }

    #[inline(always)]
    pub fn own(&self) -> &[u32] {
        &self.vertices[..usize::from(self.owned)]
    }

    #[inline(always)]
    pub fn bounds(&self, points: &[f32x4]) -> Bounds {
        Bounds::round(self.vertices.iter().map(|&it| points[it as usize]))
    }

    pub fn touches(&self, other: &Self) -> bool {
        self.vertices.iter().any(|it| other.vertices.contains(it))
    }
}

/// A patch keeps to triangles of one label. Patches that follow each other lie close together.
pub fn group(mesh: &Mesh, places: &[DVec3], label: impl Fn(u32) -> u16) -> Vec<Patch> {
    let (mut patches, mut is_taken) = (Vec::new(), vec![false; mesh.triangles.len()]);
    let mut is_owned = vec![false; places.len()];
    for seed in 0..mesh.triangles.len() as u32 {
        let (mut triangles, mut vertices) = (Vec::new(), Vec::new());
        let mut next = Some(seed).filter(|&it| !is_taken[it as usize]);
        while let Some(triangle) = next.filter(|_| triangles.len() < TRIANGLES) {
            is_taken[triangle as usize] = true;
            triangles.push(triangle);
            for vertex in mesh.triangles[triangle as usize] {
                vertices.extend((!vertices.contains(&vertex)).then_some(vertex));
            }
            // It grows round its earliest vertices, which keeps it compact.
            let is_next = |&it: &u32| {
                let shared = mesh.triangles[it as usize].iter().filter(|vertex| vertices.contains(vertex));
                !is_taken[it as usize] && label(it) == label(seed) && shared.count() >= 2
            };
            next = vertices.iter().flat_map(|&it| mesh.fan(it)).copied().find(is_next);
        }
        if !triangles.is_empty() {
            patches.push(Patch::new(mesh, &triangles, vertices, &mut is_owned));
        }
    }
    let centre = |patch: &Patch| patch.vertices.iter().map(|&it| places[it as usize].as_vec3()).sum();
    let order = gathered(&patches.iter().map(centre).collect::<Vec<_>>());
    order.into_iter().map(|it| patches[it].clone()).collect()
}
