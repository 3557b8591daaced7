//! A binary tree of axis-aligned boxes over triangles. Each node is split at the median of its longest side,
//! so the tree is balanced.

use glam::DVec3;

use crate::geometry::Order;
use crate::geometry::Sorting;

/// The most triangles in a leaf.
const LEAF: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Aabb {
    pub min: DVec3,
    pub max: DVec3,
}

impl Aabb {
    pub fn round(points: impl IntoIterator<Item = DVec3>) -> Self {
        let empty = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };
        points.into_iter().fold(empty, |it, point| Self { min: it.min.min(point), max: it.max.max(point) })
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn centre(&self) -> DVec3 {
        self.min.midpoint(self.max)
    }

    pub fn size(&self) -> DVec3 {
        self.max - self.min
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    #[inline]
    pub fn distance_squared(&self, point: DVec3) -> f64 {
        let (below, above) = (self.min - point, point - self.max);
        let beyond = |axis: usize| below[axis].at_least(above[axis]).at_least(0.0);
        DVec3::new(beyond(0), beyond(1), beyond(2)).length_squared()
    }

    /// The least and the greatest product of `direction` with any of its points.
    #[inline]
    pub fn span(&self, direction: DVec3) -> [f64; 2] {
        let (middle, half) = (self.centre().dot(direction), 0.5 * self.size().dot(direction.abs()));
        [middle - half, middle + half]
    }

    /// Whether it may hold a point of the line through `from` along `span`.
    #[inline]
    pub fn straddles(&self, from: DVec3, span: DVec3) -> bool {
        let (half, length) = (self.size() * (0.5 + 1e-9) + 1e-12, span.abs());
        let slack = |a: usize, b: usize| half[a] * length[b] + half[b] * length[a];
        span.cross(self.centre() - from).abs().cmple(DVec3::new(slack(1, 2), slack(0, 2), slack(0, 1))).all()
    }
}

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: Aabb,
    /// A leaf's first triangle, or else its first child, which the second follows.
    first: u32,
    /// Of triangles; zero unless it is a leaf.
    count: u32,
}

#[derive(Clone, Debug)]
pub struct Tree {
    nodes: Vec<Node>,
}

impl Tree {
    /// Reorders the triangles, so that each leaf's lie together.
    pub fn new(points: &[DVec3], triangles: &mut [[u32; 3]]) -> Self {
        let corners = |triangle: &[u32; 3]| triangle.map(|vertex| points[vertex as usize]);
        let blank = Node { bounds: Aabb::round([]), first: 0, count: 0 };
        let (mut nodes, mut waiting) = (vec![blank], vec![(0, 0..triangles.len())]);
        while let Some((index, range)) = waiting.pop() {
            let own = &mut triangles[range.clone()];
            let bounds = Aabb::round(own.iter().flat_map(corners));
            if own.len() <= LEAF {
                own.arrange(Ord::cmp);
                nodes[index] = Node { bounds, first: range.start as u32, count: own.len() as u32 };
                continue;
            }
            let sum = |triangle: &[u32; 3]| corners(triangle).iter().sum::<DVec3>();
            let (axis, half) = (Aabb::round(own.iter().map(sum)).size().max_position(), own.len() / 2);
            own.select_nth_unstable_by(half, |a, b| sum(a)[axis].total_cmp(&sum(b)[axis]).then(a.cmp(b)));
            let (first, middle) = (nodes.len(), range.start + half);
            nodes[index] = Node { bounds, first: first as u32, count: 0 };
            nodes.extend([blank; 2]);
            waiting.extend([(first + 1, middle..range.end), (first, range.start..middle)]);
        }
        Self { nodes }
    }

    pub fn bounds(&self) -> Aabb {
        self.nodes[0].bounds
    }

    /// The boxes `depth` levels below the root, with the leaves above that: together they hold every triangle.
    pub fn level(&self, depth: u32) -> Vec<Aabb> {
        let mut level = vec![0];
        for _ in 0..depth {
            let below = |index: usize| match self.nodes[index] {
                Node { first, count: 0, .. } if first > 0 => first as usize..first as usize + 2,
                _ => index..index + 1,
            };
            level = level.into_iter().flat_map(below).collect();
        }
        level.into_iter().map(|index| self.nodes[index].bounds).collect()
    }

    /// Calls `meet` with each triangle in the boxes that `enters` accepts.
    #[inline]
    pub fn visit(&self, enters: impl Fn(&Aabb) -> bool, mut meet: impl FnMut(usize)) {
        let (mut stack, mut height) = ([0; 32], 1);
        while height > 0 {
            height -= 1;
            let Node { bounds, first, count } = &self.nodes[stack[height] as usize];
            if !enters(bounds) {
                continue;
            }
            if *count == 0 {
                (stack[height], stack[height + 1]) = (first + 1, *first);
                height += 2;
            }
            (*first..first + count).for_each(|triangle| meet(triangle as usize));
        }
    }

    /// The triangle with the least `measure` below `limit`, and that measure. It is a squared distance from
    /// `point`, or more.
    #[inline]
    pub fn least(&self, point: DVec3, limit: f64, measure: impl Fn(usize) -> f64) -> (Option<usize>, f64) {
        let (mut best, mut stack, mut height) = ((None, limit), [(0, 0.0); 32], 1);
        while height > 0 {
            height -= 1;
            let (index, apart) = stack[height];
            let Node { first, count, .. } = self.nodes[index as usize];
            if apart >= best.1 {
                continue;
            }
            if count == 0 {
                let [a, b] = [first, first + 1]
                    .map(|child| (child, self.nodes[child as usize].bounds.distance_squared(point)));
                (stack[height], stack[height + 1]) = if a.1 <= b.1 { (b, a) } else { (a, b) };
                height += 2;
            }
            for triangle in first as usize..(first + count) as usize {
                let value = measure(triangle);
                if value < best.1 {
                    best = (Some(triangle), value);
                }
            }
        }
        best
    }
}
