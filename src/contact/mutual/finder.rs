//! Finding the pairs that may come near, and the tangles that are left alone.

use glam::DVec3;

use super::features::{Elements, Features, apart_along_normal, pair_inner_cells};
use super::layer::{Layer, Outline, Touch};
use super::lever::{Lever, LongLever};
use super::lips::Lips;
use super::pair::{COINCIDENT, Closest, Pair, pick};
use super::patches::{Patches, Tile};
use super::rummage::{Parted, Partner};
use super::scraps::Scraps;
use super::sieve::Sieve;
use crate::contact::Blends;
use crate::geometry::{Order, pierces};

/// A search gives up after this many pairs of cells for each vertex, or after this many in all.
const CROWDING: [usize; 2] = [200, 500_000];
/// Points of one cloth that are within a gap on the flat cloth keep this share of their distance.
const REST_SHARE: f64 = 0.9;

#[derive(Clone, Debug, Default)]
pub struct Finder {
    pub layers: Vec<Layer>,
    pub lips: Lips,
    patches: Patches,
    scraps: Scraps,
    /// Whether each vertex is at a crossing that was there from the start. Empty once there are none.
    tangled: Vec<bool>,
}

/// Two cells or scraps that may come near.
struct Meeting<'a> {
    elements: [Elements<'a>; 2],
    points: [&'a [u32]; 2],
    touch: Touch,
    margin: f32,
}

impl Finder {
    pub fn new(layers: Vec<Layer>, outlines: &[Option<Outline>]) -> Self {
        let (patches, scraps) = (Patches::new(&layers, outlines), Scraps::new(&layers, outlines));
        let mut finder = Self { patches, scraps, layers, ..Self::default() };
        finder.tangled = vec![false; finder.vertex_count()];
        finder
    }

    pub fn forget_tangles(&mut self) {
        self.tangled = Vec::new();
    }

    pub fn vertex_count(&self) -> usize {
        self.layers.last().map_or(0, |last| last.vertices().end)
    }

    pub fn blends(&self) -> &Blends {
        &self.scraps.blends
    }

    /// Checks the lips that a search passed over against another motion. Marks the points of those
    /// that it may not keep apart. The boxes are then out of date.
    pub fn recheck(&mut self, parted: &[Parted], motion: [&[DVec3]; 2], lips: Lips, doubtful: &mut [bool]) {
        let Self { layers, patches, scraps, .. } = self;
        patches.trace(motion, None);
        scraps.fit_lips(&patches.paths);
        for &pair in parted {
            let leaf = &scraps.leaves[pair.0 as usize];
            if !scraps.are_parted(pair, &layers[leaf.layer as usize], patches, lips) {
                scraps.points(leaf).iter().for_each(|&point| doubtful[point as usize] = true);
            }
        }
    }

    /// Goes back to the motion that the boxes were fitted to.
    pub fn retrace(&mut self, motion: [&[DVec3]; 2]) {
        self.patches.trace(motion, None);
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
        self.scraps.fit(&self.layers, &self.patches.paths, moved);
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

    /// Hands `visit` each pair that may come within `gaps` gaps, unless it is part of a tangle.
    /// Returns the lips that it passed over, or `None` if there were too many pairs to visit.
    pub fn search(&self, gaps: f64, visit: &mut dyn FnMut(Pair, Touch)) -> Option<Vec<Parted>> {
        let (patches, mut sieve) = (&self.patches, Sieve::new(&self.patches, gaps, visit));
        let tangled = |points: &[u32]| points.iter().any(|&point| self.tangled[point as usize]);
        let meet = |Meeting { elements: [a, b], points, touch, margin }: Meeting, sieve: &mut Sieve| {
            if !(self.has_tangles() && points.into_iter().all(tangled)) {
                a.pair_with(&b, &patches.paths, margin, |pair| sieve.add(pair, touch));
            }
        };
        let complete = patches.search(&self.layers, gaps, self.budget(), &mut |[a, b], touch| {
            let (margin, corners) = (patches.margin(gaps, touch.gap), [self.corners(a), self.corners(b)]);
            let adjoin =
                a.layer == b.layer && a.at[0].abs_diff(b.at[0]) <= 1 && a.at[1].abs_diff(b.at[1]) <= 1;
            if !adjoin && apart_along_normal(corners, &patches.paths, margin) {
                return;
            }
            if self.has_tangles()
                || patches.open_sides(a) != [false; 2]
                || patches.open_sides(b) != [false; 2]
            {
                self.meet_cells([a, b], touch, margin, |meeting| meet(meeting, &mut sieve));
            } else {
                let cells = [(corners[0], a.at), (corners[1], b.at)];
                pair_inner_cells(cells, adjoin, &patches.paths, margin, |pair| sieve.add(pair, touch));
            }
        });
        let parted =
            complete.then(|| self.meet_scraps(gaps, &mut |meeting| meet(meeting, &mut sieve))).flatten();
        sieve.finish();
        parted
    }

    /// The gap that a contact should keep. Points that are near on the flat cloth keep about that distance, or as
    /// much more as their particles can part them: nothing at a cut's tip, and all of it a cell further on.
    #[inline]
    pub fn gap_at(&self, at: &Closest, touch: Touch) -> f64 {
        if !touch.akin {
            return touch.gap;
        }
        let rest = REST_SHARE * Lever::direct(at).between(&self.scraps.rest).length();
        let freedom =
            if touch.round || touch.meshed { 0.0 } else { LongLever::new(at, self.blends()).freedom() };
        touch.gap.at_most(rest.at_least(freedom * touch.gap))
    }

    fn budget(&self) -> usize {
        (CROWDING[0] * self.vertex_count()).min(CROWDING[1])
    }

    #[inline(always)]
    fn corners(&self, cell: Tile) -> [u32; 4] {
        self.layers[cell.layer as usize].corners(cell.at)
    }

    #[inline]
    fn features(&self, cell: Tile) -> Features {
        Features::new(self.corners(cell), cell.at, self.patches.open_sides(cell))
    }

    #[inline(never)]
    fn meet_cells(&self, [a, b]: [Tile; 2], touch: Touch, margin: f32, visit: impl FnOnce(Meeting)) {
        let (a, b) = (self.features(a), self.features(b));
        visit(Meeting {
            elements: [a.elements(), b.elements()],
            points: [&a.corners, &b.corners],
            touch,
            margin,
        });
    }

    fn meet_scraps(&self, gaps: f64, visit: &mut dyn FnMut(Meeting)) -> Option<Vec<Parted>> {
        let Self { layers, patches, scraps, .. } = self;
        scraps.search(patches, layers, (gaps, self.lips), self.budget(), &mut |leaf, partner| {
            let cell;
            let (layer, corners, elements, points) = match partner {
                Partner::Scrap(index) => {
                    let it = &scraps.leaves[index as usize];
                    (it.layer, it.corners, scraps.elements(it), scraps.points(it))
                }
                Partner::Cell(tile) => {
                    cell = self.features(tile);
                    (tile.layer, cell.corners, cell.elements(), &cell.corners[..])
                }
            };
            let touch = layers[layer as usize].touch(&layers[leaf.layer as usize]);
            let margin = patches.margin(gaps, touch.gap);
            if !apart_along_normal([corners, leaf.corners], &patches.paths, margin) {
                let rest = |corners: [u32; 4]| scraps.rest[corners[0] as usize];
                let meshed = layer == leaf.layer && corners[2] == corners[3];
                let akin = meshed
                    || layer == leaf.layer && {
                        let [u, v] = layers[layer as usize].spacing;
                        rest(corners).distance(rest(leaf.corners)) < u + v + 2.0 * touch.gap
                    };
                let touch = Touch {
                    round: leaf.cell.is_none() && elements.triangles.is_empty(),
                    akin,
                    meshed,
                    ..touch
                };
                let (elements, points) = ([scraps.elements(leaf), elements], [scraps.points(leaf), points]);
                visit(Meeting { elements, points, touch, margin });
            }
        })
    }

    /// Marks the cells that cross or coincide. They pass through each other freely, so that they can come apart.
    /// The latest fit must be to a motion that ends at `x`.
    pub fn find_tangles(&mut self, x: &[DVec3]) {
        let mut tangled = vec![false; x.len()];
        let mut look = |Meeting { elements: [first, second], points, margin, .. }: Meeting| {
            let mut found = crosses(&first, &second, x) || crosses(&second, &first, x);
            first.pair_with(&second, &self.patches.paths, margin, |pair| {
                found = found || pair.closest(pick(pair.vertices, x)).distance < COINCIDENT;
            });
            if found {
                points.into_iter().flatten().for_each(|&point| tangled[point as usize] = true);
            }
        };
        let (paths, margin) = (&self.patches.paths, self.patches.rounding);
        let complete = self.patches.search(&self.layers, 0.0, self.budget(), &mut |cells, touch| {
            if !apart_along_normal(cells.map(|cell| self.corners(cell)), paths, margin) {
                self.meet_cells(cells, touch, margin, &mut look);
            }
        }) && self.meet_scraps(0.0, &mut look).is_some();
        if !complete {
            tangled.fill(true);
        }
        self.tangled = if tangled.contains(&true) { tangled } else { Vec::new() };
    }
}

/// Whether one of a cell's own edges passes through another cell.
fn crosses(cell: &Elements, other: &Elements, x: &[DVec3]) -> bool {
    let point = |vertex: u32| x[vertex as usize];
    let mut pairs =
        cell.edges.iter().flat_map(|edge| other.triangles.iter().map(move |triangle| (edge, triangle)));
    pairs.any(|(edge, triangle)| {
        !edge.iter().any(|end| triangle.contains(end)) && pierces(edge.map(point), triangle.map(point))
    })
}
