//! Yarn stretch and trellis shear, measured as in Baraff and Witkin (1998), in four triangles at a time.

use glam::DVec3;
use wide::f32x4;

use super::edges::Edges;
use super::stress::{Resistance, Strain};
use super::system::System;
use crate::geometry::Sorting;
use crate::geometry::block::Block;
use crate::geometry::lanes::{Vectors, fill};

/// Stress lags strain by this many seconds, which damps the mesh's own vibration.
const VISCOSITY: f64 = 0.004;
/// Each side's later and earlier corner.
const SIDES: [[usize; 2]; 3] = [[1, 0], [2, 0], [2, 1]];

/// Along warp and weft, and in shear.
pub type Cloth = [Resistance; 3];

#[derive(Clone, Copy)]
pub struct Triangle {
    /// Each with how fast its share rises along warp and weft, in 1/m.
    pub corners: [(u32, [f32; 2]); 3],
    pub area: f32,
    /// A tension whose stiffness bounds that of bending, times the area.
    pub bending: f32,
    pub cloth: usize,
}

/// Up to four triangles of one cloth. Their corners are in the order of their particles, and spare lanes have no area.
#[derive(Debug)]
pub struct Batch {
    /// By corner or side, then lane.
    particles: [[u32; 4]; 3],
    edges: [[u32; 4]; 3],
    /// By yarn, then corner.
    slopes: [[f32x4; 3]; 2],
    pub area: f32x4,
    bending: f32x4,
    pub cloth: usize,
    pub count: usize,
}

/// A batch as a step left it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deformed {
    /// What has become of a metre of warp, and of weft.
    yarns: [Vectors; 2],
    pub strains: [Strain; 3],
}

/// The warp's and the weft's directions, the inverses of their lengths, and the three strains.
#[inline(always)]
fn measure([warp, weft]: [Vectors; 2]) -> ([Vectors; 2], [f32x4; 2], [f32x4; 3]) {
    let lengths = [warp.length(), weft.length()];
    let inverses = [1.0 / (lengths[0] + 1e-9), 1.0 / (lengths[1] + 1e-9)];
    let (u, v) = (warp * inverses[0], weft * inverses[1]);
    ([u, v], inverses, [lengths[0] - 1.0, lengths[1] - 1.0, u.dot(v)])
}

impl Batch {
    pub fn new(some: &[Triangle], edges: &Edges) -> Self {
        let mut lanes = fill(some).map(|it| *it);
        lanes.iter_mut().for_each(|it| it.corners.arrange_by_key(|corner| corner.0));
        lanes[some.len()..].iter_mut().for_each(|it| (it.area, it.bending) = (0.0, 0.0));
        let edge = |it: Triangle, [a, b]: [usize; 2]| edges.between(it.corners[a].0, it.corners[b].0);
        Self {
            particles: [0, 1, 2].map(|corner| lanes.map(|it| it.corners[corner].0)),
            edges: SIDES.map(|side| lanes.map(|it| edge(it, side).unwrap_or(edges.columns.len()) as u32)),
            slopes: [0, 1]
                .map(|yarn| [0, 1, 2].map(|corner| lanes.map(|it| it.corners[corner].1[yarn]).into())),
            area: lanes.map(|it| it.area).into(),
            bending: lanes.map(|it| it.bending).into(),
            cloth: some[0].cloth,
            count: some.len(),
        }
    }

    /// Given the second and the third corner as seen from the first.
    #[inline(always)]
    fn yarns(&self, first: Vectors, second: Vectors) -> [Vectors; 2] {
        let [a, b] = &self.slopes;
        [first * a[1] + second * a[2], first * b[1] + second * b[2]]
    }

    #[inline]
    pub fn remember(&self, cloth: &Cloth, places: &[DVec3], deformed: &mut Deformed) {
        let [a, b, c] = self.particles;
        deformed.yarns = self.yarns(Vectors::spans(places, a, b), Vectors::spans(places, a, c));
        let (.., strains) = measure(deformed.yarns);
        (0..3).for_each(|axis| cloth[axis].remember(strains[axis], &mut deformed.strains[axis]));
    }

    /// Adds the forces and the edges' blocks, after the particles have shifted in `dt` seconds.
    #[inline]
    pub fn assemble(
        &self,
        cloth: &Cloth,
        (before, dt): (&Deformed, f64),
        shifts: &[f32x4],
        system: &mut System,
    ) {
        let shift = |corner: usize| Vectors::gather(shifts, self.particles[corner]);
        let first = shift(0);
        let change = self.yarns(shift(1) - first, shift(2) - first);
        let ([u, v], inverses, strains) = measure([before.yarns[0] + change[0], before.yarns[1] + change[1]]);
        let lag = f32x4::splat((VISCOSITY / dt) as f32);
        let viscous = |axis: usize, [stress, slope]: [f32x4; 2]| {
            let rate = strains[axis] - before.strains[axis].now;
            [self.area * (stress + slope * lag * rate), self.area * slope * (lag + 1.0)]
        };
        let warp = viscous(0, cloth[0].stretched(strains[0], &before.strains[0]));
        let weft = viscous(1, cloth[1].stretched(strains[1], &before.strains[1]));
        let shear = viscous(2, cloth[2].taut(strains[2], &before.strains[2]));

        let ([a, b], sine) = (&self.slopes, strains[2]);
        let (p, q) = ((v - u * sine) * inverses[0], (u - v * sine) * inverses[1]);
        // The gradient of the shear at each corner.
        let slants = [p * a[0] + q * b[0], p * a[1] + q * b[1], p * a[2] + q * b[2]];
        let (residual, blocks) = (&mut system.residual[..], &mut system.blocks[..]);
        for corner in 0..3 {
            let pull = u * (warp[0] * a[corner]) + v * (weft[0] * b[corner]) + slants[corner] * shear[0];
            let (rows, particles) = (pull.rows(), &self.particles[corner]);
            (0..4).for_each(|lane| residual[particles[lane] as usize] -= rows[lane]);
        }
        // Tension stiffens cloth against turning, and shear no more than tension of its size would.
        let even = shear[0].abs() + self.bending;
        let turning = [
            even + warp[0].fast_max(f32x4::ZERO) * inverses[0],
            even + weft[0].fast_max(f32x4::ZERO) * inverses[1],
        ];
        for (&[row, column], edges) in SIDES.iter().zip(&self.edges) {
            let (along, across) = (a[row] * a[column], b[row] * b[column]);
            let left = [u * (warp[1] * along), v * (weft[1] * across), slants[row] * shear[1]];
            let diagonal =
                |[u, v, slant]: [Vectors; 3]| left[0].each(u) + left[1].each(v) + left[2].each(slant);
            let (same, next) =
                ([u, v, slants[column]], |[a, b, c]: [Vectors; 3]| [a.turned(), b.turned(), c.turned()]);
            let even = Vectors::splat(1.0) * (turning[0] * along + turning[1] * across);
            let four = Block::four([diagonal(same) + even, diagonal(next(same)), diagonal(next(next(same)))]);
            (0..4).for_each(|lane| blocks[edges[lane] as usize] += four[lane]);
        }
    }
}
