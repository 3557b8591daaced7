//! Finding the pairs that may come near, and the tangles that are left alone.

use glam::DVec3;

use super::features::Features;
use super::layer::{Layer, Touch};
use super::pair::{COINCIDENT, Pair, pick};
use super::patches::Patches;
use crate::geometry::pierces;

/// A search gives up after this many pairs of cells for each vertex, or after this many in all.
const CROWDING: [usize; 2] = [200, 500_000];

#[derive(Clone, Debug, Default)]
pub struct Finder {
    pub layers: Vec<Layer>,
    patches: Patches,
    /// Whether each vertex is at a crossing that was there from the start. Empty once there are none.
    tangled: Vec<bool>,
}

impl Finder {
    pub fn new(layers: Vec<Layer>) -> Self {
        let mut finder = Self { patches: Patches::new(&layers), layers, tangled: Vec::new() };
        finder.tangled = vec![false; finder.vertex_count()];
        finder
    }

    pub fn vertex_count(&self) -> usize {
        self.layers.last().map_or(0, |last| last.vertices().end)
    }

    pub fn has_tangles(&self) -> bool {
        !self.tangled.is_empty()
    }

    pub fn is_tangled(&self, layer: usize) -> bool {
        self.has_tangles() && self.tangled[self.layers[layer].vertices()].contains(&true)
    }

    /// See [`Patches::fit`].
    pub fn fit(&mut self, motion: [&[DVec3]; 2], moved: Option<&[bool]>, only_moved: bool) {
        self.patches.fit(&self.layers, motion, moved, only_moved);
    }

    /// The square of a point's distance from where a vertex ends in the latest fit. The point is measured from
    /// the first vertex's start.
    #[inline]
    pub fn strayed_squared(&self, vertex: usize, point: DVec3) -> f64 {
        glam::Vec3::from_slice(self.patches.paths[vertex][1].as_array()).as_dvec3().distance_squared(point)
    }

    /// By how much that distance may be wrong, in metres.
    pub fn rounding(&self) -> f64 {
        self.patches.rounding.into()
    }

    fn budget(&self) -> usize {
        (CROWDING[0] * self.vertex_count()).min(CROWDING[1])
    }

    /// Hands `visit` each pair that may come within `gaps` gaps, unless it is part of a tangle.
    /// Returns false if there were too many to visit.
    pub fn search(&self, gaps: f64, mut visit: impl FnMut(Pair, Touch)) -> bool {
        let tangled = |corners: [u32; 4]| corners.iter().any(|&corner| self.tangled[corner as usize]);
        self.patches.search(&self.layers, gaps, self.budget(), |a, b| {
            let (one, another) = (&self.layers[a.layer as usize], &self.layers[b.layer as usize]);
            let corners = [one.corners(a.at), another.corners(b.at)];
            let touch = one.touch(another);
            let margin = (gaps * touch.gap) as f32 + self.patches.rounding;
            if super::features::apart_along_normal(corners, &self.patches.paths, margin)
                || (self.has_tangles() && corners.into_iter().all(tangled))
            {
                return;
            }
            let (a, b) = (Features::new(one, a.at), Features::new(another, b.at));
            a.pair_with(&b, &self.patches.paths, margin, |pair| visit(pair, touch));
        })
    }

    /// Marks the cells that cross or coincide. They pass through each other freely, so that they can come apart.
    pub fn find_tangles(&mut self, x: &[DVec3]) {
        let mut tangled = vec![false; x.len()];
        self.fit([x, x], None, false);
        let complete = self.patches.search(&self.layers, 0.0, self.budget(), |a, b| {
            let [first, second] =
                [a, b].map(|cell| Features::new(&self.layers[cell.layer as usize], cell.at));
            let mut found = crosses(&first, &second, x) || crosses(&second, &first, x);
            first.pair_with(&second, &self.patches.paths, self.patches.rounding, |pair| {
                found = found || pair.closest(pick(pair.vertices, x)).distance < COINCIDENT;
            });
            if found {
                [first.corners, second.corners]
                    .into_iter()
                    .flatten()
                    .for_each(|it| tangled[it as usize] = true);
            }
        });
        if !complete {
            tangled.fill(true);
        }
        self.tangled = if tangled.contains(&true) { tangled } else { Vec::new() };
    }
}

/// Whether one of a cell's own edges passes through another cell.
fn crosses(cell: &Features, other: &Features, x: &[DVec3]) -> bool {
    let point = |vertex: u32| x[vertex as usize];
    let mut pairs = cell.edges().iter().flat_map(|edge| other.triangles.map(|triangle| (edge, triangle)));
    pairs.any(|(edge, triangle)| {
        !edge.iter().any(|end| triangle.contains(end)) && pierces(edge.map(point), triangle.map(point))
    })
}
