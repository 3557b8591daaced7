//! Drops the pairs that a plane keeps apart throughout a motion, four at a time and in single precision.
//!
//! The plane lies across a pair's closest points, half way through the motion. Any plane would prove as much, so
//! those points need not be exact.

use wide::f32x4;

use super::layer::Touch;
use super::pair::Pair;
use super::patches::Patches;
use crate::geometry::lanes::{Bits, Vectors};

#[derive(Clone, Copy, Default)]
struct Queue {
    vertices: [[u32; 4]; 4],
    touches: [Touch; 4],
    count: usize,
}

pub struct Sieve<'a> {
    patches: &'a Patches,
    gaps: f64,
    /// Of vertices against triangles, and of edges against edges.
    queues: [Queue; 2],
    visit: &'a mut dyn FnMut(Pair, Touch),
}

impl<'a> Sieve<'a> {
    /// `visit` gets the pairs that may come within `gaps` gaps.
    pub fn new(patches: &'a Patches, gaps: f64, visit: &'a mut dyn FnMut(Pair, Touch)) -> Self {
        Self { patches, gaps, queues: Default::default(), visit }
    }

    #[inline(always)]
    pub fn add(&mut self, pair: Pair, touch: Touch) {
        let queue = &mut self.queues[usize::from(pair.edges)];
        (queue.vertices[queue.count % 4], queue.touches[queue.count % 4]) = (pair.vertices, touch);
        queue.count += 1;
        if queue.count == 4 {
            self.shake(pair.edges);
        }
    }

    pub fn finish(mut self) {
        self.shake(false);
        self.shake(true);
    }

    #[inline(never)]
    fn shake(&mut self, edges: bool) {
        let Queue { vertices, touches, count } = &mut self.queues[usize::from(edges)];
        // Seen from each pair's first vertex, at the start and at the end.
        let mut rows = [[[f32x4::ZERO; 4]; 3]; 2];
        let mut margins = [0.0; 4];
        for lane in 0..4 {
            let path = |corner: usize| self.patches.paths[vertices[lane][corner] as usize];
            let first = path(0);
            for (corner, path) in [path(1), path(2), path(3)].into_iter().enumerate() {
                (rows[0][corner][lane], rows[1][corner][lane]) = (path[0] - first[0], path[1] - first[1]);
            }
            margins[lane] = self.patches.margin(self.gaps, touches[lane].gap) + self.patches.rounding;
        }
        let points = |[b, c, d]: [[f32x4; 4]; 3]| {
            [Vectors::from_rows(b), Vectors::from_rows(c), Vectors::from_rows(d)]
        };
        let (start, end) = (points(rows[0]), points(rows[1]));
        let [b, c, d] = [start[0] + end[0], start[1] + end[1], start[2] + end[2]];
        let across = if edges { between_edges(b, c, d) } else { to_triangle(b, c, d) };
        let room = |[b, c, d]: [Vectors; 3]| {
            let (middle, far) = (across.dot(b), across.dot(c).fast_min(across.dot(d)));
            if edges { far - middle.fast_max(f32x4::ZERO) } else { far.fast_min(middle) }
        };
        let apart = room(start).fast_min(room(end)).simd_gt(f32x4::from_array(margins) * across.length());
        for lane in Bits(!apart.to_bitmask() & ((1 << std::mem::take(count)) - 1)) {
            (self.visit)(Pair { vertices: vertices[lane % 4], edges }, touches[lane % 4]);
        }
    }
}

/// A quotient, brought between 0 and 1. The divisor is not negative.
#[inline(always)]
fn share(part: f32x4, whole: f32x4) -> f32x4 {
    (part / (whole + f32x4::splat(1e-30))).fast_max(f32x4::ZERO).fast_min(f32x4::ONE)
}

/// The nearest point to the origin of the segment that leaves `from` along `span`.
#[inline(always)]
fn to_segment(from: Vectors, span: Vectors) -> Vectors {
    from + span * share(-from.dot(span), span.dot(span))
}

/// The shortest vector from the edge between the origin and `b` to that between `c` and `d`.
#[inline(always)]
fn between_edges(b: Vectors, c: Vectors, d: Vectors) -> Vectors {
    let span = d - c;
    let across = b.cross(span);
    let first = b * share(c.cross(span).dot(across), across.dot(across));
    let second = first + to_segment(c - first, span);
    second - b * share(second.dot(b), b.dot(b))
}

/// Towards a triangle's nearest point to the origin.
#[inline(always)]
fn to_triangle(a: Vectors, b: Vectors, c: Vectors) -> Vectors {
    let normal = (b - a).cross(c - a);
    let side = |from: Vectors, to: Vectors| from.cross(to).dot(normal);
    let inside = side(a, b).fast_min(side(b, c)).fast_min(side(c, a)).simd_gt(f32x4::ZERO);
    let nearer = |one: Vectors, other: Vectors| one.or(other, one.dot(one).simd_lt(other.dot(other)));
    let border = nearer(nearer(to_segment(a, b - a), to_segment(b, c - b)), to_segment(c, a - c));
    (normal * (normal.dot(a) / (normal.dot(normal) + f32x4::splat(1e-30)))).or(border, inside)
}
