//! A substep's linear system, and conjugate gradients with the diagonal blocks as their preconditioner.
//!
//! Stiffness acts on differences between neighbours, so that in single precision it cannot drown the mass.

use glam::DMat3;
use wide::f32x4;

use crate::geometry::lanes::widen;
use crate::geometry::sparse::Pattern;

/// Three columns.
pub type Block = [f32x4; 3];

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
    inverses: Vec<Block>,
    direction: Vec<f32x4>,
    image: Vec<f32x4>,
}

#[inline(always)]
pub fn spread(vector: f32x4) -> Block {
    let [x, y, z, _] = vector.to_array();
    [f32x4::splat(x), f32x4::splat(y), f32x4::splat(z)]
}

#[inline(always)]
fn times(block: &Block, vector: f32x4) -> f32x4 {
    let [x, y, z] = spread(vector);
    block[0] * x + block[1] * y + block[2] * z
}

#[inline(always)]
fn total(vector: f32x4) -> f32 {
    let [x, y, z, _] = vector.to_array();
    x + y + z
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
                *image = times(inverse, residual);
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
                sum += times(block, direction[other as usize] - own);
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
        self.inverses.extend((0..self.masses.len()).map(|vertex| {
            let less = |sum: Block, it: &Block| [sum[0] - it[0], sum[1] - it[1], sum[2] - it[2]];
            self.blocks[pattern.row(vertex)].iter().fold([f32x4::ZERO; 3], less)
        }));
        for (vertices, gradients) in &self.ribs {
            for (&vertex, &gradient) in vertices.iter().zip(gradients) {
                let columns = self.inverses[vertex as usize].iter_mut().zip(spread(gradient));
                columns.for_each(|(column, part)| *column += gradient * part);
            }
        }
        let mut measure = 0.0;
        for (block, &mass) in self.inverses.iter_mut().zip(&self.masses) {
            let ([x, y, z], mass) = (block.map(widen), f64::from(mass));
            // The share of the trace outweighs the blocks' rounding, so that the sum is positive.
            let trace = x.x + y.y + z.z;
            let whole = DMat3::from_cols(x, y, z) + DMat3::IDENTITY * (mass + 1e-5 * trace);
            let inverse = if mass > 0.0 { whole.inverse() } else { DMat3::ZERO };
            *block = inverse
                .to_cols_array_2d()
                .map(|[x, y, z]| f32x4::from_array([x as f32, y as f32, z as f32, 0.0]));
            measure += if mass > 0.0 { mass * mass / (mass + trace) } else { 0.0 };
        }
        measure as f32
    }
}
