//! The three passes that make an iteration of conjugate gradients on a scaled system.
//!
//! Where L is the matrix under its diagonal, the iteration is on (1 + L)⁻¹ A (1 + Lᵀ)⁻¹ (Eisenstat 1981). Each pass is
//! a function of its own, so that it has the registers to itself.

use wide::f32x4;

use super::edges::{Edges, Run};
use crate::geometry::block::Block;
use crate::geometry::lanes::total;

/// All that an iteration has of one row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row {
    /// The sweeps count the diagonal as two, which is so much too much.
    pub excess: Block,
    pub residual: f32x4,
    pub search: f32x4,
    /// After the two sweeps, their sum is the matrix times the search.
    pub back: f32x4,
    pub forth: f32x4,
    pub step: f32x4,
}

/// Calls `sweep` with a run's length, which is a constant to the compiler for the usual lengths.
#[inline(always)]
fn unrolled(run: &Run, mut sweep: impl FnMut(usize)) {
    match run.length {
        2 => sweep(2),
        3 => sweep(3),
        4 => sweep(4),
        length => sweep(length),
    }
}

/// Turns the search, of which a share is `kept`. Solves with the upper triangle for `back`, which starts at zero, and
/// prepares `forth`.
#[inline(never)]
pub fn back(edges: &Edges, blocks: &[Block], rows: &mut [Row], kept: f32) {
    for run in edges.runs.iter().rev() {
        let (mut columns, mut blocks) = (&edges.columns[run.edges.clone()], &blocks[run.edges.clone()]);
        unrolled(
            run,
            #[inline(always)]
            |length| {
                for row in run.rows.clone().rev() {
                    let (row, first) = (&mut rows[row], columns.len() - length);
                    let search = row.residual + row.search * kept;
                    let back = search + row.back;
                    (row.search, row.back, row.forth) = (search, back, search - row.excess.times(back));
                    let (own, theirs);
                    ((columns, own), (blocks, theirs)) = (columns.split_at(first), blocks.split_at(first));
                    for edge in 0..length {
                        rows[own[edge] as usize].back -= theirs[edge].transposed_times(back);
                    }
                }
            },
        );
    }
}

/// Solves with the lower triangle for `forth`. Gives the product of the search with the matrix and itself.
#[inline(never)]
pub fn forth(edges: &Edges, blocks: &[Block], rows: &mut [Row]) -> f32 {
    let mut work = f32x4::ZERO;
    for run in &edges.runs {
        let (mut columns, mut blocks) = (&edges.columns[run.edges.clone()], &blocks[run.edges.clone()]);
        unrolled(
            run,
            #[inline(always)]
            |length| {
                for row in run.rows.clone() {
                    let (own, theirs, mut known);
                    ((own, columns), (theirs, blocks), known) =
                        (columns.split_at(length), blocks.split_at(length), rows[row].forth);
                    for edge in 0..length {
                        known -= theirs[edge].times(rows[own[edge] as usize].forth);
                    }
                    let row = &mut rows[row];
                    row.forth = known;
                    work += row.search * (row.back + known);
                }
            },
        );
    }
    total(work)
}

/// Goes some length along the search, and gives the square of the residual.
#[inline(never)]
pub fn advance(rows: &mut [Row], length: f32) -> f32 {
    let mut left = f32x4::ZERO;
    for row in rows {
        row.step += row.back * length;
        row.residual -= (std::mem::take(&mut row.back) + row.forth) * length;
        left += row.residual * row.residual;
    }
    total(left)
}
