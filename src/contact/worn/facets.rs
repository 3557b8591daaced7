//! The cloth's triangles at one moment, four at a time and in a tree, for quick tests in single precision.

use glam::DVec3;
use wide::f32x4;

use super::Mesh;
use crate::geometry::boxes::{Bounds, Boxes, Hierarchy};
use crate::geometry::fours;
use crate::geometry::lanes::{Vectors, narrow};

/// More than single precision loses of a height, in metres.
pub const ROUNDING: f32 = 1e-5;

/// Four triangles of one patch.
#[derive(Clone, Copy)]
pub struct Quad {
    pub triangles: [u32; 4],
    /// A bit for each lane that is no spare one.
    pub used: u32,
    pub normal: Vectors,
    corner: Vectors,
    /// The gradients of the second and third corners' shares.
    slopes: [Vectors; 2],
    boxes: Boxes,
}

pub struct Facets {
    /// All is measured from here.
    pub origin: DVec3,
    pub points: Vec<f32x4>,
    /// For each patch.
    pub bounds: Vec<Bounds>,
    pub quads: Vec<[Quad; 2]>,
    pub tree: Hierarchy,
}

/// Storage for the results of searches.
#[derive(Default)]
pub struct Finds {
    pub queue: Vec<u32>,
    quads: Vec<u32>,
}

impl Quad {
    #[inline(always)]
    fn new(triangles: [u32; 4], used: u32, mesh: &Mesh, points: &[f32x4]) -> Self {
        let corners @ [a, b, c] = fours::gather(points, mesh.four(triangles));
        let area = (b - a).cross(c - a);
        let inverse = 1.0 / area.length();
        let normal = area * inverse;
        let slopes = [(c - a).cross(normal) * inverse, normal.cross(b - a) * inverse];
        Self { triangles, used, normal, corner: a, slopes, boxes: Boxes::round(corners) }
    }

    /// A bit for each triangle whose box overlaps its lane's.
    #[inline(always)]
    pub fn meets(&self, boxes: &Boxes) -> u32 {
        self.boxes.meet(boxes) & self.used
    }

    #[inline(always)]
    pub fn height(&self, point: Vectors) -> f32x4 {
        (point - self.corner).dot(self.normal)
    }

    /// Each corner's share of a point's projection.
    #[inline(always)]
    pub fn shares(&self, point: Vectors) -> [f32x4; 3] {
        let (v, w) = ((point - self.corner).dot(self.slopes[0]), (point - self.corner).dot(self.slopes[1]));
        [1.0 - v - w, v, w]
    }
}

impl Facets {
    pub fn new(mesh: &Mesh, places: &[DVec3], origin: DVec3) -> Self {
        let points: Vec<_> = places.iter().map(|&it| narrow(it - origin)).collect();
        let bounds: Vec<_> = mesh.patches.iter().map(|patch| patch.bounds(&points)).collect();
        let quads = mesh.patches.iter().map(|patch| {
            let ([a, b, c, d, e, f, g, h], used) = (patch.triangles, (1 << patch.count) - 1);
            [
                Quad::new([a, b, c, d], used & 15, mesh, &points),
                Quad::new([e, f, g, h], used >> 4, mesh, &points),
            ]
        });
        Self { origin, quads: quads.collect(), points, tree: Hierarchy::new(bounds.clone()), bounds }
    }

    /// The quads that reach into a box, each with a bit for each triangle that does.
    #[inline(always)]
    pub fn within<'a>(
        &'a self,
        bounds: &Bounds,
        finds: &'a mut Finds,
    ) -> impl ExactSizeIterator<Item = (&'a Quad, u32)> + Clone + use<'a> {
        let (quads, boxes, mut count) = (self.quads.as_flattened(), bounds.repeated(), 0);
        if finds.quads.len() < quads.len() {
            finds.quads.resize(quads.len(), 0);
        }
        let found = &mut finds.quads[..];
        for patch in self.tree.find(bounds, &mut finds.queue) {
            for quad in [2 * patch, 2 * patch + 1] {
                let lanes = quads[quad].meets(&boxes);
                found[count] = (quad as u32) << 4 | lanes;
                count += usize::from(lanes != 0);
            }
        }
        found[..count].iter().map(move |&it| (&quads[it as usize >> 4], it & 15))
    }
}
