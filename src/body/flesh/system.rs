//! The linear system of a Newton step, and its solution by conjugate gradients with a block Jacobi preconditioner.
//!
//! The matrix is K + D + Bᵀ C B + links: the elements' shear stiffness, each node's inertia and hold, and the
//! pressure, where B gives the change in each node's volume. The product Bᵀ C B would be dense, and is never formed.

use glam::{Mat3, Vec3};
use wide::f32x4;

use crate::geometry::lanes::{row, total, vector};
use crate::geometry::sparse::Pattern;

/// A spring along one direction, on a weighted sum of nodes: a contact, or a hand.
#[derive(Clone, Debug)]
pub struct Link {
    pub shares: Vec<(u32, f32)>,
    pub direction: Vec3,
    /// In N/m, and its present force along the direction in N.
    pub stiffness: f32,
    pub force: f32,
}

/// Two nodes of one element, the later first, and the slots of their blocks in those two's rows.
#[derive(Debug)]
pub struct Edge {
    pub ends: [u32; 2],
    slots: [u32; 2],
}

impl Edge {
    /// In the order of their ends.
    pub fn all(pattern: &Pattern) -> Vec<Self> {
        let ends = (0..pattern.row_count()).flat_map(|row| {
            pattern.columns[pattern.row(row).start..pattern.diagonal(row)]
                .iter()
                .map(move |&it| [row as u32, it])
        });
        ends.map(|ends @ [a, b]| Self { ends, slots: [pattern.slot(a, b), pattern.slot(b, a)] }).collect()
    }
}

/// Scratch space, which no result outlives a Newton step in.
#[derive(Debug, Default)]
pub struct System {
    /// For each edge: its first block, and its second's part of B. Transposed, that is the other way round.
    pub sums: Vec<[f32x4; 4]>,
    /// The columns of K's blocks. Their fourth lanes are B.
    blocks: Vec<[f32x4; 3]>,
    /// The force that is left on each node. Until the pressure is added, the fourth lane is its change in volume.
    pub residual: Vec<f32x4>,
    pub step: Vec<f32x4>,
    /// Tension is positive. In Pa.
    pub pressure: Vec<f32>,
    /// Bᵀ, and C.
    faces: Vec<f32x4>,
    bulk: Vec<f32>,
    inverses: Vec<[f32x4; 3]>,
    search: Vec<f32x4>,
    product: Vec<f32x4>,
    squeeze: Vec<f32>,
}

/// A copy of the flesh starts without it.
impl Clone for System {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// When conjugate gradients stop, and whether they use the preconditioner.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The share of the residual that may be left.
    pub tolerance: f32,
    /// They also stop at a residual that would move the nodes by about this, in metres.
    pub negligible: f32,
    pub most_iterations: u32,
    pub preconditioned: bool,
}

const SPATIAL: f32x4 = f32x4::from_array([1.0, 1.0, 1.0, 0.0]);

#[inline(always)]
fn times(block: &[f32x4; 3], vector: &f32x4) -> f32x4 {
    let [x, y, z, _] = *vector.as_array();
    block[0] * x + block[1] * y + block[2] * z
}

fn reset<T: Clone + Default>(values: &mut Vec<T>, length: usize) {
    values.clear();
    values.resize(length, T::default());
}

impl System {
    pub fn clear(&mut self, pattern: &Pattern, edges: &[Edge]) {
        let nodes = pattern.row_count();
        reset(&mut self.sums, edges.len());
        for vectors in [&mut self.residual, &mut self.step, &mut self.search, &mut self.product] {
            reset(vectors, nodes);
        }
        reset(&mut self.pressure, nodes);
        reset(&mut self.squeeze, nodes);
    }

    /// Lays the edges' sums out in rows. Each row sums to zero, since flesh that moves as a whole feels no force.
    pub fn fill(&mut self, pattern: &Pattern, edges: &[Edge]) {
        self.blocks.resize(pattern.columns.len(), [f32x4::ZERO; 3]);
        self.faces.resize(pattern.columns.len(), f32x4::ZERO);
        reset(&mut self.inverses, pattern.row_count());
        let (blocks, faces, diagonal) = (&mut self.blocks[..], &mut self.faces[..], &mut self.inverses[..]);
        for (Edge { ends, slots }, &sum) in edges.iter().zip(&self.sums) {
            for (side, [x, y, z, face]) in [sum, f32x4::transpose(sum)].into_iter().enumerate() {
                let (slot, [a, b, c]) = (slots[side] as usize, &mut diagonal[ends[side] as usize]);
                (blocks[slot], faces[slot], *a, *b, *c) = ([x, y, z], face, *a - x, *b - y, *c - z);
            }
        }
        for (node, &[x, y, z]) in diagonal.iter().enumerate() {
            let slot = pattern.diagonal(node);
            (blocks[slot], faces[slot]) = ([x, y, z], f32x4::transpose([x, y, z, f32x4::ZERO])[3]);
        }
    }

    /// Takes C, once the elements are in.
    pub fn add_pressure(&mut self, pattern: &Pattern, bulk: impl Iterator<Item = f32>) {
        self.bulk.clear();
        self.bulk.extend(bulk);
        for ((pressure, residual), bulk) in self.pressure.iter_mut().zip(&self.residual).zip(&self.bulk) {
            *pressure = residual.as_array()[3] * bulk;
        }
        for (node, residual) in self.residual.iter_mut().enumerate() {
            *residual = *residual * SPATIAL - pressed(pattern, &self.faces, &self.pressure, node);
        }
    }

    /// Adds a spring that is the same in all directions to a node.
    pub fn tie(&mut self, pattern: &Pattern, node: usize, stiffness: f32, force: f32x4) {
        let block = &mut self.blocks[pattern.diagonal(node)];
        for (column, axis) in block.iter_mut().zip(Vec3::AXES) {
            *column += row(axis * stiffness);
        }
        self.residual[node] += force;
    }

    /// Finds `step`, and the pressure after it. Returns the iterations, and whether they sufficed.
    pub fn solve(&mut self, pattern: &Pattern, links: &[Link], effort: Effort) -> (u32, bool) {
        for link in links {
            for &(node, share) in &link.shares {
                self.residual[node as usize] += row(link.direction) * (share * link.force);
            }
        }
        let negligible = self.invert_diagonal(pattern, links) * effort.negligible * effort.negligible;
        let (mut goal, mut last) = (0.0, f32::INFINITY);
        for iteration in 0.. {
            // With and without the preconditioner, the residual is judged in the same norm.
            let (mut scaled, mut plain) = (f32x4::ZERO, f32x4::ZERO);
            for ((residual, inverse), eased) in
                self.residual.iter().zip(&self.inverses).zip(&mut self.product)
            {
                *eased = times(inverse, residual);
                scaled += *residual * *eased;
                plain += *residual * *residual;
            }
            if iteration == 0 {
                goal = negligible.max(total(scaled) * effort.tolerance * effort.tolerance);
            }
            if total(scaled) <= goal || iteration == effort.most_iterations || total(scaled).is_nan() {
                return (iteration, total(scaled) <= goal);
            }
            let (norm, eased) = if effort.preconditioned {
                (total(scaled), &self.product)
            } else {
                (total(plain), &self.residual)
            };
            let kept = f32x4::splat(norm / std::mem::replace(&mut last, norm));
            self.search.iter_mut().zip(eased).for_each(|(search, eased)| *search = *eased + *search * kept);
            let length = norm / self.multiply(pattern, links);
            for (((step, residual), search), product) in
                self.step.iter_mut().zip(&mut self.residual).zip(&self.search).zip(&self.product)
            {
                *step += *search * length;
                *residual -= *product * length;
            }
            self.pressure.iter_mut().zip(&self.squeeze).for_each(|(it, squeeze)| *it += squeeze * length);
        }
        unreachable!()
    }

    /// Returns the sum of the diagonal's blocks' mean eigenvalues.
    fn invert_diagonal(&mut self, pattern: &Pattern, links: &[Link]) -> f32 {
        let grow = |block: &mut [f32x4; 3], by: f32x4, factor: f32| {
            let [x, y, z, _] = (by * factor).to_array();
            *block = [block[0] + by * x, block[1] + by * y, block[2] + by * z];
        };
        self.inverses.clear();
        for node in 0..self.residual.len() {
            let (slots, mut block) = (pattern.row(node), self.blocks[pattern.diagonal(node)]);
            for (&other, &face) in pattern.columns[slots.clone()].iter().zip(&self.faces[slots]) {
                grow(&mut block, face, self.bulk[other as usize]);
            }
            self.inverses.push(block);
        }
        for link in links {
            for &(node, share) in &link.shares {
                grow(&mut self.inverses[node as usize], row(link.direction), link.stiffness * share * share);
            }
        }
        let mut sum = 0.0;
        for block in &mut self.inverses {
            let matrix = Mat3::from_cols(vector(block[0]), vector(block[1]), vector(block[2]));
            let mean = (matrix.x_axis.x + matrix.y_axis.y + matrix.z_axis.z) / 3.0;
            let inverse = (matrix * (1.0 / mean)).inverse() * (1.0 / mean);
            *block = [row(inverse.x_axis), row(inverse.y_axis), row(inverse.z_axis)];
            sum += mean;
        }
        sum
    }

    /// The matrix times `search` into `product`. Returns the two's inner product.
    fn multiply(&mut self, pattern: &Pattern, links: &[Link]) -> f32 {
        let Self { blocks, search, product, squeeze, bulk, faces, .. } = self;
        for (node, ((product, squeeze), bulk)) in product.iter_mut().zip(&mut *squeeze).zip(bulk).enumerate()
        {
            let (slots, mut sum) = (pattern.row(node), f32x4::ZERO);
            for (&other, block) in pattern.columns[slots.clone()].iter().zip(&blocks[slots]) {
                sum += times(block, &search[other as usize]);
            }
            (*product, *squeeze) = (sum * SPATIAL, sum.as_array()[3] * *bulk);
        }
        for link in links {
            let (direction, mut sum) = (row(link.direction), f32x4::ZERO);
            link.shares.iter().for_each(|&(node, share)| sum += search[node as usize] * share);
            let force = direction * (link.stiffness * total(sum * direction));
            link.shares.iter().for_each(|&(node, share)| product[node as usize] += force * share);
        }
        let mut work = f32x4::ZERO;
        for (node, (product, search)) in product.iter_mut().zip(search).enumerate() {
            *product += pressed(pattern, faces, squeeze, node);
            work += *product * *search;
        }
        total(work)
    }
}

/// One node's row of Bᵀ times a pressure.
#[inline(always)]
fn pressed(pattern: &Pattern, faces: &[f32x4], pressure: &[f32], node: usize) -> f32x4 {
    let (slots, mut sum) = (pattern.row(node), f32x4::ZERO);
    for (&other, &face) in pattern.columns[slots.clone()].iter().zip(&faces[slots]) {
        sum += face * pressure[other as usize];
    }
    sum
}
