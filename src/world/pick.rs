//! Picking by ray: from a pointer on the screen to a vertex of cloth.

use glam::DVec3;
use serde::Serialize;

use super::World;
use crate::cloth::Cloth;
use crate::geometry::Ray;

/// A vertex under the pointer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pick {
    pub object: String,
    /// In metres.
    pub point: DVec3,
    pub pinned: bool,
}

impl World {
    /// The vertex nearest to where a ray first meets cloth, unless a solid hides it.
    ///
    /// A pin within `tolerance` radians of the ray comes first, and a ray that misses the cloth by less
    /// than that still takes its edge.
    pub fn pick(&self, origin: DVec3, direction: DVec3, tolerance: f64) -> Option<Pick> {
        let ray = Ray::new(origin, direction)?;
        let visible = |point: DVec3| !self.solids.parts().any(|(solid, ..)| solid.hides(origin, point));
        let beside = |only_pins: bool| {
            let near = self.cloths.iter().flat_map(|cloth| {
                let vertices = (0..cloth.positions().len()).filter(move |&v| !only_pins || cloth.pinned()[v]);
                vertices
                    .filter_map(move |vertex| Some((ray.slope_to(cloth.positions()[vertex])?, cloth, vertex)))
            });
            first(
                near.filter(|&(slope, cloth, vertex)| {
                    slope <= tolerance && visible(cloth.positions()[vertex])
                }),
            )
        };
        let hits = self.cloths.iter().flat_map(|cloth| {
            cloth.triangles().iter().filter_map(move |triangle| {
                let position = |vertex: u32| cloth.positions()[vertex as usize];
                let distance = ray.hit_triangle(triangle.map(position))?;
                let apart = |vertex: &u32| position(*vertex).distance_squared(ray.at(distance));
                let vertex = triangle.iter().min_by(|a, b| apart(a).total_cmp(&apart(b)))?;
                Some((distance, cloth, *vertex as usize))
            })
        });
        let hit = || first(hits).filter(|&(cloth, vertex)| visible(cloth.positions()[vertex]));
        let (cloth, vertex) = beside(true).or_else(hit).or_else(|| beside(false))?;
        Some(Pick {
            object: cloth.name().to_owned(),
            point: cloth.positions()[vertex],
            pinned: cloth.pinned()[vertex],
        })
    }

    /// The point at which a ray first meets cloth, unless a solid hides it.
    pub fn hit(&self, origin: DVec3, direction: DVec3) -> Option<DVec3> {
        let ray = Ray::new(origin, direction)?;
        let distances = self.cloths.iter().flat_map(|cloth| {
            let corners = |triangle: &[u32; 3]| triangle.map(|vertex| cloth.positions()[vertex as usize]);
            cloth.triangles().iter().filter_map(move |triangle| ray.hit_triangle(corners(triangle)))
        });
        let point = ray.at(distances.reduce(f64::min)?);
        self.solids.parts().all(|(solid, ..)| !solid.hides(origin, point)).then_some(point)
    }

    /// The corners of the box round all cloth and all solids but planes.
    pub fn bounds(&self) -> [DVec3; 2] {
        let points = self
            .cloths
            .iter()
            .flat_map(Cloth::bounds)
            .chain(self.solids.parts().flat_map(|(it, ..)| it.corners()));
        let boxes = points.map(|point| [point; 2]);
        boxes.reduce(|[min, max], [point, _]| [min.min(point), max.max(point)]).unwrap_or_default()
    }
}

/// The candidate with the least key.
fn first<'a>(candidates: impl Iterator<Item = (f64, &'a Cloth, usize)>) -> Option<(&'a Cloth, usize)> {
    candidates.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cloth, vertex)| (cloth, vertex))
}
