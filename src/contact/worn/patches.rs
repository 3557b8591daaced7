//! Groups a mesh's triangles into small patches, once. Searches then handle a patch at a time.

use super::mesh::Mesh;

/// The most triangles in a patch, and so the most vertices.
pub const TRIANGLES: usize = 8;
pub const VERTICES: usize = TRIANGLES + 2;

/// Triangles that hang together by their edges.
#[derive(Debug, Default)]
pub struct Patch {
    /// Each with its corners' ranks among `vertices`.
    pub triangles: Vec<(u32, [u8; 3])>,
    /// Each says whether this is the first patch that has it.
    pub vertices: Vec<(u32, bool)>,
}

impl Patch {
    fn rank(&self, vertex: u32) -> Option<usize> {
        self.vertices.iter().position(|it| it.0 == vertex)
    }

    pub fn touches(&self, other: &Self) -> bool {
        self.vertices.iter().any(|it| other.rank(it.0).is_some())
    }
}

/// A patch keeps to triangles of one label. Gives each triangle's patch too.
pub fn group(mesh: &Mesh, vertices: usize, label: impl Fn(u32) -> u16) -> (Vec<Patch>, Vec<u32>) {
    let (mut patches, mut homes) = (Vec::new(), vec![u32::MAX; mesh.triangles.len()]);
    let mut is_new = vec![true; vertices];
    for seed in 0..mesh.triangles.len() as u32 {
        let (mut patch, mut next) =
            (Patch::default(), Some(seed).filter(|&it| homes[it as usize] == u32::MAX));
        while let Some(triangle) = next.filter(|_| patch.triangles.len() < TRIANGLES) {
            homes[triangle as usize] = patches.len() as u32;
            let ranks = mesh.triangles[triangle as usize].map(|vertex| {
                patch.rank(vertex).unwrap_or_else(|| {
                    patch.vertices.push((vertex, std::mem::take(&mut is_new[vertex as usize])));
                    patch.vertices.len() - 1
                }) as u8
            });
            patch.triangles.push((triangle, ranks));
            // It grows round its earliest vertices, which keeps it compact.
            let is_next = |&it: &u32| {
                let shared = mesh.triangles[it as usize].iter().filter_map(|&vertex| patch.rank(vertex));
                homes[it as usize] == u32::MAX && label(it) == label(seed) && shared.count() >= 2
            };
            next = patch.vertices.iter().flat_map(|it| mesh.fan(it.0)).copied().find(is_next);
        }
        patches.extend((!patch.triangles.is_empty()).then_some(patch));
    }
    (patches, homes)
}
