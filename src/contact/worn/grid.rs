//! A grid that finds the boxes that overlap a box.

use glam::{DVec3, IVec3, Vec3};
use wide::f32x4;

use super::patches::Patch;
use crate::geometry::lanes::{Vectors, dot, narrow};

/// The most cells along a side.
const MOST: f32 = 72.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds {
    low: f32x4,
    high: f32x4,
}

impl Bounds {
    #[inline(always)]
    pub fn round(point: DVec3, margin: f32) -> Self {
        Self { low: narrow(point) - margin, high: narrow(point) + margin }
    }

    #[inline(always)]
    pub fn of([a, b, c]: [DVec3; 3], margin: f32) -> Self {
        Self::of_rows([narrow(a), narrow(b), narrow(c)]).widened(margin)
    }

    #[inline(always)]
    pub fn of_rows([a, b, c]: [f32x4; 3]) -> Self {
        Self { low: a.fast_min(b).fast_min(c), high: a.fast_max(b).fast_max(c) }
    }

    #[inline(always)]
    pub fn of_patch(patch: &Patch, points: &[f32x4]) -> Self {
        let (mut low, mut high) = (f32x4::splat(f32::MAX), f32x4::splat(f32::MIN));
        for &(vertex, _) in &patch.vertices {
            (low, high) = (low.fast_min(points[vertex as usize]), high.fast_max(points[vertex as usize]));
        }
        Self { low, high }
    }

    #[inline(always)]
    pub fn widened(self, margin: f32) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    /// Its low and its high end along each axis, in every lane.
    #[inline(always)]
    pub fn ends(&self) -> [[f32x4; 3]; 2] {
        [Vectors::repeat(self.low).parts(), Vectors::repeat(self.high).parts()]
    }

    #[inline(always)]
    pub fn meets(&self, other: &Self) -> bool {
        (self.low - other.high).fast_max(other.low - self.high).simd_gt(f32x4::ZERO).to_bitmask() == 0
    }

    #[inline(always)]
    pub fn joined(self, other: Self) -> Self {
        Self { low: self.low.fast_min(other.low), high: self.high.fast_max(other.high) }
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    bounds: Bounds,
    item: u32,
    /// Its cell along x, and for each axis a bit that says whether this is the item's first cell.
    column: i32,
    firsts: u32,
}

pub struct Grid {
    origin: f32x4,
    per_cell: f32,
    counts: IVec3,
    starts: Vec<u32>,
    entries: Vec<Entry>,
}

impl Grid {
    pub fn new(items: &[(u32, Bounds)], size: f32) -> Self {
        let all = items.iter().map(|it| it.1).reduce(Bounds::joined).unwrap_or_default();
        let extent = Vec3::from_slice((all.high - all.low).as_array());
        let per_cell = 1.0 / size.max(extent.max_element() / MOST);
        let counts = (extent * per_cell).as_ivec3().clamp(IVec3::ZERO, IVec3::splat(MOST as i32)) + 1;
        let starts = vec![0; counts.element_product() as usize + 2];
        let mut grid = Self { origin: all.low, per_cell, counts, starts, entries: Vec::new() };
        // The first pass counts each cell's entries, and the second puts them in.
        for pass in [2, 1] {
            for &(item, bounds) in items {
                let (low, high) = (grid.cell(bounds.low), grid.cell(bounds.high));
                for z in low.z..high.z + 1 {
                    for y in low.y..high.y + 1 {
                        for x in low.x..high.x + 1 {
                            let next = &mut grid.starts[(x + counts.x * (y + counts.y * z)) as usize + pass];
                            if pass == 1 {
                                let firsts = u32::from(x == low.x)
                                    | u32::from(y == low.y) << 1
                                    | u32::from(z == low.z) << 2;
                                grid.entries[*next as usize] = Entry { bounds, item, column: x, firsts };
                            }
                            *next += 1;
                        }
                    }
                }
            }
            if pass == 2 {
                let total = grid.starts.iter_mut().fold(0, |sum, start| {
                    *start += sum;
                    *start
                });
                grid.entries.resize(total as usize, Entry::default());
            }
        }
        grid
    }

    #[inline(always)]
    fn cell(&self, point: f32x4) -> IVec3 {
        let [x, y, z, _] = ((point - self.origin) * self.per_cell).to_array();
        IVec3::new(x as i32, y as i32, z as i32).max(IVec3::ZERO).min(self.counts - 1)
    }

    /// Whether the box of any item overlaps this one.
    #[inline(always)]
    pub fn any(&self, bounds: &Bounds) -> bool {
        let (low, high) = (self.cell(bounds.low), self.cell(bounds.high));
        for z in low.z..high.z + 1 {
            for y in low.y..high.y + 1 {
                for entry in self.run([low.x, high.x], y, z) {
                    if entry.bounds.meets(bounds) {
                        return true;
                    }
                }
            }
        }
        false
    }

    /// The entries of some cells in a row.
    #[inline(always)]
    fn run(&self, [first, last]: [i32; 2], y: i32, z: i32) -> &[Entry] {
        let row = self.counts.x * (y + self.counts.y * z);
        &self.entries
            [self.starts[(row + first) as usize] as usize..self.starts[(row + last) as usize + 1] as usize]
    }

    /// For a grid of points: lists those within a distance of one, with their distances squared.
    #[inline(always)]
    pub fn around(&self, point: f32x4, reach: f32, found: &mut Vec<(f32, u32)>) {
        let (low, high) = (self.cell(point - reach), self.cell(point + reach));
        found.clear();
        for z in low.z..high.z + 1 {
            for y in low.y..high.y + 1 {
                for entry in self.run([low.x, high.x], y, z) {
                    let square = dot(entry.bounds.low - point, entry.bounds.low - point);
                    if square < reach * reach {
                        found.push((square, entry.item));
                    }
                }
            }
        }
    }

    /// Calls `meet` once for each item whose box overlaps this one.
    #[inline(always)]
    pub fn visit(&self, bounds: &Bounds, mut meet: impl FnMut(usize)) {
        let (low, high) = (self.cell(bounds.low), self.cell(bounds.high));
        for z in low.z..high.z + 1 {
            for y in low.y..high.y + 1 {
                let firsts = u32::from(y == low.y) << 1 | u32::from(z == low.z) << 2;
                for entry in self.run([low.x, high.x], y, z) {
                    if (entry.firsts | firsts | u32::from(entry.column == low.x) == 7)
                        & entry.bounds.meets(bounds)
                    {
                        meet(entry.item as usize);
                    }
                }
            }
        }
    }
}
