//! Cloth against skin.
//!
//! Skin has an inside, so contact needs no history, and recovers from any overlap. It is springy, as the flesh under
//! it is on a scale finer than the tetrahedra.

use std::sync::Arc;

use glam::DVec3;
use wide::f32x4;

use super::facets::{Facets, Quad, ROUNDING};
use super::grid::{Bounds, Grid};
use super::mesh::{Mesh, Point};
use super::patches::VERTICES;
use super::{Blend, Contact, Sewn};
use crate::geometry::lanes::{Vectors, narrow};
use crate::geometry::triangle::{area, corners};
use crate::geometry::{along_segment, closest_on_triangle};

/// Skin within this distance of a particle may touch it in the next step, in metres.
const REACH: f32 = 0.029;
/// A vertex of the skin that is this near to cloth may poke through it, in metres; and cloth keeps this far from it.
const BUMP: [f64; 2] = [0.005, 0.0008];
/// Skin that is not the nearest is on the far side of a limb if cloth lies deeper under it than this, in metres.
const DEEPEST: f64 = 0.006;
/// Under a particle that is higher than this, a vertex stands for the skin round it; in metres.
const HIGH: f64 = 0.009;

/// A surface that wears cloth.
#[derive(Clone, Debug)]
pub struct Skin {
    pub mesh: Arc<Mesh>,
    pub places: Vec<DVec3>,
    pub normals: Vec<DVec3>,
    /// The ends of those under it, and the one that each vertex follows most.
    bones: Vec<[DVec3; 2]>,
    owners: Arc<[u16]>,
}

/// Where cloth is near skin: a particle over a point of it, or a point of the cloth over one of its vertices.
#[derive(Clone, Copy, Debug, Default)]
pub struct Seat {
    pub cloth: Blend,
    pub skin: Point,
    /// From the skin to the cloth. For a particle the skin's own normal serves instead.
    normal: Option<DVec3>,
    /// Its particle, or else its vertex's place among the patches' vertices.
    rank: u32,
    /// Of the cloth over the skin, in metres.
    pub height: f64,
    /// As the last step left them.
    pub load: f32,
    pub slip: f32x4,
}

impl Skin {
    pub fn new(mesh: Arc<Mesh>, places: Vec<DVec3>, bones: Vec<[DVec3; 2]>, owners: Arc<[u16]>) -> Self {
        Self { normals: mesh.normals(&places), mesh, places, bones, owners }
    }

    /// The same surface in another pose.
    pub fn moved(&self, places: Vec<DVec3>, bones: Vec<[DVec3; 2]>) -> Self {
        Self::new(self.mesh.clone(), places, bones, self.owners.clone())
    }

    /// The direction from a point to a vertex's own bone. The nearest bone could be that of a passing arm.
    pub fn towards_bone(&self, vertex: u32, point: DVec3) -> Option<DVec3> {
        let [a, b] = self.bones[usize::from(*self.owners.get(vertex as usize)?)];
        (a.lerp(b, along_segment(point, a, b - a)) - point).try_normalize()
    }

    /// All seats, in the order of their keys; and its patches whose boxes reach the cloth.
    pub fn seats(&self, sewn: &Sewn, places: &[DVec3], cloth: &Facets) -> (Vec<Seat>, Vec<u32>) {
        let points: Vec<_> = self.places.iter().map(|&it| narrow(it - cloth.origin)).collect();
        let (mut near, mut touched) = (Vec::new(), Vec::new());
        let (mut reached, mut bumps) =
            (Vec::with_capacity(points.len()), Vec::with_capacity(points.len() / 2));
        for (index, patch) in (0..).zip(&self.mesh.patches) {
            let bounds = Bounds::of_patch(patch, &points);
            if !cloth.grid.any(&bounds.widened(REACH)) {
                continue;
            }
            cloth.within(&bounds.widened(BUMP[0] as f32), &mut near);
            let ends = bounds.widened(ROUNDING).ends();
            touched.extend(near.iter().any(|it| it.0.meets(&ends) != 0).then_some(index));
            for (rank, &(vertex, is_own)) in (index * VERTICES as u32..).zip(&patch.vertices) {
                if is_own {
                    let point = points[vertex as usize];
                    reached.push((vertex, Bounds::of_rows([point; 3])));
                    if let Some(triangle) = nearest_over(point, &near, sewn.spacing) {
                        let bump = self.bump(vertex, sewn.mesh.triangles[triangle as usize], places);
                        bumps.extend(bump.map(|it| Seat { rank, ..it }));
                    }
                }
            }
        }
        let (grid, mut seats, mut near) =
            (Grid::new(&reached, 0.04), Vec::with_capacity(2 * places.len() + bumps.len()), Vec::new());
        for (particle, (&place, &point)) in (0..).zip(places.iter().zip(&cloth.points)) {
            grid.around(point, REACH, &mut near);
            self.seat(particle, place, &near, &mut seats);
        }
        seats.append(&mut bumps);
        (seats, touched)
    }

    /// Adds a particle's seats, given the vertices near it with their distances squared. In a fold it has two.
    #[inline(always)]
    fn seat(&self, particle: u32, place: DVec3, near: &[(f32, u32)], seats: &mut Vec<Seat>) {
        let mut first: Option<DVec3> = None;
        for _ in 0..2 {
            let mut best = (f32::MAX, 0, 0.0);
            for &(square, vertex) in near {
                let own = self.normals[vertex as usize];
                if square < best.0 && first.is_none_or(|normal| own.dot(normal) < 0.0) {
                    let height = own.dot(place - self.places[vertex as usize]);
                    best = if first.is_none() || height > -DEEPEST { (square, vertex, height) } else { best };
                }
            }
            let (skin, square) = match best {
                (f32::MAX, ..) => return,
                (square, vertex, HIGH..) => (Point::at(vertex), square.into()),
                (_, vertex, _) => self.mesh.nearest(&self.places, place, vertex),
            };
            let normal = skin.of(&self.normals).normalize_or_zero();
            let height = normal.dot(place - skin.of(&self.places));
            if first
                .is_none_or(|it| it.dot(normal) < 0.3 && height > -DEEPEST && height * height > 0.5 * square)
            {
                seats.push(Seat {
                    cloth: Blend::one(particle),
                    skin,
                    rank: particle,
                    height,
                    ..Seat::default()
                });
            }
            first = Some(normal);
        }
    }

    /// The seat of a triangle of cloth on a vertex, if it lies over that.
    #[inline(always)]
    fn bump(&self, vertex: u32, triangle @ [a, b, c]: [u32; 3], places: &[DVec3]) -> Option<Seat> {
        let (place, outward) = (self.places[vertex as usize], self.normals[vertex as usize]);
        let [u, v, w] = closest_on_triangle(place, corners(places, triangle));
        let cloth = Blend { particles: [a, b, c, c], weights: [u as f32, v as f32, w as f32, 0.0] };
        let normal = area(corners(places, triangle)).normalize_or_zero();
        let (normal, offset) = (normal * normal.dot(outward).signum(), cloth.at(places) - place);
        let height = normal.dot(offset);
        (normal.dot(outward) > 0.5 && height > -DEEPEST && height * height >= 0.7 * offset.length_squared())
            .then(|| Seat { cloth, skin: Point::at(vertex), normal: Some(normal), height, ..Seat::default() })
    }

    /// From some points, up to half a metre.
    pub fn distances(&self, points: &[DVec3]) -> Vec<f64> {
        let grid = Grid::new(
            &(0..)
                .zip(&self.places)
                .map(|(vertex, &it)| (vertex, Bounds::round(it, 0.0)))
                .collect::<Vec<_>>(),
            0.04,
        );
        let distance = |&point: &DVec3| {
            let within = |reach: f64| {
                let mut nearest = (reach * reach, None);
                grid.visit(&Bounds::round(point, reach as f32), |vertex| {
                    let square = self.places[vertex].distance_squared(point);
                    nearest = if square < nearest.0 { (square, Some(vertex as u32)) } else { nearest };
                });
                nearest.1
            };
            let nearest = [0.03, 0.08, 0.2, 0.5].into_iter().find_map(within);
            nearest.map_or(0.5, |vertex| self.mesh.nearest(&self.places, point, vertex).1.sqrt())
        };
        points.iter().map(distance).collect()
    }
}

/// Of the triangles that a point lies about over or under, the nearest within a bump's reach.
#[inline(always)]
fn nearest_over(point: f32x4, quads: &[(&Quad, u32)], spacing: f32) -> Option<u32> {
    let (point, mut best) = (Vectors::repeat(point), ((BUMP[0] * BUMP[0]) as f32, None));
    for (quad, _) in quads {
        let (height, [u, v, w]) = (quad.height(point), quad.shares(point));
        let beside = u.fast_min(v).fast_min(w).fast_min(f32x4::ZERO) * spacing;
        let squares = height * height + beside * beside;
        if squares.simd_lt(f32x4::splat(best.0)).any() {
            for lane in 0..4 {
                let square = squares.as_array()[lane];
                best = if square < best.0 { (square, Some(quad.triangles[lane])) } else { best };
            }
        }
    }
    best.1
}

impl Seat {
    /// Its contact for a step in which the skin goes from one state to another. `firmness` is the skin's, in Pa/m.
    #[inline]
    pub fn contact(
        &self,
        sewn: &Sewn,
        areas: &[f32],
        places: &[DVec3],
        [before, after]: [&Skin; 2],
        firmness: f32,
    ) -> Contact {
        let (particle, point) = (self.cloth.particles[0] as usize, self.skin.of(&after.places));
        let (normal, standoff, area) = match self.normal {
            None => (
                self.skin.of(&after.normals).normalize_or_zero(),
                sewn.finishes[particle].standoff.into(),
                areas[particle],
            ),
            Some(normal) => {
                let turn = self.skin.of(&after.normals) - self.skin.of(&before.normals);
                ((normal + turn).normalize_or_zero(), BUMP[1], 0.3 * areas[particle])
            }
        };
        Contact {
            blend: self.cloth,
            normal: narrow(normal),
            clearance: (normal.dot(self.cloth.at(places) - point) - standoff) as f32,
            stiffness: firmness * area,
            friction: sewn.finishes[particle].skin_friction,
            slip: self.slip - narrow(point - self.skin.of(&before.places)),
            load: self.load,
        }
    }

    /// What stays the same from step to step while it lasts, in the order in which seats are found.
    pub fn key(&self) -> (bool, u32) {
        (self.normal.is_some(), self.rank)
    }
}
