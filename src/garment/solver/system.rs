//! The linear system of a Newton step, solved by conjugate gradients.
//!
//! The preconditioner is an incomplete Cholesky factor that differs from the matrix only on the diagonal. The system is
//! scaled so that this diagonal is one. In Eisenstat's form (1981) an iteration then costs no more than a product with
//! the matrix. Ties between particles that share no edge are kept apart from the matrix, but count in the pivots.

use wide::f32x4;

use super::edges::Edges;
use super::sweeps::{self, Row};
use crate::contact::worn::Blend;
use crate::geometry::block::Block;

/// Scratch space, which no result outlives a step in.
#[derive(Debug, Default)]
pub struct System {
    /// For each edge, and a spare one for terms that have no edge.
    pub blocks: Vec<Block>,
    diagonal: Vec<Block>,
    /// The force that is left on each particle, in N.
    pub residual: Vec<f32x4>,
    pub step: Vec<f32x4>,
    ties: Vec<(Blend, Block)>,
    /// The particles that have ties, with their rows.
    tied: Vec<[usize; 2]>,
    /// For each particle: what its ties add to its pivot, and then the inverse of that pivot's root, transposed.
    scales: Vec<Block>,
    rows: Vec<Row>,
}

/// A copy starts without it.
impl Clone for System {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl System {
    pub fn clear(&mut self, edges: &Edges) {
        let (count, Self { blocks, diagonal, scales, residual, step, .. }) =
            (edges.particles.len(), &mut *self);
        for (blocks, count) in [(blocks, edges.columns.len() + 1), (diagonal, count), (scales, count)] {
            blocks.clear();
            blocks.resize(count, Block::default());
        }
        residual.clear();
        residual.resize(count, f32x4::ZERO);
        step.resize(count, f32x4::ZERO);
        self.rows.clear();
        self.ties.clear();
        self.tied.clear();
    }

    /// Gives the diagonal what the edges' blocks imply, since cloth that moves as a whole feels no force.
    pub fn balance(&mut self, edges: &Edges) {
        let diagonal = &mut self.diagonal[..];
        edges.each_row(&mut self.blocks, |particle, columns, blocks| {
            let mut own = diagonal[particle];
            for (&column, block) in columns.iter().zip(blocks) {
                own -= *block;
                diagonal[column as usize] -= block.transposed();
            }
            diagonal[particle] = own;
        });
    }

    /// Adds a spring on one particle.
    #[inline(always)]
    pub fn hold(&mut self, particle: usize, stiffness: Block, force: f32x4) {
        self.diagonal[particle] += stiffness;
        self.residual[particle] += force;
    }

    /// Adds a spring on a blend. Its stiffness is symmetric.
    #[inline]
    pub fn tie(&mut self, edges: &Edges, blend: &Blend, stiffness: Block, force: f32x4) {
        let ([a, b, c, _], [u, v, w, last]) = (blend.particles, blend.weights);
        if blend.is_one() {
            return self.hold(a as usize, stiffness, force);
        }
        blend.spread(force, &mut self.residual);
        let sides = || Some([edges.between(a, b)?, edges.between(b, c)?, edges.between(c, a)?]);
        if let Some(sides) = if last == 0.0 { sides() } else { None } {
            for (side, (particle, own, next)) in sides.into_iter().zip([(a, u, v), (b, v, w), (c, w, u)]) {
                self.diagonal[particle as usize] += stiffness * (own * own);
                self.blocks[side] += stiffness * (own * next);
            }
        } else {
            for (particle, weight) in blend.particles.into_iter().zip(blend.weights) {
                self.scales[particle as usize] += stiffness * (weight * weight);
            }
            self.ties.push((*blend, stiffness));
        }
    }

    /// Finds the pivots, and scales the system by them. Gives the sum of the diagonal's first entries.
    fn factor(&mut self, edges: &Edges) -> f32 {
        let Self { blocks, diagonal, residual, scales, tied, rows, .. } = self;
        let mut sum = 0.0;
        edges.each_row(blocks, |particle, columns, blocks| {
            let (own, mut taken) = (diagonal[particle], Block::default());
            for (&column, block) in columns.iter().zip(&mut *blocks) {
                *block = *block * scales[column as usize];
                taken += *block * block.transposed();
            }
            // Without the fill that is dropped, a pivot may fail to be positive.
            let (whole, mut share) = (own + scales[particle], 1.0);
            while share > 0.0 && !(whole * 0.9 - taken * share).is_positive() {
                share = if share == 1.0 { 0.7 } else { share - 0.35 };
            }
            if !scales[particle].is_zero() {
                tied.push([particle, rows.len()]);
            }
            let scale = (whole - taken * share).inverse_root();
            blocks.iter_mut().for_each(|block| *block = scale * *block);
            scales[particle] = scale.transposed();
            let excess = Block::even(2.0) - scale * own * scale.transposed();
            rows.push(Row { excess, forth: scale.times(residual[particle]), ..Row::default() });
            sum += whole.first();
        });
        sum
    }

    /// Finds `step`. It stops when the residual has fallen to a share of itself, or would move the particles by less
    /// than `negligible` metres. Returns the iterations.
    pub fn solve(&mut self, edges: &Edges, share: f32, negligible: f32, most: u32) -> u32 {
        let floor = self.factor(edges) * negligible * negligible;
        sweeps::forth(edges, &self.blocks, &mut self.rows);
        let mut norm = sweeps::advance(&mut self.rows, -1.0);
        let (goal, mut kept, mut iterations) = (floor.max(norm * share * share), 0.0, 0);
        while iterations < most && norm > goal && norm.is_finite() {
            sweeps::back(edges, &self.blocks, &mut self.rows, kept);
            self.pull_ties();
            let length = norm / sweeps::forth(edges, &self.blocks, &mut self.rows);
            let left = sweeps::advance(&mut self.rows, length);
            (kept, norm, iterations) = (left / norm, left, iterations + 1);
        }
        for (row, &particle) in self.rows.iter().zip(&edges.particles) {
            self.step[particle as usize] = self.scales[particle as usize].times(row.step);
        }
        iterations
    }

    /// Adds the ties' part of the product. They are not scaled, so their particles are scaled back and forth, for which
    /// `step` and `residual` are free.
    fn pull_ties(&mut self) {
        let (rows, scales) = (&mut self.rows[..], &self.scales[..]);
        let (shifts, forces) = (&mut self.step[..scales.len()], &mut self.residual[..scales.len()]);
        for &[particle, row] in &self.tied {
            (shifts[particle], forces[particle]) = (scales[particle].times(rows[row].back), f32x4::ZERO);
        }
        for (blend, stiffness) in &self.ties {
            blend.spread(stiffness.times(blend.of(shifts)), forces);
        }
        for &[particle, row] in &self.tied {
            rows[row].forth += scales[particle].transposed_times(forces[particle]);
        }
    }
}
