//! Boxes in single precision, and a tree that finds those which overlap another, four at a time.

use glam::Vec3;
use wide::{f32x4, u32x4};

use super::lanes::Vectors;

#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub low: f32x4,
    pub high: f32x4,
}

/// Four boxes, one in each lane.
#[derive(Clone, Copy, Debug)]
pub struct Boxes {
    low: Vectors,
    high: Vectors,
}

impl Bounds {
    /// It meets nothing.
    pub const EMPTY: Self = Self { low: f32x4::splat(f32::MAX), high: f32x4::splat(f32::MIN) };

    #[inline(always)]
    pub fn round(rows: impl IntoIterator<Item = f32x4>) -> Self {
        let mut bounds = Self::EMPTY;
        for row in rows {
            bounds = bounds.joined(Self { low: row, high: row });
        }
        bounds
    }

    #[inline(always)]
    pub fn widened(self, margin: f32) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    #[inline(always)]
    pub fn joined(self, other: Self) -> Self {
        Self { low: self.low.fast_min(other.low), high: self.high.fast_max(other.high) }
    }

    /// In every lane.
    #[inline(always)]
    pub fn repeated(&self) -> Boxes {
        Boxes { low: Vectors::repeat(self.low), high: Vectors::repeat(self.high) }
    }
}

impl Boxes {
    #[inline(always)]
    pub fn round([a, b, c]: [Vectors; 3]) -> Self {
        Self { low: a.least(b).least(c), high: a.greatest(b).greatest(c) }
    }

    /// Up to four, and empty ones.
    #[inline(always)]
    pub fn of(some: &[Bounds]) -> Self {
        let lane = |lane: usize| some.get(lane).unwrap_or(&Bounds::EMPTY);
        let [a, b, c, d] = [lane(0), lane(1), lane(2), lane(3)];
        let (low, high) = ([a.low, b.low, c.low, d.low], [a.high, b.high, c.high, d.high]);
        Self { low: Vectors::from_rows(low), high: Vectors::from_rows(high) }
    }

    /// A bit for each lane in which the two overlap.
    #[inline(always)]
    pub fn meet(&self, other: &Self) -> u32 {
        (self.low.is_below(other.high) & other.low.is_below(self.high)).to_bitmask()
    }
}

/// For each four bits: the ranks of those that are set, and their count.
static RANKS: [(u32x4, usize); 16] = {
    let (mut table, mut bits) = ([(u32x4::splat(0), 0); 16], 0_u32);
    while bits < 16 {
        let (mut ranks, mut left, mut count) = ([0; 4], bits, 0);
        while left != 0 {
            (ranks[count], left, count) = (left.trailing_zeros(), left & (left - 1), count + 1);
        }
        (table[bits as usize], bits) = ((u32x4::from_array(ranks), count), bits + 1);
    }
    table
};

/// A complete tree in which each node has four children. It is quick to build, since it takes its items as they come.
/// So they should be in the order of [`gathered`].
#[derive(Debug)]
pub struct Hierarchy {
    /// The children of node n are numbered from 4 n + 1, and the items on from the nodes.
    nodes: Vec<Boxes>,
}

impl Hierarchy {
    pub fn new(mut items: Vec<Bounds>) -> Self {
        let (mut count, mut width) = (1, 1);
        while 4 * width < items.len() {
            (count, width) = (count + 4 * width, 4 * width);
        }
        let mut nodes = vec![Boxes::of(&[]); count];
        while count > 0 {
            let used = items.len().div_ceil(4);
            count -= width;
            for node in 0..used {
                let some = &items[4 * node..items.len().min(4 * node + 4)];
                nodes[count + node] = Boxes::of(some);
                items[node] = some.iter().copied().fold(Bounds::EMPTY, Bounds::joined);
            }
            items.truncate(used);
            width /= 4;
        }
        Self { nodes }
    }

    /// The items whose boxes overlap this one, in their order. It goes breadth first, which takes no branch that the
    /// processor could foresee wrongly.
    #[inline]
    pub fn find<'a>(
        &self,
        bounds: &Bounds,
        queue: &'a mut Vec<u32>,
    ) -> impl Iterator<Item = usize> + use<'a> {
        let (count, bounds, mut head, mut tail) = (self.nodes.len(), bounds.repeated(), 0, 1);
        if queue.len() < 4 * count + 5 {
            queue.resize(4 * count + 5, 0);
        }
        let queue = &mut queue[..];
        queue[0] = 0;
        while head < tail && (queue[head] as usize) < count {
            let node = queue[head];
            let (ranks, met) = RANKS[self.nodes[node as usize].meet(&bounds) as usize & 15];
            queue[tail..tail + 4].copy_from_slice((ranks + u32x4::splat(4 * node + 1)).as_array());
            (head, tail) = (head + 1, tail + met);
        }
        queue[head..tail].iter().map(move |&it| it as usize - count)
    }
}

/// An order of some points in which each run of a power of two, from a multiple of that on, lies close together.
pub fn gathered(points: &[Vec3]) -> Vec<usize> {
    let mut order: Vec<_> = (0..points.len()).collect();
    let mut waiting = vec![&mut order[..]];
    while let Some(run) = waiting.pop() {
        if run.len() > 1 {
            let ends = (Vec3::MAX, Vec3::MIN);
            let (low, high) =
                run.iter().fold(ends, |all, &it| (all.0.min(points[it]), all.1.max(points[it])));
            let (axis, half) = ((high - low).max_position(), run.len().next_power_of_two() / 2);
            run.select_nth_unstable_by(half, |&a, &b| {
                points[a][axis].total_cmp(&points[b][axis]).then(a.cmp(&b))
            });
            waiting.extend(<[_; 2]>::from(run.split_at_mut(half)));
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::lanes::{row, scattered};

    #[test]
    fn the_tree_finds_what_a_look_at_every_box_does() {
        for count in [0, 1, 4, 5, 16, 17, 300] {
            let points: Vec<_> = scattered().take(count).collect();
            let around = |point: Vec3| Bounds::round([row(point)]).widened(0.1);
            let items: Vec<_> = gathered(&points).into_iter().map(|it| around(points[it])).collect();
            let (tree, mut queue) = (Hierarchy::new(items.clone()), Vec::new());
            for probe in scattered().take(500).map(around) {
                let expected = (0..count).filter(|&it| items[it].repeated().meet(&probe.repeated()) != 0);
                assert!(tree.find(&probe, &mut queue).eq(expected), "{count} boxes");
            }
        }
    }
}
