//! Where the blocks under the matrix's diagonal lie: one for each edge, in the row of its later particle.

use crate::geometry::Sorting;
use crate::geometry::sparse::Pattern;

#[derive(Debug)]
pub struct Edges {
    /// Each row's particle. A row comes after all that it refers to, but seldom just after, so that the processor can
    /// work on several at once.
    pub particles: Vec<u32>,
    /// For each edge, row after row: its earlier particle, and that one's row.
    earlier: Vec<u32>,
    pub columns: Vec<u32>,
    /// Rows of one length come together.
    pub runs: Vec<Run>,
    /// For each particle, the range of its edges.
    ranges: Vec<[u32; 2]>,
}

#[derive(Debug)]
pub struct Run {
    pub rows: std::ops::Range<usize>,
    pub edges: std::ops::Range<usize>,
    pub length: usize,
}

impl Edges {
    pub fn new(count: usize, triangles: &[[u32; 3]]) -> Self {
        let pattern = Pattern::new(count, triangles);
        let before =
            |it: u32| &pattern.columns[pattern.row(it as usize).start..pattern.diagonal(it as usize)];
        let (mut particles, mut levels) = (Vec::from_iter(0..count as u32), Vec::<u32>::new());
        for &particle in &particles {
            levels.push(before(particle).iter().map(|&it| levels[it as usize] + 1).max().unwrap_or(0));
        }
        particles.arrange_by_key(|&it| (levels[it as usize], before(it).len()));
        let (mut earlier, mut runs) = (Vec::new(), Vec::<Run>::new());
        let (mut rows, mut ranges) = (vec![0; count], vec![[0; 2]; count]);
        for (row, &particle) in particles.iter().enumerate() {
            let (first, length) = (earlier.len(), before(particle).len());
            earlier.extend(before(particle));
            (rows[particle as usize], ranges[particle as usize]) =
                (row as u32, [first as u32, earlier.len() as u32]);
            match runs.last_mut() {
                Some(run) if run.length == length => (run.rows.end, run.edges.end) = (row + 1, earlier.len()),
                _ => runs.push(Run { rows: row..row + 1, edges: first..earlier.len(), length }),
            }
        }
        Self {
            particles,
            columns: earlier.iter().map(|&it: &u32| rows[it as usize]).collect(),
            earlier,
            runs,
            ranges,
        }
    }

    #[inline]
    pub fn between(&self, a: u32, b: u32) -> Option<usize> {
        let [first, end] = self.ranges[a.max(b) as usize];
        (first as usize..end as usize).find(|&it| self.earlier[it] == a.min(b))
    }

    /// Calls `visit` with each row's particle, the earlier ones that it refers to, and their blocks.
    #[inline(always)]
    pub fn each_row<T>(&self, blocks: &mut [T], mut visit: impl FnMut(usize, &[u32], &mut [T])) {
        for &particle in &self.particles {
            let [first, end] = self.ranges[particle as usize];
            let edges = first as usize..end as usize;
            visit(particle as usize, &self.earlier[edges.clone()], &mut blocks[edges]);
        }
    }
}
