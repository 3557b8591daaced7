//! Where the blocks under the matrix's diagonal lie: one for each edge, in the row of its later particle.

use crate::geometry::Sorting;
use crate::geometry::sparse::Pattern;

#[derive(Debug)]
pub struct Edges {
    /// Each particle with its count of edges. A row comes after all that it refers to, but seldom just after, so that
    /// the processor can work on several at once. Rows of equal length come together, which it foresees.
    pub rows: Vec<[u32; 2]>,
    /// Each edge's earlier particle, row after row.
    pub columns: Vec<u32>,
    /// For each particle, the range of its edges.
    ranges: Vec<[u32; 2]>,
}

impl Edges {
    pub fn new(particles: usize, triangles: &[[u32; 3]]) -> Self {
        let pattern = Pattern::new(particles, triangles);
        let earlier = |row: usize| &pattern.columns[pattern.row(row).start..pattern.diagonal(row)];
        let mut levels = vec![0; particles];
        for row in 0..particles {
            levels[row] = earlier(row).iter().map(|&it| levels[it as usize] + 1).max().unwrap_or(0_u32);
        }
        let mut rows: Vec<_> = (0..particles).map(|row| [row as u32, earlier(row).len() as u32]).collect();
        rows.arrange_by_key(|&[row, count]| (levels[row as usize], count));
        let (mut columns, mut ranges) = (Vec::new(), vec![[0; 2]; particles]);
        for &[row, count] in &rows {
            ranges[row as usize] = [columns.len() as u32, columns.len() as u32 + count];
            columns.extend(earlier(row as usize));
        }
        Self { rows, columns, ranges }
    }

    #[inline]
    pub fn between(&self, a: u32, b: u32) -> Option<usize> {
        let [first, end] = self.ranges[a.max(b) as usize];
        (first as usize..end as usize).find(|&it| self.columns[it] == a.min(b))
    }

    /// Calls `visit` with each row's particle, its columns and its blocks.
    #[inline(always)]
    pub fn forwards<T>(&self, mut blocks: &mut [T], mut visit: impl FnMut(usize, &[u32], &mut [T])) {
        let mut columns = &self.columns[..blocks.len()];
        for &[row, count] in &self.rows {
            let (own, theirs);
            ((own, columns), (theirs, blocks)) =
                (columns.split_at(count as usize), blocks.split_at_mut(count as usize));
            visit(row as usize, own, theirs);
        }
    }

    #[inline(always)]
    pub fn backwards<T>(&self, mut blocks: &[T], mut visit: impl FnMut(usize, &[u32], &[T])) {
        let mut columns = &self.columns[..blocks.len()];
        for &[row, count] in self.rows.iter().rev() {
            let (own, theirs, first);
            first = blocks.len() - count as usize;
            ((columns, own), (blocks, theirs)) = (columns.split_at(first), blocks.split_at(first));
            visit(row as usize, own, theirs);
        }
    }
}
