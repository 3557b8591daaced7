//! Each moving sheet's pyramid of square patches, with the bounds that the search for contacts reads.

use glam::DVec3;
use wide::f32x4;

use super::layer::{Layer, Outline};

/// A box at the start and at the end of a motion.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sweep {
    pub min: [f32x4; 2],
    pub max: [f32x4; 2],
}

impl Sweep {
    /// Near nothing.
    pub const EMPTY: Self =
        Self { min: [f32x4::splat(f32::INFINITY); 2], max: [f32x4::splat(f32::NEG_INFINITY); 2] };
    /// A grain that runs every way.
    const FOLDED: Self = Self { min: [f32x4::splat(-1e9); 2], max: [f32x4::splat(1e9); 2] };

    /// The sum of its sides at the start.
    #[inline(always)]
    pub fn girth(&self) -> f32 {
        let [x, y, z, _] = (self.max[0] - self.min[0]).to_array();
        x + y + z
    }

    #[inline(always)]
    pub fn of(path: [f32x4; 2]) -> Self {
        Self { min: path, max: path }
    }

    #[inline(always)]
    pub fn join(self, other: Self) -> Self {
        Self {
            min: [self.min[0].fast_min(other.min[0]), self.min[1].fast_min(other.min[1])],
            max: [self.max[0].fast_max(other.max[0]), self.max[1].fast_max(other.max[1])],
        }
    }

    #[inline(always)]
    pub fn nears(&self, other: &Self, margin: f32x4) -> bool {
        let above = (self.min[0] - other.max[0]).fast_min(self.min[1] - other.max[1]);
        let below = (other.min[0] - self.max[0]).fast_min(other.min[1] - self.max[1]);
        !above.fast_max(below).simd_gt(margin).any()
    }
}

/// A cell's grain: boxes round its warp edges and round its weft edges, each over its rest length, at either time.
#[inline(always)]
pub fn cell_grain(layer: &Layer, [a, b, c, d]: [u32; 4], paths: &[[f32x4; 2]]) -> Sweep {
    let [a, b, c, d] = [paths[a as usize], paths[b as usize], paths[c as usize], paths[d as usize]];
    let edges = |t: usize| Sweep::of([b[t] - a[t], c[t] - a[t]]).join(Sweep::of([d[t] - c[t], d[t] - b[t]]));
    let Sweep { min, max } = edges(0).join(edges(1));
    let (warp, weft) =
        (f32x4::splat(1.0 / layer.spacing[0] as f32), f32x4::splat(1.0 / layer.spacing[1] as f32));
    Sweep { min: [min[0] * warp, min[1] * weft], max: [max[0] * warp, max[1] * weft] }
}

/// A patch's address. At level 0 it is one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    pub layer: u32,
    pub level: u32,
    pub at: [u32; 2],
    pub index: u32,
}

#[derive(Clone, Copy, Debug)]
struct Level {
    first: u32,
    counts: [u32; 2],
}

#[derive(Clone, Debug, Default)]
pub struct Patches {
    /// Each vertex's start and end, measured from the first one's start.
    pub paths: Vec<[f32x4; 2]>,
    /// Covers the rounding of `paths`, in metres.
    pub rounding: f32,
    /// For each layer, from its cells up to one patch.
    levels: Vec<Vec<Level>>,
    /// Each patch's box. The patches that are larger than a cell come first.
    pub places: Vec<Sweep>,
    /// The grain of those. A cell's is seldom needed twice, and would take most of the memory.
    grains: Vec<Sweep>,
    /// Whether each patch has a vertex that counts as moved.
    pub moved: Vec<bool>,
    /// Whether each patch is a cell that is missing. Empty if all layers are whole.
    holes: Vec<bool>,
}

impl Patches {
    pub fn new(layers: &[Layer], outlines: &[Option<Outline>]) -> Self {
        let pyramid = |layer: &Layer| {
            let halved =
                |&counts: &[u32; 2]| (counts != [1, 1]).then(|| counts.map(|count| count.div_ceil(2)));
            let counts = std::iter::successors(Some(layer.resolution.map(|count| count - 1)), halved);
            counts.map(|counts| Level { first: 0, counts }).collect()
        };
        let mut levels: Vec<Vec<Level>> = layers.iter().map(pyramid).collect();
        let number = |next: u32, level: &mut Level| {
            level.first = next;
            next + level.counts[0] * level.counts[1]
        };
        let larger = levels.iter_mut().flat_map(|pyramid| &mut pyramid[1..]).fold(0, number);
        let total = levels.iter_mut().map(|pyramid| &mut pyramid[0]).fold(larger, number) as usize;
        let (places, grains) = (vec![Sweep::EMPTY; total], vec![Sweep::default(); larger as usize]);
        let mut holes = Vec::new();
        for (pyramid, outline) in levels.iter().zip(outlines) {
            if let Some(outline) = outline {
                holes.resize(total, false);
                let Level { first, counts } = pyramid[0];
                let own = &mut holes[first as usize..][..(counts[0] * counts[1]) as usize];
                own.fill(true);
                own[..outline.holes.len()].copy_from_slice(outline.holes);
            }
        }
        Self { levels, places, grains, moved: vec![false; total], holes, ..Self::default() }
    }

    #[inline(always)]
    fn is_hole(&self, index: u32) -> bool {
        self.holes.get(index as usize) == Some(&true)
    }

    /// Whether no whole cell follows a cell, along the warp and along the weft.
    #[inline]
    pub fn open_sides(&self, Tile { layer, at, index, .. }: Tile) -> [bool; 2] {
        let [columns, rows] = self.levels[layer as usize][0].counts;
        [at[0] + 1 == columns || self.is_hole(index + 1), at[1] + 1 == rows || self.is_hole(index + columns)]
    }

    #[inline(always)]
    pub fn grain(&self, layers: &[Layer], tile: Tile) -> Sweep {
        match self.grains.get(tile.index as usize) {
            Some(&grain) => grain,
            None if self.is_hole(tile.index) => Sweep::FOLDED,
            None => {
                let layer = &layers[tile.layer as usize];
                cell_grain(layer, layer.corners(tile.at), &self.paths)
            }
        }
    }

    /// Fits the boxes to a motion. With `moved`, a search passes over pairs of cells that have none of those
    /// vertices, and with `only_moved` no other vertex has changed since the last fit.
    pub fn fit(
        &mut self,
        layers: &[Layer],
        [start, end]: [&[DVec3]; 2],
        moved: Option<&[bool]>,
        only_moved: bool,
    ) {
        let narrow = |point: DVec3| f32x4::from_array((point - start[0]).as_vec3().extend(0.0).to_array());
        self.paths.clear();
        self.paths.extend(start.iter().zip(end).map(|(&from, &to)| [narrow(from), narrow(to)]));
        let farthest = self
            .paths
            .iter()
            .fold(f32x4::ZERO, |most, [from, to]| most.fast_max(from.abs().fast_max(to.abs())));
        for (index, layer) in (0..).zip(layers) {
            self.fit_cells(index, layer, moved, only_moved);
            for level in 1..self.levels[index as usize].len() as u32 {
                let [columns, rows] = self.levels[index as usize][level as usize].counts;
                for tile in (0..rows).flat_map(|j| (0..columns).map(move |i| [i, j])) {
                    let tile = self.tile(index, level, tile);
                    let (quarters, own) = (self.quarters(tile), tile.index as usize);
                    self.moved[own] = quarters.iter().any(|quarter| self.moved[quarter.index as usize]);
                    if self.moved[own] || !only_moved {
                        let place = |i: usize| self.places[quarters[i].index as usize];
                        self.places[own] = place(0).join(place(1)).join(place(2).join(place(3)));
                        let grain = |i: usize| self.grain(layers, quarters[i]);
                        self.grains[own] = grain(0).join(grain(1)).join(grain(2).join(grain(3)));
                    }
                }
            }
        }
        self.rounding = 1e-6 * farthest.to_array().into_iter().fold(0.0, f32::max);
    }

    fn fit_cells(&mut self, index: u32, layer: &Layer, moved: Option<&[bool]>, only_moved: bool) {
        let Level { first, counts: [columns, rows] } = self.levels[index as usize][0];
        for j in 0..rows {
            for i in 0..columns {
                let cell = (first + j * columns + i) as usize;
                if self.is_hole(cell as u32) {
                    continue;
                }
                let [a, b, c, d] = layer.corners([i, j]);
                let [a, b, c, d] = [a as usize, b as usize, c as usize, d as usize];
                self.moved[cell] = moved.is_none_or(|moved| moved[a] | moved[b] | moved[c] | moved[d]);
                if self.moved[cell] || !only_moved {
                    let [a, b, c, d] = [self.paths[a], self.paths[b], self.paths[c], self.paths[d]];
                    self.places[cell] = Sweep::of(a).join(Sweep::of(b)).join(Sweep::of(c).join(Sweep::of(d)));
                }
            }
        }
    }

    #[inline(always)]
    fn tile(&self, layer: u32, level: u32, at: [u32; 2]) -> Tile {
        let Level { first, counts } = self.levels[layer as usize][level as usize];
        Tile { layer, level, at, index: first + at[1] * counts[0] + at[0] }
    }

    pub fn root(&self, layer: u32) -> Tile {
        self.tile(layer, self.levels[layer as usize].len() as u32 - 1, [0, 0])
    }

    /// At a border, a quarter that would lie outside repeats an earlier one.
    #[inline(always)]
    pub fn quarters(&self, Tile { layer, level, at: [i, j], .. }: Tile) -> [Tile; 4] {
        let Level { first, counts } = self.levels[layer as usize][level as usize - 1];
        let (far_i, far_j) = ((2 * i + 1).min(counts[0] - 1), (2 * j + 1).min(counts[1] - 1));
        let tile = |i, j| Tile { layer, level: level - 1, at: [i, j], index: first + j * counts[0] + i };
        [tile(2 * i, 2 * j), tile(far_i, 2 * j), tile(2 * i, far_j), tile(far_i, far_j)]
    }
}
