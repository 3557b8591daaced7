//! Triangles as a file gives them, and their cleaning.

use glam::DVec3;

use super::{Aabb, Moments};
use crate::geometry::Sorting;
use crate::geometry::triangle::{area, corners};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Soup {
    pub points: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Soup {
    /// With equal points made one, numbered as the triangles first use them. Triangles with no area go, and so
    /// do repeats of a triangle, whichever way they are wound.
    pub fn welded(&self) -> Self {
        let bits = |vertex: u32| (self.points[vertex as usize] + 0.0).to_array().map(f64::to_bits);
        let same = firsts((0..self.points.len() as u32).map(bits));
        let joined = self.triangles.iter().map(|triangle| triangle.map(|vertex| same[vertex as usize]));
        let triangles: Vec<_> = joined.filter(|&triangle| self.area(triangle) != DVec3::ZERO).collect();
        let sorted = |&[a, b, c]: &[u32; 3]| {
            let (low, high) = (a.min(b).min(c), a.max(b).max(c));
            [low, a ^ b ^ c ^ low ^ high, high].map(u64::from)
        };

        let (mut welded, mut numbers) = (Self::default(), vec![u32::MAX; self.points.len()]);
        let repeats = firsts(triangles.iter().map(sorted));
        for (index, triangle) in triangles.iter().enumerate() {
            if repeats[index] as usize == index {
                welded.triangles.push(triangle.map(|vertex| {
                    if numbers[vertex as usize] == u32::MAX {
                        numbers[vertex as usize] = welded.points.len() as u32;
                        welded.points.push(self.points[vertex as usize] + 0.0);
                    }
                    numbers[vertex as usize]
                }));
            }
        }
        welded
    }

    /// The triangle's normal, twice as long as its area is large.
    pub fn area(&self, triangle: [u32; 3]) -> DVec3 {
        area(corners(&self.points, triangle))
    }

    /// Each triangle's sides: the lower vertex, the higher, and three times the triangle plus the side's first
    /// corner. Sorted, so that the triangles at an edge stand together.
    pub fn sides(&self) -> Vec<[u32; 3]> {
        let mut sides = Vec::with_capacity(3 * self.triangles.len());
        for &[a, b, c] in &self.triangles {
            for (from, to) in [(a, b), (b, c), (c, a)] {
                sides.push([from.min(to), from.max(to), sides.len() as u32]);
            }
        }
        sides.arrange(Ord::cmp);
        sides
    }

    /// Whether, once welded, it runs along each edge as often one way as the other, and has a volume.
    pub fn is_closed(&self) -> bool {
        let rises = |side: &&[u32; 3]| self.triangles.as_flattened()[side[2] as usize] == side[0];
        let balanced = |edge: &[[u32; 3]]| 2 * edge.iter().filter(rises).count() == edge.len();
        let size = Aabb::round(self.points.iter().copied()).size().length();
        self.sides().chunk_by(|a, b| a[..2] == b[..2]).all(balanced)
            && Moments::of(self).volume.abs() > 1e-9 * size * size * size
    }
}

/// For each key, the index of the first that equals it.
fn firsts(keys: impl Iterator<Item = [u64; 3]>) -> Vec<u32> {
    let mut order: Vec<([u64; 3], u32)> = keys.zip(0..).collect();
    order.arrange(Ord::cmp);
    let mut firsts = vec![0; order.len()];
    for equal in order.chunk_by(|a, b| a.0 == b.0) {
        equal.iter().for_each(|&(_, index)| firsts[index as usize] = equal[0].1);
    }
    firsts
}
