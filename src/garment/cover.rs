//! Which cloth lies over each vertex of the skin, and how high.

use glam::DVec3;

use super::Outfit;
use super::cut::CLOSURE;
use crate::contact::worn::{Facets, Finds, Point, STANDOFF};
use crate::geometry::boxes::Bounds;
use crate::geometry::lanes::{Bits, narrow, widen};
use crate::geometry::triangle::{area, corners};
use crate::geometry::{Ray, closest_on_triangle};

/// Cloth further than this from the skin does not cover it, in metres.
const REACH: f64 = 0.2;

/// Cloth over a point of the skin.
#[derive(Clone, Copy, Debug)]
pub struct Layer {
    /// The air under it, down to the skin or the layer below, and its own thickness, in metres.
    pub air: f64,
    pub thickness: f64,
    point: Point,
}

impl Layer {
    /// Interpolates values that all the outfit's particles have.
    pub fn sample(&self, values: &[f64]) -> f64 {
        self.point.corners.iter().zip(self.point.shares).map(|(&it, share)| values[it as usize] * share).sum()
    }
}

impl Outfit {
    /// For each vertex of the skin, the layers along its normal, innermost first.
    pub fn cover(&self) -> Vec<Vec<Layer>> {
        let (sewn, skin, places) = (&self.clothes.sewn, &self.clothes.skin, &self.clothes.solver.places);
        let triangle = |index: usize| corners(places, sewn.mesh.triangles[index]);
        let (cloth, mut finds) = (Facets::new(&sewn.mesh, places, skin.origin()), Finds::default());
        let mut over = |place: DVec3, normal: DVec3| {
            let (Some(ray), mut hits) = (Ray::new(place, normal), Vec::new()) else {
                return Vec::new();
            };
            let around =
                Bounds::round([place, ray.at(REACH)].map(|it| narrow(it - cloth.origin))).widened(1e-5);
            for (quad, lanes) in cloth.within(&around, &mut finds) {
                for index in Bits(lanes).map(|lane| quad.triangles[lane] as usize) {
                    hits.extend(
                        ray.hit_triangle(triangle(index)).filter(|&it| it < REACH).map(|it| (it, index)),
                    );
                }
            }
            hits.sort_by(|a, b| a.0.total_cmp(&b.0));
            // Cloth that is met from its outside clothes another limb, or is a fold.
            let own = hits.into_iter().take_while(|it| area(triangle(it.1)).dot(normal) > 0.0);
            let mut below = 0.0;
            own.map(|(distance, index)| {
                let shares = closest_on_triangle(ray.at(distance), triangle(index));
                let point = Point { corners: sewn.mesh.triangles[index], shares };
                let standoff = f64::from(sewn.finishes[point.corners[0] as usize].standoff);
                let air = distance - standoff - std::mem::replace(&mut below, distance);
                Layer { air: air.max(0.0), thickness: 2.0 * (standoff - STANDOFF), point }
            })
            .collect()
        };
        let mut dented = skin.places.clone();
        self.clothes.dents.iter().for_each(|&(vertex, dent)| dented[vertex as usize] += dent);
        // A closed zip is a slit, which one ray may pass through, but not two that lie its width apart.
        let covering = |(place, normal): (DVec3, DVec3)| {
            let aside = DVec3::Y.cross(normal).normalize_or_zero() * (1.5 * CLOSURE) - normal * 0.002;
            Some(over(place, normal))
                .filter(|it| !it.is_empty())
                .unwrap_or_else(|| over(place + aside, normal))
        };
        dented.into_iter().zip(skin.normals.iter().copied().map(widen)).map(covering).collect()
    }
}
