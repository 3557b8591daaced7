//! The broad phase: which cells of moving sheets may come near each other.
//!
//! Each sheet has a pyramid of square patches. Two tests prune it, and neither can miss a crossing:
//!
//! - Vertices move in straight lines, so boxes that are apart along one axis at the start and at the end are
//!   apart throughout, however fast they move together.
//! - Between two points of a patch, or of two patches that adjoin, a path runs that never turns back along
//!   warp or weft. So they can coincide only if some warp direction there is parallel to some weft direction.

use glam::DVec3;
use wide::f32x4;

use super::layer::Layer;

/// A box at the start and at the end of a motion.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sweep {
    min: [f32x4; 2],
    max: [f32x4; 2],
}

impl Sweep {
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
fn cell_grain(layer: &Layer, cell: [u32; 2], paths: &[[f32x4; 2]]) -> Sweep {
    let [a, b, c, d] = layer.corners(cell);
    let [a, b, c, d] = [paths[a as usize], paths[b as usize], paths[c as usize], paths[d as usize]];
    let edges = |t: usize| Sweep::of([b[t] - a[t], c[t] - a[t]]).join(Sweep::of([d[t] - c[t], d[t] - b[t]]));
    let Sweep { min, max } = edges(0).join(edges(1));
    let (warp, weft) =
        (f32x4::splat(1.0 / layer.spacing[0] as f32), f32x4::splat(1.0 / layer.spacing[1] as f32));
    Sweep { min: [min[0] * warp, min[1] * weft], max: [max[0] * warp, max[1] * weft] }
}

/// Whether the sum and the difference of the mean warp and weft directions keep every warp edge from every weft edge.
#[inline(always)]
fn is_unfolded(grain: Sweep) -> bool {
    // For flat cloth each of the four products is 4.
    const SLACK: f32x4 = f32x4::splat(0.4);
    let (warp, weft) = (grain.max[0] + grain.min[0], grain.max[1] + grain.min[1]);
    let (warp_spread, weft_spread) = (grain.max[0] - grain.min[0], grain.max[1] - grain.min[1]);
    let (sum, difference) = (warp + weft, warp - weft);
    let [x, y, z, _] = f32x4::transpose([
        sum * warp - sum.abs() * warp_spread,
        sum * weft - sum.abs() * weft_spread,
        difference * warp - difference.abs() * warp_spread,
        -(difference * weft) - difference.abs() * weft_spread,
    ]);
    (x + y + z).simd_gt(SLACK).all()
}

/// A patch's address. At level 0 it is one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    pub layer: u32,
    level: u32,
    pub at: [u32; 2],
    index: u32,
}

impl Tile {
    #[inline(always)]
    fn adjoins(self, other: Self) -> bool {
        let meets = |axis: usize| {
            self.at[axis] << self.level <= (other.at[axis] + 1) << other.level
                && other.at[axis] << other.level <= (self.at[axis] + 1) << self.level
        };
        self.layer == other.layer && meets(0) && meets(1)
    }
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
    places: Vec<Sweep>,
    /// The grain of those. A cell's is seldom needed twice, and would take most of the memory.
    grains: Vec<Sweep>,
    /// Whether each patch has a vertex that counts as moved.
    moved: Vec<bool>,
}

impl Patches {
    pub fn new(layers: &[Layer]) -> Self {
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
        let (places, grains) = (vec![Sweep::default(); total], vec![Sweep::default(); larger as usize]);
        Self { levels, places, grains, moved: vec![true; total], ..Self::default() }
    }

    #[inline(always)]
    fn grain(&self, layers: &[Layer], tile: Tile) -> Sweep {
        match self.grains.get(tile.index as usize) {
            Some(&grain) => grain,
            None => cell_grain(&layers[tile.layer as usize], tile.at, &self.paths),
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
        let mut farthest = f32x4::ZERO;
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
            let Sweep { min, max } = self.places[self.root(index).index as usize];
            farthest =
                [min, max].into_iter().flatten().fold(farthest, |most, corner| most.fast_max(corner.abs()));
        }
        self.rounding = 1e-6 * farthest.to_array().into_iter().fold(0.0, f32::max);
    }

    fn fit_cells(&mut self, index: u32, layer: &Layer, moved: Option<&[bool]>, only_moved: bool) {
        let Level { first, counts: [columns, rows] } = self.levels[index as usize][0];
        let mut cell = first as usize;
        for j in 0..rows {
            for i in 0..columns {
                let [a, b, c, d] = layer.corners([i, j]);
                let [a, b, c, d] = [a as usize, b as usize, c as usize, d as usize];
                self.moved[cell] = moved.is_none_or(|moved| moved[a] | moved[b] | moved[c] | moved[d]);
                if self.moved[cell] || !only_moved {
                    let [a, b, c, d] = [self.paths[a], self.paths[b], self.paths[c], self.paths[d]];
                    self.places[cell] = Sweep::of(a).join(Sweep::of(b)).join(Sweep::of(c).join(Sweep::of(d)));
                }
                cell += 1;
            }
        }
    }

    #[inline(always)]
    fn tile(&self, layer: u32, level: u32, at: [u32; 2]) -> Tile {
        let Level { first, counts } = self.levels[layer as usize][level as usize];
        Tile { layer, level, at, index: first + at[1] * counts[0] + at[0] }
    }

    fn root(&self, layer: u32) -> Tile {
        self.tile(layer, self.levels[layer as usize].len() as u32 - 1, [0, 0])
    }

    /// At a border, a quarter that would lie outside repeats an earlier one.
    #[inline(always)]
    fn quarters(&self, Tile { layer, level, at: [i, j], .. }: Tile) -> [Tile; 4] {
        let Level { first, counts } = self.levels[layer as usize][level as usize - 1];
        let (far_i, far_j) = ((2 * i + 1).min(counts[0] - 1), (2 * j + 1).min(counts[1] - 1));
        let tile = |i, j| Tile { layer, level: level - 1, at: [i, j], index: first + j * counts[0] + i };
        [tile(2 * i, 2 * j), tile(far_i, 2 * j), tile(2 * i, far_j), tile(far_i, far_j)]
    }

    /// Hands `visit` every pair of cells that may come within `gaps` times the gap between their layers, a cell
    /// with itself included. Gives up, and returns false, after `budget` pairs.
    pub fn search(&self, layers: &[Layer], gaps: f64, budget: usize, visit: impl FnMut(Tile, Tile)) -> bool {
        let mut search = Search { patches: self, layers, margin: f32x4::ZERO, budget, visit };
        for (first, layer) in (0..).zip(layers) {
            for (second, other) in (0..=first).zip(layers) {
                search.margin = f32x4::splat((gaps * layer.touch(other).gap) as f32 + self.rounding);
                if first != second {
                    search.between(self.root(first), self.root(second));
                } else if layer.self_collision {
                    search.within(self.root(first));
                }
            }
        }
        search.budget > 0
    }
}

struct Search<'a, F> {
    patches: &'a Patches,
    layers: &'a [Layer],
    margin: f32x4,
    budget: usize,
    visit: F,
}

impl<F: FnMut(Tile, Tile)> Search<'_, F> {
    fn within(&mut self, tile: Tile) {
        let index = tile.index as usize;
        if !self.patches.moved[index] || is_unfolded(self.patches.grain(self.layers, tile)) {
            return;
        }
        if tile.level == 0 {
            return self.descend(tile, tile);
        }
        let quarters = self.patches.quarters(tile);
        for first in Bits(distinct(&quarters)) {
            self.within(quarters[first]);
            for second in Bits(distinct(&quarters)).take_while(|&second| second < first) {
                self.between(quarters[first], quarters[second]);
            }
        }
    }

    #[inline(always)]
    fn between(&mut self, a: Tile, b: Tile) {
        let Patches { places, moved, .. } = self.patches;
        let grain = |tile: Tile| self.patches.grain(self.layers, tile);
        if (moved[a.index as usize] || moved[b.index as usize])
            && places[a.index as usize].nears(&places[b.index as usize], self.margin)
            && !(a.adjoins(b) && is_unfolded(grain(a).join(grain(b))))
        {
            self.descend(a, b);
        }
    }

    /// Goes on with two patches that could not be told apart.
    fn descend(&mut self, a: Tile, b: Tile) {
        if self.budget == 0 {
            return;
        }
        if a.level == 0 && b.level == 0 {
            self.budget -= 1;
            return (self.visit)(a, b);
        }
        let (firsts, first_mask) = self.parts_near(a, b);
        if first_mask == 0 {
            return;
        }
        let (seconds, second_mask) = self.parts_near(b, a);
        for first in Bits(first_mask) {
            for second in Bits(second_mask) {
                self.between(firsts[first], seconds[second]);
            }
        }
    }

    /// A tile's quarters, or itself if `other` is the larger, with a bit for each that is near `other`.
    #[inline(always)]
    fn parts_near(&self, tile: Tile, other: Tile) -> ([Tile; 4], u32) {
        if tile.level < other.level {
            return ([tile; 4], 1);
        }
        let (quarters, places) = (self.patches.quarters(tile), &self.patches.places);
        let place = &places[other.index as usize];
        let bit = |i: usize| u32::from(places[quarters[i].index as usize].nears(place, self.margin)) << i;
        (quarters, (bit(0) | bit(1) | bit(2) | bit(3)) & distinct(&quarters))
    }
}

/// A bit for each quarter that repeats no earlier one.
#[inline(always)]
fn distinct(quarters: &[Tile; 4]) -> u32 {
    let wide = if quarters[1].index == quarters[0].index { 0b0101 } else { 0b1111 };
    wide & if quarters[2].index == quarters[0].index { 0b0011 } else { 0b1111 }
}

/// The positions of the bits that are set.
struct Bits(u32);

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize % 4);
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }
}
