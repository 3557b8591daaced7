//! Finds the triangles of cloth that are near each other.

use glam::DVec3;
use wide::f32x4;

use super::Sewn;
use super::facets::{Facets, Quad, ROUNDING};
use crate::geometry::boxes::{Bounds, Boxes};
use crate::geometry::lanes::{Bits, Vectors};
use crate::geometry::triangle::corners;

/// Triangles are neighbours within twice this distance, in metres.
pub const MARGIN: f32 = 0.0035;
/// Triangles of one panel, or on both sides of a seam, whose normals are within this cosine do not touch.
/// Two patches of such triangles do not cross.
const PARALLEL: f32 = 0.3;

/// The cloth's triangles, and the pairs of them that may touch and that may cross.
pub struct Neighbours {
    pub facets: Facets,
    pub touching: Vec<[u32; 2]>,
    pub suspects: Vec<[u32; 2]>,
}

/// One triangle in all four lanes.
#[derive(Clone, Copy)]
struct Probe {
    triangle: u32,
    corners: [Vectors; 3],
    reach: Boxes,
}

impl Probe {
    #[inline(always)]
    fn new(triangle: u32, rows @ [a, b, c]: [f32x4; 3]) -> Self {
        let corners = [Vectors::repeat(a), Vectors::repeat(b), Vectors::repeat(c)];
        Self { triangle, corners, reach: Bounds::round(rows).widened(2.0 * MARGIN).repeated() }
    }

    /// Of some `lanes` of a quad, some of which are `facing` it: a bit for each that it may touch, and may cross.
    #[inline(always)]
    fn test(&self, quad: &Quad, lanes: u32, facing: u32) -> [u32; 2] {
        let [a, b, c] = self.corners;
        let (p, q, r) = (quad.height(a), quad.height(b), quad.height(c));
        let apart = p.fast_min(q).fast_min(r).fast_max(-p.fast_max(q).fast_max(r));
        let touching = lanes & facing & apart.simd_lt(f32x4::splat(2.0 * MARGIN)).to_bitmask();
        // What only shares a corner with a triangle has no corners on both sides of it.
        let through = lanes & apart.simd_lt(f32x4::splat(-ROUNDING)).to_bitmask();
        let (a, b, c) = (quad.shares(a), quad.shares(b), quad.shares(c));
        let inside = |side: usize| a[side].fast_max(b[side]).fast_max(c[side]);
        let over = inside(0).fast_min(inside(1)).fast_min(inside(2)).simd_gt(f32x4::splat(1e-3)).to_bitmask();
        [touching, touching & apart.simd_lt(f32x4::splat(ROUNDING)).to_bitmask() | through & over]
    }
}

/// A bit for each pair of triangles of two patches: a byte for each of the first's, with a bit for each of the second's.
#[inline(always)]
fn each_pair<T>(own: &[T; 8], quads: &[Quad; 2], test: impl Fn(&T, &Quad) -> u32) -> u64 {
    own.iter().rev().fold(0, |bits, it| bits << 8 | u64::from(test(it, &quads[0]) | test(it, &quads[1]) << 4))
}

impl Neighbours {
    pub fn find(sewn: &Sewn, places: &[DVec3], origin: DVec3) -> Self {
        let (facets, patches) = (Facets::new(&sewn.mesh, places, origin), &sewn.mesh.patches);
        let (mut touching, mut suspects, mut queue) = (Vec::new(), Vec::new(), Vec::new());
        let (panel, parallel) =
            (|it: usize| sewn.panels[patches[it].triangles[0] as usize], f32x4::splat(PARALLEL));
        for (index, (patch, quads)) in patches.iter().zip(&facets.quads).enumerate() {
            let normals = [quads[0].normal.rows(), quads[1].normal.rows()];
            let normals = std::array::from_fn(|it| Vectors::repeat(normals[it / 4][it % 4]));
            let (used, mut probes) = (u64::MAX >> (64 - 8 * patch.count), None);
            let around = facets.tree.find(&facets.bounds[index].widened(2.0 * MARGIN), &mut queue);
            for other in around.skip_while(|&it| it < index) {
                let theirs = &facets.quads[other];
                let facing = if panel(other) == panel(index) || patch.touches(&patches[other]) {
                    each_pair(&normals, theirs, |it, quad| {
                        quad.normal.dot(*it).simd_lt(parallel).to_bitmask()
                    })
                } else {
                    u64::MAX
                };
                if facing == 0 {
                    continue;
                }
                let probes = probes.get_or_insert_with(|| {
                    let rows = |it: u32| corners(&facets.points, sewn.mesh.triangles[it as usize]);
                    let ([a, b, c, d, e, f, g, h], probe) =
                        (patch.triangles, |it: u32| Probe::new(it, rows(it)));
                    [probe(a), probe(b), probe(c), probe(d), probe(e), probe(f), probe(g), probe(h)]
                });
                // Within a patch, each triangle meets those after it.
                let wanted = if other == index { used & 0x0080_c0e0_f0f8_fcfe } else { used };
                let mut near = wanted & each_pair(probes, theirs, |it, quad| quad.meets(&it.reach));
                while near != 0 {
                    let shift = near.trailing_zeros() as usize & 60;
                    let (probe, quad) = (&probes[shift / 8], &theirs[shift / 4 % 2]);
                    let [touches, crosses] =
                        probe.test(quad, (near >> shift) as u32 & 15, (facing >> shift) as u32);
                    for lane in Bits(touches | crosses << 4) {
                        let pairs = if lane < 4 { &mut touching } else { &mut suspects };
                        pairs.push([probe.triangle, quad.triangles[lane % 4]]);
                    }
                    near &= !(15 << shift);
                }
            }
        }
        Self { facets, touching, suspects }
    }
}
