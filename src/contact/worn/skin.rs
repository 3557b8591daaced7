//! Cloth against skin.
//!
//! Skin has an inside, so contact needs no history, and recovers from any overlap. It is springy, as the flesh under
//! it is on a scale finer than the tetrahedra.

use std::sync::Arc;

use glam::DVec3;
use wide::f32x4;

use super::bumps::Nearness;
use super::{Blend, Facets, Mesh, Point, Seat, Sewn, seat};
use crate::geometry::along_segment;
use crate::geometry::cloud::Cloud;
use crate::geometry::lanes::{Vectors, dot, narrow, unit};

/// Skin within this distance of a particle may touch it in the next step, in metres.
pub const REACH: f32 = 0.029;
/// Skin that is not the nearest is on the far side of a limb if cloth lies deeper under it than this, in metres.
pub const DEEPEST: f32 = 0.006;
/// Under a particle that is higher than this, a vertex stands for the skin round it; in metres.
const HIGH: f32 = 0.009;

/// A surface that wears cloth.
#[derive(Clone, Debug)]
pub struct Skin {
    pub mesh: Arc<Mesh>,
    pub places: Vec<DVec3>,
    /// The same from its [`Self::origin`].
    pub(super) points: Vec<f32x4>,
    pub normals: Vec<f32x4>,
    /// The ends of those under it, and the one that each vertex follows most.
    bones: Vec<[DVec3; 2]>,
    owners: Arc<[u16]>,
}

impl Skin {
    pub fn new(mesh: Arc<Mesh>, places: Vec<DVec3>, bones: Vec<[DVec3; 2]>, owners: Arc<[u16]>) -> Self {
        let points: Vec<_> = places.iter().map(|&it| narrow(it - places[0])).collect();
        Self { normals: mesh.normals(&points), mesh, places, points, bones, owners }
    }

    /// The same surface in another pose.
    pub fn moved(&self, places: Vec<DVec3>, bones: Vec<[DVec3; 2]>) -> Self {
        Self::new(self.mesh.clone(), places, bones, self.owners.clone())
    }

    /// Single precision is measured from here, for the cloth too.
    pub fn origin(&self) -> DVec3 {
        self.places[0]
    }

    /// The direction from a point to a vertex's own bone. The nearest bone could be that of a passing arm.
    pub fn towards_bone(&self, vertex: u32, point: DVec3) -> Option<DVec3> {
        let [a, b] = self.bones[usize::from(*self.owners.get(vertex as usize)?)];
        (a.lerp(b, along_segment(point, a, b - a)) - point).try_normalize()
    }

    /// All seats, in the order of their keys, to follow on `earlier` ones; and its patches whose boxes reach the cloth.
    pub fn seats(&self, sewn: &Sewn, cloth: &Facets, earlier: &[Seat]) -> (Vec<Seat>, Vec<u32>) {
        let near = Nearness::find(self, cloth, sewn.spacing);
        let cloud = Cloud::new(&self.points, &near.reached, REACH);
        let normals: Vec<_> = cloud.members.iter().map(|&it| Vectors::gather(&self.normals, it)).collect();
        let (mut seats, mut list) = (Vec::with_capacity(earlier.len() + 256), Vec::new());
        for (particle, &point) in (0..).zip(&cloth.points) {
            let fours = cloud.around(point, &mut list);
            let Some(nearest) = cloud.nearest(point, fours, |_, _| None) else { continue };
            let (seat, normal, _) = self.seat(particle, point, nearest);
            seats.push(seat);
            // In a fold it has a second, on skin that faces the first.
            let (first, deepest) = (Vectors::repeat(normal), f32x4::splat(-DEEPEST));
            let faces = |four: usize, offset: Vectors| {
                Some(
                    normals[four].dot(first).simd_lt(f32x4::ZERO)
                        & normals[four].dot(offset).simd_gt(deepest),
                )
            };
            let Some(nearest) = cloud.nearest(point, fours, faces) else { continue };
            let (seat @ Seat { height, .. }, second, square) = self.seat(particle, point, nearest);
            if dot(normal, second) < 0.3 && height > -DEEPEST && height * height > 0.5 * square {
                seats.push(seat);
            }
        }
        near.seat_bumps(self, (sewn, cloth), &mut seats);
        seat::inherit(&mut seats, earlier, &self.normals);
        (seats, near.touched)
    }

    /// A particle's seat near a vertex, which comes with its distance squared. Gives the normal and that square there.
    #[inline(always)]
    fn seat(&self, particle: u32, point: f32x4, (vertex, mut square): (u32, f32)) -> (Seat, f32x4, f32) {
        let (mut skin, mut normal) = (Point::at(vertex), self.normals[vertex as usize]);
        let mut height = dot(normal, point - self.points[vertex as usize]);
        if height < HIGH {
            (skin, square) = self.mesh.nearest(&self.points, point, vertex);
            normal = unit(skin.of_rows(&self.normals));
            height = dot(normal, point - skin.of_rows(&self.points));
        }
        (Seat { cloth: Blend::one(particle), skin, key: particle, height, ..Seat::default() }, normal, square)
    }

    /// From some places, up to half a metre.
    pub fn distances(&self, places: &[DVec3]) -> Vec<f64> {
        let (all, mut list) = (Vec::from_iter(0..self.points.len() as u32), Vec::new());
        let clouds = [0.03, 0.08, 0.2, 0.5].map(|reach| Cloud::new(&self.points, &all, reach));
        let distance = |&place: &DVec3| {
            let point = narrow(place - self.origin());
            let nearest =
                clouds.iter().find_map(|it| it.nearest(point, it.around(point, &mut list), |_, _| None));
            nearest
                .map_or(0.5, |(vertex, _)| f64::from(self.mesh.nearest(&self.points, point, vertex).1.sqrt()))
        };
        places.iter().map(distance).collect()
    }
}
