//! The edges and vertices of a mesh that stand out, and so could poke between the vertices of cloth.

use glam::DVec3;

use super::Soup;

/// Triangles that meet at less than this, in radians, are flat.
const FLAT: f64 = 1e-3;

/// An edge that is convex from a side that can be touched, or a rim.
#[derive(Clone, Copy, Debug)]
pub struct Ridge {
    pub ends: [u32; 2],
    /// The triangles on it. A rim has its one twice.
    pub triangles: [u32; 2],
    /// The directions in which they leave it.
    pub wings: [DVec3; 2],
}

#[derive(Clone, Debug)]
pub struct Features {
    ridges: Vec<Ridge>,
    /// For each triangle, the ridges and their ends that no earlier one has; `NONE` fills the rest.
    owned: Vec<[[u32; 3]; 2]>,
    /// Each vertex's neighbours stand from its start to the next vertex's.
    neighbours: Vec<u32>,
    starts: Vec<u32>,
    /// For each vertex of a closed mesh, a direction that leads out of it. Zero on an open one.
    pub outward: Vec<DVec3>,
}

const NONE: u32 = u32::MAX;

impl Features {
    pub(super) fn new(soup: &Soup, closed: bool) -> Self {
        let (count, sides) = (soup.points.len(), soup.sides());
        let edges = || sides.chunk_by(|a, b| a[..2] == b[..2]);
        let point = |vertex: u32| soup.points[vertex as usize];
        let (mut ridges, mut owned) = (Vec::new(), vec![[[NONE; 3]; 2]; soup.triangles.len()]);
        let (mut starts, mut sharp) = (vec![0; count + 1], vec![false; count]);
        for edge in edges() {
            let [from, to, _] = edge[0];
            [from, to].iter().for_each(|&end| starts[end as usize] += 1);
            let pair = [edge[0][2], edge[edge.len() - 1][2]].map(|side| side as usize);
            let wings = pair.map(|side| {
                let opposite = point(soup.triangles[side / 3][(side + 2) % 3]);
                (opposite - point(from)).reject_from(point(to) - point(from)).normalize_or_zero()
            });
            let is_hollow = closed && soup.area(soup.triangles[pair[0] / 3]).dot(wings[1]) > 0.0;
            if edge.len() != 2 || !is_hollow && (wings[0] + wings[1]).length() > FLAT {
                owned[pair[0] / 3][0][pair[0] % 3] = ridges.len() as u32;
                ridges.push(Ridge { ends: [from, to], triangles: pair.map(|side| side as u32 / 3), wings });
                (sharp[from as usize], sharp[to as usize]) = (true, true);
            }
        }

        (0..count).for_each(|vertex| starts[vertex + 1] += starts[vertex]);
        let mut neighbours = vec![0; starts[count] as usize];
        for (vertex, other) in edges().flat_map(|it| [(it[0][0], it[0][1]), (it[0][1], it[0][0])]) {
            starts[vertex as usize] -= 1;
            neighbours[starts[vertex as usize] as usize] = other;
        }
        let mut outward = vec![DVec3::ZERO; count];
        for (&triangle, [_, peaks]) in soup.triangles.iter().zip(&mut owned) {
            let normal = if closed { soup.area(triangle).normalize_or_zero() } else { DVec3::ZERO };
            for (corner, vertex) in triangle.into_iter().enumerate() {
                let [a, b] = [1, 2].map(|step| point(triangle[(corner + step) % 3]) - point(vertex));
                outward[vertex as usize] += normal * libm::atan2(a.cross(b).length(), a.dot(b));
                if std::mem::take(&mut sharp[vertex as usize]) {
                    peaks[corner] = vertex;
                }
            }
        }
        Self { ridges, owned, neighbours, starts, outward }
    }

    pub fn ridge(&self, index: u32) -> &Ridge {
        &self.ridges[index as usize]
    }

    /// Each ridge belongs to one triangle.
    #[inline]
    pub fn ridges_of(&self, triangle: usize) -> impl Iterator<Item = u32> {
        self.owned[triangle][0].into_iter().filter(|&it| it != NONE)
    }

    /// So does each vertex on a ridge.
    #[inline]
    pub fn peaks_of(&self, triangle: usize) -> impl Iterator<Item = u32> {
        self.owned[triangle][1].into_iter().filter(|&it| it != NONE)
    }

    pub fn neighbours(&self, vertex: u32) -> &[u32] {
        &self.neighbours[self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }
}
