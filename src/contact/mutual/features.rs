//! From a pair of cells to the vertex-triangle and edge-edge pairs in them that may come near.

use glam::Vec3;
use wide::f32x4;

use super::boxes::Sweep;
use super::pair::Pair;
use crate::geometry::lanes::Bits;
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

/// [`Elements::pair_with`] for two cells with no open side, which most are. It does not branch until it has tried
/// all their pairs, since a processor cannot guess which are near. Only cells that `adjoin` share vertices.
#[inline(always)]
pub fn pair_inner_cells(
    [first, second]: [([u32; 4], [u32; 2]); 2],
    adjoin: bool,
    paths: &[[f32x4; 2]],
    margin: f32,
    mut visit: impl FnMut(Pair),
) {
    let margin = f32x4::splat(margin);
    let (one, other) = (Inner::new(first, paths), Inner::new(second, paths));
    let mut near = 0;
    for i in 0..3 {
        for j in 0..3 {
            near |= u32::from(one.edge_places[i].nears(&other.edge_places[j], margin)) << (4 * i + j);
        }
    }
    if adjoin {
        for (i, [a, b]) in one.edges.into_iter().enumerate() {
            for (j, [c, d]) in other.edges.into_iter().enumerate() {
                near &= !(u32::from((a == c) | (a == d) | (b == c) | (b == d)) << (4 * i + j));
            }
        }
    }
    for pair in Bits(near) {
        let ([a, b], [c, d]) = (one.edges[pair / 4], other.edges[pair % 4]);
        visit(Pair { vertices: [a, b, c, d], edges: true });
    }
    for pair in Bits(one.faces(&other, paths, margin) | other.faces(&one, paths, margin) << 2) {
        let (one, other) = if pair < 2 { (&one, &other) } else { (&other, &one) };
        let [a, b, c] = other.triangles[pair % 2];
        visit(Pair { vertices: [one.edges[0][0], a, b, c], edges: false });
    }
}

/// A cell that owns three edges, and the first one's start.
struct Inner {
    triangles: [[u32; 3]; 2],
    edges: [[u32; 2]; 3],
    edge_places: [Sweep; 3],
}

impl Inner {
    /// A bit for each of another cell's triangles that this one's vertex may come near.
    #[inline(always)]
    fn faces(&self, other: &Self, paths: &[[f32x4; 2]], margin: f32x4) -> u32 {
        let (vertex, mut near) = (self.edges[0][0], 0);
        for which in 0..2 {
            let [a, b, c] = other.triangles[which];
            let place = Sweep::of(paths[a as usize])
                .join(Sweep::of(paths[b as usize]))
                .join(Sweep::of(paths[c as usize]));
            let is_foreign = (vertex != a) & (vertex != b) & (vertex != c);
            near |= u32::from(is_foreign & Sweep::of(paths[vertex as usize]).nears(&place, margin)) << which;
        }
        near
    }

    #[inline(always)]
    fn new((corners @ [a, b, c, _], cell): ([u32; 4], [u32; 2]), paths: &[[f32x4; 2]]) -> Self {
        let (triangles, diagonal) = split_cell(cell, corners);
        let place =
            |[from, to]: [u32; 2]| Sweep::of(paths[from as usize]).join(Sweep::of(paths[to as usize]));
        Self {
            triangles,
            edges: [[a, b], [a, c], diagonal],
            edge_places: [place([a, b]), place([a, c]), place(diagonal)],
        }
    }
}

/// Whether two cells stay apart along the first one's normal. Boxes cannot tell that of slanted layers.
#[inline(always)]
pub fn apart_along_normal([first, second]: [[u32; 4]; 2], paths: &[[f32x4; 2]], margin: f32) -> bool {
    let span =
        |from: u32, to: u32| Vec3::from_slice((paths[to as usize][0] - paths[from as usize][0]).as_array());
    let normal = span(first[0], first[3]).cross(span(first[1], first[2]));
    let [a, b, c, d] = f32x4::transpose([
        heights(first, 0, normal, paths),
        heights(second, 0, normal, paths),
        heights(first, 1, normal, paths),
        heights(second, 1, normal, paths),
    ]);
    let low = a.fast_min(b).fast_min(c.fast_min(d)).to_array();
    let high = a.fast_max(b).fast_max(c.fast_max(d)).to_array();
    let margin = margin * normal.length();
    (low[0] - high[1] > margin && low[2] - high[3] > margin)
        || (low[1] - high[0] > margin && low[3] - high[2] > margin)
}

#[inline(always)]
fn heights([a, b, c, d]: [u32; 4], time: usize, normal: Vec3, paths: &[[f32x4; 2]]) -> f32x4 {
    let rows =
        [paths[a as usize][time], paths[b as usize][time], paths[c as usize][time], paths[d as usize][time]];
    let [x, y, z, _] = f32x4::transpose(rows);
    x * normal.x + y * normal.y + z * normal.z
}
