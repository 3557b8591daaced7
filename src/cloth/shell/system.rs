//! A substep's linear system, and conjugate gradients with the diagonal blocks as their preconditioner.
//!
//! Stiffness acts on differences between neighbours, so that in single precision it cannot drown the mass.

use wide::f32x4;

use crate::geometry::block::{Block, outer};
use crate::geometry::lanes::total;
use crate::geometry::sparse::Pattern;

/// A stiff crease: its vertices, and its gradients times the root of its stiffness.
pub type Rib = ([u32; 4], [f32x4; 4]);

#[derive(Clone, Debug, Default)]
pub struct System {
    /// Zero for a vertex that cannot move.
    pub masses: Vec<f32>,
    /// By the pattern's slots. The diagonal ones stay zero.
    pub blocks: Vec<Block>,
    pub ribs: Vec<Rib>,
    /// The right side, and then what is left of it.
    pub residual: Vec<f32x4>,
    /// The inverse of each diagonal block's Cholesky factor.
    inverses: Vec<Block>,
    direction: Vec<f32x4>,
    image: Vec<f32x4>,
}

fn dot(a: &[f32x4], b: &[f32x4]) -> f32 {
    total(a.iter().zip(b).fold(f32x4::ZERO, |sum, (&a, &b)| sum + a * b))
}

impl System {
    /// Starts from the best multiple of `solution`, and goes on until the residual has shrunk by `reduction`, or
    /// stands for a shift of under `floor`. Says whether that took no more than `most` iterations.
    pub fn solve(
        &mut self,
        pattern: &Pattern,
        solution: &mut [f32x4],
        [reduction, floor]: [f32; 2],
        most: u32,
    ) -> bool {
        let enough = floor * floor * self.invert_diagonal(pattern);
        self.image.resize(solution.len(), f32x4::ZERO);
        self.direction.clear();
        self.direction.extend(
            solution.iter().zip(&self.masses).map(|(&it, &mass)| if mass > 0.0 { it } else { f32x4::ZERO }),
        );
        solution.fill(f32x4::ZERO);
        let descent = dot(&self.residual, &self.direction);
        self.advance(pattern, solution, descent);
        let (mut goal, mut before) = (enough, f32::INFINITY);
        for iteration in 0..=most {
            for ((image, inverse), &residual) in self.image.iter_mut().zip(&self.inverses).zip(&self.residual)
            {
                *image = inverse.transposed_times(inverse.times(residual));
            }
            let left = dot(&self.residual, &self.image);
            goal = if iteration == 0 { goal.max(left * reduction * reduction) } else { goal };
            if left <= goal {
                return true;
            }
            let kept = f32x4::splat(left / std::mem::replace(&mut before, left));
            self.direction.iter_mut().zip(&self.image).for_each(|(it, &fresh)| *it = fresh + *it * kept);
            if iteration == most || !self.advance(pattern, solution, left) {
                break;
            }
        }
        false
    }

    /// Goes to the least along the direction, unless rounding has hidden that there is one.
    fn advance(&mut self, pattern: &Pattern, solution: &mut [f32x4], descent: f32) -> bool {
        self.multiply(pattern);
        let length = descent / dot(&self.direction, &self.image);
        if !(length > 0.0 && length.is_finite()) {
            return false;
        }
        let length = f32x4::splat(length);
        solution.iter_mut().zip(&self.direction).for_each(|(it, &direction)| *it += direction * length);
        self.residual.iter_mut().zip(&self.image).for_each(|(it, &image)| *it -= image * length);
        true
    }

    fn multiply(&mut self, pattern: &Pattern) {
        let Self { masses, blocks, ribs, direction, image, .. } = self;
        for (vertex, (image, &own)) in image.iter_mut().zip(&*direction).enumerate() {
            let (row, mut sum) = (pattern.row(vertex), own * f32x4::splat(masses[vertex]));
            for (block, &other) in blocks[row.clone()].iter().zip(&pattern.columns[row]) {
                sum += block.times(direction[other as usize] - own);
            }
            *image = sum;
        }
        for ([a, b, c, d], gradients) in ribs.iter() {
            let apart = |vertex: &u32| direction[*vertex as usize] - direction[*a as usize];
            let turn = total(gradients[1] * apart(b) + gradients[2] * apart(c) + gradients[3] * apart(d));
            for (&vertex, &gradient) in [a, b, c, d].into_iter().zip(gradients) {
                image[vertex as usize] += gradient * f32x4::splat(turn);
            }
        }
    }

    /// Returns the residual's measure for a unit shift of all the mass.
    fn invert_diagonal(&mut self, pattern: &Pattern) -> f32 {
        self.inverses.clear();
        let rows = (0..self.masses.len()).map(|vertex| &self.blocks[pattern.row(vertex)]);
        self.inverses.extend(rows.map(|row| row.iter().fold(Block::default(), |sum, &it| sum - it)));
        for (vertices, gradients) in &self.ribs {
            for (&vertex, &gradient) in vertices.iter().zip(gradients) {
                self.inverses[vertex as usize] += outer(gradient, gradient);
            }
        }
        let mut measure = 0.0;
        for (block, &mass) in self.inverses.iter_mut().zip(&self.masses) {
            let axes =
                [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]].map(f32x4::from_array);
            let trace: f32 = axes.into_iter().map(|axis| total(block.times(axis) * axis)).sum();
            if mass > 0.0 {
                // The share of the trace outweighs the blocks' rounding, so that the sum is positive.
                *block = (*block + Block::even(mass + 1e-5 * trace)).inverse_root();
                measure += mass * mass / (mass + trace);
            } else {
                *block = Block::default();
            }
        }
        measure
    }
}
