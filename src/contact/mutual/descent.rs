//! The broad phase: which cells of moving sheets may come near each other.
//!
//! The search descends each sheet's pyramid of patches. Two tests prune it, and neither can miss a crossing:
//!
//! - Vertices move in straight lines, so boxes that are apart along one axis at the start and at the end are
//!   apart throughout, however fast they move together.
//! - Between two points of a patch, or of two patches that adjoin, a path runs that never turns back along
//!   warp or weft, unless there are holes. So they can coincide only if some warp direction there is parallel to some weft direction.

use wide::f32x4;

use super::layer::Layer;
use super::patches::{Patches, Sweep, Tile};

/// Whether the sum and the difference of the mean warp and weft directions keep every warp edge from every weft edge.
#[inline(always)]
pub fn is_unfolded(grain: Sweep) -> bool {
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

impl Patches {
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
pub fn distinct(quarters: &[Tile; 4]) -> u32 {
    let wide = if quarters[1].index == quarters[0].index { 0b0101 } else { 0b1111 };
    wide & if quarters[2].index == quarters[0].index { 0b0011 } else { 0b1111 }
}

/// The positions of the bits that are set.
pub struct Bits(pub u32);

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize % 4);
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }
}
