//! The broad phase: which cells of moving sheets may come near each other.
//!
//! The search descends the sheets' pyramids, and takes the sixteen pairs of two patches' quarters at once, as the
//! bits of a mask. Two tests prune it, and neither can miss a crossing: `boxes` that stay apart, and the `grain` of
//! patches that adjoin.

use wide::f32x4;

use super::boxes::Sweep;
use super::grain::{Gauge, Leeway, Survey, Weave, is_unfolded, lie_open};
use super::layer::{Layer, Touch};
use super::patches::{Patches, Tile};
use crate::geometry::lanes::Bits;

/// The pairs of a patch's own quarters, each once.
const DISTINCT: u32 = 0x7310;

/// The pairs of quarters that adjoin, by how far the second patch lies along weft and warp, plus one.
const ADJOINING: [[u32; 3]; 3] = {
    let (mut table, mut case) = ([[0; 3]; 3], 0usize);
    while case < 9 * 16 {
        let (i, j, first, second) = (case / 16 % 3, case / 48, case / 4 % 4, case % 4);
        if (2 * i + second % 2).abs_diff(2 + first % 2) <= 1
            && (2 * j + second / 2).abs_diff(2 + first / 2) <= 1
        {
            table[j][i] |= 1 << (case % 16);
        }
        case += 1;
    }
    table
};

#[inline(always)]
fn adjoining(a: Tile, b: Tile) -> u32 {
    let offset = |axis: usize| (b.at[axis] + 1).wrapping_sub(a.at[axis]) as usize;
    if a.layer == b.layer && offset(0) < 3 && offset(1) < 3 { ADJOINING[offset(1)][offset(0)] } else { 0 }
}

/// The pairs that have one of the `firsts` or one of the `seconds`.
#[inline(always)]
fn having(firsts: u32, seconds: u32) -> u32 {
    let spread = (firsts | firsts << 3 | firsts << 6 | firsts << 9) & 0x1111;
    (spread * 0xf) | (seconds * 0x1111)
}

impl Patches {
    /// Hands `visit` every pair of cells that may come within `gaps` times the gap between their layers, a cell
    /// with itself included. Gives up, and returns false, after `budget` pairs.
    pub fn search(
        &self,
        layers: &[Layer],
        gaps: f64,
        mut budget: usize,
        visit: &mut dyn FnMut([Tile; 2], Touch),
    ) -> bool {
        for (first, layer) in (0..).zip(layers) {
            for (second, other) in (0..=first).zip(layers) {
                let touch = layer.touch(other);
                let margin = self.margin(gaps, touch.gap);
                let (gauge, leeway, margin) =
                    (Gauge::new(layer), Leeway::new(layer, margin), f32x4::splat(margin));
                let mut search = Search { patches: self, layer, gauge, leeway, margin, touch, budget, visit };
                if first != second {
                    search.between(self.root(first), self.root(second));
                } else if layer.self_collision {
                    search.within(self.root(first));
                }
                budget = search.budget;
            }
        }
        budget > 0
    }

    /// That many gaps, and what rounding may add.
    #[inline(always)]
    pub fn margin(&self, gaps: f64, gap: f64) -> f32 {
        (gaps * gap) as f32 + self.rounding
    }
}

struct Search<'a> {
    patches: &'a Patches,
    /// The first of the two.
    layer: &'a Layer,
    gauge: Gauge,
    leeway: Leeway,
    margin: f32x4,
    touch: Touch,
    budget: usize,
    visit: &'a mut dyn FnMut([Tile; 2], Touch),
}

impl Search<'_> {
    fn within(&mut self, tile: Tile) {
        let patch = self.patches.patch(tile);
        if patch.moved == 0 || self.are_unfolded(patch.grain, [tile]) {
            return;
        }
        if tile.level > 1 {
            Bits(patch.moved).for_each(|quarter| self.within(tile.quarter(quarter)));
            return self.descend(tile, tile, self.near(tile, tile) & DISTINCT);
        }
        let mut weaves = [Weave::default(); 4];
        Bits(patch.cells).for_each(|cell| weaves[cell % 4] = self.weave(tile.quarter(cell)));
        let mut unproven = patch.moved;
        // Cells of one patch share its middle vertex, so all are near.
        for pair in Bits(
            DISTINCT & !having(patch.cells ^ 0b1111, patch.cells ^ 0b1111) & having(patch.moved, patch.moved),
        ) {
            let (first, second) = (pair / 4 % 4, pair % 4);
            if lie_open([&weaves[first], &weaves[second]], self.leeway) {
                unproven &= !(1 << first | 1 << second);
            } else {
                self.offer([tile.quarter(first), tile.quarter(second)]);
            }
        }
        let leeway = self.leeway;
        for cell in Bits(unproven).filter(|&cell| !lie_open([&weaves[cell % 4]], leeway)) {
            self.offer([tile.quarter(cell); 2]);
        }
    }

    /// The pairs of two patches' quarters whose boxes come near, and of which one has moved.
    #[inline(always)]
    fn near(&self, a: Tile, b: Tile) -> u32 {
        let (a, b) = (self.patches.patch(a), self.patches.patch(b));
        a.quarters.pairs_near(&b.quarters, self.margin) & having(a.moved, b.moved)
    }

    /// Goes on with two patches that could not be told apart.
    fn between(&mut self, a: Tile, b: Tile) {
        let near = self.near(a, b);
        if near != 0 && self.budget > 0 {
            self.descend(a, b, near);
        }
    }

    #[inline(always)]
    fn descend(&mut self, a: Tile, b: Tile, near: u32) {
        let adjoining = near & adjoining(a, b);
        let quarters = |pair: usize| [a.quarter(pair / 4), b.quarter(pair % 4)];
        if a.level == 1 {
            let folded = if adjoining == 0 { 0 } else { self.folded(a, b, adjoining) };
            return Bits(near & !adjoining | folded).for_each(|pair| self.offer(quarters(pair)));
        }
        let mut left = near;
        for pair in Bits(adjoining) {
            let [a, b] = quarters(pair);
            let grain = self.patches.patch(a).grain.join(self.patches.patch(b).grain);
            left ^= u32::from(self.are_unfolded(grain, [a, b])) << pair;
        }
        for [a, b] in Bits(left).map(quarters) {
            self.between(a, b);
        }
    }

    /// Of one patch or two that adjoin, with this grain. Surveying larger patches costs as much as it saves.
    #[inline(always)]
    fn are_unfolded<const N: usize>(&self, grain: Sweep, tiles: [Tile; N]) -> bool {
        is_unfolded(grain, self.leeway)
            || (tiles[0].level == 1 && {
                let survey = Survey::new(grain, self.layer, self.margin);
                tiles.iter().all(|tile| survey.passes(self.layer, tile.quarter(0).at, &self.patches.paths))
            })
    }

    /// Those of some pairs of adjoining cells that may be folded.
    fn folded(&self, a: Tile, b: Tile, pairs: u32) -> u32 {
        let (first, last) = (pairs.trailing_zeros() as usize, pairs.ilog2() as usize);
        let (one, other) = (self.weave(a.quarter(first / 4)), self.weave(b.quarter(first % 4)));
        if first == last {
            return if lie_open([&one, &other], self.leeway) { 0 } else { pairs };
        }
        // The patches share a side, along which each has two cells at most.
        let second = Bits(pairs).map(|pair| pair % 4).find(|&it| it != first % 4).unwrap_or(first % 4);
        let (ones, others) = ([one, self.weave(a.quarter(last / 4))], [other, self.weave(b.quarter(second))]);
        Bits(pairs).fold(0, |folded, pair| {
            let cells =
                [&ones[usize::from(pair / 4 != first / 4)], &others[usize::from(pair % 4 != first % 4)]];
            folded | u32::from(!lie_open(cells, self.leeway)) << pair
        })
    }

    #[inline(always)]
    fn weave(&self, cell: Tile) -> Weave {
        self.gauge.weave(self.layer.corners(cell.at), &self.patches.paths)
    }

    #[inline(always)]
    fn offer(&mut self, cells: [Tile; 2]) {
        if self.budget > 0 {
            self.budget -= 1;
            (self.visit)(cells, self.touch);
        }
    }
}
