//! Picking by ray: from a pointer on the screen to a vertex of cloth, or a point of a solid that can be moved.

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::Serialize;

use super::World;
use crate::cloth::Cloth;
use crate::geometry::Ray;

/// What is under the pointer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pick {
    pub object: String,
    /// In metres.
    pub point: DVec3,
    pub pinned: bool,
    /// Whether it is a point of a free or hinged solid, and no vertex.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub solid: bool,
    /// Whether it is a point of the water's still level.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub water: bool,
    /// Whether it is a point of a body's skin.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub body: bool,
    /// Whether it is a point of a garment.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub garment: bool,
}

impl Pick {
    pub(super) fn at(object: &str, point: DVec3) -> Self {
        Self {
            object: object.to_owned(),
            point,
            pinned: false,
            solid: false,
            water: false,
            body: false,
            garment: false,
        }
    }
}

impl World {
    /// The vertex nearest to where a ray first meets cloth, or its point on a body, unless a solid hides it. Failing that, where
    /// it meets a free or hinged solid, or else the water.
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
        let at_vertex = |(cloth, vertex): (&Cloth, usize)| Pick {
            pinned: cloth.pinned()[vertex],
            ..Pick::at(cloth.name(), cloth.positions()[vertex])
        };
        let on_cloth = beside(true).or_else(hit).map(at_vertex);
        let on_skin = self.people.pick(ray).filter(|it| visible(it.point));
        let is_nearer = |skin: &Pick| {
            on_cloth.as_ref().is_none_or(|it| skin.point.distance(origin) < it.point.distance(origin))
        };
        (on_skin.filter(is_nearer).or(on_cloth))
            .or_else(|| self.pick_solid(ray))
            .or_else(|| beside(false).map(at_vertex))
            .or_else(|| self.pick_water(origin, ray))
    }

    /// The name of what [`pick`](Self::pick) gives, or else of the solid that the ray meets, a fixed one too.
    pub fn object_at(&self, origin: DVec3, direction: DVec3, tolerance: f64) -> Option<String> {
        self.pick(origin, direction, tolerance).map(|it| it.object).or_else(|| {
            let (body, _) = self.solids.cast(Ray::new(origin, direction)?)?;
            Some(self.solid_name(body).to_owned())
        })
    }

    fn pick_solid(&self, ray: Ray) -> Option<Pick> {
        let (body, distance) =
            self.solids.cast(ray).filter(|&(body, _)| self.solids.bodies()[body].yields())?;
        Some(Pick { solid: true, ..Pick::at(self.solid_name(body), ray.at(distance)) })
    }

    fn pick_water(&self, origin: DVec3, ray: Ray) -> Option<Pick> {
        let water = self.water()?;
        let distance = (water.settings.level - origin.y) / ray.direction.y;
        let point = ray.at(distance);
        let is_simulated =
            (point.xz() - water.centre()).abs().cmple(DVec2::from(water.settings.size) / 2.0).all();
        (distance > 0.0 && is_simulated && self.solids.parts().all(|(solid, ..)| !solid.hides(origin, point)))
            .then(|| Pick { water: true, ..Pick::at(&water.settings.name, point) })
    }

    /// The point at which a ray first meets cloth or a garment, unless a solid hides it.
    pub fn hit(&self, origin: DVec3, direction: DVec3) -> Option<DVec3> {
        let ray = Ray::new(origin, direction)?;
        let distances = self.cloths.iter().flat_map(|cloth| {
            let corners = |triangle: &[u32; 3]| triangle.map(|vertex| cloth.positions()[vertex as usize]);
            cloth.triangles().iter().filter_map(move |triangle| ray.hit_triangle(corners(triangle)))
        });
        let worn = self.people.pick(ray).filter(|it| it.garment).map(|it| it.point.distance(origin));
        let point = ray.at(distances.chain(worn).reduce(f64::min)?);
        self.solids.parts().all(|(solid, ..)| !solid.hides(origin, point)).then_some(point)
    }

    /// The corners of the box round all cloth and bodies, all solids but planes, and the water.
    pub fn bounds(&self) -> [DVec3; 2] {
        let points = self
            .cloths
            .iter()
            .flat_map(Cloth::bounds)
            .chain(self.solids.parts().flat_map(|(it, ..)| it.corners()))
            .chain(self.people.points())
            .chain(self.water().into_iter().flat_map(|water| water.bounds()));
        let boxes = points.map(|point| [point; 2]);
        boxes.reduce(|[min, max], [point, _]| [min.min(point), max.max(point)]).unwrap_or_default()
    }
}

/// The candidate with the least key.
fn first<'a>(candidates: impl Iterator<Item = (f64, &'a Cloth, usize)>) -> Option<(&'a Cloth, usize)> {
    candidates.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cloth, vertex)| (cloth, vertex))
}
