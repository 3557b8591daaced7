//! The cloth's triangles at one moment, four at a time and in a grid, for quick tests in single precision.

use glam::DVec3;
use wide::f32x4;

use super::Sewn;
use super::grid::{Bounds, Grid};
use crate::geometry::lanes::{Vectors, dot, fill, narrow};

/// More than single precision loses of a height, in metres.
pub const ROUNDING: f32 = 1e-5;

/// Four triangles of one patch.
#[derive(Clone, Copy)]
pub struct Quad {
    pub triangles: [u32; 4],
    /// A bit for each lane that is no spare one.
    pub used: u32,
    pub normal: Vectors,
    corner: Vectors,
    /// The gradients of the second and third corners' shares.
    slopes: [Vectors; 2],
    low: [f32x4; 3],
    high: [f32x4; 3],
}

/// A patch of the cloth.
pub struct Piece {
    pub bounds: Bounds,
    /// Its triangles' unit normals lie within a distance of a vector.
    pub cone: (f32x4, f32),
    quads: std::ops::Range<usize>,
}

pub struct Facets {
    /// All is measured from here.
    pub origin: DVec3,
    pub points: Vec<f32x4>,
    pub pieces: Vec<Piece>,
    pub grid: Grid,
    quads: Vec<Quad>,
}

impl Quad {
    #[inline(always)]
    fn new(triangles: &[(u32, [u8; 3])], sewn: &Sewn, points: &[f32x4]) -> Self {
        let [p, q, r, s] = fill(triangles);
        let (used, triangles) = ((1 << triangles.len()) - 1, [p.0, q.0, r.0, s.0]);
        let all = &sewn.mesh.triangles;
        let (p, q, r, s) = (all[p.0 as usize], all[q.0 as usize], all[r.0 as usize], all[s.0 as usize]);
        let a = Vectors::gather(points, [p[0], q[0], r[0], s[0]]);
        let b = Vectors::gather(points, [p[1], q[1], r[1], s[1]]);
        let c = Vectors::gather(points, [p[2], q[2], r[2], s[2]]);
        let area = (b - a).cross(c - a);
        let inverse = 1.0 / area.length();
        let (normal, [mut low, mut high]) = (area * inverse, [a.parts(); 2]);
        for axis in 0..3 {
            low[axis] = low[axis].fast_min(b.parts()[axis]).fast_min(c.parts()[axis]);
            high[axis] = high[axis].fast_max(b.parts()[axis]).fast_max(c.parts()[axis]);
        }
        let slopes = [(c - a).cross(normal) * inverse, normal.cross(b - a) * inverse];
        Self { triangles, used, normal, corner: a, slopes, low, high }
    }

    /// A bit for each triangle whose box overlaps one with these ends.
    #[inline(always)]
    pub fn meets(&self, [low, high]: &[[f32x4; 3]; 2]) -> u32 {
        let apart = |axis: usize| (self.low[axis] - high[axis]).fast_max(low[axis] - self.high[axis]);
        apart(0).fast_max(apart(1)).fast_max(apart(2)).simd_le(f32x4::ZERO).to_bitmask() & self.used
    }

    #[inline(always)]
    pub fn height(&self, point: Vectors) -> f32x4 {
        (point - self.corner).dot(self.normal)
    }

    /// Each corner's share of a point's projection.
    #[inline(always)]
    pub fn shares(&self, point: Vectors) -> [f32x4; 3] {
        let (v, w) = ((point - self.corner).dot(self.slopes[0]), (point - self.corner).dot(self.slopes[1]));
        [1.0 - v - w, v, w]
    }
}

impl Facets {
    pub fn new(sewn: &Sewn, places: &[DVec3]) -> Self {
        let origin = places[0];
        let points: Vec<_> = places.iter().map(|&it| narrow(it - origin)).collect();
        let (mut quads, mut pieces) = (Vec::with_capacity(2 * sewn.mesh.patches.len()), Vec::new());
        for patch in &sewn.mesh.patches {
            let (first, mut sum, mut spread) = (quads.len(), Vectors::ZERO, f32x4::ZERO);
            for some in patch.triangles.chunks(4) {
                quads.push(Quad::new(some, sewn, &points));
                sum = sum + quads[quads.len() - 1].normal;
            }
            let [a, b, c, d] = sum.rows();
            let mean = (a + b + c + d) * (0.25 / (quads.len() - first) as f32);
            for quad in &quads[first..] {
                spread = spread.fast_max((quad.normal - Vectors::repeat(mean)).length());
            }
            let [a, b, c, d] = spread.to_array();
            let (bounds, cone) = (Bounds::of_patch(patch, &points), (mean, a.max(b).max(c.max(d))));
            pieces.push(Piece { bounds, cone, quads: first..quads.len() });
        }
        let boxes: Vec<_> = (0..).zip(&pieces).map(|(index, it)| (index, it.bounds)).collect();
        Self { origin, points, grid: Grid::new(&boxes, 3.0 * sewn.spacing), pieces, quads }
    }

    #[inline(always)]
    pub fn quads(&self, piece: usize) -> &[Quad] {
        &self.quads[self.pieces[piece].quads.clone()]
    }

    /// Lists the quads that reach into a box, each with a bit for each triangle that does.
    pub fn within<'a>(&'a self, bounds: &Bounds, found: &mut Vec<(&'a Quad, u32)>) {
        let ends = bounds.ends();
        found.clear();
        self.grid.visit(
            bounds,
            #[inline(always)]
            |piece| {
                for quad in self.quads(piece) {
                    let lanes = quad.meets(&ends);
                    if lanes != 0 {
                        found.push((quad, lanes));
                    }
                }
            },
        );
    }
}

impl Piece {
    /// No normal of this lies further from one of the other's.
    #[inline(always)]
    pub fn divergence(&self, other: &Self) -> f32 {
        let between = self.cone.0 - other.cone.0;
        dot(between, between).sqrt() + self.cone.1 + other.cone.1
    }
}
