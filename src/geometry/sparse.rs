//! Which nodes of a mesh share an element, as the compressed rows of a sparse matrix.

use std::ops::Range;

#[derive(Debug)]
pub struct Pattern {
    starts: Vec<u32>,
    /// In rising order within each row.
    pub columns: Vec<u32>,
    diagonals: Vec<u32>,
}

impl Pattern {
    /// Every node must belong to an element.
    pub fn new<const N: usize>(nodes: usize, elements: &[[u32; N]]) -> Self {
        let mut pairs: Vec<_> = elements
            .iter()
            .flat_map(|it| it.map(|a| it.map(|b| u64::from(a) << 32 | u64::from(b))))
            .flatten()
            .collect();
        pairs.sort_unstable();
        pairs.dedup();
        let first = |row: u64, column: u64| pairs.partition_point(|&it| it < row << 32 | column) as u32;
        Self {
            starts: (0..=nodes as u64).map(|node| first(node, 0)).collect(),
            diagonals: (0..nodes as u64).map(|node| first(node, node)).collect(),
            columns: pairs.iter().map(|&it| it as u32).collect(),
        }
    }

    pub fn row_count(&self) -> usize {
        self.diagonals.len()
    }

    #[inline(always)]
    pub fn row(&self, node: usize) -> Range<usize> {
        self.starts[node] as usize..self.starts[node + 1] as usize
    }

    #[inline(always)]
    pub fn diagonal(&self, node: usize) -> usize {
        self.diagonals[node] as usize
    }

    pub fn slot(&self, row: u32, column: u32) -> u32 {
        self.starts[row as usize]
            + self.columns[self.row(row as usize)].partition_point(|&it| it < column) as u32
    }
}
