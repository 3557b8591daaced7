//! From a pair of cells to the vertex-triangle and edge-edge pairs in them that may come near.

use glam::Vec3;
use wide::f32x4;

use super::pair::Pair;
use super::patches::Sweep;
use crate::geometry::split_cell;

/// A cell's triangles, with the vertices and edges that are its own. In whole cloth, each belongs to exactly one cell.
pub struct Features {
    pub corners: [u32; 4],
    triangles: [[u32; 3]; 2],
    vertices: ([u32; 4], usize),
    edges: ([[u32; 2]; 5], usize),
}

/// A cell's or a scrap's triangles, with the vertices and edges that are its own.
pub struct Elements<'a> {
    pub vertices: &'a [u32],
    pub edges: &'a [[u32; 2]],
    pub triangles: &'a [[u32; 3]],
}

impl Features {
    /// `open` says whether no whole cell follows this one, along the warp and along the weft.
    #[inline]
    pub fn new(corners @ [a, b, c, d]: [u32; 4], cell: [u32; 2], open: [bool; 2]) -> Self {
        let (triangles, diagonal) = split_cell(cell, corners);
        let (vertices, far, count) = match open {
            [false, false] => ((corners, 1), [[b, d], [c, d]], 3),
            [true, false] => ((corners, 2), [[b, d], [c, d]], 4),
            [false, true] => (([a, c, b, d], 2), [[c, d], [b, d]], 4),
            [true, true] => ((corners, 4), [[b, d], [c, d]], 5),
        };
        Self { corners, triangles, vertices, edges: ([[a, b], [a, c], diagonal, far[0], far[1]], count) }
    }

    #[inline]
    pub fn elements(&self) -> Elements<'_> {
        let (vertices, edges) = (&self.vertices.0[..self.vertices.1], &self.edges.0[..self.edges.1]);
        Elements { vertices, edges, triangles: &self.triangles }
    }
}

impl Elements<'_> {
    /// Hands `visit` the pairs that share no vertex and may come within `margin` metres.
    #[inline]
    pub fn pair_with(&self, other: &Self, paths: &[[f32x4; 2]], margin: f32, mut visit: impl FnMut(Pair)) {
        let margin = f32x4::splat(margin);
        let sweep = |vertex: u32| Sweep::of(paths[vertex as usize]);
        for (one, another) in [(self, other), (other, self)] {
            for &[a, b, c] in another.triangles {
                let triangle = sweep(a).join(sweep(b)).join(sweep(c));
                for &vertex in one.vertices {
                    if sweep(vertex).nears(&triangle, margin) && vertex != a && vertex != b && vertex != c {
                        visit(Pair { vertices: [vertex, a, b, c], edges: false });
                    }
                }
            }
        }
        for &[a, b] in self.edges {
            let edge = sweep(a).join(sweep(b));
            for &[c, d] in other.edges {
                if edge.nears(&sweep(c).join(sweep(d)), margin) && a != c && a != d && b != c && b != d {
                    visit(Pair { vertices: [a, b, c, d], edges: true });
                }
            }
        }
    }
}

/// Whether two cells stay apart along the first one's normal. Boxes cannot tell that of slanted layers.
#[inline]
pub fn apart_along_normal([first, second]: [[u32; 4]; 2], paths: &[[f32x4; 2]], margin: f32) -> bool {
    let span =
        |from: u32, to: u32| Vec3::from_slice((paths[to as usize][0] - paths[from as usize][0]).as_array());
    let normal = span(first[0], first[3]).cross(span(first[1], first[2]));
    let heights = |[a, b, c, d]: [u32; 4], time: usize| {
        let rows = [
            paths[a as usize][time],
            paths[b as usize][time],
            paths[c as usize][time],
            paths[d as usize][time],
        ];
        let [x, y, z, _] = f32x4::transpose(rows);
        x * normal.x + y * normal.y + z * normal.z
    };
    let [a, b, c, d] =
        f32x4::transpose([heights(first, 0), heights(second, 0), heights(first, 1), heights(second, 1)]);
    let low = a.fast_min(b).fast_min(c.fast_min(d)).to_array();
    let high = a.fast_max(b).fast_max(c.fast_max(d)).to_array();
    let margin = margin * normal.length();
    (low[0] - high[1] > margin && low[2] - high[3] > margin)
        || (low[1] - high[0] > margin && low[3] - high[2] > margin)
}
