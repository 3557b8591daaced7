//! The linear system of a Newton step, solved by conjugate gradients.
//!
//! The preconditioner is an incomplete Cholesky factor that differs from the matrix only on the diagonal. The system is
//! scaled so that this diagonal is one. In Eisenstat's form (1981) an iteration then costs no more than a product with
//! the matrix. Ties between particles that share no edge are kept apart from the matrix, but count in the pivots.

use wide::f32x4;

use super::edges::Edges;
use crate::contact::worn::Blend;
use crate::geometry::block::Block;
use crate::geometry::lanes::total;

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
    /// The particles that have ties.
    tied: Vec<u32>,
    /// For each particle: what its ties add to its pivot, and then the inverse of that pivot's root, transposed.
    scales: Vec<Block>,
    vectors: [Vec<f32x4>; 5],
}

/// A copy starts without it.
impl Clone for System {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl System {
    pub fn clear(&mut self, edges: &Edges) {
        let (count, Self { blocks, diagonal, scales, residual, step, .. }) = (edges.rows.len(), &mut *self);
        for (blocks, count) in [(blocks, edges.columns.len() + 1), (diagonal, count), (scales, count)] {
            blocks.clear();
            blocks.resize(count, Block::default());
        }
        for vector in [residual, step] {
            vector.clear();
            vector.resize(count, f32x4::ZERO);
        }
        self.vectors.iter_mut().for_each(|vector| vector.resize(count, f32x4::ZERO));
        self.ties.clear();
        self.tied.clear();
    }

    /// Gives the diagonal what the edges' blocks imply, since cloth that moves as a whole feels no force.
    pub fn balance(&mut self, edges: &Edges) {
        let diagonal = &mut self.diagonal[..];
        edges.forwards(&mut self.blocks[..edges.columns.len()], |row, columns, blocks| {
            let mut own = diagonal[row];
            for (&column, block) in columns.iter().zip(blocks) {
                own -= *block;
                diagonal[column as usize] -= block.transposed();
            }
            diagonal[row] = own;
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
        let Self { blocks, diagonal, residual, scales, tied, .. } = self;
        let mut sum = 0.0;
        edges.forwards(&mut blocks[..edges.columns.len()], |row, columns, blocks| {
            let (own, mut taken) = (diagonal[row], Block::default());
            for (&column, block) in columns.iter().zip(&mut *blocks) {
                *block = *block * scales[column as usize];
                taken += *block * block.transposed();
            }
            // Without the fill that is dropped, a pivot may fail to be positive.
            let (whole, mut share) = (own + scales[row], 1.0);
            while share > 0.0 && !(whole * 0.9 - taken * share).is_positive() {
                share = if share == 1.0 { 0.7 } else { share - 0.35 };
            }
            if !scales[row].is_zero() {
                tied.push(row as u32);
            }
            let scale = (whole - taken * share).inverse_root();
            blocks.iter_mut().for_each(|block| *block = scale * *block);
            (scales[row], residual[row]) = (scale.transposed(), scale.times(residual[row]));
            // From here on, it is what the sweeps count too much.
            diagonal[row] = Block::even(2.0) - scale * own * scale.transposed();
            sum += whole.first();
        });
        sum
    }

    /// Finds `step`. It stops when the residual has fallen to a share of itself, or would move the particles by less
    /// than `negligible` metres. Returns the iterations.
    pub fn solve(&mut self, edges: &Edges, share: f32, negligible: f32, most: u32) -> u32 {
        let floor = self.factor(edges) * negligible * negligible;
        let Self { blocks, diagonal, residual, step, ties, tied, scales, vectors } = self;
        let (blocks, count) = (&mut blocks[..edges.columns.len()], step.len());
        let [search, back, forth, shifts, forces] = vectors.each_mut().map(|it| &mut it[..]);
        let (search, back, forth) = (&mut search[..count], &mut back[..count], &mut forth[..count]);
        let (step, residual, diagonal) = (&mut step[..], &mut residual[..count], &diagonal[..count]);
        sweep_forth(edges, blocks, residual);
        search.fill(f32x4::ZERO);
        let mut norm = total(residual.iter().fold(f32x4::ZERO, |sum, &it| sum + it * it));
        let (goal, mut kept, mut iterations) = (floor.max(norm * share * share), 0.0, 0);
        while iterations < most && norm > goal && norm.is_finite() {
            for it in 0..count {
                search[it] = residual[it] + search[it] * kept;
                back[it] = search[it];
            }
            sweep_back(edges, blocks, back);
            for it in 0..count {
                forth[it] = search[it] - diagonal[it].times(back[it]);
            }
            for it in tied.iter().map(|&it| it as usize) {
                (shifts[it], forces[it]) = (scales[it].times(back[it]), f32x4::ZERO);
            }
            for (blend, stiffness) in &*ties {
                blend.spread(stiffness.times(blend.of(shifts)), forces);
            }
            for it in tied.iter().map(|&it| it as usize) {
                forth[it] += scales[it].transposed_times(forces[it]);
            }
            sweep_forth(edges, blocks, forth);
            let work = (0..count).fold(f32x4::ZERO, |sum, it| sum + search[it] * (back[it] + forth[it]));
            let (length, mut left) = (norm / total(work), f32x4::ZERO);
            for it in 0..count {
                step[it] += back[it] * length;
                residual[it] -= (back[it] + forth[it]) * length;
                left += residual[it] * residual[it];
            }
            (kept, norm, iterations) = (total(left) / norm, total(left), iterations + 1);
        }
        step.iter_mut().zip(scales).for_each(|(step, scale)| *step = scale.times(*step));
        iterations
    }
}

/// Solves with the preconditioner's lower triangle. On its own, it has the registers to itself.
#[inline(never)]
fn sweep_forth(edges: &Edges, blocks: &mut [Block], values: &mut [f32x4]) {
    edges.forwards(blocks, |row, columns, blocks| {
        let mut value = values[row];
        for (&column, block) in columns.iter().zip(blocks) {
            value -= block.times(values[column as usize]);
        }
        values[row] = value;
    });
}

/// The same with its transpose.
#[inline(never)]
fn sweep_back(edges: &Edges, blocks: &[Block], values: &mut [f32x4]) {
    edges.backwards(blocks, |row, columns, blocks| {
        let value = values[row];
        for (&column, block) in columns.iter().zip(blocks) {
            values[column as usize] -= block.transposed_times(value);
        }
    });
}
