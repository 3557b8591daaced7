//! Finds the triangles of cloth that are near each other.

use glam::DVec3;
use wide::f32x4;

use super::Sewn;
use super::facets::{Facets, Quad, ROUNDING};
use super::grid::Bounds;
use crate::geometry::lanes::{Bits, Vectors};
use crate::geometry::triangle::corners;

/// Triangles are neighbours within twice this distance, in metres.
pub const MARGIN: f32 = 0.0035;
/// Triangles of one panel, or on both sides of a seam, whose normals are within this cosine do not touch.
/// Two patches of such triangles do not cross.
const PARALLEL: f32 = 0.3;

/// The cloth's triangles, and the pairs of them that are near each other.
pub struct Neighbours {
    pub facets: Facets,
    pub pairs: Vec<Pair>,
}

#[derive(Clone, Copy)]
pub struct Pair {
    pub triangles: [u32; 2],
    pub may_touch: bool,
    pub may_cross: bool,
}

/// One triangle in all four lanes.
struct Probe {
    corners: [Vectors; 3],
    normal: Vectors,
    reach: [[f32x4; 3]; 2],
}

impl Probe {
    #[inline(always)]
    fn new(rows @ [a, b, c]: [f32x4; 3], normal: f32x4) -> Self {
        let corners = [Vectors::repeat(a), Vectors::repeat(b), Vectors::repeat(c)];
        Self {
            corners,
            normal: Vectors::repeat(normal),
            reach: Bounds::of_rows(rows).widened(2.0 * MARGIN).ends(),
        }
    }

    /// A bit for each of four triangles that it may touch, and for each that it may cross.
    #[inline(always)]
    fn test(&self, quad: &Quad, parallel: f32x4) -> [u32; 2] {
        let (lanes, [a, b, c]) = (quad.meets(&self.reach), self.corners);
        if lanes == 0 {
            return [0; 2];
        }
        let (p, q, r) = (quad.height(a), quad.height(b), quad.height(c));
        let apart = p.fast_min(q).fast_min(r).fast_max(-p.fast_max(q).fast_max(r));
        let facing = quad.normal.dot(self.normal).simd_lt(parallel).to_bitmask();
        let touching = lanes & facing & apart.simd_lt(f32x4::splat(2.0 * MARGIN)).to_bitmask();
        // What only shares a corner with a triangle has no corners on both sides of it.
        let through = lanes & apart.simd_lt(f32x4::splat(-ROUNDING)).to_bitmask();
        let mut crossing = touching & apart.simd_lt(f32x4::splat(ROUNDING)).to_bitmask();
        if through & !crossing != 0 {
            let (a, b, c) = (quad.shares(a), quad.shares(b), quad.shares(c));
            let inside = |side: usize| a[side].fast_max(b[side]).fast_max(c[side]);
            crossing |= through
                & inside(0).fast_min(inside(1)).fast_min(inside(2)).simd_gt(f32x4::splat(1e-3)).to_bitmask();
        }
        [touching, crossing]
    }
}

impl Neighbours {
    pub fn find(sewn: &Sewn, places: &[DVec3]) -> Self {
        let (facets, mut pairs, mut others) = (Facets::new(sewn, places), Vec::new(), Vec::new());
        let patches = &sewn.mesh.patches;
        for (index, (piece, patch)) in facets.pieces.iter().zip(patches).enumerate() {
            let panel = |patch: usize| sewn.panels[patches[patch].triangles[0].0 as usize];
            others.clear();
            facets.grid.visit(&piece.bounds.widened(2.0 * MARGIN), |other| {
                if other >= index {
                    let is_joined = panel(other) == panel(index) || patch.touches(&patches[other]);
                    if !is_joined || piece.divergence(&facets.pieces[other]) > (2.0 - 2.0 * PARALLEL).sqrt() {
                        others.push((other, f32x4::splat(if is_joined { PARALLEL } else { 2.0 })));
                    }
                }
            });
            for own in facets.quads(index).iter().filter(|_| !others.is_empty()) {
                let normals = own.normal.rows();
                for lane in Bits(own.used) {
                    let triangle = own.triangles[lane];
                    let probe = Probe::new(
                        corners(&facets.points, sewn.mesh.triangles[triangle as usize]),
                        normals[lane],
                    );
                    for &(other, parallel) in &others {
                        for quad in facets.quads(other) {
                            let [touching, crossing] = probe.test(quad, parallel);
                            for lane in Bits(touching | crossing) {
                                let (theirs, bit) = (quad.triangles[lane], 1 << lane);
                                if other > index || theirs > triangle {
                                    pairs.push(Pair {
                                        triangles: [triangle, theirs],
                                        may_touch: touching & bit != 0,
                                        may_cross: crossing & bit != 0,
                                    });
                                }
                            }
                        }
                    }
                }
            }
        }
        Self { facets, pairs }
    }
}
