//! The broad phase for scraps: which may come near each other, or near a whole cell.

use wide::f32x4;

use super::grain::{Gauge, Leeway, Weave, lie_open};
use super::guard::GUARDED_GAPS;
use super::layer::Layer;
use super::lips::Lips;
use super::patches::{Patches, Tile};
use super::scraps::{Content, Leaf, Scraps};
use crate::geometry::lanes::Bits;

/// What a scrap may come near: another, by its number, or a whole cell.
#[derive(Clone, Copy, Debug)]
pub enum Partner {
    Scrap(u32),
    Cell(Tile),
}

/// A scrap and a partner that face each other across a cut.
pub type Parted = (u32, Partner);

impl Scraps {
    /// As [`Patches::search`], for the pairs that have a scrap. Returns the lips that it passed over, or `None`
    /// if it gave up.
    pub fn search(
        &self,
        patches: &Patches,
        layers: &[Layer],
        (gaps, lips): (f64, Lips),
        budget: usize,
        visit: &mut dyn FnMut(&Leaf, Partner),
    ) -> Option<Vec<Parted>> {
        if self.nodes.is_empty() {
            return Some(Vec::new());
        }
        let widest = layers.iter().map(|layer| layer.gap).fold(0.0, f64::max);
        let margin = f32x4::splat(patches.margin(gaps, widest));
        let proof = |layer: &Layer| (Gauge::new(layer), Leeway::new(layer, patches.margin(gaps, layer.gap)));
        let (proofs, parted) =
            (layers.iter().map(proof).collect(), Vec::with_capacity(2 * self.leaves.len()));
        let mut search =
            Search { scraps: self, patches, layers, proofs, lips, margin, budget, parted, visit };
        search.within(0);
        for (index, layer) in (0..).zip(layers) {
            let root = patches.root(index);
            search.against(0, root, (layer.spacing[0] + layer.spacing[1]) as f32 * (1 << root.level) as f32);
        }
        (search.budget > 0).then_some(search.parted)
    }

    /// Whether a plane along the lip of either keeps two scraps or cells of one layer apart.
    #[inline]
    pub fn are_parted(&self, (leaf, partner): Parted, layer: &Layer, patches: &Patches, lips: Lips) -> bool {
        let room = [patches.margin(GUARDED_GAPS, layer.gap), patches.rounding];
        let clears = |leaf: &Leaf, points: &[u32]| leaf.lip.clears(points, &patches.paths, lips, room);
        let leaf = &self.leaves[leaf as usize];
        match partner {
            Partner::Cell(tile) => clears(leaf, &layer.corners(tile.at)),
            Partner::Scrap(other) => {
                let other = &self.leaves[other as usize];
                clears(leaf, self.points(other)) || clears(other, self.points(leaf))
            }
        }
    }
}

struct Search<'a> {
    scraps: &'a Scraps,
    patches: &'a Patches,
    layers: &'a [Layer],
    /// What each layer's proof of lying flat needs.
    proofs: Vec<(Gauge, Leeway)>,
    lips: Lips,
    margin: f32x4,
    budget: usize,
    parted: Vec<Parted>,
    visit: &'a mut dyn FnMut(&Leaf, Partner),
}

impl Search<'_> {
    fn within(&mut self, node: usize) {
        match self.scraps.nodes[node].content {
            _ if !self.scraps.nodes[node].moved => {}
            Content::Leaf(leaf) => self.offer(leaf, Partner::Scrap(leaf)),
            Content::Fork(second) => {
                self.within(node + 1);
                self.within(second as usize);
                self.between(node + 1, second as usize);
            }
        }
    }

    #[inline(always)]
    fn between(&mut self, a: usize, b: usize) {
        let (first, second) = (&self.scraps.nodes[a], &self.scraps.nodes[b]);
        if (first.moved || second.moved) && first.place.nears(&second.place, self.margin) && self.budget > 0 {
            self.divide(a, b);
        }
    }

    #[inline(never)]
    fn divide(&mut self, a: usize, b: usize) {
        // Swapping them makes the two descend in turn.
        let (kept, fork, other) = match (self.scraps.nodes[a].content, self.scraps.nodes[b].content) {
            (Content::Leaf(a), Content::Leaf(b)) => return self.offer(a, Partner::Scrap(b)),
            (Content::Leaf(_), Content::Fork(other)) => (a, b, other),
            (Content::Fork(other), _) => (b, a, other),
        };
        self.between(kept, fork + 1);
        self.between(kept, other as usize);
    }

    /// A node against the quarters of a patch, whose length and width at rest add up to `girth`.
    fn against(&mut self, index: usize, tile: Tile, girth: f32) {
        let (node, patch) = (&self.scraps.nodes[index], self.patches.patch(tile));
        let near =
            patch.quarters.nearing(&node.place, self.margin) & if node.moved { 0xf } else { patch.moved };
        match node.content {
            _ if near == 0 || self.budget == 0 => {}
            Content::Fork(second) if tile.level == 1 || 2.0 * node.place.girth() > girth => {
                self.against(index + 1, tile, girth);
                self.against(second as usize, tile, girth);
            }
            Content::Leaf(leaf) if tile.level == 1 => {
                for quarter in Bits(near & patch.cells) {
                    self.offer(leaf, Partner::Cell(tile.quarter(quarter)));
                }
            }
            _ => {
                for quarter in Bits(near) {
                    self.against(index, tile.quarter(quarter), girth / 2.0);
                }
            }
        }
    }

    #[inline(never)]
    fn offer(&mut self, index: u32, partner: Partner) {
        let Self { scraps, patches, lips, .. } = *self;
        let leaf = &scraps.leaves[index as usize];
        let (layer, (gauge, leeway)) = (&self.layers[leaf.layer as usize], self.proofs[leaf.layer as usize]);
        let (own_layer, cell, other) = match partner {
            Partner::Cell(tile) => (tile.layer, Some(tile.at), None),
            Partner::Scrap(other) => {
                let other = &scraps.leaves[other as usize];
                (other.layer, other.cell, Some(other))
            }
        };
        if own_layer == leaf.layer {
            if !layer.self_collision || (cell.is_none() && other.is_some_and(|it| std::ptr::eq(leaf, it))) {
                return;
            }
            if let (Some(own), Some(cell)) = (leaf.cell, cell)
                && own[0].abs_diff(cell[0]) <= 1
                && own[1].abs_diff(cell[1]) <= 1
            {
                let corners = other.map_or(layer.corners(cell), |it| it.corners);
                let is_open = |weave: &Weave| lie_open([&leaf.weave, weave], leeway);
                if are_joined([(own, leaf.corners), (cell, corners)])
                    && match other {
                        Some(other) => is_open(&other.weave),
                        None => is_open(&gauge.weave(corners, &patches.paths)),
                    }
                {
                    return;
                }
                if lips != Lips::Touching && scraps.are_parted((index, partner), layer, patches, lips) {
                    return self.parted.push((index, partner));
                }
            }
        }
        if self.budget > 0 {
            self.budget -= 1;
            (self.visit)(leaf, partner);
        }
    }
}

/// Whether the copies of two cells that adjoin, each given with its corners, share particles as in whole cloth.
#[inline(always)]
fn are_joined([(own, own_corners), (other, corners)]: [([u32; 2], [u32; 4]); 2]) -> bool {
    let mut joined = true;
    for corner in 0..4 {
        let (i, j) =
            ((own[0] + corner % 2).wrapping_sub(other[0]), (own[1] + corner / 2).wrapping_sub(other[1]));
        joined &= ((i | j) > 1) | (corners[(j % 2 * 2 + i % 2) as usize] == own_corners[corner as usize]);
    }
    joined
}
