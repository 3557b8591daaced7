//! A body that is a triangle mesh: the parts that stand for it, and its mass.

use std::sync::{Arc, OnceLock};

use glam::{DQuat, DVec3};

use super::form::{Bulk, Part};
use super::polyhedron::Polyhedron;
use crate::geometry::mesh::{Aabb, Moments, Rod, Soup, TriangleMesh};
use crate::geometry::panels::coarsened;
use crate::geometry::{Order, Shape};
use crate::scene::{Collider, Mesh};

/// A flat mesh's hull is made this thick, as a part of its size.
const LEAST_THICKNESS: f64 = 0.004;

/// What takes time to work out, and no command changes.
#[derive(Debug)]
pub struct Model {
    pub mesh: Arc<TriangleMesh>,
    /// Of what it encloses or, if it is open, of its hull. In its body's frame.
    pub bulk: Bulk,
    hull: Arc<Polyhedron>,
    rods: OnceLock<Vec<Rod>>,
}

impl Model {
    pub fn new(soup: &Soup) -> Option<Self> {
        let mesh = TriangleMesh::new(soup)?;
        let hull = Polyhedron::hull(&extremes(&mesh))?;
        let Moments { volume, centre, inertia } =
            mesh.moments().unwrap_or_else(|| Moments::of(&surface(&hull)));
        let bulk = Bulk { volume, centre: centre + mesh.middle, inertia };
        Some(Self { mesh: Arc::new(mesh), bulk, hull: Arc::new(hull), rods: OnceLock::new() })
    }

    /// Its capsules, from the middle of the mesh, once they have been its parts.
    pub fn fitted(&self) -> &[Rod] {
        self.rods.get().map_or(&[], Vec::as_slice)
    }

    pub fn parts(&self, settings: &Mesh) -> Vec<Part> {
        let middle = self.mesh.middle;
        if settings.collider == Collider::Capsules {
            let part = |rod: &Rod| Part::capsule(middle + rod.ends[0], middle + rod.ends[1], rod.radius);
            return self
                .rods
                .get_or_init(|| self.mesh.capsules(settings.capsules as usize))
                .iter()
                .map(part)
                .collect();
        }
        vec![self.whole()]
    }

    /// What it encloses or, if it is open, its hull, as at most about so many triangles in its body's frame.
    pub fn skin(&self, most: usize) -> Soup {
        let hull = surface(&self.hull);
        let mut skin = match self.mesh.closed {
            true => coarsened(&self.mesh.points, &self.mesh.triangles, most),
            false => coarsened(&hull.points, &hull.triangles, most),
        };
        skin.points.iter_mut().for_each(|point| *point += self.mesh.middle);
        skin
    }

    /// Its triangles as one part.
    pub fn whole(&self) -> Part {
        let corners = self.hull.corners.iter().map(|corner| corner.abs());
        let shape = Shape::Box { half_size: corners.fold(self.mesh.tree.bounds().max, DVec3::max) };
        let (mesh, hull) = (Some(self.mesh.clone()), Some(self.hull.clone()));
        Part { mesh, hull, ..Part::new(shape, self.mesh.middle, DQuat::IDENTITY) }
    }
}

/// The points that lie farthest in some directions, of which the hull is quick to find.
fn extremes(mesh: &TriangleMesh) -> Vec<DVec3> {
    let size = mesh.tree.bounds().size();
    let least = LEAST_THICKNESS * size.max_element();
    let runs: Vec<_> = mesh.points.chunks(64).map(|run| (run, Aabb::round(run.iter().copied()))).collect();
    let mut extremes = Vec::new();
    for index in 0..343 {
        let way = (DVec3::from([index % 7, index / 7 % 7, index / 49].map(f64::from)) - 3.0)
            / size.max(DVec3::splat(least));
        extremes.push(farthest(&runs, way));
    }
    let volume = Polyhedron::hull(&extremes).map_or(0.0, |hull| Moments::of(&surface(&hull)).volume);
    if volume > 0.01 * least * size.length_squared() {
        return extremes;
    }
    let shifts = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).map(|axis| axis * (least / 2.0));
    shifts.flat_map(|shift| extremes.iter().map(move |&point| point + shift)).collect()
}

/// The first point that lies farthest along a way. Files list neighbours together, so most runs' boxes fall short.
fn farthest(runs: &[(&[DVec3], Aabb)], way: DVec3) -> DVec3 {
    let floor = runs.iter().map(|(run, _)| run[0].dot(way)).fold(f64::MIN, Order::at_least);
    let reaches =
        |bounds: &Aabb| DVec3::select(way.cmpgt(DVec3::ZERO), bounds.max, bounds.min).dot(way) >= floor;
    let points = runs.iter().filter(|it| reaches(&it.1)).flat_map(|it| it.0);
    points.fold(runs[0].0[0], |best, &point| if point.dot(way) > best.dot(way) { point } else { best })
}

fn surface(hull: &Polyhedron) -> Soup {
    let rings = hull.faces.iter().map(|face| &face.ring);
    let fans = rings
        .flat_map(|ring| ring[1..].windows(2).map(|side| [ring[0], side[0], side[1]].map(|it| it as u32)));
    Soup { points: hull.corners.clone(), triangles: fans.collect() }
}
