//! The broad phase for scraps: which may come near each other, or near a whole cell.

use wide::f32x4;

use super::descent::{Bits, distinct, is_unfolded};
use super::layer::Layer;
use super::patches::{Patches, Sweep, Tile};
use super::scraps::{Content, Leaf, Scraps};

/// What a scrap may come near.
#[derive(Clone, Copy)]
pub enum Partner<'a> {
    Scrap(&'a Leaf),
    Cell(Tile),
}

impl Scraps {
    /// As [`Patches::search`], for the pairs that have a scrap.
    pub fn search<'a>(
        &'a self,
        patches: &Patches,
        layers: &[Layer],
        gaps: f64,
        budget: usize,
        visit: impl FnMut(&'a Leaf, Partner<'a>),
    ) -> bool {
        if self.nodes.is_empty() {
            return true;
        }
        let widest = layers.iter().map(|layer| layer.gap).fold(0.0, f64::max);
        let margin = f32x4::splat((gaps * widest) as f32 + patches.rounding);
        let mut search = Search { scraps: self, patches, layers, margin, budget, visit };
        search.within(0);
        (0..layers.len() as u32).for_each(|layer| search.against(0, patches.root(layer)));
        search.budget > 0
    }
}

struct Search<'a, 'b, F> {
    scraps: &'a Scraps,
    patches: &'b Patches,
    layers: &'b [Layer],
    margin: f32x4,
    budget: usize,
    visit: F,
}

impl<'a, F: FnMut(&'a Leaf, Partner<'a>)> Search<'a, '_, F> {
    fn within(&mut self, node: usize) {
        match self.scraps.nodes[node].content {
            _ if !self.scraps.nodes[node].moved => {}
            Content::Leaf(leaf) => self.offer(leaf, Partner::Scrap(&self.scraps.leaves[leaf as usize])),
            Content::Fork(second) => {
                self.within(node + 1);
                self.within(second as usize);
                self.between(node + 1, second as usize);
            }
        }
    }

    fn between(&mut self, a: usize, b: usize) {
        let (first, second) = (&self.scraps.nodes[a], &self.scraps.nodes[b]);
        if self.budget == 0
            || !(first.moved || second.moved)
            || !first.place.nears(&second.place, self.margin)
        {
            return;
        }
        match (first.content, second.content) {
            (Content::Leaf(a), Content::Leaf(b)) => {
                self.offer(a, Partner::Scrap(&self.scraps.leaves[b as usize]))
            }
            (Content::Leaf(_), Content::Fork(_)) => self.between(b, a),
            // Swapping them makes the two descend in turn.
            (Content::Fork(other), _) => {
                [a + 1, other as usize].into_iter().for_each(|child| self.between(b, child))
            }
        }
    }

    fn against(&mut self, index: usize, tile: Tile) {
        let (node, patch) = (&self.scraps.nodes[index], tile.index as usize);
        if self.budget == 0
            || !(node.moved || self.patches.moved[patch])
            || !node.place.nears(&self.patches.places[patch], self.margin)
        {
            return;
        }
        match node.content {
            Content::Leaf(leaf) if tile.level == 0 => self.offer(leaf, Partner::Cell(tile)),
            Content::Fork(second)
                if tile.level == 0 || node.place.girth() > self.patches.places[patch].girth() =>
            {
                [index + 1, second as usize].into_iter().for_each(|child| self.against(child, tile));
            }
            _ => {
                let quarters = self.patches.quarters(tile);
                Bits(distinct(&quarters)).for_each(|quarter| self.against(index, quarters[quarter]));
            }
        }
    }

    fn offer(&mut self, leaf: u32, partner: Partner<'a>) {
        let leaf = &self.scraps.leaves[leaf as usize];
        let layer = &self.layers[leaf.layer as usize];
        let is_clear = match partner {
            Partner::Scrap(other) if other.layer == leaf.layer => {
                !layer.self_collision
                    || lies_flat(leaf, other.cell, other.corners, || other.grain)
                    || (leaf.cell.is_none() && std::ptr::eq(leaf, other))
            }
            Partner::Cell(tile) if tile.layer == leaf.layer => {
                !layer.self_collision
                    || lies_flat(leaf, Some(tile.at), layer.corners(tile.at), || {
                        self.patches.grain(self.layers, tile)
                    })
            }
            _ => false,
        };
        if !is_clear && self.budget > 0 {
            self.budget -= 1;
            (self.visit)(leaf, partner);
        }
    }
}

/// Whether a scrap's copy of its cell adjoins another as in whole cloth, and the two are not folded.
#[inline]
fn lies_flat(leaf: &Leaf, cell: Option<[u32; 2]>, corners: [u32; 4], grain: impl Fn() -> Sweep) -> bool {
    let (Some(own), Some(other)) = (leaf.cell, cell) else { return false };
    let is_shared = |corner: u32| {
        let [i, j] =
            [(own[0] + corner % 2).wrapping_sub(other[0]), (own[1] + corner / 2).wrapping_sub(other[1])];
        i > 1 || j > 1 || corners[(2 * j + i) as usize] == leaf.corners[corner as usize]
    };
    own[0].abs_diff(other[0]) <= 1
        && own[1].abs_diff(other[1]) <= 1
        && (0..4).all(is_shared)
        && is_unfolded(leaf.grain.join(grain()))
}
