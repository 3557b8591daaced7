//! The linear system of a Newton step, solved by conjugate gradients.
//!
//! The preconditioner is an incomplete Cholesky factor that differs from the matrix only on the diagonal. In Eisenstat's
//! form (1981) it costs no more than a product with the matrix.
//! Ties between particles that share no triangle are kept apart from the matrix, but for its diagonal.

use wide::f32x4;

use crate::contact::worn::Blend;
use crate::geometry::block::Block;
use crate::geometry::lanes::dot;
use crate::geometry::sparse::Pattern;

/// Scratch space, which no result outlives a step in.
#[derive(Debug, Default)]
pub struct System {
    pub blocks: Vec<Block>,
    /// The force that is left on each particle, in N.
    pub residual: Vec<f32x4>,
    pub step: Vec<f32x4>,
    ties: Vec<(Blend, Block)>,
    /// What the ties add to the diagonal.
    tied: Vec<Block>,
    /// For each particle: its pivot, the inverse of that, and its slot on the diagonal.
    diagonal: Vec<(Block, Block, usize)>,
    vectors: [Vec<f32x4>; 3],
}

/// A copy starts without it.
impl Clone for System {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl System {
    pub fn clear(&mut self, pattern: &Pattern) {
        let count = pattern.row_count();
        for (blocks, count) in [(&mut self.blocks, pattern.columns.len()), (&mut self.tied, count)] {
            blocks.clear();
            blocks.resize(count, Block::default());
        }
        for vector in self.vectors.iter_mut().chain([&mut self.residual, &mut self.step]) {
            vector.clear();
            vector.resize(count, f32x4::ZERO);
        }
        self.ties.clear();
    }

    /// Adds a spring on one particle.
    #[inline]
    pub fn hold(&mut self, pattern: &Pattern, particle: usize, stiffness: Block, force: f32x4) {
        let slot = pattern.diagonal(particle);
        self.blocks[slot] = self.blocks[slot] + stiffness;
        self.residual[particle] += force;
    }

    #[inline]
    pub fn tie(&mut self, pattern: &Pattern, blend: &Blend, stiffness: Block, force: f32x4) {
        if blend.weights == [1.0, 0.0, 0.0, 0.0] {
            return self.hold(pattern, blend.particles[0] as usize, stiffness, force);
        }
        blend.spread(force, &mut self.residual);
        for (&particle, weight) in blend.particles.iter().zip(blend.weights) {
            self.tied[particle as usize] = self.tied[particle as usize] + stiffness * (weight * weight);
        }
        self.ties.push((*blend, stiffness));
    }

    /// Finds `step`. It stops when the residual has fallen to a share of itself, or would move the particles by less
    /// than `negligible` metres. Returns the iterations.
    pub fn solve(&mut self, pattern: &Pattern, share: f32, negligible: f32, most: u32) -> u32 {
        let Self { blocks, residual, step, ties, tied, diagonal, vectors: [search, back, forth] } = self;
        diagonal.clear();
        let mut floor = 0.0;
        for (particle, tied) in tied.iter_mut().enumerate() {
            let slot = pattern.diagonal(particle);
            let (whole, before) = (blocks[slot] + *tied, pattern.row(particle).start..slot);
            let mut taken = Block::default();
            for (&column, block) in pattern.columns[before.clone()].iter().zip(&blocks[before]) {
                taken = taken + block.around(&diagonal[column as usize].1);
            }
            // Without the fill that is dropped, a pivot may fail to be positive.
            let safe =
                [-1.0, -0.7, -0.35].into_iter().find(|&share| (whole * 0.9 + taken * share).is_positive());
            let pivot = whole + taken * safe.unwrap_or(0.0);
            diagonal.push((pivot, pivot.inverse(), slot));
            floor += whole.0[0].as_array()[0] * negligible * negligible;
            // From here on, it is what the sweeps count too much.
            *tied = pivot * 2.0 + blocks[slot] * -1.0;
        }
        sweep_forth(pattern, blocks, diagonal, residual);
        let (mut goal, mut last) = (0.0, f32::INFINITY);
        for iteration in 0..most {
            let mut lanes = f32x4::ZERO;
            for ((residual, eased), (block, ..)) in residual.iter().zip(&mut *forth).zip(&*diagonal) {
                *eased = block.times(residual);
                lanes += *eased * *residual;
            }
            let norm = dot(lanes, f32x4::ONE);
            if iteration == 0 {
                goal = floor.max(norm * share * share);
            }
            if norm <= goal || !norm.is_finite() {
                return iteration;
            }
            let kept = norm / std::mem::replace(&mut last, norm);
            for (particle, (_, inverse, slot)) in diagonal.iter().enumerate().rev() {
                search[particle] = forth[particle] + search[particle] * kept;
                back[particle] = inverse.times(
                    &(search[particle] - row(pattern, blocks, slot + 1..pattern.row(particle).end, back)),
                );
                forth[particle] = search[particle] - tied[particle].times(&back[particle]);
            }
            for (blend, stiffness) in &*ties {
                blend.spread(stiffness.times(&blend.of(back)), forth);
            }
            sweep_forth(pattern, blocks, diagonal, forth);
            let mut lanes = f32x4::ZERO;
            search
                .iter()
                .zip(&*back)
                .zip(&*forth)
                .for_each(|((search, back), forth)| lanes += *search * (*back + *forth));
            let length = norm / dot(lanes, f32x4::ONE);
            for (((step, residual), back), forth) in
                step.iter_mut().zip(&mut *residual).zip(&*back).zip(&*forth)
            {
                *step += *back * length;
                *residual -= (*back + *forth) * length;
            }
        }
        most
    }
}

/// Some slots of a matrix's row, times a vector.
#[inline(always)]
fn row(pattern: &Pattern, blocks: &[Block], slots: std::ops::Range<usize>, values: &[f32x4]) -> f32x4 {
    let mut sum = f32x4::ZERO;
    for (&column, block) in pattern.columns[slots.clone()].iter().zip(&blocks[slots]) {
        sum += block.times(&values[column as usize]);
    }
    sum
}

/// Solves with the preconditioner's lower triangle.
fn sweep_forth(
    pattern: &Pattern,
    blocks: &[Block],
    diagonal: &[(Block, Block, usize)],
    values: &mut [f32x4],
) {
    for (particle, (_, inverse, slot)) in diagonal.iter().enumerate() {
        let known = row(pattern, blocks, pattern.row(particle).start..*slot, values);
        values[particle] = inverse.times(&(values[particle] - known));
    }
}
