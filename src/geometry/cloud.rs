//! Points in a grid, four at a time, for finding the nearest within a fixed reach.

use wide::f32x4;

use super::boxes::Bounds;
use super::lanes::{Vectors, fill, lowest};

/// The most cells along a side.
const MOST: f32 = 100.0;
/// Adding this rounds a number, and leaves it in the low bits.
const ROUNDER: f32 = 8_388_608.0;

pub struct Cloud {
    /// The points' numbers and places, cell after cell.
    pub members: Vec<[u32; 4]>,
    pub points: Vec<Vectors>,
    reach: f32,
    /// Cells are two reaches wide in y and z, so that a search covers four rows of them.
    origin: f32x4,
    per_cell: f32x4,
    last: f32x4,
    strides: [usize; 2],
    starts: Vec<u32>,
}

impl Cloud {
    pub fn new(points: &[f32x4], members: &[u32], reach: f32) -> Self {
        let all = Bounds::round(members.iter().map(|&it| points[it as usize]));
        let extent = (all.high - all.low).fast_max(f32x4::ZERO).fast_min(f32x4::splat(1e30));
        let per_cell = 1.0 / (f32x4::from_array([0.5, 2.02, 2.02, 1.0]) * reach).fast_max(extent / MOST);
        let mut cloud = Self {
            members: Vec::new(),
            points: Vec::new(),
            reach,
            origin: all.low,
            per_cell,
            last: extent * per_cell,
            strides: [0; 2],
            starts: Vec::new(),
        };
        let [x, y, z] = cloud.cell(all.high);
        cloud.strides = [x + 1, (x + 1) * (y + 2)];
        let cells: Vec<_> = members.iter().map(|&it| cloud.index(cloud.cell(points[it as usize]))).collect();
        let (mut starts, mut sorted) = (vec![0; cloud.strides[1] * (z + 2) + 1], members.to_vec());
        cells.iter().for_each(|&cell| starts[cell] += 1);
        starts.iter_mut().fold(0, |sum, start| {
            *start += sum;
            *start
        });
        for (&cell, &member) in cells.iter().zip(members) {
            starts[cell] -= 1;
            sorted[starts[cell] as usize] = member;
        }
        let four = |some: &[u32]| {
            let [a, b, c, d] = fill(some);
            [*a, *b, *c, *d]
        };
        (cloud.members, cloud.starts) = (sorted.chunks(4).map(four).collect(), starts);
        cloud.points = cloud.members.iter().map(|&it| Vectors::gather(points, it)).collect();
        cloud
    }

    #[inline(always)]
    fn cell(&self, point: f32x4) -> [usize; 3] {
        let cell = (point - self.origin) * self.per_cell;
        let [x, y, z, _] =
            ((cell & cell.simd_gt(f32x4::ZERO)).fast_min(self.last) + ROUNDER).to_bits().to_array();
        [x as u8 as usize, y as u8 as usize, z as u8 as usize]
    }

    #[inline(always)]
    fn index(&self, [x, y, z]: [usize; 3]) -> usize {
        x + self.strides[0] * y + self.strides[1] * z
    }

    /// The fours that have a point within reach, in their order. `list` is their storage.
    #[inline(always)]
    pub fn around<'a>(&self, point: f32x4, list: &'a mut Vec<u32>) -> &'a [u32] {
        if list.len() < self.points.len() + 4 {
            list.resize(self.points.len() + 4, 0);
        }
        let (low, high) = (self.cell(point - self.reach), self.cell(point + self.reach));
        let (point, reach) = (Vectors::repeat(point), f32x4::splat(self.reach * self.reach));
        let ([y, z], list, mut count) = (self.strides, &mut list[..], 0);
        for row in [0, y, z, y + z] {
            let first = self.index(low) + row;
            let (first, end) = (self.starts[first], self.starts[first + high[0] - low[0] + 1]);
            let fours = first as usize / 4..if first < end { end.div_ceil(4) } else { first / 4 } as usize;
            for (four, points) in (first / 4..).zip(&self.points[fours]) {
                list[count] = four;
                count += usize::from((*points - point).dot(*points - point).simd_lt(reach).any());
            }
        }
        &list[..count]
    }

    /// Of the points within reach in some fours, the nearest with its distance squared. `admits` takes a four and the
    /// vectors from it to the point, and gives a mask.
    #[inline(always)]
    pub fn nearest(
        &self,
        point: f32x4,
        fours: &[u32],
        admits: impl Fn(usize, Vectors) -> Option<f32x4>,
    ) -> Option<(u32, f32)> {
        let (point, reach) = (Vectors::repeat(point), self.reach * self.reach);
        let (mut least, mut best) = (f32x4::splat(reach), wide::u32x4::ZERO);
        for &four in fours {
            let offset = point - self.points[four as usize];
            let square = offset.dot(offset);
            let mut is_nearer = square.simd_lt(least);
            if let Some(mask) = admits(four as usize, offset) {
                is_nearer &= mask;
            }
            least = is_nearer.select(square, least);
            best = best.max(wide::u32x4::splat(four) & is_nearer.to_bits());
        }
        let (lane, square) = lowest(least);
        (square < reach).then(|| (self.members[best.as_array()[lane] as usize][lane], square))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::lanes::{dot, row, scattered};

    #[test]
    fn the_grid_finds_what_a_look_at_every_point_does() {
        for (count, reach) in [(0, 0.1), (1, 0.5), (7, 3.0), (999, 0.07), (999, 0.002)] {
            let points: Vec<_> = scattered().take(count).map(row).collect();
            let (cloud, mut list) =
                (Cloud::new(&points, &Vec::from_iter(0..count as u32), reach), Vec::new());
            for probe in scattered().take(2000).map(|it| row(it * (1.0 + 2.0 * reach) - reach)) {
                let squares = (0..).zip(&points).map(|(index, &it)| (index, dot(it - probe, it - probe)));
                let expected = squares.filter(|it| it.1 < reach * reach).min_by(|a, b| a.1.total_cmp(&b.1));
                assert_eq!(cloud.nearest(probe, cloud.around(probe, &mut list), |_, _| None), expected);
            }
        }
    }
}
